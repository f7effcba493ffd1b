package console

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reeve/reeve/facade/internal/console/graph"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/resourcedb"
)

// This file shows what is held or has drifted, each with its difference, and carries out what is decided there.
// A form names the previews that were on its page, and the service refuses it if one has changed.

// reviewPage shows what an approval would let go ahead, or what drift would be undone.
type reviewPage struct {
	Status  model.Status // held or drifted
	Address string       // narrows it, if set
	Items   []reviewItem
	More    bool // there are others, which are shown once these are dealt with
	Buttons []button
}

// reviewItem is one resource to decide about.
type reviewItem struct {
	resourcedb.Summary
	Preview *inspect.Preview // nil while it is being read again
	// Blockers must be destroyed before it can be, and need an operator themselves.
	Blockers []resourcedb.Summary
	Buttons  []button
}

func (v *visit) held() (reviewPage, error) {
	v.Title = "Held for approval"
	return v.review(model.Held)
}

func (v *visit) drifted() (reviewPage, error) {
	v.Title = "Drifted"
	return v.review(model.Drifted)
}

func (v *visit) review(status model.Status) (page reviewPage, err error) {
	page.Status, page.Address = status, v.get("address")
	resources, err := v.service.Inspect.ListResourcesByStanding(v.ctx, v.caller, v.Env.Name, page.Address, []model.Status{status})
	if err != nil {
		return page, err
	}
	page.More, resources = len(resources) > pageSize, resources[:min(len(resources), pageSize)]
	blockers, err := v.blockersOf(resources)
	if err != nil {
		return page, err
	}
	// An approval does nothing for a resource without those that must go first, so they are shown with it.
	listed := map[model.Address]bool{}
	for _, r := range resources {
		listed[r.Address] = true
	}
	for _, r := range resources {
		for _, blocker := range blockers[r.Address] {
			if !listed[blocker.Address] && blocker.Status == model.Held && len(resources) < 2*pageSize {
				listed[blocker.Address], resources = true, append(resources, blocker)
			}
		}
	}
	previews, err := v.service.Inspect.GetPreviews(v.ctx, v.caller, v.Env.Name, resources)
	for _, r := range resources {
		page.Items = append(page.Items, v.reviewItem(r, previews[r.Address], blockers[r.Address]))
	}
	if len(page.Items) > 1 {
		page.Buttons = v.decideButtons(status, page.Items)
	}
	return page, err
}

func (v *visit) reviewItem(r resourcedb.Summary, preview *inspect.Preview, blockers []resourcedb.Summary) reviewItem {
	item := reviewItem{Summary: standing(r), Preview: preview, Blockers: blockers}
	if preview != nil && preview.Readable && v.Can.Operate {
		item.Buttons = []button{{Label: "Read again", Verb: readAgain, Target: string(r.Address)}}
	}
	item.Buttons = append(item.Buttons, v.decideButtons(item.Status, []reviewItem{item})...)
	return item
}

// decideButtons offers to approve some held resources as they are shown, or to undo their drift.
func (v *visit) decideButtons(status model.Status, items []reviewItem) []button {
	var b button
	destroys := 0
	for _, item := range items {
		if p := item.Preview; p != nil && (p.Intent != "" || status == model.Drifted) {
			b.Target, b.Shown = string(item.Address), append(b.Shown, p.Fingerprint+" "+string(item.Address))
			if p.Intent == model.IntentDestroy || p.Intent == model.IntentReplace {
				destroys++
			}
		}
	}
	subject, these := b.Target, ""
	if len(items) > 1 {
		b.Target, subject, these = "", plural(len(b.Shown), "resource"), " "+either(len(b.Shown) == 1, "this one", "these "+number(len(b.Shown)))
	}
	switch {
	case len(b.Shown) == 0 || status == model.Drifted && !v.Can.Operate:
		return nil
	case status == model.Drifted:
		b.Label, b.Verb, b.Style = "Undo"+either(these == "", " drift", these), undoDrift, "primary"
		b.Confirm = fmt.Sprintf("Overwrite %s in %s with what is declared, as shown?", subject, v.Env.Name)
		return []button{b}
	}
	b.Label, b.Verb, b.Style = "Approve"+these, approve, either(destroys > 0, "danger", "primary")
	b.Confirm = fmt.Sprintf("Let %s in %s go ahead as shown?", subject, v.Env.Name)
	if destroys > 0 {
		b.Confirm += " That destroys " + plural(destroys, "object") + ", which cannot be brought back."
	}
	return v.decision(b, "Propose to approve"+these)
}

// blockersOf returns graph.Blockers for those of some resources that are to be destroyed.
func (v *visit) blockersOf(resources []resourcedb.Summary) (map[model.Address][]resourcedb.Summary, error) {
	var leaving []model.Address
	for _, r := range resources {
		if !r.Declared {
			leaving = append(leaving, r.Address)
		}
	}
	return v.blockersAt(leaving)
}

func (v *visit) blockersAt(addresses []model.Address) (map[model.Address][]resourcedb.Summary, error) {
	if len(addresses) == 0 {
		return nil, nil
	}
	vertices, err := v.vertices()
	return graph.Blockers(vertices, addresses, rootCauses), err
}

// shown returns the fingerprints in a form, by address.
func (c command) shown() map[model.Address]string {
	shown := map[model.Address]string{}
	for _, entry := range c.form["shown"] {
		fingerprint, address, _ := strings.Cut(entry, " ")
		shown[model.Address(address)] = fingerprint
	}
	return shown
}

func shownAddresses(shown map[model.Address]string) []string {
	return listing.Map(slices.Sorted(maps.Keys(shown)), func(address model.Address) string { return string(address) })
}

// approve approves what was shown, and says what that still waits for.
func (c command) approve() (result, error) {
	shown, done := c.shown(), "Approved."
	addresses := slices.Sorted(maps.Keys(shown))
	blockers, err := c.blockersAt(addresses)
	if err != nil {
		return result{}, err
	}
	for _, address := range addresses {
		if i := slices.IndexFunc(blockers[address], func(r resourcedb.Summary) bool { return shown[r.Address] == "" }); i >= 0 {
			done += fmt.Sprintf(" %s still waits for %s, which is %s.", address, blockers[address][i].Address, blockers[address][i].Status)
			break
		}
	}
	return c.decide(deploy.Request{Kind: model.RequestDeploy, Approve: true, Shown: shown, OnlyShown: true}, done)
}
