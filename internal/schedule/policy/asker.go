package policy

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// The askers that need no detail.
var (
	// TheRelease stands for the current release. What that means for one resource depends on
	// what the release approves: see Release.AskerOf.
	TheRelease = model.Asker{Kind: model.ByRelease}
	AnOperator = model.Asker{Kind: model.ByOperator}
	ARelation  = model.Asker{Kind: model.ByRelation}
	TheAgents  = model.Asker{Kind: model.ByAgents}
)

// AskerAfter returns who asks for whatever follows from an action that the given one asked for.
func AskerAfter(asker model.Asker) model.Asker {
	switch asker.Kind {
	case model.ByRelease, model.BySuspectRelease, model.ByPlan, model.ByUnshown, model.ByEarlierHold:
		return TheRelease
	case "":
		return model.Asker{Kind: model.ByPlan} // it may finish what was begun, and destroy nothing
	}
	return asker
}

// Caution ranks askers by how much of what they ask for is held.
type Caution int

// The ranks, from the least cautious.
const (
	Trusted      Caution = iota // a release or a plan approved what it asks for
	MayChange                   // it may update a durable object, and never destroy one
	MayNotChange                // it may do nothing with a durable object
)

// CautionWith returns an asker's rank.
func CautionWith(asker model.Asker) Caution {
	switch asker.Kind {
	case model.ByData, model.ByTime, model.ByUnshown:
		return MayNotChange
	case model.ByRelease, model.ByPlan, "":
		return Trusted
	}
	return MayChange
}

// IsUnattended reports whether an asker came with no person behind it, here or in another environment.
func IsUnattended(asker model.Asker) bool {
	return asker.Kind == model.ByData || asker.Kind == model.ByTime || asker.Kind == model.ByRepair
}

// CauseOf returns what history says of an action that an asker wants.
func CauseOf(asker model.Asker) model.Cause {
	switch asker.Kind {
	case model.ByOperator:
		return model.CauseOperator
	case model.ByRelation:
		return model.CauseRelation
	case model.ByAgents:
		return model.CauseAgents
	case model.ByData:
		return model.CauseData
	case model.ByRepair, model.ByTime:
		return model.CauseDrift
	}
	return model.CauseRelease
}

// Release is a release's approval, in a form that is quick to look addresses up in.
type Release struct {
	all      bool   // it was made with --yes
	withheld string // why it looks like a mistake
	// shown holds the addresses that its confirmed plan showed. Those that stood for
	// instances which were not known yet are also in shownGroups.
	shown       map[model.Address]bool
	shownGroups [][]model.Step
}

// NewRelease indexes an approval.
func NewRelease(approval model.Approval) Release {
	r := Release{all: approval.All, withheld: approval.Withheld, shown: map[model.Address]bool{}}
	for _, address := range slices.Concat(approval.Changes, approval.Addresses) {
		if address.IsGroup() {
			r.shownGroups = append(r.shownGroups, address.Steps())
		}
		r.shown[address] = true
	}
	return r
}

// AskerOf returns who asks for a change that the release makes at an address.
func (r Release) AskerOf(address model.Address) model.Asker {
	switch {
	case r.all && r.withheld != "":
		return model.Asker{Kind: model.BySuspectRelease, Detail: r.withheld}
	case r.all:
		return TheRelease
	case r.shown[address] || r.showedGroupOf(address):
		return model.Asker{Kind: model.ByPlan}
	}
	return model.Asker{Kind: model.ByUnshown}
}

func (r Release) showedGroupOf(address model.Address) bool {
	if len(r.shownGroups) == 0 {
		return false
	}
	steps := address.Steps()
	return slices.ContainsFunc(r.shownGroups, func(group []model.Step) bool {
		return len(group) <= len(steps) && slices.EqualFunc(group, steps[:len(group)], func(wide, step model.Step) bool {
			return wide.Name == step.Name && (wide.Key == model.AnyKey || wide.Key == step.Key)
		})
	})
}
