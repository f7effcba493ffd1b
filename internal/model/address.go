package model

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model/errkind"
)

// Address names a resource instance as Terraform does, such as
// module.web["a"].host_file.conf[0].
//
// An address that ends in [*] names a group: every instance of one block. Once a
// module step is [*], all later steps are too, so module.web[*].host_file.conf[*]
// covers that block in every instance of the module.
type Address string

// Key tells the instances of one block apart. It is kept as it is written in an
// address: "", `[0]` or `["a"]`.
type Key string

// The special keys.
const (
	// NoKey is the key of a block that has neither count nor for_each. AnyKey stands for all instances of
	// a block.
	NoKey  Key = ""
	AnyKey Key = "[*]"
)

// IntKey returns the key of an instance made by count.
func IntKey(i int) Key { return Key("[" + strconv.Itoa(i) + "]") }

// StringKey returns the key of an instance made by for_each. Like every string of the language, its text
// is in Unicode's normal form C.
func StringKey(s string) Key {
	return Key("[" + string(hclwrite.TokensForValue(cty.StringVal(s)).Bytes()) + "]")
}

// Value returns the number or string that a key spells. It is cty.NilVal for NoKey and AnyKey.
func (k Key) Value() cty.Value {
	traversal, diags := hclsyntax.ParseTraversalAbs([]byte("a"+k), "", hcl.InitialPos)
	if !diags.HasErrors() && len(traversal) == 2 {
		if index, ok := traversal[1].(hcl.TraverseIndex); ok {
			return index.Key
		}
	}
	return cty.NilVal
}

// Step is a module call or a resource block, with the key of one of its instances.
type Step struct {
	Name string // "module.web", "host_file.conf" or "data.host_facts.here"
	Key  Key
}

// Child returns the address of a step inside the module instance a. The root
// module's address is empty.
func (a Address) Child(name string, key Key) Address {
	if a == "" {
		return Address(name + string(key))
	}
	return a + "." + Address(name) + Address(key)
}

// Steps splits a well-formed address.
func (a Address) Steps() []Step {
	var steps []Step
	for rest := string(a); rest != ""; rest = strings.TrimPrefix(rest, ".") {
		words := 2
		if strings.HasPrefix(rest, "data.") {
			words = 3
		}
		name := 0
		for ; name < len(rest) && rest[name] != '['; name++ {
			if rest[name] == '.' {
				words--
				if words == 0 {
					break
				}
			}
		}
		end := name + keyLength(rest[name:])
		steps = append(steps, Step{rest[:name], Key(rest[name:end])})
		rest = rest[end:]
	}
	return steps
}

// JoinSteps is the inverse of Address.Steps.
func JoinSteps(steps []Step) Address {
	var address Address
	for _, step := range steps {
		address = address.Child(step.Name, step.Key)
	}
	return address
}

// keyLength returns the length of the key that s starts with, brackets included, or 0.
func keyLength(s string) int {
	if !strings.HasPrefix(s, "[") {
		return 0
	}
	quoted := false
	for i := 1; i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case s[i] == '"':
			quoted = !quoted
		case s[i] == ']' && !quoted:
			return i + 1
		}
	}
	return len(s)
}

// IsGroup reports whether a names every instance of a block.
func (a Address) IsGroup() bool { return strings.HasSuffix(string(a), string(AnyKey)) }

// IsData reports whether a names a data source.
func (a Address) IsData() bool {
	steps := a.Steps()
	return len(steps) > 0 && strings.HasPrefix(steps[len(steps)-1].Name, "data.")
}

// Widen returns the group that keeps the keys of a's first n steps and has [*] in all later ones. For
// module.m["a"].x.y[0], Widen(1) is module.m["a"].x.y[*].
func (a Address) Widen(n int) Address {
	var group Address
	for i, step := range a.Steps() {
		if i >= n {
			step.Key = AnyKey
		}
		group = group.Child(step.Name, step.Key)
	}
	return group
}

// Unkeyed returns the address with no key at any step. For module.m["a"].x.y[0], that is module.m.x.y.
func (a Address) Unkeyed() Address {
	var bare Address
	for _, step := range a.Steps() {
		bare = bare.Child(step.Name, NoKey)
	}
	return bare
}

// Names returns every name by which a dependency can reach a: a itself, then each
// group that covers it, from the narrowest to the widest.
func (a Address) Names() []Address {
	names := []Address{a}
	for n := len(a.Steps()) - 1; n >= 0; n-- {
		if group := a.Widen(n); group != names[len(names)-1] {
			names = append(names, group)
		}
	}
	return names
}

// Contains reports whether other is a, an instance of the block a, or inside the
// module a. The empty address contains everything.
func (a Address) Contains(other Address) bool {
	rest, ok := strings.CutPrefix(string(other), string(a))
	return ok && (a == "" || rest == "" || rest[0] == '[' || rest[0] == '.')
}

// Compare orders addresses as people expect, with a.b[2] before a.b[10].
func (a Address) Compare(b Address) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	for i > 0 && isDigit(a[i-1]) {
		i--
	}
	if i > 0 && a[i-1] == '[' {
		if x, y := digits(a[i:]), digits(b[i:]); x != y {
			return cmp.Compare(x, y)
		}
	}
	return cmp.Compare(a, b)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// digits counts the digits that s starts with.
func digits(s Address) int {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

// maxAddressLength bounds the parser, which takes a hundred times the memory of its text.
const maxAddressLength = 64 << 10

// ParseAddress reads the address of a resource instance, a block or a module as
// a person typed it, and returns its one canonical spelling.
func ParseAddress(text string) (Address, error) {
	if len(text) > maxAddressLength {
		return "", errkind.Invalidf("an address has at most %d bytes, not %d", maxAddressLength, len(text))
	}
	invalid := errkind.Invalidf(
		`%q is not an address such as host_file.conf or 'host_file.conf["web-1"]' (quote it for the shell)`, text)
	traversal, diags := hclsyntax.ParseTraversalPartial([]byte(strings.TrimSpace(text)), "", hcl.InitialPos)
	if diags.HasErrors() {
		return "", invalid
	}
	var address Address
	var words []string
	keyAllowed, ended := false, false
	for _, part := range traversal {
		word, key, ok := addressPart(part)
		if !ok || word == "" && !keyAllowed || word != "" && ended {
			return "", invalid
		}
		keyAllowed = false
		if word == "" {
			address += Address(key)
			continue
		}
		words = append(words, word)
		if len(words) == 3 || len(words) == 2 && words[0] != "data" {
			address = address.Child(strings.Join(words, "."), NoKey)
			keyAllowed, ended, words = true, words[0] != "module", nil
		}
	}
	if len(words) > 0 {
		return "", invalid
	}
	return address, nil
}

func addressPart(part hcl.Traverser) (word string, key Key, ok bool) {
	switch part := part.(type) {
	case hcl.TraverseRoot:
		return part.Name, NoKey, true
	case hcl.TraverseAttr:
		return part.Name, NoKey, true
	case hcl.TraverseSplat:
		return "", AnyKey, true
	case hcl.TraverseIndex:
		if part.Key.Type() == cty.String {
			return "", StringKey(part.Key.AsString()), true
		}
		number := part.Key.AsBigFloat()
		i, _ := number.Int64()
		return "", IntKey(int(i)), number.IsInt()
	}
	return "", NoKey, false
}

// Type returns the type of the resource or data source at an address.
func (a Address) Type() string {
	name := ""
	for _, step := range a.Steps() {
		name = step.Name
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "data."), ".")
	return name
}
