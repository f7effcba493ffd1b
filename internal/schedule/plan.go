package schedule

import (
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// This file reads the plan off a dry run that is over.

// Plan returns what was found. before holds the outputs as they are stored.
func (r *DryRun) Plan(before map[string]model.Output) model.Plan {
	s := r.s
	var plan model.Plan
	for _, n := range slices.SortedFunc(maps.Values(s.nodes), graph.ByAddress) {
		if change, ok := s.plannedChange(n); ok {
			plan.Changes = append(plan.Changes, change)
		}
	}
	s.exchange.AddToPlan(&plan)
	slices.SortStableFunc(plan.Changes, func(a, b model.PlannedChange) int { return a.Address.Compare(b.Address) })
	s.outputs.AddToPlan(&plan, before)
	plan.Warnings = slices.Concat(s.warnings(), s.dryRun.providerWarnings())
	if s.release.Selection.IsPartial() {
		plan.Warnings = append(plan.Warnings, partialWarning)
	}
	plan.Approval = s.approvalOf(plan.Changes)
	plan.OldestRead, plan.Unread = s.oldestRead()
	return plan
}

// providerWarnings returns each of the providers' warnings once.
func (r *dryRun) providerWarnings() []string {
	var notes problem.Notes
	for _, address := range slices.SortedFunc(maps.Keys(r.warnings), model.Address.Compare) {
		for _, warning := range r.warnings[address] {
			notes.Add(string(address), warning)
		}
	}
	return notes.Lines()
}

// approvalOf returns what confirming a plan with these changes approves.
func (s *Scheduler) approvalOf(changes []model.PlannedChange) (approval model.Approval) {
	for _, change := range changes {
		switch change.Intent {
		case model.IntentCreate, model.IntentUpdate, model.IntentReplace, model.IntentUnknown, model.IntentUnplanned:
			approval.Changes = append(approval.Changes, change.Address)
		}
		if change.Destroys && !change.Prevented && change.Intent != model.IntentUnplanned {
			approval.Addresses = append(approval.Addresses, change.Address)
		}
		if s.dryRun.findings[s.nodes[change.Address]].recreates && change.Intent == model.IntentCreate {
			approval.Recreates = append(approval.Recreates, change.Address)
		}
	}
	for address, n := range s.nodes {
		// A file is read again once it has been generated, as OpenTofu calls the function again.
		readsFile := address.IsCall() && n.want != nil && len(n.want.Needs) > 0
		if n.want != nil && n.want.Data && n.hasCurrentValue() && !readsFile && !n.want.Unpinned {
			if approval.Pins == nil {
				approval.Pins = map[model.Address]model.Pin{}
			}
			approval.Pins[address] = model.Pin{Inputs: n.want.Inputs, State: n.row.Current.State}
		}
	}
	return approval
}

// oldestRead returns the earliest of the times at which the declared objects were last read,
// and how many have no such time.
func (s *Scheduler) oldestRead() (oldest time.Time, unread int) {
	for _, n := range s.nodes {
		switch read := n.lastRead(); {
		case n.want == nil || n.want.Data || n.row.Current == nil:
		case read.IsZero():
			unread++
		case oldest.IsZero() || read.Before(oldest):
			oldest = read
		}
	}
	return oldest, unread
}

// plannedChange returns a node's part of the plan, and whether it has one.
func (s *Scheduler) plannedChange(n *node) (model.PlannedChange, bool) {
	row := &n.row
	change := model.PlannedChange{
		Address: row.Address, Type: row.Type, Agent: row.Agent, Intent: model.IntentKeep, ImportID: s.dryRun.imports[row.ID],
	}
	if was, ok := s.dryRun.addresses[row.ID]; ok && was != row.Address && row.Current != nil && !n.isData() {
		change.MovedFrom = was
	}
	if row.Current != nil {
		change.Before = row.Current.State.Value
	}
	switch {
	case s.isLeftOut(n):
		return change, change.MovedFrom != ""
	case n.want != nil:
		s.planDeclared(n, &change)
		change.SecretSpans = s.evaluator.SecretSpans(n.want, change.After)
	case n.isData() || s.dryRun.orphans[row.ID]:
		return change, false
	default:
		s.planUndeclared(n, &change)
	}
	if len(row.Deposed) > 0 && change.Intent != model.IntentForget && !rows.NextDeposed(row).Stray {
		change.Destroys = true
		if change.Intent == model.IntentKeep {
			change.Intent, change.Before = model.IntentDestroy, rows.NextDeposed(row).State.Value
			change.Reason = "only its deposed object, which an earlier replacement left"
			if n.skipsDestroy(rows.NextDeposed(row)) {
				change.Reason += "; that is " + letGo
			}
		}
	}
	return change, change.Intent != model.IntentKeep || change.MovedFrom != "" || change.ImportID != ""
}

func (s *Scheduler) planDeclared(n *node, change *model.PlannedChange) {
	w, row := n.want, &n.row
	j := &judgement{s: s, n: n, row: row, in: n.Hear(graph.Reader)}
	f := j.facts()
	found := s.dryRun.findings[n]
	switch {
	case f.fault != "" || f.failure != nil && !f.failure.Unavailable:
		change.Intent, change.Reason = model.IntentFail, n.reason
	case w.Violation != "" && (f.planned || !f.due) && !j.in.Has(signal.ValueUnsure):
		change.Intent, change.Reason = model.IntentFail, w.Violation
	case f.planned:
		change.Intent, change.After, change.Diff, change.Reason = model.IntentUpdate, row.PlannedValue.Planned, found.diff, found.reason
		change.Drifted, change.Overwrites = found.drifted, !found.overwritten.IsZero()
		if row.Current == nil {
			change.Intent, change.Before = model.IntentCreate, found.overwritten
		} else if moves := n.changesHost(); f.replace || moves {
			change.Intent, change.Destroys, change.Prevented = model.IntentReplace, true, w.PreventDestroy
			change.CreateFirst = w.CreateBeforeDestroy || moves
			if moves {
				change.Reason = "it moves here from agent " + row.Current.Agent
			}
			if w.SkipDestroy {
				change.Reason += "; the old object is " + letGo
			}
		}
	case !f.due:
	case w.Lack.Kind != 0 && row.Current == nil && !w.Data && !w.Address.IsGroup():
		change.Intent, change.After, change.Reason = model.IntentCreate, w.Config, w.Lack.Reason
	case n.Told().Has(signal.Stuck|signal.ValuePending) || w.Unplanned:
		change.Intent, change.Reason = model.IntentUnplanned, n.reason
	case w.Data && !w.Address.IsGroup():
		change.Intent, change.After = model.IntentRead, codec.WithUnknownResults(w.Config)
	case row.Current == nil && !w.Address.IsGroup():
		change.Intent, change.After, change.Reason = model.IntentCreate, w.Config, "its provider can plan it only during the deploy"
	default:
		change.Intent, change.Reason = model.IntentUnknown, "it depends on values that only the deploy will bring"
		change.Destroys = row.Current != nil && !w.PreventDestroy
	}
}

func (s *Scheduler) planUndeclared(n *node, change *model.PlannedChange) {
	row := &n.row
	switch {
	case rows.NeedsResolving(&n.row):
		change.Intent, change.Reason = model.IntentUnplanned, n.reason
	case n.isKept():
		change.Intent = model.IntentForget
	case row.Current == nil:
	case n.absence.Undecided || n.Hear(graph.Reader).Has(signal.ValueUnsure):
		change.Intent, change.Reason = model.IntentUnknown, "the instances of its block depend on values that only the deploy will bring"
		change.Destroys = !row.Current.PreventDestroy
	default:
		change.Intent, change.Destroys, change.Prevented = model.IntentDestroy, true, row.Current.PreventDestroy
	}
}
