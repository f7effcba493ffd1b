package remoteagent

import (
	"cmp"
	"slices"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
)

// These are temporary errors, so the process dials again.
var (
	errJournalInUse = errors.NewNotYetAvailable(nil, "another process with this agent's data folder, or a copy of it, is still connected")
	errConflict     = errors.NewNotYetAvailable(nil, "another process's result for the same action waits for its commit")
)

// challenge is a request that tests whether a session's process is still alive, sent when a newcomer dials
// in with the same journal. If the process has died, its link ends within the lease, and the newcomer is
// its successor. If it answers, both are running at once. The lock on a data folder rules that out, so the
// newcomer must be running on a copy.
type challenge struct {
	newcomer model.Hello
	request  uint64
	answered bool
}

// admit gives an incoming link a session, or refuses it. A process that is refused dials again.
func (w *Worker) admit(incoming *dispatcher.IncomingLink) {
	place := slices.IndexFunc(w.sessions, func(s *session) bool { return incoming.Hello.Follows(s.hello) })
	if place >= 0 {
		// A primary that merely dialled again goes first, or a standby would take its place.
		old := w.sessions[place]
		if old == w.primary {
			place = 0
		}
		incoming.Hello.IsCopy = incoming.Hello.IsCopy || old.hello.IsCopy
		w.drop(old, errors.New("its process has dialled again"))
	} else if refusal := cmp.Or(w.checkJournal(&incoming.Hello), w.checkProcessLimit(incoming.Hello)); refusal != nil {
		incoming.Link.Close(refusal)
		incoming.End(refusal)
		return
	} else {
		place = len(w.sessions)
	}
	w.sessions = slices.Insert(w.sessions, place, newSession(incoming, w.Heartbeat, w.received))
	if incoming.Hello.IsCopy {
		w.Logger.Warn("a process gets no work, because it runs on a copy of an agent's data folder",
			zap.String("agent", w.Name), zap.String("hostname", incoming.Hello.Hostname))
		w.AgentQueue.SetCopyHost(w.copyHost())
	}
}

// checkJournal refuses a newcomer whose journal is in use by another session, and challenges that session.
// Once the challenge is answered, the newcomer's next dial is let in and marked as a copy.
func (w *Worker) checkJournal(newcomer *model.Hello) error {
	i := slices.IndexFunc(w.sessions, func(s *session) bool { return s.hello.Journal == newcomer.Journal && !s.hello.IsCopy })
	if i < 0 || newcomer.IsCopy {
		return nil
	}
	s, question := w.sessions[i], model.AgentRequest{ListWorkers: &model.ListWorkersRequest{}}
	if i := slices.IndexFunc(s.challenges, func(c *challenge) bool { return newcomer.Follows(c.newcomer) }); i >= 0 {
		newcomer.IsCopy = s.challenges[i].answered
	} else if s.hello.Capabilities.Has(question.Needs()) {
		w.requests++
		question.ID = w.requests
		s.challenges = s.challenges[max(0, len(s.challenges)-limit.AgentProcesses.Int()):]
		s.challenges = append(s.challenges, &challenge{newcomer: *newcomer, request: question.ID})
		s.send(model.ControllerMessage{Requests: []model.AgentRequest{question}})
	}
	if newcomer.IsCopy {
		return nil
	}
	return errJournalInUse
}

// noteReply marks the challenge that a reply answers, if it answers one.
func (s *session) noteReply(request uint64) {
	for _, c := range s.challenges {
		c.answered = c.answered || c.request == request
	}
}

// checkProcessLimit counts copies apart from other processes, so that copies cannot keep a real one out.
func (w *Worker) checkProcessLimit(newcomer model.Hello) error {
	alike := 0
	for _, s := range w.sessions {
		if s.hello.IsCopy == newcomer.IsCopy {
			alike++
		}
	}
	if alike < limit.AgentProcesses.Int() {
		return nil
	}
	// The error loses its kind so that the process dials again, since another may disconnect.
	return errors.New(limit.AgentProcesses.Exceeded("too many processes are connected as %s", w.Name).Error())
}

// copyHost returns the host of a copy that is connected, or "".
func (w *Worker) copyHost() string {
	for _, s := range w.sessions {
		if s.hello.IsCopy {
			return cmp.Or(s.hello.Hostname, "an unnamed host")
		}
	}
	return ""
}

// keepFinishedChanges filters a message from a copy. It keeps only the results of finished changes, which
// are true whoever made them. Any other result could close an action that the primary is still running, so
// it is acknowledged and dropped.
func (s *session) keepFinishedChanges(message model.AgentMessage) (kept model.AgentMessage) {
	var acks []model.Ack
	for _, result := range message.Results {
		if result.Outcome != model.Interrupted && result.Change != model.Unchanged {
			kept.Results = append(kept.Results, result)
		} else {
			acks = append(acks, model.Ack{Action: result.Action})
		}
	}
	if len(acks) > 0 {
		s.send(model.ControllerMessage{Acks: acks})
	}
	return kept
}

// conflict refuses a second result for an action, made under another claim, while the first is not
// committed. One acknowledgement would cover both, and the second would be lost.
func (w *Worker) conflict(results []model.Result) error {
	for _, result := range results {
		if earlier, ok := w.unacknowledged[result.Action]; ok && earlier.Claim != result.Claim {
			return errConflict
		}
	}
	return nil
}
