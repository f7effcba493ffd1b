package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/model"
)

// Move is a moved block. Its addresses are relative to its module.
type Move struct {
	from, to []model.Step
	At       hcl.Range
}

// Removal is a removed block.
type Removal struct {
	from    []model.Step
	destroy bool
	At      hcl.Range
	Owner   *Symbol // a stand-in for the resource block that is gone, which holds the provisioners
}

// Covers reports whether the block is about the address with these steps, which are relative to its
// module.
func (r Removal) Covers(steps []model.Step) bool {
	return len(steps) >= len(r.from) &&
		slices.EqualFunc(r.from, steps[:len(r.from)], func(a, b model.Step) bool { return a.Name == b.Name })
}

var (
	moveSchema    = schemaOf([]string{"from", "to"})
	removalSchema = &hcl.BodySchema{
		Attributes: []hcl.AttributeSchema{{Name: "from"}}, Blocks: []hcl.BlockHeaderSchema{{Type: "lifecycle"}, provisionerHeader},
	}
	removalLifecycle = schemaOf([]string{"destroy"})
)

// endpoint reads the address in a from or to argument. It returns nil if that is absent or wrong.
func (l *loader) endpoint(attribute *hcl.Attribute) []model.Step {
	if attribute == nil {
		return nil
	}
	at := attribute.Expr.Range()
	text := string(at.SliceBytes(l.config.Source(at.Filename)))
	if strings.HasSuffix(at.Filename, ".json") {
		text = l.constantString(attribute)
	}
	address, err := model.ParseAddress(text)
	if err != nil || strings.Contains(text, string(model.AnyKey)) {
		l.problems.Add(at, "Invalid "+attribute.Name, "It must be the address of a resource, a module or one of their instances.")
		return nil
	}
	return address.Steps()
}

func (l *loader) declareMove(m *Module, block *hcl.Block) {
	content := l.content(block.Body, moveSchema, "from", "to")
	from, to := l.endpoint(content.Attributes["from"]), l.endpoint(content.Attributes["to"])
	if from == nil || to == nil {
		return
	}
	kind := func(steps []model.Step) string {
		name := steps[len(steps)-1].Name
		return name[:strings.LastIndexByte(name, '.')]
	}
	convertible := func(kind string) bool {
		return kind != "module" && !strings.HasPrefix(kind, "data.") && !strings.HasPrefix(kind, "host_")
	}
	switch {
	case kind(from) != kind(to) && strings.HasPrefix(kind(from), "data.") && strings.HasPrefix(kind(to), "data."):
		// There is no object to convert: the new data source is simply read.
	case kind(from) != kind(to) && (!convertible(kind(from)) || !convertible(kind(to))):
		l.unsupported(block.DefRange, "a move from "+kind(from)+" to "+kind(to),
			"A module can move only to a module, a data source to a data source, and a host resource to another of its own type.")
	case slices.Equal(from, to):
		l.problems.Add(block.DefRange, "Redundant move", "Both ends are the same.")
	default:
		l.addMove(m, Move{from, to, block.DefRange})
	}
}

// addMove adds a move, unless that would make it ambiguous where an object belongs.
func (l *loader) addMove(m *Module, mv Move) {
	for _, other := range m.Moves {
		if slices.Equal(other.from, mv.from) != slices.Equal(other.to, mv.to) {
			l.problems.Add(mv.At, "Ambiguous move", fmt.Sprintf(
				"Another block moves %s to %s. An object can have only one destination, and an address only one origin.",
				model.JoinSteps(other.from), model.JoinSteps(other.to)))
			return
		}
	}
	// The moves so far form chains, so this ends.
	for at := mv.to; !slices.Equal(at, mv.from); {
		i := slices.IndexFunc(m.Moves, func(other Move) bool { return slices.Equal(other.from, at) })
		if i < 0 {
			m.Moves = append(m.Moves, mv)
			return
		}
		at = m.Moves[i].to
	}
	l.problems.Add(mv.At, "Cycle of moves", fmt.Sprintf("Other moved blocks lead back to %s.", model.JoinSteps(mv.from)))
}

func (l *loader) declareRemoval(m *Module, block *hcl.Block) {
	content := l.content(block.Body, removalSchema, "from")
	from := l.endpoint(content.Attributes["from"])
	if slices.ContainsFunc(from, func(step model.Step) bool { return step.Key != model.NoKey }) {
		l.problems.Add(content.Attributes["from"].Expr.Range(), "Invalid from", "It must name a whole block, with no instance key.")
	}
	lifecycle := l.atMostOne(content.Blocks, "lifecycle", removalLifecycle)
	owner := &Symbol{Kind: ResourceSymbol, Name: "removed", Module: m, At: block.DefRange, Resource: &Resource{Provisioners: l.provisioners(content.Blocks)}}
	if slices.ContainsFunc(owner.Resource.Provisioners, func(p Provisioner) bool { return !p.OnDestroy }) {
		l.problems.Add(block.DefRange, "Invalid provisioner", "One in a removed block must have when = destroy.")
	}
	if from != nil {
		m.Removals = append(m.Removals, Removal{from, l.constantBool(lifecycle.Attributes["destroy"]), block.DefRange, owner})
	}
}

// Apply returns the address that the move takes another to, and false if the move is not about that one.
func (mv Move) Apply(steps []model.Step) ([]model.Step, bool) {
	last := len(mv.from) - 1
	if len(steps) <= last || !slices.Equal(steps[:last], mv.from[:last]) || steps[last].Name != mv.from[last].Name {
		return nil, false
	}
	moved := slices.Concat(mv.to, steps[last+1:])
	if end := &moved[len(mv.to)-1]; mv.from[last].Key == model.NoKey && end.Key == model.NoKey {
		end.Key = steps[last].Key // a whole block moves with all its instances
		return moved, true
	}
	return moved, steps[last].Key == mv.from[last].Key
}

// WalkAddress visits each module that an address passes through, from the root, with the number of steps
// that lead to it. It stops as soon as visit returns true, and reports whether that happened.
func (c *Config) WalkAddress(steps []model.Step, visit func(m *Module, depth int) bool) bool {
	m := c.Root
	for depth, step := range steps {
		if visit(m, depth) {
			return true
		}
		s := m.Symbols[step.Name]
		if s == nil || s.Kind != CallSymbol {
			break
		}
		m = s.Call.Child
	}
	return false
}

// FollowMoves follows the moved blocks from an address, each at most once.
func (c *Config) FollowMoves(steps []model.Step) []model.Step {
	used := map[*Move]bool{}
	next := func(m *Module, depth int) bool {
		for i := range m.Moves {
			if moved, ok := m.Moves[i].Apply(steps[depth:]); ok && !used[&m.Moves[i]] {
				used[&m.Moves[i]] = true
				steps = slices.Concat(steps[:depth], moved)
				return true
			}
		}
		return false
	}
	for moving := true; moving; {
		moving = c.WalkAddress(steps, next)
	}
	return steps
}

// IsRemoved reports whether a removed block with this value of destroy covers what is at the steps.
func (c *Config) IsRemoved(steps []model.Step, destroy bool) bool {
	return c.WalkAddress(steps, func(m *Module, depth int) bool {
		return slices.ContainsFunc(m.Removals, func(r Removal) bool { return r.destroy == destroy && r.Covers(steps[depth:]) })
	})
}
