package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/model"
)

// move is a moved block. Its ends are relative to its module.
type move struct {
	from, to []model.Step
	at       hcl.Range
}

// removal is a removed block.
type removal struct {
	from    []model.Step
	destroy bool
	at      hcl.Range
	owner   *symbol // holds its provisioners
}

func (r removal) covers(steps []model.Step) bool {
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

func (l *loader) endpoint(attribute *hcl.Attribute) []model.Step {
	if attribute == nil {
		return nil
	}
	at := attribute.Expr.Range()
	text := string(at.SliceBytes(l.config.source(at.Filename)))
	if strings.HasSuffix(at.Filename, ".json") {
		text = l.constantString(attribute)
	}
	address, err := model.ParseAddress(text)
	if err != nil || strings.Contains(text, string(model.AnyKey)) {
		l.problems.add(at, "Invalid "+attribute.Name, "It must be the address of a resource, a module or one of their instances.")
		return nil
	}
	return address.Steps()
}

func (l *loader) declareMove(m *module, block *hcl.Block) {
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
	case kind(from) != kind(to) && (!convertible(kind(from)) || !convertible(kind(to))):
		l.unsupported(block.DefRange, "a move from "+kind(from)+" to "+kind(to),
			"A module, a data source or a host resource can move only to another of its own type.")
	case slices.Equal(from, to):
		l.problems.add(block.DefRange, "Redundant move", "Both ends are the same.")
	default:
		l.addMove(m, move{from, to, block.DefRange})
	}
}

// addMove refuses a move that leaves it open where an object belongs.
func (l *loader) addMove(m *module, mv move) {
	for _, other := range m.moves {
		if slices.Equal(other.from, mv.from) != slices.Equal(other.to, mv.to) {
			l.problems.add(mv.at, "Ambiguous move", fmt.Sprintf(
				"Another block moves %s to %s. An object can have only one destination, and an address only one origin.",
				joinSteps(other.from), joinSteps(other.to)))
			return
		}
	}
	// The moves so far form chains, so this ends.
	for at := mv.to; !slices.Equal(at, mv.from); {
		i := slices.IndexFunc(m.moves, func(other move) bool { return slices.Equal(other.from, at) })
		if i < 0 {
			m.moves = append(m.moves, mv)
			return
		}
		at = m.moves[i].to
	}
	l.problems.add(mv.at, "Cycle of moves", fmt.Sprintf("Other moved blocks lead back to %s.", joinSteps(mv.from)))
}

func (l *loader) declareRemoval(m *module, block *hcl.Block) {
	content := l.content(block.Body, removalSchema, "from")
	from := l.endpoint(content.Attributes["from"])
	if slices.ContainsFunc(from, func(step model.Step) bool { return step.Key != model.NoKey }) {
		l.problems.add(content.Attributes["from"].Expr.Range(), "Invalid from", "It must name a whole block, with no instance key.")
	}
	lifecycle := l.atMostOne(content.Blocks, "lifecycle", removalLifecycle)
	owner := &symbol{kind: resourceSymbol, name: "removed", module: m, at: block.DefRange, resource: &resource{provisioners: l.provisioners(content.Blocks)}}
	if slices.ContainsFunc(owner.resource.provisioners, func(p provisioner) bool { return !p.onDestroy }) {
		l.problems.add(block.DefRange, "Invalid provisioner", "One in a removed block must have when = destroy.")
	}
	if from != nil {
		m.removals = append(m.removals, removal{from, l.constantBool(lifecycle.Attributes["destroy"]), block.DefRange, owner})
	}
}

// apply returns where the move takes the steps, if it concerns them.
func (mv move) apply(steps []model.Step) ([]model.Step, bool) {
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

// along visits each module that an address passes through, with the number of steps that lead to it.
func (c *Config) along(steps []model.Step, visit func(m *module, depth int) bool) bool {
	m := c.root
	for depth, step := range steps {
		if visit(m, depth) {
			return true
		}
		s := m.symbols[step.Name]
		if s == nil || s.kind != callSymbol {
			break
		}
		m = s.call.child
	}
	return false
}

// destination follows the moved blocks from an address, each at most once.
func (c *Config) destination(steps []model.Step) []model.Step {
	used := map[*move]bool{}
	next := func(m *module, depth int) bool {
		for i := range m.moves {
			if moved, ok := m.moves[i].apply(steps[depth:]); ok && !used[&m.moves[i]] {
				used[&m.moves[i]] = true
				steps = slices.Concat(steps[:depth], moved)
				return true
			}
		}
		return false
	}
	for moving := true; moving; {
		moving = c.along(steps, next)
	}
	return steps
}

// isRemoved reports whether a removed block with this value of destroy covers what is at the steps.
func (c *Config) isRemoved(steps []model.Step, destroy bool) bool {
	return c.along(steps, func(m *module, depth int) bool {
		return slices.ContainsFunc(m.removals, func(r removal) bool { return r.destroy == destroy && r.covers(steps[depth:]) })
	})
}

func joinSteps(steps []model.Step) model.Address {
	var address model.Address
	for _, step := range steps {
		address = address.Child(step.Name, step.Key)
	}
	return address
}
