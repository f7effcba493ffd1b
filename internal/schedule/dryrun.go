package schedule

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// DryRun is the dry run of a release. It is a scheduler that only probes, reads and
// imports, on a copy of the rows, so a plan and its deploy cannot differ in their rules.
type DryRun struct{ s *Scheduler }

type dryRun struct {
	addresses map[model.ResourceID]model.Address // as they were before
	findings  map[*node]finding
	unknown   nodeSet // they will change, and nothing can say how
	imports   map[model.ResourceID]string
	orphans   map[model.ResourceID]bool // as they were before
}

// finding is what a probe found that changes an object.
type finding struct {
	diff        []model.AttributeDiff
	reason      string
	drifted     bool        // the release asks nothing new of it
	recreates   bool        // its object is gone
	overwritten model.Value // as in model.Result
}

// NewDryRun starts a dry run. With refresh, it reads and plans every resource, and not
// only those that the release changes. Pauses and a halt do not apply to it.
func NewDryRun(c Config, cfg *config.Config, inputs config.Inputs, refresh bool) *DryRun {
	r := &dryRun{
		addresses: map[model.ResourceID]model.Address{}, findings: map[*node]finding{},
		imports: map[model.ResourceID]string{}, orphans: map[model.ResourceID]bool{},
	}
	c.Controls = model.Controls{Settings: c.Controls.Settings}
	presence := c.Snapshot.Presence
	c.Snapshot.Presence, c.Expected = nil, nil
	c.Snapshot.Resources = slices.Clone(c.Snapshot.Resources)
	for i := range c.Snapshot.Resources {
		row := &c.Snapshot.Resources[i]
		r.addresses[row.ID], r.orphans[row.ID] = row.Address, row.Orphan
		unfinished := row.Running != nil || row.PlannedValue != nil || row.Attempt != nil && (row.Attempt.Failure != nil || row.Attempt.CutOff)
		row.Repair = row.Repair || refresh || unfinished || row.Drift != ""
		row.Running, row.Lost, row.Attempt, row.PlannedValue, row.Order, row.Paused = nil, nil, nil, nil, nil, false
	}
	s := New(c)
	s.dryRun = r
	for _, p := range presence {
		s.agent(p.Agent).presence = p
	}
	s.SetRelease(cfg, inputs)
	return &DryRun{s}
}

// Next returns the tasks that can run now. The dry run is over when there are none,
// and none is unanswered.
func (r *DryRun) Next() []Assignment {
	r.s.Step(r.s.now)
	tasks := r.s.out.Opened
	r.s.out = Output{}
	r.s.takeUnsaved()
	for _, assignment := range tasks {
		if task := assignment.Task; task.Kind == model.KindImport {
			r.s.dryRun.imports[task.Resource] = task.ImportID
		}
	}
	return tasks
}

// Report takes the answer to a task.
func (r *DryRun) Report(agent string, result model.Result) error {
	if result.Outcome == model.Withdrawn { // which a real scheduler would try again
		result.Outcome, result.Message = model.NoHandler, cmp.Or(result.Message, "agent "+agent+" did not answer")
	}
	return r.s.Report(r.s.now, agent, result)
}

// rehearse takes a probe's result as the deploy would take the real one.
func (s *Scheduler) startDryRun(n *node, run *model.Run, r model.Result, before *model.Object) {
	row := &n.row
	if row.PlannedValue.Changes {
		s.dryRun.findings[n] = finding{
			diff: r.Diff, reason: r.Message, overwritten: r.Overwritten, drifted: before != nil && onlyDrift(before, run),
			recreates: s.dryRun.findings[n].recreates || before != nil && row.Current == nil,
		}
		s.changed = append(s.changed, row.Address)
		return
	}
	if row.Current == nil {
		return
	}
	object := *row.Current
	object.Inputs, object.Triggers, object.Unprovisioned = run.Inputs, run.Triggers, false
	if !r.Planned.IsZero() {
		object.State.Value = r.Planned
	}
	row.Current, row.PlannedValue, row.Repair, row.Handled, row.UnknownCreate = &object, nil, false, run.Events, nil
	row.Drift, row.Finding = "", nil
	delete(s.dryRun.findings, n)
}

// foreseeUnknowns hides the old values of resources that cannot be planned before the
// deploy, so that what reads them is not taken to stay as it is.
func (s *Scheduler) foreseeUnknowns() {
	for again := true; again; s.settle() {
		again = false
		for _, n := range s.judged {
			if !n.gone && n.want != nil && n.row.Current != nil && n.row.Current.Inputs != n.want.Inputs && n.forecast() == nil &&
				n.told.has(vague) && !n.told.has(unplanned) && !s.dryRun.unknown.has(n) {
				s.dryRun.unknown.add(n)
				s.spoil(n)
				again = true
			}
		}
	}
}

// foreseeEvents tells subscribers of what a dry run does not carry out: destroys, and
// the reads that must wait for the deploy.
func (s *Scheduler) foreseeEvents() {
	for _, n := range s.judged {
		heard := n.hear(reader)
		removed := n.want == nil && n.row.Current != nil && !n.isData() && n.status != model.Orphaned && !n.absence.Undecided
		deferred := n.want != nil && n.want.Data && heard.has(unsettled) && !n.hasCurrentValue() && !n.told.has(unplanned)
		if _, told := s.dryRun.findings[n]; !told && !n.gone && (removed || deferred) && !heard.has(unplanned|vague|stuck) {
			s.dryRun.findings[n] = finding{}
			s.changed = append(s.changed, n.row.Address)
		}
	}
	s.deliverEvents()
	s.settle()
}

// hasCurrentValue reports whether a data source was read with today's inputs, and nothing has changed since.
func (n *node) hasCurrentValue() bool {
	return n.row.Current != nil && n.row.Current.Inputs == n.want.Inputs && n.row.Events <= n.row.Handled
}

// Plan returns what was found.
func (r *DryRun) Plan(before map[string]model.Output) model.Plan {
	s := r.s
	var plan model.Plan
	for _, n := range slices.SortedFunc(maps.Values(s.nodes), byAddress) {
		if change, ok := s.plannedChange(n); ok {
			plan.Changes = append(plan.Changes, change)
		}
	}
	s.planExchange(&plan)
	slices.SortStableFunc(plan.Changes, func(a, b model.PlannedChange) int { return a.Address.Compare(b.Address) })
	outputs, warnings := s.evaluator.Outputs()
	s.outputs.warnings = nil
	for _, warning := range warnings {
		if !s.heardFrom(warning.Needs).has(unplanned | vague | stuck) {
			s.outputs.warnings = append(s.outputs.warnings, warning.Text)
		}
	}
	plan.Warnings = s.warnings()
	gone := maps.Clone(before)
	for _, output := range outputs {
		old := before[output.Name]
		delete(gone, output.Name)
		// A resource that could not be planned shows its old value.
		sure := !s.heardFrom(output.Needs).has(unplanned | vague | stuck)
		change := model.OutputChange{Name: output.Name, Before: old.Value, Sensitive: old.Sensitive || output.Sensitive}
		if change.Known = output.Known && sure; change.Known {
			change.After = output.Value
		}
		if output.Err != "" && sure {
			plan.Faults = append(plan.Faults, output.Err)
		} else if !change.Known || !sameOutput(old, output.Output) {
			plan.Outputs = append(plan.Outputs, change)
		}
	}
	for name, old := range gone {
		if !isNull(old.Value) {
			plan.Outputs = append(plan.Outputs, model.OutputChange{Name: name, Before: old.Value, Known: true, Sensitive: old.Sensitive})
		}
	}
	slices.SortFunc(plan.Outputs, func(a, b model.OutputChange) int { return cmp.Compare(a.Name, b.Name) })
	plan.Approval = s.approvalOf(plan.Changes)
	plan.OldestRead, plan.Unread = s.oldestRead()
	return plan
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
		if n.want != nil && n.want.Data && n.hasCurrentValue() {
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
	case n.want != nil:
		s.planDeclared(n, &change)
	case n.isData() || s.dryRun.orphans[row.ID]:
		return change, false
	default:
		s.planUndeclared(n, &change)
	}
	if len(row.Deposed) > 0 && change.Intent != model.IntentForget && !nextDeposed(row).Stray {
		if change.Destroys = true; change.Intent == model.IntentKeep {
			change.Intent, change.Before = model.IntentDestroy, nextDeposed(row).State.Value
			change.Reason = "only its deposed object, which an earlier replacement left"
			if n.skipsDestroy(nextDeposed(row)) {
				change.Reason += "; that is " + letGo
			}
		}
	}
	return change, change.Intent != model.IntentKeep || change.MovedFrom != "" || change.ImportID != ""
}

func (s *Scheduler) planDeclared(n *node, change *model.PlannedChange) {
	w, row := n.want, &n.row
	j := &judgement{s: s, n: n, row: row, in: n.hear(reader)}
	t := j.standing()
	found := s.dryRun.findings[n]
	switch {
	case t.fault != "" || t.failure != nil && !t.failure.Unavailable:
		change.Intent, change.Reason = model.IntentFail, n.reason
	case w.Violation != "" && (t.planned || !t.due) && !j.in.has(unplanned|vague|stuck):
		change.Intent, change.Reason = model.IntentFail, w.Violation
	case t.planned:
		change.Intent, change.After, change.Diff, change.Reason = model.IntentUpdate, row.PlannedValue.Planned, found.diff, found.reason
		change.Drifted, change.Overwrites = found.drifted, !found.overwritten.IsZero()
		if row.Current == nil {
			change.Intent, change.Before = model.IntentCreate, found.overwritten
		} else if moves := n.changesHost(); t.replace || moves {
			change.Intent, change.Destroys, change.Prevented = model.IntentReplace, true, w.PreventDestroy
			if change.CreateFirst = w.CreateBeforeDestroy || moves; moves {
				change.Reason = "it moves here from agent " + row.Current.Agent
			}
			if w.SkipDestroy {
				change.Reason += "; the old object is " + letGo
			}
		}
	case !t.due:
	case w.Lack.Kind != 0 && row.Current == nil && !w.Data && !w.Address.IsGroup():
		change.Intent, change.After, change.Reason = model.IntentCreate, w.Config, w.Lack.Reason
	case n.told.has(stuck|unplanned) || w.Unplanned:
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
	case n.leavesDoubt():
		change.Intent, change.Reason = model.IntentUnplanned, n.reason
	case n.isKept():
		change.Intent = model.IntentForget
	case row.Current == nil:
	case n.absence.Undecided || n.hear(reader).has(unplanned|vague|stuck):
		change.Intent, change.Reason = model.IntentUnknown, "the instances of its block depend on values that only the deploy will bring"
		change.Destroys = !row.Current.PreventDestroy
	default:
		change.Intent, change.Destroys, change.Prevented = model.IntentDestroy, true, row.Current.PreventDestroy
	}
}
