// Package policy says what Reeve may do with no further approval, and why it holds the rest.
//
// The answer is one table, below. It goes by whether the object is durable, and by the situation:
// what kind of change it is, and who asks for it. Each row records who asks for its work, as a
// model.Asker. Repairs that do not last are also slowed down here.
package policy

import (
	"slices"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
)

// Ruling is what the policy says of a change.
type Ruling uint8

// The rulings.
const (
	Allowed Ruling = iota // it needs no approval
	Limited               // it is allowed as far as destroy_limit goes
	Held                  // it waits for an approval
)

// Situation is a kind of change, and who asks for it.
type Situation uint8

// The situations.
const (
	DriftInPlace       Situation = iota // an update in place undoes drift, or follows from a dependency's repair
	FoundGone                           // a read finds no object
	Tainted                             // its create failed half way
	DataOrTime                          // a data source's new value, or the passing of time, creates or updates it
	RepairCreates                       // the repair of another object calls for a new one
	OutsideChanges                      // a relation, the list of agents, or what an operator asked of a dependency, creates or updates it
	OutsideReplaces                     // any of those, or drift, replaces it
	OutsideDestroys                     // any of those destroys it
	Approved                            // a release, a plan or an operator approved just this
	UnshownChanges                      // a release creates or updates it, but the confirmed plan did not show that
	UnshownReplaces                     // a release replaces it, but the confirmed plan did not show that
	UnshownDestroys                     // a release destroys it, but the confirmed plan did not show that
	SuspectDestroys                     // a release that looks like a mistake replaces or destroys it
	ReplacementWasHeld                  // see model.ByEarlierHold
)

// table is the policy. The manual's page on running unattended has the same one.
var table = [...]struct{ disposable, durable Ruling }{
	// Unattended.
	DriftInPlace:    {Allowed, Allowed},
	FoundGone:       {Allowed, Held},
	Tainted:         {Allowed, Held},
	DataOrTime:      {Allowed, Held},
	RepairCreates:   {Allowed, Held},
	OutsideChanges:  {Allowed, Allowed},
	OutsideReplaces: {Allowed, Held},
	OutsideDestroys: {Limited, Held},

	// In the course of a release.
	Approved:           {Allowed, Allowed},
	UnshownChanges:     {Allowed, Held},
	UnshownReplaces:    {Allowed, Held},
	UnshownDestroys:    {Held, Held},
	SuspectDestroys:    {Allowed, Held},
	ReplacementWasHeld: {Held, Held},
}

// Ruling looks a situation up in the table.
func (s Situation) Ruling(durable bool) Ruling {
	if durable {
		return table[s].durable
	}
	return table[s].disposable
}

// SituationOf says what it would be to create, update, replace or destroy a row's object under a release.
func SituationOf(row *model.Resource, intent model.Intent, release int) Situation {
	if intent == model.IntentCreate || intent == model.IntentUpdate {
		return situationOfChange(row, intent)
	}
	replaces := intent == model.IntentReplace
	either := func(replaced, destroyed Situation) Situation {
		if replaces {
			return replaced
		}
		return destroyed
	}
	switch by := row.AskedBy.Kind; {
	case row.ForceReplace || row.Approved == release:
		return Approved
	case replaces && row.Current.State.Tainted:
		return Tainted
	case replaces && by == model.ByEarlierHold:
		return ReplacementWasHeld
	case replaces && row.PlannedValue != nil && row.PlannedValue.Drifted:
		return OutsideReplaces
	case by == model.ByRelease:
		return Approved
	case by == model.BySuspectRelease:
		return SuspectDestroys
	case by == model.ByPlan || by == model.ByUnshown || by == model.ByEarlierHold || by == "":
		return either(UnshownReplaces, UnshownDestroys)
	}
	return either(OutsideReplaces, OutsideDestroys)
}

func situationOfChange(row *model.Resource, intent model.Intent) Situation {
	switch by := row.AskedBy.Kind; {
	case intent == model.IntentCreate && row.Recreate:
		return Approved
	case intent == model.IntentCreate && row.Current != nil:
		return FoundGone
	case by == model.ByData || by == model.ByTime:
		return DataOrTime
	case by == model.ByUnshown:
		return UnshownChanges
	case by == model.ByRelation || by == model.ByAgents || by == model.ByOperator:
		return OutsideChanges
	case by == model.ByRepair && intent == model.IntentCreate:
		return RepairCreates
	case by == model.ByRepair:
		return DriftInPlace
	}
	return Approved
}

// IsDurable reports whether making a resource's object again would lose something. What the
// object was deployed as counts, so the answer outlasts its block. want is nil if the resource is
// not declared, and disposable matches the addresses in the setting of that name.
func IsDurable(row *model.Resource, want *eval.Instance, disposable func(model.Address) bool) bool {
	var p model.Placement
	provisioned := want != nil && want.OnDestroy // it has a destroy-time provisioner
	switch {
	case row.Current != nil:
		p, provisioned = row.Current.Placement, provisioned || len(row.Current.OnDestroy) > 0
	case want != nil:
		p = model.Placement{Source: want.Provider.Source, PreventDestroy: want.PreventDestroy, Disposable: want.Disposable}
	case len(row.Deposed) > 0:
		p = row.Deposed[0].Placement
	case row.Running != nil:
		p = row.Running.Placement
	case row.UnknownCreate != nil:
		p = row.UnknownCreate.Placement
	}
	switch {
	case p.Source == "":
		return false // there is no object, and no block that would make one
	case p.PreventDestroy && p.Source != model.HostProvider:
		return true
	case p.Disposable != "":
		return p.Disposable == model.No
	}
	return !isDisposableType(p.Source, row.Type, provisioned) && !disposable(row.Address)
}

func isDisposableType(source model.ProviderSource, resourceType string, provisioned bool) bool {
	switch source {
	case "hashicorp/tls":
		return resourceType != "tls_private_key"
	case "hashicorp/null", model.TerraformProvider:
		return !provisioned
	}
	return slices.Contains([]model.ProviderSource{model.HostProvider, "hashicorp/local", "hashicorp/time"}, source)
}
