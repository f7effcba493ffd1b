package eval

import (
	"strconv"
	"strings"
	"unique"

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
	switch value := key.Value(); {
	case key == model.NoKey:
		return instanceKey{}
	case value.Type() == cty.Number:
		return instanceKey{config.ByCount, strings.Trim(string(key), "[]")}
	case value.Type() == cty.String:
		return instanceKey{config.ByKey, value.AsString()}
	}
	return instanceKey{shape: config.Unexpanded}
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

// above returns the instance of a module that is m or has m inside it.
func (m moduleInstance) above(module *config.Module) moduleInstance {
	for m.Value().path != module.Path && m != rootInstance {
		m = m.Value().parent
	}
	return m
}

func (m moduleInstance) address(name string, key model.Key) model.Address {
	return m.Value().address.Child(name, key)
}

// moduleAt returns the module instance that the steps of an address lead to.
func moduleAt(steps []model.Step) moduleInstance {
	m := rootInstance
	for _, step := range steps {
		m = m.child(step.Name, keyOf(step.Key))
	}
	return m
}

// instanceCellAt returns the cell of the resource instance at an address.
func instanceCellAt(address model.Address) cell {
	steps := address.Steps()
	last := steps[len(steps)-1]
	return cell{instanceCell, moduleAt(steps[:len(steps)-1]), last.Name, keyOf(last.Key)}
}
