package config

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/model"
)

// collection is a block's instances, or the keys of a value whose elements can be
// had one at a time. That is what ties one instance to one other: asking for an
// element reads no other element's resources.
type collection struct {
	shape shape
	keys  []string // in order; a single instance has the key ""
	// The elements are in values, or else at source under the same keys.
	values map[string]cty.Value
	source cell
	// mapped says that they then pass through a for expression.
	mapped bool

	addressKeys map[model.Key]string // made on demand
}

var unknownCollection = &collection{shape: unexpanded}

func (c *collection) same(other detail) bool {
	o, ok := other.(*collection)
	return ok && c.shape == o.shape && c.source == o.source && c.mapped == o.mapped &&
		slices.Equal(c.keys, o.keys) && maps.EqualFunc(c.values, o.values, sameValue)
}

// cells returns those of a block's instances.
func (c *collection) cells(expansion cell) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		if c.shape == unexpanded {
			yield(cell{instanceCell, expansion.module, expansion.name, instanceKey{shape: unexpanded}})
			return
		}
		for _, text := range c.keys {
			child := cell{instanceCell, expansion.module, expansion.name, instanceKey{c.shape, text}}
			if isCall(child.name) {
				child = cell{kind: indexCell, module: child.module.child(child.name, child.key)}
			}
			if !yield(child) {
				return
			}
		}
	}
}

func (c *collection) sameCells(other brood) bool {
	o, ok := other.(*collection)
	return ok && c.shape == o.shape && slices.Equal(c.keys, o.keys)
}

func (c *collection) has(key string) bool {
	_, found := slices.BinarySearchFunc(c.keys, key, func(a, b string) int {
		if c.shape == byCount && len(a) != len(b) {
			return len(a) - len(b)
		}
		return strings.Compare(a, b)
	})
	return found
}

func (c *collection) byAddressKey() map[model.Key]string {
	if c.addressKeys == nil {
		c.addressKeys = make(map[model.Key]string, len(c.keys))
		for _, key := range c.keys {
			c.addressKeys[model.StringKey(key)] = key
		}
	}
	return c.addressKeys
}

func (e *Evaluator) readCollection(c cell, t *trail) *collection {
	if found, ok := e.read(c, t).detail.(*collection); ok {
		return found
	}
	return unknownCollection
}

func (e *Evaluator) expansion(m moduleInstance, name string, t *trail) *collection {
	return e.readCollection(cell{kind: expansionCell, module: m, name: name}, t)
}

func (e *Evaluator) computeExpansion(m moduleInstance, s *symbol, t *trail) *collection {
	sc := scope{module: m, owner: s}
	if d := m.Value(); d.depth > 0 {
		// Whether this module instance exists at all is part of the answer.
		e.expansion(d.parent, d.call, t)
	}
	instances := &collection{keys: []string{""}}
	switch {
	case s.count != nil:
		instances = e.expandCount(sc, t)
	case s.forEach != nil:
		instances = e.expandForEach(sc, t)
	case s.enabled != nil:
		if enabled := e.setting(sc, s.enabled, "enabled", cty.Bool, t); !enabled.IsKnown() {
			return unknownCollection
		} else if enabled.IsNull() {
			t.problems.add(s.enabled.syntax.Range(), "Invalid enabled", "It must be true or false, not null.")
		} else if enabled.False() {
			instances.keys = nil
		}
	default:
		return instances
	}
	if t.failed() || e.mode == abstract {
		return unknownCollection
	}
	t.undefined = t.undefined && instances.shape == unexpanded
	return instances
}

// setting evaluates an argument that steers Reeve and that it shows, so it must not be sensitive.
func (e *Evaluator) setting(sc scope, expr *expression, name string, ty cty.Type, t *trail) cty.Value {
	if expr == nil {
		return cty.NullVal(ty)
	}
	value, err := convert.Convert(e.evaluate(sc, expr, t), ty)
	switch {
	case err != nil:
		t.problems.add(expr.syntax.Range(), "Invalid "+name, err.Error()+".")
	case value.HasMark(model.Sensitive) && name != "count":
		t.problems.add(expr.syntax.Range(), "Invalid "+name, "It must not be sensitive. Wrap it in nonsensitive() if it is no secret.")
	default:
		value, _ = value.Unmark()
		return value
	}
	return cty.UnknownVal(ty)
}

func wholeNumber(value cty.Value, least, most int) (int, bool) {
	if value.IsNull() {
		return 0, false
	}
	n, accuracy := value.AsBigFloat().Int64()
	return int(n), accuracy == big.Exact && int64(least) <= n && n <= int64(most)
}

func (e *Evaluator) expandCount(sc scope, t *trail) *collection {
	value := e.setting(sc, sc.owner.count, "count", cty.Number, t)
	if !value.IsKnown() {
		return unknownCollection
	}
	n, ok := wholeNumber(value, 0, math.MaxInt)
	if !ok {
		t.problems.add(sc.owner.count.syntax.Range(), "Invalid count", "It must be a whole number, at least 0.")
	}
	if !ok || !e.admits(sc.owner, n, t) {
		return unknownCollection
	}
	return &collection{shape: byCount, keys: countKeys(n)}
}

func (e *Evaluator) expandForEach(sc scope, t *trail) *collection {
	expr := sc.owner.forEach
	if found := e.keysOf(sc, expr, t); found.shape == byKey {
		return found
	}
	value := markElements(e.evaluate(sc, expr, t))
	ty := value.Type()
	var fault string
	switch {
	case value.IsMarked():
		fault = "It must not be sensitive, since its keys are shown. Use nonsensitive(keys(...)) if they are no secret."
	case ty != cty.DynamicPseudoType && !ty.IsMapType() && !ty.IsObjectType() && !ty.IsSetType():
		fault = fmt.Sprintf("It must be a map or a set of strings, not a %s. A list becomes a set with toset().", ty.FriendlyName())
	case !value.IsKnown() || ty.IsSetType() && !value.IsWhollyKnown():
		return unknownCollection
	case value.IsNull():
		fault = "It must be a map or a set of strings, not null."
	case !e.admits(sc.owner, value.LengthInt(), t):
		return unknownCollection
	default:
		if found := literalCollection(value, ty.IsSetType()); found.shape == byKey {
			return found
		}
		fault = "A set must hold only strings, and no null."
	}
	t.problems.add(expr.syntax.Range(), "Invalid for_each", fault)
	return unknownCollection
}

// markElements moves the Copied mark from a collection to its elements, so that it can be
// iterated over as in OpenTofu. Its keys, and so the elements of a set, are then shown.
func markElements(collection cty.Value) cty.Value {
	if !collection.IsMarked() || collection.HasMark(model.Sensitive) {
		return collection
	}
	plain, marks := collection.Unmark()
	if !plain.IsKnown() || plain.IsNull() || !plain.CanIterateElements() || plain.Type().IsSetType() || plain.LengthInt() == 0 {
		return plain
	}
	if ty := plain.Type(); ty.IsListType() || ty.IsTupleType() {
		elements := plain.AsValueSlice()
		for i := range elements {
			elements[i] = elements[i].WithMarks(marks)
		}
		return cty.TupleVal(elements)
	}
	elements := plain.AsValueMap()
	for key := range elements {
		elements[key] = elements[key].WithMarks(marks)
	}
	return cty.ObjectVal(elements)
}

// literalCollection keys a value's elements by their keys, or else by themselves.
func literalCollection(value cty.Value, byElement bool) *collection {
	if value.IsMarked() || !value.IsKnown() || value.IsNull() || !value.CanIterateElements() ||
		value.Type().IsSetType() && !value.IsWhollyKnown() {
		return unknownCollection
	}
	values := make(map[string]cty.Value, value.LengthInt())
	for key, element := range value.Elements() {
		if byElement {
			key = element
		}
		if key.Type() != cty.String || key.IsMarked() || !key.IsKnown() || key.IsNull() {
			return unknownCollection
		}
		values[key.AsString()] = element
	}
	if len(values) < value.LengthInt() {
		return unknownCollection
	}
	return &collection{shape: byKey, keys: slices.Sorted(maps.Keys(values)), values: values}
}

// keysOf returns the keys of an expression that is a plain reference to a
// collection, or a for expression that keeps its keys. For any other, and for one
// that has a fault, it returns an unknown collection and leaves t alone: the caller
// then evaluates it whole.
func (e *Evaluator) keysOf(sc scope, expr *expression, t *trail) *collection {
	var own trail
	found := e.sourceKeys(sc, expr.plain, &own)
	if expr.mapping != nil {
		found = e.mappedKeys(sc, expr.mapping, &own)
	}
	if found.shape == unexpanded || own.failed() {
		return unknownCollection
	}
	t.join(own)
	return found
}

func (e *Evaluator) sourceKeys(sc scope, ref *reference, t *trail) *collection {
	at, ok := e.locate(sc, ref, t)
	if !ok || at.kind != valueCell {
		return unknownCollection
	}
	keys := cell{kind: expansionCell, module: at.module, name: at.name}
	if isNamedValue(at.name) {
		keys.kind = keysCell
	}
	if found := e.readCollection(keys, t); found.shape == byKey || found.shape == byCount {
		return &collection{shape: found.shape, keys: found.keys, source: at}
	}
	return unknownCollection
}

func (e *Evaluator) mappedKeys(sc scope, loop *mapping, t *trail) *collection {
	found := unknownCollection
	if !loop.keyIsValue {
		found = e.sourceKeys(sc, loop.collection.plain, t)
	} else if loop.keyVar != "" {
		return unknownCollection // the value may use its position
	}
	if found.shape != byKey {
		if found = literalCollection(e.evaluate(sc, loop.collection, t), loop.keyIsValue); found.shape != byKey {
			return unknownCollection
		}
	}
	mapped := &collection{shape: byKey, keys: found.keys, values: found.values, source: found.source, mapped: true}
	if loop.condition == nil {
		return mapped
	}
	if found.values == nil && loop.condition.mentions(loop.valueVar) {
		return unknownCollection // the keys depend on every element
	}
	mapped.keys = nil
	for _, key := range found.keys {
		element, ok := found.values[key]
		if !ok {
			element = cty.DynamicVal
		}
		keep := e.evaluate(loop.scope(sc, key, element), loop.condition, t)
		if keep.RawEquals(cty.True) {
			mapped.keys = append(mapped.keys, key)
		} else if !keep.RawEquals(cty.False) {
			return unknownCollection
		}
	}
	return mapped
}

func (loop *mapping) scope(outer scope, key string, element cty.Value) scope {
	outer.bound = map[string]cty.Value{loop.keyVar: cty.StringVal(key), loop.valueVar: element}
	return outer
}

// elementOf returns the element of a collection that was made from expr.
func (e *Evaluator) elementOf(sc scope, expr *expression, c *collection, key string, t *trail) cty.Value {
	element, ok := c.values[key]
	if !ok {
		at, how := e.inside(c.source, key, t)
		if how != present {
			return cty.DynamicVal
		}
		element = e.readValue(at, t)
	}
	if c.mapped {
		return e.evaluate(expr.mapping.scope(sc, key, element), expr.mapping.value, t)
	}
	return element
}

func (e *Evaluator) computeEach(m moduleInstance, s *symbol, key instanceKey, t *trail) cty.Value {
	instances := e.expansion(m, s.name, t)
	if key.shape != byKey || instances.shape != byKey || !instances.has(key.text) {
		return cty.DynamicVal
	}
	return e.elementOf(scope{module: m, owner: s}, s.forEach, instances, key.text, t)
}

func countKeys(n int) []string {
	keys := make([]string, n)
	for i := range keys {
		keys[i] = strconv.Itoa(i)
	}
	return keys
}
