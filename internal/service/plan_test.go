package service

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

func (f *fixture) plan(found model.Plan) deploy.Plan {
	f.t.Helper()
	f.tree.plan = found
	return must(f.Deploy.PlanRelease(f.t.Context(), f.admin, "", f.draft(`resource "terraform_data" "a" {}`)))
}

func TestAPlanApprovesWhatItShowedAndKeepsItsRelease(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.tree.builds = map[model.ProviderSource]model.ProviderBuild{"hashicorp/null": {
		Source: "hashicorp/null", Build: "planned",
		Schema: &model.ProviderSchema{Config: &model.Block{}, Resources: model.Types{"null_resource": &model.Schema{Block: &model.Block{}}}},
	}}
	f.tree.plan.Changes = []model.PlannedChange{
		{Address: "x.created", Agent: "web", Intent: model.IntentCreate},
		{Address: "x.destroyed", Intent: model.IntentDestroy, Destroys: true},
		{Address: "x.maybe", Intent: model.IntentUnknown, Destroys: true},
		{Address: "x.precious", Intent: model.IntentUnknown, Destroys: true, Prevented: true},
		{Address: "x.replaced", Intent: model.IntentReplace, Destroys: true},
		{Address: "x.unplanned", Agent: "db", Intent: model.IntentUnplanned, Destroys: true},
	}
	f.tree.plan.Approval = model.Approval{
		Addresses: []model.Address{"x.destroyed", "x.maybe", "x.replaced"},
		Changes:   []model.Address{"x.created", "x.replaced"},
		Recreates: []model.Address{"x.created"},
		Pins:      map[model.Address]model.Pin{"data.x.y": {Inputs: "inputs", State: model.State{Value: value(cty.StringVal("hunter3"))}}},
	}
	ok(t, f.Operate.Attach(ctx, f.signIn(must(f.Accounts.EnrolLocalAgent(ctx, f.env, "db"))), model.Hello{}, nil))
	f.commit(model.Commit{Presence: []model.Presence{{Agent: "db", Hello: model.Hello{Journal: "j"}}}})
	draft := f.draft("variable \"v\" {}\nresource \"null_resource\" \"a\" {}")
	draft.Variables = map[string]model.Value{"v": value(cty.StringVal("hunter2"))}
	plan := must(f.Deploy.PlanRelease(ctx, f.admin, "", draft))
	equal(t, "the agents to join", plan.AbsentAgents, []string{"web"})
	fails(t, errOf(releasedb.LatestRelease(ctx, f.db, f.env)), errors.NotFound, "no release")

	f.tree.builds = nil
	must(f.Deploy.UpdateEnvironment(ctx, f.admin, "", state.EnvironmentChange{Settings: map[string]string{"workspace": "later"}}))
	must(f.Deploy.ApplyPlan(ctx, f.admin, "", plan.Ticket, "why"))
	want := f.tree.planned
	want.Author, want.Message = "admin", "why"
	want.Approval = f.tree.plan.Approval
	equal(t, "the release", must(releasedb.LatestRelease(ctx, f.db, f.env)), want)
	fails(t, errOf(f.Deploy.ApplyPlan(ctx, f.admin, "", plan.Ticket, "")), state.ErrStale, "release 1 came after")
}

func TestAPlanWithAnErrorHasNoTicket(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for words, found := range map[string]model.Plan{
		"x.a could not be planned: no": {Changes: []model.PlannedChange{{Address: "x.a", Intent: model.IntentFail, Reason: "no"}}},
		"prevent_destroy":              {Changes: []model.PlannedChange{{Address: "x.a", Intent: model.IntentReplace, Destroys: true, Prevented: true}}},
		"a bad output":                 {Faults: []string{"a bad output"}},
	} {
		if plan := f.plan(found); plan.Ticket != nil || !strings.Contains(strings.Join(plan.Errors, "\n"), words) {
			t.Errorf("want no ticket and %q, got %+v", words, plan)
		}
	}
}

func TestATicketOpensOnlyWholeAndWhereItWasMade(t *testing.T) {
	t.Parallel()
	f, elsewhere, ctx := newFixture(t), newFixture(t), t.Context()
	ticket := f.plan(model.Plan{}).Ticket
	fails(t, errOf(elsewhere.Deploy.ApplyPlan(ctx, elsewhere.admin, "", ticket, "")), errors.NotValid, "another controller")
	for _, at := range []int{0, len(ticket) / 2, len(ticket) - 1} {
		altered := bytes.Clone(ticket)
		altered[at] ^= 1
		fails(t, errOf(f.Deploy.ApplyPlan(ctx, f.admin, "", altered, "")), errors.NotValid, "altered")
		fails(t, errOf(f.Deploy.ApplyPlan(ctx, f.admin, "", ticket[:at], "")), errors.NotValid, "altered")
	}

	must(f.Deploy.CreateEnvironment(ctx, f.admin, "other"))
	fails(t, errOf(f.Deploy.ApplyPlan(ctx, f.admin, "other", ticket, "")), errors.NotValid, "for the environment default, not for other")
	forOther := must(f.Deploy.PlanRelease(ctx, f.admin, "other", deploy.Draft{Destroy: true})).Ticket
	ok(t, f.Deploy.DeleteEnvironment(ctx, f.admin, "other"))
	must(f.Deploy.CreateEnvironment(ctx, f.admin, "other"))
	fails(t, errOf(f.Deploy.ApplyPlan(ctx, f.admin, "other", forOther, "")), errors.NotValid, "an earlier environment")
}

func TestAStateImportOutdatesAPlanAndDelaysTheNext(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	before := f.plan(model.Plan{})
	id, _, err := releasedb.AddRequest(ctx, f.db, f.env, model.Request{Kind: model.RequestAdopt})
	ok(t, err)
	fails(t, errOf(f.Deploy.ApplyPlan(ctx, f.admin, "", before.Ticket, "")), state.ErrStale, "state was imported")

	env := must(f.db.Environment(ctx, f.env))
	gone, cancel := context.WithCancel(ctx)
	cancel()
	fails(t, await.Import(gone, f.db, env), context.Canceled, "")
	f.commit(model.Commit{Progress: &model.Progress{Request: id}})
	ok(t, await.Import(ctx, f.db, env))
	must(f.Deploy.ApplyPlan(ctx, f.admin, "", f.plan(model.Plan{}).Ticket, ""))
}

func TestNoSecretLeavesInAPlan(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	secret, plain := func(s string) cty.Value { return cty.StringVal(s).Mark(model.Sensitive) }, cty.StringVal
	object := func(input, output cty.Value) model.Value {
		return value(cty.ObjectVal(map[string]cty.Value{"input": input, "output": output, "id": plain("i-1")}))
	}
	plan := f.plan(model.Plan{
		Changes: []model.PlannedChange{{
			Address: "terraform_data.a", Intent: model.IntentUpdate, ImportID: "me:hunter1",
			Before: object(secret("hunter1"), plain("<hunter1>")), After: object(plain("hunter2"), plain("<hunter1>")),
		}},
		Approval: model.Approval{Pins: map[model.Address]model.Pin{"data.x.y": {State: model.State{Value: value(plain("hunter9"))}}}},
		Outputs: []model.OutputChange{
			{Name: "declared", Before: value(plain("hunter3")), After: value(plain("hunter4")), Known: true, Sensitive: true},
			{Name: "marked", After: object(secret("hunter5"), plain("hunter5")), Known: true},
			{Name: "only_sensitivity", Before: value(plain("hunter6")), After: value(plain("hunter6")), Known: true, Sensitive: true},
			{Name: "removed", Before: value(plain("hunter7")), Known: true, Sensitive: true},
			{Name: "unknown", Before: value(plain("hunter8")), Sensitive: true},
		},
	})
	if text := fmt.Sprintf("%+v %s", plan, plan.Ticket); strings.Contains(text, "hunter") {
		t.Errorf("the plan is %s", text)
	}
	opOf := func(n diff.Node) diff.Op { return n.Op }
	equal(t, "the object", plan.Changes[0].AfterJSON, `{"id":"i-1","input":"(sensitive)","output":"(sensitive)"}`)
	equal(t, "its attributes", each(plan.Changes[0].Attributes, opOf), []diff.Op{diff.Keep, diff.Change, diff.Keep})
	equal(t, "the outputs", each(plan.Outputs, opOf), []diff.Op{diff.Change, diff.Add, diff.Change, diff.Remove, diff.Change})
}

func TestARollbackReleasesEarlierFilesAndVariables(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	draft := f.draft(`variable "v" {}`)
	draft.Variables = map[string]model.Value{"v": value(cty.StringVal("first"))}
	must(f.Deploy.CreateRelease(ctx, f.admin, "", draft))
	must(f.Deploy.CreateRelease(ctx, f.admin, "", deploy.Draft{Destroy: true}))
	fails(t, errOf(f.Deploy.CreateRelease(ctx, f.admin, "", deploy.Draft{Rollback: 2})), errors.NotValid, "declares nothing")
	fails(t, errOf(f.Deploy.CreateRelease(ctx, f.admin, "", deploy.Draft{Rollback: 3})), errors.NotFound, "no release 3")
	fails(t, errOf(f.Deploy.CreateRelease(ctx, f.admin, "", deploy.Draft{Rollback: 1, Destroy: true})), errors.NotValid, "none of its own")

	must(f.Deploy.ApplyPlan(ctx, f.admin, "", must(f.Deploy.PlanRelease(ctx, f.admin, "", deploy.Draft{Rollback: 1})).Ticket, ""))
	latest := must(releasedb.LatestRelease(ctx, f.db, f.env))
	draft.Message = "rollback to release 1"
	equal(t, "the release", deploy.Draft{Manifest: latest.Manifest, Variables: latest.Variables, Message: latest.Message}, draft)
	if slices.Equal(latest.Seed, must(releasedb.GetRelease(ctx, f.db, f.env, 1)).Seed) {
		t.Error("it has the earlier one's seed")
	}
}

func TestRequestsThatCannotBeCarriedOutAreRefused(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	live := func(address model.Address) model.Resource {
		r := resource(address, "default", model.Deployed)
		r.Current = &model.Object{}
		return r
	}
	precious, left := live("x.precious"), live("x.left")
	precious.Current.PreventDestroy, left.Declared = true, false
	f.commit(model.Commit{Resources: []model.Resource{
		live("x.many[0]"), live("data.x.y"), precious, left, resource("x.cut", "default", model.Uncertain),
	}})
	for words, request := range map[string]deploy.Request{
		"replace needs an address": {Kind: model.RequestReplace},
		"forget needs an address":  {Kind: model.RequestForget},
		"one of its instances":     {Kind: model.RequestReplace, Address: "x.many"},
		"data source":              {Kind: model.RequestReplace, Address: "data.x.y"},
		"prevent_destroy":          {Kind: model.RequestReplace, Address: "x.precious"},
		"no longer declared":       {Kind: model.RequestReplace, Address: "x.left"},
		"no object":                {Kind: model.RequestReplace, Address: "x.cut"},
		"not tainted":              {Kind: model.RequestUntaint, Address: "x.many[0]"},
		"untaint needs an address": {Kind: model.RequestUntaint},
		"not uncertain":            {Kind: model.RequestImport, Address: "x.many[0]", ImportID: "i-1"},
		"needs the ID":             {Kind: model.RequestImport, Address: "x.cut"},
		"no other request":         {Kind: model.RequestRetry, Address: "x.cut", ImportID: "i-1"},
	} {
		fails(t, errOf(f.Deploy.SubmitRequest(ctx, f.admin, "", request)), errors.NotValid, words)
	}
	must(f.Deploy.SubmitRequest(ctx, f.admin, "", deploy.Request{Kind: model.RequestReplace, Address: "x.many[0]", CheckOnly: true}))
	must(f.Deploy.SubmitRequest(ctx, f.admin, "", deploy.Request{Kind: model.RequestImport, Address: "x.cut", ImportID: "i-1"}))
	equal(t, "requests", must(releasedb.Requests(ctx, f.db, f.env, 0)),
		[]model.Request{{ID: 1, Kind: model.RequestImport, Address: "x.cut", ImportID: "i-1", Actor: "admin"}})
}
