package config

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// stored is the value of a resource's object. Decoded, it takes several times the memory.
// Most have one reader, so that form is kept only from the second reading on.
type stored struct {
	encoded model.Value
	read    bool
	decoded cty.Value
}

func (s *stored) same(other detail) bool {
	o, ok := other.(*stored)
	return ok && s.encoded.Equal(o.encoded)
}

func (e *Evaluator) computeState(address model.Address) detail {
	if value := e.state(address).Value; !value.IsZero() {
		return &stored{encoded: value}
	}
	return nil
}

// resourceState returns what a reference to an instance of the named block sees.
func (e *Evaluator) resourceState(m moduleInstance, name string, address model.Address, t *trail) cty.Value {
	if e.mode != live {
		return e.readValue(cell{kind: unknownCell, module: m, name: name}, t)
	}
	s, ok := e.graph.Get(cell{kind: stateCell, name: string(address)}).detail.(*stored)
	if !ok {
		return cty.DynamicVal
	} else if s.decoded.Type() != cty.NilType {
		return s.decoded
	}
	value, err := codec.DecodeMarked(s.encoded)
	if err != nil {
		t.problems = append(t.problems, problem{summary: fmt.Sprintf("The state of %s cannot be read", address), detail: err.Error()})
		return cty.DynamicVal
	}
	if s.read {
		s.decoded = value
	}
	s.read = true
	return value
}

func (e *Evaluator) computeUnknown(s *symbol) cty.Value {
	if s.kind == resourceSymbol {
		if ty := e.resourceType(s); ty.schema != nil {
			return ty.unknown
		}
	}
	return cty.DynamicVal
}

// instanceValue returns the element of a resource block. That is too little work, and there
// are too many, for each to be kept as a cell.
func (e *Evaluator) instanceValue(element cell, t *trail) cty.Value {
	instances := e.expansion(element.module, element.name, t)
	address := element.module.address(element.name, instanceKey{instances.shape, element.key.text}.key())
	t.needs = append(t.needs, address)
	return e.resourceState(element.module, element.name, address, t)
}
