package eval

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// objectState is the value of a resource's object. Decoded, it takes several times the memory. Most
// objects have one reader, so the decoded form is kept only from the second read on.
type objectState struct {
	encoded model.Value
	read    bool
	decoded cty.Value
}

func (s *objectState) same(other detail) bool {
	o, ok := other.(*objectState)
	return ok && s.encoded.Equal(o.encoded)
}

func (e *Evaluator) computeState(address model.Address) detail {
	if value := e.state(address).Value; !value.IsZero() {
		return &objectState{encoded: value}
	}
	return nil
}

// resourceState returns what a reference to an instance of the named block sees.
func (e *Evaluator) resourceState(m moduleInstance, name string, address model.Address, t *trace) cty.Value {
	if config.IsEphemeralResource(name) {
		return e.readValue(cell{ephemeralCell, m, name, instanceCellAt(address).key}, t)
	} else if config.IsAgentList(name) {
		return e.readValue(cell{agentListCell, m, name, instanceCellAt(address).key}, t)
	}
	if e.mode != liveMode {
		return e.readValue(cell{kind: unknownCell, module: m, name: name}, t)
	}
	s, ok := e.graph.Get(cell{kind: stateCell, name: string(address)}).detail.(*objectState)
	if !ok {
		return cty.DynamicVal
	} else if s.decoded.Type() != cty.NilType {
		return s.decoded
	}
	value, err := codec.DecodeMarked(s.encoded)
	if err != nil {
		t.problems = append(t.problems, problem.Problem{Summary: fmt.Sprintf("The state of %s cannot be read", address), Detail: err.Error()})
		return cty.DynamicVal
	}
	if s.read {
		s.decoded = value
	}
	s.read = true
	return value
}

func (e *Evaluator) computeUnknown(s *config.Symbol) cty.Value {
	if s.Kind == config.ResourceSymbol {
		if ty := e.resourceType(s); ty.schema != nil {
			return ty.unknown
		}
	}
	return cty.DynamicVal
}

// instanceValue returns the value of one instance of a resource block, and adds that instance to the
// needs. It is not kept in a cell of its own: there are very many, and each is little work.
func (e *Evaluator) instanceValue(element cell, t *trace) cty.Value {
	instances := e.expansionAround(element.module, element.name, element.key.text, t)
	address := element.module.address(element.name, instanceKey{instances.shape, element.key.text}.key())
	if !config.LacksRows(element.name) {
		t.needs = append(t.needs, address)
	}
	return e.resourceState(element.module, element.name, address, t)
}
