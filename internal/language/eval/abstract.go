package eval

import (
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
)

// This file evaluates each block once, with no variable known and whatever its count. That is how `tofu
// validate` sees a configuration.

// eachAbstract calls visit for every symbol, with the cell that evaluates its body in abstractMode.
func eachAbstract(cfg *config.Config, inputs Inputs, visit func(*Evaluator, *config.Symbol, cell)) {
	e := newEvaluator(abstractMode, nil)
	e.SetRelease(cfg, inputs)
	var walk func(*config.Module, moduleInstance)
	walk = func(module *config.Module, m moduleInstance) {
		for _, s := range module.Ordered {
			key := instanceKey{}
			if s.Shape() != config.Single {
				key.shape = config.Unexpanded
			}
			switch s.Kind {
			case config.CallSymbol:
				walk(s.Call.Child, m.child(s.Name, key))
				visit(e, s, cellOf(m, s))
			case config.ResourceSymbol:
				visit(e, s, cell{instanceCell, m, s.Name, key})
			case config.ProviderSymbol:
				visit(e, s, cell{providerCell, m, s.Name, key})
			default:
				visit(e, s, cellOf(m, s))
			}
		}
	}
	walk(cfg.Root, rootInstance)
}

// checkUnreached returns the problems of the blocks that have no instance yet.
func checkUnreached(cfg *config.Config, inputs Inputs, reached map[*config.Symbol]bool) problem.List {
	var t trace
	// With no variable known, a resource block is the same in every call of its module that gives it the same provider.
	type block struct {
		dir, name string
		provider  *config.Symbol
	}
	checked := map[block]bool{}
	eachAbstract(cfg, inputs, func(e *Evaluator, s *config.Symbol, c cell) {
		if reached[s] {
			return
		}
		if s.Kind == config.ResourceSymbol {
			same := block{s.Module.Dir, s.Name, s.Resource.Provider}
			if checked[same] {
				return
			}
			checked[same] = true
		}
		e.read(c, &t)
	})
	return t.problems
}

// Block is a resource block with its arguments, as far as they are known whatever the variables are.
type Block struct {
	*config.Symbol
	Config model.Value
}

// Blocks returns the resource blocks whose arguments can be worked out, for their providers to validate.
func Blocks(cfg *config.Config, inputs Inputs) (blocks []Block) {
	eachAbstract(cfg, inputs, func(e *Evaluator, s *config.Symbol, c cell) {
		if s.Kind != config.ResourceSymbol {
			return
		}
		if i := e.computeInstance(scope{module: c.module, owner: s, key: c.key}, &trace{}); !i.Config.IsZero() {
			blocks = append(blocks, Block{s, i.Config})
		}
	})
	return blocks
}
