package eval

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// Instance is one resource instance, evaluated on the current values. It never changes: a later evaluation
// makes a new one. An Instance whose address is a group is a placeholder for a block whose instances are
// not known yet.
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
	// Source lists the files that a built-in type's source argument names, and SourceDigest identifies them.
	Source       *model.Source
	SourceDigest model.Digest
	// Purges says that it removes what no other resource manages.
	Purges bool
	// Inputs changes whenever there is something to apply. What ignore_changes names does not count.
	Inputs model.Digest
	// AllInputs is what Inputs would be if nothing were ignored.
	AllInputs model.Digest
	// Context changes when the provider's answer may change although the arguments are the same: with the
	// provider's build or configuration, or with the files that it may read. It is empty for a data
	// source, for a built-in type, and unless Known is set.
	Context model.Digest
	// Known says that Config, Agent and Provider are wholly known, but for their ephemeral parts.
	Known bool
	// Ephemeral says that its tasks need ephemeral values, which a Revealer must fill in.
	Ephemeral bool
	// Undefined says that no deploy in this environment will make it known. If that is because it waits
	// for another environment, Lack says why.
	Undefined bool
	Lack      Lack
	// Err says why it cannot be evaluated, and Violation which postcondition its object fails. Either may
	// come from old values while something in Needs is not deployed.
	Err, Violation string

	Needs      []model.Address // sorted
	Subscribes []model.Address // sorted; all are in Needs
	// Awaits says, for a data source, which of its Needs delay its read while they have a change pending.
	Awaits Awaited
	// Unpinned says that a plan's value of this data source must not stand for its release's. Its program is given
	// a path from path.cwd, which is spelt otherwise during a plan.
	Unpinned bool

	Ignore              []model.Path
	CreateBeforeDestroy bool
	PreventDestroy      bool
	SkipDestroy         bool            // its objects are let go instead of destroyed
	Disposable          model.Choice    // of the reeve block
	Drift               string          // "repair", "report", or empty for the environment's policy
	Limits              []ParallelLimit // from the outermost module's to its own block's
	Owns                string          // see model.Rules
	Repeatable          bool            // a create that was cut off may simply run again

	// Triggers is replace_triggered_by. A name whose digest changes replaces the object.
	Triggers map[string]model.Digest
	// Imports says that an import block names it, and ImportID what that says, once known.
	Imports  bool
	ImportID string
	// OnCreate and OnDestroy say that it has such provisioners; see Evaluator.Commands.
	OnCreate, OnDestroy bool
	// Advisory is set for a check block's data source, whose failure is only a warning.
	Advisory bool
}

// ParallelLimit is a max_parallel: at most Max instances of the block Group may change at a time. Unit is
// the instance of that block which the resource is, or which it lies inside.
type ParallelLimit struct {
	Group, Unit model.Address
	Max         int
}

// Weight returns that of its arguments.
func (i *Instance) Weight() model.Weight {
	weight := i.Config.Weight()
	weight.OnHost = i.Provider.Source == model.HostProvider
	return weight
}

func (i *Instance) same(other detail) bool { return reflect.DeepEqual(i, other) }

// computeInstance evaluates one resource instance. Its needs and its first problem are taken from t.
func (e *Evaluator) computeInstance(sc scope, t *trace) *Instance {
	s := sc.owner
	i := &Instance{Address: sc.module.address(s.Name, sc.key.key()), Provider: &noProvider.Provider}
	if s.Kind == config.ResourceSymbol {
		i.Type, i.Data = s.Resource.TypeName, s.Resource.IsData
	}
	evaluatesPlaceholder := e.mode == abstractMode && s.Kind == config.ResourceSymbol
	if sc.key.shape == config.Unexpanded && !evaluatesPlaceholder {
		e.expansion(sc.module, s.Name, t)
	} else {
		e.evaluations++
		e.fillInstance(sc, i, t)
	}
	t.normalize()
	i.Needs, i.Err, i.Ephemeral = t.needs, t.problems.First(), t.ephemeral
	i.Known = i.Known && i.Err == ""
	i.Undefined = t.undefined && !i.Known && !i.Unplanned
	if i.Undefined {
		i.Lack = t.lack
	}
	if i.Data {
		i.Subscribes = i.Needs
	}
	return i
}

// fillInstance evaluates an instance's options, arguments and conditions.
func (e *Evaluator) fillInstance(sc scope, i *Instance, t *trace) {
	s, r := sc.owner, sc.owner.Resource
	options := e.options(sc, t)
	i.Agent, i.Subscribes, i.Drift = options.agent, options.subscribes, options.drift
	i.CreateBeforeDestroy, i.SkipDestroy = r.CreateBeforeDestroy, r.SkipDestroy
	i.PreventDestroy = e.preventsDestroy(sc, t) != model.No // while it is not known, this is the safe answer
	i.Limits, i.Disposable = options.limits, options.disposable
	var providerTrace trace
	provider := e.providerOf(sc, &providerTrace)
	if !s.Ephemeral {
		providerTrace.opens = nil // a Revealer is asked for the provider by itself
	}
	t.join(providerTrace)
	i.Provider, i.ProviderKnown = &provider.Provider, provider.known
	i.Repeatable = i.Data || i.Provider.Source.IsLocal() || options.onInterrupt == "retry"

	ty := e.resourceType(s)
	i.Unplanned = ty.build.Schema == nil
	if !i.Unplanned && ty.schema == nil {
		t.problems.Add(s.At, "Invalid resource type", fmt.Sprintf("%s has no type %q.%s", i.Provider.Source, r.TypeName, ty.suggestion(s)))
	}
	i.Triggers, i.Advisory = e.triggers(sc, t), r.Check != nil
	e.addImportID(r, i, t)
	e.addProvisioners(sc, i, t)
	e.checkConditions(sc, s.Conditions, t)
	arguments, ok := e.decode(sc, r.Body, ty, t)
	if i.Data {
		i.Awaits = awaitedBy(sc, options.awaits, t.needs)
	}
	if !ok {
		return
	}
	var plain cty.Value
	if t.ephemeral && !s.Ephemeral {
		refuseEphemeralArguments(s, ty, arguments, t)
	}
	i.Config, plain = ty.encode(e.hide(arguments, t), s.At, t)
	i.Known = e.hasKnownArguments(ty, plain, t) && i.Agent != "" && i.ProviderKnown && (!i.Imports || i.ImportID != "")
	if rules := ty.schema.Rules; rules != nil {
		for _, found := range rules.Check(plain) {
			t.problems.Add(r.Body.RangeOf(found.Attribute, s.At), strings.TrimSpace("Invalid "+r.TypeName+" "+found.Attribute), found.Detail)
		}
		e.addSource(s, ty.schema.Block, arguments, plain, i, t)
		i.Purges = purges(ty.schema.Block, plain)
		if !t.failed() {
			i.Owns, i.Repeatable = rules.Owns(plain), i.Repeatable || rules.Repeatable(plain)
		}
	}
	i.Unpinned = i.Data && i.Provider.Source.RunsPrograms() && e.namesCwd(plain)
	switch {
	case hasDataCell(s):
		i.Inputs = awaitsRelease
	case e.mode == liveMode || s.Ephemeral || len(r.Ignore) > 0: // a Trial wants only the problems of ignore_changes
		i.Inputs = e.inputsDigest(r, ty, i, plain, t)
	}
	if i.Known && !i.Data && provider.context != "" {
		i.Context = e.instanceContext(provider.context, plain)
	}

	if len(r.Postconditions) > 0 {
		var own trace
		switch {
		case s.Ephemeral:
			sc.self, _ = e.openedValue(s, i)
		case config.IsAgentList(s.Name):
			sc.self = e.selectAgents(s, i)
		default:
			sc.self = e.resourceState(sc.module, s.Name, i.Address, &own)
		}
		e.checkConditions(sc, r.Postconditions, &own)
		i.Violation = own.problems.First()
		if e.mode == liveMode && own.failed() {
			e.readRelease()
			own.problems = nil
		}
		own.undefined = false
		t.join(own)
	}
}
