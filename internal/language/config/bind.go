package config

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Binding is a value under a dotted name, such as "var.region".
type Binding struct {
	Name  string
	Value cty.Value
}

// Bind adds values to the variables of an HCL context, making an object of each shared prefix: "var.a" and
// "var.b" become var = {a, b}. A longer name hides one that is its prefix. Bind overwrites the slice.
func Bind(values []Binding, into map[string]cty.Value) {
	slices.SortFunc(values, func(a, b Binding) int { return strings.Compare(firstWord(a.Name), firstWord(b.Name)) })
	for len(values) > 0 {
		word, value := firstWord(values[0].Name), values[0].Value
		below := values[:0]
		for ; len(values) > 0 && firstWord(values[0].Name) == word; values = values[1:] {
			if v := values[0]; v.Name != word {
				below = append(below, Binding{v.Name[len(word)+1:], v.Value})
			}
		}
		if len(below) > 0 {
			value = object(below)
		}
		into[word] = value
	}
}

func object(values []Binding) cty.Value {
	if len(values) == 1 && !strings.Contains(values[0].Name, ".") {
		return cty.ObjectVal(map[string]cty.Value{values[0].Name: values[0].Value})
	}
	parts := make(map[string]cty.Value, len(values))
	Bind(values, parts)
	return cty.ObjectVal(parts)
}

func firstWord(name string) string {
	word, _, _ := strings.Cut(name, ".")
	return word
}
