package inspect

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/service/diff"
)

// maskedObject decodes an object, and marks as sensitive all that must not be shown,
// including copies of its secrets. It returns null if there is no object.
func maskedObject(object model.Value) (cty.Value, error) {
	pair, err := diff.NewPair(model.Value{}, object, nil)
	return pair.After, err
}

// maskedObjectJSON is empty if there is no object.
func maskedObjectJSON(object model.Value) (string, error) {
	value, err := maskedObject(object)
	if err != nil || object.IsZero() {
		return "", err
	}
	return diff.ToJSON(value), nil
}

// attributeTest is a filter of the form PATH=VALUE.
type attributeTest struct {
	path     model.Path
	value    string
	hasValue bool
}

// parseAttributeTest ends the path at the first = that is not within a key.
func parseAttributeTest(text string) (attributeTest, error) {
	end, quoted := 0, false
	for ; end < len(text) && (quoted || text[end] != '='); end++ {
		switch text[end] {
		case '\\':
			end++
		case '"':
			quoted = !quoted
		}
	}
	end = min(end, len(text))
	traversal, problems := hclsyntax.ParseTraversalAbs([]byte(text[:end]), "", hcl.InitialPos)
	if problems.HasErrors() {
		return attributeTest{}, errkind.Invalidf(`%q is no attribute's path, such as mode, tags.team, tags["a b"] or ports[0]`, text[:end])
	}
	path := cty.GetAttrPath(traversal.RootName())
	for _, step := range traversal[1:] {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			path = path.GetAttr(step.Name)
		case hcl.TraverseIndex:
			path = path.Index(step.Key)
		}
	}
	value, hasValue := strings.CutPrefix(text[end:], "=")
	return attributeTest{model.PathOf(path), value, hasValue}, nil
}

// attributeFilter selects the objects that pass all of its tests. It is applied in the controller,
// after an object was unsealed and masked. So the database needs no readable attributes, and a
// guess at a secret gets the same answer whether it is right or wrong.
type attributeFilter []attributeTest

func parseAttributeFilter(texts []string) (filter attributeFilter, err error) {
	for _, text := range texts {
		test, err := parseAttributeTest(text)
		if err != nil {
			return nil, err
		}
		if !test.hasValue {
			return nil, errkind.Invalidf("the attribute filter %q has no value; write PATH=VALUE, such as mode=0644", text)
		}
		filter = append(filter, test)
	}
	return filter, nil
}

func (f attributeFilter) passes(object model.Value) (bool, error) {
	if len(f) == 0 {
		return true, nil
	}
	value, err := maskedObject(object)
	if err != nil {
		return false, err
	}
	for _, test := range f {
		if !hasAt(value, test.path, test.value) {
			return false, nil
		}
	}
	return true, nil
}

// hasAt reports whether a value has a text at a path, by itself or as an element.
func hasAt(value cty.Value, path model.Path, text string) bool {
	ty := value.Type()
	switch {
	case value.IsMarked() || !value.IsKnown() || value.IsNull():
		return false
	case ty.IsPrimitiveType() && len(path) > 0:
		return false
	case ty == cty.String:
		return value.RawEquals(cty.StringVal(text))
	case ty == cty.Bool:
		return strconv.FormatBool(value.True()) == text
	case ty == cty.Number:
		return value.AsBigFloat().Text('f', -1) == text
	case ty.IsObjectType() || ty.IsMapType():
		if len(path) == 0 {
			return false
		}
		part, ok := value.AsValueMap()[path[0]]
		return ok && hasAt(part, path[1:], text)
	}
	for i, element := range value.AsValueSlice() {
		if len(path) == 0 && hasAt(element, nil, text) ||
			len(path) > 0 && !ty.IsSetType() && path[0] == strconv.Itoa(i) && hasAt(element, path[1:], text) {
			return true
		}
	}
	return false
}
