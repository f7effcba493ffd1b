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
	Inputs  []inputChange
	Totals  []changeTotal
	Origin  commit
	Buttons []button
	// One of these two is shown.
	Timeline *timeline
	Changes  []inspect.ResourceChange
	Next     string
}

type changeTotal struct {
	Change model.Change
	Count  int
}

type inputChange struct {
	Kind string
	inspect.InputChange
}

// Sign is the change as a diff writes it.
func (c inputChange) Sign() string { return signs[c.Op] }

func (v *visit) release() (page releasePage, err error) {
	name := v.Env.Name
	n, err := v.number("number", "release")
	if err != nil {
		return page, err
	}
	if page.ReleaseDetail, err = v.service.Inspect.GetRelease(v.ctx, v.caller, name, n); err != nil {
		return page, err
	}
	v.Title, page.Previous = "Release "+strconv.Itoa(n), n-1
	if err := v.describeRelease(&page); err != nil {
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

// describeRelease adds what both views of a release show.
func (v *visit) describeRelease(page *releasePage) (err error) {
	if page.Inputs, err = v.inputsOf(page.Number); err != nil {
		return err
	}
	counts, err := v.service.Inspect.CountChanges(v.ctx, v.caller, v.Env.Name, page.Number)
	if err != nil {
		return err
	}
	for _, change := range []model.Change{model.Destroyed, model.Replaced, model.Updated, model.Created} {
		if counts[change] > 0 {
			page.Totals = append(page.Totals, changeTotal{change, counts[change]})
		}
	}
	if v.Can.Plan && page.Number < v.Env.LastRelease && len(page.Files) > 0 {
		page.Buttons = []button{{Label: "Plan a rollback to this", Verb: rollBack, Target: strconv.Itoa(page.Number)}}
	}
	source, err := v.source()
	page.Origin = commit{releasedb.Commit{ID: page.Commit, Author: page.CommitAuthor}, commitLink(source, page.Commit)}
	return err
}

// inputsOf compares a release with the one before it, if there is one.
func (v *visit) inputsOf(release int) ([]inputChange, error) {
	if release < 2 {
		return nil, nil
	}
	inputs, err := v.service.Inspect.CompareInputs(v.ctx, v.caller, v.Env.Name, release-1, release)
	return inputChanges(inputs), err
}

func inputChanges(inputs inspect.Comparison) (all []inputChange) {
	add := func(kind string, changes []inspect.InputChange) {
		for _, change := range changes {
			all = append(all, inputChange{kind, change})
		}
	}
	add("file", inputs.Files)
	add("variable", inputs.Variables)
	add("provider", inputs.Providers)
	return all
}
