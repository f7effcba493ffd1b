// Package codec converts between cty values, which code computes with, and [model.Value],
// the form in which they are stored and sent.
//
// The bytes are cty's own msgpack, which is also what providers speak. Digests are taken over
// them, so they must never change. Data may come from an agent, a user or another controller,
// and cty's decoders have no bounds, so all data is checked against package limit first.
package codec

import (
	"slices"
	"sync"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/model/packed"
)

// Encoder encodes values of one type. Making one costs more than using it, so keep it.
type Encoder struct {
	ty   cty.Type
	text string // ty in cty's JSON notation
}

// NewEncoder returns the encoder for a type, which may have dynamic parts.
func NewEncoder(ty cty.Type) (Encoder, error) {
	text, err := ctyjson.MarshalType(ty)
	return Encoder{ty, string(text)}, errors.Annotate(err, "encoding a type")
}

// Type returns the type whose values the encoder takes.
func (e Encoder) Type() cty.Type { return e.ty }

// Encode encodes a value. The result masks the parts that are marked, and those at the given paths.
func (e Encoder) Encode(value cty.Value, sensitive ...model.Path) (model.Value, error) {
	var marked []cty.PathValueMarks
	if value.ContainsMarked() {
		value, marked = value.UnmarkDeepWithPaths()
	}
	return e.EncodeUnmarked(value, marked, sensitive)
}

// EncodeUnmarked is Encode for a value whose marks have been taken off.
func (e Encoder) EncodeUnmarked(value cty.Value, marked []cty.PathValueMarks, sensitive []model.Path) (model.Value, error) {
	sensitive = slices.Clip(sensitive)
	var copies []model.Path
	for _, part := range marked {
		if part.Marks.Has(model.Sensitive) {
			sensitive = append(sensitive, model.PathOf(part.Path))
		} else {
			copies = append(copies, model.PathOf(part.Path))
		}
	}
	data, err := ctymsgpack.Marshal(value, e.ty)
	if err != nil {
		return model.Value{}, errors.Annotate(err, "encoding a value")
	}
	return model.Value{Type: e.text, Data: packed.New(data)}.WithSensitive(sensitive).WithCopies(copies), nil
}

// Encode encodes a value under its own type.
func Encode(value cty.Value) (model.Value, error) {
	encoder, err := NewEncoder(value.Type())
	if err != nil {
		return model.Value{}, err
	}
	return encoder.Encode(value)
}

// Decode decodes a value, and marks no part of it.
func Decode(v model.Value) (_ cty.Value, err error) {
	defer recoverDecoding(&err)
	ty, err := TypeOf(v)
	if err != nil {
		return cty.NilVal, err
	}
	value, err := unpack(v.Data, ty)
	return value, errors.Annotate(err, "decoding a value")
}

// DecodeMarked decodes a value, and marks its masked parts as model.Sensitive or model.Copied.
func DecodeMarked(v model.Value) (cty.Value, error) {
	value, err := Decode(v)
	if err != nil {
		return cty.NilVal, err
	}
	// The innermost parts come first, since MarkPaths does not look inside a marked value.
	for _, path := range slices.Backward(v.Inner) {
		value = MarkPaths(value, []model.Path{path})
	}
	return markPaths(MarkPaths(value, v.SensitiveToLanguage()), v.Copies, model.Copied), nil
}

// WithUnknownResults returns a resource's arguments with every unset attribute made unknown,
// since a provider may compute it. It returns the zero Value if they are not an object.
func WithUnknownResults(arguments model.Value) model.Value {
	return withUnknown(arguments, cty.Value.IsNull)
}

// PlainArguments is WithUnknownResults, but it keeps only strings, numbers and bools. A provider may add to
// a collection, or fill in a part of a block.
func PlainArguments(arguments model.Value) model.Value {
	return withUnknown(arguments, func(v cty.Value) bool { return v.IsNull() || !v.Type().IsPrimitiveType() })
}

func withUnknown(arguments model.Value, hidden func(attribute cty.Value) bool) model.Value {
	encoder, _ := EncoderOf(arguments) // Decode meets the same error
	object, err := Decode(arguments)
	if err != nil || !encoder.ty.IsObjectType() || !object.IsKnown() || object.IsNull() {
		return model.Value{}
	}
	attributes := object.AsValueMap()
	for name, attribute := range attributes {
		if hidden(attribute) {
			attributes[name] = cty.UnknownVal(encoder.ty.AttributeType(name))
		}
	}
	unknown, _ := encoder.Encode(cty.ObjectVal(attributes), arguments.SensitiveToLanguage()...)
	return unknown.WithCopies(arguments.Copies)
}

// EncoderOf returns an encoder for the type that a value was encoded under.
func EncoderOf(v model.Value) (Encoder, error) {
	ty, err := TypeOf(v)
	return Encoder{ty, v.Type}, err
}

// parsedTypes remembers decoded types, since thousands of resources share a handful.
var parsedTypes = struct {
	sync.Mutex
	byText map[string]cty.Type
}{byText: map[string]cty.Type{}}

const (
	maxParsedTypes    = 1024
	maxParsedTypeText = 64 << 10
)

// TypeOf decodes the type that a value was encoded under.
func TypeOf(v model.Value) (_ cty.Type, err error) {
	defer recoverDecoding(&err)
	parsedTypes.Lock()
	ty, ok := parsedTypes.byText[v.Type]
	parsedTypes.Unlock()
	if ok {
		return ty, nil
	}
	if ty, err = ctyjson.UnmarshalType([]byte(v.Type)); err != nil {
		return cty.NilType, errors.Annotate(err, "decoding a type")
	}
	if len(v.Type) > maxParsedTypeText {
		return ty, nil
	}
	parsedTypes.Lock()
	defer parsedTypes.Unlock()
	if len(parsedTypes.byText) >= maxParsedTypes {
		clear(parsedTypes.byText)
	}
	parsedTypes.byText[v.Type] = ty
	return ty, nil
}

// recoverDecoding is deferred around cty's decoders, which panic at some input, such as a
// list whose elements differ in type.
func recoverDecoding(err *error) {
	if recover() != nil {
		*err = errors.New("the data is not that of a valid value")
	}
}

// DecodeForeign is Decode for a value that came from another controller. It refuses one that has unknown
// parts, which no scheduler publishes, or that takes more than room bytes in memory. Its errors quote
// nothing of the value.
func DecodeForeign(v model.Value, room int64) (cty.Value, error) {
	const malformed = errors.ConstError("it is malformed")
	if _, err := limit.CheckJSON(v.Type); err != nil {
		return cty.NilVal, malformed
	}
	value, err := Decode(v)
	if err != nil {
		return cty.NilVal, malformed
	}
	if _, err := limit.Measure(value, room); err != nil {
		return cty.NilVal, errors.New("it has too many parts, is nested too deeply, or holds too long a number")
	}
	if !value.IsWhollyKnown() {
		return cty.NilVal, malformed
	}
	return value, nil
}
