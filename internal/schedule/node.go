package schedule

import (
	"slices"
	"time"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
)

type (
	nodeSet = graph.Set[*node]
	hub     = graph.Hub[*node]
)

// node is one resource's address. Only its row is stored: all the rest can be worked out again.
type node struct {
	row model.Resource
	// want is what the release declares at the address. If it is nil, absence says why.
	want    *eval.Instance
	absence *eval.Absence // never nil
	value   visibleValue
	// goal is what was last asked of it, and provenance names the environments whose values led to that.
	goal       goal
	provenance model.Provenance

	graph.Links[*node]
	agents []*agent      // all that it has to do with
	paths  []managedPath // the declared one first
	verdict

	// These say where the scheduler has entered it, so that it can be taken out again.
	counted  tally
	weight   model.Weight // in the footprint
	slot     *queue       // whose slot its running action takes
	slow     bool         // that action is a slow create
	units    []unit       // the slots of max_parallel that it holds
	parkedAt unit         // the slot of max_parallel that it waits for
	queue    *queue       // where it waits for its turn
	position int          // in queue
	urgency  int          // there
	alarm    time.Time
	watch    watchKey // as its agent was last told

	// claimedAt is when its last claim was granted, and slowAlarm when its create is to count as slow.
	claimedAt, slowAlarm time.Time

	checked time.Time // when a check last read it
	// renewalEnded is when it was last read as a provider's input, even if in vain.
	renewalEnded time.Time
	// inputsRenewed says that its own provider's inputs were told to read again for its next action.
	inputsRenewed bool

	awake, judged, dirty, evaluated, unsaved bool // it is in the list of that name
	deleted                                  bool
}

// Address is for package graph.
func (n *node) Address() model.Address { return n.row.Address }

// noAbsence is that of every declared node. It is never changed.
var noAbsence eval.Absence

// visibleValue is what references to a node see. It is a eval.ResourceState that points into the row,
// and so takes a quarter of the room.
type visibleValue struct {
	value    *model.Value // nil if it is not known
	revision int
	imported bool
}

func (v visibleValue) known() eval.ResourceState {
	known := eval.ResourceState{Revision: v.revision, Imported: v.imported}
	if v.value != nil {
		known.Value = *v.value
	}
	return known
}

// goal is what the release, on today's values, asks of a node.
type goal struct {
	inputs   model.Digest
	declared bool
}

func (n *node) currentGoal() goal {
	if n.want != nil {
		return goal{n.want.Inputs, true}
	}
	return goal{"gone", n.absence.Undecided}
}

// plannedValue returns what an agent has planned for the node, if that was for today's inputs.
func (n *node) plannedValue() *model.PlannedValue {
	if planned := n.row.PlannedValue; planned != nil && n.want != nil && planned.Inputs == n.want.Inputs {
		return planned
	}
	return nil
}

// hasTodaysInputs reports whether the node is declared, and its object was last deployed or read with what is declared.
func (n *node) hasTodaysInputs() bool {
	return n.want != nil && n.row.Current != nil && n.row.Current.Inputs == n.want.Inputs
}

// isRunning reports whether an action is the node's open one.
func (n *node) isRunning(id model.ActionID) bool {
	return n.row.Running != nil && n.row.Running.Task.Action == id
}

// isDormant reports whether nothing is done with a node before the next release: see model.Resource.WakesAt.
func (s *Scheduler) isDormant(n *node) bool { return s.release.Number < n.row.WakesAt }

// changesHost reports whether the node's object is on another agent's host than it
// should be. It cannot follow its resource there, as a provider's object does.
func (n *node) changesHost() bool {
	return rows.IsOnHost(&n.row) && !n.want.Data && n.row.Current.Agent != n.want.Agent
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

// isDurable reports whether making a node's object again would lose something.
func (s *Scheduler) isDurable(n *node) bool {
	return !n.isData() && policy.IsDurable(&n.row, n.want, s.disposable)
}

// allows reports whether a node's object may be created, updated, replaced or destroyed now.
func (s *Scheduler) allows(n *node, intent model.Intent) bool {
	return policy.SituationOf(&n.row, intent, s.release.Number).Ruling(s.isDurable(n)) == policy.Allowed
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
		if i, ok := rows.FindDependency(stored, need); ok {
			edge.Since = stored[i].Since
		}
		_, edge.Subscribe = slices.BinarySearch(w.Subscribes, need)
		p.Dependencies = append(p.Dependencies, edge)
	}
	return p
}

func (s *Scheduler) addNode(row model.Resource) *node {
	n := &node{row: row, absence: &noAbsence, goal: goal{row.Wanted, row.Declared}}
	n.Links = graph.NewLinks(n)
	s.nodes[row.Address] = n
	s.undeclared.Add(n)
	s.footprint.Add(n.weight)
	s.reweigh(n)
	s.indexRuns(n)
	s.graph.Link(&n.Links, graph.Member, graph.AddressKeys(row.Address.Names()))
	s.markDirty(n)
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
	s.graph.Remove(&n.Links)
	s.linkAgents(n, nil)
	s.setPaths(n, nil)
	n.verdict = verdict{}
	s.place(n)
	s.recount(n, tally{})
	s.footprint.Remove(n.weight)
	s.runningLarge.Remove(n)
	s.recordWatch(n)
	for _, run := range n.row.Lost {
		s.keepUnanswered(run)
	}
	n.deleted = true
	delete(s.nodes, n.row.Address)
	s.evaluator.Touch(n.row.Address)
	s.undeclared.Remove(n)
	s.unfinished.Remove(n)
	s.repaired.Remove(n)
	s.out.Commit.Removed = append(s.out.Commit.Removed, n.row.ID)
}

// edit returns a node's row for changing, and sees to it that the node is reconciled, judged and
// saved. What the row points to must be replaced, and not changed in place.
func (s *Scheduler) edit(n *node) *model.Resource {
	s.markUnsaved(n)
	s.markDirty(n)
	return &n.row
}

// markUnsaved notes that a node's row must be saved.
func (s *Scheduler) markUnsaved(n *node) {
	if !n.unsaved {
		n.unsaved = true
		s.unsaved = append(s.unsaved, n)
	}
}

// takeUnsaved returns those nodes, in no order.
func (s *Scheduler) takeUnsaved() []*node {
	nodes := s.unsaved
	s.unsaved = nil
	for _, n := range nodes {
		n.unsaved = false
	}
	return slices.DeleteFunc(nodes, func(n *node) bool { return n.deleted })
}

// markDirty notes that a node's row or declaration has changed, so that its value and links may have.
func (s *Scheduler) markDirty(n *node) {
	if !n.dirty {
		n.dirty = true
		s.dirty = append(s.dirty, n)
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
	for n := range set.All() {
		s.wake(n)
	}
}
