package console

import (
	"strconv"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/releasedb"
)

func (v *visit) releases() (listing.Page[releasedb.ReleaseSummary], error) {
	v.Title = "Releases"
	return v.service.Inspect.ListReleases(v.ctx, v.caller, v.Env.Name, releasedb.ReleaseQuery{}, v.paging())
}

const changesPerPage = 25

type releasePage struct {
	inspect.ReleaseDetail
	Previous int // 0 for the first
	// Inputs holds the files, variables and providers that differ from the previous release's.
	Inputs []inputChange
	// One of these two is shown.
	Timeline *timeline
	Changes  []inspect.ResourceChange
	Next     string
}

type inputChange struct {
	Kind string
	inspect.InputChange
}

// Sign is the change as a diff writes it.
func (c inputChange) Sign() string { return signs[c.Op] }

func (v *visit) release() (page releasePage, err error) {
	name := v.Env.Name
	n, err := strconv.Atoi(v.get("number"))
	if err != nil {
		return page, invalid("%q is not the number of a release", v.get("number"))
	}
	if page.ReleaseDetail, err = v.service.Inspect.GetRelease(v.ctx, v.caller, name, n); err != nil {
		return page, err
	}
	v.Title, page.Previous = "Release "+strconv.Itoa(n), n-1
	if page.Inputs, err = v.inputChanges(n); err != nil {
		return page, err
	}
	if v.get("show") == "changes" && page.Previous > 0 {
		changes, err := v.service.Inspect.CompareReleases(v.ctx, v.caller, name, page.Previous, n,
			listing.Paging{Size: changesPerPage, Cursor: v.get("cursor")})
		page.Changes, page.Next = changes.Items, changes.Next
		return page, err
	}
	paging := v.paging()
	paging.Sort = "started"
	actions, err := v.listActions(inspect.ActionFilter{Release: n, Status: model.Status(v.get("status"))}, paging)
	page.Timeline, page.Next = newTimeline(actions.Items, page.Created, time.Now()), actions.Next
	return page, err
}

// inputChanges compares a release with the one before it, if there is one.
func (v *visit) inputChanges(release int) (all []inputChange, err error) {
	if release < 2 {
		return nil, nil
	}
	inputs, err := v.service.Inspect.CompareInputs(v.ctx, v.caller, v.Env.Name, release-1, release)
	add := func(kind string, changes []inspect.InputChange) {
		for _, change := range changes {
			all = append(all, inputChange{kind, change})
		}
	}
	add("file", inputs.Files)
	add("variable", inputs.Variables)
	add("provider", inputs.Providers)
	return all, err
}
