package resource

import (
	"slices"
	"strings"

	"github.com/juju/errors"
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

// Checker collects the problems of a configuration. Its checks pass over values that are not known yet.
type Checker struct {
	Config   cty.Value
	Problems []model.Problem
}

// Refuse records a problem of an attribute, or of the whole resource if attribute is empty.
func (c *Checker) Refuse(attribute, detail string) {
	c.Problems = append(c.Problems, model.Problem{Attribute: attribute, Detail: detail})
}

// Value checks an attribute, if it is set and known. Its parts may still be unknown.
func (c *Checker) Value(name string, check func(cty.Value) error) {
	if value := c.Config.GetAttr(name); handler.Present(value) {
		if err := check(value); err != nil {
			c.Refuse(name, err.Error())
		}
	}
}

// Text is Value for a string attribute.
func (c *Checker) Text(name string, check func(string) error) {
	c.Value(name, func(value cty.Value) error { return check(value.AsString()) })
}

// CheckWord refuses a text that is empty, or that no system call could take.
func CheckWord(word string) error {
	if word == "" {
		return errors.New("must not be empty")
	}
	return CheckNoNUL(word)
}

// CheckNoNUL refuses a text that no system call could take.
func CheckNoNUL(word string) error {
	if strings.ContainsRune(word, 0) {
		return errors.New("must not contain a NUL character")
	}
	return nil
}
