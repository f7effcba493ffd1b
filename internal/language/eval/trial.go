package eval

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
)

// Trial evaluates releases before they are accepted. It reads no state: every resource has an
// unknown value of its type. It also evaluates what a live Evaluator would leave alone, such as
// a local that nothing reads. It is not safe for concurrent use.
type Trial struct{ evaluator *Evaluator }

// NewTrial returns a Trial that has evaluated nothing yet.
func NewTrial() *Trial { return &Trial{newEvaluator(trialMode, nil)} }

// Run evaluates a release, and returns its resource instances and all that is wrong with its
// values. When it is called again with another release, it evaluates only what differs.
func (t *Trial) Run(cfg *config.Config, inputs Inputs) ([]Declared, problem.List) {
	e := t.evaluator
	e.SetRelease(cfg, inputs)
	e.Changes()
	var instances []Declared
	var found problem.List
	reached := map[*config.Symbol]bool{}
	e.eachWatched(cell{kind: indexCell, module: rootInstance}, func(c cell, r result) {
		found = append(found, r.problems...)
		s := cfg.Modules[c.module.Value().path].Symbols[c.name]
		if summary, ok := r.detail.(*Summary); ok {
			instances = append(instances, Declared{summary, s})
		}
		// A resource's body is evaluated with its instances, and not with its expansion.
		bodyEvaluated := c.key.shape != config.Unexpanded && (c.kind != expansionCell || config.IsCall(c.name))
		if s != nil && s.Kind != config.CheckSymbol && bodyEvaluated {
			reached[s] = true
		}
	})
	return instances, slices.Concat(found, checkUnreached(cfg, inputs, reached), e.checkImportTargets())
}

// Size returns how many instances the Trial holds, and about how many bytes.
func (t *Trial) Size() (instances, bytes int64) { return t.evaluator.instances, t.evaluator.Memory() }

// eachWatched visits a watched cell and all its descendants.
func (e *Evaluator) eachWatched(c cell, visit func(cell, result)) {
	visit(c, e.graph.Get(c))
	for _, child := range e.children[c] {
		e.eachWatched(child, visit)
	}
}

// Declared is a resource instance that a Trial found, with the block that declares it.
type Declared struct {
	*Summary
	Block *config.Symbol
}

// Summary is as much of an Instance as is needed to compare it with others. A Trial keeps no more.
type Summary struct {
	Address     model.Address
	Agent, Owns string
	sensitive   bool // some argument is, so Owns must not be shown
	// Arguments is the size of those.
	Arguments model.Weight
}

// Summary returns the instance's summary.
func (i *Instance) Summary() *Summary {
	return &Summary{i.Address, i.Agent, i.Owns, len(i.Config.Sensitive) > 0, i.Weight()}
}

func (s *Summary) same(other detail) bool { return reflect.DeepEqual(s, other) }

// SharedWith returns a sentence which says that another instance manages the same thing on the same host.
func (s *Summary) SharedWith(other model.Address) string {
	thing := s.Owns
	if s.sensitive {
		thing = "the same thing"
	}
	return fmt.Sprintf("%s and %s both manage %s on agent %s", other, s.Address, thing, s.Agent)
}

// OverlapWith returns a sentence which says that, of this instance and another, one manages a whole thing and
// the other a part of it.
func (s *Summary) OverlapWith(other *Summary) string {
	whole, part := other, s
	if model.WholeOf(s.Owns) == "" {
		whole, part = s, other
	}
	thing := whole.Owns
	if whole.sensitive || part.sensitive {
		thing = "a thing"
	}
	return fmt.Sprintf("%s manages all of %s on agent %s, and would undo what %s does to a part of it", whole.Address, thing, s.Agent, part.Address)
}
