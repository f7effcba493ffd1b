package host

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
)

// agentList describes data "reeve_agents". The evaluator works out its value, so no agent ever reads it.
type agentList struct{}

func (agentList) Describe() resource.Description {
	agent := cty.Object(map[string]cty.Type{"labels": cty.Map(cty.String)})
	return resource.Description{
		Manages: "nothing",
		Attributes: []resource.Attribute{
			resource.Optional("labels", cty.Map(cty.String), "Selects the agents that have all of these."),
			resource.Optional("name", cty.String, "Selects by name. `*` stands for any text."),
			resource.Computed("names", cty.Set(cty.String), "The names of the selected agents."),
			resource.Computed("agents", cty.Map(agent), "The same agents by name, each with all its labels."),
		},
	}
}

// Check refuses a selection that no agent could match, since an empty list destroys what was made for it.
func (agentList) Check(config cty.Value) (problems []model.Problem) {
	if name := config.GetAttr("name"); name.IsKnown() && !name.IsNull() && model.CheckAgentGlob(name.AsString()) != nil {
		problems = append(problems, model.Problem{Attribute: "name", Detail: "Use letters, digits, '.', '-', '_', and * for any text."})
	}
	labels := config.GetAttr("labels")
	if !labels.IsWhollyKnown() || labels.IsNull() {
		return problems
	}
	for key, value := range labels.AsValueMap() {
		if value.IsNull() || (model.Labels{key: value.AsString()}).Check() != nil {
			return append(problems, model.Problem{
				Attribute: "labels", Detail: "A key or a value is null, or has characters that no label can have. There are no wildcards.",
			})
		}
	}
	return problems
}

func (agentList) Owns(cty.Value) string     { return "" }
func (agentList) Repeatable(cty.Value) bool { return true }
