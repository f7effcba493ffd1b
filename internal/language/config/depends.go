package config

import (
	"fmt"
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// waitFor adds and returns the dependencies that an element of depends_on names. An instance
// that does not exist stands for its block.
func (e *Evaluator) waitFor(sc scope, expr *expression, t *trail) []model.Address {
	var own trail
	e.targets(sc, expr, &own)
	own.problems = slices.DeleteFunc(own.problems, func(p problem) bool { return p.at == expr.syntax.Range() && p.summary == noSuchInstance })
	t.join(own)
	return own.needs
}

const noSuchInstance = "Invalid index"

// targets returns the resources that an element of depends_on or subscribe names.
// It reads no state, so their results do not wake the caller.
func (e *Evaluator) targets(sc scope, expr *expression, t *trail) []model.Address {
	ref := expr.plain
	if isContextual(ref.root) || isNamedValue(ref.name) {
		var own trail
		e.evaluate(sc, expr, &own)
		t.join(own)
		return own.needs
	}
	s := e.symbol(sc.module, ref.name)
	if s == nil {
		return nil
	}
	key := model.AnyKey
	instances := e.expansion(sc.module, s.name, t)
	if instances.shape == single {
		key = model.NoKey
	} else if instances.shape != unexpanded && len(ref.steps) > 0 {
		if text, ok := e.stepKey(sc, ref.steps[0], t); ok && instances.has(text) {
			key = instanceKey{instances.shape, text}.key()
		} else if ok && len(instances.keys) > 0 && (s.kind == callSymbol || !ref.steps[0].dotted) {
			t.problems.add(expr.syntax.Range(), noSuchInstance, fmt.Sprintf("%s has no instance with that key.", s.name))
		}
	}
	targets := blockNeeds(sc.module, s, key)
	t.needs = append(t.needs, targets...)
	e.throughEmpty(sc.module, s, instances, t)
	return targets
}

// blockNeeds returns the dependencies that stand for a block, or for one of its instances.
func blockNeeds(m moduleInstance, s *symbol, key model.Key) []model.Address {
	address := m.address(s.name, key)
	if s.kind != callSymbol {
		return []model.Address{address}
	}
	needs := []model.Address{address}
	for _, group := range s.call.contents {
		needs = append(needs, address+"."+group)
	}
	return needs
}

// throughEmpty keeps a chain of depends_on whole where a block in it has no instance.
func (e *Evaluator) throughEmpty(m moduleInstance, s *symbol, instances *collection, t *trail) {
	if instances.shape == unexpanded || len(instances.keys) > 0 {
		return
	}
	for _, expr := range s.dependsOn {
		if len(expr.plain.steps) == 0 || expr.plain.steps[0].key == nil {
			e.waitFor(scope{module: m, owner: s, key: instanceKey{shape: unexpanded}}, expr, t)
		}
	}
}
