package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model"
)

// Absence says why an address that has state is not among the instances.
type Absence struct {
	// Undecided says that a block's instances are not known, so it may be one of them.
	Undecided bool
	// MovedTo is the address that its objects now belong to, if there is one.
	MovedTo model.Address
	// Keep says that a removed block forbids its destruction, and Destroy that one asks for it.
	Keep, Destroy bool
	// InBlock says that its block is still there, and the other two what that says.
	InBlock, PreventDestroy, SkipDestroy bool
	// Needs is what the answer was worked out from. Until all of it is deployed, the
	// answer may rest on old values.
	Needs []model.Address
}

// Absent explains an address that is not an instance. Call it after Changes.
func (e *Evaluator) Absent(address model.Address) Absence {
	steps := e.config.destination(cmp.Or(e.inputs.Release.MovedBack[address], address).Steps())
	var t trail
	absence := Absence{Keep: e.config.isRemoved(steps, false), Destroy: e.config.isRemoved(steps, true)}
	e.config.along(steps, func(m *module, depth int) bool {
		if s := m.symbols[steps[depth].Name]; s != nil && s.kind == resourceSymbol {
			absence.InBlock, absence.PreventDestroy, absence.SkipDestroy = true, s.resource.preventDestroy, s.resource.skipDestroy
		}
		return false
	})
	m := rootInstance
	for i, step := range steps {
		if e.config.modules[m.Value().path].symbols[step.Name] == nil {
			break
		}
		instances := e.expansion(m, step.Name, &t)
		if absence.Undecided = instances.shape == unexpanded; absence.Undecided {
			if moved := joinSteps(steps); moved != address && !address.IsGroup() {
				absence.MovedTo = moved // where it is kept until that is decided
			}
			break
		}
		key, ok := instances.find(step.Key)
		if !ok {
			break
		}
		steps[i].Key = key.key()
		if isCall(step.Name) {
			m = m.child(step.Name, key)
		} else {
			absence.MovedTo = joinSteps(steps)
		}
	}
	// After a move, the address's own groups may be among these. It cannot wait for itself.
	absence.Needs = slices.DeleteFunc(slices.Clone(sortedSet(t.needs)),
		func(need model.Address) bool { return slices.Contains(address.Names(), need) })
	return absence
}

// find returns the instance that an object with the given key belongs to. Adding
// count to a block moves its object to index 0, and taking count away moves it back.
func (c *collection) find(key model.Key) (instanceKey, bool) {
	found := instanceKey{shape: c.shape}
	switch {
	case c.shape == single && (key == model.NoKey || key == model.IntKey(0)):
	case c.shape == byCount && key == model.NoKey:
		found.text = "0"
	case c.shape == byCount && key != model.AnyKey:
		found.text = strings.Trim(string(key), "[]")
	case c.shape == byKey:
		text, ok := c.byAddressKey()[key]
		return instanceKey{byKey, text}, ok
	default:
		return found, false
	}
	return found, c.has(found.text)
}
