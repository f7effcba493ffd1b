package builtin

import (
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
)

func TestEveryBuildHasAHandlerAndRules(t *testing.T) {
	for source, build := range Builds() {
		h, err := Handler(source, t.TempDir(), nil, nil)
		if err != nil || !source.IsBuiltIn() || h.Schema().Provider() != build.Schema {
			t.Fatalf("%s: %v", source, err)
		}
		for name := range build.Schema.Resources {
			schema := build.Schema.Of(name)
			if schema.Rules == nil {
				t.Errorf("%s has no rules", name)
			}
		}
	}
	if _, err := Handler("hashicorp/null", "", nil, nil); !errors.Is(err, errors.NotFound) {
		t.Fatal(err)
	}
}

func TestTerraformData(t *testing.T) {
	d := handlertest.New(t, terraform(""), "terraform_data")
	id := d.Deploy(``).Did(model.Created).Text("id")
	d.Deploy(``).Did(model.Unchanged)
	d.Plan(`input = "a"`).Shows("output: null -> (known after apply)")
	d.Deploy(`input = {a = [1]}`).Did(model.Updated).Shows("output.a[0]: null -> 1")
	d.Deploy(`input = {a = [1]}`).Did(model.Unchanged)
	if updated := d.Deploy(`input = sensitive("hush")`).Did(model.Updated).Hides("hush"); updated.Text("id") != id || updated.Text("output") != "hush" {
		t.Fatal("an update keeps the id, and copies the input")
	}
	d.Deploy(`triggers_replace = [1]`).Is(model.MustReplace, model.Unchanged).Shows("triggers_replace[0]: null -> 1!")
	d.Task.MayReplace = true
	if d.Deploy(`triggers_replace = [1]`).Did(model.Replaced).Text("id") == id {
		t.Fatal("a replacement has a new id")
	}
	d.Task.Triggered = true
	d.Deploy(`triggers_replace = [1]`).Did(model.Replaced)
	d.Destroy().Did(model.Destroyed).Leaves(nil)
}

func TestTerraformDataFromElsewhere(t *testing.T) {
	d := handlertest.New(t, terraform(""), "terraform_data")
	d.Import("given", ``).Did(model.Unchanged)
	if d.Plan(``).Same().Text("id") != "given" {
		t.Fatal("an import keeps its id")
	}

	const value = `{"value": {"a": [1]}, "type": ["object", {"a": ["tuple", ["number"]]}]}`
	d.Adopt(`{"id": "x", "input": `+value+`, "output": `+value+`, "triggers_replace": null, "later": null}`, model.Path{"input"})
	if state := d.Deploy(`input = {a = [1]}`).Did(model.Unchanged).State; state.Raw != nil || state.Value.Sensitive != nil {
		t.Fatalf("%+v", state)
	}
	for attributes, want := range map[string]string{`{"later": 1}`: `sets "later"`, `{"input": 1}`: `"input" does not fit`, `[]`: "not a JSON object"} {
		d.Adopt(attributes)
		prior := d.Task.Prior
		d.Deploy(``).Is(model.Errored, model.Unchanged).Shows(want).Leaves(prior)
	}
}

func TestTerraformDataTakesOverANullResource(t *testing.T) {
	d := handlertest.New(t, terraform(""), "terraform_data")
	from := func(address model.Address) *model.State {
		d.Adopt(`{"id": "7", "triggers": {"k": "hush"}}`, model.Path{"triggers", "k"})
		d.Task.Prior.Origin = &model.Origin{Address: address, Source: "hashicorp/null"}
		return d.Task.Prior
	}
	from("null_resource.a")
	if moved := d.Deploy(`triggers_replace = {k = "hush"}`).Did(model.Unchanged); moved.Text("id") != "7" || moved.State.Origin != nil {
		t.Fatalf("%+v", moved.State)
	}
	from("null_resource.a")
	if !d.Deploy(`triggers_replace = {k = "new"}`).Is(model.MustReplace, model.Unchanged).Hides("hush").Attr("triggers_replace").IsMarked() {
		t.Fatal("a secret stays one under its new name")
	}
	prior := from("null_other.a")
	d.Deploy(``).Is(model.Errored, model.Unchanged).Shows("cannot convert null_other.a to terraform_data").Leaves(prior)
}
