package schedule

import (
	"cmp"
	"hash/crc32"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
)

const (
	firstBackoff = time.Second
	maxBackoff   = 5 * time.Minute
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
	tidyAnswer(run, r)
	if run.Deposed != "" {
		return s.applyToDeposed(row, run, *r)
	}
	if run.Renews {
		s.feederWasRead, n.renewalEnded = true, s.now
		if r.Outcome == model.Errored || r.Outcome == model.NoHandler {
			s.noteFailedCheck(n, r.Message)
			return model.Failed
		}
	}
	before := row.Current
	if s.findsMissing(n, run, *r) {
		s.noteFinding(n, r.Difference(), findingOf(*r))
	} else {
		s.keepState(n, run, *r)
	}
	s.noteChange(row, run, *r, before)
	if r.Outcome == model.Errored || r.Outcome == model.Interrupted {
		oweRerun(row, run)
	}
	if r.Outcome == model.Succeeded || r.Outcome == model.MustReplace || r.Outcome == model.NeedsApproval {
		row.ReadAt, row.FailedChecks = s.now, nil
	}
	s.feederWasRead = s.feederWasRead || kind == model.KindRead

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
	case r.Outcome == model.Errored || r.Outcome == model.NoHandler:
		return s.fail(row, run, *r, attempt)
	case run.Renews && n.want == nil:
	case run.Reports:
		if row.Attempt, row.PlannedValue = attempt, nil; row.Current != nil {
			s.noteFinding(n, r.Difference(), findingOf(*r))
		}
	case r.Outcome == model.NeedsApproval && n.isGone():
		row.Attempt = attempt
		return model.Pending
	case kind == model.KindPlan || r.Outcome == model.MustReplace || r.Outcome == model.NeedsApproval:
		return s.applyForecast(n, run, *r, attempt, before)
	case kind == model.KindImport:
		row.Attempt, row.UnknownCreate, row.Import, row.PlannedValue = nil, nil, "", nil
	case kind == model.KindDestroy || kind == model.KindProvision:
		row.Attempt, row.Drift, row.Finding = attempt, "", nil
		// The second half of a replacement needs no approval of its own.
		row.Recreate = kind == model.KindDestroy && n.want != nil
		weighDoubt(row, kind == model.KindProvision || r.Change == model.Destroyed)
	default:
		if kind == model.KindRepair && r.Change != model.Unchanged && (run.AskedBy.Kind == model.ByRepair || len(r.StillDiffers) > 0) {
			s.noteRepair(n)
		}
		row.Attempt, row.PlannedValue, row.UnknownCreate, row.Handled = attempt, nil, nil, run.Events
		row.Drift, row.Finding, row.Recreate, row.ForceRepair = "", nil, false, row.ForceRepair && row.Repair
		if uncured := row.FailedRepairs; len(r.StillDiffers) == 0 {
			row.FailedRepairs = nil
		} else if row.FailedRepairs = (&model.FailedRepairs{Count: 1, Attributes: r.StillDiffers, Diff: r.Diff}); uncured != nil {
			row.FailedRepairs.Count += uncured.Count
		}
	}
	return model.Deployed
}

// tidyAnswer makes a result one that its task can have, so that no agent, however
// confused, can make the scheduler lose an object or spin.
func tidyAnswer(run *model.Run, r *model.Result) {
	kind, complaint := run.Task.Kind, ""
	r.Change = cmp.Or(r.Change, model.Unchanged)
	switch {
	case r.Outcome == model.NoHandler:
		r.State = run.Task.Prior
	case r.Outcome == model.Interrupted && kind.IsReadOnly():
		complaint = cmp.Or(r.Message, "no answer came")
	case r.Outcome == model.MustReplace && (run.Task.Prior == nil || kind == model.KindDestroy || kind == model.KindProvision):
		complaint = "the agent wants to replace an object that it was not asked to change"
	case r.Outcome == model.NeedsApproval && !withholds(run.Task, r.State):
		complaint = "the agent wants an approval for what it was free to do"
	case r.Outcome == model.Succeeded && r.State == nil && kind != model.KindDestroy && kind != model.KindPlan:
		complaint = "the agent reported success, but no object"
	case r.Outcome == model.Succeeded && r.State != nil && r.State.Tainted && kind != model.KindPlan && kind != model.KindDestroy:
		complaint = "the agent reported success, but a tainted object"
	}
	if complaint != "" {
		r.Outcome, r.Message, r.State = model.Errored, complaint, cmp.Or(r.State, run.Task.Prior)
	}
	if kind == model.KindProvision && r.Outcome != model.Succeeded && r.Outcome != model.NoHandler {
		tainted := *cmp.Or(r.State, run.Task.Prior)
		tainted.Tainted, r.State = true, &tainted
	}
}

// withholds reports whether a task forbids the change that an object, or the lack of one, calls for.
func withholds(task model.Task, found *model.State) bool {
	return found == nil && task.NoCreate || found != nil && task.Prior != nil && task.NoUpdate
}

// keepsReading reports whether the state is kept that an action read which only looked. One with
// drift in it is not: a later read could not tell that from the passing of time.
func (s *Scheduler) keepsReading(n *node, run *model.Run, r model.Result) bool {
	if n.want == nil {
		return run.Renews && r.State != nil
	}
	return r.Outcome == model.Succeeded && r.Difference() == "" && (run.Renews || !s.reportsDrift(n.want))
}

// keepState makes the state that an action left the row's.
func (s *Scheduler) keepState(n *node, run *model.Run, r model.Result) {
	row, kind, succeeded := &n.row, run.Task.Kind, r.Outcome == model.Succeeded
	if n.isGone() && r.State != nil {
		s.noteReturn(n, run, r)
	}
	switch {
	case run.Reports && !s.keepsReading(n, run, r):
		return
	case (kind == model.KindRead || kind == model.KindImport) && !succeeded:
		return
	case run.Deposes && (r.State == nil || kind == model.KindPlan):
		return
	case r.State == nil || kind == model.KindDestroy && succeeded:
		row.Current, row.ForceReplace, row.Approved, row.Drift, row.Finding = nil, false, 0, "", nil
		return
	case row.Current != nil && (run.Deposes || kind == model.KindImport && !sameObject(row.Current.State, *r.State)):
		depose(row, run.Task.Action)
	}
	old := row.Current
	var object model.Object
	if old == nil || r.Change == model.Created || r.Change == model.Replaced {
		if object.Placement = run.Placement; kind != model.KindImport {
			object.Created, object.Unprovisioned = s.now, run.Provision
			row.ForceReplace, row.Approved, row.Recreate = false, 0, false
		} else if row.UnknownCreate != nil {
			// It was made with the dependencies of that time.
			object.Dependencies = withDependencies(row.UnknownCreate.Dependencies, run.Dependencies...)
		}
		row.PlannedValue = nil
	} else if object = *old; r.Outcome != model.NeedsApproval && (kind == model.KindDeploy || kind == model.KindRepair || kind == model.KindDestroy) {
		if old.Inputs != run.Inputs {
			object.Inputs = "" // other inputs were tried, even if in vain
		}
		if r.Outcome != model.MustReplace {
			// It may have begun to use its new dependencies.
			object.Dependencies = withDependencies(old.Dependencies, run.Dependencies...)
		}
	}
	object.State = stateLeft(row, run, *r.State, object)
	if prior := run.Task.Prior; prior != nil && prior.Tainted && old != nil && !old.State.Tainted && r.Change == model.Unchanged {
		object.State.Tainted = false // an operator untainted it meanwhile
	}
	if prior := run.Task.Prior; prior != nil && prior.Origin != nil && r.State.Origin == nil {
		// It was converted, whatever came of the rest.
		object.Provider, object.Source = run.Provider, run.Source
	}
	switch {
	case !succeeded || isProbe(kind):
	case kind == model.KindProvision:
		object.Unprovisioned = false
	default:
		object.Placement, object.Inputs, object.Triggers = run.Placement, run.Inputs, run.Triggers
	}
	if run.Task.Type != row.Type {
		object.Inputs = ""
	}
	row.Current = &object
	if len(row.Deposed) > 0 {
		// What a late result reported as a second object may be the one that was just found
		// or made. To destroy that would destroy this.
		row.Deposed = slices.DeleteFunc(slices.Clone(row.Deposed), func(other model.Object) bool {
			return (other.Stray || kind == model.KindImport) && sameObject(other.State, object.State)
		})
	}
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

// oweRerun makes a command run again after an attempt that may have changed anything, even if its
// old inputs are back by then. Any other type has an object, and a read of that shows the damage.
func oweRerun(row *model.Resource, run *model.Run) {
	if run.Task.Type == model.CommandType && row.Current != nil && !run.Task.Kind.IsReadOnly() {
		row.Events++
	}
}

// weighDoubt settles a doubt that rests on whether the old object was still there.
func weighDoubt(row *model.Resource, found bool) {
	if row.UnknownCreate != nil && row.UnknownCreate.IfGone {
		remaining := *row.UnknownCreate
		if remaining.IfGone, row.UnknownCreate = false, nil; !found {
			row.UnknownCreate = &remaining
		}
	}
}

func (s *Scheduler) applyForecast(n *node, run *model.Run, r model.Result, attempt *model.Attempt, before *model.Object) model.Status {
	row := &n.row
	weighDoubt(row, r.State != nil)
	if run.Task.Type != row.Type {
		return model.Pending // a plan for another type foretells nothing
	}
	replace := r.Outcome == model.MustReplace && row.Current != nil
	if run.Task.Kind == model.KindPlan && r.State != nil && run.Task.Prior != nil && row.Current != nil && row.Finding == nil && onlyDrift(row.Current, run) {
		// The drift is in the state now, so a later read could not tell it from the passing of time.
		s.noteFinding(n, r.Difference(), findingOf(r))
	}
	if replace && row.AskedBy == theRelease && !run.Task.Replace && !run.Task.Triggered && !row.Current.State.Tainted && isForcedByDrift(r.Diff) {
		row.AskedBy.Kind = model.ByRepair // the release changes the resource, but it is not what replaces it
	}
	row.PlannedValue = &model.PlannedValue{
		Inputs: run.Inputs, Planned: r.Planned, Changes: r.Difference() != "" || r.Outcome == model.NeedsApproval,
		Replace: replace, Drifted: replace && onlyDrift(row.Current, run), Diff: r.Diff, Taint: taintOf(row),
	}
	if s.dryRun != nil {
		s.startDryRun(n, run, r, before)
	}
	if run.Task.Kind != model.KindPlan {
		row.Attempt = attempt
		return model.Pending
	}
	if row.Attempt != nil && row.Attempt.Kind == model.KindPlan {
		row.Attempt = nil
	}
	return model.Deployed
}

// taintOf returns the error that left a row's object tainted, if it is and that is known.
func taintOf(row *model.Resource) string {
	switch {
	case row.Current == nil || !row.Current.State.Tainted:
	case row.PlannedValue != nil && row.PlannedValue.Taint != "":
		return row.PlannedValue.Taint
	case row.Attempt != nil && row.Attempt.Failure != nil:
		return row.Attempt.Failure.Message
	}
	return ""
}

func (s *Scheduler) applyInterrupted(row *model.Resource, run *model.Run, r model.Result, attempt *model.Attempt) model.Status {
	again := row.Attempt != nil && row.Attempt.CutOff
	if r.Cancelled && run.Source == model.HostProvider {
		// Its command was killed, as at a timeout, and leaves no object to look for.
		ended := *run
		ended.Repeatable, run = true, &ended
	}
	attempt.CutOff = true
	if r.State == nil && run.Task.Kind != model.KindDestroy {
		if raiseDoubt(row, run, r.Memo); !run.Repeatable {
			row.Attempt = attempt
			return model.Uncertain
		}
	}
	if again || r.Cancelled {
		return s.fail(row, run, r, attempt)
	}
	row.Attempt = attempt
	return model.Pending
}

func (s *Scheduler) fail(row *model.Resource, run *model.Run, r model.Result, attempt *model.Attempt) model.Status {
	// The count outlasts the successes in between, such as the destroy of an object
	// whose create fails every time.
	if last := row.Attempt; last != nil && last.Failure != nil && last.Failure.Release < s.release.Number {
		row.FailureCount = 0
	}
	if row.FailureCount++; run.Cause == model.CauseOperator {
		row.Order = nil // which a probe leaves for the step after it
	}
	var status model.Status
	attempt.Failure, status = s.failure(row.FailureCount, run, r)
	row.Attempt = attempt
	return status
}

func backoffAfter(failures int) time.Duration {
	return min(firstBackoff<<min(max(failures-1, 0), 20), maxBackoff)
}

func (s *Scheduler) failure(count int, run *model.Run, r model.Result) (*model.Failure, model.Status) {
	// The action's id is random, which spreads the retries of a fleet by up to a quarter.
	backoff := backoffAfter(count)
	backoff += backoff / 1024 * time.Duration(crc32.ChecksumIEEE([]byte(run.Task.Action))%256)
	failure := &model.Failure{
		Message: cmp.Or(r.Message, "the agent gave no reason"), Count: count, RetryAt: s.now.Add(backoff),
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

func (s *Scheduler) applyToDeposed(row *model.Resource, run *model.Run, r model.Result) model.Status {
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
	var status model.Status
	object.State = stateLeft(row, run, *r.State, *object)
	object.Failure, status = s.failure(count, run, r)
	return status
}
