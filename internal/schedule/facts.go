package schedule

import (
	"slices"
	"time"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// facts is what a declared node's row and declaration say of it. Its verdict is drawn from these.
type facts struct {
	want  *eval.Instance
	reach reach // of its agent
	// ready says that everything which it needs, at any depth, is deployed.
	ready bool

	// due says that an action must run. The rest of this group are reasons for that.
	due           bool
	changed       bool // its object is not one that was made from today's inputs
	planned       bool // an agent has planned it for today's inputs, and not applied that
	replace       bool // that plan says that its object must be replaced
	imports       bool // an import comes before its deploy
	unprovisioned bool // its provisioners come after its deploy
	refreshes     bool // the only reason is that a read may give a new value
	// dueAt is when it becomes due by itself: a contested object is repaired again,
	// or a check block's data source that failed is read again.
	dueAt time.Time

	// These say what is in its way.
	failure     *model.Failure // of the last attempt, if that was on today's inputs
	fault       string         // why it fails without an action
	undefined   bool           // one of its inputs has no value
	uncertain   bool           // a create was cut off, and may not be repeated
	missing     bool           // its object was found gone, and may not be made again
	heldRenewal bool           // only the passing of time calls for an update, which is held

	// The rest is for data sources.
	pinned bool // it has yet to take the value that the release's plan read
	defers bool // it lies below a replacement, so what it will read is not known
	// readsEarly says that it is read although it is not ready. A plan does that where
	// OpenTofu's does, and a provider's credentials are renewed whatever else is pending.
	readsEarly bool
}

func (j *judgement) facts() facts {
	row, w := j.row, j.n.want
	f := facts{want: w, ready: !j.in.Has(signal.NotDeployed)}
	f.reach, _ = j.s.reachOf(j.n, w.Agent)
	f.changed = w.Inputs == "" || !j.n.hasTodaysInputs() || row.ForceReplace || rows.IsTainted(row)
	if planned := j.n.plannedValue(); planned != nil {
		f.planned, f.replace = true, planned.Replace && row.Current != nil
	}
	if attempt := row.Attempt; attempt != nil && attempt.Inputs == w.Inputs {
		// A check block's data source that could not be read counts as done, with a warning.
		f.failure, f.changed = attempt.Failure, f.changed && attempt.Warning == ""
	}
	f.imports = row.Import != "" || j.n.hasUnusedImport()
	f.unprovisioned = row.Current != nil && row.Current.Unprovisioned && !rows.IsTainted(row)

	drifted := j.addDriftFacts(&f)
	unfinished := f.planned || f.imports || f.unprovisioned || row.UnknownCreate != nil || rows.LastAttemptUnfinished(row)
	running := row.Running != nil && row.Running.Deposed == ""
	f.due = f.changed || rows.HasEvents(row) || drifted || unfinished || running
	f.refreshes = row.Renew && !f.due
	f.due = f.due || row.Renew
	if w.Data {
		j.addReadFacts(&f)
	}
	j.addObstacles(&f)
	return f
}

// addObstacles works out what keeps the node from being deployed, other than a failed action.
func (j *judgement) addObstacles(f *facts) {
	w := f.want
	// An error counts only if it was made from values that will stay.
	seesPlannedValues := j.in.Has(signal.Replacing) || j.s.dryRun != nil
	valuesWillStay := f.ready || seesPlannedValues && !j.in.Has(signal.ValuePending|signal.ValueUnknowable)
	switch {
	case w.Err != "" && valuesWillStay:
		f.fault, f.due = w.Err, true
	case w.Violation != "" && f.ready && !f.due:
		f.fault = w.Violation
	case f.ready:
		f.fault = j.ownerConflict()
	}
	staysUnknown := f.ready && !w.Known && !w.Unplanned
	f.undefined = f.fault == "" && (w.Undefined || staysUnknown)
	f.due = f.due || f.undefined
	if create := j.row.UnknownCreate; create != nil {
		// After a move to another provider's type, that this one may be repeated says nothing of the old create.
		repeatable := create.Repeatable || w.Repeatable && create.Source == w.Provider.Source
		f.uncertain = !repeatable && !f.imports && !create.IfGone
	}
}

// ownerConflict says so if another declared resource has, and still wants, the thing that this one wants.
func (j *judgement) ownerConflict() string {
	for _, thing := range j.n.Hubs(graph.Claimant) {
		if slices.Contains(j.n.Hubs(graph.Owner), thing) {
			continue
		}
		for _, other := range thing.At(graph.Owner).Sorted() {
			if slices.Contains(other.Hubs(graph.Claimant), thing) {
				return j.n.want.Summary().SharedWith(other.row.Address)
			}
		}
	}
	for _, other := range j.n.overlappingOwners() {
		if other.ownsWhatItWants() {
			return j.n.want.Summary().OverlapWith(other.want.Summary())
		}
	}
	return ""
}

// hasUnusedImport reports whether a node has no object, and an import block that has not given it one before.
func (n *node) hasUnusedImport() bool {
	w, seen := n.want, n.row.ImportSeen
	hasNoObject := n.row.Current == nil || rows.IsGone(&n.row)
	return w.Imports && hasNoObject && (seen == "" || w.ImportID != "" && w.ImportID != seen)
}

// addDriftFacts reports whether what reads have found, or a request for another, makes the node due.
func (j *judgement) addDriftFacts(f *facts) (due bool) {
	s, n, row := j.s, j.n, j.row
	if s.isMissing(n) {
		readsAgain := row.Repair && f.ready || row.Running != nil
		f.missing = !readsAgain && !f.imports && s.dryRun == nil
		return true
	}
	if attempt := row.Attempt; attempt != nil && attempt.Warning != "" && s.dryRun == nil {
		f.dueAt = row.ReadAt.Add(s.controls.Settings.RepairInterval)
		return row.Repair || !f.dueAt.After(s.now) && f.reach != away
	}
	if row.Drift == "" {
		return row.Repair
	}
	if rows.DiffersByTime(&n.row) && !row.Finding.Replace && !row.ForceRepair {
		f.heldRenewal = policy.DataOrTime.Ruling(s.isDurable(n)) == policy.Held
	}
	if s.reportsDrift(f.want) || f.heldRenewal {
		return row.Repair
	}
	f.dueAt = s.repairs().Next(row)
	return row.Repair || f.dueAt.IsZero() && f.reach != away
}

// addReadFacts works out when, and whether, a data source is read.
func (j *judgement) addReadFacts(f *facts) {
	s, n, row, w := j.s, j.n, j.row, f.want
	readable := w.Known && !n.awaitsChange() && !s.isUnrevealed(n) // OpenTofu would read it in a plan
	f.pinned = f.changed && s.awaitsPin(n)
	belowReplacement := j.in.Has(signal.Replacing) && w.Inputs != "" && s.dryRun == nil
	f.defers = belowReplacement && !f.planned && !readable && !f.pinned
	f.refreshes = f.due && !f.changed && !f.planned && !f.defers && !rows.HasEvents(row)
	f.due = f.due || f.defers
	switch {
	case f.pinned && w.Provider.Source.ReadsWriteFiles():
		f.pinned, f.readsEarly = false, true // see pinResult
	case f.ready || !f.due:
	case s.dryRun != nil:
		f.readsEarly = readable && !j.in.Has(signal.ValuePending|signal.Stuck)
	default:
		f.readsEarly = f.refreshes && w.Known && (row.Renew || row.Repair || f.failure != nil)
	}
}
