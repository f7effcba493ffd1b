package eval

import (
	"maps"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// This file works out data "reeve_agents". The list of agents is an input of the evaluator, like a relation's
// value. So no agent reads the data source, and a host that joins has only its own resources evaluated.

// listedAgent is one agent, with its element of the attribute agents.
type listedAgent struct {
	labels model.Labels
	value  cty.Value
}

var listedAgentType = cty.Object(map[string]cty.Type{"labels": cty.Map(cty.String)})

// SetAgents gives the list of agents, and reports whether that differs from the last. Until the first call,
// every data "reeve_agents" is unknown.
func (e *Evaluator) SetAgents(list model.AgentList) (changed bool) {
	changed = e.agents == nil || len(list) != len(e.agents)
	agents := make(map[string]listedAgent, len(list))
	for name, labels := range list {
		agent, ok := e.agents[name]
		if !ok || !maps.Equal(agent.labels, labels) {
			agent, changed = listedAgent{labels, cty.ObjectVal(map[string]cty.Value{"labels": labelsValue(labels)})}, true
		}
		agents[name] = agent
	}
	if e.agents = agents; changed {
		e.invalidate(cell{kind: agentsCell})
	}
	return changed
}

func labelsValue(labels model.Labels) cty.Value {
	if len(labels) == 0 {
		return cty.MapValEmpty(cty.String)
	}
	values := make(map[string]cty.Value, len(labels))
	for key, value := range labels {
		values[key] = cty.StringVal(value)
	}
	return cty.MapVal(values)
}

// allAgents is the detail of agentsCell, which is computed only when the list has changed.
type allAgents map[string]listedAgent

func (allAgents) same(detail) bool { return false }

func (e *Evaluator) computeAgents() allAgents {
	if e.revealer != nil {
		return e.revealer.main.agents
	}
	return e.agents
}

// computeAgentList returns the value of one instance of the data source.
func (e *Evaluator) computeAgentList(sc scope, t *trace) cty.Value {
	i := e.computeInstance(sc, t)
	if i.Violation != "" {
		t.problems = append(t.problems, problem.Problem{Summary: i.Violation})
	}
	return e.selectAgents(sc.owner, i)
}

// selectAgents returns an instance's arguments together with the agents that they select.
func (e *Evaluator) selectAgents(s *config.Symbol, i *Instance) cty.Value {
	all, _ := e.graph.Get(cell{kind: agentsCell}).detail.(allAgents)
	arguments, err := codec.DecodeMarked(i.Config)
	if all == nil || !i.Known || err != nil {
		return e.computeUnknown(s)
	}
	plain, _ := arguments.UnmarkDeep()
	glob, wanted := "*", model.Labels{}
	if name := plain.GetAttr("name"); !name.IsNull() {
		glob = name.AsString()
	}
	if labels := plain.GetAttr("labels"); !labels.IsNull() {
		for key, value := range labels.AsValueMap() {
			if value.IsNull() {
				return e.computeUnknown(s) // which the type's rules refuse
			}
			wanted[key] = value.AsString()
		}
	}
	var names []cty.Value
	agents := map[string]cty.Value{}
	for name, agent := range all {
		// The agent default is the controller's own machine more often than not, so it must be asked for.
		askedFor := name != model.DefaultAgent || glob == name || len(wanted) > 0
		if askedFor && agent.labels.Include(wanted) && model.MatchesAgent(glob, name) {
			names, agents[name] = append(names, cty.StringVal(name)), agent.value
		}
	}
	attributes := arguments.AsValueMap()
	attributes["names"], attributes["agents"] = cty.SetValEmpty(cty.String), cty.MapValEmpty(listedAgentType)
	if len(names) > 0 {
		attributes["names"], attributes["agents"] = cty.SetVal(names), cty.MapVal(agents)
	}
	return cty.ObjectVal(attributes)
}

// descendToAgent is descend for the two steps of data.reeve_agents.NAME.agents[KEY].
func (e *Evaluator) descendToAgent(at cell, key string) (cell, presence) {
	one := cell{oneListedCell, at.module, at.name, instanceKey{text: key}}
	switch {
	case at.kind == valueCell && key == "agents":
		return cell{kind: listedCell, module: at.module, name: at.name}, present
	case at.kind == listedCell && e.graph.Get(one).value.Type() != cty.NilType:
		return one, present
	}
	return cell{}, readWhole
}

// computeListed returns the attribute agents or one element of it, or cty.NilVal if there is none.
func (e *Evaluator) computeListed(c cell, t *trace) cty.Value {
	whole, key := cell{kind: valueCell, module: c.module, name: c.name}, "agents"
	if c.kind == oneListedCell {
		whole.kind, key = listedCell, c.key.text
	}
	part, diags := hcl.Index(e.readValue(whole, t), cty.StringVal(key), nil)
	if diags.HasErrors() {
		return cty.NilVal
	}
	return part
}
