package schedule

import (
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/exchange"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/outputs"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// Config is what a Scheduler starts from.
type Config struct {
	Snapshot model.Snapshot
	Controls model.Controls
	// Environment names the scheduler's own in the provenance of what it publishes.
	Environment model.Hop
	// Exchange holds all that it has received from other environments.
	Exchange model.Exchange
	// Agents is the list of agents. If it is nil, SetAgents must come before a release that reads it.
	Agents model.AgentList
	Now    time.Time
	// NewID returns a random UUID.
	NewID func() string
	// NewResourceID, if set, takes its place for resources.
	NewResourceID func() string
	// Expected names agents that are known to be starting, so that waiting for them
	// needs no outside help.
	Expected []string
	// AgentLease is the controller's setting of that name, or 0 for the default.
	AgentLease time.Duration
	// Fork, if set, spares it the evaluation of all that is the same as in another scheduler.
	Fork *eval.Fork
}

// Scheduler schedules one environment. Its methods note events; Step acts on them
// all at once; Take hands over what must be saved and then sent. It is not safe for
// concurrent use.
type Scheduler struct {
	now                  time.Time
	newID, newResourceID func() string
	agentLease           time.Duration
	controls             model.Controls
	disposable           func(model.Address) bool // matches the setting of that name
	dryRun               *dryRun                  // nil unless it only plans
	draining             bool

	// The current release.
	release    model.Release
	hasRelease bool
	approval   policy.Release
	evaluator  *eval.Evaluator
	asker      model.Asker  // who asks for the changes that are being evaluated
	credit     model.Credit // the earlier release that those follow from; zero for the current one

	// The resources.
	nodes         map[model.Address]*node
	graph         *graph.Graph[*node]
	undeclared    nodeSet
	unfinished    nodeSet                  // they were judged, and are not done
	repaired      nodeSet                  // their rows have Repairs
	withinLimit   nodeSet                  // they would destroy something, as far as destroy_limit allows
	withWarning   nodeSet                  // their check block could not read them
	runs          map[model.ActionID]*node // running and lost
	unanswered    map[model.ActionID]model.Run
	history       rows.History
	footprint     model.Footprint
	runningLarge  nodeSet       // their weight is large, and they have a running action
	hasSubscriber map[*hub]bool // what hasSubscribers has found in this step
	chains        map[*hub]int  // what chainAfter has found since instances last came or went

	// Who does the work, and when.
	agents        map[string]*agent
	queues        map[queueKey]*queue
	limits        map[model.Address]*limit
	releasedSlots []unit // of max_parallel, in this step
	alarms        alarms

	// Providers.
	providers    map[model.ProviderName]provider // the last known of each
	former       []eval.PastRelease
	inputWasRead bool // a provider's input, since the providers of former releases were evaluated

	ephemerals ephemerals

	// Checks for drift. The times of the last checks of the nodes in checked wait to be saved.
	watched       map[model.ResourceID]*node
	sweeps        map[sweepKey]*sweep
	checked       nodeSet
	saveCheckedAt time.Time

	// What the next Step has to look at.
	requests     []model.Request
	changed      []model.Address // resources whose objects really changed
	mustEvaluate bool            // the release was set, or values were received
	dirty        []*node         // to be reconciled
	awake        []*node         // to be judged
	judged       []*node         // to be recorded
	edgesChanged nodeSet         // their stored dependencies may now form a cycle
	claimants    nodeSet         // they want a thing on a host that another object owns
	ready        map[*queue]struct{}
	heldUp       map[*queue]struct{} // by their provider's inputs, or by large actions
	dueSweeps    map[*sweep]struct{}

	// What the steps come to.
	progress  progress
	outputs   outputs.Outputs
	outputsAt time.Time // when they are evaluated next, while a release is deploying
	exchange  *exchange.Exchange
	unsaved   []*node
	out       Output
	questions []Question
}

// Output is what the steps since the last Take came to. Nothing in it may be acted
// on before Commit is saved.
type Output struct {
	Commit model.Commit
	// Opened holds the tasks to send, and Closed those that must be sent no more.
	Opened, Closed []Assignment
	// Watches holds the changes, in order, to what agents check for drift.
	Watches []Watch
	// Sweeps holds the checks to ask for, after those changes.
	Sweeps []Sweep
}

// Assignment is a task for an agent, or for the one process of it that has Journal.
type Assignment struct {
	Agent   string
	Journal string
	Task    *model.Task // never changed
}

func assignment(run *model.Run) Assignment { return Assignment{run.Agent, run.Journal, &run.Task} }

// New returns a scheduler that does nothing until it is given a release.
func New(c Config) *Scheduler {
	saved := c.Snapshot.Progress
	s := &Scheduler{
		now: c.Now, newID: c.NewID, newResourceID: c.NewResourceID, agentLease: c.AgentLease, asker: policy.TheRelease,
		nodes: make(map[model.Address]*node, len(c.Snapshot.Resources)), runs: map[model.ActionID]*node{},
		unanswered: map[model.ActionID]model.Run{}, history: rows.History{}, hasSubscriber: map[*hub]bool{}, chains: map[*hub]int{},
		agents: map[string]*agent{}, queues: map[queueKey]*queue{}, limits: map[model.Address]*limit{},
		providers: map[model.ProviderName]provider{}, watched: map[model.ResourceID]*node{}, sweeps: map[sweepKey]*sweep{},
		ready: map[*queue]struct{}{}, heldUp: map[*queue]struct{}{}, dueSweeps: map[*sweep]struct{}{},
		progress: progress{saved: saved, request: saved.Request, destroyed: saved.Destroyed, counts: map[model.Status]int{}},
	}
	if s.newResourceID == nil {
		s.newResourceID = c.NewID
	}
	s.evaluator = c.Fork.Evaluator(s.known)
	if c.Agents != nil {
		s.evaluator.SetAgents(c.Agents)
	}
	s.graph = graph.New(s.wake, func(address model.Address) { s.exchange.Deployed(address) })
	s.exchange = exchange.New(c.Environment, c.Snapshot.Published, s.evaluator, s.graph.Signals)
	s.outputs = outputs.Outputs{Values: c.Snapshot.Outputs, Warnings: saved.Warnings, Evaluator: s.evaluator, Signals: s.graph.Signals}
	for _, p := range c.Snapshot.Providers {
		s.providers[p.Name] = provider{p, p.Digest()}
	}
	for _, run := range c.Snapshot.Unanswered {
		s.unanswered[run.Task.Action] = run
	}
	s.loadAgents(c)
	s.loadRows(c.Snapshot)
	s.SetControls(c.Controls)
	s.exchange.CountInterventions(int64(saved.Release) + saved.Request)
	s.exchange.Receive(c.Exchange)
	s.exchange.Cause = nil // which of those values led to what is not known any more
	return s
}

func (s *Scheduler) loadRows(snapshot model.Snapshot) {
	checked := make(map[model.ResourceID]time.Time, len(snapshot.Checked))
	for _, c := range snapshot.Checked {
		checked[c.Resource] = rows.Clamp(c.At, s.now, 0)
	}
	for _, row := range snapshot.Resources {
		s.history.Load(&row)
		rows.ClampTimes(&row, s.now)
		n := s.addNode(row)
		n.checked = checked[row.ID]
		s.inferAsker(n)
	}
}

// known returns what references to a resource see.
func (s *Scheduler) known(address model.Address) eval.ResourceState {
	if n := s.nodes[address]; n != nil {
		return n.value.known()
	}
	return eval.ResourceState{}
}

// Open returns the tasks of all running actions.
func (s *Scheduler) Open() []Assignment {
	if s.hasRelease && len(s.runs) > 0 {
		s.reconcile() // for reassign
	}
	var open []Assignment
	for id, n := range s.runs {
		if n.isRunning(id) {
			open = append(open, s.reassign(n))
		}
	}
	slices.SortFunc(open, func(a, b Assignment) int { return a.Task.Address.Compare(b.Task.Address) })
	return open
}

// SetRelease makes a release the current one. It is called again for the same
// release when a schema arrives. Before the first, it is given an empty one numbered 0.
func (s *Scheduler) SetRelease(cfg *config.Config, inputs eval.Inputs) {
	s.actFor(policy.TheRelease)
	if inputs.Release.Number != s.release.Number {
		s.askAgain()
		s.expireEphemerals("")
		// A release retries failures at once, and is judged by all that is unfinished.
		for n := range s.unfinished.All() {
			s.markDirty(n)
		}
	}
	resumed := !s.hasRelease && inputs.Release.Number == s.progress.saved.Release
	s.release, s.hasRelease, s.approval = inputs.Release, true, policy.NewRelease(inputs.Release.Approval)
	s.release.Created = rows.Clamp(s.release.Created, s.now, 0) // which is by the database's clock
	s.evaluator.SetRelease(cfg, inputs)
	s.noteDroppedProviders()
	s.mustEvaluate, s.outputs.Stale = true, true
	s.restartLoops()
	// Whatever differs from the rows came while no scheduler ran.
	if resumed && s.exchange.HasPublished() {
		s.reconcileFor(policy.ARelation)
	} else if resumed && cfg.ListsAgents() {
		s.reconcileFor(policy.TheAgents)
	}
}

// PassRelease takes from a release that is superseded already what outlasts it: its
// moves, its orphans and its prevent_destroy. It starts nothing. SetRelease must follow.
func (s *Scheduler) PassRelease(cfg *config.Config, inputs eval.Inputs) {
	s.SetRelease(cfg, inputs)
	s.reconcile()
}

// LastRelease returns the number of the newest release that was taken up.
func (s *Scheduler) LastRelease() int { return max(s.release.Number, s.progress.saved.Release) }

// SetControls applies settings, a halt and paused agents.
func (s *Scheduler) SetControls(controls model.Controls) {
	before := s.controls
	s.controls = controls
	if s.disposable == nil || before.Settings.Disposable != controls.Settings.Disposable {
		s.disposable = controls.Settings.Disposable.Matcher()
	}
	if before.Settings.RepairInterval != controls.Settings.RepairInterval {
		for _, sw := range s.sweeps {
			s.planSweep(sw)
		}
	}
	for _, name := range slices.Concat(before.PausedAgents, controls.PausedAgents) {
		a := s.agent(name)
		if paused := slices.Contains(controls.PausedAgents, name); paused != a.paused {
			a.paused = paused
			s.wakeAll(&a.nodes)
		}
	}
	if before.Halted != controls.Halted || before.Settings != controls.Settings {
		for _, n := range s.nodes {
			s.wake(n)
		}
	}
	if before.Settings != controls.Settings {
		for _, q := range s.queues {
			s.ready[q] = struct{}{}
		}
	}
}

// Drain makes the scheduler start nothing more, since its controller is stopping.
func (s *Scheduler) Drain() { s.draining = true }

// Step acts on the events since the last one. It returns when it wants to be called
// again even if nothing happens, or the zero time.
func (s *Scheduler) Step(now time.Time) time.Time {
	s.now = now
	s.fireAlarms()
	clear(s.hasSubscriber)
	if s.hasRelease {
		s.step()
	}
	if len(s.alarms) == 0 {
		return time.Time{}
	}
	return s.alarms[0].at
}

func (s *Scheduler) step() {
	// Reconcile.
	s.actFor(policy.TheRelease)
	s.restartLoops()
	s.reconcile()
	s.renewFormerProviders()
	s.takeApproval()
	s.deliverEvents()
	s.resumeWaiting()

	// Judge. Operators' requests come afterwards, since they go by the verdicts.
	s.settle()
	if s.dryRun != nil {
		s.hideUnplannableValues()
		s.assumeEvents()
	}
	s.takeRequests()
	s.prepareSweeps()

	// Dispatch. An approval or a free slot of max_parallel may let more start.
	maps.Copy(s.ready, s.heldUp)
	clear(s.heldUp)
	s.approveWithinLimit()
	for again := true; again; {
		s.dispatch()
		again = s.approveWithinLimit() || s.freeSlots()
	}

	// Record.
	s.record()
	s.askSweeps()
	s.closeIfUnused()
}

// settle judges the nodes that are awake, until their signals wake no more.
func (s *Scheduler) settle() {
	s.reconcile()
	for i := 0; i < len(s.awake); i++ { // the list grows meanwhile
		n := s.awake[i]
		n.awake = false
		if n.deleted {
			continue
		}
		var told signal.Set
		n.verdict, told = s.judge(n)
		s.graph.Tell(&n.Links, told)
		s.place(n)
		s.unfinished.Put(n, !n.isDone())
		if !n.judged {
			n.judged = true
			s.judged = append(s.judged, n)
		}
	}
	clear(s.awake)
	s.awake = s.awake[:0]
}

// Unsaved reports whether there is anything to take, and whether something waits
// for it to be saved: an agent for a task, or an operator for an answer.
func (s *Scheduler) Unsaved() (something, urgent bool) {
	c, published := &s.out.Commit, s.exchange.HasUnsaved()
	something = len(s.unsaved)+len(s.out.Watches)+len(s.out.Sweeps) > 0 || !c.IsEmpty() || published || s.checkedIsDue()
	urgent = len(s.out.Opened)+len(s.out.Sweeps)+len(c.Presence) > 0 || published || s.progress.urgent || s.draining
	return something, urgent
}

// Take returns what must be saved and sent. If saving fails, the scheduler must be
// thrown away and rebuilt.
func (s *Scheduler) Take() Output {
	out := s.out
	unsaved := s.takeUnsaved()
	slices.SortFunc(unsaved, graph.ByAddress)
	out.Commit.Resources = slices.Grow(out.Commit.Resources, len(unsaved))
	for _, n := range unsaved {
		out.Commit.Resources = append(out.Commit.Resources, n.row)
	}
	s.history.Record(&out.Commit, s.release.Number, s.now)
	out.Commit.Published, out.Commit.Checked = s.exchange.Take(), s.takeChecked()
	s.out, s.progress.urgent = Output{}, false
	return out
}
