package eval

import (
	"strconv"
	"strings"
	"unique"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// instanceKey is count.index in decimal, or each.key.
type instanceKey struct {
	shape config.Shape
	text  string
}

// key returns the key as it is written in an address.
func (k instanceKey) key() model.Key {
	switch k.shape {
	case config.ByCount:
		return model.Key("[" + k.text + "]")
	case config.ByKey:
		return model.StringKey(k.text)
	case config.Unexpanded:
		return model.AnyKey
	}
	return model.NoKey
}

// keyOf is the inverse of instanceKey.key.
func keyOf(key model.Key) instanceKey {
	if key == model.NoKey {
		return instanceKey{}
	}
	inner := string(key[1 : len(key)-1])
	if !strings.HasPrefix(inner, `"`) {
		return instanceKey{config.ByCount, inner}
	}
	literal, _ := hclsyntax.ParseExpression([]byte(inner), "", hcl.InitialPos)
	text, diags := literal.Value(nil)
	if diags.HasErrors() || !text.IsKnown() {
		return instanceKey{shape: config.Unexpanded}
	}
	return instanceKey{config.ByKey, text.AsString()}
}

func (k instanceKey) value() cty.Value {
	switch k.shape {
	case config.ByCount:
		i, _ := strconv.Atoi(k.text)
		return cty.NumberIntVal(int64(i))
	case config.ByKey:
		return cty.StringVal(k.text)
	}
	return cty.DynamicVal
}

// moduleInstance identifies one instance of a module. It is interned, so it is cheap to compare and to
// keep in a cell.
type moduleInstance struct {
	unique.Handle[moduleInstanceData]
}

type moduleInstanceData struct {
	address model.Address
	path    string // of its module
	depth   int
	// The rest is zero for the root.
	parent moduleInstance
	call   string
	key    instanceKey
}

var rootInstance = moduleInstance{unique.Make(moduleInstanceData{})}

func (m moduleInstance) child(call string, key instanceKey) moduleInstance {
	parent := m.Value()
	return moduleInstance{unique.Make(moduleInstanceData{
		address: parent.address.Child(call, key.key()),
		path:    string(model.Address(parent.path).Child(call, model.NoKey)),
		depth:   parent.depth + 1, parent: m, call: call, key: key,
	})}
}

func (m moduleInstance) address(name string, key model.Key) model.Address {
	return m.Value().address.Child(name, key)
}
