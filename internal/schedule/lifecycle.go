package schedule

import (
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// An object must be destroyed rightly when its block is long gone. So what its block says of its
// life is stored with it, and this file keeps that up to date where no action does.

// saveSettings stores with a node's objects what can change without an action.
func (s *Scheduler) saveSettings(n *node) {
	if s.isDormant(n) {
		return
	}
	s.saveLifecycle(n)
	s.trackAbandonedCreate(n)
	if n.row.Current == nil {
		return
	}
	if w := n.want; w != nil && w.ImportID != "" && w.ImportID != n.row.ImportSeen && !rows.IsGone(&n.row) {
		s.edit(n).ImportSeen = w.ImportID
	}
	s.saveDeclaration(n)
}

// saveDeclaration stores the current object's dependencies, triggers and destroy-time provisioners. The
// dependencies wait for an action if the inputs have changed: until then the object uses the old ones.
func (s *Scheduler) saveDeclaration(n *node) {
	w, current := n.want, n.row.Current
	if w == nil {
		return
	}
	placement, inputs, commands := current.Placement, current.Inputs, current.OnDestroy
	if w.Known && (inputs == w.Inputs || inputs == w.AllInputs) {
		placement, inputs = n.placement(s.release.Number), w.Inputs
	}
	if !w.OnDestroy {
		commands = nil
	} else if evaluated, err := s.evaluator.Commands(w.Address, current.State.Value, true); err == nil {
		commands = evaluated
	}
	triggers := n.withNewTriggers()
	unchanged := inputs == current.Inputs && len(triggers) == len(current.Triggers) &&
		rows.SamePlacement(placement, current.Placement) && slices.EqualFunc(commands, current.OnDestroy, model.Command.Equal)
	if !unchanged {
		object := rows.EditCurrent(s.edit(n))
		object.Placement, object.Inputs, object.OnDestroy, object.Triggers = placement, inputs, commands, triggers
	}
}

// withNewTriggers returns the current object's triggers, and those that it lacks as they
// stand now. So one counts from the release that brings it, before its target changes.
func (n *node) withNewTriggers() map[string]model.Digest {
	if len(n.want.Triggers) == 0 {
		return n.row.Current.Triggers
	}
	triggers := maps.Clone(n.want.Triggers)
	maps.DeleteFunc(triggers, func(_ string, digest model.Digest) bool { return digest == eval.UnsureTrigger })
	maps.Copy(triggers, n.row.Current.Triggers)
	return triggers
}

// saveLifecycle stores prevent_destroy and the like with all of a node's objects, the one
// that a running action may make included.
func (s *Scheduler) saveLifecycle(n *node) {
	w := n.want
	if orphan := w == nil && (n.row.Orphan || n.isKept()); s.hasRelease && orphan != n.row.Orphan {
		s.edit(n).Orphan = orphan
	}
	// Only the current object follows destroy = false. An old one that was to be let go
	// stays so, whatever its block says of its successor.
	if current := n.row.Current; w != nil && current != nil && current.SkipDestroy != w.SkipDestroy {
		rows.EditCurrent(s.edit(n)).SkipDestroy = w.SkipDestroy
	}
	update := func(p *model.Placement) {
		switch absence := n.absence; {
		case w != nil:
			p.CreateBeforeDestroy, p.PreventDestroy, p.Disposable = w.CreateBeforeDestroy, w.PreventDestroy, w.Disposable
		case absence.InBlock:
			p.PreventDestroy = absence.PreventDestroy == model.Yes || absence.PreventDestroy == "" && p.PreventDestroy
			p.SkipDestroy = p.SkipDestroy || absence.SkipDestroy
		case absence.Destroy:
			p.SkipDestroy = false
		}
	}
	isOutdated := func(stored model.Placement) bool {
		updated := stored
		update(&updated)
		return !rows.SamePlacement(updated, stored)
	}
	if slices.ContainsFunc(rows.Placements(&n.row), isOutdated) {
		rows.EditPlacements(s.edit(n), update)
	}
}

// isKept reports whether the object of a node that is not declared must be left as it is,
// because of a removed block or destroy = false.
func (n *node) isKept() bool {
	absence, current := n.absence, n.row.Current
	skipsDestroy := absence.SkipDestroy || current != nil && current.SkipDestroy
	return !n.isData() && (absence.Keep || skipsDestroy && !absence.Destroy && n.isRemoved())
}

// isRemoved reports whether a node has surely left the configuration, and has not just moved.
func (n *node) isRemoved() bool {
	movesOn := n.absence.MovedTo != "" && n.absence.MovedTo != n.row.Address // a partial destroy leaves it declared
	return n.want == nil && !n.absence.Undecided && !movesOn
}

// trackAbandonedCreate tracks what a cut-off create may have left on a host, once no retry will
// find it: the block is gone, or now names another thing or another host.
func (s *Scheduler) trackAbandonedCreate(n *node) {
	if !s.hasRelease || !rows.CanAssumeCreated(&n.row) {
		return
	}
	w, create := n.want, n.row.UnknownCreate
	redirected := w != nil && w.Known && (w.Agent != create.Agent || w.Owns != create.Owns)
	if n.isRemoved() || redirected {
		rows.AssumeCreated(s.edit(n), n.isRemoved())
	}
}
