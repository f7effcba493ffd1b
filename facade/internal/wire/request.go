package wire

import (
	"encoding/json"

	"github.com/juju/errors"

	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
)

// EncodeRequest converts any request but a Describe.
func EncodeRequest(r model.AgentRequest) *agentv1.Request {
	request := &agentv1.Request{Id: r.ID}
	switch {
	case r.Discover != nil:
		request.Body = &agentv1.Request_Discover_{}
	case r.ListWorkers != nil:
		request.Body = &agentv1.Request_ListWorkers_{}
	case r.RestartWorker != nil:
		request.Body = &agentv1.Request_RestartWorker_{
			RestartWorker: &agentv1.Request_RestartWorker{Path: Text(r.RestartWorker.Path), Cause: Text(r.RestartWorker.Cause)},
		}
	case r.Cancel != nil:
		request.Body = &agentv1.Request_Cancel_{Cancel: &agentv1.Request_Cancel{Action: string(r.Cancel.Action), Actor: Text(r.Cancel.Actor)}}
	}
	return request
}

// DecodeRequest sets no pointer for a body that this version does not know. The agent refuses such a request.
func DecodeRequest(r *agentv1.Request) model.AgentRequest {
	request := model.AgentRequest{ID: r.GetId()}
	switch body := r.GetBody().(type) {
	case *agentv1.Request_Discover_:
		request.Discover = &model.DiscoverRequest{}
	case *agentv1.Request_ListWorkers_:
		request.ListWorkers = &model.ListWorkersRequest{}
	case *agentv1.Request_RestartWorker_:
		request.RestartWorker = &model.RestartWorkerRequest{Path: body.RestartWorker.GetPath(), Cause: body.RestartWorker.GetCause()}
	case *agentv1.Request_Cancel_:
		request.Cancel = &model.CancelRequest{Action: model.ActionID(body.Cancel.GetAction()), Actor: body.Cancel.GetActor()}
	}
	return request
}

// EncodeReply converts the reply to any request but a Describe.
func EncodeReply(r model.AgentReply) *agentv1.Reply {
	return &agentv1.Reply{
		Id: r.ID, More: r.More, Error: Text(r.Error), Found: each(r.Found, encodeDiscovery), Workers: each(r.Workers, EncodeWorker),
	}
}

// DecodeReply is the reverse of EncodeReply.
func DecodeReply(r *agentv1.Reply) model.AgentReply {
	return model.AgentReply{
		ID: r.GetId(), More: r.GetMore(), Error: clip(r.GetError()),
		Found: each(r.GetFound(), decodeDiscovery), Workers: each(r.GetWorkers(), DecodeWorker),
	}
}

// A Describe and its reply travel in fields of their own, which agents of the first release
// know too. No release could be made on an agent that did not answer them.

func encodeRequests(requests []model.AgentRequest, to *agentv1.LinkResponse) {
	for _, r := range requests {
		if r.Describe == nil {
			to.Requests = append(to.Requests, EncodeRequest(r))
			continue
		}
		wanted := r.Describe.Requirement
		to.Schemas = append(to.Schemas, &agentv1.SchemaQuestion{
			Id: r.ID, Source: string(wanted.Source), Constraint: wanted.Constraint, Hashes: wanted.Hashes, Current: wanted.Current,
			Known: r.Describe.Known,
		})
	}
}

func decodeRequests(from *agentv1.LinkResponse) []model.AgentRequest {
	describes := each(from.GetSchemas(), func(q *agentv1.SchemaQuestion) model.AgentRequest {
		wanted := model.Requirement{Source: model.ProviderSource(q.GetSource()), Constraint: q.GetConstraint(), Hashes: q.GetHashes(), Current: q.GetCurrent()}
		return model.AgentRequest{ID: q.GetId(), Describe: &model.DescribeRequest{Requirement: wanted, Known: q.GetKnown()}}
	})
	return append(describes, each(from.GetRequests(), DecodeRequest)...)
}

func encodeReplies(replies []model.AgentReply, to *agentv1.LinkRequest) error {
	for _, r := range replies {
		if r.Build == nil {
			to.Replies = append(to.Replies, EncodeReply(r))
			continue
		}
		answer := &agentv1.SchemaAnswer{Id: r.ID, Source: string(r.Build.Source), Version: r.Build.Version, Build: r.Build.Build, Error: Text(r.Error)}
		if r.Build.Schema != nil {
			var err error
			if answer.SchemaJson, err = json.Marshal(r.Build.Schema); err != nil {
				return errors.Annotatef(err, "the schema of %s", r.Build.Source)
			}
		}
		to.Schemas = append(to.Schemas, answer)
	}
	return nil
}

func decodeReplies(from *agentv1.LinkRequest) ([]model.AgentReply, error) {
	replies := each(from.GetReplies(), DecodeReply)
	for _, a := range from.GetSchemas() {
		schema, err := decodeProviderSchema(a)
		if err != nil {
			return nil, errors.NewNotValid(err, "the schema of "+a.GetSource())
		}
		build := model.ProviderBuild{Source: model.ProviderSource(a.GetSource()), Version: a.GetVersion(), Build: a.GetBuild(), Schema: schema}
		replies = append(replies, model.AgentReply{ID: a.GetId(), Error: clip(a.GetError()), Build: &build})
	}
	return replies, nil
}

func encodeDiscovery(d model.Discovery) *agentv1.Discovery {
	return &agentv1.Discovery{Id: Text(d.ID), Type: d.Type, ImportId: Text(d.ImportID), Arguments: encodeValue(d.Arguments)}
}

func decodeDiscovery(d *agentv1.Discovery) model.Discovery {
	return model.Discovery{ID: d.GetId(), Type: d.GetType(), ImportID: d.GetImportId(), Arguments: decodeValue(d.GetArguments())}
}

// EncodeWorker converts a worker's status.
func EncodeWorker(w model.WorkerStatus) *agentv1.Worker {
	return &agentv1.Worker{Path: Text(w.Path), State: w.State, Restarts: int32(w.Restarts), LastError: Text(w.LastError), Since: encodeTime(w.Since)}
}

// DecodeWorker is the reverse of EncodeWorker.
func DecodeWorker(w *agentv1.Worker) model.WorkerStatus {
	return model.WorkerStatus{
		Path: w.GetPath(), State: w.GetState(), Restarts: int(w.GetRestarts()), LastError: w.GetLastError(), Since: decodeTime(w.GetSince()),
	}
}
