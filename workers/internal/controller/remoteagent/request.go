package remoteagent

import (
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
)

// entrySize estimates the memory that an entry of a reply's lists takes beside its contents.
const entrySize = 512

// pendingReply gathers the parts of a reply.
type pendingReply struct {
	gathered model.AgentReply
	size     int64
	to       chan<- model.AgentReply
}

// sendRequest sends a request to the primary, if that can answer it.
func (w *Worker) sendRequest(request *dispatcher.Request) {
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

// addReplyPart adds a part to its reply, unless that reply has ended.
func (s *session) addReplyPart(part model.AgentReply) {
	pending, ok := s.replies[part.ID]
	if !ok {
		return
	}
	pending.size += sizeOfReply(part)
	if pending.size > limit.DiscoverySize.Get() {
		s.endReply(part.ID, limit.DiscoverySize.Exceeded("it found too much").Error())
		return
	}
	part.Found = append(pending.gathered.Found, part.Found...)
	part.Workers = append(pending.gathered.Workers, part.Workers...)
	pending.gathered = part
	if !part.More {
		s.endReply(part.ID, part.Error)
	}
}

// endReply hands the parts that have come to the caller. failure says why they are not the whole reply, or
// is empty.
func (s *session) endReply(id uint64, failure string) {
	pending := s.replies[id]
	delete(s.replies, id)
	pending.gathered.ID, pending.gathered.More, pending.gathered.Error = 0, false, failure
	pending.to <- pending.gathered
}

// sizeOfReply counts the lists, which grow with each part. All else is bounded by the size of one message.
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
