package tfstate

import (
	"encoding/json"
	"strconv"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/limit"
)

// path leads to a sensitive part of an object. Unlike a model.Path it tells a map's
// key from an attribute, and OpenTofu ignores a path that takes one for the other.
type path []step

type step struct {
	Kind  string          `json:"type"`
	Value json.RawMessage `json:"value"` // a name, or a key with its type
}

const (
	attributeStep = "get_attr"
	indexStep     = "index"
)

func (p path) read() (steps cty.Path, err error) {
	for _, s := range p {
		switch s.Kind {
		case attributeStep:
			var name string
			err = json.Unmarshal(s.Value, &name)
			steps = steps.GetAttr(name)
		case indexStep:
			var key cty.Value
			key, err = readJSON(s.Value, cty.DynamicPseudoType)
			steps = steps.Index(key)
		default:
			err = errors.NotValid
		}
		if err != nil {
			return nil, invalid("one of its sensitive_attributes is not a path")
		}
	}
	return steps, nil
}

// withSensitive encodes attributes that have the type which their JSON implies.
func withSensitive(attributes cty.Value, paths []path) (model.Value, error) {
	var sensitive []model.Path
	for _, p := range paths {
		steps, err := p.read()
		if err != nil {
			return model.Value{}, err
		}
		attributes = reshape(attributes, steps)
		sensitive = append(sensitive, model.PathOf(steps))
	}
	encoder, err := codec.NewEncoder(attributes.Type())
	if err != nil {
		return model.Value{}, err
	}
	return encoder.Encode(attributes, sensitive...)
}

// reshape corrects a value's type by what a sensitive path reveals about it, so that the path finds its
// part and can be written back as it was. The type that JSON implies is wrong in two ways: a map looks
// like an object, and a value of dynamic type is wrapped in one more object, in which the path would miss
// its secret.
func reshape(value cty.Value, steps cty.Path) cty.Value {
	if len(steps) == 0 || value.IsNull() {
		return value
	}
	// A wrapped primitive cannot be told from an object with those two attributes, and no path enters one.
	if unwrapped, ok := unwrap(value); ok && !unwrapped.Type().IsPrimitiveType() {
		return unwrapped
	}
	name := model.PathOf(steps[:1])
	if len(name) == 0 {
		return value
	}
	switch ty := value.Type(); {
	case ty.IsTupleType():
		parts := value.AsValueSlice()
		if i, err := strconv.Atoi(name[0]); err == nil && 0 <= i && i < len(parts) {
			parts[i] = reshape(parts[i], steps[1:])
		}
		return cty.TupleVal(parts)
	case ty.IsObjectType() && ty.HasAttribute(name[0]), ty.IsMapType() && value.HasIndex(cty.StringVal(name[0])).True():
		parts := value.AsValueMap()
		parts[name[0]] = reshape(parts[name[0]], steps[1:])
		if _, keyed := steps[0].(cty.IndexStep); keyed && cty.CanMapVal(parts) {
			return cty.MapVal(parts)
		}
		return cty.ObjectVal(parts)
	}
	return value
}

func unwrapEach(object cty.Value) cty.Value {
	attributes := object.AsValueMap()
	for name, attribute := range attributes {
		if unwrapped, ok := unwrap(attribute); ok {
			attributes[name] = unwrapped
		}
	}
	return cty.ObjectVal(attributes)
}

// unwrap returns the value in {"value": ..., "type": ...}.
func unwrap(wrapper cty.Value) (cty.Value, bool) {
	shape := wrapper.Type()
	if !shape.IsObjectType() || len(shape.AttributeTypes()) != 2 || !shape.HasAttribute("value") || !shape.HasAttribute("type") {
		return cty.NilVal, false
	}
	notation, err := ctyjson.Marshal(wrapper.GetAttr("type"), shape.AttributeType("type"))
	if err != nil {
		return cty.NilVal, false
	}
	ty, err := codec.TypeOf(model.Value{Type: string(notation)})
	if err != nil {
		return cty.NilVal, false
	}
	inner := wrapper.GetAttr("value")
	// Reading it under the type shows whether that would pass a limit.
	if text, err := ctyjson.Marshal(inner, inner.Type()); err != nil {
		return cty.NilVal, false
	} else if _, err := codec.FromJSON(text, ty); errors.HasType[*limit.Error](err) {
		return cty.NilVal, false
	}
	value, err := convert.Convert(inner, ty)
	return value, err == nil
}

func readJSON(text []byte, ty cty.Type) (cty.Value, error) {
	value, err := codec.FromJSON(text, ty)
	if err != nil {
		return cty.NilVal, err
	}
	return codec.Decode(value)
}

// writePath converts a path to the file's form, in which each step depends on the type that it leads into.
// It ends early at a set or a primitive, which is then sensitive as a whole. It returns false for a path
// that leads nowhere.
func writePath(ty cty.Type, names model.Path) (p path, found bool) {
	p = path{}
	for _, name := range names {
		quoted, _ := json.Marshal(name) // a string cannot fail
		index, err := strconv.Atoi(name)
		switch numbered := err == nil && index >= 0; {
		case ty.IsObjectType() && ty.HasAttribute(name):
			p, ty = append(p, step{attributeStep, quoted}), ty.AttributeType(name)
		case ty.IsMapType():
			p, ty = append(p, keyStep(string(quoted), "string")), ty.ElementType()
		case ty.IsListType() && numbered:
			p, ty = append(p, keyStep(strconv.Itoa(index), "number")), ty.ElementType()
		case ty.IsTupleType() && numbered && index < ty.Length():
			p, ty = append(p, keyStep(strconv.Itoa(index), "number")), ty.TupleElementType(index)
		default:
			return p, ty.IsSetType() || ty.IsPrimitiveType()
		}
	}
	return p, true
}

func keyStep(key, ty string) step {
	return step{indexStep, json.RawMessage(`{"value":` + key + `,"type":"` + ty + `"}`)}
}
