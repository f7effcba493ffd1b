package schedule

import (
	"cmp"
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// apply records a result in its row, and returns the status that the action ends with.
func (s *Scheduler) apply(n *node, run *model.Run, r *model.Result) model.Status {
	row, kind := &n.row, run.Task.Kind
	if r.Outcome == model.Withdrawn {
		row.Repair = row.Repair || kind == model.KindRepair || run.Reports && !run.Renews
		return model.Pending
	}
	// Its agent watches the resource again only once this is saved.
	s.progress.urgent = s.progress.urgent || kind == model.KindRepair || r.Cancelled
	rows.Sanitize(&run.Task, r)
	failed := r.Outcome == model.Errored || r.Outcome == model.NoHandler
	if run.Deposed != "" {
		return s.applyToDeposed(row, run, *r)
	}
	s.inputWasRead = s.inputWasRead || run.Renews || kind == model.KindRead
	if run.Renews {
		n.renewalEnded = s.now
	}
	if run.Renews && failed {
		s.noteFailedCheck(n, r.Message)
		return model.Failed
	}
	before := row.Current
	s.applyToObject(n, run, *r)

	attempt := &model.Attempt{Kind: kind, Inputs: run.Inputs}
	if run.Reports {
		attempt.Kind = model.KindRepair
	}
	switch {
	case r.Outcome == model.Interrupted:
		return s.applyInterrupted(row, run, *r, attempt)
	case r.Outcome == model.Errored && n.want != nil && n.want.Advisory:
		attempt.Warning = cmp.Or(r.Message, "it could not be read")
		row.Attempt, row.Current, row.Handled, row.ReadAt, row.Drift, row.Finding = attempt, nil, run.Events, s.now, "", nil
		return model.Failed
	case failed:
		return s.fail(row, run, *r, attempt)
	case run.Renews && n.want == nil: // only its state was wanted
	case run.Reports:
		row.Attempt, row.PlannedValue = attempt, nil
		if row.Current != nil {
			s.noteFinding(n, r.Difference(), rows.FindingOf(*r))
		}
	case r.Outcome == model.NeedsApproval && rows.IsGone(row):
		row.Attempt = attempt
		return model.Pending
	case kind == model.KindPlan || r.Outcome == model.MustReplace || r.Outcome == model.NeedsApproval:
		return s.applyPlan(n, run, *r, attempt, before)
	case kind == model.KindImport:
		row.Attempt, row.UnknownCreate, row.Import, row.PlannedValue = nil, nil, "", nil
	case kind == model.KindDestroy || kind == model.KindProvision:
		row.Attempt, row.Drift, row.Finding = attempt, "", nil
		// The second half of a replacement needs no approval of its own.
		row.Recreate = kind == model.KindDestroy && n.want != nil
		rows.SettleIfGone(row, kind == model.KindProvision || r.Change == model.Destroyed)
	default:
		s.applySuccess(row, run, *r, attempt)
	}
	return model.Deployed
}

// applyToObject records what a result says of the node's object, whatever the outcome.
func (s *Scheduler) applyToObject(n *node, run *model.Run, r model.Result) {
	row, before := &n.row, n.row.Current
	if s.findsMissing(n, run, r) {
		s.noteFinding(n, r.Difference(), rows.FindingOf(r))
	} else {
		s.noteReturn(n, run, r)
		if !run.Reports || s.keepsReading(n, run, r) {
			rows.KeepState(row, run, r, s.now)
		}
	}
	s.noteChange(row, run, r, before)
	if r.Outcome == model.Errored || r.Outcome == model.Interrupted {
		rows.OweRerun(row, run)
	}
	if rows.ReadItsObject(r) {
		row.ReadAt, row.FailedChecks = s.now, nil
	}
}

// keepsReading reports whether to keep the state that an action read which only looked for drift. A
// state with drift in it is not kept: a later read could not tell that from the passing of time.
func (s *Scheduler) keepsReading(n *node, run *model.Run, r model.Result) bool {
	if n.want == nil {
		return run.Renews && r.State != nil
	}
	return r.Outcome == model.Succeeded && r.Difference() == "" && (run.Renews || !s.reportsDrift(n.want))
}

// noteChange tells subscribers and triggers of a real change. A change that was cut
// off counts: it may have happened, and its retry would then find nothing to do.
func (s *Scheduler) noteChange(row *model.Resource, run *model.Run, r model.Result, before *model.Object) {
	changed := r.Outcome == model.Interrupted || r.Change != model.Unchanged
	if run.Task.Kind == model.KindRead {
		changed = r.Outcome == model.Succeeded && (before == nil || !before.State.Value.SameContent(r.State.Value))
	}
	if row.Current != nil && (changed || before == nil) {
		row.Revision++
	}
	if changed {
		s.changed = append(s.changed, row.Address)
	}
}

// applySuccess records a deploy, a repair or a read that went well.
func (s *Scheduler) applySuccess(row *model.Resource, run *model.Run, r model.Result, attempt *model.Attempt) {
	repaired := run.Task.Kind == model.KindRepair && r.Change != model.Unchanged
	stillDiffers := len(r.StillDiffers) > 0
	if repaired && (run.AskedBy.Kind == model.ByRepair || stillDiffers) {
		s.repairs().Count(row)
	}
	row.Attempt, row.PlannedValue, row.UnknownCreate, row.Handled = attempt, nil, nil, run.Events
	row.Drift, row.Finding, row.Recreate = "", nil, false
	row.ForceRepair = row.ForceRepair && row.Repair // which was asked for while this ran
	if !stillDiffers {
		row.FailedRepairs = nil
		return
	}
	earlier := cmp.Or(row.FailedRepairs, &model.FailedRepairs{}).Count
	row.FailedRepairs = &model.FailedRepairs{Count: earlier + 1, Attributes: r.StillDiffers, Diff: r.Diff}
}

// applyPlan records what an agent planned and did not apply. before is the object that the row had until this result.
func (s *Scheduler) applyPlan(n *node, run *model.Run, r model.Result, attempt *model.Attempt, before *model.Object) model.Status {
	row, task := &n.row, &run.Task
	rows.SettleIfGone(row, r.State != nil)
	if task.Type != row.Type {
		return model.Pending // the resource has moved to another type meanwhile
	}
	onlyDrift := row.Current != nil && rows.OnlyDrift(row.Current, run)
	if readObject := task.Kind == model.KindPlan && task.Prior != nil && r.State != nil; readObject && onlyDrift && row.Finding == nil {
		// The drift is in the state now, so a later read could not tell it from the passing of time.
		s.noteFinding(n, r.Difference(), rows.FindingOf(r))
	}
	replace := r.Outcome == model.MustReplace && row.Current != nil
	replacedForDrift := replace && !task.Replace && !task.Triggered && !rows.IsTainted(row) && rows.IsForcedByDrift(r.Diff)
	if replacedForDrift && row.AskedBy == policy.TheRelease {
		row.AskedBy.Kind = model.ByRepair // the release changes the resource, but it is not what replaces it
	}
	row.PlannedValue = &model.PlannedValue{
		Inputs: run.Inputs, Planned: r.Planned, Changes: r.Difference() != "" || r.Outcome == model.NeedsApproval,
		Replace: replace, Drifted: replace && onlyDrift, Diff: r.Diff, Taint: rows.TaintOf(row),
	}
	if s.dryRun != nil {
		s.assumeApplied(n, run, r, before)
	}
	if task.Kind != model.KindPlan {
		row.Attempt = attempt
		return model.Pending
	}
	// A plan task ends the failure of an earlier one, but not that of a deploy.
	if row.Attempt != nil && row.Attempt.Kind == model.KindPlan {
		row.Attempt = nil
	}
	return model.Deployed
}

// applyInterrupted records an action that was cut off. It is tried again at once, if that is
// safe. Only a second time in a row counts as a failure.
func (s *Scheduler) applyInterrupted(row *model.Resource, run *model.Run, r model.Result, attempt *model.Attempt) model.Status {
	again := row.Attempt != nil && row.Attempt.CutOff
	if r.Cancelled && run.Source == model.HostProvider {
		// Its command was killed, as at a timeout, and leaves no object to look for.
		run = new(*run)
		run.Repeatable = true
	}
	attempt.CutOff = true
	wasCreating := r.State == nil && run.Task.Kind != model.KindDestroy
	if wasCreating {
		rows.NoteUnknownCreate(row, run, r.Memo)
	}
	switch {
	case wasCreating && !run.Repeatable:
		row.Attempt = attempt
		return model.Uncertain
	case again || r.Cancelled:
		return s.fail(row, run, r, attempt)
	}
	row.Attempt = attempt
	return model.Pending
}

func (s *Scheduler) fail(row *model.Resource, run *model.Run, r model.Result, attempt *model.Attempt) (status model.Status) {
	// The count outlasts the successes in between, such as the destroy of an object
	// whose create fails every time. It does not outlast a release.
	if last := rows.LastFailure(row); last != nil && last.Release < s.release.Number {
		row.FailureCount = 0
	}
	row.FailureCount++
	row.Credit = model.Credit{} // a later release that has a try may be what mends it
	if run.Cause == model.CauseOperator {
		row.Order = nil // which a plan task leaves for the step after it
	}
	attempt.Failure, status = s.failure(row.FailureCount, run, r)
	row.Attempt = attempt
	return status
}

// failure describes a result that is the last of so many failures in a row.
func (s *Scheduler) failure(count int, run *model.Run, r model.Result) (*model.Failure, model.Status) {
	failure := &model.Failure{
		Message: cmp.Or(r.Message, "the agent gave no reason"), Count: count, RetryAt: s.now.Add(rows.Backoff(run.Task.Action, count)),
		Release: s.release.Number, Unavailable: r.Outcome == model.NoHandler, Cancelled: r.Cancelled,
	}
	if run.Cause == model.CauseRetry {
		// A release that came while it ran still has its own try: it may bring the cure.
		failure.Release = run.Task.Release
	}
	if _, configured := s.providers[run.Provider]; configured {
		failure.Provider = run.Task.Provider.Digest()
	}
	if failure.Unavailable {
		return failure, model.Unavailable
	}
	return failure, model.Failed
}

// applyToDeposed records the destroy of a deposed object.
func (s *Scheduler) applyToDeposed(row *model.Resource, run *model.Run, r model.Result) (status model.Status) {
	i := slices.IndexFunc(row.Deposed, func(object model.Object) bool { return object.Key == run.Deposed })
	if i < 0 {
		return model.Deployed
	}
	row.Deposed = slices.Clone(row.Deposed)
	if r.Outcome == model.Succeeded || r.State == nil {
		row.Deposed = slices.Delete(row.Deposed, i, i+1)
		return model.Deployed
	}
	object, count := &row.Deposed[i], 1
	if object.Failure != nil {
		count += object.Failure.Count
	}
	object.State = rows.StateLeft(row, run, *r.State, *object)
	object.Failure, status = s.failure(count, run, r)
	return status
}
