package builtin

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

var dataSchema = &model.Schema{
	Rules: data{},
	Block: &model.Block{Attributes: map[string]*model.Attribute{
		"input":            {Type: cty.DynamicPseudoType, Optional: true},
		"triggers_replace": {Type: cty.DynamicPseudoType, Optional: true},
		"output":           {Type: cty.DynamicPseudoType, Computed: true},
		"id":               {Type: cty.String, Computed: true},
	}},
}

// data is terraform_data, which exists only in state. As in OpenTofu, output does
// not inherit the sensitivity of input.
type data struct{}

func (data) Check(cty.Value) []model.Problem { return nil }
func (data) Owns(cty.Value) string           { return "" }
func (data) Repeatable(cty.Value) bool       { return true }

// Import takes any id, and leaves all else unset.
func (data) Import(_ context.Context, call handler.Call, id string, _ cty.Value) (handler.Imported, error) {
	value := handler.With(handler.EmptyBlock(call.Type.Schema.Block), map[string]cty.Value{"id": cty.StringVal(id)})
	return handler.Imported{Object: handler.Object{Value: value}}, nil
}

// Move takes over a null_resource. Its triggers become an object, which is what the
// same braces make in triggers_replace.
func (data) Move(_ context.Context, call handler.Call, state model.State) (handler.Object, error) {
	if state.Origin.Source != "hashicorp/null" || state.Origin.Address.Type() != "null_resource" {
		return handler.Object{}, errors.NewNotSupported(nil, "terraform_data takes over only the null_resource of hashicorp/null")
	}
	attributes, err := handler.Attributes(state)
	if err != nil {
		return handler.Object{}, err
	}
	var old struct {
		ID       string             `json:"id"`
		Triggers map[string]*string `json:"triggers"`
	}
	if err := json.Unmarshal(attributes, &old); err != nil {
		return handler.Object{}, errors.NewNotValid(err, "the stored state is not that of a null_resource")
	}
	parts := map[string]cty.Value{"id": cty.StringVal(old.ID)}
	if old.Triggers != nil {
		triggers := map[string]cty.Value{}
		for name, text := range old.Triggers {
			triggers[name] = cty.NullVal(cty.String)
			if text != nil {
				triggers[name] = cty.StringVal(*text)
			}
		}
		parts["triggers_replace"] = cty.ObjectVal(triggers)
	}
	return handler.Object{Value: handler.With(handler.EmptyBlock(call.Type.Schema.Block), parts)}, nil
}

func (data) Read(_ context.Context, _ handler.Call, prior handler.Object) (handler.Object, error) {
	return prior, nil
}

func (data) Plan(_ context.Context, _ handler.Call, goal handler.Goal) (handler.Plan, error) {
	input := goal.Config.GetAttr("input")
	results := map[string]cty.Value{"id": cty.UnknownVal(cty.String), "output": cty.UnknownVal(input.Type())}
	plan := handler.Plan{ReplaceOn: []model.Path{{"triggers_replace"}}, Replace: goal.Triggered}
	if prior := goal.Prior.Value; goal.Prior.Exists() {
		results["id"] = prior.GetAttr("id")
		if handler.Same(prior.GetAttr("input"), input) {
			results["output"] = prior.GetAttr("output")
		}
	} else if input.IsNull() {
		results["output"] = input
	}
	plan.Planned.Value = handler.With(goal.Config, results)
	return plan, nil
}

func (data) Apply(_ context.Context, _ handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	if goal.Config.IsNull() {
		return handler.Object{}, nil
	}
	results := map[string]cty.Value{"output": goal.Config.GetAttr("input")}
	if !goal.Prior.Exists() {
		results["id"] = cty.StringVal(uuid.NewString())
	}
	return handler.Object{Value: handler.With(plan.Planned.Value, results)}, nil
}
