package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// This file keeps track of who asks for each node's work, which the policy goes by. Events are
// evaluated one asker at a time. A node of which something new is then asked notes that asker,
// its next action carries it, and that action's result is evaluated under it in turn.

// theRelease stands for the current release. What that means for one node depends on its
// approval: see releaseAsker.
var theRelease = model.Asker{Kind: model.ByRelease}

// actFor makes an asker the one that the next changes are put down to. It first evaluates
// what the last one has changed.
func (s *Scheduler) actFor(asker model.Asker) {
	if asker != s.asker && s.loaded {
		s.reconcile()
		s.deliverEvents()
	}
	s.asker = asker
}

// askerAfter returns who asks for whatever follows from an action that the given one asked for.
func askerAfter(asker model.Asker) model.Asker {
	switch asker.Kind {
	case model.ByRelease, model.BySuspectRelease, model.ByPlan, model.ByUnshown, model.ByEarlierHold:
		return theRelease
	case "":
		return model.Asker{Kind: model.ByPlan} // it may finish what was begun, and destroy nothing
	}
	return asker
}

func (s *Scheduler) releaseAsker(n *node) model.Asker {
	switch approval := s.release.Approval; {
	case approval.All && approval.Withheld != "":
		return model.Asker{Kind: model.BySuspectRelease, Detail: approval.Withheld}
	case approval.All:
		return theRelease
	case s.planned.covers(n.row.Address):
		return model.Asker{Kind: model.ByPlan}
	}
	return model.Asker{Kind: model.ByUnshown}
}

// isNewRelease reports whether the current release has yet to finish its first step.
func (s *Scheduler) isNewRelease() bool { return s.release.Number != s.progress.saved.Release }

// caution ranks askers by how much of what they ask for is held.
type caution int

const (
	trusted      caution = iota // a release or a plan approved what it asks for
	mayChange                   // it may update a durable object, and never destroy one
	mayNotChange                // it may do nothing with a durable object
)

func cautionWith(asker model.Asker) caution {
	switch asker.Kind {
	case model.ByData, model.ByTime, model.ByUnshown:
		return mayNotChange
	case model.ByRelease, model.ByPlan, "":
		return trusted
	}
	return mayChange
}

// isUnattended reports whether an asker came with no person behind it, here or in another environment.
func isUnattended(asker model.Asker) bool {
	return asker.Kind == model.ByData || asker.Kind == model.ByTime || asker.Kind == model.ByRepair
}

// noteAsker records that the present asker wants something new of a node. An action does all that
// is asked at once, so of several askers the most cautious counts. Only a release that itself
// changes the resource takes its work over.
func (s *Scheduler) noteAsker(n *node) {
	row, asker := &n.row, s.asker
	if asker == theRelease {
		asker = s.releaseAsker(n)
	}
	switch {
	case s.asker == theRelease && s.isNewRelease():
		if asker == theRelease && n.want != nil && row.Current != nil && row.Current.State.Tainted {
			row.Approved = s.release.Number
		} else if s.release.Approval.All && s.hasHeldReplacement(n) {
			asker = model.Asker{Kind: model.ByEarlierHold}
		}
	case cautionWith(asker) < cautionWith(row.AskedBy):
		return
	case cautionWith(asker) == mayChange && n.want != nil && n.isEmpty() && askerAfter(row.AskedBy) == theRelease:
		return // it only supplies a value for a create that the release has asked for
	case isUnattended(asker) && s.isDurable(n):
		row.Approved = 0 // what was approved is no longer what would be done
	}
	row.AskedBy, row.Repairs = asker, nil
	s.unsave(n)
	s.wake(n)
}

// inferAsker gives an asker to a row that was stored before rows had one. Without any, its creates
// and updates go on, and its destroys are held.
func (s *Scheduler) inferAsker(n *node) {
	switch row := &n.row; {
	case row.AskedBy.Kind != "":
	case row.Status == model.Held && row.Proposal == nil && row.PlannedValue != nil && row.PlannedValue.Replace:
		s.edit(n).AskedBy.Kind = model.ByEarlierHold // today's policy might let it go, and an upgrade must not
	case row.Received > 0 && row.Received == s.progress.saved.Release && row.Status != model.Deployed:
		s.edit(n).AskedBy = aRelation
	}
	if n.row.Received != 0 {
		s.edit(n).Received = 0
	}
}

// hasHeldReplacement reports whether the replacement of a durable object, which is still
// declared, was found to lack an approval.
func (s *Scheduler) hasHeldReplacement(n *node) bool {
	row := &n.row
	return n.want != nil && row.Status == model.Held && row.PlannedValue != nil && row.PlannedValue.Replace &&
		(row.AskedBy != theRelease || row.PlannedValue.Drifted) && s.isDurable(n)
}

// askerOfStep returns who asks for a node's next step. A repair, and a new read of a data source
// that nothing else calls for, are nobody's request.
func (s *Scheduler) askerOfStep(n *node) model.Asker {
	row := &n.row
	switch kind := n.next.kind; {
	case kind == refreshStep || n.isData() && row.AskedBy.Kind == model.ByRepair:
		return model.Asker{Kind: model.ByData, Detail: string(row.Address)}
	case kind != repairStep && kind != reportStep || row.ForceRepair:
		return row.AskedBy
	case !s.isDurable(n) && isRenewal(n):
		return model.Asker{Kind: model.ByTime}
	}
	return model.Asker{Kind: model.ByRepair}
}

// isRenewal reports whether it is the passing of time, and no drift, that makes a node differ.
// The time and tls providers keep nothing that anyone could tamper with.
func isRenewal(n *node) bool {
	source := n.want.Provider.Source
	return source == "hashicorp/time" || source == "hashicorp/tls" || n.differsByTime()
}

// causeOf returns what history says of an action that an asker wants.
func causeOf(asker model.Asker) model.Cause {
	switch asker.Kind {
	case model.ByOperator:
		return model.CauseOperator
	case model.ByRelation:
		return model.CauseRelation
	case model.ByData:
		return model.CauseData
	case model.ByRepair, model.ByTime:
		return model.CauseDrift
	}
	return model.CauseRelease
}

// addressSet holds instances, and groups that stand for instances which were not known yet.
type addressSet struct {
	instances map[model.Address]bool
	groups    [][]model.Step
}

func newAddressSet(addresses []model.Address) addressSet {
	set := addressSet{instances: make(map[model.Address]bool, len(addresses))}
	for _, address := range addresses {
		if address.IsGroup() {
			set.groups = append(set.groups, address.Steps())
		}
		set.instances[address] = true
	}
	return set
}

func (set addressSet) covers(address model.Address) bool {
	if set.instances[address] || len(set.groups) == 0 {
		return set.instances[address]
	}
	steps := address.Steps()
	return slices.ContainsFunc(set.groups, func(group []model.Step) bool {
		return len(group) <= len(steps) && slices.EqualFunc(group, steps[:len(group)], func(wide, step model.Step) bool {
			return wide.Name == step.Name && (wide.Key == model.AnyKey || wide.Key == step.Key)
		})
	})
}
