package eval

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/language/memo"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
)

// Inputs is all that evaluation needs beside a Config and the state of its resources.
type Inputs struct {
	Release model.Release
	// Builds holds the schemas at hand. A resource whose provider has none is unplanned.
	Builds map[model.ProviderSource]model.ProviderBuild
	// Lenient judges the root module as one that another may call. A variable that is given no value is then
	// unknown, even if it has a default, and so is a provider that the module does not configure.
	Lenient bool
	// Permit, if set, may end an evaluation: see guard.Meter.
	Permit func(bytes int64) error
	// OnFailure, if set, is told when Permit has refused, or a large file cannot be read from where it is stored.
	// What was being evaluated stays failed, so the evaluator must be made anew.
	OnFailure func(error)
}

// Evaluator keeps a configuration evaluated as releases and results arrive.
// It is not safe for concurrent use.
type Evaluator struct {
	mode  mode
	state func(model.Address) ResourceState
	graph *memo.Graph[cell, result]
	// The meter and the count of instances are the budget: what all cells hold, counted against the limits.
	meter     *guard.Meter
	instances int64
	texts     packed.Tally // of all cells

	config     *config.Config
	inputs     Inputs
	selected   config.Scope
	reportsAll bool // see withdrawDestroyed
	generation generation
	library    funcs.Env
	functions  map[string]function.Function

	requests map[string]map[string]Incoming // by the name of the symbol, and by key
	answers  map[string]Answer              // by the name of the block
	agents   allAgents                      // nil until SetAgents

	// calls holds the calls that agents make, and changedCalls those whose cells were computed or dropped
	// since the last Changes.
	calls        map[model.Address]declaredCall
	changedCalls map[model.Address]struct{}

	// revealer is set in an evaluator that belongs to one. In any other, twin is that of its Revealer, if it has one.
	revealer *Revealer
	twin     *Evaluator

	// children holds the children of each watched cell, as Changes last saw them.
	children map[cell][]cell
	// evaluations counts the resource instances that were evaluated, so that tests can see what was not.
	evaluations int
}

type mode uint8

const (
	// liveMode reads the state of resources, and evaluates only what instances need.
	liveMode mode = iota
	// trialMode gives each resource an unknown value of its type, and evaluates even what nothing reads.
	trialMode
	// abstractMode is trialMode with unknown variables, and with one unknown instance for each block. It
	// finds the problems in blocks that have no instance.
	abstractMode
)

// ResourceState is what references to a resource see of it.
type ResourceState struct {
	Value model.Value // zero if it is not known
	// Revision rises whenever the object is changed.
	Revision int
	// Imported says that Value comes from a state file, and no provider has seen it.
	Imported bool
}

// NewEvaluator returns an evaluator that has no release yet. It calls state for the resources that
// expressions read, and keeps the answer until Touch says that it has changed.
func NewEvaluator(state func(model.Address) ResourceState) *Evaluator {
	return newEvaluator(liveMode, state)
}

func newEvaluator(mode mode, state func(model.Address) ResourceState) *Evaluator {
	e := &Evaluator{
		mode: mode, state: state, children: map[cell][]cell{}, requests: map[string]map[string]Incoming{}, answers: map[string]Answer{},
		calls: map[model.Address]declaredCall{}, changedCalls: map[model.Address]struct{}{},
	}
	e.meter = guard.NewMeter(1)
	if mode == liveMode {
		// It holds two releases for a moment, and must not refuse what a Trial accepted.
		e.meter = guard.NewMeter(2)
	}
	e.graph = memo.New(e.computeAndCharge, sameResult)
	e.graph.Forget = func(c cell, r result) {
		e.charge(c, r, -1)
		if c.kind == callCell {
			e.changedCalls[model.Address(c.name)] = struct{}{}
		}
	}
	return e
}

// SetRelease replaces the configuration and its inputs.
func (e *Evaluator) SetRelease(cfg *config.Config, inputs Inputs) {
	e.reportsAll = e.reportsAll || e.inputs.Release.Selection.Destroy || inputs.Release.Selection.Destroy
	e.config, e.inputs, e.selected, e.twin = cfg, inputs, cfg.Scope(inputs.Release.Selection), nil
	e.generation++
	e.meter.OnFailure, e.meter.Permit = inputs.OnFailure, inputs.Permit
	e.library = funcs.Env{
		Files: cfg.Files, Root: cfg.RootDir, Folder: cfg.Packing.Folder,
		Searched: cfg.SearchedPaths(), LeftOut: cfg.Packing.LeftOut, Now: inputs.Release.Created, Meter: e.meter,
	}
	e.functions = funcs.Table(e.library)
	e.graph.Invalidate(cell{kind: releaseCell})
	e.graph.RenewReaders(cell{kind: inputsCell})
	e.graph.Watch(cell{kind: indexCell, module: rootInstance})
}

// Touch says that the state of a resource has changed.
func (e *Evaluator) Touch(address model.Address) {
	e.invalidate(cell{kind: stateCell, name: string(address)})
	e.invalidate(cell{kind: revisionCell, name: string(address)})
}

// invalidate says that what a cell reads from outside has changed.
func (e *Evaluator) invalidate(c cell) {
	e.graph.Invalidate(c)
	if e.twin != nil {
		e.twin.graph.Invalidate(c)
	}
}

// Changes is the difference between one evaluation and the next.
type Changes struct {
	Removed   []model.Address        // apply these first: an address may be in Instances too
	Instances []*Instance            // new or changed
	Providers []model.StoredProvider // new or changed, and known but for their ephemeral parts
	// Publications holds those that are new or changed, and nil for those that are gone.
	Publications map[Topic]*Publication
	// Expanded says that Absent may now give other answers.
	Expanded bool
}

// Changes evaluates whatever has been affected since its last call, and returns what differs.
func (e *Evaluator) Changes() Changes {
	e.meter.Begin()
	defer e.meter.End()
	changes := Changes{Publications: map[Topic]*Publication{}}
	instances := map[model.Address]*Instance{} // one may be reported twice, and then the last report counts
	// drop stops watching a cell and its descendants.
	var drop func(cell)
	drop = func(c cell) {
		e.graph.Unwatch(c)
		for _, child := range e.children[c] {
			drop(child)
		}
		delete(e.children, c)
		switch c.kind {
		case instanceCell:
			address := c.module.address(c.name, c.key.key())
			changes.Removed = append(changes.Removed, address)
			delete(instances, address)
		case publishedCell:
			changes.Publications[topicOf(c)] = nil
		}
	}
	// adopt watches a cell's new children, and drops those that it no longer has.
	adopt := func(parent cell, children []cell) {
		changes.Expanded = true
		stays := make(map[cell]bool, len(children))
		for _, child := range children {
			e.graph.Watch(child)
			stays[child] = true
		}
		for _, child := range e.children[parent] {
			if !stays[child] {
				drop(child)
			}
		}
		e.children[parent] = children
	}
	e.graph.Changes(func(c cell, r result) {
		switch detail := r.detail.(type) {
		case cellList:
			adopt(c, detail)
		case *collection:
			adopt(c, detail.cells(c))
		case *Instance:
			instances[detail.Address] = detail
		case *Publication:
			changes.Publications[detail.Topic] = detail
		case *configuredProvider:
			if detail.known {
				changes.Providers = append(changes.Providers, model.StoredProvider{Provider: detail.Provider, Needs: r.needs, Ephemeral: r.ephemeral})
			}
		}
	})
	e.withdrawDestroyed(&changes, instances)
	e.addCalls(&changes, instances)
	changes.Instances = slices.SortedFunc(maps.Values(instances), func(a, b *Instance) int { return a.Address.Compare(b.Address) })
	return changes
}

// compute is the graph's function: it computes one cell, reading others through the graph.
func (e *Evaluator) compute(c cell) result {
	var r result
	switch c.kind {
	case releaseCell:
		r.detail = e.generation
	case inputsCell:
	case assetsCell:
		r.detail = e.computeAssets()
	case sourceCell:
		r.detail = e.computeSource(c.name)
	case variableCell:
		e.readInputs()
		if value, ok := e.inputs.Release.Given(c.name); ok {
			r.detail = assignment(value)
		}
	case symbolCell:
		e.readInputs()
		if m := e.config.Modules[c.name]; m != nil && m.Symbols[c.key.text] != nil {
			r.detail = declaration{m.Symbols[c.key.text], e.generation}
		}
	case typeCell:
		r.detail = e.computeType(model.ProviderSource(c.name), c.key.text)
	case stateCell:
		r.detail = e.computeState(model.Address(c.name))
	case revisionCell:
		r.value = e.computeRevision(model.Address(c.name))
	case openedCell:
		r.value = e.revealer.opened[Opening(c.name)]
	case agentsCell:
		r.detail = e.computeAgents()
	case callCell:
		r.detail = e.computeCall(model.Address(c.name))
	case indexCell:
		r.detail = e.computeIndex(c.module)
	case inheritedCell:
		r.detail = e.computeInherited(c.module, &r.trace)
	case outputsCell:
		r.value = e.computeOutputs(c.module, &r.trace)
	default:
		// A cell may be looked at once more after its symbol has gone.
		if s := e.symbol(c.module, c.name); s != nil {
			r.value, r.detail = e.computeNamed(c, s, &r.trace)
		}
	}
	r.normalize()
	if r.failed() {
		e.readRelease() // a problem's position can move although the symbol's text stays the same
	}
	if r.undefined && r.value.Type() != cty.NilType && r.value.IsWhollyKnown() {
		r.undefined = false
	}
	if !r.undefined {
		r.lack = Lack{}
	}
	return r
}

// computeNamed computes a cell that belongs to a symbol.
func (e *Evaluator) computeNamed(c cell, s *config.Symbol, t *trace) (cty.Value, detail) {
	switch c.kind {
	case expansionCell:
		return cty.NilVal, e.limitInstances(s, e.computeExpansion(c.module, s, t), t)
	case memberCell:
		return cty.NilVal, e.computeMember(c, t)
	case keysCell:
		return cty.NilVal, e.computeKeys(c.module, s, t)
	case instanceCell, dataCell:
		if c.kind == instanceCell && e.mode == liveMode && hasDataCell(s) {
			return cty.NilVal, e.computeRead(c, t)
		}
		instance := e.computeInstance(scope{module: c.module, owner: s, key: c.key}, t)
		t.needs = nil // the instance has them
		if e.mode != liveMode {
			return cty.NilVal, instance.Summary()
		}
		return cty.NilVal, instance
	case ephemeralCell:
		return e.computeEphemeral(scope{module: c.module, owner: s, key: c.key}, t), nil
	case agentListCell:
		return e.computeAgentList(scope{module: c.module, owner: s, key: c.key}, t), nil
	case listedCell, oneListedCell:
		return e.computeListed(c, t), nil
	case providerCell:
		return cty.NilVal, e.computeProvider(scope{module: c.module, owner: s, key: c.key}, t)
	case consumersCell:
		return cty.NilVal, e.computeConsumers(s, t)
	case publishedCell:
		return cty.NilVal, e.computePublished(c, s, t)
	case unknownCell:
		return e.computeUnknown(s), nil
	case argumentCell:
		return e.givenValue(scope{module: c.module, owner: s}, t), nil
	case eachCell:
		return e.computeEach(c.module, s, c.key, t), nil
	case elementCell:
		return e.computeElement(c.module, s, c.key.text, t), nil
	default:
		return e.computeValue(c.module, s, t), nil
	}
}

// readRelease makes the cell that is being computed depend on the release, so that it is computed again
// for the next one.
func (e *Evaluator) readRelease() { e.graph.Get(cell{kind: releaseCell}) }

// readInputs is readRelease for a cell that reads no other, has many readers and seldom changes. See
// inputsCell.
func (e *Evaluator) readInputs() { e.graph.Get(cell{kind: inputsCell}) }

// read returns a cell's result, and adds its trace to t.
func (e *Evaluator) read(c cell, t *trace) result {
	r := e.graph.Get(c)
	t.join(r.trace)
	return r
}

// readValue is read for a cell that has a value. One that failed has an unknown value.
func (e *Evaluator) readValue(c cell, t *trace) cty.Value {
	if c.isInstance() {
		return e.instanceValue(c, t)
	}
	if r := e.read(c, t); r.value.Type() != cty.NilType && !r.failed() {
		return r.value
	}
	return cty.DynamicVal
}

// symbol returns a declaration, or nil if it is gone. The cell that is being computed then depends on its
// fingerprint.
func (e *Evaluator) symbol(m moduleInstance, name string) *config.Symbol {
	found, _ := e.graph.Get(cell{kind: symbolCell, name: m.Value().path, key: instanceKey{text: name}}).detail.(declaration)
	return found.Symbol
}

func (e *Evaluator) computeIndex(m moduleInstance) cellList {
	e.readRelease()
	cells := cellList{}
	if module := e.config.Modules[m.Value().path]; module != nil {
		for _, s := range module.Ordered {
			if c := cellOf(m, s); e.watches(c, s) {
				cells = append(cells, c)
			}
			if s.Kind == config.ExchangeSymbol {
				cells = append(cells, publishedCells(s)...)
			}
		}
	}
	return cells
}

// watches reports whether a symbol's cell is kept up to date even if nothing reads it.
func (e *Evaluator) watches(c cell, s *config.Symbol) bool {
	switch {
	case e.mode != liveMode:
		return true
	case s.Kind == config.CheckSymbol, s.Kind == config.OutputSymbol && c.module == rootInstance:
		return s.MayCallOnAgent // the release is not deployed before their calls are made
	}
	return c.kind != valueCell && !config.LacksRows(s.Name)
}

// cellOf returns the cell that evaluates the symbol in a module instance.
func cellOf(m moduleInstance, s *config.Symbol) cell {
	switch s.Kind {
	case config.ResourceSymbol, config.CallSymbol:
		return cell{kind: expansionCell, module: m, name: s.Name}
	case config.ProviderSymbol:
		if s.ForEach != nil {
			return cell{kind: expansionCell, module: m, name: s.Name}
		}
		return cell{kind: providerCell, module: m, name: s.Name}
	}
	return cell{kind: valueCell, module: m, name: s.Name}
}
