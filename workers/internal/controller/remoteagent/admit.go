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

// These have a kind that makes the process dial again.
var (
	errJournalInUse = errors.NewNotYetAvailable(nil, "another process with this agent's data folder, or a copy of it, is still connected")
	errConflict     = errors.NewNotYetAvailable(nil, "another process's result for the same action waits for its commit")
)

// challenge finds out whether a session's process still lives, now that a newcomer has dialled
// in with the same journal. If it has died, its link ends within the lease and the newcomer is its
// successor. But if it answers, both run at once, and a data folder's lock allows that only to a copy.
type challenge struct {
	newcomer model.Hello
	request  uint64
	answered bool
}

// admit gives a caller a session, or turns it away until its next dial.
func (w *Worker) admit(caller *dispatcher.Caller) {
	place := slices.IndexFunc(w.sessions, func(s *session) bool { return caller.Hello.Follows(s.hello) })
	if place >= 0 {
		// A primary that only dialled again is first in line, or a standby would take its place.
		old := w.sessions[place]
		if old == w.primary {
			place = 0
		}
		caller.Hello.IsCopy = caller.Hello.IsCopy || old.hello.IsCopy
		w.drop(old, errors.New("its process has dialled again"))
	} else if refusal := cmp.Or(w.checkJournal(&caller.Hello), w.checkRoom(caller.Hello)); refusal != nil {
		caller.Link.Close(refusal)
		caller.End(refusal)
		return
	} else {
		place = len(w.sessions)
	}
	w.sessions = slices.Insert(w.sessions, place, newSession(caller, w.Heartbeat, w.heard))
	if caller.Hello.IsCopy {
		w.Logger.Warn("a process gets no work, because it runs on a copy of an agent's data folder",
			zap.String("agent", w.Name), zap.String("hostname", caller.Hello.Hostname))
		w.AgentQueue.SetCopyHost(w.copyHost())
	}
}

// checkJournal refuses a newcomer whose journal is in use, until that proves it to be a copy.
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

// proveAlive notes a reply, which may be to a challenge.
func (s *session) proveAlive(request uint64) {
	for _, c := range s.challenges {
		c.answered = c.answered || c.request == request
	}
}

// checkRoom counts copies apart from the others, so that they can keep no other process out.
func (w *Worker) checkRoom(newcomer model.Hello) error {
	alike := 0
	for _, s := range w.sessions {
		if s.hello.IsCopy == newcomer.IsCopy {
			alike++
		}
	}
	if alike < limit.AgentProcesses.Int() {
		return nil
	}
	// Of no kind: the process is to try again, since another may go.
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

// sift keeps of a copy's message only the results of finished changes, which are true whoever
// made them. Any other result could close an action that the primary is still running, so it is
// acknowledged and dropped.
func (s *session) sift(message model.AgentMessage) (kept model.AgentMessage) {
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

// conflict refuses a result that would be acknowledged along with another claimant's, and so be lost.
func (w *Worker) conflict(results []model.Result) error {
	for _, result := range results {
		if earlier, ok := w.unacknowledged[result.Action]; ok && earlier.Claim != result.Claim {
			return errConflict
		}
	}
	return nil
}
