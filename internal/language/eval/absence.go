package eval

import (
	"cmp"
	"slices"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// Absence says why an address that has state is not among the instances.
type Absence struct {
	// Undecided says that its block's instances are not known yet, so it may be one of them.
	Undecided bool
	// MovedTo is the address that its objects now belong to, if there is one.
	MovedTo model.Address
	// Keep says that a removed block forbids its destruction, and Destroy that one asks for it.
	Keep, Destroy bool
	// InBlock says that its resource block is still there. SkipDestroy and PreventDestroy are then that
	// block's. The latter makes no choice if it is not known, as when it came from a module instance that is gone.
	InBlock, SkipDestroy bool
	PreventDestroy       model.Choice
	// Needs is what the answer was worked out from. Until all of it is deployed, the
	// answer may rest on old values.
	Needs []model.Address
}

// Absent explains an address that is not an instance. Call it after Changes.
func (e *Evaluator) Absent(address model.Address) Absence {
	steps := e.config.FollowMoves(cmp.Or(e.inputs.Release.MovedBack[address], address).Steps())
	var t trace
	absence := Absence{Keep: e.config.IsRemoved(steps, false), Destroy: e.config.IsRemoved(steps, true)}
	e.config.WalkAddress(steps, func(m *config.Module, depth int) bool {
		if s := m.Symbols[steps[depth].Name]; s != nil && s.Kind == config.ResourceSymbol {
			absence.InBlock, absence.SkipDestroy = true, s.Resource.SkipDestroy
			absence.PreventDestroy = e.preventsDestroy(scope{module: moduleAt(steps[:depth]), owner: s}, &t)
		}
		return false
	})
	m := rootInstance
	for i, step := range steps {
		if e.config.Modules[m.Value().path].Symbols[step.Name] == nil {
			break
		}
		instances := e.expansion(m, step.Name, &t)
		absence.Undecided = instances.shape == config.Unexpanded
		if absence.Undecided {
			if moved := model.JoinSteps(steps); moved != address && !address.IsGroup() {
				absence.MovedTo = moved // where it is kept until that is decided
			}
			break
		}
		key, ok := instances.find(step.Key)
		if !ok {
			break
		}
		steps[i].Key = key.key()
		if config.IsCall(step.Name) {
			m = m.child(step.Name, key)
		} else {
			absence.MovedTo = model.JoinSteps(steps)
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
	found := keyOf(key)
	switch {
	case c.shape == config.Single && key == model.IntKey(0):
		found = instanceKey{shape: config.Single}
	case c.shape == config.ByCount && key == model.NoKey:
		found = instanceKey{config.ByCount, "0"}
	}
	return found, found.shape == c.shape && c.has(found.text)
}
