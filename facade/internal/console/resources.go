package console

import (
	"strings"

	"github.com/juju/errors"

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

func (v *visit) resources() (page resourcesPage, err error) {
	v.Title = "Resources"
	filter := inspect.ResourceFilter{Address: v.get("address"), Search: v.get("q"), Agent: v.get("agent"), Type: strings.ToLower(v.get("type")), WithCounts: true}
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
