package wire

import (
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
)

// EncodeHello converts the first message of a link.
func EncodeHello(h model.Hello) *agentv1.Hello {
	return &agentv1.Hello{
		Journal: Text(h.Journal), Hostname: Text(h.Hostname), Version: Text(h.Version), Mark: encodeMark(h.Mark),
		Capabilities: uint32(h.Capabilities), Session: h.Session, LastSession: h.LastSession, IsCopy: h.IsCopy,
		Processes: each(h.Processes.IDs(), as[string]), MemoryCap: h.MemoryCap,
	}
}

// DecodeHello is the reverse of EncodeHello.
func DecodeHello(h *agentv1.Hello) model.Hello {
	return model.Hello{
		Journal: h.GetJournal(), Hostname: h.GetHostname(), Version: h.GetVersion(), Mark: decodeMark(h.GetMark()),
		Capabilities: model.Capabilities(h.GetCapabilities()), Session: h.GetSession(), LastSession: h.GetLastSession(), IsCopy: h.GetIsCopy(),
		Processes: model.ListResources(each(h.GetProcesses(), as[model.ResourceID])), MemoryCap: h.GetMemoryCap(),
	}
}

func encodeMark(m model.Mark) *agentv1.Mark {
	if m == (model.Mark{}) {
		return nil
	}
	return &agentv1.Mark{Environment: m.Environment, Term: m.Term, Revision: m.Revision}
}

func decodeMark(m *agentv1.Mark) model.Mark {
	return model.Mark{Environment: m.GetEnvironment(), Term: m.GetTerm(), Revision: m.GetRevision()}
}

// EncodeAgentMessage fails only for a provider's schema that cannot be encoded.
func EncodeAgentMessage(m model.AgentMessage) (*agentv1.LinkRequest, error) {
	request := &agentv1.LinkRequest{
		Results:         each(m.Results, encodeResult),
		Claims:          each(m.Claims, encodeClaim),
		Rehearsed:       each(m.DryRunResults, encodeResult),
		Drifts:          each(m.Drifts, encodeDrift),
		Live:            each(m.Live, EncodeLiveLog),
		Draining:        m.Draining,
		ContentRequests: each(m.ContentRequests, encodeContentRequest),
	}
	return request, encodeReplies(m.Replies, request)
}

// DecodeAgentMessage also cuts logs and diffs down to the limits.
func DecodeAgentMessage(request *agentv1.LinkRequest) (model.AgentMessage, error) {
	m := model.AgentMessage{
		Results:         each(request.GetResults(), decodeResult),
		Claims:          each(request.GetClaims(), decodeClaim),
		DryRunResults:   each(request.GetRehearsed(), decodeResult),
		Drifts:          each(request.GetDrifts(), decodeDrift),
		Live:            each(request.GetLive(), DecodeLiveLog),
		Draining:        request.GetDraining(),
		ContentRequests: each(request.GetContentRequests(), decodeContentRequest),
	}
	var err error
	m.Replies, err = decodeReplies(request)
	return m, err
}

// EncodeControllerMessage converts a message to an agent.
func EncodeControllerMessage(m model.ControllerMessage) *agentv1.LinkResponse {
	response := &agentv1.LinkResponse{
		Rewound:    m.Rewound,
		Destroyed:  each(m.Destroyed, as[string]),
		Mark:       encodeMark(m.Mark),
		Files:      EncodeFiles(m.Files),
		Tasks:      each(m.Tasks, encodeTask),
		Rehearsals: each(m.DryRuns, encodeDryRun),
		Watches:    encodeWatches(m.Watches),
		Chunks:     each(m.Chunks, encodeChunk),
		Acks: each(m.Acks, func(a model.Ack) *agentv1.Ack {
			return &agentv1.Ack{Action: string(a.Action), Refusal: Text(a.Refusal)}
		}),
	}
	encodeRequests(m.Requests, response)
	if role := m.Role; role != nil {
		response.Role = &agentv1.Role{
			Primary: role.Primary, Superseded: role.Superseded, Copy: role.Copy,
			Parallelism: int32(role.Parallelism), SlowCreates: int32(role.SlowCreates),
			Addresses: role.Addresses, Lease: encodeDuration(role.Lease),
		}
	}
	return response
}

// DecodeControllerMessage is the reverse of EncodeControllerMessage.
func DecodeControllerMessage(response *agentv1.LinkResponse) model.ControllerMessage {
	m := model.ControllerMessage{
		Files:     decodeFiles(response.GetFiles()),
		Rewound:   response.GetRewound(),
		Destroyed: each(response.GetDestroyed(), as[model.ResourceID]),
		Mark:      decodeMark(response.GetMark()),
		Tasks:     each(response.GetTasks(), decodeTask),
		DryRuns:   each(response.GetRehearsals(), decodeDryRun),
		Watches:   decodeWatches(response.GetWatches()),
		Requests:  decodeRequests(response),
		Chunks:    each(response.GetChunks(), decodeChunk),
		Acks: each(response.GetAcks(), func(a *agentv1.Ack) model.Ack {
			return model.Ack{Action: model.ActionID(a.GetAction()), Refusal: a.GetRefusal()}
		}),
	}
	if role := response.GetRole(); role != nil {
		m.Role = &model.Role{
			Primary: role.GetPrimary(), Superseded: role.GetSuperseded(), Copy: role.GetCopy(),
			Parallelism: int(role.GetParallelism()), SlowCreates: int(role.GetSlowCreates()),
			Addresses: role.GetAddresses(), Lease: role.GetLease().AsDuration(),
		}
	}
	return m
}

// EncodeFiles returns nil for nil.
func EncodeFiles(files *model.WorkFiles) *agentv1.WorkFiles {
	if files == nil {
		return nil
	}
	return &agentv1.WorkFiles{
		Root: files.Root,
		Files: each(files.Files, func(f model.File) *agentv1.File {
			return &agentv1.File{Path: f.Path, Sha256: f.SHA256, Executable: f.Executable}
		}),
		Contents: files.Contents, Large: files.Large,
	}
}

func decodeFiles(files *agentv1.WorkFiles) *model.WorkFiles {
	if files == nil {
		return nil
	}
	manifest := DecodeManifest(files)
	return &model.WorkFiles{Root: manifest.Root, Files: manifest.Files, Contents: files.GetContents(), Large: files.GetLarge()}
}

// DecodeManifest returns the list of the files, without their contents.
func DecodeManifest(files *agentv1.WorkFiles) model.Manifest {
	return model.Manifest{Root: files.GetRoot(), Files: each(files.GetFiles(), func(f *agentv1.File) model.File {
		return model.File{Path: f.GetPath(), SHA256: f.GetSha256(), Executable: f.GetExecutable()}
	})}
}

func encodeDryRun(r model.DryRun) *agentv1.Rehearsal {
	return &agentv1.Rehearsal{Id: r.ID, Files: EncodeFiles(r.Files), Tasks: each(r.Tasks, encodeTask), Done: r.Done}
}

func decodeDryRun(r *agentv1.Rehearsal) model.DryRun {
	return model.DryRun{ID: r.GetId(), Files: decodeFiles(r.GetFiles()), Tasks: each(r.GetTasks(), decodeTask), Done: r.GetDone()}
}
