package render

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

// Held shows resources that wait for an approval, each with why, and with what that would do.
func Held(resources []*adminv1.Resource) string {
	var b strings.Builder
	for _, r := range resources {
		fmt.Fprintf(&b, "%s%s is held:\n", oneLine(r.GetAddress()), onAgent(r.GetAgent()))
		b.WriteString(indent("  ", r.GetReason()) + indent("  ", proposal(r.GetProposal())) + "\n")
	}
	return b.String()
}

// proposal says in a line what would be done, and then shows that. It is empty if no plan is known.
func proposal(p *adminv1.Proposal) string {
	switch intent := model.Intent(p.GetIntent()); {
	case intent == "":
		return ""
	case intent == model.IntentCreate:
		return "It would be created.\n" + diffLines("  + ", p.GetDiff())
	case intent == model.IntentUpdate:
		return "It would be updated in place.\n" + diffLines("  ~ ", p.GetDiff())
	case intent == model.IntentReplace:
		return "It would be replaced, which destroys its object.\n" + diffLines("  ~ ", p.GetDiff())
	case intent == model.IntentDestroy && p.GetDeposed():
		return "An older object of it would be destroyed.\n" + diffLines("  - ", p.GetDiff())
	case intent == model.IntentDestroy:
		return "It would be destroyed.\n" + diffLines("  - ", p.GetDiff())
	default: // an intent that only a newer controller knows
		return "Its intent is " + oneLine(string(intent)) + ".\n" + diffLines("  ~ ", p.GetDiff())
	}
}

// Uncertain shows creates that were cut off, each with what its object can be looked for by.
func Uncertain(details []*adminv1.GetResourceResponse) string {
	var b strings.Builder
	for _, detail := range details {
		r := detail.GetResource()
		fmt.Fprintf(&b, "%s%s is uncertain:\n", oneLine(r.GetAddress()), onAgent(r.GetAgent()))
		b.WriteString(indent("  ", uncertainCreate(detail.GetUncertainCreate())) + "\n")
	}
	return b.String()
}

func uncertainCreate(create *adminv1.UncertainCreate) (text string) {
	if started := create.GetStarted(); started != nil {
		// The zone is for looking it up in a cloud's own records.
		text = "It started at " + started.AsTime().Local().Format("2006-01-02 15:04:05 MST") + ".\n"
	}
	return text + attributeLines(withoutNulls(create.GetArgumentsJson()))
}

// withoutNulls leaves the arguments that were not given out of an object in JSON.
func withoutNulls(object string) string {
	var fields jsonObject
	if json.Unmarshal([]byte(object), &fields) != nil {
		return object // there is none, or all of it is masked
	}
	maps.DeleteFunc(fields, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	text, _ := json.Marshal(fields) // it has just been parsed
	return string(text)
}
