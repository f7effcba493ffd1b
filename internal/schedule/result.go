package schedule

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// maxLost bounds the actions that were given up and that one resource's row lists.
const maxLost = 8

// Fingerprint tells a repeated result from a conflicting one. It is stored unsealed,
// so it covers no value.
func Fingerprint(agent string, r model.Result) string {
	return strings.Join([]string{agent, string(r.Outcome), string(r.Change), strconv.FormatInt(r.Ended.UnixMicro(), 36)}, " ")
}

// Report records an agent's result. The error is errors.NotFound if that agent has
// no such action open, and errors.NotValid if the result is not a finished one.
func (s *Scheduler) Report(now time.Time, agent string, r model.Result) error {
	s.now = now
	n := s.runs[r.Action]
	if n == nil {
		n = s.recallUnanswered(agent, r)
	}
	if n == nil {
		return errors.NotFoundf("action %q", r.Action)
	}
	run := n.row.Running
	lostAt := slices.IndexFunc(n.row.Lost, func(run model.Run) bool { return run.Task.Action == r.Action })
	wasLost := lostAt >= 0
	if wasLost {
		run = &n.row.Lost[lostAt]
	}
	if run.Agent != agent {
		return errors.NotFoundf("action %q", r.Action)
	}
	if !r.Outcome.Finished() {
		return errors.NotValidf("outcome %q", r.Outcome)
	}
	if run.Task.Claim != "" && r.Claim != run.Task.Claim {
		// This comes from a copy of the journal, which cannot know what the claimant did.
		if !wasLost {
			s.abandon(n)
		}
		return nil
	}
	if asker, credit := policy.AskerAfter(run.AskedBy), s.earlierCredit(run); asker != s.asker || credit != s.credit {
		s.actWithCredit(asker, credit)
		return s.Report(now, agent, r) // evaluating may have moved the row
	}

	if run.Task.Ephemerals != "" && r.Outcome == model.Errored {
		s.expireEphemerals("") // they may be why it failed
	}
	row := s.edit(n)
	delete(s.runs, r.Action)
	if wasLost {
		row.Lost = slices.Delete(slices.Clone(row.Lost), lostAt, lostAt+1)
	} else {
		s.notePace(n, r.Outcome)
		s.close(row)
	}
	s.takeResult(n, run, r, wasLost)
	return nil
}

// takeResult applies the result of an action that its row no longer lists, and ends the action.
func (s *Scheduler) takeResult(n *node, run *model.Run, r model.Result, wasLost bool) {
	row, fingerprint := &n.row, Fingerprint(run.Agent, r)
	stale := row.Running != nil || row.Serial != run.Serial
	// A late result settles the unknown create that giving it up has raised. But a stale one sets
	// no object, so it leaves that to an import which an operator has asked for.
	isOfUnknownCreate := wasLost && row.UnknownCreate != nil && row.UnknownCreate.Action == r.Action
	settles := isOfUnknownCreate && (!stale || row.Import == "")
	if settles {
		row.UnknownCreate = nil
	}
	var status model.Status
	if stale {
		status = s.applyStale(row, run, r)
	} else {
		row.Serial++
		s.pinResult(n, run, &r)
		status = s.apply(n, run, &r)
	}
	if settles && row.UnknownCreate == nil {
		row.Import = ""
	}
	s.end(n, run, r, status, fingerprint)
}

func (s *Scheduler) applyStale(row *model.Resource, run *model.Run, r model.Result) model.Status {
	changed := rows.ApplyStale(row, run, r)
	if changed {
		s.changed = append(s.changed, row.Address)
	}
	if r.Outcome == model.Succeeded {
		return model.Deployed
	}
	return model.Failed
}

// close stops a row's running task from being sent.
func (s *Scheduler) close(row *model.Resource) {
	s.out.Closed = append(s.out.Closed, assignment(row.Running))
	row.Running = nil
}

// end adds the end of an action to the commit.
func (s *Scheduler) end(n *node, run *model.Run, r model.Result, status model.Status, fingerprint string) {
	ended := rows.ActionOf(run, status, s.isDurable(n))
	ended.Ending = model.Ending{
		Ended: s.now, Change: cmp.Or(r.Change, model.Unchanged), Message: r.Message, Diff: r.Diff, Logs: r.Logs, Fingerprint: fingerprint,
	}
	s.out.Commit.Ended = append(s.out.Commit.Ended, ended)
}

// abandon gives up a node's running action, as when its agent has come back with another journal,
// or with an older copy of its own. The action is then lost, but the old process may still answer.
func (s *Scheduler) abandon(n *node) {
	row := s.edit(n)
	run := row.Running
	s.close(row)
	row.Lost = append(slices.Clip(row.Lost), *run)
	if len(row.Lost) > maxLost {
		s.keepUnanswered(row.Lost[0])
		row.Lost = row.Lost[1:]
	}
	r := model.Result{
		Outcome: model.Interrupted, State: run.Task.Prior, Memo: run.Task.Memo,
		Message: "agent " + run.Agent + " came back without the journal that this action was sent to",
	}
	if run.Task.Kind.IsReadOnly() {
		r.Outcome = model.Withdrawn
	}
	status := s.apply(n, run, &r)
	// It may have got as far as replacing the object. A read will show whether the old one is there.
	if rows.MayCreate(run) && run.Task.Prior != nil && !run.Repeatable {
		rows.NoteUnknownCreate(row, run, nil)
		row.UnknownCreate.IfGone = true
	}
	s.end(n, run, r, status, "")
}
