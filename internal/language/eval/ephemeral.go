package eval

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// This file keeps ephemeral values out of all that is stored. An Evaluator gives out none: an Instance or a
// provider's configuration has unknown parts in their place, and anywhere else they are refused. Only a
// Revealer (reveal.go) fills them in, for one task.

const mustNotBeEphemeral = "It is stored, so it must not be ephemeral."

// computeEphemeral returns the value of one instance of an ephemeral resource.
func (e *Evaluator) computeEphemeral(sc scope, t *trace) cty.Value {
	i := e.computeInstance(sc, t)
	t.ephemeral = true
	if i.Violation != "" {
		t.problems = append(t.problems, problem.Problem{Summary: i.Violation})
	}
	value, isOpen := e.openedValue(sc.owner, i)
	if e.revealer == nil {
		return value
	}
	// Those that it depends on are opened first, even if it reads nothing of them.
	isReady := i.Known && !slices.ContainsFunc(t.opens, func(other *Instance) bool { return !e.isOpen(other) })
	if isOpen || isReady || i.Unplanned {
		t.opens = append(t.opens, i)
	}
	return value
}

// openedValue returns what an ephemeral resource gave when it was opened, or else an unknown value of its type.
func (e *Evaluator) openedValue(s *config.Symbol, i *Instance) (value cty.Value, isOpen bool) {
	if e.revealer != nil && e.isOpen(i) {
		return e.graph.Get(cell{kind: openedCell, name: string(i.Opening())}).value.Mark(model.Ephemeral), true
	}
	return e.computeUnknown(s).Mark(model.Ephemeral), false
}

func (e *Evaluator) isOpen(i *Instance) bool {
	return e.graph.Get(cell{kind: openedCell, name: string(i.Opening())}).value.Type() != cty.NilType
}

// applying returns the value of tofu.applying.
func (e *Evaluator) applying(sc scope, t *trace) cty.Value {
	if sc.provisions {
		return cty.True
	}
	t.ephemeral = true
	if e.revealer == nil {
		return cty.UnknownVal(cty.Bool)
	}
	return cty.BoolVal(e.revealer.applying)
}

// declaredEphemeral marks the value of a variable or an output that is declared ephemeral. Any other must have
// no ephemeral part.
func declaredEphemeral(s *config.Symbol, value cty.Value, at hcl.Range, t *trace) cty.Value {
	switch {
	case s.Ephemeral:
		t.ephemeral = true
		return value.Mark(model.Ephemeral)
	case !t.ephemeral || len(codec.EphemeralPaths(value)) == 0:
		return value
	case s.Kind == config.VariableSymbol || s.Kind == config.OutputSymbol && s.Module.Caller != nil:
		t.problems.Add(at, "Ephemeral value in "+s.Name, "Add ephemeral = true to its block, to let it take one.")
	default:
		t.problems.Add(at, "Ephemeral value in "+s.Name, mustNotBeEphemeral+" ephemeralasnull() leaves such parts out.")
	}
	return cty.DynamicVal
}

// refuseEphemeralArguments adds a problem for each argument that has an ephemeral value and is not write-only.
func refuseEphemeralArguments(s *config.Symbol, ty *blockType, arguments cty.Value, t *trace) {
	plain, _ := arguments.UnmarkDeep()
	writeOnly := ty.schema.Block.WriteOnlyPaths(plain)
	for _, path := range codec.EphemeralPaths(arguments) {
		if len(path) > 0 && !isCovered(path, writeOnly) {
			t.problems.Add(s.Resource.Body.RangeOf(path[0], s.At), "Ephemeral value in a stored argument",
				fmt.Sprintf("%s is stored with the object. Only a write-only argument can take an ephemeral value.", path[0]))
		}
	}
}

func isCovered(path model.Path, by []model.Path) bool {
	return slices.ContainsFunc(by, func(other model.Path) bool { return other.Covers(path) })
}

// hide makes the ephemeral parts of a value unknown, except for a Revealer. They stay masked.
func (e *Evaluator) hide(value cty.Value, t *trace) cty.Value {
	if !t.ephemeral || e.revealer != nil {
		return value
	}
	return codec.ReplaceEphemeral(value, func(part cty.Value, otherMarks cty.ValueMarks) cty.Value {
		if part.IsNull() { // as modules have for an argument that is not in use
			return part.WithMarks(otherMarks)
		}
		return cty.UnknownVal(part.Type()).WithMarks(otherMarks).Mark(model.Ephemeral)
	})
}

// leavesToRevealer reports whether the unknown parts of a value may be due to ephemeral values alone.
// Marks cannot tell, since try() drops those of an unknown value.
func (e *Evaluator) leavesToRevealer(t *trace) bool {
	return t.ephemeral && !t.undefined && e.revealer == nil
}

// hasKnownArguments reports whether a resource's arguments are known, but for those that a Revealer may fill in.
func (e *Evaluator) hasKnownArguments(ty *blockType, plain cty.Value, t *trace) bool {
	if !e.leavesToRevealer(t) {
		return plain.IsWhollyKnown()
	}
	writeOnly := ty.schema.Block.WriteOnlyPaths(plain)
	for path, part := range cty.DeepValues(plain) {
		if !part.IsKnown() && !isCovered(model.PathOf(path), writeOnly) {
			return false
		}
	}
	return true
}
