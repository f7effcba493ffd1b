package eval

import (
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// PastRelease is an earlier release, kept for the providers that only it configures. Their objects
// have yet to be destroyed, which may take credentials that a data source must renew.
type PastRelease struct {
	Config *config.Config
	Inputs Inputs
}

func (f PastRelease) evaluator(state func(model.Address) ResourceState) *Evaluator {
	e := NewEvaluator(state)
	e.SetRelease(f.Config, f.Inputs)
	return e
}

// Provider evaluates one provider's configuration on the given values, and reports whether it is known.
func (f PastRelease) Provider(name model.ProviderName, state func(model.Address) ResourceState) (model.Provider, bool) {
	s := f.Config.Providers[name]
	if s == nil {
		return model.Provider{}, false
	}
	m := rootInstance
	for _, step := range model.Address(s.Module.Path).Steps() {
		m = m.child(step.Name, instanceKey{}) // a module that configures a provider does not repeat
	}
	var t trace
	p := f.evaluator(state).provider(m, s, &t)
	return p.Provider, p.known && !t.failed()
}

// Instance evaluates one resource instance on the given values. It returns nil if the release has no such block.
func (f PastRelease) Instance(address model.Address, state func(model.Address) ResourceState) *Instance {
	steps, m := address.Steps(), rootInstance
	last := steps[len(steps)-1]
	for _, step := range steps[:len(steps)-1] {
		m = m.child(step.Name, keyOf(step.Key))
	}
	instance, _ := f.evaluator(state).graph.Get(cell{instanceCell, m, last.Name, keyOf(last.Key)}).detail.(*Instance)
	return instance
}
