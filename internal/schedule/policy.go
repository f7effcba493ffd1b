package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// ruling is what the policy says of a change.
type ruling uint8

const (
	goes    ruling = iota // it needs no approval
	limited               // it goes as far as destroy_limit allows
	held                  // it waits for an approval
)

// situation is a row of the policy: a kind of change, and who asks for it.
type situation uint8

const (
	driftInPlace       situation = iota // an update in place undoes drift, or follows from a dependency's repair
	foundGone                           // a read finds no object
	tainted                             // its create failed half way
	dataOrTime                          // a data source's new value, or the passing of time, creates or updates it
	repairCreates                       // the repair of another object calls for a new one
	outsideChanges                      // a relation, or what an operator asked of a dependency, creates or updates it
	outsideReplaces                     // any of those, or drift, replaces it
	outsideDestroys                     // any of those destroys it
	approved                            // a release, a plan or an operator approved just this
	unshownChanges                      // a release creates or updates it, but the confirmed plan did not show that
	unshownReplaces                     // likewise
	unshownDestroys                     // likewise
	suspectDestroys                     // a release that looks like a mistake replaces or destroys it
	replacementWasHeld                  // see model.ByEarlierHold
)

// policy says what Reeve does with no further approval. docs/guides/unattended.md has the same table.
var policy = [...]struct{ disposable, durable ruling }{
	// Unattended.
	driftInPlace:    {goes, goes},
	foundGone:       {goes, held},
	tainted:         {goes, held},
	dataOrTime:      {goes, held},
	repairCreates:   {goes, held},
	outsideChanges:  {goes, goes},
	outsideReplaces: {goes, held},
	outsideDestroys: {limited, held},

	// In the course of a release.
	approved:           {goes, goes},
	unshownChanges:     {goes, held},
	unshownReplaces:    {goes, held},
	unshownDestroys:    {held, held},
	suspectDestroys:    {goes, held},
	replacementWasHeld: {held, held},
}

// rule looks a situation up for a node.
func (s *Scheduler) rule(n *node, in situation) ruling {
	if s.isDurable(n) {
		return policy[in].durable
	}
	return policy[in].disposable
}

// allows reports whether a node's object may be created, updated, replaced or destroyed now.
func (s *Scheduler) allows(n *node, intent model.Intent) bool {
	return s.rule(n, s.situationOf(n, intent)) == goes
}

func (s *Scheduler) situationOf(n *node, intent model.Intent) situation {
	if intent == model.IntentCreate || intent == model.IntentUpdate {
		return situationOfChange(&n.row, intent)
	}
	row, replaces := &n.row, intent == model.IntentReplace
	either := func(replaced, destroyed situation) situation {
		if replaces {
			return replaced
		}
		return destroyed
	}
	switch by := row.AskedBy.Kind; {
	case row.ForceReplace || row.Approved == s.release.Number:
		return approved
	case replaces && row.Current.State.Tainted:
		return tainted
	case replaces && by == model.ByEarlierHold:
		return replacementWasHeld
	case replaces && row.PlannedValue != nil && row.PlannedValue.Drifted:
		return outsideReplaces
	case by == model.ByRelease:
		return approved
	case by == model.BySuspectRelease:
		return suspectDestroys
	case by == model.ByPlan || by == model.ByUnshown || by == model.ByEarlierHold || by == "":
		return either(unshownReplaces, unshownDestroys)
	}
	return either(outsideReplaces, outsideDestroys)
}

func situationOfChange(row *model.Resource, intent model.Intent) situation {
	switch by := row.AskedBy.Kind; {
	case intent == model.IntentCreate && row.Recreate:
		return approved
	case intent == model.IntentCreate && row.Current != nil:
		return foundGone
	case by == model.ByData || by == model.ByTime:
		return dataOrTime
	case by == model.ByUnshown:
		return unshownChanges
	case by == model.ByRelation || by == model.ByOperator:
		return outsideChanges
	case by == model.ByRepair && intent == model.IntentCreate:
		return repairCreates
	case by == model.ByRepair:
		return driftInPlace
	}
	return approved
}

// isDurable reports whether making a node's object again would lose something. What the
// object was deployed as counts, so the answer outlasts its block.
func (s *Scheduler) isDurable(n *node) bool {
	var p model.Placement
	provisioned := false // it has a destroy-time provisioner
	switch row, w := &n.row, n.want; {
	case n.isData():
		return false
	case row.Current != nil:
		p, provisioned = row.Current.Placement, len(row.Current.OnDestroy) > 0 || w != nil && w.OnDestroy
	case w != nil:
		p, provisioned = model.Placement{Source: w.Provider.Source, PreventDestroy: w.PreventDestroy, Disposable: w.Disposable}, w.OnDestroy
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
	return !isDisposableType(p.Source, n.row.Type, provisioned) && !s.disposable(n.row.Address)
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
