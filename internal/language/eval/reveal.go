package eval

import (
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Opening identifies an ephemeral resource together with the inputs that it is opened with.
type Opening string

// Opening returns the identity of an ephemeral resource.
func (i *Instance) Opening() Opening { return Opening(string(i.Address) + " " + string(i.Inputs)) }

// Revealer works out, with the real ephemeral values, what an Evaluator gives only with unknown parts. It
// has an evaluator of its own for that, so those values are in no cell that outlasts it. An Evaluator has
// one Revealer at a time.
type Revealer struct {
	main     *Evaluator
	applying bool
	opened   map[Opening]cty.Value
}

// NewRevealer returns a Revealer for which nothing is open yet. Applying is the value of tofu.applying.
func (e *Evaluator) NewRevealer(applying bool) *Revealer {
	e.twin = nil
	return &Revealer{main: e, applying: applying, opened: map[Opening]cty.Value{}}
}

// Close lets go of every ephemeral value.
func (r *Revealer) Close() { r.main.twin, r.opened = nil, nil }

// SetOpened gives the value that an ephemeral resource was opened with. The zero Value takes it back.
func (r *Revealer) SetOpened(opening Opening, encoded model.Value) error {
	delete(r.opened, opening)
	r.main.invalidate(cell{kind: openedCell, name: string(opening)})
	if encoded.IsZero() {
		return nil
	}
	value, err := codec.DecodeMarked(encoded)
	if err == nil {
		r.opened[opening] = value
	}
	return err
}

// Revealed is a value with its ephemeral parts filled in, as far as they are open.
type Revealed[T model.Value | model.Provider] struct {
	Value T
	Known bool
	// Opens holds the ephemeral resources that went into it, and those that could be opened next.
	Opens []*Instance
	Err   error
}

// evaluator returns one of a release that sees the ephemeral values.
func (r *Revealer) evaluator(release PastRelease, state func(model.Address) ResourceState) *Evaluator {
	e := release.evaluator(state)
	e.revealer, e.requests, e.answers = r, r.main.requests, r.main.answers
	return e
}

// twin returns the evaluator that follows the main one.
func (r *Revealer) twin() *Evaluator {
	if r.main.twin == nil {
		r.main.twin = r.evaluator(r.main.Release(), r.main.state)
	}
	return r.main.twin
}

// Release returns the evaluator's current release.
func (e *Evaluator) Release() PastRelease { return PastRelease{e.config, e.inputs} }

// Arguments returns those of a resource instance.
func (r *Revealer) Arguments(address model.Address) (revealed Revealed[model.Value]) {
	found := r.twin().get(instanceCellAt(address))
	if i, ok := found.detail.(*Instance); ok && !i.Config.IsZero() {
		arguments, _ := codec.Decode(i.Config) // the evaluator has encoded them
		revealed.Value, revealed.Known = i.Config, arguments.IsWhollyKnown()
	}
	revealed.Opens, revealed.Err = found.opens, found.err()
	return revealed
}

// Commands is Evaluator.Commands for the provisioners of a create. What Arguments opens must be open.
func (r *Revealer) Commands(address model.Address, self model.Value) ([]model.Command, error) {
	return r.twin().Commands(address, self, false)
}

// Provider returns a provider's configuration in the current release.
func (r *Revealer) Provider(name model.ProviderName) Revealed[model.Provider] {
	return r.twin().revealProvider(name)
}

// ProviderIn returns a provider's configuration in any release, and on any values.
func (r *Revealer) ProviderIn(release PastRelease, name model.ProviderName, state func(model.Address) ResourceState) Revealed[model.Provider] {
	return r.evaluator(release, state).revealProvider(name)
}

func (e *Evaluator) revealProvider(name model.ProviderName) (revealed Revealed[model.Provider]) {
	c, ok := e.providerCellOf(name)
	if !ok {
		return revealed
	}
	found := e.get(c)
	if p, ok := found.detail.(*configuredProvider); ok {
		revealed.Value, revealed.Known = p.Provider, p.known
	}
	revealed.Opens, revealed.Err = found.opens, found.err()
	return revealed
}

// get computes a cell within the limit on the time of one pass.
func (e *Evaluator) get(c cell) result {
	e.meter.Begin()
	defer e.meter.End()
	return e.graph.Get(c)
}

// err returns the first problem, or nil.
func (t *trace) err() error {
	if !t.failed() {
		return nil
	}
	return errors.NewNotValid(nil, t.problems.First())
}
