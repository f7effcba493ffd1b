package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
)

// cellKind says what a cell computes.
type cellKind uint8

const (
	// These read the evaluator's inputs. A cell that must be computed again for each release reads
	// releaseCell. The five kinds after inputsCell read that instead: they seldom change and have many
	// readers, so SetRelease computes them at once, and disturbs only the readers of those that changed.
	releaseCell  cellKind = iota // changes with every release
	inputsCell                   // has no value
	assetsCell                   // the release's files that are not configuration
	sourceCell                   // the files that a source argument names; name is its path
	variableCell                 // the value given for a root variable; name is its label
	symbolCell                   // a declaration; name is a module's path, and key.text a symbol's name
	typeCell                     // a schema; name is a provider's source, and key.text a type's name
	stateCell                    // a resource's object; name is its address
	revisionCell                 // how often that object has changed; name is its address
	openedCell                   // what a Revealer was given for an ephemeral resource; name is an Opening
	agentsCell                   // the list of agents

	// These make up the tree of watched cells, or serve it.
	indexCell     // the watched cells of a module instance
	inheritedCell // the options that a module instance passes on to everything in it
	expansionCell // the instances of a resource, a module call or a provider block with for_each
	memberCell    // whether a block with for_each has the instance with one key
	eachCell      // each.value of one such instance
	instanceCell  // one resource instance, ready for the scheduler
	dataCell      // a data source's instanceCell, but for the digest that changes with each release
	providerCell  // one provider configuration
	callCell      // the data source of a call that an agent makes; name is its address
	consumersCell // the list of replies that an offer must publish
	publishedCell // a Publication; key.text is the consumer's key, for a reply

	// These are the values that references read.
	unknownCell   // what a Trial sees in place of each instance of a resource block
	argumentCell  // what a module call gives all of its instances for a variable; its module instance is the placeholder
	valueCell     // the whole value of a symbol
	outputsCell   // all outputs of a module instance, as one object
	keysCell      // the keys of a variable, local or output whose elements can be read one by one
	elementCell   // one element of a symbol's value
	ephemeralCell // one instance of an ephemeral resource
	agentListCell // one instance of a data "reeve_agents"
	listedCell    // the attribute agents of such a block that has a single instance
	oneListedCell // one element of that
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
	// size and texts are its part of the budget. A text counts once, however many cells have it.
	size  int64
	texts []packed.Text
}

// detail is what a cell holds besides a cty value, such as an Instance. Its method reports whether another
// means the same, in which case the cell's readers need not be computed again.
type detail interface{ same(detail) bool }

func sameResult(a, b result) bool {
	sameTrace := a.undefined == b.undefined && a.lack == b.lack && slices.Equal(a.needs, b.needs) && slices.Equal(a.problems, b.problems) &&
		a.ephemeral == b.ephemeral && slices.Equal(a.opens, b.opens)
	sameDetail := a.detail == nil && b.detail == nil || a.detail != nil && a.detail.same(b.detail)
	return sameTrace && sameDetail && sameValue(a.value, b.value)
}

func sameValue(a, b cty.Value) bool {
	if a.Type() == cty.NilType || b.Type() == cty.NilType {
		return a.Type() == cty.NilType && b.Type() == cty.NilType
	}
	return !differInSetSize(a, b) && a.RawEquals(b)
}

// differInSetSize reports whether two sets, or two objects' sets, differ in size. RawEquals sorts both before it
// looks at that.
func differInSetSize(a, b cty.Value) bool {
	for _, value := range []cty.Value{a, b} {
		if value.IsMarked() || !value.IsKnown() || value.IsNull() {
			return false
		}
	}
	if a.Type().IsObjectType() && b.Type().IsObjectType() {
		for name, ty := range a.Type().AttributeTypes() {
			if ty.IsSetType() && b.Type().HasAttribute(name) && differInSetSize(a.GetAttr(name), b.GetAttr(name)) {
				return true
			}
		}
	}
	return a.Type().IsSetType() && b.Type().IsSetType() && a.LengthInt() != b.LengthInt()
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

// cellList is a plain list of children: those of a module instance, or the replies of an offer.
type cellList []cell

func (i cellList) same(other detail) bool {
	o, ok := other.(cellList)
	return ok && slices.Equal(i, o)
}
