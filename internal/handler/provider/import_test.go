package provider

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

func TestImport(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.Put(testprovider.Object{ID: "i-1", Name: "a", Value: "quiet", Secret: "s3cret", Revision: 4})
		a := r.object()
		a.Import("i-2", ``).Is(model.Errored, model.Unchanged).Leaves(nil).Shows(`no test_object with the id "i-2"`)
		if bare := a.Import("i-1", ``).Did(model.Unchanged); bare.Attr("value").IsMarked() || !bare.Attr("secret").IsMarked() {
			t.Fatalf("sensitive: %v", bare.State.Value.Sensitive)
		}
		a = r.object()
		found := a.Import("i-1", `name = unknown, value = sensitive("quiet")`).Did(model.Unchanged)
		if !found.Attr("value").IsMarked() || found.Text("value") != "quiet" || len(a.Intents) > 0 {
			t.Fatalf("sensitive: %v; intents: %v", found.State.Value.Sensitive, a.Intents)
		}
		a.Plan(`name = "a", value = "quiet", secret = "s3cret", password = "new"`).Same()
		a.Destroy().Did(model.Destroyed)
		if call := r.Calls(testprovider.Delete)[0]; call.Private != "i-1" || call.Identity != "i-1" {
			t.Fatalf("the provider was given %+v", call)
		}
	})
	legacy := startLegacy(t, Config{})
	legacy.Import("a", ``).Did(model.Unchanged)
	legacy.Plan(`name = "a"`).Did(model.Unchanged).Shows("size: null -> 7")
	handlertest.New(t, startReal(t, "null", ""), "null_resource").Import("a", ``).Is(model.Errored, model.Unchanged).Shows("does not support import")
}

func TestRawState(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.Put(testprovider.Object{ID: "i-1", Name: "a", Value: "v", Revision: 1})
		a := r.object()
		a.Plan(`name = "b"`) // from here on, an up-to-date state need not be upgraded
		asRunner := func() *model.State {
			a.Adopt(`{"id": "i-1", "name": "a", "value": "v", "zone": null, "size": 1, "revision": 1, "key": "k3y-of-a",
				"tags": {"k": "v"}, "rule": [], "label": [{"key": "x", "id": "1"}]}`, model.Path{"value"}, model.Path{"tags", "k"})
			a.Task.Prior.SchemaVersion = 1
			a.Task.Prior.Identity, a.Task.Prior.IdentityVersion = handlertest.Implied(t, `{"id": "i-1"}`), 1
			return a.Task.Prior
		}
		const config = `name = "a", value = sensitive("v"), tags = {k = "v"}, label = [{key = "x", id = null}]`
		asRunner()
		a.Plan(config).Same()
		asRunner()
		deployed := a.Deploy(config).Did(model.Unchanged)
		want := []model.Path{{"key"}, {"secret"}, {"value"}}
		if state := deployed.State; state.Raw != nil || !slices.EqualFunc(state.Value.Sensitive, want, slices.Equal) {
			t.Fatalf("raw %q, sensitive %v", state.Raw, state.Value.Sensitive)
		}
		if read := r.Calls(testprovider.Read)[0]; read.Identity != "i-1" {
			t.Fatalf("the provider was given %+v", read)
		}

		a.Adopt(`{"id": "i-1", "name": "a", "text": "v"}`)
		a.Task.Prior.Identity = handlertest.Implied(t, `{"ref": "i-1"}`)
		if old := a.Plan(`name = "a", value = "v"`).Did(model.Unchanged); old.Text("value") != "v" || old.State.IdentityVersion != 1 {
			t.Fatalf("%+v", old.State)
		}

		r.Inject("a", testprovider.FailReads)
		prior := asRunner()
		a.Deploy(config).Is(model.Errored, model.Unchanged).Leaves(prior)
		r.changed()
	})
}

func TestRawLegacyState(t *testing.T) {
	a := startLegacy(t, Config{})
	for _, tags := range []string{"null", "{}"} {
		a.Adopt(fmt.Sprintf(`{"id": "1", "name": "a", "region": "east", "size": 7, "tags": %s,
			"rule": [{"port": 80, "note": ""}], "work_dir": "/", "environment": []}`, tags))
		a.Plan(`name = "a", region = "EAST", rule = [{port = 80, note = null}]`).Same()
	}
}

func TestTimeout(t *testing.T) {
	r := newRig(t, 6)
	a := r.object()
	state := a.Deploy(`name = "a"`).State
	a.Task.VisibilityTimeout = time.Hour
	hidden := func(ctx context.Context, kind model.Kind, then func()) handlertest.Result {
		r.Inject("a", testprovider.Hide)
		reads := r.Count(testprovider.Read, "a")
		result := background(func() handlertest.Result { return a.Run(ctx, kind, `name = "a"`) })
		r.Await(testprovider.Read, "a", reads+2)
		then()
		return result()
	}
	show := func() { r.Clear("a", testprovider.Hide) }
	hidden(t.Context(), model.KindDeploy, show).Did(model.Unchanged).Leaves(state)
	hidden(t.Context(), model.KindPlan, show).Same()
	ctx, cancel := context.WithCancel(t.Context())
	hidden(ctx, model.KindDeploy, cancel).Is(model.Withdrawn, model.Unchanged).Leaves(state)
	hidden(t.Context(), model.KindRepair, func() { r.Inject("a", testprovider.FailReads) }).Is(model.Errored, model.Unchanged).Leaves(state)
	r.Clear("a", testprovider.FailReads)
	hidden(t.Context(), model.KindDestroy, show).Did(model.Destroyed)
	r.changed("create a", "delete a")

	a.Task.Prior, a.Task.VisibilityTimeout = state, 150*time.Millisecond
	a.Deploy(`name = "a"`).Did(model.Created).Shows("the object is gone")
}

func TestReplaceOnRequest(t *testing.T) {
	r := newRig(t, 6)
	a := r.object()
	state := a.Deploy(`name = "a"`).State
	a.Task.Replace = true
	a.Plan(`name = "a"`).Is(model.MustReplace, model.Unchanged).Shows("(known after apply)").Leaves(state)
	a.Deploy(`name = "a"`).Is(model.MustReplace, model.Unchanged).Leaves(state)
	a.Task.MayReplace = true
	a.Deploy(`name = "a"`).Did(model.Replaced)
	r.changed("create a", "delete a", "create a")
}

func TestUncured(t *testing.T) {
	r := newRig(t, 6)
	a := r.object()
	a.Deploy(`name = "a", value = "x"`)
	repair := func(want ...string) {
		t.Helper()
		result := a.Run(t.Context(), model.KindRepair, `name = "a", value = "UP"`).Did(model.Updated)
		if !slices.Equal(result.StillDiffers, want) {
			t.Fatalf("uncured: %q, want %q", result.StillDiffers, want)
		}
		if last := a.Intents[len(a.Intents)-1]; last.Outcome != model.Succeeded || last.State != result.State {
			t.Fatalf("a death during the second look would report %+v", last)
		}
	}
	r.Inject("a", testprovider.Normalize)
	repair("value")
	r.Clear("a", testprovider.Normalize)
	repair()
}

func TestAPlanShowsEveryUpdate(t *testing.T) {
	a := newRig(t, 6).object()
	a.Deploy(`name = "a", value = "v"`)
	a.Plan(`name = "a", value = sensitive("v"), password = "other"`).Same()
	a.Plan(`name = "a", value = "v", tags = {}`).Shows("revision: 1 -> (known after apply)")
}
