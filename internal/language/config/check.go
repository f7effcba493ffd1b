package config

import (
	"fmt"
	"hash/maphash"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/model"
)

// Report is what Check found in a configuration that it accepts.
type Report struct {
	Notes []string
}

// Check evaluates a configuration as far as it can before anything is deployed, and
// returns every fault that shows, as one error of the kind errors.NotValid.
func Check(config *Config, inputs Inputs) (Report, error) {
	return newEvaluator(checking, nil).check(config, inputs)
}

// check may be called again with another release. It evaluates only what differs, and judges all.
func (e *Evaluator) check(config *Config, inputs Inputs) (Report, error) {
	e.SetRelease(config, inputs)
	e.Changes()
	var faults problems
	reached := make(map[*symbol]bool, len(config.root.ordered))
	var owners []owner
	mayBeGone := config.movesOrRemoves()
	everyInstance := mayBeGone || e.suspicions.any()
	e.eachWatched(cell{kind: indexCell, module: rootInstance}, everyInstance, func(c cell, r result) {
		faults = append(faults, r.problems...)
		s := config.modules[c.module.Value().path].symbols[c.name]
		if i, ok := r.detail.(*claim); ok && everyInstance {
			if i.thing != "" && i.agent != "" {
				owners = append(owners, owner{i, s})
			}
			if mayBeGone {
				faults = append(faults, config.checkStillThere(i.address)...)
			}
		}
		if s != nil && s.kind != checkSymbol && c.key.shape != unexpanded && (c.kind != expansionCell || isCall(c.name)) {
			reached[s] = true
		}
	})
	for _, name := range slices.Sorted(maps.Keys(inputs.Release.Variables)) {
		if config.root.symbols["var."+name] == nil {
			faults.add(hcl.Range{}, "Value for undeclared variable", fmt.Sprintf("The root module declares no variable %q.", name))
		}
	}
	faults = append(faults, checkUnreached(config, inputs, reached)...)
	faults = append(faults, e.checkImportTargets()...)
	faults = append(faults, checkOwners(owners)...)
	if err := faults.err(config); err != nil {
		return Report{}, err
	}
	return Report{Notes: slices.Clone(config.notes)}, nil
}

// eachWatched visits a watched cell, and all that it gave rise to. Without everyInstance,
// a resource block's first stands for all.
func (e *Evaluator) eachWatched(c cell, everyInstance bool, visit func(cell, result)) {
	visit(c, e.graph.Get(c).result())
	if c.kind == instanceCell {
		return
	}
	for child := range e.childrenOf(c) {
		if e.eachWatched(child, everyInstance, visit); child.kind == instanceCell && !everyInstance {
			break
		}
	}
}

// suspicions counts, among all cells, what could be a fault. While there is none, a check
// need not look at each instance.
type suspicions struct {
	failures, rivals int
	claims           map[uint64]int32 // by the hash of the agent and the thing
}

var claimSeed = maphash.MakeSeed()

func (s *suspicions) any() bool { return s.failures+s.rivals > 0 }

// count adds a cell's result, or with -1 takes it away.
func (s *suspicions) count(r result, by int32) {
	if r.failed() {
		s.failures += int(by)
	}
	c, ok := r.detail.(*claim)
	if !ok || c.thing == "" || c.agent == "" {
		return
	}
	if s.claims == nil {
		s.claims = map[uint64]int32{}
	}
	key := maphash.Comparable(claimSeed, [2]string{c.agent, c.thing})
	before := s.claims[key]
	if max(before, before+by) > 1 {
		s.rivals += int(by)
	}
	if s.claims[key] = before + by; before+by == 0 {
		delete(s.claims, key)
	}
}

// claim is all that a check keeps of an instance.
type claim struct {
	address      model.Address
	agent, thing string // that it manages on its agent's host, if any
	sensitive    bool
}

func (i *Instance) claim() *claim {
	return &claim{i.Address, i.Agent, i.Owns, len(i.Config.Sensitive) > 0}
}

func (c *claim) same(other detail) bool {
	o, ok := other.(*claim)
	return ok && *c == *o
}

// owner is an instance that manages something on its agent's host.
type owner struct {
	*claim
	block *symbol
}

// checkOwners refuses each instance that manages the same thing as one before it.
func checkOwners(owners []owner) (faults problems) {
	first := make(map[[2]string]owner, len(owners))
	shared := map[[2]string][]owner{}
	for _, o := range owners {
		thing := [2]string{o.agent, o.thing}
		if _, taken := first[thing]; taken {
			shared[thing] = append(shared[thing], o)
		} else {
			first[thing] = o
		}
	}
	for thing, all := range shared {
		all = append(all, first[thing])
		slices.SortFunc(all, func(a, b owner) int { return a.address.Compare(b.address) })
		for i, o := range all[1:] {
			faults.add(o.block.at, "Two resources own the same thing", o.sharedWith(all[i].address)+".")
		}
	}
	return faults
}

// SharedOwner says that an instance manages the same thing as another.
func SharedOwner(i *Instance, other model.Address) string { return i.claim().sharedWith(other) }

func (c *claim) sharedWith(other model.Address) string {
	thing := c.thing
	if c.sensitive {
		thing = "the same thing"
	}
	return fmt.Sprintf("%s and %s both manage %s on agent %s", other, c.address, thing, c.agent)
}

// checkUnreached evaluates the blocks that have no instance yet, with nothing known.
func checkUnreached(config *Config, inputs Inputs, reached map[*symbol]bool) problems {
	e := newEvaluator(abstract, nil)
	e.SetRelease(config, inputs)
	var t trail
	var visit func(*module, moduleInstance)
	visit = func(module *module, m moduleInstance) {
		for _, s := range module.ordered {
			key := instanceKey{}
			if s.shape() != single {
				key.shape = unexpanded
			}
			if s.kind == callSymbol {
				visit(s.call.child, m.child(s.name, key))
			}
			if !reached[s] && s.kind == resourceSymbol {
				e.read(cell{instanceCell, m, s.name, key}, &t)
			} else if !reached[s] {
				e.read(s.cell(m), &t)
			}
		}
	}
	visit(config.root, rootInstance)
	return t.problems
}

func (c *Config) movesOrRemoves() (found bool) {
	c.root.walk(func(m *module) { found = found || len(m.moves)+len(m.removals) > 0 })
	return found
}

// checkStillThere refuses an instance that a moved or removed block says is gone.
func (c *Config) checkStillThere(address model.Address) (faults problems) {
	steps := address.Steps()
	c.along(steps, func(m *module, depth int) bool {
		for _, mv := range m.moves {
			if _, ok := mv.apply(steps[depth:]); ok && !address.IsGroup() {
				faults.add(mv.at, "Moved object still exists", fmt.Sprintf("%s is still declared.", address))
			}
		}
		for _, r := range m.removals {
			if r.covers(steps[depth:]) {
				faults.add(r.at, "Removed object still exists", fmt.Sprintf("%s is still declared.", address))
			}
		}
		return false
	})
	return faults
}
