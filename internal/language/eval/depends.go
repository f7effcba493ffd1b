package eval

import (
	"fmt"
	"slices"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
)

// waitFor adds and returns the dependencies that an element of depends_on names. An instance
// that does not exist stands for its block.
func (e *Evaluator) waitFor(sc scope, expr *config.Expression, t *trace) []model.Address {
	var own trace
	e.targets(sc, expr, &own)
	own.problems = slices.DeleteFunc(own.problems, func(p problem.Problem) bool { return p.At == expr.Syntax.Range() && p.Summary == noSuchInstance })
	t.join(own)
	return own.needs
}

const noSuchInstance = "Invalid index"

// targets returns the resources that an element of depends_on or subscribe names. It reads none of their
// state, so a new result of theirs does not make the caller be computed again.
func (e *Evaluator) targets(sc scope, expr *config.Expression, t *trace) []model.Address {
	ref := expr.Plain
	if config.IsContextual(ref.Root) || isNamedValue(ref.Name) || config.LacksRows(ref.Name) {
		var own trace
		e.evaluate(sc, expr, &own)
		t.join(own)
		return own.needs
	}
	s := e.symbol(sc.module, ref.Name)
	if s == nil {
		return nil
	}
	key := model.AnyKey
	var text string
	var hasKey bool
	if s.Shape() != config.Single && len(ref.Steps) > 0 {
		text, hasKey = e.stepKey(sc, ref.Steps[0], t)
	}
	instances := e.expansionAround(sc.module, s.Name, text, t)
	switch {
	case instances.shape == config.Single:
		key = model.NoKey
	case !hasKey || instances.shape == config.Unexpanded:
	case instances.has(text):
		key = instanceKey{instances.shape, text}.key()
	case len(instances.keys) > 0 && (s.Kind == config.CallSymbol || !ref.Steps[0].Dotted):
		t.problems.Add(expr.Syntax.Range(), noSuchInstance, fmt.Sprintf("%s has no instance with that key.", s.Name))
	}
	targets := blockNeeds(sc.module, s, key)
	t.needs = append(t.needs, targets...)
	e.needThroughEmpty(sc.module, s, instances, t)
	return targets
}

// blockNeeds returns the dependencies that stand for a block, or for one of its instances.
func blockNeeds(m moduleInstance, s *config.Symbol, key model.Key) []model.Address {
	if config.LacksRows(s.Name) {
		return nil
	}
	address := m.address(s.Name, key)
	if s.Kind != config.CallSymbol {
		return []model.Address{address}
	}
	needs := []model.Address{address}
	for _, group := range s.Call.Contents {
		needs = append(needs, address+"."+group)
	}
	return needs
}

// needThroughEmpty adds a block's own depends_on to t if the block has no instance. A chain of depends_on
// then still holds when a block in the middle has count = 0.
func (e *Evaluator) needThroughEmpty(m moduleInstance, s *config.Symbol, instances *collection, t *trace) {
	if instances.shape == config.Unexpanded || len(instances.keys) > 0 {
		return
	}
	for _, expr := range s.DependsOn {
		if len(expr.Plain.Steps) == 0 || expr.Plain.Steps[0].Key == nil {
			e.waitFor(scope{module: m, owner: s, key: instanceKey{shape: config.Unexpanded}}, expr, t)
		}
	}
}

// Awaited lists the dependencies that delay the read of a data source while they have a change pending,
// although its arguments are known. The rules are OpenTofu's: a resource whose value reaches the data
// source only through a local, a variable or an output delays nothing.
type Awaited struct {
	// Themselves holds the resources that it names directly, in an argument or in depends_on.
	Themselves []model.Address
	// AndAbove holds resources that delay it also when something that they depend on has a change pending.
	// They come from a module in its depends_on and from the depends_on of a module around it. If it has
	// conditions, they are all that it needs.
	AndAbove []model.Address
}

func (a Awaited) with(more []model.Address, andAbove bool) Awaited {
	if andAbove {
		a.AndAbove = sortedSet(slices.Concat(a.AndAbove, more))
	} else {
		a.Themselves = sortedSet(slices.Concat(a.Themselves, more))
	}
	return a
}

// awaitedBy adds the resources that a data source awaits because of its own arguments and conditions.
func awaitedBy(sc scope, awaited Awaited, needs []model.Address) Awaited {
	s := sc.owner
	if len(s.Conditions)+len(s.Resource.Postconditions) > 0 {
		return awaited.with(needs, true)
	}
	var named []model.Address
	s.EachReads(func(r *config.Reads, where config.Site) {
		for _, ref := range r.References {
			if block := sc.module.address(ref.Name, model.NoKey); !where.Ordering && ref.NamesResource() {
				named = append(named, slices.DeleteFunc(slices.Clone(needs), func(need model.Address) bool { return !block.Contains(need) })...)
			}
		}
	})
	return awaited.with(named, false)
}
