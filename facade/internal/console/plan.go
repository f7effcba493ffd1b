package console

import (
	"slices"
	"strconv"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
)

// effect is one kind of change in a plan, as its totals count it.
type effect struct {
	Word  string // after a count
	Tag   string // beside a resource
	Style string // of that tag
}

// The effects, in the order in which a plan shows them: what can lose something comes first.
var effects = []struct {
	effect
	matches func(deploy.Change) bool
}{
	{effect{"to destroy", "destroy", "destroyed"}, intends(model.IntentDestroy)},
	{effect{"to replace", "replace", "destroyed"}, intends(model.IntentReplace)},
	{effect{"may be destroyed", "may be destroyed", "destroyed"}, func(c deploy.Change) bool { return c.Destroys }},
	{effect{"to overwrite", "overwrite", "replaced"}, func(c deploy.Change) bool { return c.Overwrites }},
	{effect{"failed to plan", "failed", "destroyed"}, intends(model.IntentFail)},
	{effect{"not planned", "not planned", "replaced"}, intends(model.IntentUnplanned)},
	{effect{"to forget", "forget", "replaced"}, intends(model.IntentForget)},
	{effect{"to change", "change", "updated"}, intends(model.IntentUpdate)},
	{effect{"to add", "add", "created"}, intends(model.IntentCreate)},
	{effect{"not known yet", "may change", ""}, intends(model.IntentUnknown)},
	{effect{"to read", "read", ""}, intends(model.IntentRead)},
	{effect{"to import", "import", ""}, func(c deploy.Change) bool { return c.ImportID != "" }},
	{effect{"to move", "move", ""}, func(c deploy.Change) bool { return c.MovedFrom != "" }},
	{effect{"to keep", "keep", ""}, func(deploy.Change) bool { return true }},
}

func intends(intent model.Intent) func(deploy.Change) bool {
	return func(c deploy.Change) bool { return c.Intent == intent }
}

// planView is a plan as a page shows it.
type planView struct {
	deploy.Plan
	Totals   []planTotal
	Destroys int         // how many resources would or may lose an object
	Entries  []planEntry // one page of the changes
	Next     string      // the cursor of the next
	Prefix   string      // keeps the ids of several plans on one page apart
}

type planTotal struct {
	effect
	Count int
}

type planEntry struct {
	deploy.Change
	effect
	Open bool
}

// openChanges is the most changes whose differences are all shown unfolded.
const openChanges = 20

// newPlanView shows the changes from an offset on.
func newPlanView(plan deploy.Plan, offset int) *planView {
	view := &planView{Plan: plan}
	var entries []planEntry
	rest := slices.Clone(plan.Changes)
	for _, e := range effects {
		before := len(entries)
		rest = slices.DeleteFunc(rest, func(c deploy.Change) bool {
			if e.matches(c) {
				entries = append(entries, planEntry{c, e.effect, c.Destroys || len(plan.Changes) <= openChanges})
			}
			return e.matches(c)
		})
		if n := len(entries) - before; n > 0 {
			view.Totals = append(view.Totals, planTotal{e.effect, n})
		}
	}
	for _, c := range plan.Changes {
		if c.Destroys {
			view.Destroys++
		}
	}
	offset = min(max(offset, 0), len(entries))
	var more int
	if view.Entries, more = first(entries[offset:], pageSize); more > 0 {
		view.Next = strconv.Itoa(offset + pageSize)
	}
	return view
}
