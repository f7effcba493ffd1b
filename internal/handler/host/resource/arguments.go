package resource

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// Text returns a string attribute, or "" if it is null or unknown.
func Text(object cty.Value, name string) string {
	if value := object.GetAttr(name); handler.Present(value) {
		return value.AsString()
	}
	return ""
}

// HostString converts a text that was read from the host, and so may not be valid UTF-8.
func HostString(text string) cty.Value { return cty.StringVal(strings.ToValidUTF8(text, "\uFFFD")) }

// IsTrue reports whether an attribute is known to be true.
func IsTrue(object cty.Value, name string) bool {
	return object.GetAttr(name).RawEquals(cty.True)
}

// SameAttributes reports whether two objects are known to agree on the named attributes.
func SameAttributes(a, b cty.Value, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !handler.Same(a.GetAttr(name), b.GetAttr(name)) })
}

// IsSensitive reports whether any part of the named attributes is sensitive.
func IsSensitive(call handler.Call, names ...string) bool {
	return slices.ContainsFunc(call.Sensitive, func(path model.Path) bool {
		return len(path) == 0 || slices.Contains(names, path[0])
	})
}

// IsAbsent reports whether a configuration or a state says present = false.
func IsAbsent(file cty.Value) bool { return file.GetAttr("present").RawEquals(cty.False) }

// StringsAt returns all strings below a path in a wholly known value, joined by newlines.
func StringsAt(value cty.Value, path model.Path) string {
	for _, step := range path {
		value, _ = model.Child(value, step)
	}
	var found []string
	for _, part := range cty.DeepValues(value) {
		if !part.IsNull() && part.Type() == cty.String {
			found = append(found, part.AsString())
		}
	}
	return strings.Join(found, "\n")
}
