package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/language/guard"
)

// scope is where an expression is evaluated.
type scope struct {
	module moduleInstance
	owner  *symbol              // the symbol that the expression stands in
	key    instanceKey          // of the owner's instance
	bound  map[string]cty.Value // a for expression's variables
	// self is the owner's own value, in a postcondition or a validation.
	self cty.Value
	// each is an import block's each.key and each.value.
	each *[2]cty.Value
}

// evaluate returns an expression's value, which is unknown if it fails.
func (e *Evaluator) evaluate(sc scope, expr *expression, t *trail) cty.Value {
	var own trail
	defer func() { t.join(own) }()
	ctx := e.context(sc, &expr.reads, &own)
	if own.failed() {
		return cty.DynamicVal
	}
	var syntax hcl.Expression = expr.syntax
	if expr.perRelease {
		syntax = e.seeder(sc, &expr.reads).expression(syntax)
	}
	value, diags := syntax.Value(ctx)
	if !own.takeRedacted(diags, &expr.reads, ctx) {
		return cty.DynamicVal
	}
	return value
}

// context returns the variables and functions for what r reads. Of a collection
// that is only read by key it holds only those elements, so only they are needed.
func (e *Evaluator) context(sc scope, r *reads, t *trail) *hcl.EvalContext {
	ctx := e.meter.NewContext()
	ctx.Functions = e.functions
	if len(r.references) == 0 && len(sc.bound) == 0 {
		return ctx
	}
	names := make([]string, 0, 8)
	paths := map[string][][]step{}
	for _, ref := range r.references {
		if paths[ref.name] == nil {
			names = append(names, ref.name)
		}
		paths[ref.name] = append(paths[ref.name], ref.steps)
	}
	values := make([]named, 0, 8)
	for _, name := range names {
		root, _, _ := strings.Cut(name, ".")
		switch {
		case root == "self" || name == sc.owner.name && sc.self.Type() != cty.NilType:
			values = append(values, named{name, sc.self})
		case isContextual(root):
			values = append(values, named{name, e.contextual(sc, name, t)})
		default:
			values = append(values, named{name, e.pick(sc, cell{kind: valueCell, module: sc.module, name: name}, paths[name], t)})
		}
	}
	ctx.Variables = make(map[string]cty.Value, len(values))
	nest(values, ctx.Variables)
	for _, ref := range r.references {
		if ref.root == "resource" {
			ctx.Variables["resource"] = cty.ObjectVal(ctx.Variables)
			break
		}
	}
	maps.Copy(ctx.Variables, sc.bound)
	return ctx
}

// named is a value under a dotted name.
type named struct {
	name  string
	value cty.Value
}

// nest puts values under the first words of their names, and the rest of a name into
// objects below that. A longer name hides one that it starts with. It spoils values.
func nest(values []named, into map[string]cty.Value) {
	slices.SortFunc(values, func(a, b named) int { return strings.Compare(firstWord(a.name), firstWord(b.name)) })
	for len(values) > 0 {
		word, value := firstWord(values[0].name), values[0].value
		below := values[:0]
		for ; len(values) > 0 && firstWord(values[0].name) == word; values = values[1:] {
			if v := values[0]; v.name != word {
				below = append(below, named{v.name[len(word)+1:], v.value})
			}
		}
		if len(below) > 0 {
			value = object(below)
		}
		into[word] = value
	}
}

func object(values []named) cty.Value {
	if len(values) == 1 && !strings.Contains(values[0].name, ".") {
		return cty.ObjectVal(map[string]cty.Value{values[0].name: values[0].value})
	}
	parts := make(map[string]cty.Value, len(values))
	nest(values, parts)
	return cty.ObjectVal(parts)
}

func firstWord(name string) string {
	word, _, _ := strings.Cut(name, ".")
	return word
}

func (e *Evaluator) contextual(sc scope, name string, t *trail) cty.Value {
	if i := slices.Index([]string{"each.key", "each.value"}, name); i >= 0 && sc.each != nil {
		return sc.each[i]
	}
	switch name {
	case "each.key", "count.index":
		if sc.key.shape != unexpanded {
			return sc.key.value()
		} else if name == "each.key" {
			return cty.UnknownVal(cty.String)
		}
		return cty.UnknownVal(cty.Number)
	case "each.value":
		return e.readValue(cell{eachCell, sc.module, sc.owner.name, sc.key}, t)
	case "path.module":
		return cty.StringVal(sc.owner.module.dir)
	case "path.cwd":
		return cty.StringVal(cmp.Or(e.config.packing.Folder, "."))
	case "path.root":
		return cty.StringVal(".")
	}
	return cty.StringVal(cmp.Or(e.inputs.Release.Workspace, "default"))
}

// pick returns as much of the value at a place as the paths lead to: an object
// with just their first keys where it can, and otherwise the whole.
func (e *Evaluator) pick(sc scope, at cell, paths [][]step, t *trail) cty.Value {
	if slices.ContainsFunc(paths, func(path []step) bool { return len(path) == 0 }) {
		return e.readValue(at, t)
	}
	var keys []string
	rests := map[string][][]step{}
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
		switch inner, how := e.inside(at, key, t); how {
		case indivisible:
			return e.readValue(at, t)
		case present:
			parts[key] = e.pick(sc, inner, rests[key], t)
		}
	}
	return cty.ObjectVal(parts)
}

// stepKey works out a step's key. A fault in it is left to the whole expression,
// where it may stand in a branch that is not taken.
func (e *Evaluator) stepKey(sc scope, s step, t *trail) (string, bool) {
	if s.key == nil {
		return s.literal, true
	}
	for _, name := range s.bound {
		if _, ok := sc.bound[name]; !ok {
			return "", false // a dynamic block's iterator, whose absence try() would hide
		}
	}
	var own trail
	key, err := convert.Convert(guard.SpellWhole(e.evaluate(sc, s.key, &own)), cty.String)
	t.needs = append(t.needs, own.needs...)
	if err != nil || own.failed() || key.IsMarked() || !key.IsKnown() || key.IsNull() {
		return "", false
	}
	return key.AsString(), true
}

type presence uint8

const (
	indivisible presence = iota // the place must be read whole
	present
	absent
)

// inside returns the place that a key leads to from another.
func (e *Evaluator) inside(at cell, key string, t *trail) (cell, presence) {
	if at.kind == outputsCell {
		if e.symbol(at.module, "output."+key) == nil {
			return cell{}, absent
		}
		return cell{kind: valueCell, module: at.module, name: "output." + key}, present
	}
	if at.kind != valueCell {
		return cell{}, indivisible
	}
	if isExchanged(at.name) && strings.Count(at.name, ".") == 1 {
		if !slices.Contains(incoming(at.name), key) {
			return cell{}, absent
		}
		return cell{kind: valueCell, module: at.module, name: at.name + "." + key}, present
	}
	element := cell{elementCell, at.module, at.name, instanceKey{text: key}}
	if isNamedValue(at.name) {
		if e.graph.Get(element).result().value.Type() != cty.NilType {
			return element, present
		}
		var own trail
		if e.readCollection(cell{kind: keysCell, module: at.module, name: at.name}, &own).shape == unexpanded {
			return cell{}, indivisible
		}
		t.join(own)
		return cell{}, absent
	}
	instances := e.expansion(at.module, at.name, t)
	switch {
	case instances.shape == single && isCall(at.name) && instances.has(""):
		return e.inside(cell{kind: outputsCell, module: at.module.child(at.name, instanceKey{})}, key, t)
	case instances.shape == single || instances.shape == unexpanded:
		return cell{}, indivisible
	case !instances.has(key):
		return cell{}, absent
	case isCall(at.name):
		return cell{kind: outputsCell, module: at.module.child(at.name, instanceKey{instances.shape, key})}, present
	}
	return element, present
}

func isNamedValue(name string) bool {
	return strings.HasPrefix(name, "var.") || strings.HasPrefix(name, "local.") || strings.HasPrefix(name, "output.") || isExchanged(name)
}

// locate returns the place that a plain reference leads to, if it leads to one.
func (e *Evaluator) locate(sc scope, ref *reference, t *trail) (cell, bool) {
	if ref == nil || isContextual(ref.root) {
		return cell{}, false
	}
	at := cell{kind: valueCell, module: sc.module, name: ref.name}
	for _, step := range ref.steps {
		key, ok := e.stepKey(sc, step, t)
		if !ok {
			return cell{}, false
		}
		var how presence
		if at, how = e.inside(at, key, t); how != present {
			return cell{}, false
		}
	}
	return at, true
}
