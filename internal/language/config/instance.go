package config

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Instance is one resource instance as it evaluates on today's values. It never
// changes. One whose address is a group stands for a block whose instances are not known.
type Instance struct {
	Address model.Address
	Type    string
	Data    bool   // a data source
	Agent   string // empty while it is not known

	Provider      *model.Provider // never nil; without Version and Config unless ProviderKnown
	ProviderKnown bool
	// Unplanned says that its provider's schema is not at hand.
	Unplanned bool

	// Config is zero if it could not be worked out, and may have unknown parts.
	Config model.Value
	// Inputs changes when there is something to apply; what is ignored does not count.
	Inputs model.Digest
	// AllInputs is what Inputs would be if nothing were ignored.
	AllInputs model.Digest
	// Context changes when its provider's answer may, although its arguments are the same: with the
	// provider's build or configuration, or with the files that it may read. It is empty for
	// a data source and a built-in type, and unless Known.
	Context model.Digest
	// Known says that Config, Agent and Provider are wholly known.
	Known bool
	// Undefined says that no deploy here will make it known, and Lack why, if it waits
	// for another environment.
	Undefined bool
	Lack      Lack
	// Err is why it cannot be evaluated, and Violation why its object is not accepted.
	// Either may come from old values while something in Needs is not deployed.
	Err, Violation string

	Needs      []model.Address // sorted
	Subscribes []model.Address // sorted; all are in Needs
	// Awaits says, for a data source, which of its Needs keep it from being read while they have a change ahead.
	Awaits Awaited

	Ignore              []model.Path
	CreateBeforeDestroy bool
	PreventDestroy      bool
	SkipDestroy         bool         // its objects are let go instead of destroyed
	Disposable          model.Choice // of the reeve block
	Drift               string       // "repair", "report", or empty for the environment's policy
	Limits              []Limit      // from the outermost module's to its own block's
	Owns                string       // see model.Rules
	Repeatable          bool         // a create that was cut off may simply run again

	// Triggers is replace_triggered_by. A name whose digest changes replaces the object.
	Triggers map[string]model.Digest
	// Imports says that an import block names it, and ImportID what that says, once known.
	Imports  bool
	ImportID string
	// OnCreate and OnDestroy say that it has such provisioners; see Evaluator.Commands.
	OnCreate, OnDestroy bool
	// Advisory marks a check block's data source, whose failure is only a warning.
	Advisory bool
}

// noProvider is never changed.
var noProvider configuredProvider

// Limit is a max_parallel: of the instances of the block Group, only Max may change
// at a time. Unit is the one that a resource is, or lies in.
type Limit struct {
	Group, Unit model.Address
	Max         int
}

func (i *Instance) same(other detail) bool {
	o, ok := other.(*Instance)
	return ok && i.Inputs == o.Inputs && i.AllInputs == o.AllInputs && i.Address == o.Address && i.Type == o.Type &&
		i.Data == o.Data && i.Agent == o.Agent && i.Provider.Equal(*o.Provider) && i.ProviderKnown == o.ProviderKnown &&
		i.Unplanned == o.Unplanned && i.Config.Equal(o.Config) && i.Known == o.Known && i.Undefined == o.Undefined &&
		i.Lack == o.Lack && i.Err == o.Err && i.Violation == o.Violation && slices.Equal(i.Needs, o.Needs) &&
		slices.Equal(i.Subscribes, o.Subscribes) && slices.EqualFunc(i.Ignore, o.Ignore, slices.Equal) &&
		i.CreateBeforeDestroy == o.CreateBeforeDestroy && i.PreventDestroy == o.PreventDestroy && i.Drift == o.Drift &&
		slices.Equal(i.Limits, o.Limits) && i.Owns == o.Owns && i.Repeatable == o.Repeatable && maps.Equal(i.Triggers, o.Triggers) &&
		i.Imports == o.Imports && i.ImportID == o.ImportID && i.OnCreate == o.OnCreate && i.OnDestroy == o.OnDestroy &&
		i.Advisory == o.Advisory && i.SkipDestroy == o.SkipDestroy && i.Context == o.Context && i.Disposable == o.Disposable &&
		slices.Equal(i.Awaits.Themselves, o.Awaits.Themselves) && slices.Equal(i.Awaits.AndAbove, o.Awaits.AndAbove)
}

// inherited is the reeve block's options, as they stand for a module instance or a resource.
type inherited struct {
	agent       string // empty while it is not known
	drift       string
	onInterrupt string
	disposable  model.Choice
	subscribes  []model.Address
	awaits      Awaited
	limits      []Limit
}

func (i *inherited) same(other detail) bool { return reflect.DeepEqual(i, other) }

func (e *Evaluator) inherited(m moduleInstance, t *trail) inherited {
	if found, ok := e.read(cell{kind: inheritedCell, module: m}, t).detail.(*inherited); ok {
		return *found
	}
	return inherited{}
}

func (e *Evaluator) computeInherited(m moduleInstance, t *trail) *inherited {
	if m == rootInstance {
		return &inherited{agent: model.DefaultAgent}
	}
	caller, ok := e.callerScope(m)
	if !ok {
		return &inherited{}
	}
	return new(e.options(caller, t))
}

// options evaluates what a resource instance and a module instance have in common.
func (e *Evaluator) options(sc scope, t *trail) inherited {
	s := sc.owner
	options := e.inherited(sc.module, t)
	if sc.key.shape == byKey {
		// The instance is tied to its element, whether or not it reads it.
		e.read(cell{eachCell, sc.module, s.name, sc.key}, t)
	} else {
		e.expansion(sc.module, s.name, t)
	}
	for _, expr := range s.dependsOn {
		options.awaits = options.awaits.with(e.waitFor(sc, expr, t), s.kind == callSymbol || !namesResource(expr.plain))
	}
	for _, expr := range s.options.subscribe {
		options.subscribes = sortedSet(slices.Concat(options.subscribes, e.targets(sc, expr, t)))
	}
	if agent := e.setting(sc, s.options.agent, "agent", cty.String, t); !agent.IsKnown() {
		options.agent = ""
	} else if !agent.IsNull() {
		options.agent = agent.AsString()
		if err := model.CheckAgentName(options.agent); err != nil {
			t.problems.add(s.options.agent.syntax.Range(), "Invalid agent", err.Error()+".")
			options.agent = ""
		}
	}
	if limit := e.setting(sc, s.options.maxParallel, "max_parallel", cty.Number, t); limit.IsKnown() && !limit.IsNull() {
		most, ok := wholeNumber(limit, 1, math.MaxInt32)
		if !ok {
			t.problems.add(s.options.maxParallel.syntax.Range(), "Invalid max_parallel", "It must be a whole number, at least 1.")
		}
		options.limits = append(slices.Clip(options.limits),
			Limit{sc.module.address(s.name, model.AnyKey), sc.module.address(s.name, sc.key.key()), max(1, most)})
	}
	e.choose(sc, s.options.drift, "drift", []string{"repair", "report"}, &options.drift, t)
	e.choose(sc, s.options.onInterrupt, "on_interrupt", []string{"hold", "retry"}, &options.onInterrupt, t)
	// While it is not known, the answer that loses nothing holds.
	if disposable := e.setting(sc, s.options.disposable, "disposable", cty.Bool, t); disposable.RawEquals(cty.True) {
		options.disposable = model.Yes
	} else if !disposable.IsNull() {
		options.disposable = model.No
	}
	return options
}

func (e *Evaluator) choose(sc scope, expr *expression, name string, choices []string, chosen *string, t *trail) {
	value := e.setting(sc, expr, name, cty.String, t)
	if !value.IsKnown() || value.IsNull() {
		return
	}
	if *chosen = value.AsString(); !slices.Contains(choices, *chosen) {
		t.problems.add(expr.syntax.Range(), "Invalid "+name, fmt.Sprintf("It must be %q or %q.", choices[0], choices[1]))
	}
}

func (e *Evaluator) computeInstance(sc scope, t *trail) *Instance {
	s := sc.owner
	i := &Instance{Address: sc.module.address(s.name, sc.key.key()), Provider: &noProvider.Provider}
	if s.kind == resourceSymbol {
		i.Type, i.Data = s.resource.typeName, s.resource.data
	}
	if sc.key.shape == unexpanded && (e.mode != abstract || s.kind != resourceSymbol) {
		e.expansion(sc.module, s.name, t)
	} else {
		e.evaluations++
		e.fillInstance(sc, i, t)
	}
	t.tidy()
	i.Needs, i.Err = t.needs, t.problems.first()
	i.Known = i.Known && i.Err == ""
	if i.Undefined = t.undefined && !i.Known && !i.Unplanned; i.Undefined {
		i.Lack = t.why()
	}
	if i.Data {
		i.Subscribes = i.Needs
	}
	return i
}

func (e *Evaluator) fillInstance(sc scope, i *Instance, t *trail) {
	s, r := sc.owner, sc.owner.resource
	options := e.options(sc, t)
	i.Agent, i.Subscribes, i.Drift = options.agent, options.subscribes, options.drift
	i.CreateBeforeDestroy, i.PreventDestroy, i.SkipDestroy = r.createBeforeDestroy, r.preventDestroy, r.skipDestroy
	i.Limits, i.Disposable = options.limits, options.disposable
	provider := e.provider(sc.module, r.provider, t)
	i.Provider, i.ProviderKnown = &provider.Provider, provider.known
	i.Repeatable = i.Data || i.Provider.Source.IsLocal() || options.onInterrupt == "retry"

	ty := e.resourceType(s)
	if i.Unplanned = ty.build.Schema == nil; !i.Unplanned && ty.schema == nil {
		t.problems.add(s.at, "Invalid resource type", fmt.Sprintf("%s has no type %q.%s", i.Provider.Source, r.typeName, ty.suggestion(r)))
	}
	i.Triggers, i.Advisory = e.triggers(sc, t), r.check != nil
	e.noteImport(r, i, t)
	e.noteProvisioners(sc, i, t)
	e.test(sc, s.conditions, t)
	arguments, ok := e.decode(sc, r.body, ty, t)
	if i.Data {
		i.Awaits = awaitedBy(sc, options.awaits, t.needs)
	}
	if !ok {
		return
	}
	var plain cty.Value
	i.Config, plain = ty.encode(arguments, s.at, t)
	i.Known = plain.IsWhollyKnown() && i.Agent != "" && i.ProviderKnown && (!i.Imports || i.ImportID != "")
	if rules := ty.schema.Rules; rules != nil {
		for _, fault := range rules.Check(plain) {
			t.problems.add(r.body.place(fault.Attribute, s.at), strings.TrimSpace("Invalid "+r.typeName+" "+fault.Attribute), fault.Detail)
		}
		if !t.failed() {
			i.Owns, i.Repeatable = rules.Owns(plain), i.Repeatable || rules.Repeatable(plain)
		}
	}
	i.Inputs = e.digest(r, i, plain, t)
	if i.Known && !i.Data && provider.context != "" {
		i.Context = e.instanceContext(provider.context, plain)
	}

	if len(r.postconditions) > 0 {
		var own trail
		sc.self = e.resourceState(sc.module, s.name, i.Address, &own)
		e.test(sc, r.postconditions, &own)
		i.Violation = own.problems.first()
		if e.mode == live && own.failed() {
			e.readRelease()
			own.problems = nil
		}
		own.undefined = false
		t.join(own)
	}
}

func (e *Evaluator) digest(r *resource, i *Instance, plain cty.Value, t *trail) model.Digest {
	words := []string{i.Agent, string(i.Provider.Name)}
	if i.Data {
		e.readRelease() // a data source is read again with each release
		words = append(words, strconv.Itoa(e.inputs.Release.Number))
	}
	if len(i.Triggers) > 0 {
		for _, name := range slices.Sorted(maps.Keys(i.Triggers)) {
			words = append(words, name, string(i.Triggers[name]))
		}
	}
	if i.AllInputs = model.DigestOf(i.Config, words...); len(r.ignore) == 0 {
		return i.AllInputs
	}
	compared := plain
	for _, entry := range r.ignore {
		if len(entry.path) > 0 && !plain.Type().HasAttribute(entry.path[0]) {
			t.problems.add(entry.at, "Invalid ignore_changes", fmt.Sprintf("%s has no attribute %q.", r.typeName, entry.path[0]))
		}
		i.Ignore = append(i.Ignore, entry.path)
		compared = without(compared, entry.path)
	}
	encoded, err := codec.Encode(compared)
	if err != nil {
		return i.AllInputs
	}
	encoded.Sensitive = i.Config.Sensitive
	return model.DigestOf(encoded, words...)
}

// without returns a value that is the same whatever stands at the path.
func without(value cty.Value, path model.Path) cty.Value {
	ty := value.Type()
	keyed := ty.IsObjectType() || ty.IsMapType()
	switch {
	case len(path) == 0:
		return cty.NullVal(cty.String)
	case keyed && value.IsNull():
		return cty.EmptyObjectVal
	case !value.IsKnown() || value.IsNull():
		return value
	case keyed:
		parts := value.AsValueMap()
		if part, ok := parts[path[0]]; ok && len(path) > 1 {
			parts[path[0]] = without(part, path[1:])
		} else {
			delete(parts, path[0])
		}
		return cty.ObjectVal(parts)
	case ty.IsListType() || ty.IsTupleType():
		parts := value.AsValueSlice()
		if n, err := strconv.Atoi(path[0]); err == nil && 0 <= n && n < len(parts) {
			parts[n] = without(parts[n], path[1:])
		}
		return cty.TupleVal(parts)
	}
	return value
}

// configuredProvider is a provider block as it evaluates on today's values.
type configuredProvider struct {
	model.Provider
	known   bool
	context model.Digest // see Instance.Context
}

func (p *configuredProvider) same(other detail) bool { return reflect.DeepEqual(p, other) }

// provider evaluates the configuration s, which is declared in m or above it.
func (e *Evaluator) provider(m moduleInstance, s *symbol, t *trail) *configuredProvider {
	for m.Value().path != s.module.path && m != rootInstance {
		m = m.Value().parent
	}
	if found, ok := e.read(s.cell(m), t).detail.(*configuredProvider); ok {
		return found
	}
	return &noProvider
}

func (e *Evaluator) computeProvider(m moduleInstance, s *symbol, t *trail) *configuredProvider {
	block := s.provider
	p := &configuredProvider{Provider: model.Provider{Name: block.name, Source: block.source}}
	if m != rootInstance && block.isProxy() {
		return p
	}
	ty := e.blockType(block.source, "")
	value, ok := e.decode(scope{module: m, owner: s}, block.body, ty, t)
	for i, fault := range t.problems {
		if fault.at.Filename == "" {
			t.problems[i].detail += fmt.Sprintf(" Add a provider %q block.", block.source.Type())
		}
	}
	p.known = ok && value.IsWhollyKnown()
	if p.known && !block.source.IsBuiltIn() {
		p.Version, p.Hashes = ty.build.Version, e.config.hashes[block.source]
		p.Config, value = ty.encode(value, s.at, t)
		if e.mode == live {
			p.context = e.providerContext(p.Provider, ty.build.Binary(), value, t.needs)
		}
	}
	return p
}
