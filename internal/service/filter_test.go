package service

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/resourcedb"
)

var noon = time.Date(2030, time.March, 4, 12, 0, 0, 0, time.UTC)

func (f *fixture) allResources(filter inspect.ResourceFilter, sort string) []resourcedb.Summary {
	return allPages(func(p listing.Paging) (listing.Page[resourcedb.Summary], error) {
		p.Sort = sort
		page, err := f.Inspect.ListResources(f.t.Context(), f.admin, "", filter, p)
		return page.Page, err
	})
}

func (f *fixture) allActions(filter inspect.ActionFilter, sort string) []resourcedb.Action {
	return allPages(func(p listing.Paging) (listing.Page[resourcedb.Action], error) {
		p.Sort = sort
		page, err := f.Inspect.ListActions(f.t.Context(), f.admin, "", filter, p)
		return page.Page, err
	})
}

func actedOn(a resourcedb.Action) model.Address { return a.Address }

func TestOnlyWhatIsShownPassesAnAttributeFilter(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.release()
	object := value(cty.ObjectVal(map[string]cty.Value{
		"name": cty.StringVal("a=b"), "size": cty.NumberFloatVal(1.5), "on": cty.True, "none": cty.NullVal(cty.String),
		"tags":     cty.MapVal(map[string]cty.Value{"team": cty.StringVal("web"), "x=y": cty.StringVal("")}),
		"ports":    cty.ListVal([]cty.Value{cty.NumberIntVal(80), cty.NumberIntVal(443)}),
		"zones":    cty.SetVal([]cty.Value{cty.StringVal("north")}),
		"password": cty.StringVal("hunter2").Mark(model.Sensitive),
		"echo":     cty.StringVal("db://hunter2@host"),
	}))
	r, imported := resource("x.a", "web", model.Failed), resource("x.imported", "web", model.Deployed)
	r.Current = &model.Object{State: model.State{Value: object}}
	imported.Current = &model.Object{State: model.State{Value: object, Raw: []byte("{}")}}
	stored := version(r, 1, r.Address, "")
	stored.Value = object
	// Enough come before it that the search must read on past a batch.
	all := []model.Resource{r, imported}
	for i := range listing.MaxPageSize + 5 {
		all = append(all, resource(model.Address(fmt.Sprintf("a.a[%d]", i)), "web", model.Pending))
	}
	f.commit(model.Commit{Resources: all, Versions: []model.Version{stored}, Ended: each(all, action)})

	for test, passes := range map[string]bool{
		"name=a=b": true, "size=1.5": true, "on=true": true, "tags.team=web": true, `tags["x=y"]=`: true,
		"ports=443": true, "ports[0]=80": true, "zones=north": true,
		"name=a": false, "name.more=a=b": false, "ports[1]=80": false, "tags=web": false, "none=": false, "absent=1": false,
		"password=hunter2": false, "password=(sensitive)": false, "echo=db://hunter2@host": false,
	} {
		var want []model.Address
		if passes {
			want = []model.Address{"x.a"}
		}
		tests := []string{"on=true", test}
		equal(t, "resources with "+test, each(f.allResources(inspect.ResourceFilter{Attributes: tests}, ""), addressOf), want)
		equal(t, "past resources with "+test, each(f.allResources(inspect.ResourceFilter{Attributes: tests, Release: 1}, ""), addressOf), want)
		equal(t, "actions with "+test, each(f.allActions(inspect.ActionFilter{Attributes: tests}, ""), actedOn), want)
	}

	counts := func(filter inspect.ResourceFilter) map[model.Status]int {
		filter.WithCounts = true
		return must(f.Inspect.ListResources(ctx, f.admin, "", filter, listing.Paging{Size: 1})).Counts
	}
	equal(t, "counts", counts(inspect.ResourceFilter{}), map[model.Status]int{model.Failed: 1, model.Deployed: 1, model.Pending: listing.MaxPageSize + 5})
	equal(t, "counts by attribute", counts(inspect.ResourceFilter{Attributes: []string{"on=true"}}), map[model.Status]int{model.Failed: 1})

	shown := fmt.Sprint(must(f.Inspect.GetResource(ctx, f.admin, "", "x.a")), must(f.Inspect.GetResourceAsOf(ctx, f.admin, "", "x.a", 1)),
		must(f.Inspect.ListVersions(ctx, f.admin, "", "x.a", listing.Paging{})))
	if strings.Contains(shown, "hunter2") || strings.Count(shown, `"echo":"(sensitive)"`) != 3 {
		t.Errorf("the secret is not masked: %s", shown)
	}
}

func TestActionsByDiffLevelAndTime(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	at := func(minutes int) time.Time { return noon.Add(time.Duration(minutes) * time.Minute) }
	b, a, open := action(resource("x.b", "web", "")), action(resource("x.a", "web", "")), action(resource("x.c", "web", ""))
	b.ID, a.ID = "aaaaaaa0"+b.ID[8:], "aaaaaaa1"+a.ID[8:]
	b.Started, b.Ended, a.Started, a.Ended, open.Started = at(0), at(10), at(20), at(30), at(40)
	b.Diff = []model.AttributeDiff{{Path: "tags.team", Before: `"db"`, After: `"web"`}}
	a.Diff = []model.AttributeDiff{{Path: "tags_all", Before: "null", After: "7"}}
	b.Logs = []model.LogLine{{Time: at(1), Level: model.LevelInfo, Message: "early"}, {Time: at(9), Level: model.LevelError, Message: "late"}}
	open.Ending = model.Ending{}
	f.commit(model.Commit{Ended: []model.Action{b, a}})
	f.commit(model.Commit{Started: []model.Action{open}})

	for _, c := range []struct {
		filter inspect.ActionFilter
		sort   string
		want   []model.Address
	}{
		{inspect.ActionFilter{}, "started", []model.Address{"x.b", "x.a", "x.c"}},
		{inspect.ActionFilter{}, "address", []model.Address{"x.a", "x.b", "x.c"}},
		{inspect.ActionFilter{}, "-address", []model.Address{"x.c", "x.b", "x.a"}},
		{inspect.ActionFilter{Changed: "tags"}, "", []model.Address{"x.b"}},
		{inspect.ActionFilter{Changed: `tags["team"]=db`}, "", []model.Address{"x.b"}},
		{inspect.ActionFilter{Changed: "tags=7"}, "", nil},
		{inspect.ActionFilter{Changed: "tags_all=7"}, "", []model.Address{"x.a"}},
		{inspect.ActionFilter{Level: model.LevelWarn}, "", []model.Address{"x.b"}},
		{inspect.ActionFilter{Since: at(25)}, "", []model.Address{"x.c", "x.a"}},
		{inspect.ActionFilter{Since: at(5), Until: at(20)}, "", []model.Address{"x.b"}},
	} {
		equal(t, fmt.Sprintf("%+v by %q", c.filter, c.sort), each(f.allActions(c.filter, c.sort), actedOn), c.want)
	}
	logs := func(filter inspect.ActionFilter) []model.LogLine {
		filter.Address, filter.WithLogs = "x.b", true
		return f.allActions(filter, "")[0].Logs
	}
	equal(t, "by level", logs(inspect.ActionFilter{Level: model.LevelWarn}), b.Logs[1:])
	equal(t, "since", logs(inspect.ActionFilter{Since: at(5)}), b.Logs[1:])
	equal(t, "until", logs(inspect.ActionFilter{Until: at(5)}), b.Logs[:1])

	equal(t, "one action", must(f.Inspect.GetAction(ctx, f.admin, "", "aaaaaaa0")).Action, b)
	equal(t, "by its whole id", must(f.Inspect.GetAction(ctx, f.admin, "", string(a.ID))).ID, a.ID)
	fails(t, errOf(f.Inspect.GetAction(ctx, f.admin, "", "aaaaaaa")), errors.NotValid, "give more of the id")
	fails(t, errOf(f.Inspect.GetAction(ctx, f.admin, "", "aaaaaaa2")), errors.NotFound, "log_retention")
}

func TestEventsAreDependenciesActionsSinceTheLastSuccess(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	r := resource("x.old", "web", model.Deployed)
	r.Needs = []model.Address{"x.one[1]", "module.m[*].x.all[*]"}
	run := func(addresses ...model.Address) {
		f.commit(model.Commit{Ended: each(addresses, func(a model.Address) model.Action { return action(resource(a, "web", "")) })})
	}
	events := func(address string) []model.Address {
		return each(f.allActions(inspect.ActionFilter{EventsFor: address}, "started"), actedOn)
	}
	f.commit(model.Commit{Resources: []model.Resource{r, resource("x.alone", "web", model.Pending)}})
	run("x.one[1]")
	equal(t, "before any success", events("x.old"), []model.Address{"x.one[1]"})

	success, failure := action(r), action(r)
	failure.Status = model.Failed
	f.commit(model.Commit{Started: []model.Action{success}})
	run("module.m[0].x.all[3]", "x.one[2]", "module.m[0].x.allow", "module.m.x.all")
	f.commit(model.Commit{Ended: []model.Action{success, failure}})
	r.Address = "x.new"
	f.commit(model.Commit{Resources: []model.Resource{r}})
	equal(t, "after a success, a failure and a rename", events("x.new"), []model.Address{"module.m[0].x.all[3]", "module.m.x.all"})
	equal(t, "with no dependencies", events("x.alone"), nil)
}

func TestFollowingActionsResumesWithoutGapOrRepeat(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	wanted, other := resource("x.a", "web", ""), resource("x.b", "web", "")
	f.commit(model.Commit{Ended: []model.Action{action(wanted)}})
	cursor := must(f.Inspect.ListActions(t.Context(), f.admin, "", inspect.ActionFilter{}, listing.Paging{})).Follow
	var want, got []model.ActionID
	end := func(n int) {
		ended := []model.Action{action(other)}
		for range n {
			ended = append(ended, action(wanted))
			want = append(want, ended[len(ended)-1].ID)
		}
		f.commit(model.Commit{Ended: ended})
	}
	end(101)                              // one more than a batch
	for _, live := range []int{0, 2, 1} { // each call breaks off after one batch
		err := f.Inspect.FollowActions(t.Context(), f.admin, "", inspect.ActionFilter{Address: "x.a"}, cursor, func(actions []resourcedb.Action, next string) error {
			if cursor = next; len(actions) == 0 {
				end(live)
				return nil
			}
			got = append(got, each(actions, func(a resourcedb.Action) model.ActionID { return a.ID })...)
			return context.Canceled
		})
		fails(t, err, context.Canceled, "")
	}
	equal(t, "actions", got, want)
}
