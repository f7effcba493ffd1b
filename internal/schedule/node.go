package schedule

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// node is one address. All but its row can be worked out again.
type node struct {
	row model.Resource
	// want is nil if the release does not declare the address, and absence then says why.
	want    *config.Instance
	absence *config.Absence // never nil
	// value is what references to it see.
	value fed
	// wish is what was last asked of it, and trail the environments that led to that.
	wish  wish
	trail model.Provenance

	hubs   hubList
	agents []*agent // all that it has to do with
	told   signals
	verdict

	// What it was last counted as.
	counted  tally
	slot     *queue // the pool whose slot its running action takes
	units    []unit // the slots of max_parallel that it holds
	parkedAt unit
	queue    *queue // where it waits for a turn
	position int    // in queue
	alarm    time.Time
	watch    watchKey  // as its agent was last told
	checked  time.Time // when a check last read it
	// renewalEnded is when it was last read as a feeder, even if in vain.
	renewalEnded time.Time
	renewed      bool // its provider's feeders were told to read again for its next action

	awake, judged, stale, touched, unsaved bool // it is in the scheduler's list of that name
	gone                                   bool
}

// noAbsence is never changed.
var noAbsence config.Absence

// fed is a config.Known that points into a row, and so takes a quarter of the room.
type fed struct {
	value    *model.Value // nil if it is not known
	revision int
	imported bool
}

func (f fed) known() config.Known {
	known := config.Known{Revision: f.revision, Imported: f.imported}
	if f.value != nil {
		known.Value = *f.value
	}
	return known
}

// isEmpty reports whether dropping the row would lose track of nothing.
func (n *node) isEmpty() bool {
	return n.row.Current == nil && len(n.row.Deposed) == 0 && n.row.Running == nil && n.row.UnknownCreate == nil
}

// forecast returns the node's forecast if it is of today's inputs.
func (n *node) forecast() *model.PlannedValue {
	if f := n.row.PlannedValue; f != nil && n.want != nil && f.Inputs == n.want.Inputs {
		return f
	}
	return nil
}

// isDormant reports whether the node came from a state file, and no release has since.
func (s *Scheduler) isDormant(n *node) bool { return s.release.Number < n.row.WakesAt }

// changesHost reports whether the node's object is on another agent's host than it
// should be. It cannot follow its resource there, as a provider's object does.
func (n *node) changesHost() bool {
	current := n.row.Current
	return current != nil && !n.want.Data && current.Source == model.HostProvider && current.Agent != n.want.Agent
}

// isTriggered reports whether something in replace_triggered_by has changed.
func (n *node) isTriggered() bool {
	for name, then := range n.row.Current.Triggers {
		if now, ok := n.want.Triggers[name]; ok && now != then {
			return true
		}
	}
	return false
}

// isData reports whether the node is a data source, which has no real object.
func (n *node) isData() bool {
	if n.want != nil {
		return n.want.Data
	}
	return n.row.Address.IsData()
}

// mayHaveUntracked reports whether a create that was cut off may have left a remote object.
func (n *node) mayHaveUntracked() bool {
	doubt := n.row.UnknownCreate
	return doubt != nil && !doubt.Resolved && !isHarmless(doubt.Source)
}

// placements returns where the node's objects are, where its running action may make one,
// and where one that was cut off may have.
func (n *node) placements() []model.Placement {
	var all []model.Placement
	if n.row.Current != nil {
		all = append(all, n.row.Current.Placement)
	}
	for _, object := range n.row.Deposed {
		all = append(all, object.Placement)
	}
	if n.row.Running != nil {
		all = append(all, n.row.Running.Placement)
	}
	if n.mayHaveUntracked() {
		all = append(all, n.row.UnknownCreate.Placement)
	}
	return all
}

// editDependencies gives each of the node's placements the dependencies that edit returns.
func (n *node) editDependencies(edit func([]model.Dependency) []model.Dependency) {
	n.editPlacements(func(p *model.Placement) { p.Dependencies = edit(slices.Clone(p.Dependencies)) })
}

func (n *node) editPlacements(edit func(*model.Placement)) {
	row := &n.row
	if row.Current != nil {
		current := *row.Current
		edit(&current.Placement)
		row.Current = &current
	}
	row.Deposed = slices.Clone(row.Deposed)
	for i := range row.Deposed {
		edit(&row.Deposed[i].Placement)
	}
	if row.Running != nil {
		run := *row.Running
		edit(&run.Placement)
		row.Running = &run
	}
	if n.mayHaveUntracked() {
		doubt := *row.UnknownCreate
		edit(&doubt.Placement)
		row.UnknownCreate = &doubt
	}
}

// placement returns where the release puts the node's object. An edge that the
// current object already has keeps its age.
func (n *node) placement(release int) model.Placement {
	w := n.want
	p := model.Placement{
		Agent: w.Agent, Provider: w.Provider.Name, Source: w.Provider.Source, Owns: w.Owns,
		CreateBeforeDestroy: w.CreateBeforeDestroy, PreventDestroy: w.PreventDestroy, Disposable: w.Disposable, SkipDestroy: w.SkipDestroy,
	}
	var stored []model.Dependency
	if n.row.Current != nil {
		stored = n.row.Current.Dependencies
	}
	for _, need := range w.Needs {
		edge := model.Dependency{On: need, Since: release}
		if i, ok := findDependency(stored, need); ok {
			edge.Since = stored[i].Since
		}
		_, edge.Subscribe = slices.BinarySearch(w.Subscribes, need)
		p.Dependencies = append(p.Dependencies, edge)
	}
	return p
}

// findDependency searches dependencies, which are always kept sorted.
func findDependency(edges []model.Dependency, on model.Address) (int, bool) {
	return slices.BinarySearchFunc(edges, on, func(edge model.Dependency, on model.Address) int { return cmp.Compare(edge.On, on) })
}

// withDependencies returns edges, with those of more that it lacks.
func withDependencies(edges []model.Dependency, more ...model.Dependency) []model.Dependency {
	edges = slices.Clone(edges)
	for _, edge := range more {
		if i, ok := findDependency(edges, edge.On); !ok {
			edges = slices.Insert(edges, i, edge)
		}
	}
	return edges
}

func samePlacement(a, b model.Placement) bool {
	return a.Agent == b.Agent && a.Provider == b.Provider && a.Source == b.Source && a.Owns == b.Owns &&
		a.CreateBeforeDestroy == b.CreateBeforeDestroy && a.PreventDestroy == b.PreventDestroy && a.Disposable == b.Disposable &&
		a.SkipDestroy == b.SkipDestroy && slices.Equal(a.Dependencies, b.Dependencies)
}

func (s *Scheduler) addNode(row model.Resource) *node {
	n := &node{row: row, absence: &noAbsence, wish: wish{row.Wanted, row.Declared}}
	s.nodes[row.Address] = n
	s.undeclared.add(n)
	s.indexRuns(n)
	s.link(n, member, addressKeys(row.Address.Names()))
	s.spoil(n)
	return n
}

// nodeAt returns the node at an address, and makes an undeclared one if there is none.
func (s *Scheduler) nodeAt(address model.Address, resourceType string) *node {
	n := s.nodes[address]
	if n == nil {
		n = s.addNode(model.Resource{ID: model.ResourceID(s.newResourceID()), Address: address, Type: resourceType})
		n.absence = new(s.evaluator.Absent(address))
	}
	return n
}

func (s *Scheduler) indexRuns(n *node) {
	if n.row.Running != nil {
		s.runs[n.row.Running.Task.Action] = n
	}
	for _, run := range n.row.Lost {
		s.runs[run.Task.Action] = n
	}
}

func (s *Scheduler) deleteNode(n *node) {
	s.tell(n, 0)
	for r := range roleCount {
		s.link(n, r, nil)
	}
	s.linkAgents(n, nil)
	n.verdict = verdict{}
	s.place(n)
	s.recount(n, tally{})
	s.recordWatch(n)
	for _, run := range n.row.Lost {
		s.keepUnanswered(run)
	}
	n.gone = true
	delete(s.nodes, n.row.Address)
	s.evaluator.Touch(n.row.Address)
	s.undeclared.remove(n)
	s.unfinished.remove(n)
	s.repaired.remove(n)
	s.out.Commit.Removed = append(s.out.Commit.Removed, n.row.ID)
}

// edit returns a node's row for changing. What it points to must be replaced, not changed.
func (s *Scheduler) edit(n *node) *model.Resource {
	s.unsave(n)
	s.spoil(n)
	return &n.row
}

// unsave notes that a node's row must be saved.
func (s *Scheduler) unsave(n *node) {
	if !n.unsaved {
		n.unsaved = true
		s.unsaved = append(s.unsaved, n)
	}
}

// takeUnsaved returns those nodes, in no order.
func (s *Scheduler) takeUnsaved() []*node {
	nodes := s.unsaved
	s.unsaved = nil
	return slices.DeleteFunc(nodes, func(n *node) bool {
		n.unsaved = false
		return n.gone
	})
}

// spoil notes that a node's row or instance changed, so its value and links may have.
func (s *Scheduler) spoil(n *node) {
	if !n.stale {
		n.stale = true
		s.stale = append(s.stale, n)
	}
}

// wake notes that a node must be judged again.
func (s *Scheduler) wake(n *node) {
	if !n.awake {
		n.awake = true
		s.awake = append(s.awake, n)
	}
}

func (s *Scheduler) wakeAll(set *nodeSet) {
	for n := range set.all() {
		s.wake(n)
	}
}

func addressKeys(addresses []model.Address) []hubKey {
	keys := make([]hubKey, len(addresses))
	for i, address := range addresses {
		keys[i].address = address
	}
	return keys
}

// relink brings a node's hubs in line with its row and its instance.
func (s *Scheduler) relink(n *node) {
	needs := n.absence.Needs
	var agents []string
	var creates, claims, seeks, destroys, owns, keeps []hubKey
	if w := n.want; w != nil {
		needs = w.Needs
		if !w.Known && (w.Owns == "" || w.Agent == "") && n.row.Current == nil && !w.Data && strings.HasPrefix(w.Type, "host_") {
			seeks = []hubKey{soughtKey(w.Type)}
		}
		if w.Agent != "" {
			agents = append(agents, w.Agent)
			if n.row.Current == nil || n.forecast() != nil {
				creates = []hubKey{typeKey(w.Agent, w.Type)}
			}
			if w.Owns != "" {
				claims = []hubKey{thingKey(w.Agent, w.Owns)}
			}
		}
	}
	var used []model.Address
	for _, p := range n.placements() {
		for _, edge := range p.Dependencies {
			used = append(used, edge.On)
		}
		if !slices.Contains(agents, p.Agent) {
			agents = append(agents, p.Agent)
		}
		if key := thingKey(p.Agent, p.Owns); p.Owns != "" && !slices.Contains(owns, key) {
			owns = append(owns, key)
		}
		if destroys == nil && (n.want == nil || n.forecast() != nil) {
			destroys = []hubKey{typeKey(p.Agent, n.row.Type)}
		}
	}
	if doubt := n.row.UnknownCreate; doubt != nil && !slices.Contains(agents, doubt.Agent) {
		agents = append(agents, doubt.Agent)
	}
	if n.want == nil && len(owns) > 0 {
		keeps = []hubKey{soughtKey(n.row.Type)}
	}
	slices.Sort(used)

	s.link(n, reader, addressKeys(needs))
	if s.link(n, user, addressKeys(slices.Compact(used))) {
		s.retied.add(n)
	}
	s.link(n, creator, creates)
	s.link(n, destroyer, destroys)
	s.link(n, seeker, seeks)
	s.link(n, keeper, keeps)
	// Who may have a thing depends on all the others that want or own it.
	things := slices.Concat(n.hubs.of(claimant), n.hubs.of(owner))
	s.link(n, claimant, claims)
	s.link(n, owner, owns)
	for _, h := range slices.Concat(things, n.hubs.of(claimant), n.hubs.of(owner)) {
		s.wakeAll(h.at(owner))
		for other := range h.at(claimant).all() {
			s.wake(other)
			if h.at(owner).len() > 0 {
				s.claimants.add(other)
			}
		}
	}
	s.linkAgents(n, agents)
	s.repaired.put(n, n.row.Repairs != nil)
	s.wake(n)
}
