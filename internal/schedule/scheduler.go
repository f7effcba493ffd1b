package schedule

import (
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/liveness"
)

// Config is what a Scheduler starts from.
type Config struct {
	Snapshot model.Snapshot
	Controls model.Controls
	// Environment is its own, for the trails of what it publishes, and Exchange all that
	// it has from others.
	Environment model.Hop
	Exchange    model.Exchange
	Now         time.Time
	// NewID returns a random UUID.
	NewID func() string
	// NewResourceID, if set, takes its place for resources.
	NewResourceID func() string
	// Expected names agents that are known to be starting, so that waiting for them
	// needs no outside help.
	Expected []string
	// AgentLease is the controller's setting of that name, or 0 for the default.
	AgentLease time.Duration
}

// Scheduler schedules one environment. Its methods note events; Step acts on them
// all at once; Take hands over what must be saved and then sent. It is not safe for
// concurrent use.
type Scheduler struct {
	now                  time.Time
	agentLease           time.Duration
	newID, newResourceID func() string
	controls             model.Controls
	evaluator            *config.Evaluator
	release              model.Release
	loaded               bool    // it has been given a release
	dryRun               *dryRun // nil unless it only plans
	draining             bool

	asker         model.Asker              // of the changes that are being evaluated
	planned       addressSet               // what the release's plan showed
	disposable    func(model.Address) bool // the setting of that name
	former        []config.Former
	feederWasRead bool // since the providers of former releases were evaluated

	nodes      map[model.Address]*node
	undeclared nodeSet
	unfinished nodeSet                  // they were judged, and are not done
	repaired   nodeSet                  // their rows have Repairs
	runs       map[model.ActionID]*node // running and lost
	unanswered map[model.ActionID]model.Run
	hubs       map[hubKey]*hub
	agents     map[string]*agent
	providers  map[model.ProviderName]provider // the last known of each
	watched    map[model.ResourceID]*node
	budgeted   nodeSet // they would destroy something under destroy_limit
	advised    nodeSet // their check block could not read them
	queues     map[queueKey]*queue
	limits     map[model.Address]*limit
	cooling    []unit                        // slots that were let go in this step
	versions   map[model.ResourceID]recorded // the last of each that has an object
	sweeps     map[sweepKey]*sweep
	alarms     alarms
	subscribed map[*hub]bool // what hasSubscribers has found in this step

	// The times of these nodes' last checks wait to be saved.
	checked       nodeSet
	saveCheckedAt time.Time

	// What the next Step has to look at.
	requests     []model.Request
	changed      []model.Address // resources that really changed
	stale        []*node
	awake        []*node
	judged       []*node
	retied       nodeSet // their stored dependencies changed
	claimants    nodeSet // they want a thing that an object owns
	ready        map[*queue]struct{}
	unfed        map[*queue]struct{} // they wait for their provider's feeders
	rung         map[*sweep]struct{} // their alarms have rung
	reconsidered bool                // the release was set

	progress progress
	outputs  outputs
	inbox    inbox
	outbox   outbox

	unsaved   []*node
	out       Output
	pace      int // how many actions the last Take closed, which is a guess at the next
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
	s := &Scheduler{
		now: c.Now, newID: c.NewID, newResourceID: c.NewResourceID, agentLease: c.AgentLease,
		nodes: make(map[model.Address]*node, len(c.Snapshot.Resources)), runs: map[model.ActionID]*node{},
		hubs: map[hubKey]*hub{}, subscribed: map[*hub]bool{}, agents: map[string]*agent{}, providers: map[model.ProviderName]provider{},
		limits: map[model.Address]*limit{}, versions: map[model.ResourceID]recorded{},
		watched: map[model.ResourceID]*node{},
		queues:  map[queueKey]*queue{}, ready: map[*queue]struct{}{},
		unfed: map[*queue]struct{}{}, sweeps: map[sweepKey]*sweep{}, rung: map[*sweep]struct{}{}, asker: theRelease,
		progress: progress{
			saved: c.Snapshot.Progress, request: c.Snapshot.Progress.Request, destroyed: c.Snapshot.Progress.Destroyed,
			counts: map[model.Status]int{},
		},
		outputs: outputs{saved: c.Snapshot.Outputs, warnings: c.Snapshot.Progress.Warnings},
		inbox: inbox{
			self: c.Environment, loopingRequests: map[config.Topic]model.OfferRequest{}, loopingAnswers: map[string]model.Received{},
		},
		outbox: newOutbox(c.Snapshot.Published),
	}
	if s.newResourceID == nil {
		s.newResourceID = c.NewID
	}
	s.evaluator = config.NewEvaluator(s.known)
	for _, p := range c.Snapshot.Providers {
		s.providers[p.Name] = provider{p, p.Digest()}
	}
	for _, presence := range c.Snapshot.Presence {
		a := s.agent(presence.Agent)
		a.presence, a.saved = presence, presence
		// One that was gone already may have been what kept the release deploying.
		awaited := presence.Connected || c.Snapshot.Progress.Status == model.ReleaseDeploying
		if a.presence.Connected = false; awaited && !presence.Draining {
			s.expect(a, liveness.AgentLease)
		} else {
			s.savePresence(a)
		}
	}
	for _, name := range c.Expected {
		s.expect(s.agent(name), liveness.AgentLease)
	}
	s.unanswered = make(map[model.ActionID]model.Run, len(c.Snapshot.Unanswered))
	for _, run := range c.Snapshot.Unanswered {
		s.unanswered[run.Task.Action] = run
	}
	s.loadRows(c.Snapshot)
	s.SetControls(c.Controls)
	s.inbox.self.Intervention = int64(c.Snapshot.Progress.Release) + s.progress.request
	s.takeExchange(c.Exchange)
	s.inbox.cause = nil // which of them led to what is not known any more
	return s
}

func (s *Scheduler) loadRows(snapshot model.Snapshot) {
	checked := make(map[model.ResourceID]time.Time, len(snapshot.Checked))
	for _, c := range snapshot.Checked {
		checked[c.Resource] = s.adopted(c.At, 0)
	}
	for _, row := range snapshot.Resources {
		n := s.addNode(s.adoptTimes(row))
		if n.checked = checked[row.ID]; row.Current != nil {
			s.versions[row.ID] = recordOf(&row)
		}
		s.inferAsker(n)
	}
}

// known returns what references to a resource see.
func (s *Scheduler) known(address model.Address) config.Known {
	if n := s.nodes[address]; n != nil {
		return n.value.known()
	}
	return config.Known{}
}

// Open returns the tasks of all running actions.
func (s *Scheduler) Open() []Assignment {
	if s.loaded && len(s.runs) > 0 {
		s.reconcile() // for reassign
	}
	var open []Assignment
	for id, n := range s.runs {
		if run := n.row.Running; run != nil && run.Task.Action == id {
			open = append(open, s.reassign(n))
		}
	}
	slices.SortFunc(open, func(a, b Assignment) int { return a.Task.Address.Compare(b.Task.Address) })
	return open
}

// SetRelease makes a release the current one. It is called again for the same
// release when a schema arrives. Before the first, it is given an empty one numbered 0.
func (s *Scheduler) SetRelease(cfg *config.Config, inputs config.Inputs) {
	s.actFor(theRelease)
	if inputs.Release.Number != s.release.Number {
		s.planned = newAddressSet(slices.Concat(inputs.Release.Approval.Changes, inputs.Release.Approval.Addresses))
		s.askAgain()
		// A release retries failures at once, and is judged by all that is unfinished.
		for n := range s.unfinished.all() {
			s.spoil(n)
		}
	}
	resumed := !s.loaded && inputs.Release.Number == s.progress.saved.Release
	s.release, s.loaded = inputs.Release, true
	s.release.Created = s.adopted(s.release.Created, 0) // which is by the database's clock
	s.evaluator.SetRelease(cfg, inputs)
	s.noteDroppedProviders(cfg)
	s.reconsidered, s.outputs.stale = true, true
	if s.takeTurn(); resumed && len(s.outbox.shown) > 0 {
		s.reconcileReceived() // whatever differs from the rows came while no scheduler ran
	}
}

// PassRelease takes from a release that is superseded already what outlasts it: its
// moves, its orphans and its prevent_destroy. It starts nothing. SetRelease must follow.
func (s *Scheduler) PassRelease(cfg *config.Config, inputs config.Inputs) {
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
	if before.Settings.Parallelism != controls.Settings.Parallelism {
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
	s.ring()
	clear(s.subscribed)
	if s.loaded {
		s.actFor(theRelease)
		s.takeTurn()
		s.reconcile()
		s.renewFormerProviders()
		s.takeApproval()
		s.deliverEvents()
		s.settle()
		if s.dryRun != nil {
			s.foreseeUnknowns()
			s.foreseeEvents()
		}
		s.takeRequests()
		s.prepareSweeps()
		maps.Copy(s.ready, s.unfed)
		clear(s.unfed)
		for s.spendBudget(); ; {
			if s.dispatch(); !s.spendBudget() && !s.freeSlots() {
				break
			}
		}
		s.record()
		s.askSweeps()
	}
	if len(s.alarms) == 0 {
		return time.Time{}
	}
	return s.alarms[0].at
}

// Unsaved reports whether there is anything to take, and whether something waits
// for it to be saved: an agent for a task, or an operator for an answer.
func (s *Scheduler) Unsaved() (something, urgent bool) {
	c := &s.out.Commit
	published := len(s.outbox.unsaved) > 0
	urgent = len(s.out.Opened)+len(s.out.Sweeps)+len(c.Presence) > 0 || published || s.progress.urgent || s.draining
	return len(s.unsaved) > 0 || !c.IsEmpty() || published || len(s.out.Watches)+len(s.out.Sweeps) > 0 || s.checkedIsDue(), urgent
}

// Take returns what must be saved and sent. If saving fails, the scheduler must be
// thrown away and rebuilt.
func (s *Scheduler) Take() Output {
	out := s.out
	unsaved := s.takeUnsaved()
	slices.SortFunc(unsaved, byAddress)
	out.Commit.Resources = slices.Grow(out.Commit.Resources, len(unsaved))
	for _, n := range unsaved {
		out.Commit.Resources = append(out.Commit.Resources, n.row)
	}
	s.recordVersions(&out.Commit)
	out.Commit.Published, out.Commit.Checked = s.outbox.take(), s.takeChecked()
	s.out, s.progress.urgent = Output{}, false
	s.pace = len(out.Closed)
	return out
}

// appendPaced is append for a list of the output. Its elements are large, so it makes room for many at once.
func appendPaced[T any](s *Scheduler, list []T, element T) []T {
	if list == nil {
		list = make([]T, 0, s.pace+s.pace/4+1)
	}
	return append(list, element)
}

// settle judges the nodes that are awake, until their signals wake no more.
func (s *Scheduler) settle() {
	s.reconcile()
	for i := 0; i < len(s.awake); i++ {
		n := s.awake[i]
		if n.awake = false; n.gone {
			continue
		}
		var told signals
		n.verdict, told = s.judge(n)
		s.tell(n, told)
		s.place(n)
		s.unfinished.put(n, !n.isDone())
		if !n.judged {
			n.judged = true
			s.judged = append(s.judged, n)
		}
	}
	clear(s.awake)
	s.awake = s.awake[:0]
}
