package service

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// heldFor returns a held resource whose object has a secret, and a copy of it that is not marked.
func heldFor(address model.Address, preview model.Preview) model.Resource {
	r := resource(address, "default", model.Held)
	r.Preview, r.Current = &preview, &model.Object{State: model.State{Value: value(cty.ObjectVal(map[string]cty.Value{
		"name": cty.StringVal("db"), "note": cty.NullVal(cty.String),
		"password": cty.StringVal("hunter2").Mark(model.Sensitive), "url": cty.StringVal("pg://me:hunter2@db"),
	}))}}
	return r
}

func TestAPreviewIsADiffWithoutSecrets(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	rename := model.AttributeDiff{Path: "name", Before: `"db"`, After: `"db2"`, Replaces: true}
	done := heldFor("x.done", model.Preview{Intent: model.IntentDestroy})
	done.Status = model.Deployed
	f.commit(model.Commit{Resources: []model.Resource{
		done, heldFor("x.destroyed", model.Preview{Intent: model.IntentDestroy}),
		heldFor("x.replaced", model.Preview{Intent: model.IntentReplace, Diff: []model.AttributeDiff{
			rename, {Path: "url", Before: `"pg://me:hunter2@db"`, After: `"pg://me:hunter3@db2"`},
		}}),
	}})
	listed := must(f.Inspect.ListResources(ctx, f.admin, "", inspect.ResourceFilter{WithPreviews: true}, listing.Paging{})).Previews
	equal(t, "how many have one", len(listed), 2)
	equal(t, "a replacement", listed["x.replaced"].Diff, []model.AttributeDiff{rename, {Path: "url", Before: mask.Shown, After: mask.Shown}})
	equal(t, "a destroy", listed["x.destroyed"].Diff, []model.AttributeDiff{
		{Path: "name", Before: `"db"`, After: "null"}, {Path: "password", Before: mask.Shown, After: "null"}, {Path: "url", Before: mask.Shown, After: "null"},
	})
	equal(t, "the resource's own", must(f.Inspect.GetResource(ctx, f.admin, "", "x.replaced")).Preview, listed["x.replaced"])
}

func TestAnApprovalCoversOnlyWhatWasShownAsItWasShown(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	update := model.Preview{Intent: model.IntentUpdate}
	a, b := heldFor("x.a", update), heldFor("x.b", update)
	f.commit(model.Commit{Resources: []model.Resource{a, b}})
	look := func() deploy.Request {
		request := deploy.Request{Kind: model.RequestDeploy, Approve: true, Shown: map[model.Address]string{}}
		for address, preview := range must(f.Inspect.ListResources(ctx, f.admin, "", inspect.ResourceFilter{WithPreviews: true}, listing.Paging{})).Previews {
			request.Shown[address] = preview.Fingerprint
		}
		return request
	}
	seen := look()
	b.Status = model.Deployed
	f.commit(model.Commit{Resources: []model.Resource{b, heldFor("x.unseen", update)}})
	must(f.Deploy.SubmitRequest(ctx, f.admin, "", seen))
	stored := must(releasedb.Requests(ctx, f.db, f.env, 0))[0]
	equal(t, "which it approves", each([]model.Address{"x.a", "x.b", "x.unseen"}, stored.Approves), []bool{true, false, false})

	a.Preview = &model.Preview{Intent: model.IntentDestroy}
	f.commit(model.Commit{Resources: []model.Resource{a}})
	fails(t, errOf(f.Deploy.SubmitRequest(ctx, f.admin, "", seen)), state.ErrStale, "the plan for x.a changed")
	delete(seen.Shown, "x.a")
	fails(t, errOf(f.Deploy.SubmitRequest(ctx, f.admin, "", seen)), state.ErrStale, "no longer held")
	seen = look()
	f.release()
	fails(t, errOf(f.Deploy.SubmitRequest(ctx, f.admin, "", seen)), state.ErrStale, "a release came")
	seen.Approve = false
	fails(t, errOf(f.Deploy.SubmitRequest(ctx, f.admin, "", seen)), errors.NotValid, "only a request that approves")
}

func TestAnUncertainCreateShowsItsArgumentsWithoutSecrets(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, releasedb.AddBuild(ctx, f.db, f.env, model.ProviderBuild{Source: "test/x", Build: "b", Schema: &model.ProviderSchema{
		Resources: model.Types{"x": &model.Schema{Block: &model.Block{Attributes: map[string]*model.Attribute{"password": {Type: cty.String, Sensitive: true}}}}},
	}}))
	started := time.Date(2030, time.March, 4, 12, 0, 0, 0, time.UTC)
	for i, test := range []struct {
		source model.ProviderSource
		want   string
	}{{"test/x", `{"name":"q","password":"(sensitive)"}`}, {"test/unknown", `"(sensitive)"`}} {
		r := resource(model.Address(fmt.Sprintf("x.a[%d]", i)), "default", model.Uncertain)
		r.Type, r.UnknownCreate = "x", &model.UnknownCreate{
			Placement: model.Placement{Source: test.source}, Started: started,
			Config: value(cty.ObjectVal(map[string]cty.Value{"name": cty.StringVal("q"), "password": cty.StringVal("hunter2")})),
		}
		f.commit(model.Commit{Resources: []model.Resource{r}})
		equal(t, string(test.source), must(f.Inspect.GetResource(ctx, f.admin, "", string(r.Address))).Uncertain, &inspect.UncertainCreate{Arguments: test.want, Started: started})
	}
}

func TestAStatusListsTheLatestRepairsThatChangedSomething(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	repair := func(name string, age time.Duration, change model.Change) model.Action {
		a := action(resource(model.Address("x."+name), "default", model.Deployed))
		a.Kind, a.Change, a.Ended = model.KindRepair, change, time.Now().Add(-age)
		return a
	}
	listed := func() string {
		repairs := must(f.Inspect.GetStatus(t.Context(), f.admin, "")).Environments[0].Repairs
		return strings.Join(each(repairs, func(a resourcedb.Action) string { return string(a.Address) }), " ")
	}
	deploy := repair("deployed", 0, model.Updated)
	deploy.Kind = model.KindDeploy
	f.commit(model.Commit{Ended: []model.Action{
		repair("old", 14*24*time.Hour, model.Updated), repair("a", time.Hour, model.Updated), repair("looked", 0, model.Unchanged), deploy,
	}})
	equal(t, "at first", listed(), "x.a")
	for _, name := range []string{"b", "c", "d", "e", "f"} {
		f.commit(model.Commit{Ended: []model.Action{repair(name, 0, model.Created)}})
	}
	equal(t, "after many", listed(), "x.f x.e x.d x.c x.b")
}
