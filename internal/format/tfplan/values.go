package tfplan

import (
	"encoding/json"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
)

// values holds every object and output, before or after a plan.
type values struct {
	Outputs map[string]outputValue `json:"outputs,omitempty"`
	Root    module                 `json:"root_module"`

	modules map[model.Address]*module // all but Root
}

type module struct {
	Address   model.Address `json:"address,omitempty"`
	Resources []object      `json:"resources,omitempty"`
	Children  []*module     `json:"child_modules,omitempty"`
}

type object struct {
	identity
	SchemaVersion int64 `json:"schema_version"`
	Values        tree  `json:"values,omitempty"`
	Sensitive     tree  `json:"sensitive_values"`
}

type outputValue struct {
	Sensitive bool            `json:"sensitive"`
	Type      json.RawMessage `json:"type,omitempty"`
	Value     tree            `json:"value,omitempty"`
}

// module returns a module instance, and adds it and its parents if they are new.
func (v *values) module(address model.Address) *module {
	if address == "" {
		return &v.Root
	}
	if v.modules[address] == nil {
		if v.modules == nil {
			v.modules = map[model.Address]*module{}
		}
		steps := address.Steps()
		parent := v.module(model.JoinSteps(steps[:len(steps)-1]))
		v.modules[address] = &module{Address: address}
		parent.Children = append(parent.Children, v.modules[address])
	}
	return v.modules[address]
}

func (v *values) addResource(in model.Address, id identity, schemaVersion int64, value cty.Value) {
	m := v.module(in)
	m.Resources = append(m.Resources, object{id, schemaVersion, known(value), sensitiveFlags(value)})
}

func (v *values) addOutput(name string, value cty.Value) {
	if value.IsNull() {
		return
	}
	output := outputValue{Sensitive: value.IsMarked()}
	if value.IsWhollyKnown() {
		output.Value = known(value)
		if !value.IsMarked() { // the type of an object would give away its keys
			output.Type, _ = ctyjson.MarshalType(value.Type()) // which fails only for a type that no value was stored with
		}
	}
	if v.Outputs == nil {
		v.Outputs = map[string]outputValue{}
	}
	v.Outputs[name] = output
}

// tree is what encoding/json writes: nil, a boolean, a string, a json.Number, or a list or a map of trees.
type tree = any

// mapParts converts each part of a collection. It leaves out the attributes and keys for which drop holds,
// but keeps every element of a list in its place.
func mapParts(value cty.Value, convert func(cty.Value) tree, drop func(part cty.Value, converted tree) bool) tree {
	if ty := value.Type(); ty.IsObjectType() || ty.IsMapType() {
		parts := map[string]tree{}
		for key, part := range value.Elements() {
			if converted := convert(part); !drop(part, converted) {
				parts[key.AsString()] = converted
			}
		}
		return parts
	}
	parts := []tree{}
	for _, part := range value.Elements() {
		parts = append(parts, convert(part))
	}
	return parts
}

func isFalse(_ cty.Value, flags tree) bool { return flags == false }

// known returns the parts of a value that are known, with those that are marked masked.
func known(value cty.Value) tree {
	switch ty := value.Type(); {
	case value.IsNull() || !value.IsKnown():
		return nil
	case value.IsMarked():
		return mask.Shown
	case ty == cty.String:
		return value.AsString()
	case ty == cty.Bool:
		return value.True()
	case ty == cty.Number && value.AsBigFloat().IsInf():
		return value.AsBigFloat().String() // JSON has no such number
	case ty == cty.Number:
		return json.Number(value.AsBigFloat().Text('f', -1))
	}
	return mapParts(value, known, func(part cty.Value, _ tree) bool { return !part.IsKnown() })
}

// unknownFlags returns a value's shape with true for each unknown part, or none if all of it is known.
func unknownFlags(value cty.Value, none tree) tree {
	if value.IsWhollyKnown() {
		return none
	}
	return unknownParts(value)
}

func unknownParts(value cty.Value) tree {
	if !value.IsKnown() || value.IsNull() || value.IsMarked() || value.Type().IsPrimitiveType() {
		return !value.IsKnown()
	}
	return mapParts(value, unknownParts, isFalse)
}

// sensitiveFlags returns a value's shape with true for each marked part.
func sensitiveFlags(value cty.Value) tree {
	switch ty := value.Type(); {
	case value.IsMarked() || value.IsNull() || ty.IsPrimitiveType() || ty == cty.DynamicPseudoType:
		return value.IsMarked()
	case value.IsKnown():
		return mapParts(value, sensitiveFlags, isFalse)
	case ty.IsObjectType() || ty.IsMapType():
		return map[string]tree{}
	}
	return []tree{}
}
