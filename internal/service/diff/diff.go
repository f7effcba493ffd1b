// Package diff compares an object with what a plan would make of it, for people to
// read. What it returns holds no sensitive value, yet says whether one changes.
package diff

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// Op says what happens to a part of a value.
type Op string

// The operations.
const (
	Keep   Op = "keep"
	Add    Op = "add"
	Remove Op = "remove"
	Change Op = "change"
)

// Shape says what a part is made of.
type Shape string

// The shapes.
const (
	Leaf   Shape = "leaf"   // no parts: a string, number or boolean, or anything sensitive or unknown
	Object Shape = "object" // named attributes
	Map    Shape = "map"    // named elements
	List   Shape = "list"   // elements in order
	Set    Shape = "set"    // elements in no order
	Block  Shape = "block"  // one nested block: attributes, then blocks
	Text   Shape = "text"   // a string's lines: leaves that are not quoted, and keep their newline
	JSON   Shape = "json"   // a string that holds JSON: one part, which is its value
)

// Node is one part of a value, before and after. A part whose shape changes is two
// nodes, one removed and one added.
type Node struct {
	// Name is an attribute's name or a map's key, quoted if the language would; a
	// block's type and label; or empty for an element.
	Name  string
	Op    Op
	Shape Shape
	// Before and After are a leaf as the language writes it. Each is empty if that side
	// is absent, sensitive or unknown.
	Before, After string
	Sensitive     bool
	Unknown       bool // after; the parts are then those that it had before
	Replaces      bool // this change forces a replacement
	Parts         []Node
}

// absent stands for a part that one side lacks, which is not the same as a null element.
var absent = cty.NilVal

func isAbsent(value cty.Value) bool { return value.Type() == cty.NilType }

func orAbsent(value cty.Value) cty.Value {
	if isAbsent(value) || value.IsNull() {
		return absent
	}
	return value
}

// Attributes compares two objects of a schema, which may be nil. The paths that force
// a replacement are spelled as model.Path does.
func (p Pair) Attributes(schema *model.Block, replaces []string) []Node {
	if p.Before.IsMarked() || p.After.IsMarked() {
		return nil
	}
	return place{replaces: replaces, allowance: p.allowance}.body(orAbsent(p.Before), orAbsent(p.After), schema)
}

// Named compares two values that go by a name, such as an output's.
func (p Pair) Named(name string) []Node {
	return place{allowance: p.allowance}.compare(name, orAbsent(p.Before), orAbsent(p.After))
}

// place is where in an object a comparison stands.
type place struct {
	path      model.Path
	replaces  []string // nil below a part that is added or removed whole
	allowance *Allowance
}

func (at place) child(step string) place {
	return place{at.path.Child(step), at.replaces, at.allowance}
}

// whole returns the place below a part that is added, removed or kept whole.
func (at place) whole() place { return place{allowance: at.allowance} }

// blame marks the changed nodes at this place as forcing a replacement. It does so if the place itself
// forces one, or if a path within it does and no deeper node has been marked for that.
func (at place) blame(nodes []Node) []Node {
	path := at.path.String()
	within := func(p string) bool { return strings.HasPrefix(p, path+".") || strings.HasPrefix(p, path+"[") }
	if slices.Contains(at.replaces, path) || slices.ContainsFunc(at.replaces, within) && !slices.ContainsFunc(nodes, blamed) {
		for i := range nodes {
			nodes[i].Replaces = nodes[i].Op != Keep
		}
	}
	return nodes
}

func blamed(node Node) bool { return node.Replaces || slices.ContainsFunc(node.Parts, blamed) }

func (at place) compare(name string, before, after cty.Value) []Node {
	node := Node{Name: name, Op: opOf(before, after), Shape: shapeOf(before)}
	inner := at
	if node.Op != Change {
		inner = at.whole()
	}
	switch {
	case isAbsent(before) && isAbsent(after):
		return nil
	case before.IsMarked() || after.IsMarked():
		node.Shape, node.Sensitive, node.Unknown = Leaf, true, isUnknown(after)
	case isUnknown(after):
		if gone := at.whole().compare(name, before, absent); len(gone) > 0 {
			node.Shape, node.Before, node.Parts = gone[0].Shape, gone[0].Before, gone[0].Parts
		}
		node.Unknown = true
	case node.Op == Change && !alike(before, after):
		return at.blame(slices.Concat(at.whole().compare(name, before, absent), at.whole().compare(name, absent, after)))
	default:
		if !isAbsent(after) {
			node.Shape = shapeOf(after)
		}
		switch node.Shape {
		case Object, Map:
			node.Parts = inner.named(before, after, node.Shape == Object)
		case List, Set:
			for _, e := range align(before, after) {
				node.Parts = append(node.Parts, inner.element(e).compare("", e.before, e.after)...)
			}
		default:
			node.fill(before, after, at.allowance)
		}
	}
	return at.blame([]Node{node})
}

func (at place) named(before, after cty.Value, nullIsAbsent bool) (nodes []Node) {
	was, is := partsOf(before), partsOf(after)
	for _, name := range namesOf(was, is) {
		old, now := was[name], is[name]
		if nullIsAbsent {
			old, now = orAbsent(old), orAbsent(now)
		}
		nodes = append(nodes, at.child(name).compare(spellName(name), old, now)...)
	}
	return nodes
}

// body lists a block's attributes, and then its nested blocks.
func (at place) body(before, after cty.Value, schema *model.Block) []Node {
	var attributes, blocks []Node
	was, is := partsOf(before), partsOf(after)
	for _, name := range namesOf(was, is) {
		old, now := orAbsent(was[name]), orAbsent(is[name])
		if schema != nil && schema.Blocks[name] != nil && isOpen(old) && isOpen(now) {
			blocks = append(blocks, at.child(name).blocks(name, old, now, schema.Blocks[name])...)
		} else {
			attributes = append(attributes, at.child(name).compare(spellName(name), old, now)...)
		}
	}
	return append(attributes, blocks...)
}

func (at place) blocks(name string, before, after cty.Value, schema *model.NestedBlock) (nodes []Node) {
	add := func(at place, name string, before, after cty.Value) {
		switch op := opOf(before, after); {
		case isAbsent(before) && isAbsent(after):
		case !isOpen(before) || !isOpen(after):
			nodes = append(nodes, at.compare(name, before, after)...)
		case op == Change:
			nodes = append(nodes, Node{Name: name, Op: op, Shape: Block, Parts: at.body(before, after, schema.Block)})
		default:
			nodes = append(nodes, Node{Name: name, Op: op, Shape: Block, Parts: at.whole().body(before, after, schema.Block)})
		}
	}
	switch schema.Nesting {
	case model.NestList, model.NestSet:
		for _, e := range align(before, after) {
			add(at.element(e), name, e.before, e.after)
		}
	case model.NestMap:
		was, is := partsOf(before), partsOf(after)
		for _, key := range namesOf(was, is) {
			add(at.child(key), name+" "+quote(key), was[key], is[key])
		}
	default:
		add(at, name, before, after)
	}
	return at.blame(nodes)
}

// element is one element of a list or a set, on either side or both.
type element struct {
	before, after cty.Value
	index         int // after; only where it is on both sides
}

func (at place) element(e element) place {
	if isAbsent(e.before) || isAbsent(e.after) {
		return at.whole()
	}
	return at.child(strconv.Itoa(e.index))
}

// align matches equal elements. In a list it also pairs an object with the one that
// takes its place, so that only their difference shows.
func align(before, after cty.Value) (all []element) {
	was, is := elementsOf(before), elementsOf(after)
	ordered := shapeOf(before) != Set && shapeOf(after) != Set
	i, j := 0, 0
	keepUntil := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			all = append(all, element{was[i], is[j], j})
		}
	}
	for _, edit := range lcs.DiffLines(fingerprints(was), fingerprints(is)) {
		keepUntil(edit.Start)
		for ; ordered && i < edit.End && j < edit.ReplEnd && isKeyed(was[i]) && isKeyed(is[j]); i, j = i+1, j+1 {
			all = append(all, element{was[i], is[j], j})
		}
		for ; i < edit.End; i++ {
			all = append(all, element{before: was[i]})
		}
		for ; j < edit.ReplEnd; j++ {
			all = append(all, element{after: is[j]})
		}
	}
	keepUntil(len(was))
	return all
}

func opOf(before, after cty.Value) Op {
	switch {
	case isAbsent(before):
		return Add
	case isAbsent(after):
		return Remove
	case fingerprint(before) == fingerprint(after):
		return Keep
	}
	return Change
}

func isUnknown(value cty.Value) bool { return !isAbsent(value) && !value.IsKnown() }

// isOpen reports whether a value's parts, if it has any, can be looked at.
func isOpen(value cty.Value) bool { return !value.IsMarked() && !isUnknown(value) }

func shapeOf(value cty.Value) Shape {
	switch ty := value.Type(); {
	case isAbsent(value) || !isOpen(value) || value.IsNull():
	case ty.IsObjectType():
		return Object
	case ty.IsMapType():
		return Map
	case ty.IsListType() || ty.IsTupleType():
		return List
	case ty.IsSetType():
		return Set
	}
	return Leaf
}

func isKeyed(value cty.Value) bool    { return shapeOf(value) == Object || shapeOf(value) == Map }
func isSequence(value cty.Value) bool { return shapeOf(value) == List || shapeOf(value) == Set }

// alike reports whether two values can be compared part by part. It goes by shape and not
// by type, since imported state has only the types that JSON implies.
func alike(a, b cty.Value) bool { return isKeyed(a) == isKeyed(b) && isSequence(a) == isSequence(b) }

func partsOf(value cty.Value) map[string]cty.Value {
	if !isKeyed(value) {
		return nil
	}
	return value.AsValueMap()
}

func elementsOf(value cty.Value) []cty.Value {
	if !isSequence(value) {
		return nil
	}
	return value.AsValueSlice()
}

func namesOf(a, b map[string]cty.Value) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(names)
	return slices.Compact(names)
}
