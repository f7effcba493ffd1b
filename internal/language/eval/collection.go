package eval

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// collection is a block's instances, or the keys of a value whose elements can be read one at a time.
// Reading one element reads no resource of any other, which is what lets one instance depend on just one
// other.
type collection struct {
	shape config.Shape
	keys  []string // in order; a single instance has the key ""
	// The elements are in values or, if that is nil, in the cell source under the same keys.
	values map[string]cty.Value
	source cell
	// mapped says that each element then passes through a for expression.
	mapped bool
}

// unknownCollection stands for keys that are not known, or a value that cannot be taken apart.
var unknownCollection = &collection{shape: config.Unexpanded}

func (c *collection) same(other detail) bool {
	o, ok := other.(*collection)
	return ok && c.shape == o.shape && c.source == o.source && c.mapped == o.mapped &&
		slices.Equal(c.keys, o.keys) && maps.EqualFunc(c.values, o.values, sameValue)
}

// cells returns the cell of each of a block's instances. For a module call, that is the instance's index.
func (c *collection) cells(expansion cell) []cell {
	m, name := expansion.module, expansion.name
	kind := instanceCell
	if config.IsProvider(name) {
		kind = providerCell
	}
	if c.shape == config.Unexpanded {
		return []cell{{kind, m, name, instanceKey{shape: config.Unexpanded}}}
	}
	cells := make([]cell, len(c.keys))
	for i, text := range c.keys {
		cells[i] = cell{kind, m, name, instanceKey{c.shape, text}}
		if config.IsCall(name) {
			cells[i] = cell{kind: indexCell, module: m.child(name, cells[i].key)}
		}
	}
	return cells
}

func (c *collection) has(key string) bool {
	_, found := slices.BinarySearchFunc(c.keys, key, func(a, b string) int {
		if c.shape == config.ByCount && len(a) != len(b) {
			return len(a) - len(b)
		}
		return strings.Compare(a, b)
	})
	return found
}

func (e *Evaluator) readCollection(c cell, t *trace) *collection {
	if found, ok := e.read(c, t).detail.(*collection); ok {
		return found
	}
	return unknownCollection
}

// expansion returns the instances of the named resource block or module call.
func (e *Evaluator) expansion(m moduleInstance, name string, t *trace) *collection {
	return e.readCollection(cell{kind: expansionCell, module: m, name: name}, t)
}

// expansionAround is expansion for a caller that cares about one key. If a block with for_each has that key, it
// returns just that instance. So the caller is not computed again when others come and go.
func (e *Evaluator) expansionAround(m moduleInstance, name, key string, t *trace) *collection {
	if s := e.symbol(m, name); s != nil && s.ForEach != nil {
		if member := e.graph.Get(cell{memberCell, m, name, instanceKey{text: key}}); member.detail != nil {
			t.join(member.trace)
			return member.detail.(*collection)
		}
	}
	return e.expansion(m, name, t)
}

func (e *Evaluator) computeMember(c cell, t *trace) detail {
	if all := e.expansion(c.module, c.name, t); all.shape != config.ByKey || !all.has(c.key.text) {
		return nil
	}
	return &collection{shape: config.ByKey, keys: []string{c.key.text}}
}

func (e *Evaluator) computeExpansion(m moduleInstance, s *config.Symbol, t *trace) *collection {
	sc := scope{module: m, owner: s}
	if d := m.Value(); d.depth > 0 {
		// Whether this module instance exists at all is part of the answer.
		e.expansionAround(d.parent, d.call, d.key.text, t)
	}
	instances := &collection{keys: []string{""}}
	switch {
	case s.Count != nil:
		instances = e.expandCount(sc, t)
	case s.ForEach != nil:
		instances = e.expandForEach(sc, t)
	case s.Enabled != nil:
		if enabled := e.metaArgument(sc, s.Enabled, "enabled", cty.Bool, t); !enabled.IsKnown() {
			return unknownCollection
		} else if enabled.IsNull() {
			t.problems.Add(s.Enabled.Syntax.Range(), "Invalid enabled", "It must be true or false, not null.")
		} else if enabled.False() {
			instances.keys = nil
		}
	default:
		return instances
	}
	if t.failed() || e.mode == abstractMode {
		return unknownCollection
	}
	t.undefined = t.undefined && instances.shape == config.Unexpanded
	return instances
}

func (e *Evaluator) expandCount(sc scope, t *trace) *collection {
	value := e.metaArgument(sc, sc.owner.Count, "count", cty.Number, t)
	if !value.IsKnown() {
		return unknownCollection
	}
	n, ok := wholeNumber(value, 0, math.MaxInt)
	if !ok {
		t.problems.Add(sc.owner.Count.Syntax.Range(), "Invalid count", "It must be a whole number, at least 0.")
	}
	if !ok || !e.hasRoomFor(sc.owner, n, t) {
		return unknownCollection
	}
	return &collection{shape: config.ByCount, keys: countKeys(n)}
}

func (e *Evaluator) expandForEach(sc scope, t *trace) *collection {
	expr := sc.owner.ForEach
	if found := e.keysOf(sc, expr, t); found.shape == config.ByKey {
		return found
	}
	value := markElements(e.evaluate(sc, expr, t))
	ty := value.Type()
	var reason string
	switch {
	case value.HasMark(model.Ephemeral):
		reason = mustNotBeEphemeral
	case value.IsMarked():
		reason = "It must not be sensitive, since its keys are shown. Use nonsensitive(keys(...)) if they are no secret."
	case ty != cty.DynamicPseudoType && !ty.IsMapType() && !ty.IsObjectType() && !ty.IsSetType():
		reason = fmt.Sprintf("It must be a map or a set of strings, not a %s. A list becomes a set with toset().", ty.FriendlyName())
	case !value.IsKnown() || ty.IsSetType() && !value.IsWhollyKnown():
		return unknownCollection
	case value.IsNull():
		reason = "It must be a map or a set of strings, not null."
	case !e.hasRoomFor(sc.owner, value.LengthInt(), t):
		return unknownCollection
	default:
		if found := literalCollection(value, ty.IsSetType()); found.shape == config.ByKey {
			return found
		}
		reason = "A set must hold only strings, and no null."
	}
	t.problems.Add(expr.Syntax.Range(), "Invalid for_each", reason)
	return unknownCollection
}

// markElements moves the Copied mark from a collection to its elements, so that for_each can iterate over
// it as in OpenTofu, which has no such mark. Its keys, and so the elements of a set, are then shown.
func markElements(collection cty.Value) cty.Value {
	if !collection.IsMarked() || collection.HasMark(model.Sensitive) || collection.HasMark(model.Ephemeral) {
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

// literalCollection makes a collection of a value that is already evaluated. The elements keep their keys
// or, with byElement, are their own keys, as in a set of strings.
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
	return &collection{shape: config.ByKey, keys: slices.Sorted(maps.Keys(values)), values: values}
}

// keysOf returns the keys of an expression without evaluating its elements. That works for a plain
// reference to a collection, and for a for expression that keeps its keys. For any other expression, and
// for one that fails, it returns unknownCollection and leaves t alone. The caller then evaluates it whole.
func (e *Evaluator) keysOf(sc scope, expr *config.Expression, t *trace) *collection {
	var own trace
	found := e.sourceKeys(sc, expr.Plain, &own)
	if expr.Mapping != nil {
		found = e.mappedKeys(sc, expr.Mapping, &own)
	}
	if found.shape == config.Unexpanded || own.failed() {
		return unknownCollection
	}
	t.join(own)
	return found
}

// sourceKeys is keysOf for a plain reference, which may be nil.
func (e *Evaluator) sourceKeys(sc scope, ref *config.Reference, t *trace) *collection {
	at, ok := e.locate(sc, ref, t)
	if !ok || at.kind != valueCell {
		return unknownCollection
	}
	keys := cell{kind: expansionCell, module: at.module, name: at.name}
	if isNamedValue(at.name) {
		keys.kind = keysCell
	}
	if found := e.readCollection(keys, t); found.shape == config.ByKey || found.shape == config.ByCount {
		return &collection{shape: found.shape, keys: found.keys, source: at}
	}
	return unknownCollection
}

// mappedKeys is keysOf for a for expression.
func (e *Evaluator) mappedKeys(sc scope, loop *config.ForMapping, t *trace) *collection {
	found := unknownCollection
	if !loop.KeyIsValue {
		found = e.sourceKeys(sc, loop.Collection.Plain, t)
	} else if loop.KeyVar != "" {
		return unknownCollection // the value may use its position
	}
	if found.shape != config.ByKey {
		found = literalCollection(e.evaluate(sc, loop.Collection, t), loop.KeyIsValue)
		if found.shape != config.ByKey {
			return unknownCollection
		}
	}
	mapped := &collection{shape: config.ByKey, keys: found.keys, values: found.values, source: found.source, mapped: true}
	if loop.Condition == nil {
		return mapped
	}
	if found.values == nil && loop.Condition.Mentions(loop.ValueVar) {
		return unknownCollection // the keys depend on every element
	}
	mapped.keys = nil
	for _, key := range found.keys {
		element, ok := found.values[key]
		if !ok {
			element = cty.DynamicVal
		}
		keep := e.evaluate(loopScope(sc, loop, key, element), loop.Condition, t)
		if keep.RawEquals(cty.True) {
			mapped.keys = append(mapped.keys, key)
		} else if !keep.RawEquals(cty.False) {
			return unknownCollection
		}
	}
	return mapped
}

// loopScope returns the scope of one iteration of a for expression.
func loopScope(outer scope, loop *config.ForMapping, key string, element cty.Value) scope {
	outer.bound = map[string]cty.Value{loop.KeyVar: cty.StringVal(key), loop.ValueVar: element}
	return outer
}

// elementOf returns the element of a collection that was made from expr.
func (e *Evaluator) elementOf(sc scope, expr *config.Expression, c *collection, key string, t *trace) cty.Value {
	element, ok := c.values[key]
	if !ok {
		at, how := e.descend(c.source, key, t)
		if how != present {
			return cty.DynamicVal
		}
		element = e.readValue(at, t)
	}
	if c.mapped {
		return e.evaluate(loopScope(sc, expr.Mapping, key, element), expr.Mapping.Value, t)
	}
	return element
}

func (e *Evaluator) computeEach(m moduleInstance, s *config.Symbol, key instanceKey, t *trace) cty.Value {
	instances := e.expansion(m, s.Name, t)
	if key.shape != config.ByKey || instances.shape != config.ByKey || !instances.has(key.text) {
		return cty.DynamicVal
	}
	return e.elementOf(scope{module: m, owner: s}, s.ForEach, instances, key.text, t)
}

func countKeys(n int) []string {
	keys := make([]string, n)
	for i := range keys {
		keys[i] = strconv.Itoa(i)
	}
	return keys
}
