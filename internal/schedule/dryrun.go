package schedule

import (
	"cmp"
	"slices"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// DryRun is the dry run of a release. It is a scheduler that only plans, reads and
// imports, on a copy of the rows, so a plan and its deploy cannot differ in their rules.
type DryRun struct{ s *Scheduler }

// dryRun is what such a scheduler keeps beside its rows.
type dryRun struct {
	addresses  map[model.ResourceID]model.Address // as they were before
	findings   map[*node]finding
	unknown    nodeSet                     // they will change, and nothing can say how
	deferred   nodeSet                     // data sources that can be read only during the deploy
	unrevealed nodeSet                     // their providers' ephemeral values cannot be had before the deploy
	imports    map[model.ResourceID]string // the ids that were imported
	orphans    map[model.ResourceID]bool   // as they were before
	// rereading holds the data sources that are about to be read again. References see their last values
	// meanwhile, and wait. Most reads find the same, and then nothing has to be evaluated again.
	rereading nodeSet
	// warnings holds what the providers warned of, such as a deprecated argument.
	warnings   map[model.Address][]string
	unanswered map[model.ActionID]*model.Task
}

// finding is what a plan task found that changes an object.
type finding struct {
	diff        []model.AttributeDiff
	reason      string
	drifted     bool        // the release asks nothing new of it
	recreates   bool        // its object is gone
	overwritten model.Value // as in model.Result
}

// Fork returns what a dry run can take as its Config.Fork.
func (s *Scheduler) Fork() *eval.Fork { return s.evaluator.Fork() }

// SavedRows returns the rows in no order, or nil unless all of them are as Take has handed them over.
func (s *Scheduler) SavedRows() []model.Resource {
	if len(s.unsaved)+len(s.out.Commit.Removed)+len(s.dirty) > 0 {
		return nil
	}
	saved := make([]model.Resource, 0, len(s.nodes))
	for _, n := range s.nodes {
		saved = append(saved, n.row)
	}
	return saved
}

// NewDryRun starts a dry run. With refresh, it reads and plans every resource, and not
// only those that the release changes. Pauses and a halt do not apply to it.
func NewDryRun(c Config, cfg *config.Config, inputs eval.Inputs, refresh bool) *DryRun {
	r := &dryRun{
		addresses: map[model.ResourceID]model.Address{}, findings: map[*node]finding{},
		imports: map[model.ResourceID]string{}, orphans: map[model.ResourceID]bool{},
		warnings: map[model.Address][]string{}, unanswered: map[model.ActionID]*model.Task{},
	}
	c.Controls = model.Controls{Settings: c.Controls.Settings}
	presence := c.Snapshot.Presence
	c.Snapshot.Presence, c.Expected = nil, nil
	c.Snapshot.Resources = slices.Clone(c.Snapshot.Resources)
	for i := range c.Snapshot.Resources {
		row := &c.Snapshot.Resources[i]
		r.addresses[row.ID], r.orphans[row.ID] = row.Address, row.Orphan
		unfinished := row.Running != nil || row.PlannedValue != nil || rows.LastAttemptUnfinished(row)
		row.Repair = row.Repair || refresh || unfinished || row.Drift != ""
		row.Running, row.Lost, row.Attempt, row.PlannedValue, row.Order, row.Paused = nil, nil, nil, nil, nil, false
	}
	s := New(c)
	s.dryRun = r
	for _, n := range s.nodes {
		if n.isData() && n.row.Current != nil {
			r.rereading.Add(n)
		}
	}
	for _, p := range presence {
		s.agent(p.Agent).presence = p
	}
	s.SetRelease(cfg, inputs)
	return &DryRun{s}
}

// Next returns the tasks that can run now. The dry run is over when there are none,
// and none is unanswered.
func (r *DryRun) Next() []Assignment {
	tasks := r.step()
	if len(r.s.dryRun.unanswered) == 0 && r.s.dryRun.rereading.Len() > 0 {
		r.hideLastValues()
		return r.step()
	}
	return tasks
}

// hideLastValues stops waiting for reads, so that no plan rests on a value that it did not read.
func (r *DryRun) hideLastValues() {
	for n := range r.s.dryRun.rereading.All() {
		r.s.markDirty(n)
	}
	r.s.dryRun.rereading = nodeSet{}
}

func (r *DryRun) step() []Assignment {
	// A node is found to be unrevealed late in a round, and what follows from that takes another.
	for unrevealed, known := &r.s.dryRun.unrevealed, -1; known != unrevealed.Len(); {
		known = unrevealed.Len()
		r.s.wakeAll(unrevealed)
		r.s.Step(r.s.now)
	}
	tasks := slices.Concat(r.s.out.Opened, r.s.TakeOpenings().Tasks)
	r.s.out = Output{}
	r.s.takeUnsaved()
	for _, assignment := range tasks {
		task := assignment.Task
		if task.Kind == model.KindImport {
			r.s.dryRun.imports[task.Resource] = task.ImportID
		}
		r.s.dryRun.unanswered[task.Action] = task
	}
	return tasks
}

// Report takes the answer to a task.
func (r *DryRun) Report(agent string, result model.Result) error {
	if result.Outcome == model.Withdrawn { // which a real scheduler would try again
		result.Outcome, result.Message = model.NoHandler, cmp.Or(result.Message, "agent "+agent+" did not answer")
	}
	if task, ok := r.s.dryRun.unanswered[result.Action]; ok {
		delete(r.s.dryRun.unanswered, result.Action)
		r.s.dryRun.keepWarnings(task, result)
	}
	if r.s.ReportOpened(r.s.now, agent, result) {
		return nil
	}
	return r.s.Report(r.s.now, agent, result)
}

// keepWarnings takes a provider's warnings from a task's log, which a dry run does not store.
func (r *dryRun) keepWarnings(task *model.Task, result model.Result) {
	if task.Provider.Source.IsBuiltIn() {
		return // what a host type warns of is the reason of its change
	}
	for _, line := range result.Logs {
		if line.Level == model.LevelWarn {
			r.warnings[task.Address] = append(r.warnings[task.Address], line.Message)
		}
	}
}

// assumeApplied takes a plan task's result as the deploy would take the real one. A change is an event
// for subscribers, and a resource that needs none counts as deployed.
func (s *Scheduler) assumeApplied(n *node, run *model.Run, r model.Result, before *model.Object) {
	row := &n.row
	if row.PlannedValue.Changes {
		s.dryRun.findings[n] = finding{
			diff: r.Diff, reason: r.Message, overwritten: r.Overwritten, drifted: before != nil && rows.OnlyDrift(before, run),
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

// hideUnplannableValues hides the old values of resources that cannot be planned before the
// deploy, so that what reads them is not taken to stay as it is. It also finds the data sources that
// are deferred, and those whose read is over or will not come.
func (s *Scheduler) hideUnplannableValues() {
	for again := true; again; s.settle() {
		again = false
		for _, n := range s.judged {
			changes := !n.deleted && n.want != nil && n.row.Current != nil && !n.hasTodaysInputs()
			unplannable := n.plannedValue() == nil && n.Told().Has(signal.ValueUnknowable) && !n.Told().Has(signal.ValuePending)
			if changes && unplannable && !s.dryRun.unknown.Has(n) {
				s.dryRun.unknown.Add(n)
				s.markDirty(n)
				again = true
			}
			if s.dryRun.rereading.Has(n) && !n.isAboutToBeRead() {
				s.dryRun.rereading.Remove(n)
				s.markDirty(n)
				again = true
			}
			if !n.deleted && n.isDeferred() && !s.dryRun.deferred.Has(n) {
				s.dryRun.deferred.Add(n)
				s.markDirty(n)
				again = true
			}
		}
	}
}

// assumeEvents tells subscribers of what a dry run does not carry out: destroys, and
// the reads that must wait for the deploy.
func (s *Scheduler) assumeEvents() {
	for _, n := range s.judged {
		heard := n.Hear(graph.Reader)
		removed := n.want == nil && n.row.Current != nil && !n.isData() && n.status != model.Orphaned && !n.absence.Undecided
		if _, told := s.dryRun.findings[n]; !told && !n.deleted && (removed || n.isDeferred()) && !heard.Has(signal.ValueUnsure) && !s.isLeftOut(n) {
			s.dryRun.findings[n] = finding{}
			s.changed = append(s.changed, n.row.Address)
		}
	}
	s.deliverEvents()
	s.settle()
}

// hides reports whether references to a node that has an object must not see that. A plan must
// also allow for whatever a data source that it could not read will say.
func (r *dryRun) hides(n *node) bool {
	return r.unknown.Has(n) || n.want != nil && n.want.Data && !n.hasCurrentValue() && !r.rereading.Has(n)
}

// isAboutToBeRead reports whether a data source's readers wait for its next value, and nothing stands in the way of that.
func (n *node) isAboutToBeRead() bool {
	return n.Told().Has(signal.ValuePending) && !n.Told().Has(signal.Stuck)
}

// isDeferred reports whether the node is a data source that a dry run will not read.
func (n *node) isDeferred() bool {
	waits := n.Hear(graph.Reader).Has(signal.NotDeployed) && !n.Told().Has(signal.ValuePending)
	return n.want != nil && n.want.Data && waits && !n.hasCurrentValue()
}

// showsArguments reports whether references to a node see the arguments of a deferred data source. As in
// OpenTofu, a plan then knows those, and how many instances the block has.
func (r *dryRun) showsArguments(n *node) bool {
	return r.deferred.Has(n) && n.want != nil && !n.want.Config.IsZero() && !n.hasCurrentValue()
}

// isUnrevealed reports whether a dry run cannot ask a node's provider, for want of an ephemeral value.
func (s *Scheduler) isUnrevealed(n *node) bool { return s.dryRun != nil && s.dryRun.unrevealed.Has(n) }

// hasCurrentValue reports whether a data source was read with today's inputs, and nothing has changed since.
func (n *node) hasCurrentValue() bool {
	return n.hasTodaysInputs() && !rows.HasEvents(&n.row)
}
