package eval

import (
	"iter"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

type cellKind uint8

const (
	// These read the evaluator's inputs.
	releaseCell  cellKind = iota // changes with every release
	inputsCell                   // is read by those of the next four kinds, which each release renews
	assetsCell                   // the release's files that are not configuration
	variableCell                 // name is a root variable's label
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
	trace
	detail detail
}

// entry is a result as the graph holds it. The many cells of instances and their states
// mostly have a detail and no more.
type entry struct {
	detail detail
	rest   *result // nil if it has no more
	size   int64   // its part of the budget
}

func newEntry(r result, size int64) entry {
	if r.value.Type() == cty.NilType && len(r.needs) == 0 && !r.undefined && !r.failed() {
		return entry{detail: r.detail, size: size}
	}
	return entry{r.detail, new(r), size}
}

func (k entry) result() result {
	if k.rest == nil {
		return result{detail: k.detail}
	}
	return *k.rest
}

// detail is what a cell holds apart from a value.
type detail interface{ same(detail) bool }

func sameResult(before, after entry) bool {
	a, b := before.result(), after.result()
	if a.undefined != b.undefined || a.lackOrZero() != b.lackOrZero() || !slices.Equal(a.needs, b.needs) || !slices.Equal(a.problems, b.problems) {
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
	*config.Symbol
	generation generation
}

func (d declaration) same(other detail) bool {
	o, ok := other.(declaration)
	return ok && d.Kind == o.Kind && slices.Equal(d.Fingerprint, o.Fingerprint) && (!d.PerRelease || d.generation == o.generation)
}

// childCells is the detail of a watched cell that gives rise to others.
type childCells interface {
	detail
	cells(parent cell) iter.Seq[cell]
	// sameCells reports whether the other gives rise to the same.
	sameCells(other childCells) bool
}

// cellList lists the cells that a module instance, or an offer, has watched.
type cellList []cell

func (i cellList) same(other detail) bool {
	o, ok := other.(cellList)
	return ok && slices.Equal(i, o)
}

func (i cellList) cells(cell) iter.Seq[cell]       { return slices.Values(i) }
func (i cellList) sameCells(other childCells) bool { return i.same(other) }
