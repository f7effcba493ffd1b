package schedule

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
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
	lost := slices.IndexFunc(n.row.Lost, func(run model.Run) bool { return run.Task.Action == r.Action })
	if lost >= 0 {
		run = &n.row.Lost[lost]
	}
	if run.Agent != agent {
		return errors.NotFoundf("action %q", r.Action)
	}
	if !r.Outcome.Finished() {
		return errors.NotValidf("outcome %q", r.Outcome)
	}
	if run.Task.Claim != "" && r.Claim != run.Task.Claim {
		// This comes from a copy of the journal, which cannot know what the claimant did.
		if lost < 0 {
			s.abandon(n)
		}
		return nil
	}
	fingerprint := Fingerprint(agent, r)
	if asker := askerAfter(run.AskedBy); asker != s.asker {
		s.actFor(asker)
		return s.Report(now, agent, r) // evaluating may have moved the row
	}

	row := s.edit(n)
	delete(s.runs, r.Action)
	if lost < 0 {
		s.close(row)
	} else {
		row.Lost = slices.Delete(slices.Clone(row.Lost), lost, lost+1)
	}
	stale := row.Running != nil || row.Serial != run.Serial
	// An operator's import lasts as long as the doubt that it answers. A stale result sets
	// no object, so it leaves that doubt to the import.
	answered := lost >= 0 && row.UnknownCreate != nil && row.UnknownCreate.Action == r.Action && (!stale || row.Import == "")
	if answered {
		row.UnknownCreate = nil
	}
	if stale {
		s.end(n, run, r, s.applyStale(row, run, r), fingerprint)
		return nil
	}
	row.Serial++
	s.end(n, run, r, s.apply(n, run, &r), fingerprint)
	if answered && row.UnknownCreate == nil {
		row.Import = ""
	}
	return nil
}

func (s *Scheduler) close(row *model.Resource) {
	s.out.Closed = appendPaced(s, s.out.Closed, assignment(row.Running))
	row.Running = nil
}

func (s *Scheduler) end(n *node, run *model.Run, r model.Result, status model.Status, fingerprint string) {
	ended := s.action(n, run, status)
	ended.Ending = model.Ending{
		Ended: s.now, Change: cmp.Or(r.Change, model.Unchanged), Message: r.Message, Diff: r.Diff, Logs: r.Logs, Fingerprint: fingerprint,
	}
	s.out.Commit.Ended = appendPaced(s, s.out.Commit.Ended, ended)
}

// abandon gives up the running action of an agent that came back with another
// journal, or with an older copy of its own. The old process may still answer.
func (s *Scheduler) abandon(n *node) {
	row := s.edit(n)
	run := row.Running
	s.close(row)
	if row.Lost = append(slices.Clip(row.Lost), *run); len(row.Lost) > maxLost {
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
	if mayCreate(run) && run.Task.Prior != nil && !run.Repeatable {
		raiseDoubt(row, run, nil)
		row.UnknownCreate.IfGone = true
	}
	s.end(n, run, r, status, "")
}

// raiseDoubt records that an action may have made an object. An earlier forecast knows nothing of
// that one, yet would pass for its plan when a later replacement above leaves the same inputs unknown.
// All that still holds is that the tracked object must be replaced.
func raiseDoubt(row *model.Resource, run *model.Run, memo []byte) {
	row.UnknownCreate = &model.UnknownCreate{
		Action: run.Task.Action, Memo: memo, Placement: run.Placement, Repeatable: run.Repeatable, Config: run.Task.Config, Started: run.Started,
	}
	if row.PlannedValue != nil && (row.Current == nil || !row.PlannedValue.Replace) {
		row.PlannedValue = nil
	}
}

// applyStale records the result of an action that was given up, after the resource
// has moved on. It overwrites nothing.
func (s *Scheduler) applyStale(row *model.Resource, run *model.Run, r model.Result) model.Status {
	if r.Outcome != model.Withdrawn && row.Current != nil && row.Current.Inputs != run.Inputs {
		oweRerun(row, run) // it may have run after the newer command
	}
	made := r.State != nil && (r.Change == model.Created || r.Change == model.Replaced) && run.Source != model.HostProvider
	switch {
	case made && (row.Current == nil || !sameObject(row.Current.State, *r.State)):
		row.Deposed = append(slices.Clip(row.Deposed),
			model.Object{State: stateLeft(row, run, *r.State, model.Object{}), Placement: run.Placement, Key: run.Task.Action, Stray: true})
	case r.Outcome == model.Interrupted && r.State == nil && mayCreate(run) && !run.Repeatable:
		raiseDoubt(row, run, r.Memo)
	case r.Outcome == model.Interrupted || r.Change != model.Unchanged:
		row.Repair = true
		s.changed = append(s.changed, row.Address)
	}
	if r.Outcome == model.Succeeded {
		return model.Deployed
	}
	return model.Failed
}

// sameObject reports whether two states describe one real object.
func sameObject(a, b model.State) bool {
	if !a.Identity.IsZero() && !b.Identity.IsZero() {
		return a.Identity.Equal(b.Identity)
	}
	x, errX := codec.Decode(a.Value)
	y, errY := codec.Decode(b.Value)
	if errX == nil && errY == nil && x.Type().IsObjectType() && y.Type().IsObjectType() && !x.IsNull() && !y.IsNull() &&
		x.Type().HasAttribute("id") && y.Type().HasAttribute("id") && !x.GetAttr("id").IsNull() {
		return x.GetAttr("id").RawEquals(y.GetAttr("id"))
	}
	return a.Value.Equal(b.Value)
}
