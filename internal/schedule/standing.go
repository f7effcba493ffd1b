package schedule

import (
	"time"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// standing is what a declared node's row and instance say of it.
type standing struct {
	want  *config.Instance
	clear bool // everything that it needs, at any depth, is deployed

	changed bool           // its object is not one that was made from today's inputs
	due     bool           // an action must run
	failure *model.Failure // of the last attempt, if that was on today's inputs
	fault   string         // why it fails without an action

	undefined, uncertain   bool
	planned                bool // it has a forecast of today's inputs
	replace                bool // which says that its object must be replaced
	imports, unprovisioned bool // what is due before, and after, a deploy
	reach                  reach

	// missing says that it is held because its object was found gone.
	missing bool
	// renews says that an update is held for which only the passing of time calls.
	renews bool
	// restsUntil is when it becomes due by itself: a contested object is repaired again,
	// or a check block's data source that failed is read again.
	restsUntil time.Time

	// refreshes says that it is due only because a read may give a new value.
	refreshes bool

	// The rest is for data sources.
	pinned bool // it has yet to take the value that the release's plan read
	defers bool // it lies below a replacement, so what it will read is not known
	// readsEarly says that it is read although not all that it needs is deployed. A plan does that
	// where OpenTofu's does, and a provider's credentials are renewed whatever else is pending.
	readsEarly bool
}

func (j *judgement) standing() standing {
	row, w := j.row, j.n.want
	t := standing{want: w, clear: !j.in.has(unsettled)}
	t.changed = row.Current == nil || row.ForceReplace || row.Current.State.Tainted || w.Inputs == "" || row.Current.Inputs != w.Inputs
	if f := j.n.forecast(); f != nil {
		t.planned, t.replace = true, f.Replace && row.Current != nil
	}
	attempt := row.Attempt
	if attempt != nil && attempt.Inputs == w.Inputs {
		t.failure, t.changed = attempt.Failure, t.changed && attempt.Warning == ""
	}
	t.reach, _ = j.s.reachOf(j.n, w.Agent)
	t.imports = row.Import != "" || j.n.hasUnusedImport()
	t.unprovisioned = row.Current != nil && row.Current.Unprovisioned && !row.Current.State.Tainted
	var (
		drifted    = j.weighDrift(&t)
		unfinished = t.planned || t.imports || t.unprovisioned || row.UnknownCreate != nil || attempt != nil && (attempt.Failure != nil || attempt.CutOff)
		running    = row.Running != nil && row.Running.Deposed == ""
	)
	t.due = t.changed || row.Events > row.Handled || drifted || unfinished || running
	t.refreshes = row.Renew && !t.due
	t.due = t.due || row.Renew
	if w.Data {
		j.weighRead(&t)
	}

	// An error counts only if it was made from values that will stay.
	switch {
	case w.Err != "" && (t.clear || (j.in.has(replacing) || j.s.dryRun != nil) && !j.in.has(unplanned|vague)):
		t.fault, t.due = w.Err, true
	case w.Violation != "" && t.clear && !t.due:
		t.fault = w.Violation
	case t.clear:
		t.fault = j.rival()
	}
	t.undefined = t.fault == "" && (w.Undefined || t.clear && !w.Known && !w.Unplanned)
	t.due = t.due || t.undefined
	if doubt := row.UnknownCreate; doubt != nil {
		// After a move to another provider's type, that this one may be repeated says nothing of the old create.
		repeatable := doubt.Repeatable || w.Repeatable && doubt.Source == w.Provider.Source
		t.uncertain = !repeatable && !t.imports && !doubt.IfGone
	}
	return t
}

// hasUnusedImport reports whether a node has no object, and an import block that has not given it one before.
func (n *node) hasUnusedImport() bool {
	w, seen := n.want, n.row.ImportSeen
	return w.Imports && (n.row.Current == nil || n.isGone()) && (seen == "" || w.ImportID != "" && w.ImportID != seen)
}

// weighDrift reports whether what reads have found, or a request for another, makes the node due.
func (j *judgement) weighDrift(t *standing) bool {
	s, n, row := j.s, j.n, j.row
	if s.isMissing(n) {
		rereads := row.Repair && t.clear || row.Running != nil
		t.missing = !rereads && !t.imports && s.dryRun == nil
		return true
	}
	if attempt := row.Attempt; attempt != nil && attempt.Warning != "" && s.dryRun == nil {
		t.restsUntil = row.ReadAt.Add(s.controls.Settings.RepairInterval)
		return row.Repair || !t.restsUntil.After(s.now) && t.reach != away
	}
	if row.Drift == "" {
		return row.Repair
	}
	if n.differsByTime() && !row.Finding.Replace && !row.ForceRepair {
		t.renews = s.rule(n, dataOrTime) == held
	}
	if s.reportsDrift(t.want) || t.renews {
		return row.Repair
	}
	t.restsUntil = s.nextRepair(n)
	return row.Repair || t.restsUntil.IsZero() && t.reach != away
}

// weighRead works out when, and whether, a data source is read.
func (j *judgement) weighRead(t *standing) {
	s, n, row, w := j.s, j.n, j.row, t.want
	_, hasPin := s.pinOf(n)
	foretold := w.Known && !n.awaitsChange()
	t.pinned = hasPin && t.changed && askerAfter(row.AskedBy) == theRelease
	t.defers = !t.planned && j.in.has(replacing) && w.Inputs != "" && !foretold && !t.pinned && s.dryRun == nil
	t.refreshes = t.due && !t.changed && !t.planned && !t.defers && row.Events <= row.Handled
	t.due = t.due || t.defers
	switch {
	case t.clear || !t.due:
	case s.dryRun != nil:
		t.readsEarly = foretold && !j.in.has(unplanned|stuck)
	default:
		t.readsEarly = t.refreshes && w.Known && (row.Renew || row.Repair || t.failure != nil)
	}
}
