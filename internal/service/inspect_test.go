package service

import (
	"testing"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/resourcedb"
)

func TestEnvironmentsComeChangeAndGo(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	for _, name := range []string{"prod", "a"} {
		equal(t, "settings", must(f.Deploy.CreateEnvironment(ctx, f.admin, name)).Settings, model.DefaultSettings())
	}
	fails(t, errOf(f.Deploy.CreateEnvironment(ctx, f.admin, "prod")), errors.AlreadyExists, "prod")
	fails(t, errOf(f.Deploy.CreateEnvironment(ctx, f.admin, "a.b")), errors.NotValid, "a.b")
	fails(t, errOf(f.Deploy.GetEnvironment(ctx, f.admin, "no\x00ne")), errors.NotFound, "reeve env list")
	listed := allPages(func(p listing.Paging) (listing.Page[state.Environment], error) {
		return f.Deploy.ListEnvironments(ctx, f.admin, p)
	})
	equal(t, "names", each(listed, func(e state.Environment) string { return e.Name }), []string{"a", "default", "prod"})

	set := func(name, value string, halted *bool) error {
		return errOf(f.Deploy.UpdateEnvironment(ctx, f.admin, "prod", state.EnvironmentChange{Settings: map[string]string{name: value}, Halted: halted}))
	}
	ok(t, set("parallelism", "3", new(true)))
	ok(t, set("workspace", "blue", nil))
	fails(t, set("parallelism", "0", new(false)), errors.NotValid, "from 1 to 1000")
	prod := must(f.Deploy.GetEnvironment(ctx, f.admin, "prod"))
	if !prod.Halted || prod.Settings["parallelism"] != "3" || prod.Settings["workspace"] != "blue" {
		t.Errorf("got %+v", prod)
	}

	token, _, err := f.Accounts.CreateJoinToken(ctx, f.admin, "prod", accessdb.JoinTerms{Name: "web"})
	ok(t, err)
	credential := must(f.Accounts.Join(ctx, f.signIn(token), ""))
	fails(t, f.Deploy.DeleteEnvironment(ctx, f.admin, "default"), state.ErrInUse, "always exists")
	ok(t, f.Deploy.DeleteEnvironment(ctx, f.admin, "prod"))
	if must(f.Deploy.CreateEnvironment(ctx, f.admin, "prod")).UUID == prod.UUID {
		t.Error("the id was reused")
	}
	fails(t, errOf(f.Gate.Authenticate(ctx, credential.String())), errors.Unauthorized, "does not know")
}

func TestAgentsIncludeThoseThatNeverJoined(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	must(f.Accounts.EnrolLocalAgent(ctx, f.env, "default"))
	must(f.Accounts.EnrolLocalAgent(ctx, f.env, "idle"))
	f.commit(model.Commit{
		Resources: []model.Resource{resource("x.a", "web", model.Pending), resource("x.b", "web", model.Pending), resource("x.c", "", model.Pending)},
		Presence:  []model.Presence{{Agent: "default", Connected: true, Hello: model.Hello{Hostname: "h", Version: "v"}}},
	})
	ok(t, f.Operate.PauseAgent(ctx, f.admin, "", "web", true))
	fails(t, f.Operate.PauseAgent(ctx, f.admin, "", "wbe", true), errors.NotFound, "wbe")

	want := []agentdb.Agent{
		{Environment: f.env, Name: "default", Joined: true, Seen: true, Connected: true, Hostname: "h", Version: "v"},
		{Environment: f.env, Name: "idle", Joined: true},
		{Environment: f.env, Name: "web", Paused: true, PausedBy: model.Stamp{Actor: "admin"}},
	}
	got := allPages(func(p listing.Paging) (listing.Page[agentdb.Agent], error) {
		return f.Operate.ListAgents(ctx, f.admin, "", p)
	})
	equal(t, "whether a time is missing", got[0].Since.IsZero() || got[2].PausedBy.Time.IsZero(), false)
	got[0].Since, got[2].PausedBy.Time = time.Time{}, time.Time{}
	equal(t, "agents", got, want)

	ok(t, f.db.Renew(ctx, "one", nil, -time.Second))
	ok(t, f.Operate.PauseAgent(ctx, f.admin, "", "web", false))
	want[0].Connected, want[2].Paused, want[2].PausedBy = false, false, model.Stamp{}
	equal(t, "with no live owner", must(f.Inspect.GetStatus(ctx, f.admin, "")).Environments[0].Agents, want)
	ok(t, errOf(f.Accounts.Join(ctx, f.signIn(f.joinToken("w*")), "web")))
}

func TestWorkersAreListedParentsFirst(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.tree.workers = []actors.Status{{Path: "env/a-b"}, {Path: "env/a/scheduler"}, {Path: "database"}, {Path: "env/a"}}
	listed := allPages(func(p listing.Paging) (listing.Page[actors.Status], error) {
		return f.Operate.ListWorkers(ctx, f.admin, p)
	})
	equal(t, "paths", each(listed, func(s actors.Status) string { return s.Path }), []string{"database", "env/a", "env/a/scheduler", "env/a-b"})
	equal(t, "in the status", must(f.Inspect.GetAllStatus(ctx, f.admin)).Workers, listed)
	ok(t, f.Operate.RestartWorker(ctx, f.admin, "env/a"))
	equal(t, "restarts", f.tree.restarts, []string{"env/a: restarted by admin"})
}

func TestListsAreFilteredAndRefuseBadInput(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	all := []model.Resource{resource("x.a[1]", "web-1", model.Deployed), resource("x.a[10]", "web-2", model.Failed), resource("x.b", "db", model.Deployed)}
	ended := each(all, action)
	ended[1].Status, ended[1].Kind, ended[1].Change, ended[1].Cause, ended[1].Release = model.Failed, model.KindRepair, model.Unchanged, model.CauseDrift, 2
	f.commit(model.Commit{Resources: all, Ended: ended})

	resources := func(filter inspect.ResourceFilter) []model.Address {
		return each(allPages(func(p listing.Paging) (listing.Page[resourcedb.Summary], error) {
			page, err := f.Inspect.ListResources(ctx, f.admin, "", filter, p)
			return page.Page, err
		}), addressOf)
	}
	equal(t, "all", resources(inspect.ResourceFilter{}), []model.Address{"x.a[1]", "x.a[10]", "x.b"})
	equal(t, "a block", resources(inspect.ResourceFilter{Address: "x.a", Statuses: []model.Status{model.Failed}}), []model.Address{"x.a[10]"})
	equal(t, "globs", resources(inspect.ResourceFilter{Address: "*[1]", Agent: "web*"}), []model.Address{"x.a[1]"})

	actions := func(filter inspect.ActionFilter) []resourcedb.Action {
		return allPages(func(p listing.Paging) (listing.Page[resourcedb.Action], error) {
			page, err := f.Inspect.ListActions(ctx, f.admin, "", filter, p)
			return page.Page, err
		})
	}
	where := func(a resourcedb.Action) model.Address { return a.Address }
	equal(t, "newest first", each(actions(inspect.ActionFilter{}), where), []model.Address{"x.b", "x.a[10]", "x.a[1]"})
	for _, filter := range []inspect.ActionFilter{
		{Address: "x.a[10]"}, {Agent: "*-2"}, {Status: model.Failed}, {Kind: model.KindRepair},
		{Change: model.Unchanged}, {Cause: model.CauseDrift}, {Release: 2, Type: "terraform_data"},
	} {
		equal(t, "filtered", each(actions(filter), where), []model.Address{"x.a[10]"})
	}
	equal(t, "logs not asked for", actions(inspect.ActionFilter{Address: "x.b"})[0].Logs, nil)
	equal(t, "logs", actions(inspect.ActionFilter{Address: "x.b", WithLogs: true})[0].Logs, ended[2].Logs)

	list := func(filter inspect.ResourceFilter, p listing.Paging) error {
		return errOf(f.Inspect.ListResources(ctx, f.admin, "", filter, p))
	}
	fails(t, list(inspect.ResourceFilter{Statuses: []model.Status{"broken"}}, listing.Paging{}), errors.NotValid, "failed, uncertain")
	fails(t, list(inspect.ResourceFilter{Address: "x"}, listing.Paging{}), errors.NotValid, "pattern")
	fails(t, list(inspect.ResourceFilter{}, listing.Paging{Size: listing.MaxPageSize + 1}), errors.NotValid, "1000")
	fails(t, list(inspect.ResourceFilter{}, listing.Paging{Cursor: "AAAAAAAAAA"}), errors.NotValid, "cursor")
	fails(t, errOf(f.Inspect.ListActions(ctx, f.admin, "", inspect.ActionFilter{Change: "made"}, listing.Paging{})), errors.NotValid, "none, created")
}

func TestSensitiveValuesAreShownOnlyOnRequest(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	secret := cty.StringVal("hunter2").Mark(model.Sensitive)
	object := value(cty.ObjectVal(map[string]cty.Value{
		"name": cty.StringVal("<a>"), "size": cty.NumberIntVal(1 << 62), "none": cty.NullVal(cty.Bool),
		"list": cty.ListVal([]cty.Value{cty.StringVal("x"), secret}), "set": cty.SetVal([]cty.Value{secret}),
	}))
	r := resource("x.a[0]", "default", model.Skipped)
	r.Current, r.Needs = &model.Object{State: model.State{Value: object, Tainted: true}}, []model.Address{"x.b[*]", "x.gone"}
	f.commit(model.Commit{
		Resources: []model.Resource{r, resource("x.b[0]", "default", model.Deployed), resource("x.b[1]", "default", model.Failed)},
		Outputs: map[string]model.Output{
			"plain":    {Value: value(cty.ListVal([]cty.Value{cty.NumberFloatVal(1.5)}))},
			"declared": {Value: value(cty.StringVal("hunter2")), Sensitive: true},
			"derived":  {Value: value(secret)},
			"unknown":  {Value: value(cty.UnknownVal(cty.String))},
		},
	})

	detail := must(f.Inspect.GetResource(ctx, f.admin, "", "x.a[0]"))
	equal(t, "attributes", detail.Attributes, `{"list":["x","(sensitive)"],"name":"<a>","none":null,"set":"(sensitive)","size":4611686018427387904}`)
	equal(t, "tainted", detail.Tainted, true)
	equal(t, "dependencies", detail.Dependencies, []inspect.Dependency{{Address: "x.b[*]", Status: model.Failed}, {Address: "x.gone", Status: ""}})
	fails(t, errOf(f.Inspect.GetResource(ctx, f.admin, "", "x.a")), errors.NotFound, "such as 'x.a[0]'")
	fails(t, errOf(f.Inspect.GetResource(ctx, f.admin, "", "x.z")), errors.NotFound, "no resource x.z")

	for show, text := range map[bool]string{false: "", true: `"hunter2"`} {
		equal(t, "outputs", must(f.Inspect.GetOutputs(ctx, f.admin, "", show)), map[string]inspect.Output{
			"plain": {JSON: "[1.5]", Type: `["list","number"]`, Sensitive: false}, "declared": {JSON: text, Type: `"string"`, Sensitive: true}, "derived": {JSON: text, Type: `"string"`, Sensitive: true},
		})
	}
}
