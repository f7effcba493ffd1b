package console

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/console/graph"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/resourcedb"
)

// What a resource's page shows at most.
const (
	maxActions      = 8
	maxVersions     = 10
	maxDependencies = 50
	maxAttribute    = 20_000 // characters
)

type resourcePage struct {
	inspect.ResourceDetail
	Gone             bool // only its past is left
	Values           []attribute
	Arguments        []attribute // of an uncertain create
	MoreDependencies int
	// Chain leads from the resource to the root cause of its waiting, and Cause is the
	// action with which that failed. With no chain, it is the resource's own.
	Chain []resourcedb.Summary
	Cause *resourcedb.Action
	// Item has its difference and the buttons that decide about that, and what must be destroyed before it.
	Item     reviewItem
	Resolve  []button // for an uncertain create, or a tainted object
	Actions  listing.Page[resourcedb.Action]
	Versions listing.Page[inspect.Version]
}

// Root is the end of the chain.
func (p resourcePage) Root() resourcedb.Summary { return p.Chain[len(p.Chain)-1] }

// Link leads to a dependency, which may be a whole block.
func (resourcePage) Link(address model.Address) string { return linkTo(address) }

type attribute struct{ Name, Value string }

func (v *visit) resource() (page resourcePage, err error) {
	name := v.Env.Name
	address, err := model.ParseAddress(v.get("address"))
	if err != nil {
		return page, err
	}
	v.Title = string(address)
	page.Versions, err = v.service.Inspect.ListVersions(v.ctx, v.caller, name, v.Title, listing.Paging{Size: maxVersions, Cursor: v.get("cursor")})
	if err != nil && !errors.Is(err, errors.NotFound) {
		return page, err
	}
	actions, err := v.listActions(inspect.ActionFilter{Address: v.Title, WithLogs: true}, listing.Paging{Size: maxActions})
	if err != nil {
		return page, err
	}
	page.Actions = actions.Page
	page.ResourceDetail, err = v.service.Inspect.GetResource(v.ctx, v.caller, name, v.Title)
	if errors.Is(err, errors.NotFound) &&
		(len(page.Versions.Items) > 0 || len(actions.Items) > 0 && actions.Items[0].Address == address) {
		page.Gone, page.Address, err = true, address, nil
	}
	if err != nil {
		return page, err
	}
	// Those that need an operator must not be among the ones that are left out.
	rank := func(d inspect.Dependency) int { return slices.Index(append(model.Statuses(), ""), d.Status) }
	slices.SortStableFunc(page.Dependencies, func(a, b inspect.Dependency) int { return rank(a) - rank(b) })
	page.Dependencies, page.MoreDependencies = first(page.Dependencies, maxDependencies)
	page.Values = attributes(page.Attributes)
	if page.Uncertain != nil {
		page.Arguments = attributes(page.Uncertain.Arguments)
	}

	page.Summary, page.Resolve = standing(page.Summary), v.resolveButtons(page.ResourceDetail)
	if err := v.explain(&page); err != nil {
		return page, err
	}
	return page, v.addOpenLogs(page.Actions.Items)
}

// explain adds why a resource is not deployed.
func (v *visit) explain(page *resourcePage) (err error) {
	if page.Gone {
		return nil
	}
	blockers, err := v.blockersOf([]resourcedb.Summary{page.Summary})
	if err != nil {
		return err
	}
	page.Item = v.reviewItem(page.Summary, page.Preview, blockers[page.Address])
	root := &page.Summary
	if page.Status == model.Blocked || graph.MayWait(page.Status) && len(page.Dependencies) > 0 {
		vertices, err := v.vertices()
		if err != nil {
			return err
		}
		if page.Chain = graph.Chain(vertices, page.Address); page.Chain != nil {
			root = &page.Chain[len(page.Chain)-1]
		}
	}
	page.Cause, err = v.lastFailure(root)
	return err
}

// vertices returns the environment's graph, with each resource's standing.
func (v *visit) vertices() ([]resourcedb.Vertex, error) {
	vertices, err := v.service.Inspect.GetGraph(v.ctx, v.caller, v.Env.Name)
	for i := range vertices {
		vertices[i].Summary = standing(vertices[i].Summary)
	}
	return vertices, err
}

// resolveButtons offers to say what became of a create that was cut off, or that failed half way.
func (v *visit) resolveButtons(r inspect.ResourceDetail) (buttons []button) {
	address := string(r.Address)
	if r.Tainted && r.Running == "" {
		return v.decision(button{
			Label: "Untaint", Verb: untaint, Target: address, Confirm: "Keep the object of " + address + ", and bring it to its declaration?",
		}, "Propose to untaint")
	}
	if r.Status != model.Uncertain {
		return nil
	}
	if r.Type != model.CommandType {
		buttons = v.decision(button{Label: "Import", Verb: adopt, Target: address, Asks: "The ID of the object that it made"}, "Propose to import")
	}
	if v.Can.Operate {
		buttons = append(buttons, button{
			Label: "It made nothing: run it again", Verb: createAgain, Target: address,
			Confirm: "Run the create of " + address + " again? If the first one did its work, it is done twice.",
		})
	}
	return buttons
}

// attributes lays out an object, leaving out what is null.
func attributes(object string) (all []attribute) {
	var values map[string]json.RawMessage
	if json.Unmarshal([]byte(object), &values) != nil {
		return nil // there is no object, or all of it is sensitive
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if string(values[name]) != "null" {
			all = append(all, attribute{name, layOut(values[name])})
		}
	}
	return all
}

// layOut returns a string as it is, and any other value as indented JSON.
func layOut(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil || text == "" {
		var laidOut bytes.Buffer
		_ = json.Indent(&laidOut, value, "", "  ") // no value gives no text
		text = laidOut.String()
	}
	return shorten(text, maxAttribute)
}
