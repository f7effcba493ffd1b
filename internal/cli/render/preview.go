package render

import (
	"encoding/json"
	"maps"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

// Held shows resources that wait for an approval, each with why, and with what that would do.
func Held(resources []*adminv1.Resource) string {
	return concat(resources, func(r *adminv1.Resource) string {
		return located(r) + " is held:\n" + indent("  ", r.GetReason()) + indent("  ", preview(r.GetPreview())) + "\n"
	})
}

// located names a resource, with its agent unless that is the default one.
func located(r *adminv1.Resource) string { return oneLine(r.GetAddress()) + onAgent(r.GetAgent()) }

// preview says in a line what would be done, and then shows that. It is empty if no plan is known.
func preview(p *adminv1.Preview) string {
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
	return concat(details, func(detail *adminv1.GetResourceResponse) string {
		return located(detail.GetResource()) + " is uncertain:\n" + indent("  ", uncertainCreate(detail.GetUncertainCreate())) + "\n"
	})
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
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(object), &fields) != nil {
		return object // there is none, or all of it is masked
	}
	maps.DeleteFunc(fields, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	text, _ := json.Marshal(fields) // it has just been parsed
	return string(text)
}
