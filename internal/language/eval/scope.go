package eval

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model"
)

// scope is where an expression is evaluated.
type scope struct {
	module moduleInstance
	owner  *config.Symbol       // the symbol that the expression stands in
	key    instanceKey          // of the owner's instance
	bound  map[string]cty.Value // a for expression's variables
	// self is the owner's own value, in a postcondition or a validation.
	self cty.Value
	// each is an import block's each.key and each.value.
	each *[2]cty.Value
	// provisions says that it is a provisioner, which runs only when a change is applied.
	provisions bool
}

// evaluate returns an expression's value, which is unknown if it fails.
func (e *Evaluator) evaluate(sc scope, expr *config.Expression, t *trace) cty.Value {
	var own trace
	defer func() { t.join(own) }()
	ctx := e.evalContext(sc, &expr.Reads, &own)
	if own.failed() {
		return cty.DynamicVal
	}
	var syntax hcl.Expression = expr.Syntax
	if expr.PerRelease {
		syntax = e.seeder(sc, &expr.Reads, &own).Expression(syntax)
	}
	value, diags := syntax.Value(ctx)
	if !own.problems.AddRedacted(diags, expr.Calls, ctx) {
		return cty.DynamicVal
	}
	return value
}

// evalContext returns the variables and functions for expressions that make the given references. Of a
// collection that is read only by key, it holds only those elements, so that only their resources become
// dependencies.
func (e *Evaluator) evalContext(sc scope, r *config.Reads, t *trace) *hcl.EvalContext {
	ctx := e.meter.NewContext()
	ctx.Functions = e.functionsFor(sc, r, t)
	var names []string // in the order of the source, so that cells are always read in the same order
	paths := map[string][][]config.Step{}
	for _, ref := range r.References {
		if paths[ref.Name] == nil {
			names = append(names, ref.Name)
		}
		paths[ref.Name] = append(paths[ref.Name], ref.Steps)
	}
	values := map[string]cty.Value{}
	for _, name := range names {
		root, _, _ := strings.Cut(name, ".")
		switch {
		case name == sc.owner.Name && sc.provisions && sc.owner.Shape() != config.Single:
			values[name] = e.ownBlock(sc, paths[name], t)
		case root == "self" || name == sc.owner.Name && sc.self.Type() != cty.NilType:
			values[name] = sc.self
		case config.IsContextual(root):
			values[name] = e.contextual(sc, name, t)
		default:
			values[name] = e.readNarrowly(sc, cell{kind: valueCell, module: sc.module, name: name}, paths[name], t)
		}
	}
	ctx.Variables = config.Bind(values)
	if slices.ContainsFunc(r.References, func(ref config.Reference) bool { return ref.Root == "resource" }) {
		ctx.Variables["resource"] = cty.ObjectVal(ctx.Variables)
	}
	maps.Copy(ctx.Variables, sc.bound)
	return ctx
}

// contextual returns a value that comes from the scope and not from a symbol, such as each.key or
// path.module.
func (e *Evaluator) contextual(sc scope, name string, t *trace) cty.Value {
	if i := slices.Index([]string{"each.key", "each.value"}, name); i >= 0 && sc.each != nil {
		return sc.each[i]
	}
	switch name {
	case "each.key", "count.index":
		if sc.key.shape != config.Unexpanded {
			return sc.key.value()
		} else if name == "each.key" {
			return cty.UnknownVal(cty.String)
		}
		return cty.UnknownVal(cty.Number)
	case "each.value":
		return e.readValue(cell{eachCell, sc.module, sc.owner.Name, sc.key}, t)
	case "path.module":
		return cty.StringVal(sc.owner.Module.Dir)
	case "path.cwd":
		return e.cwd(sc, t)
	case "path.root":
		return cty.StringVal(".")
	case "terraform.applying", "tofu.applying":
		return e.applying(sc, t).Mark(model.Ephemeral)
	}
	return cty.StringVal(cmp.Or(e.inputs.Release.Workspace, "default"))
}

// readNarrowly returns as much of a cell's value as the paths lead to. Where it can, that is an object
// with only the keys that they select. Otherwise it is the whole value.
func (e *Evaluator) readNarrowly(sc scope, at cell, paths [][]config.Step, t *trace) cty.Value {
	if slices.ContainsFunc(paths, func(path []config.Step) bool { return len(path) == 0 }) {
		return e.readValue(at, t)
	}
	var keys []string
	rests := map[string][][]config.Step{}
	for _, path := range paths {
		key, ok := e.stepKey(sc, path[0], t)
		if !ok {
			return e.readValue(at, t)
		}
		if rests[key] == nil {
			keys = append(keys, key)
		}
		rests[key] = append(rests[key], path[1:])
	}
	parts := make(map[string]cty.Value, len(keys))
	for _, key := range keys {
		switch inner, how := e.descend(at, key, t); how {
		case readWhole:
			return e.readValue(at, t)
		case present:
			parts[key] = e.readNarrowly(sc, inner, rests[key], t)
		}
	}
	return cty.ObjectVal(parts)
}

// stepKey evaluates a step's key, and returns false if that gives no plain string. A problem in the key is
// left for the whole expression to report, where it may stand in a branch that is not taken.
func (e *Evaluator) stepKey(sc scope, s config.Step, t *trace) (string, bool) {
	if s.Key == nil {
		return s.Literal, true
	}
	for _, name := range s.Bound {
		if _, ok := sc.bound[name]; !ok {
			return "", false // a dynamic block's iterator, whose absence try() would hide
		}
	}
	var own trace
	key, err := convert.Convert(guard.SpellWhole(e.evaluate(sc, s.Key, &own)), cty.String)
	t.needs = append(t.needs, own.needs...)
	if err != nil || own.failed() || key.IsMarked() || !key.IsKnown() || key.IsNull() {
		return "", false
	}
	return key.AsString(), true
}

// presence is what descend found for a key.
type presence uint8

const (
	readWhole presence = iota // the value cannot be taken apart
	present
	absent
)

// descend returns the cell that holds the part of another cell's value under a key.
func (e *Evaluator) descend(at cell, key string, t *trace) (cell, presence) {
	if at.kind == outputsCell {
		if e.symbol(at.module, "output."+key) == nil {
			return cell{}, absent
		}
		return cell{kind: valueCell, module: at.module, name: "output." + key}, present
	}
	if at.kind == listedCell {
		return e.descendToAgent(at, key)
	}
	if at.kind != valueCell {
		return cell{}, readWhole
	}
	if config.IsExchange(at.name) && strings.Count(at.name, ".") == 1 {
		if !slices.Contains(config.IncomingParts(at.name), key) {
			return cell{}, absent
		}
		return cell{kind: valueCell, module: at.module, name: at.name + "." + key}, present
	}
	element := cell{elementCell, at.module, at.name, instanceKey{text: key}}
	if isNamedValue(at.name) {
		if e.graph.Get(element).value.Type() != cty.NilType {
			return element, present
		}
		var own trace
		if e.readCollection(cell{kind: keysCell, module: at.module, name: at.name}, &own).shape == config.Unexpanded {
			return cell{}, readWhole
		}
		t.join(own)
		return cell{}, absent
	}
	instances := e.expansionAround(at.module, at.name, key, t)
	switch {
	case instances.shape == config.Single && config.IsCall(at.name) && instances.has(""):
		return e.descend(cell{kind: outputsCell, module: at.module.child(at.name, instanceKey{})}, key, t)
	case instances.shape == config.Single && config.IsAgentList(at.name) && instances.has(""):
		return e.descendToAgent(at, key)
	case instances.shape == config.Single || instances.shape == config.Unexpanded:
		return cell{}, readWhole
	case !instances.has(key):
		return cell{}, absent
	case config.IsCall(at.name):
		return cell{kind: outputsCell, module: at.module.child(at.name, instanceKey{instances.shape, key})}, present
	}
	return element, present
}

// isNamedValue reports whether a symbol is a plain value, as opposed to a block that has instances.
func isNamedValue(name string) bool {
	return strings.HasPrefix(name, "var.") || strings.HasPrefix(name, "local.") || strings.HasPrefix(name, "output.") || config.IsExchange(name)
}

// locate returns the cell that holds the value of a plain reference, if there is one.
func (e *Evaluator) locate(sc scope, ref *config.Reference, t *trace) (cell, bool) {
	if ref == nil || config.IsContextual(ref.Root) {
		return cell{}, false
	}
	at := cell{kind: valueCell, module: sc.module, name: ref.Name}
	for _, step := range ref.Steps {
		key, ok := e.stepKey(sc, step, t)
		if !ok {
			return cell{}, false
		}
		var how presence
		at, how = e.descend(at, key, t)
		if how != present {
			return cell{}, false
		}
	}
	return at, true
}

// seeder returns what makes the random functions that r calls repeatable, for one release and instance.
func (e *Evaluator) seeder(sc scope, r *config.Reads, t *trace) *funcs.Seeder {
	seed := fmt.Sprintf("%x %s", e.inputs.Release.Seed, sc.module.address(sc.owner.Name, sc.key.key()))
	return e.libraryFor(r, t).NewSeeder(seed, r.Calls)
}
