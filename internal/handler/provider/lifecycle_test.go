package provider

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	tp "github.com/reeve/reeve/internal/testkit/testprovider"
)

func TestLifecycle(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		const blocks = `name = "a", password = "wr1te-only", rule = [{port = 80, id = null}], label = [{key = "x", id = null}, {key = "y", id = null}], `
		a := r.object()
		created := a.Deploy(blocks+`value = "1"`).Did(model.Created).
			Shows(`value: null -> "1"`, "rule[0].port: null -> 80", "key: null -> (sensitive)", "info created").Hides("wr1te-only")
		if len(a.Intents) != 1 || a.Intents[0].Outcome != model.Interrupted || a.Intents[0].State != nil {
			t.Fatalf("intents: %+v", a.Intents)
		}
		if !created.Attr("password").IsNull() || r.Named("a")[0].Password != "wr1te-only" {
			t.Fatal("a write-only argument must reach the provider, and not the state")
		}
		if !created.Attr("key").IsMarked() || created.State.SchemaVersion != 1 || created.State.IdentityVersion != 1 {
			t.Fatalf("state: %+v", created.State)
		}

		a.Deploy(blocks + `value = "1"`).Did(model.Unchanged).Shows("nothing to change").Leaves(created.State)
		if len(a.Intents) != 0 {
			t.Fatal("an intent was saved for no change")
		}
		a.Deploy(blocks+`value = "2"`).Did(model.Updated).Shows(`value: "1" -> "2"`, "revision: 1 -> 2").Hides("size", "rule")
		a.Destroy().Did(model.Destroyed).Leaves(nil)
		r.changed("create a", "update a", "delete a")
		for _, call := range r.Calls(tp.Read, tp.Update, tp.Delete) {
			if id := created.Text("id"); call.Private != id || call.Identity != id {
				t.Errorf("private data or identity was lost: %+v", call)
			}
		}
		if calls := r.Calls(); calls[len(calls)-1].Op != tp.Delete || len(r.Objects()) != 0 {
			t.Error("a delete must be the last call, and leave nothing")
		}
	})
}

func TestNestedAttributes(t *testing.T) {
	a := newRig(t, 6).object()
	a.Deploy(`name = "a", mounts = {root = {path = "/", id = null}}`).Did(model.Created)
	a.Deploy(`name = "a", mounts = {root = {path = "/", id = null}}`).Did(model.Unchanged)
	a.Deploy(`name = "a", mounts = {root = {path = "/x", id = null}}`).Did(model.Updated).Shows(`mounts.root.path: "/" -> "/x"`)
	a.Deploy(`name = "a"`).Did(model.Updated).Shows(`mounts.root.path: "/x" -> null`)
}

func TestDrift(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		const config = `name = "a", value = "mine"`
		a := r.object()
		a.Deploy(config)
		object := r.Named("a")[0]
		object.Value = "theirs"
		r.Put(object)
		state := a.Run(t.Context(), model.KindRepair, config).Did(model.Updated).Shows(`value: "theirs" -> "mine"`).State

		r.Inject("a", tp.FailReads)
		a.Deploy(config).Is(model.Errored, model.Unchanged).Shows("reading: ", "fail-reads").Leaves(state)
		a.Destroy().Is(model.Errored, model.Unchanged).Leaves(state)
		r.Clear("a", tp.FailReads)

		r.Remove(object)
		a.Deploy(config).Did(model.Created).Shows("gone")
		r.Inject("a", tp.Hide)
		a.Destroy().Did(model.Unchanged).Shows("already gone").Leaves(nil)
		r.changed("create a", "update a", "create a")

		r.Inject("b", tp.Normalize)
		b := r.object()
		b.Deploy(`name = "b", value = "UP"`).Did(model.Created)
		b.Deploy(`name = "b", value = "UP"`).Did(model.Updated).Shows(`value: "up" -> "UP"`)
	})
}

func TestReplacement(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		a := r.object()
		first := a.Deploy(`name = "a", zone = "east", value = "old"`)
		a.Task.Ignore = []model.Path{{"value"}}
		const moved = `name = "a", zone = "west", value = "new"`
		a.Deploy(moved).Is(model.MustReplace, model.Unchanged).Leaves(first.State).
			Shows("zone cannot be changed", `zone: "east" -> "west"!`, `value: "old" -> "new"`+"\n", `" -> (known after apply)`)

		a.Task.MayReplace = true
		if planned, err := codec.Decode(a.Plan(moved).Is(model.MustReplace, model.Unchanged).Planned); err != nil || planned.GetAttr("id").IsKnown() {
			t.Fatalf("planned %#v, %v", planned, err)
		}
		a.Deploy(`name = "a", zone = "no such"`).Is(model.Errored, model.Unchanged).Shows("zone: Invalid zone: A zone has no spaces.")
		r.changed("create a")

		second := a.Deploy(moved).Did(model.Replaced).Shows(`zone: "east" -> "west"!`)
		if in := a.Intents; len(in) != 2 || in[0].State == nil || in[0].Change != model.Unchanged || in[1].State != nil || in[1].Change != model.Destroyed {
			t.Fatalf("intents: %+v", in)
		}
		if second.Text("id") == first.Text("id") || second.Text("value") != "new" {
			t.Fatal("the successor must be new, and ignore nothing")
		}
		a.Task.Triggered = true
		a.Deploy(moved).Did(model.Replaced)
		r.changed("create a", "delete a", "create a", "delete a", "create a")
	})
}

func TestReplacementThatFails(t *testing.T) {
	r := newRig(t, 6)
	a := r.object()
	a.Task.MayReplace = true
	state := a.Deploy(`name = "a"`).State

	r.Inject("b", tp.FailPlans)
	a.Deploy(`name = "b"`).Is(model.Errored, model.Unchanged).Leaves(state)
	r.Clear("b", tp.FailPlans)
	r.Inject("a", tp.Fail)
	a.Deploy(`name = "b"`).Is(model.Errored, model.Unchanged).Leaves(state)
	r.Clear("a", tp.Fail)
	r.Inject("b", tp.Fail)
	a.Deploy(`name = "b"`).Is(model.Errored, model.Destroyed).Leaves(nil)
	r.changed("create a", "delete a", "delete a", "create b")

	// Withdrawn would claim that nothing was changed.
	a.Deploy(`name = "c"`)
	a.Intend = func(intent model.Result) error {
		if intent.State == nil {
			return handler.ErrWithdrawn
		}
		return nil
	}
	a.Deploy(`name = "d"`).Is(model.Errored, model.Destroyed).Leaves(nil)
	if objects := r.Objects(); len(objects) != 0 {
		t.Fatalf("objects: %+v", objects)
	}
}

func TestFailedChanges(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		a := r.object()
		r.Inject("a", tp.Fail)
		a.Deploy(`name = "a"`).Is(model.Errored, model.Unchanged).Shows("error creating: Test provider: injected fault fail").Leaves(nil)
		r.Clear("a", tp.Fail)
		r.Inject("a", tp.FailPartly)
		tainted := a.Deploy(`name = "a"`).Is(model.Errored, model.Created).State
		r.Clear("a", tp.FailPartly)
		a.Deploy(`name = "a"`).Is(model.MustReplace, model.Unchanged).Leaves(tainted)
		r.Inject("a", tp.Fail)
		a.Destroy().Is(model.Errored, model.Unchanged).Leaves(tainted)
		r.Clear("a", tp.Fail)
		a.Task.MayReplace = true
		whole := a.Deploy(`name = "a"`).Did(model.Replaced).State
		if !tainted.Tainted || whole.Tainted {
			t.Fatal("only the half-made object is tainted")
		}

		r.Inject("a", tp.Fail)
		a.Deploy(`name = "a", value = "2"`).Is(model.Errored, model.Unchanged).Leaves(whole)
		r.Clear("a", tp.Fail)
		r.Inject("a", tp.FailPartly)
		if result := a.Deploy(`name = "a", value = "2"`).Is(model.Errored, model.Updated); result.Text("value") != "2" || result.State.Tainted {
			t.Fatalf("state: %+v", result.State)
		}
	})
}

func TestBrokenRules(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.Inject("a", tp.BreakPlan)
		r.object().Deploy(`name = "a", value = "1"`).Is(model.Errored, model.Unchanged).Shows("another value for value", "bug in the provider")
		r.Inject("b", tp.BreakResult)
		if !r.object().Deploy(`name = "b", value = "1"`).Is(model.Errored, model.Created).Shows("than it had planned").State.Tainted {
			t.Fatal("the object must be kept, tainted")
		}
		r.changed("create b")
	})
}

func TestNothingChangesUnlessIntended(t *testing.T) {
	r := newRig(t, 6)
	a := r.object()
	state := a.Deploy(`name = "a"`).State
	a.Intend = func(model.Result) error { return errors.New("disk full") }
	a.Deploy(`name = "a", value = "2"`).Is(model.Errored, model.Unchanged).Shows("disk full").Leaves(state)
	a.Intend = func(model.Result) error { return errors.Annotate(handler.ErrWithdrawn, "lease lost") }
	a.Destroy().Is(model.Withdrawn, model.Unchanged).Leaves(state)
	a.Intend = nil
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	a.Run(ctx, model.KindDestroy, "").Is(model.Withdrawn, model.Unchanged).Leaves(state)
	a.Deploy(`name = "a", value = unknown`).Is(model.Withdrawn, model.Unchanged).Shows("not known").Leaves(state)
	a.Deploy(`name = "a", colour = "red"`).Is(model.Errored, model.Unchanged).Shows(`"colour"`).Leaves(state)
	a.Task.Type = "test_other"
	a.Destroy().Is(model.NoHandler, model.Unchanged).Shows(`"test_other"`).Leaves(state)
	r.changed("create a")
}

func TestPlanOnly(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		a := r.object()
		a.Plan(`name = unknown, tags = {k = unknown}`).Did(model.Unchanged).Shows("tags.k: null -> (known after apply)").Leaves(nil)
		a.Deploy(`name = "a", value = sensitive("was secret")`)
		if same := a.Plan(`name = "a", value = "was secret"`).Did(model.Unchanged); !same.Planned.Equal(same.State.Value) || len(same.Diff) > 0 {
			t.Fatal("with nothing to change, Planned must equal the state")
		}
		a.Plan(`name = "a", value = unknown`).Did(model.Unchanged).Shows("would be updated")
		a.Plan(`name = "a", zone = unknown`).Is(model.MustReplace, model.Unchanged)
		r.changed("create a")
	})
}

func TestIgnoreChanges(t *testing.T) {
	r := newRig(t, 6)
	a := r.object()
	a.Deploy(`name = "a", value = sensitive("hush-hush"), tags = {kept = "1", own = "1"}`)
	a.Task.Ignore = []model.Path{{"value"}, {"zone"}, {"tags", "kept"}, {"tags", "new"}}
	a.Deploy(`name = "a", value = "2", zone = "z", tags = {own = "1", new = "1"}`).Did(model.Unchanged)
	if !a.Deploy(`name = "a", value = "2", tags = {own = "2"}`).Did(model.Updated).Hides("kept").Attr("value").IsMarked() {
		t.Fatal("an ignored secret must stay sensitive")
	}
	a.Task.Ignore = []model.Path{{}}
	a.Deploy(`name = "b"`).Did(model.Unchanged)
}

func TestSecrets(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		a := r.object()
		a.Deploy(`name = "a", value = sensitive("first-value")`).Did(model.Created).Hides("first-value")
		r.Inject("a", tp.EchoSecret)
		failed := a.Deploy(`name = "a", value = "plain", secret = "line \"uno\"\nline due", password = "pa55word"`).
			Is(model.Errored, model.Unchanged).Shows("warn Suspicious: value plain", "token (sensitive)").
			Hides("uno", "due", "pa55word", token, "first-value")
		if !failed.Attr("value").IsMarked() {
			t.Fatal("the old value is still there, and still sensitive")
		}
		r.Clear("a", tp.EchoSecret)
		if a.Deploy(`name = "a", value = "plain"`).Did(model.Updated).Hides("first-value").Attr("value").IsMarked() {
			t.Fatal("the new value is not sensitive")
		}
	})
}

func TestUpgrade(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.Put(tp.Object{ID: "old", Name: "a", Value: "v", Revision: 1})
		a := r.object()
		a.Task.Prior = &model.State{
			Value: handlertest.Value(t, `id = "old", name = "a", text = "v"`), Identity: handlertest.Value(t, `ref = "old"`),
		}
		result := a.Deploy(`name = "a", value = "v"`).Did(model.Unchanged)
		if r.Count(tp.Upgrade, "a") != 1 || r.Calls(tp.Read)[0].Identity != "old" || result.State.SchemaVersion != 1 || result.State.IdentityVersion != 1 {
			t.Fatalf("calls %+v, state %+v", r.Calls(), result.State)
		}
		a.Task.Prior.SchemaVersion = 2
		a.Destroy().Is(model.Errored, model.Unchanged).Shows("later version")
		r.changed()
	})
}

func TestMove(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.Put(tp.Object{ID: "old", Name: "a", Value: "v", Revision: 1})
		a := r.object()
		prior := &model.State{
			Value:  handlertest.Value(t, `id = "7", triggers = {id = "old", name = "a"}`),
			Origin: &model.Origin{Address: "other_type.a", Source: "hashicorp/null"},
		}
		a.Task.Prior = prior
		a.Plan(`name = "a", value = "v"`).Is(model.Errored, model.Unchanged).Shows("cannot convert other_type.a to test_object").Leaves(prior)
		prior.Origin.Address = "null_resource.a"
		result := a.Deploy(`name = "a", value = "v"`).Did(model.Unchanged)
		if result.Text("id") != "old" || r.Calls(tp.Read)[0].Identity != "old" || result.State.Origin != nil {
			t.Fatalf("calls %+v, state %+v", r.Calls(), result.State)
		}
		r.changed()
	})
}

func TestDataSource(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.Put(tp.Object{ID: "1", Name: "a", Value: "v"})
		data := r.object()
		result := data.Run(t.Context(), model.KindRead, `name = sensitive("a")`).Did(model.Unchanged)
		if !result.Attr("value").RawEquals(cty.StringVal("v")) || !result.Attr("name").IsMarked() {
			t.Fatalf("state: %+v", result.State)
		}
		data.Run(t.Context(), model.KindRead, `name = "b"`).Is(model.Errored, model.Unchanged).Shows("No object is named b").Leaves(result.State)
	})
}

func TestLargeValue(t *testing.T) {
	a := newRig(t, 6).object()
	a.Task.Kind, a.Task.Config = model.KindDeploy, mustValue(t, cty.ObjectVal(map[string]cty.Value{
		"name": cty.StringVal("a"), "value": cty.StringVal(strings.Repeat("x", 5<<20)),
	}))
	result := handler.Run(t.Context(), a.Handler, a.Task, handler.Hooks{Intend: func(model.Result) error { return nil }})
	if result.Outcome != model.Succeeded || result.State.Value.Data.Len() < 5<<20 || len(fmt.Sprint(result.Diff)) > 2<<10 {
		t.Fatalf("%s: %s", result.Outcome, result.Message)
	}
}

func mustValue(t testing.TB, v cty.Value) model.Value {
	t.Helper()
	value, err := codec.Encode(v)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestAForbiddenChangeNeedsApproval(t *testing.T) {
	r := newRig(t, 6)
	a := r.object()
	withheld := func(config string) handlertest.Result {
		t.Helper()
		prior := a.Task.Prior
		planned := a.Plan(config)
		a.Task.Prior = prior
		result := a.Deploy(config).Is(model.NeedsApproval, model.Unchanged).Leaves(planned.State)
		if !result.Planned.Equal(planned.Planned) || !slices.Equal(result.Diff, planned.Diff) || len(a.Intents) > 0 {
			t.Fatalf("it differs from the plan\n%s\n%s", result.Shown(), planned.Shown())
		}
		return result
	}
	a.Task.NoCreate = true
	withheld(`name = "a"`).Shows("the object would be created, and that needs an approval", `name: null -> "a"`)

	a.Task.NoCreate, a.Task.NoUpdate = false, true
	a.Deploy(`name = "a"`).Did(model.Created)
	a.Task.NoCreate = true
	a.Deploy(`name = "a"`).Did(model.Unchanged)
	withheld(`name = "a", value = "1"`).Shows("would be updated", `value: null -> "1"`)
	a.Deploy(`name = "a", zone = "west"`).Is(model.MustReplace, model.Unchanged)

	a.Task.NoUpdate = false
	a.Deploy(`name = "a", value = "1"`).Did(model.Updated)
	r.Inject("a", tp.Hide)
	withheld(`name = "a", value = "1"`).Leaves(nil).Shows("the object is gone")
	r.changed("create a", "update a")
}

func TestAWriteOnlyArgumentForcesAReplacementIfTheProviderSaysSo(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.Inject("a", tp.FixedPassword)
		a := r.object()
		a.Deploy(`name = "a", password = "f1rst-one"`).Did(model.Created)
		a.Plan(`name = "a", password = "f1rst-one"`).Same()
		a.Plan(`name = "a", password = "s3cond-one"`).Is(model.MustReplace, model.Unchanged).
			Shows("password cannot be changed in place", "password: (write-only) -> (write-only)!").Hides("f1rst-one", "s3cond-one")
		a.Task.MayReplace = true
		a.Deploy(`name = "a", password = "s3cond-one"`).Did(model.Replaced)
		if got := r.Named("a"); len(got) != 1 || got[0].Password != "s3cond-one" {
			t.Fatalf("the objects are %+v", got)
		}
	})
}

func TestWhatACheckFinds(t *testing.T) {
	r := newRig(t, 6)
	a := r.object()
	a.Deploy(`name = "a", value = "1", secret = "s3cret-one"`).Did(model.Created)
	data := r.object()
	data.Run(t.Context(), model.KindRead, `name = "a"`).Did(model.Unchanged)
	want := func(resource *handlertest.Resource, kind model.Kind, config string, want model.Drift) {
		t.Helper()
		task := resource.Task
		task.Kind, task.Config = kind, handlertest.Value(t, config)
		got := handler.Finding(task, handler.Inspect(t.Context(), r.worker, task))
		got.Diff = slices.DeleteFunc(got.Diff, func(d model.AttributeDiff) bool { return d.Path != "secret" })
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
	const declared = `name = "a", value = "1", secret = "s3cret-one"`
	want(a, model.KindPlan, declared, model.Drift{})
	want(data, model.KindRead, `name = "a"`, model.Drift{})
	want(a, model.KindPlan, declared+`, zone = "west"`, model.Drift{
		Difference: "it differs from its declaration in id, key, revision, size, zone", Replace: true,
	})

	object := r.Named("a")[0]
	object.Value, object.Secret = "2", "s3cret-two"
	r.Put(object)
	want(a, model.KindPlan, declared, model.Drift{
		Difference: "it differs from its declaration in revision, secret, value",
		Diff:       []model.AttributeDiff{{Path: "secret", Before: "(sensitive)", After: "(sensitive)", Drifted: true, Declared: true}},
	})
	want(data, model.KindRead, `name = "a"`, model.Drift{Difference: "its value has changed"})

	r.Inject("a", tp.Hide)
	want(a, model.KindPlan, `name = "a"`, model.Drift{Difference: "its object is gone", Gone: true})
	r.Inject("a", tp.FailReads)
	want(a, model.KindPlan, declared, model.Drift{Error: "reading: Test provider: injected fault fail-reads"})
}
