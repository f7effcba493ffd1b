package eval

import (
	"iter"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// cellKind says what a cell computes.
type cellKind uint8

const (
	// These read the evaluator's inputs. A cell that must be computed again for each release reads
	// releaseCell. The four kinds after inputsCell read that instead: they seldom change and have many
	// readers, so SetRelease computes them at once, and disturbs only the readers of those that changed.
	releaseCell  cellKind = iota // changes with every release
	inputsCell                   // has no value
	assetsCell                   // the release's files that are not configuration
	variableCell                 // the value given for a root variable; name is its label
	symbolCell                   // a declaration; name is a module's path, and key.text a symbol's name
	typeCell                     // a schema; name is a provider's source, and key.text a type's name
	stateCell                    // a resource's object; name is its address
	revisionCell                 // how often that object has changed; name is its address

	// These make up the tree of watched cells, or serve it.
	indexCell     // the watched cells of a module instance
	inheritedCell // the options that a module instance passes on to everything in it
	expansionCell // the instances of a resource or a module call
	eachCell      // each.value of one such instance
	instanceCell  // one resource instance, ready for the scheduler
	providerCell  // one provider configuration
	consumersCell // the list of replies that an offer must publish
	publishedCell // a Publication; key.text is the consumer's key, for a reply

	// These are the values that references read.
	unknownCell // what a Trial sees in place of each instance of a resource block
	valueCell   // the whole value of a symbol
	outputsCell // all outputs of a module instance, as one object
	keysCell    // the keys of a variable, local or output whose elements can be read one by one
	elementCell // one element of a symbol's value
)

// cell identifies one cell of the evaluator's graph. Unless its kind says otherwise, name is a symbol's
// name in the module instance, and key is that of an instance or an element.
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

// entry is a result in the compact form in which the graph holds it. Most cells are those of instances and
// their states, and have only a detail.
type entry struct {
	detail detail
	rest   *result // nil if there is only the detail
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

// detail is what a cell holds besides a cty value, such as an Instance. Its method reports whether another
// means the same, in which case the cell's readers need not be computed again.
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

// childCells is the detail of a watched cell whose children are watched too.
type childCells interface {
	detail
	cells(parent cell) iter.Seq[cell]
	// sameCells reports whether the other has the same children.
	sameCells(other childCells) bool
}

// cellList is a plain list of children: those of a module instance, or the replies of an offer.
type cellList []cell

func (i cellList) same(other detail) bool {
	o, ok := other.(cellList)
	return ok && slices.Equal(i, o)
}

func (i cellList) cells(cell) iter.Seq[cell]       { return slices.Values(i) }
func (i cellList) sameCells(other childCells) bool { return i.same(other) }
