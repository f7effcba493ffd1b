package console

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/console/graph"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/resourcedb"
)

type resourcesPage struct {
	listing.Page[resourcedb.Summary]
	// Counts is of all that pass the filters other than the status.
	Counts map[model.Status]int
	// Problem says what is wrong with a filter. The form stays, for it to be mended.
	Problem string
}

// addressFilter takes a block, a module or a glob as it is, and looks for other text
// anywhere in an address.
func (v *visit) addressFilter() string {
	if exact := v.get("address"); exact != "" {
		return exact
	}
	return contains(v.get("q"))
}

func contains(text string) string {
	return either(text == "" || strings.Contains(text, "*"), text, "*"+text+"*")
}

func (v *visit) resources() (page resourcesPage, err error) {
	v.Title = "Resources"
	filter := inspect.ResourceFilter{Address: v.addressFilter(), Agent: v.get("agent"), Type: v.get("type"), WithCounts: true}
	if attribute := v.get("attribute"); attribute != "" {
		filter.Attributes = []string{attribute}
	}
	counted, err := v.service.Inspect.ListResources(v.ctx, v.caller, v.Env.Name, filter, listing.Paging{Size: pageSize})
	page.Page, page.Counts = counted.Page, counted.Counts
	if status := v.get("status"); err == nil && (status != "" || v.get("cursor") != "") {
		filter.WithCounts = false
		if status != "" {
			filter.Statuses = []model.Status{model.Status(status)}
		}
		var listed inspect.ResourcePage
		listed, err = v.service.Inspect.ListResources(v.ctx, v.caller, v.Env.Name, filter, v.paging())
		page.Page = listed.Page
	}
	if errors.Is(err, errors.NotValid) {
		page.Problem, err = err.Error(), nil
	}
	return page, err
}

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
	// action with which that failed.
	Chain    []resourcedb.Summary
	Cause    *resourcedb.Action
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

	if page.Status == model.Blocked || graph.MayWait(page.Status) && len(page.Dependencies) > 0 {
		vertices, err := v.service.Inspect.GetGraph(v.ctx, v.caller, name)
		if err != nil {
			return page, err
		}
		page.Chain = graph.Chain(vertices, address)
		if page.Chain != nil {
			if page.Cause, err = v.lastFailure(page.Root()); err != nil {
				return page, err
			}
		}
	}
	return page, v.addOpenLogs(page.Actions.Items)
}

// attributes lays out an object, leaving out what is null.
func attributes(object string) (all []attribute) {
	var values map[string]json.RawMessage
	if json.Unmarshal([]byte(object), &values) != nil {
		return nil // there is no object, or all of it is sensitive
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		var text string
		if string(values[name]) == "null" {
			continue
		} else if json.Unmarshal(values[name], &text) != nil || text == "" {
			var laidOut bytes.Buffer
			_ = json.Indent(&laidOut, values[name], "", "  ") // it has just been parsed
			text = laidOut.String()
		}
		all = append(all, attribute{name, shorten(text, maxAttribute)})
	}
	return all
}
