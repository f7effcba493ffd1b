package service

import (
	"fmt"
	"strings"
	"testing"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/releasedb"
)

// version is r at an address with an input, or with no object if that is empty.
func version(r model.Resource, release int, address model.Address, input string) model.Version {
	v := model.Version{Resource: r.ID, Address: address, Type: r.Type, Agent: r.Agent, Release: release, Time: noon}
	if input != "" {
		v.Value = value(cty.ObjectVal(map[string]cty.Value{"input": cty.StringVal(input)}))
	}
	return v
}

func spellChange(c inspect.ResourceChange) string {
	return strings.Join(strings.Fields(fmt.Sprint(c.FormerAddress, " ", c.Address, " ", c.Transition, " ", c.BeforeJSON, " ", c.AfterJSON)), " ")
}

// fourReleases has a rename, a value that comes back, and an address that is used twice.
func fourReleases(t *testing.T) *fixture {
	t.Parallel()
	f := newFixture(t)
	a, b, again, c := resource("x.new", "web", model.Deployed), resource("x.b", "db", model.Deployed),
		resource("x.b", "db", model.Deployed), resource("x.c", "db", model.Deployed)
	for range 4 {
		f.release()
	}
	for _, versions := range [][]model.Version{
		{version(a, 1, "x.old", "1"), version(b, 1, "x.b", "1"), version(c, 1, "x.c", "1")},
		{version(a, 2, "x.old", "2"), version(c, 2, "x.c", "2")},
		{version(a, 2, "x.old", "3"), version(b, 2, "x.b", "")},
		{version(a, 4, "x.new", "3"), version(again, 4, "x.b", "4"), version(c, 4, "x.c", "1")},
	} {
		f.commit(model.Commit{Versions: versions})
	}
	f.commit(model.Commit{Resources: []model.Resource{a, again, c, resource("x.d[0]", "db", model.Pending)}})
	return f
}

func TestHistoryFollowsRenamesAndOutlivesItsResource(t *testing.T) {
	f, ctx := fourReleases(t), t.Context()
	history := func(address string) []string {
		return each(allPages(func(p listing.Paging) (listing.Page[inspect.Version], error) {
			return f.Inspect.ListVersions(ctx, f.admin, "", address, p)
		}), func(v inspect.Version) string {
			until := ""
			if v.UntilRelease != nil {
				until = fmt.Sprint(*v.UntilRelease)
			}
			return fmt.Sprintf("%d-%s %s", v.Release, until, spellChange(v.Change))
		})
	}
	renamed := []string{
		`4- x.old x.new moved {"input":"3"} {"input":"3"}`,
		`2-4 x.old updated {"input":"2"} {"input":"3"}`,
		`2-2 x.old updated {"input":"1"} {"input":"2"}`,
		`1-2 x.old created {"input":"1"}`,
	}
	equal(t, "by its address", history("x.new"), renamed)
	equal(t, "by its former address", history("x.old"), renamed)
	equal(t, "made twice", history("x.b"), []string{`4- x.b created {"input":"4"}`, `2- x.b removed {"input":"1"}`, `1-2 x.b created {"input":"1"}`})
	equal(t, "with no object yet", history("x.d[0]"), nil)
	fails(t, errOf(f.Inspect.ListVersions(ctx, f.admin, "", "x.d", listing.Paging{})), errors.NotFound, "such as 'x.d[0]'")
	fails(t, errOf(f.Inspect.ListVersions(ctx, f.admin, "", "x.z", listing.Paging{})), errors.NotFound, "no resource x.z")
}

func TestResourcesAsOfARelease(t *testing.T) {
	f, ctx := fourReleases(t), t.Context()
	for _, c := range []struct {
		filter inspect.ResourceFilter
		sort   string
		want   []model.Address
	}{
		{inspect.ResourceFilter{Release: 1}, "", []model.Address{"x.b", "x.c", "x.old"}},
		{inspect.ResourceFilter{Release: 3}, "", []model.Address{"x.c", "x.old"}},
		{inspect.ResourceFilter{Release: 4}, "-address", []model.Address{"x.new", "x.c", "x.b"}},
		{inspect.ResourceFilter{Release: 4, Address: "x.old"}, "", nil},
		{inspect.ResourceFilter{Release: 1, Agent: "w*"}, "", []model.Address{"x.old"}},
		{inspect.ResourceFilter{Release: 2, Attributes: []string{"input=2"}}, "", []model.Address{"x.c"}},
	} {
		equal(t, fmt.Sprintf("%+v", c.filter), each(f.allResources(c.filter, c.sort), addressOf), c.want)
	}
	equal(t, "attributes", must(f.Inspect.GetResourceAsOf(ctx, f.admin, "", "x.old", 3)).Attributes, `{"input":"3"}`)
	fails(t, errOf(f.Inspect.GetResourceAsOf(ctx, f.admin, "", "x.old", 4)), errors.NotFound, "no object at x.old as of release 4")
	fails(t, errOf(f.Inspect.GetResourceAsOf(ctx, f.admin, "", "x.b", 2)), errors.NotFound, "no object at x.b")
}

func TestReleasesAreComparedEitherWay(t *testing.T) {
	f, ctx := fourReleases(t), t.Context()
	between := func(from, to int) []string {
		return each(allPages(func(p listing.Paging) (listing.Page[inspect.ResourceChange], error) {
			comparison, err := f.Inspect.CompareReleases(ctx, f.admin, "", from, to, p)
			return comparison.Page, err
		}), spellChange)
	}
	equal(t, "1 to 2", between(1, 2), []string{
		`x.b removed {"input":"1"}`, `x.c updated {"input":"1"} {"input":"2"}`, `x.old updated {"input":"1"} {"input":"3"}`,
	})
	equal(t, "2 to 3", between(2, 3), nil)
	equal(t, "4 to 3", between(4, 3), []string{
		`x.b removed {"input":"4"}`, `x.c updated {"input":"1"} {"input":"2"}`, `x.new x.old moved {"input":"3"} {"input":"3"}`,
	})
	if all := strings.Join(between(1, 4), "\n"); strings.Contains(all, "x.c") || strings.Count(all, "x.b") != 2 {
		t.Errorf("from 1 to 4:\n%s", all)
	}

	draft := f.draft(`variable "password" {}`)
	draft.Variables = map[string]model.Value{"password": value(cty.StringVal("hunter2"))}
	must(f.Deploy.CreateRelease(ctx, f.admin, "", draft))
	comparison := must(f.Inspect.CompareReleases(ctx, f.admin, "", 4, 5, listing.Paging{}))
	equal(t, "files", comparison.Files, []inspect.InputChange{{Name: "main.tf", Op: diff.Change}})
	equal(t, "variables", comparison.Variables, []inspect.InputChange{{Name: "password", Op: diff.Add}})
	detail := must(f.Inspect.GetRelease(ctx, f.admin, "", 5))
	equal(t, "names", [][]string{detail.Files, detail.Variables}, [][]string{{"main.tf"}, {"password"}})

	f.commit(model.Commit{Progress: progress(4, model.ReleaseFailed)})
	numbers := func(filter releasedb.ReleaseQuery, sort string) []int {
		return each(allPages(func(p listing.Paging) (listing.Page[releasedb.ReleaseSummary], error) {
			p.Sort = sort
			return f.Inspect.ListReleases(ctx, f.admin, "", filter, p)
		}), func(r releasedb.ReleaseSummary) int { return r.Number })
	}
	equal(t, "newest first", numbers(releasedb.ReleaseQuery{Author: "admin"}, ""), []int{5, 4, 3, 2, 1})
	equal(t, "superseded", numbers(releasedb.ReleaseQuery{Status: model.ReleaseSuperseded}, "number"), []int{1, 2, 3})
}

func TestAVersionKeepsTheCauseOfItsAction(t *testing.T) {
	t.Parallel()
	f, r := newFixture(t), resource("x.a", "default", model.Deployed)
	for _, cause := range []model.Cause{model.CauseRelease, model.CauseRelation} {
		a, v := action(r), version(r, 1, r.Address, string(cause))
		a.Cause, v.Action = cause, a.ID
		f.commit(model.Commit{Resources: []model.Resource{r}, Ended: []model.Action{a}, Versions: []model.Version{v}})
	}
	versions := must(f.Inspect.ListVersions(t.Context(), f.admin, "", "x.a", listing.Paging{})).Items
	equal(t, "the causes", each(versions, func(v inspect.Version) model.Cause { return v.Change.Cause }), []model.Cause{model.CauseRelation, model.CauseRelease})
	equal(t, "the actions of a relation", len(must(f.Inspect.ListActions(t.Context(), f.admin, "", inspect.ActionFilter{Cause: model.CauseRelation}, listing.Paging{})).Items), 1)
}
