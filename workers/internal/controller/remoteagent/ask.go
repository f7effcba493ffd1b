package remoteagent

import (
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
)

// entrySize is what an entry of a reply's lists counts for beside its contents.
const entrySize = 512

// pendingReply gathers the parts of a reply.
type pendingReply struct {
	gathered model.AgentReply
	size     int64
	to       chan<- model.AgentReply
}

// ask sends a request to the primary, if that can answer it.
func (w *Worker) ask(request *dispatcher.Request) {
	s := w.primary
	switch {
	case s == nil:
		request.Reply <- model.AgentReply{Error: model.NotConnected}
	case !s.hello.Capabilities.Has(request.Needs()):
		request.Reply <- model.AgentReply{Error: "its version of Reeve is too old for this; upgrade it"}
	default:
		w.requests++
		request.ID = w.requests
		s.replies[request.ID] = &pendingReply{to: request.Reply}
		s.send(model.ControllerMessage{Requests: []model.AgentRequest{request.AgentRequest}})
	}
}

// gather adds a part to its reply, unless that has ended.
func (s *session) gather(part model.AgentReply) {
	pending, ok := s.replies[part.ID]
	if !ok {
		return
	}
	if pending.size += sizeOfReply(part); pending.size > limit.DiscoverySize.Get() {
		s.endReply(part.ID, limit.DiscoverySize.Exceeded("it found too much").Error())
		return
	}
	whole := &pending.gathered
	whole.Build, whole.Found, whole.Workers = part.Build, append(whole.Found, part.Found...), append(whole.Workers, part.Workers...)
	if !part.More {
		s.endReply(part.ID, part.Error)
	}
}

// endReply hands over what was gathered, with the reason why that is not all, if it is not.
func (s *session) endReply(id uint64, failure string) {
	pending := s.replies[id]
	delete(s.replies, id)
	pending.gathered.Error = failure
	pending.to <- pending.gathered
}

// sizeOfReply leaves out a build, which comes whole and so is bounded as a message is.
func sizeOfReply(reply model.AgentReply) int64 {
	size := 0
	for _, found := range reply.Found {
		size += entrySize + len(found.ID) + len(found.Type) + len(found.ImportID) + sizeOfValue(found.Arguments)
	}
	for _, worker := range reply.Workers {
		size += entrySize + len(worker.Path) + len(worker.State) + len(worker.LastError)
	}
	return int64(size)
}
