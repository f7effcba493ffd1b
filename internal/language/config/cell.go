package config

import (
	"iter"
	"slices"
	"strconv"
	"unique"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// shape says how a block's instances, or a collection's elements, are told apart.
type shape uint8

const (
	single shape = iota
	byCount
	byKey
	unexpanded // the instances are not known; this one stands for them all
)

// instanceKey is count.index in decimal, or each.key.
type instanceKey struct {
	shape shape
	text  string
}

func (k instanceKey) key() model.Key {
	switch k.shape {
	case byCount:
		return model.Key("[" + k.text + "]")
	case byKey:
		return model.StringKey(k.text)
	case unexpanded:
		return model.AnyKey
	}
	return model.NoKey
}

func (k instanceKey) value() cty.Value {
	switch k.shape {
	case byCount:
		i, _ := strconv.Atoi(k.text)
		return cty.NumberIntVal(int64(i))
	case byKey:
		return cty.StringVal(k.text)
	}
	return cty.DynamicVal
}

// moduleInstance is one instance of a module. Equal instances compare equal.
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

type cellKind uint8

const (
	// These read the evaluator's inputs.
	releaseCell  cellKind = iota // changes with every release
	inputsCell                   // is read by those of the next four kinds, which each release renews
	assetsCell                   // the release's files that are not configuration
	givenCell                    // name is a root variable's label
	symbolCell                   // name is a module's path, and key.text a symbol's name
	typeCell                     // name is a provider's source, and key.text a type's name
	stateCell                    // name is a resource's address
	revisionCell                 // likewise

	indexCell     // the names in a module instance that are watched
	inheritedCell // what a module instance hands to all that it holds
	expansionCell // the instances of a resource or a module call
	eachCell      // each.value of one of them
	instanceCell  // one resource instance, ready for the scheduler
	providerCell  // one provider configuration
	consumersCell // the replies that an offer owes
	publishedCell // a Publication; key.text is a consumer's

	unknownCell // what a check sees of each instance of a resource block
	valueCell   // the whole value of a symbol
	outputsCell // all outputs of a module instance, as one object
	keysCell    // the keys of a variable, local or output whose elements can be had one by one
	elementCell // one element of a symbol's value
)

// cell names one cell of the evaluator's graph.
type cell struct {
	kind   cellKind
	module moduleInstance
	name   string
	key    instanceKey
}

// isInstance reports whether the cell is the value of one instance of a resource block.
func (c cell) isInstance() bool { return c.kind == elementCell && !isNamedValue(c.name) }

// result is the value of a cell.
type result struct {
	value cty.Value // cty.NilVal if the cell has none
	trail
	detail detail
}

// kept is a result as the graph holds it. The many cells of instances and their states
// mostly have a detail and no more.
type kept struct {
	detail detail
	rest   *result // nil if it has no more
	size   int64   // its part of the budget
}

func keep(r result, size int64) kept {
	if r.value.Type() == cty.NilType && len(r.needs) == 0 && !r.undefined && !r.failed() {
		return kept{detail: r.detail, size: size}
	}
	return kept{r.detail, new(r), size}
}

func (k kept) result() result {
	if k.rest == nil {
		return result{detail: k.detail}
	}
	return *k.rest
}

// detail is what a cell holds apart from a value.
type detail interface{ same(detail) bool }

func sameResult(before, after kept) bool {
	a, b := before.result(), after.result()
	if a.undefined != b.undefined || a.why() != b.why() || !slices.Equal(a.needs, b.needs) || !slices.Equal(a.problems, b.problems) {
		return false
	}
	if a.detail == nil || b.detail == nil {
		if a.detail != b.detail {
			return false
		}
	} else if !a.detail.same(b.detail) {
		return false
	}
	return sameValue(a.value, b.value)
}

func sameValue(a, b cty.Value) bool {
	if a.Type() == cty.NilType || b.Type() == cty.NilType {
		return a.Type() == cty.NilType && b.Type() == cty.NilType
	}
	return a.RawEquals(b)
}

// trail is what an evaluation met on its way.
type trail struct {
	needs     []model.Address // the resources that it read
	undefined bool            // it read an unknown value that no deploy here will supply
	lack      *Lack           // why, if that was another environment's
	problems  problems
}

func (t *trail) join(other trail) {
	t.needs = append(t.needs, other.needs...)
	t.undefined = t.undefined || other.undefined
	if other.lack != nil {
		t.lack = new(t.why().worse(*other.lack))
	}
	t.problems = append(t.problems, other.problems...)
}

func (t *trail) why() Lack {
	if t.lack == nil {
		return Lack{}
	}
	return *t.lack
}

func (t *trail) failed() bool { return len(t.problems) > 0 }

func (t *trail) tidy() {
	t.needs = sortedSet(t.needs)
	if t.failed() {
		t.problems = t.problems.sorted()
	}
}

func sortedSet(addresses []model.Address) []model.Address {
	if len(addresses) < 2 {
		return addresses
	}
	return slices.Compact(slices.Sorted(slices.Values(addresses)))
}

// generation counts the releases that an evaluator has been given.
type generation int

func (g generation) same(other detail) bool { return g == other }

// assignment is the value that a release gives to a variable.
type assignment model.Value

func (a assignment) same(other detail) bool {
	o, ok := other.(assignment)
	return ok && model.Value(a).Equal(model.Value(o))
}

// declaration is a symbol as of one release.
type declaration struct {
	*symbol
	generation generation
}

func (d declaration) same(other detail) bool {
	o, ok := other.(declaration)
	return ok && d.kind == o.kind && slices.Equal(d.text, o.text) && (!d.perRelease || d.generation == o.generation)
}

// brood is the detail of a watched cell that gives rise to others.
type brood interface {
	detail
	cells(parent cell) iter.Seq[cell]
	// sameCells reports whether the other gives rise to the same.
	sameCells(other brood) bool
}

// index lists the cells that a module instance, or an offer, has watched.
type index []cell

func (i index) same(other detail) bool {
	o, ok := other.(index)
	return ok && slices.Equal(i, o)
}

func (i index) cells(cell) iter.Seq[cell]  { return slices.Values(i) }
func (i index) sameCells(other brood) bool { return i.same(other) }
