package eval

import (
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// PastRelease is an earlier release that is still needed, because it configures a provider which the
// current release does not. That provider's objects have yet to be destroyed, which may take credentials
// that a data source must read again.
type PastRelease struct {
	Config *config.Config
	Inputs Inputs
}

func (p PastRelease) evaluator(state func(model.Address) ResourceState) *Evaluator {
	e := NewEvaluator(state)
	e.SetRelease(p.Config, p.Inputs)
	return e
}

// Provider evaluates one provider's configuration on the given values, and reports whether it is known.
func (p PastRelease) Provider(name model.ProviderName, state func(model.Address) ResourceState) (model.Provider, bool) {
	e := p.evaluator(state)
	c, ok := e.providerCellOf(name)
	if !ok {
		return model.Provider{}, false
	}
	var t trace
	provider := e.provider(c, &t)
	return provider.Provider, provider.known && !t.failed()
}

// Instance evaluates one resource instance on the given values. It returns nil if the release has no such block.
func (p PastRelease) Instance(address model.Address, state func(model.Address) ResourceState) *Instance {
	instance, _ := p.evaluator(state).graph.Get(instanceCellAt(address)).detail.(*Instance)
	return instance
}
