package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/limit"
)

func (e *Evaluator) computeValue(m moduleInstance, s *symbol, t *trail) cty.Value {
	sc := scope{module: m, owner: s}
	switch s.kind {
	case variableSymbol:
		return e.variableValue(sc, t)
	case resourceSymbol:
		return e.resourceValue(m, s, t)
	case callSymbol:
		return e.callValue(m, s, t)
	case importSymbol:
		return e.importValue(sc, t)
	case checkSymbol:
		return e.checkValue(sc, t)
	case exchangeSymbol:
		return e.exchangeValue(s, t)
	case incomingSymbol:
		return e.incomingValue(s, t)
	}
	e.outputOrder(sc, t)
	if e.test(sc, s.conditions, t); t.failed() {
		return cty.DynamicVal
	}
	value := e.evaluate(sc, s.value, t)
	if s.sensitive {
		return value.Mark(model.Sensitive)
	}
	if s.kind == outputSymbol && m == rootInstance && e.mode != live && value.ContainsMarked() {
		t.problems.add(s.at, "Output refers to sensitive values", "Add sensitive = true to confirm that it is meant to.")
	}
	return value
}

// outputOrder adds what an output waits for without reading it.
func (e *Evaluator) outputOrder(sc scope, t *trail) {
	if sc.owner.kind == outputSymbol {
		e.inherited(sc.module, t)
		for _, expr := range sc.owner.dependsOn {
			e.waitFor(sc, expr, t)
		}
	}
}

// valueScope returns where a symbol's value expression is evaluated: for a
// variable, that is the block that calls its module.
func (e *Evaluator) valueScope(m moduleInstance, s *symbol) (scope, bool) {
	if s.kind != variableSymbol {
		return scope{module: m, owner: s}, true
	}
	if s.value == nil {
		return scope{}, false
	}
	return e.callerScope(m)
}

func (e *Evaluator) callerScope(m moduleInstance) (scope, bool) {
	d := m.Value()
	caller := e.symbol(d.parent, d.call)
	return scope{module: d.parent, owner: caller, key: d.key}, caller != nil
}

func (e *Evaluator) variableValue(sc scope, t *trail) cty.Value {
	s := sc.owner
	value, at := s.variable.fallback, s.at
	if e.mode == abstract {
		value = cty.DynamicVal
	}
	if caller, ok := e.valueScope(sc.module, s); ok {
		value, at = e.evaluate(caller, s.value, t), s.value.syntax.Range()
	} else if sc.module == rootInstance && e.mode != abstract {
		value = e.givenValue(s, t)
	}
	if value.Type() == cty.NilType || t.failed() {
		return cty.DynamicVal
	}
	if value.IsNull() && !s.variable.nullable {
		if value = s.variable.fallback; value.Type() == cty.NilType {
			t.problems.add(at, "Invalid value for variable "+s.label(), "It must not be null.")
			return cty.DynamicVal
		}
	}
	value, ok := e.convert(s, value, at, t)
	if !ok {
		return cty.DynamicVal
	}
	if e.mode == abstract {
		value = cty.UnknownVal(s.variable.ty.WithoutOptionalAttributesDeep())
	}
	if s.sensitive {
		value = value.Mark(model.Sensitive)
	}
	sc.self = value
	e.test(sc, s.conditions, t)
	return value
}

// IsSensitive reports whether the root module declares a variable of this name as sensitive.
func (c *Config) IsSensitive(variable string) bool {
	s := c.root.symbols["var."+variable]
	return s != nil && s.sensitive
}

func (e *Evaluator) givenValue(s *symbol, t *trail) cty.Value {
	given, ok := e.graph.Get(cell{kind: givenCell, name: s.label()}).detail.(assignment)
	if !ok && s.variable.fallback.Type() != cty.NilType {
		return s.variable.fallback
	}
	t.undefined = true // cleared again if the value is known
	if !ok {
		if e.readRelease(); !e.inputs.Lenient {
			t.problems.add(s.at, "No value for required variable",
				fmt.Sprintf("Give it with --var %s=VALUE, --var-file or TF_VAR_%[1]s.", s.label()))
		}
		return cty.DynamicVal
	}
	value, err := codec.DecodeMarked(model.Value(given))
	if err != nil {
		t.problems.add(s.at, "Invalid value for variable "+s.label(), err.Error()+".")
	}
	return value
}

// convert gives a variable's value its declared type.
func (s *symbol) convert(value cty.Value, at hcl.Range, t *trail) (cty.Value, bool) {
	converted, err := s.variable.convert(value)
	if err != nil {
		detail := describeConversion(err)
		if _, refused := errors.AsType[*limit.Error](err); !refused && (s.sensitive || value.ContainsMarked()) {
			detail = "It does not have the declared type"
		}
		t.problems.add(at, "Invalid value for variable "+s.label(), detail+".")
	}
	return converted, err == nil
}

func (v *variable) convert(value cty.Value) (cty.Value, error) {
	if err := guard.CheckConversion(value, v.ty); err != nil {
		return cty.NilVal, err
	}
	if v.defaults != nil && !value.IsNull() {
		value = v.defaults.Apply(value)
	}
	return convert.Convert(value, v.ty)
}

func describeConversion(err error) string {
	if inside, ok := errors.AsType[cty.PathError](err); ok && len(inside.Path) > 0 {
		return fmt.Sprintf("At %s: %s", model.PathOf(inside.Path), err)
	}
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}

// test adds a problem for each condition that is known to be false.
func (e *Evaluator) test(sc scope, conditions []condition, t *trail) {
	for _, c := range conditions {
		at := c.test.syntax.Range()
		value, err := convert.Convert(e.evaluate(sc, c.test, t), cty.Bool)
		if err != nil || value.IsNull() {
			t.problems.add(at, "Invalid condition", "It must be true or false.")
			continue
		}
		// A block that has no instance may have none just because this would be false.
		if value, _ = value.Unmark(); !value.RawEquals(cty.False) || e.mode == abstract {
			continue
		}
		detail := "The error message cannot be shown: it is sensitive, unknown or not text."
		message, err := convert.Convert(e.evaluate(sc, c.message, t), cty.String)
		if err == nil && !message.IsMarked() && message.IsKnown() && !message.IsNull() {
			detail = strings.TrimSpace(message.AsString())
		}
		t.problems.add(at, c.summary, detail)
	}
}

// computeKeys returns the keys of a named value, unless something must see it whole.
func (e *Evaluator) computeKeys(m moduleInstance, s *symbol, t *trail) *collection {
	if s.kind == exchangeSymbol || s.kind == incomingSymbol {
		return e.incomingKeys(s)
	}
	sc, ok := e.valueScope(m, s)
	if !ok || s.sensitive || len(s.conditions) > 0 {
		return unknownCollection
	}
	found := e.keysOf(sc, s.value, t)
	if v := s.variable; v != nil && v.ty != cty.DynamicPseudoType &&
		(found.shape != byKey || !v.ty.IsMapType() || v.ty.HasDynamicTypes()) {
		return unknownCollection
	}
	return found
}

// computeElement returns cty.NilVal if there is no such element, or it cannot be had alone.
func (e *Evaluator) computeElement(m moduleInstance, s *symbol, key string, t *trail) cty.Value {
	if s.kind == incomingSymbol && s.label() == "requests" && e.mode == live {
		return e.request(s, key, t)
	}
	var keysTrail trail
	keys := e.readCollection(cell{kind: keysCell, module: m, name: s.name}, &keysTrail)
	sc, ok := e.valueScope(m, s)
	if !ok || keys.shape == unexpanded {
		element, diags := hcl.Index(e.readValue(s.cell(m), t), cty.StringVal(key), nil)
		if diags.HasErrors() {
			return cty.NilVal
		}
		return element
	}
	t.join(keysTrail)
	if !keys.has(key) {
		return cty.NilVal
	}
	e.outputOrder(scope{module: m, owner: s}, t)
	element := e.elementOf(sc, s.value, keys, key, t)
	if v := s.variable; v != nil && v.ty.IsMapType() {
		converted, ok := e.convert(s, cty.ObjectVal(map[string]cty.Value{key: element}), s.value.syntax.Range(), t)
		if !ok {
			return cty.DynamicVal
		}
		return converted.Index(cty.StringVal(key))
	}
	return element
}

func (e *Evaluator) resourceValue(m moduleInstance, s *symbol, t *trail) cty.Value {
	instances := e.expansion(m, s.name, t)
	e.throughEmpty(m, s, instances, t)
	key := model.AnyKey
	if instances.shape == single {
		key = model.NoKey
	}
	t.needs = append(t.needs, blockNeeds(m, s, key)...)
	if instances.shape == unexpanded {
		return cty.DynamicVal
	}
	// A block deploys in the order of its keys. Going backwards, one that is still
	// under way is found out at once, and not read again with every result.
	values := make([]cty.Value, len(instances.keys))
	for i, text := range slices.Backward(instances.keys) {
		values[i] = e.resourceState(m, s.name, m.address(s.name, instanceKey{instances.shape, text}.key()), t)
		if e.mode == live && !values[i].IsKnown() {
			return cty.DynamicVal
		}
	}
	return instances.gather(values)
}

// gather returns the value of a whole block from those of its instances.
func (c *collection) gather(values []cty.Value) cty.Value {
	switch {
	case c.shape == byCount:
		return cty.TupleVal(values)
	case c.shape == byKey:
		named := make(map[string]cty.Value, len(values))
		for i, value := range values {
			named[c.keys[i]] = value
		}
		return cty.ObjectVal(named)
	case len(values) == 0:
		return cty.NullVal(cty.DynamicPseudoType)
	}
	return values[0]
}

func (e *Evaluator) callValue(m moduleInstance, s *symbol, t *trail) cty.Value {
	instances := e.expansion(m, s.name, t)
	e.throughEmpty(m, s, instances, t)
	t.needs = append(t.needs, blockNeeds(m, s, model.AnyKey)...)
	if instances.shape == unexpanded {
		return cty.DynamicVal
	}
	var inner trail
	values := make([]cty.Value, len(instances.keys))
	for i, text := range instances.keys {
		values[i] = e.readValue(cell{kind: outputsCell, module: m.child(s.name, instanceKey{instances.shape, text})}, &inner)
	}
	if instances.shape != single {
		// Each instance has needs of its own. A reader of all gets one edge for each block.
		own := m.Value().address.Steps()
		inner.needs = sortedSet(inner.needs)
		for i, need := range inner.needs {
			steps, shared := need.Steps(), 0
			for shared < len(own) && shared < len(steps) && steps[shared] == own[shared] {
				shared++
			}
			inner.needs[i] = need.Widen(shared)
		}
	}
	t.join(inner)
	return instances.gather(values)
}

func (e *Evaluator) computeOutputs(m moduleInstance, t *trail) cty.Value {
	caller, ok := e.callerScope(m)
	if !ok {
		return cty.DynamicVal
	}
	t.needs = blockNeeds(caller.module, caller.owner, caller.key.key())
	outputs := map[string]cty.Value{}
	for _, s := range caller.owner.call.child.ordered {
		if s.kind == outputSymbol {
			outputs[s.label()] = e.readValue(s.cell(m), t)
		}
	}
	return cty.ObjectVal(outputs)
}
