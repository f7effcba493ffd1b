package policy

import (
	"fmt"

	"github.com/reeve/reeve/internal/model"
)

const howToApprove = "; `reeve deploy --yes` approves it"

// WhyRenewalIsHeld is the reason for holding an update that only the passing of time calls for.
const WhyRenewalIsHeld = "it would be updated, but neither it nor its declaration has changed, as when time has passed" + howToApprove

var participles = map[model.Intent]string{
	model.IntentCreate: "created", model.IntentUpdate: "updated", model.IntentReplace: "replaced", model.IntentDestroy: "destroyed",
}

// WhyHeld tells a user why a change is held, and what to do. more is added to the cause.
func WhyHeld(row *model.Resource, intent model.Intent, situation Situation, more string) string {
	why := describeAsker(row.AskedBy)
	switch planned := row.PlannedValue; {
	case situation == FoundGone:
		return WhyMissing(row)
	case situation == Tainted:
		return whyTainted(row)
	case situation == OutsideReplaces && planned != nil && planned.Drifted:
		why = "only drift, or the passing of time, calls for that"
	}
	return "it would be " + participles[intent] + ", but " + why + more + howToApprove
}

func describeAsker(asker model.Asker) string {
	switch asker.Kind {
	case model.ByPlan, model.ByUnshown:
		return "the plan that was confirmed did not show that"
	case model.BySuspectRelease:
		return "the release that calls for that looks like a mistake: " + asker.Detail
	case model.ByOperator:
		return "that only follows from what an operator asked for"
	case model.ByRelation:
		return "only a value from a relation calls for that"
	case model.ByAgents:
		return "only a change in the list of agents calls for that"
	case model.ByRepair:
		return "only the repair of drift calls for that"
	case model.ByData:
		return "only a new value of " + asker.Detail + " calls for that"
	case model.ByTime:
		return "only the passing of time calls for that"
	}
	return "that was never approved"
}

// WhyMissing is the reason for holding a resource whose object was found gone.
func WhyMissing(row *model.Resource) string {
	why := "its object is gone, or its provider cannot see it"
	if rival := row.Finding.Rival; rival != "" {
		why += fmt.Sprintf(", since a repair of %s, which may manage the same thing", rival)
	}
	return why + "; the hold ends if it is back, and `reeve deploy --yes` makes a new one"
}

func whyTainted(row *model.Resource) string {
	why := "it is tainted, as its create failed half way"
	if planned := row.PlannedValue; planned != nil && planned.Taint != "" {
		why += " (" + planned.Taint + ")"
	}
	return why + "; `reeve deploy --yes` replaces it, and `reeve resource untaint` keeps it"
}
