package model

import (
	"slices"
	"unique"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model/packed"
)

// Secrecy is the type of the marks that Reeve puts on cty values.
type Secrecy string

// Sensitive is the cty mark of a value that must never be shown.
const Sensitive = Secrecy("sensitive")

// Copied is the mark of a value that holds a provider's copy of a secret, or was computed from one.
// It is masked like a Sensitive one. OpenTofu does not know it, so the language refuses nothing for it.
const Copied = Secrecy("copied")

// Ephemeral is the mark of a value that must be neither shown nor stored, or was computed from one.
const Ephemeral = Secrecy("ephemeral")

// Value is a cty value in the form in which it is stored and sent. Package codec converts between the two.
// A Value carries its type, so it can be read without the schema that it was made under. It may hold
// unknown parts. The zero Value stands for no value.
type Value struct {
	Type string      `json:"type" cbor:"1,keyasint"` // in cty's JSON notation
	Data packed.Data `json:"data" cbor:"2,keyasint"` // cty msgpack of that type, as providers take it
	// Sensitive lists, sorted, every part that is masked when the value is shown.
	Sensitive []Path `json:"sensitive,omitempty" cbor:"3,keyasint,omitempty"`
	// Copies holds the paths in Sensitive that are marked Copied and not Sensitive. Within Sensitive, only
	// such a path can cover another.
	Copies []Path `json:"copies,omitempty" cbor:"4,keyasint,omitempty"`
	// Inner holds the parts that are sensitive in their own right and lie inside a part in Sensitive. They
	// mask nothing more, but OpenTofu plans an update for a state that lacks one. Their paths may contain
	// secret map keys, so they must not be shown.
	Inner []Path `json:"inner,omitempty" cbor:"5,keyasint,omitempty"`
}

// SharedType interns the text of a Value's Type. Thousands of values have a handful of types, and a type's
// text is often longer than the data.
func SharedType(text string) string {
	if text == "" {
		return ""
	}
	return unique.Make(text).Value()
}

// WithSensitive returns the value with exactly the given parts marked Sensitive.
func (v Value) WithSensitive(paths []Path) Value {
	v.Sensitive, v.Inner = sortPaths(slices.Clone(paths))
	v.Copies = nil
	return v
}

// WithCopies returns the value with some more parts masked as copies, unless they are masked already.
func (v Value) WithCopies(paths []Path) Value {
	if len(paths) == 0 {
		return v
	}
	marked := v.SensitiveToLanguage()
	outer, _ := sortPaths(slices.Concat(v.Copies, paths))
	v.Copies = slices.DeleteFunc(outer, func(path Path) bool {
		return slices.ContainsFunc(marked, func(other Path) bool { return other.Covers(path) })
	})
	if len(v.Copies) == 0 {
		v.Copies = nil
	}
	v.Sensitive = slices.SortedFunc(slices.Values(slices.Concat(marked, v.Copies)), slices.Compare)
	return v
}

// SensitiveToLanguage returns the parts that OpenTofu would call sensitive too.
func (v Value) SensitiveToLanguage() []Path {
	if len(v.Copies) == 0 {
		return v.Sensitive
	}
	return slices.DeleteFunc(slices.Clone(v.Sensitive), func(path Path) bool {
		return slices.ContainsFunc(v.Copies, func(other Path) bool { return slices.Equal(path, other) })
	})
}

// IsZero reports whether there is no value.
func (v Value) IsZero() bool { return v.Type == "" }

// Equal reports whether two values are encoded alike.
func (v Value) Equal(other Value) bool {
	return v.SameContent(other) && slices.EqualFunc(v.Inner, other.Inner, slices.Equal) &&
		slices.EqualFunc(v.Sensitive, other.Sensitive, slices.Equal) && slices.EqualFunc(v.Copies, other.Copies, slices.Equal)
}

// SameContent is like Equal, but ignores which parts are masked.
func (v Value) SameContent(other Value) bool {
	return v.Type == other.Type && v.Data.Equal(other.Data)
}

// Size returns roughly how many bytes it takes to send the value.
func (v Value) Size() int {
	size := len(v.Type) + v.Data.Len()
	for _, path := range slices.Concat(v.Sensitive, v.Copies) {
		size++
		for _, step := range path {
			size += len(step) + 1
		}
	}
	return size
}

// String is a known string inside a cty value.
type String struct {
	Value  string
	Marked bool // it has a mark, or lies inside a part that has
}

// Strings returns the known strings at any depth of a value. The keys of maps are not among them.
func Strings(value cty.Value) []String { return appendStrings(nil, value, false) }

func appendStrings(found []String, value cty.Value, marked bool) []String {
	marked = marked || value.IsMarked()
	value, _ = value.Unmark()
	switch {
	case !value.IsKnown() || value.IsNull():
	case value.Type() == cty.String:
		found = append(found, String{value.AsString(), marked})
	case value.CanIterateElements():
		for _, part := range value.Elements() {
			found = appendStrings(found, part, marked)
		}
	}
	return found
}
