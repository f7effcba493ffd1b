package schedule

import (
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// reconcile evaluates what has changed, and brings the nodes in line with it: their
// instances, the addresses of their objects, and their links. It starts no action.
func (s *Scheduler) reconcile() {
	for len(s.stale) > 0 || s.reconsidered {
		for _, n := range s.evaluate() {
			if n.want == nil && n.absence.MovedTo != "" && !n.isEmpty() {
				if to := s.nodeAt(n.absence.MovedTo, n.absence.MovedTo.Type()); to.isEmpty() {
					s.exchange(n, to)
				}
			}
			s.noteWish(n)
			s.noteContext(n)
			s.saveSettings(n)
			s.relink(n)
		}
		for len(s.stale) == 0 && s.claimants.len() > 0 {
			claimants := s.claimants.sorted()
			s.claimants = nodeSet{}
			for _, n := range claimants {
				s.adopt(n)
			}
		}
		if len(s.stale) == 0 {
			s.breakCycles()
		}
	}
	s.inbox.cause = nil
}

// evaluate feeds the stale nodes' values to the evaluator until nothing more
// changes, and returns every node that was or became stale. It takes rounds because
// a forecast is fed only while its resource's inputs are the ones that were planned.
func (s *Scheduler) evaluate() []*node {
	touched := make([]*node, 0, len(s.stale)) // in an order that is mostly sorted already
	touch := func(n *node) {
		if !n.touched {
			n.touched, touched = true, append(touched, n)
		}
	}
	expanded := s.reconsidered
	for len(s.stale) > 0 || s.reconsidered {
		for _, n := range s.stale {
			if n.stale = false; !n.gone {
				touch(n)
				s.feed(n)
			}
		}
		s.stale, s.reconsidered = nil, false
		if s.loaded {
			changes := s.evaluator.Changes()
			s.takeChanges(changes)
			expanded = expanded || changes.Expanded
		}
	}
	if expanded {
		for n := range s.undeclared.all() {
			n.absence = new(s.evaluator.Absent(n.row.Address))
			touch(n)
		}
	}
	for _, n := range touched {
		n.touched = false
	}
	slices.SortFunc(touched, byAddress)
	return touched
}

func (s *Scheduler) feed(n *node) {
	now := fed{revision: n.row.Revision}
	current := n.row.Current
	switch f := n.forecast(); {
	case f != nil && f.Changes:
		now = fed{value: &f.Planned, revision: now.revision + 1}
	case f != nil:
		now.value = &f.Planned
	case current == nil || s.dryRun != nil && s.dryRun.unknown.has(n):
	case s.dryRun != nil && n.want != nil && n.want.Data && !n.hasCurrentValue():
		// A plan must allow for whatever a data source that it could not read will say.
	default:
		now.value, now.imported = &current.State.Value, current.State.Raw != nil || current.State.Origin != nil
	}
	if now.revision != n.value.revision || now.imported != n.value.imported || !now.known().Value.Equal(n.value.known().Value) {
		s.evaluator.Touch(n.row.Address)
		s.outputs.stale, s.inbox.cause = true, longer(s.inbox.cause, n.trail)
	}
	n.value = now
}

func (s *Scheduler) takeChanges(changes config.Changes) {
	for _, address := range changes.Removed {
		if n := s.nodes[address]; n != nil {
			n.want = nil
			s.undeclared.add(n)
			s.spoil(n)
		}
	}
	for _, instance := range changes.Instances {
		n := s.nodes[instance.Address]
		if n == nil {
			n = s.addNode(model.Resource{ID: model.ResourceID(s.newResourceID()), Address: instance.Address, Type: instance.Type})
		}
		n.want, n.absence = instance, &noAbsence
		s.undeclared.remove(n)
		s.spoil(n)
	}
	for topic, publication := range changes.Publications {
		s.outbox.want(topic, publication, s.inbox.cause)
	}
	for _, next := range changes.Providers {
		s.setProvider(next)
	}
}

// outdated takes the place of the inputs of an action that was started in another context.
const outdated model.Digest = "outdated"

// noteContext makes a node due if its provider's build or configuration has changed, or a file
// that the provider may read. A row that has no context yet adopts today's. So does one whose
// context a data source changed: that is most often a credential, and if not, a check will tell.
func (s *Scheduler) noteContext(n *node) {
	row := &n.row
	if n.want == nil || n.want.Context == "" || n.want.Context == row.Context {
		return
	}
	adopts := row.Context == "" || s.asker.Kind == model.ByData
	row.Context = n.want.Context
	if s.unsave(n); adopts {
		return
	}
	s.noteAsker(n)
	s.outdate(n)
}

// outdate makes a node due whatever was applied, planned or started for it.
func (s *Scheduler) outdate(n *node) {
	row := s.edit(n)
	if row.PlannedValue = nil; row.Current != nil {
		object := *row.Current
		object.Inputs, row.Current = "", &object
	}
	if row.Running != nil {
		run := *row.Running
		run.Inputs, row.Running = outdated, &run
	}
}

// saveSettings stores with an object what can change without an action. Its
// dependencies wait for one if its inputs have changed: until then it uses the old ones.
func (s *Scheduler) saveSettings(n *node) {
	if s.isDormant(n) {
		return
	}
	s.saveGuards(n)
	s.assumeHostObject(n)
	current := n.row.Current
	if current == nil {
		return
	}
	if w := n.want; w != nil && w.ImportID != "" && w.ImportID != n.row.ImportSeen && !n.isGone() {
		s.edit(n).ImportSeen = w.ImportID
	}
	p, inputs := current.Placement, current.Inputs
	if w := n.want; w != nil && w.Known && (inputs == w.Inputs || inputs == w.AllInputs) {
		p, inputs = n.placement(s.release.Number), w.Inputs
	}
	commands, triggers := current.OnDestroy, n.withNewTriggers()
	if w := n.want; w != nil && !w.OnDestroy {
		commands = nil
	} else if w != nil {
		if evaluated, err := s.evaluator.Commands(w.Address, current.State.Value, true); err == nil {
			commands = evaluated
		}
	}
	if !samePlacement(p, current.Placement) || !slices.EqualFunc(commands, current.OnDestroy, model.Command.Equal) ||
		len(triggers) > len(current.Triggers) || inputs != current.Inputs {
		object := *current
		object.Placement, object.Inputs, object.OnDestroy, object.Triggers = p, inputs, commands, triggers
		s.edit(n).Current = &object
	}
}

// saveGuards stores what must outlive a block with all of a node's objects, the one
// that a running action may make included.
func (s *Scheduler) saveGuards(n *node) {
	w := n.want
	if orphan := w == nil && (n.row.Orphan || n.isKept()); s.loaded && orphan != n.row.Orphan {
		s.edit(n).Orphan = orphan
	}
	guard := func(p *model.Placement) {
		switch absence := n.absence; {
		case w != nil:
			p.CreateBeforeDestroy, p.PreventDestroy, p.Disposable = w.CreateBeforeDestroy, w.PreventDestroy, w.Disposable
		case absence.InBlock:
			p.PreventDestroy, p.SkipDestroy = absence.PreventDestroy, p.SkipDestroy || absence.SkipDestroy
		case absence.Destroy:
			p.SkipDestroy = false
		}
	}
	// An old object that was to be let go stays so, whatever its block says of its successor.
	if current := n.row.Current; w != nil && current != nil && current.SkipDestroy != w.SkipDestroy {
		object := *current
		object.SkipDestroy, s.edit(n).Current = w.SkipDestroy, &object
	}
	for _, stored := range n.placements() {
		guarded := stored
		if guard(&guarded); !samePlacement(guarded, stored) {
			s.edit(n)
			n.editPlacements(guard)
			return
		}
	}
}

// assumeHostObject tracks what a cut-off create may have left on a host, once no retry will find
// it: the block is gone, or now names another thing or another host. The object is made from the
// create's arguments and its memo, which says whether the thing was there before. So it is destroyed
// like any other, and what Reeve did not make stays.
func (s *Scheduler) assumeHostObject(n *node) {
	row, create := &n.row, n.row.UnknownCreate
	if create == nil || create.Source != model.HostProvider || !create.Repeatable || create.Resolved || create.Config.IsZero() {
		return
	}
	removed := n.want == nil && !n.absence.Undecided && n.absence.MovedTo == ""
	redirected := n.want != nil && n.want.Known && (n.want.Agent != create.Agent || n.want.Owns != create.Owns)
	if !s.loaded || row.Running != nil || !removed && !redirected {
		return
	}
	if current := row.Current; current != nil && current.Agent == create.Agent && current.Owns == create.Owns {
		return // that is the same thing, and is tracked already
	}
	object := model.Object{State: model.State{Value: create.Config, Private: create.Memo, Tainted: true}, Placement: create.Placement}
	s.edit(n).UnknownCreate = nil
	row.Serial++ // an answer that comes after all is stale
	if removed && row.Current == nil {
		row.Current = &object
		return
	}
	object.Key, object.Unasked = create.Action, true
	row.Deposed = append(slices.Clip(row.Deposed), object)
}

// isKept reports whether the object of a node that is not declared must be left as it is.
func (n *node) isKept() bool {
	absence, current := n.absence, n.row.Current
	skipped := (absence.SkipDestroy || current != nil && current.SkipDestroy) && !absence.Destroy && !absence.Undecided && absence.MovedTo == ""
	return (absence.Keep || skipped) && !n.isData()
}

// withNewTriggers returns the current object's triggers, and those that it lacks as they
// stand now. So one counts from the release that brings it, before its target changes.
func (n *node) withNewTriggers() map[string]model.Digest {
	if n.want == nil || len(n.want.Triggers) == 0 {
		return n.row.Current.Triggers
	}
	triggers := maps.Clone(n.want.Triggers)
	maps.DeleteFunc(triggers, func(_ string, digest model.Digest) bool { return digest == config.Unsure })
	maps.Copy(triggers, n.row.Current.Triggers)
	return triggers
}
