// Package handlertest drives one resource through handler.Run, as an agent would.
package handlertest

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

var scope = &hcl.EvalContext{
	Variables: map[string]cty.Value{"unknown": cty.DynamicVal},
	Functions: map[string]function.Function{"sensitive": function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.DynamicPseudoType}},
		Type:   func(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil },
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return args[0].Mark(model.Sensitive), nil },
	})},
}

// Object evaluates the inside of an object expression, such as `a = 1, b =
// sensitive("x"), c = unknown`.
func Object(t testing.TB, text string) cty.Value {
	t.Helper()
	expression, diags := hclsyntax.ParseExpression([]byte("{"+text+"}"), "test", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	value, diags := expression.Value(scope)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return value
}

// Value is Object, encoded.
func Value(t testing.TB, text string) model.Value {
	t.Helper()
	value, err := codec.Encode(Object(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// Resource carries each result's state and memo into the next task.
type Resource struct {
	t       testing.TB
	Handler handler.Handler
	// Task is the base of the next task.
	Task model.Task
	// Intents holds what the last action passed to intend.
	Intents []model.Result
	// Intend, if set, answers each of them.
	Intend func(model.Result) error
	// Exec runs the task's commands.
	Exec func(context.Context, *handler.Log, model.Command) error
	// Cache has the content of the task's source.
	Cache handler.Cache
}

// New returns a resource that has no object yet.
func New(t testing.TB, h handler.Handler, typeName string) *Resource {
	return &Resource{t: t, Handler: h, Task: model.Task{Action: "action", Type: typeName}}
}

// Run runs one action. The configuration is written as for Object.
func (r *Resource) Run(ctx context.Context, kind model.Kind, config string) Result {
	r.t.Helper()
	task := r.Task
	task.Kind, r.Intents = kind, nil
	if kind != model.KindDestroy && (kind != model.KindImport || config != "") {
		task.Config = Value(r.t, config)
	}
	result := handler.Run(ctx, r.Handler, task, handler.Hooks{Exec: r.Exec, Cache: r.Cache, Intend: func(intent model.Result) error {
		r.Intents = append(r.Intents, intent)
		if r.Intend != nil {
			return r.Intend(intent)
		}
		return nil
	}})
	r.Task.Prior, r.Task.Memo = result.State, result.Memo
	return Result{result, r.t}
}

// Deploy runs a deploy.
func (r *Resource) Deploy(config string) Result {
	r.t.Helper()
	return r.Run(r.t.Context(), model.KindDeploy, config)
}

// Plan runs a plan.
func (r *Resource) Plan(config string) Result {
	r.t.Helper()
	return r.Run(r.t.Context(), model.KindPlan, config)
}

// Import runs an import, with no configuration if that is empty.
func (r *Resource) Import(id, config string) Result {
	r.t.Helper()
	r.Task.ImportID = id
	return r.Run(r.t.Context(), model.KindImport, config)
}

// Adopt makes the prior state what importing a state file with these attributes would.
func (r *Resource) Adopt(attributes string, sensitive ...model.Path) {
	r.t.Helper()
	r.Task.Prior = &model.State{Value: Implied(r.t, attributes), Raw: []byte(attributes)}
	r.Task.Prior.Value.Sensitive = sensitive
}

// Implied returns a JSON text as a value of the type that it implies.
func Implied(t testing.TB, text string) model.Value {
	t.Helper()
	var simple ctyjson.SimpleJSONValue
	if err := simple.UnmarshalJSON([]byte(text)); err != nil {
		t.Fatal(err)
	}
	value, err := codec.Encode(simple.Value)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// Destroy runs a destroy.
func (r *Resource) Destroy() Result {
	r.t.Helper()
	return r.Run(r.t.Context(), model.KindDestroy, "")
}

// Result adds checks to a result.
type Result struct {
	model.Result
	t testing.TB
}

// Is checks the outcome and the change, and what holds for every result.
func (r Result) Is(outcome model.Outcome, change model.Change) Result {
	r.t.Helper()
	if r.Outcome != outcome || r.Change != change {
		r.t.Fatalf("got %s and %s, want %s and %s\n%s", r.Outcome, r.Change, outcome, change, r.Shown())
	}
	informs := false
	for _, line := range r.Logs {
		informs = informs || line.Level == model.LevelInfo
	}
	if !informs || r.Ended.IsZero() || r.Message == "" && outcome != model.Succeeded {
		r.t.Fatalf("an info line, the end or the message is amiss\n%s", r.Shown())
	}
	return r
}

// Did is Is, for a success.
func (r Result) Did(change model.Change) Result {
	r.t.Helper()
	return r.Is(model.Succeeded, change)
}

// Shown returns all that a user may see: the message, each diff as "path: before ->
// after", with "!" after one that replaces, and the logs.
func (r Result) Shown() string {
	lines := []string{r.Message}
	for _, diff := range r.Diff {
		line := diff.Path + ": " + diff.Before + " -> " + diff.After
		if diff.Replaces {
			line += "!"
		}
		lines = append(lines, line)
	}
	for _, line := range r.Logs {
		lines = append(lines, string(line.Level)+" "+line.Message)
	}
	return strings.Join(lines, "\n")
}

// Shows checks that Shown contains some texts.
func (r Result) Shows(texts ...string) Result {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.Shown(), text) {
			r.t.Fatalf("%q is missing from\n%s", text, r.Shown())
		}
	}
	return r
}

// Hides checks that it contains none.
func (r Result) Hides(texts ...string) Result {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.Shown(), text) {
			r.t.Fatalf("%q is in\n%s", text, r.Shown())
		}
	}
	return r
}

// Same checks that a plan found nothing to change.
func (r Result) Same() Result {
	r.t.Helper()
	if r.Did(model.Unchanged); len(r.Diff) > 0 || r.Planned.IsZero() {
		r.t.Fatalf("the plan has a diff, or no value\n%s", r.Shown())
	}
	return r
}

// Attr returns an attribute of the state, with its marks.
func (r Result) Attr(name string) cty.Value {
	r.t.Helper()
	if r.State == nil {
		r.t.Fatalf("there is no state\n%s", r.Shown())
	}
	value, err := codec.DecodeMarked(r.State.Value)
	if err != nil {
		r.t.Fatal(err)
	}
	return value.GetAttr(name)
}

// Text returns a string attribute of the state.
func (r Result) Text(name string) string {
	r.t.Helper()
	value, _ := r.Attr(name).Unmark()
	return value.AsString()
}

// Leaves checks the state, which may be nil.
func (r Result) Leaves(state *model.State) Result {
	r.t.Helper()
	got, _ := json.Marshal(r.State)
	if want, _ := json.Marshal(state); string(got) != string(want) {
		r.t.Fatalf("the state is\n%s\nwant\n%s", got, want)
	}
	return r
}
