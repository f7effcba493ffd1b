package resource

import (
	"context"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// Kind is a sort of thing on a host that one argument names, and that either exists or does not.
// FromKind makes a Type of it. In its methods, declared is a wholly known value of that type. In a
// plan, an argument that is not known yet is null.
type Kind interface {
	// Describe must list the argument that names the thing, and Present.
	Describe() Description
	// Check checks the other arguments.
	Check(*Checker)
	// Observe reads the thing from the host, and changes nothing.
	Observe(ctx context.Context, declared cty.Value) (Observation, error)
	// Converge creates the thing, or changes it to match, given what Observe has just seen.
	Converge(ctx context.Context, log *handler.Log, declared cty.Value, seen Observation) error
	// Remove deletes the thing, which may be gone already. It may return ErrInUse.
	Remove(ctx context.Context, log *handler.Log, declared cty.Value, from Origin) error
}

// Naming says how the things of a type are told apart. A type that embeds it has all of model.Rules but
// Check, and can be imported.
type Naming struct {
	// Attribute is the argument that holds the name.
	Attribute string
	// Canonical, if set, returns the one spelling of a name under which it is compared.
	Canonical func(name string) string
	// Namespace is the first word of model.Rules.Owns. Kinds that share one cannot use the same name.
	Namespace string
	// CheckName refuses a name that is not valid.
	CheckName func(name string) error
	// Identify, if set, gives an object its identity after a change.
	Identify func(handler.Object, handler.Goal) handler.Object
}

// nameIn returns the name that a value holds, or "" while that is not known.
func (n Naming) nameIn(value cty.Value) string {
	name := Text(value, n.Attribute)
	if name != "" && n.Canonical != nil {
		return n.Canonical(name)
	}
	return name
}

// Owns implements model.Rules.Owns.
func (n Naming) Owns(value cty.Value) string {
	if name := n.nameIn(value); name != "" {
		return n.Namespace + " " + name
	}
	return ""
}

// Repeatable implements model.Rules.Repeatable. A second create finds the thing by its name.
func (Naming) Repeatable(cty.Value) bool { return true }

// Import implements handler.Importer. It starts from the configuration, with the id as its name, so that the
// Read that follows compares just the attributes that the configuration manages.
func (n Naming) Import(_ context.Context, call handler.Call, id string, config cty.Value) (handler.Imported, error) {
	if err := n.CheckName(id); err != nil {
		return handler.Imported{}, errors.Annotatef(err, "the id of a %s is its %s, which", call.Type.Name, n.Attribute)
	}
	if config.IsNull() {
		config = handler.EmptyBlock(call.Type.Schema.Block)
	}
	value := handler.With(cty.UnknownAsNull(config), map[string]cty.Value{n.Attribute: cty.StringVal(id), "present": cty.NullVal(cty.Bool)})
	return handler.Imported{Object: handler.Object{Value: value, Private: Origin{Path: n.nameIn(value)}.Encode()}}, nil
}

// Observation is what Kind.Observe found on the host.
type Observation struct {
	Exists bool
	// Actual holds the thing's attributes. Where the host only spells the declared value another way,
	// it must hold the declared spelling, or the attribute would count as drift.
	Actual map[string]cty.Value
	// Unfinished says that the thing needs Converge whatever its attributes are, as a half-installed package does.
	Unfinished bool
	// StickyArgument names an argument that the host goes on enforcing after it is dropped from the
	// configuration, as apk does with a version. Dropping it then calls for a Converge.
	StickyArgument string
	// Obstacle says why the thing cannot be made as declared, as when a thing of another kind has its name.
	Obstacle error
	// Shared is recorded as Origin.Shared when the thing is created.
	Shared bool
}

// Differs reports whether an argument is set, and the host does not have that value.
func (o Observation) Differs(declared cty.Value, name string) bool {
	actual, seen := o.Actual[name]
	return !declared.GetAttr(name).IsNull() && (!o.Exists || seen && !handler.Same(actual, declared.GetAttr(name)))
}

// overwritten returns the handler.Plan.Overwritten of a create: the thing that was seen, if the
// create would change or remove it.
func (o Observation) overwritten(declared cty.Value) cty.Value {
	if o.Exists && IsAbsent(declared) {
		return handler.With(cty.UnknownAsNull(declared), map[string]cty.Value{"present": cty.True})
	}
	drift := map[string]cty.Value{}
	for name, actual := range o.Actual {
		if o.Differs(declared, name) {
			drift[name] = actual
		}
	}
	if len(drift) == 0 {
		return cty.NilVal
	}
	return handler.With(cty.UnknownAsNull(declared), drift)
}

// FromKind returns the type that manages the things of a kind. It adds what all kinds share: plans,
// drift, present = false, import, taking over a thing that exists, and removing only what Reeve created.
func FromKind(kind Kind, naming Naming) Type { return kindType{kind, naming} }

type kindType struct {
	Kind
	Naming
}

func (t kindType) Check(config cty.Value) []model.Problem {
	c := &Checker{Config: config}
	c.Text(t.Attribute, t.CheckName)
	t.Kind.Check(c)
	return c.Problems
}

func (t kindType) Read(ctx context.Context, call handler.Call, prior handler.Object) (handler.Object, error) {
	seen, err := t.Observe(ctx, prior.Value)
	drift := map[string]cty.Value{}
	switch {
	case err != nil:
		return handler.Object{}, err
	case IsAbsent(prior.Value) && seen.Exists:
		drift["present"] = cty.True
	case IsAbsent(prior.Value):
	case !seen.Exists:
		return handler.Object{}, nil
	default:
		for name, actual := range seen.Actual {
			if call.Type.Schema.Block.Attributes[name].Computed || seen.Differs(prior.Value, name) {
				drift[name] = actual
			}
		}
	}
	prior.Value = handler.With(prior.Value, drift)
	return prior, nil
}

func (t kindType) Plan(ctx context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	config, name := goal.Config, t.nameIn(goal.Config)
	renamed := goal.Prior.Exists() && name != t.nameIn(goal.Prior.Value)
	if renamed || !config.IsWhollyKnown() {
		plan := handler.Plan{Planned: handler.Object{Value: withResults(call, config, Observation{}, false)}}
		if renamed {
			plan.ReplaceOn = []model.Path{{t.Attribute}}
		} else if name != "" && !goal.Prior.Exists() {
			if seen, err := t.Observe(ctx, cty.UnknownAsNull(config)); err == nil {
				plan.Overwritten = seen.overwritten(withResults(call, config, seen, true))
			}
		}
		return plan, nil
	}
	seen, err := t.observeGoal(ctx, goal)
	if err != nil {
		return handler.Plan{}, err
	}
	// A check for drift must report a difference and not an error. The repair that follows shows the error.
	mayBeDriftCheck := goal.DryRun && goal.Vanished != nil
	if seen.Obstacle != nil && !IsAbsent(config) && !mayBeDriftCheck {
		return handler.Plan{}, seen.Obstacle
	}
	// A create that was cut off may have made the thing without reporting it, so its retry counts as a change.
	retriesCreate := DecodeOrigin(goal.Memo).Path == name
	settled := seen.Exists != IsAbsent(config) && !seen.Unfinished && !retriesCreate
	for attribute := range seen.Actual {
		settled = settled && !seen.Differs(config, attribute)
	}
	from := ChooseOrigin(goal, Origin{Path: name, Created: !seen.Exists || seen.Unfinished, Shared: seen.Shared}).Encode()
	plan := handler.Plan{Planned: handler.Object{Value: withResults(call, config, seen, settled), Private: from}, Memo: from, Settled: settled}
	if !goal.Prior.Exists() {
		plan.Overwritten = seen.overwritten(withResults(call, config, seen, true))
	}
	return plan, nil
}

// observeGoal is Observe, but also reports the thing as unfinished if its StickyArgument has just been
// dropped.
func (t kindType) observeGoal(ctx context.Context, goal handler.Goal) (Observation, error) {
	seen, err := t.Observe(ctx, goal.Config)
	if name := seen.StickyArgument; name != "" && goal.Prior.Exists() {
		seen.Unfinished = seen.Unfinished || goal.Config.GetAttr(name).IsNull() && !goal.Prior.Value.GetAttr(name).IsNull()
	}
	return seen, err
}

// withResults fills in the computed attributes that a configuration leaves to the host. An optional one
// keeps the host's value, since no change touches it. A pure result is known only if the plan is settled.
func withResults(call handler.Call, config cty.Value, seen Observation, settled bool) cty.Value {
	results := map[string]cty.Value{}
	for name, attribute := range call.Type.Schema.Block.Attributes {
		switch {
		case !attribute.Computed || !config.GetAttr(name).IsNull() || IsAbsent(config):
		case seen.Exists && (settled || attribute.Optional):
			results[name] = seen.Actual[name]
		default:
			results[name] = cty.UnknownVal(attribute.Type)
		}
	}
	return handler.With(config, results)
}

func (t kindType) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	if goal.Config.IsNull() {
		return handler.Object{}, NoAnswerIfStopped(t.destroy(ctx, call.Log, goal.Prior))
	}
	config, object := goal.Config, plan.Planned
	seen, err := t.observeGoal(ctx, goal)
	switch {
	case err != nil:
	case IsAbsent(config) && seen.Exists:
		err = t.Remove(ctx, call.Log, config, Origin{})
	case IsAbsent(config):
	case seen.Obstacle != nil:
		err = seen.Obstacle
	default:
		err = t.Converge(ctx, call.Log, config, seen)
	}
	if err != nil {
		return handler.Object{}, NoAnswerIfStopped(err)
	}
	if !object.Value.IsWhollyKnown() {
		// The change is made already, so a failure to read its results must not count as if nothing had
		// happened.
		seen, err = t.Observe(context.WithoutCancel(ctx), config)
		if err != nil {
			return handler.Object{}, errors.WithType(err, handler.ErrNoAnswer)
		} else if !seen.Exists || seen.Unfinished {
			return handler.Object{}, errors.Errorf("there is still no %s, though its installer reported success; check the name", t.Owns(config))
		}
		object.Value = withResults(call, config, seen, true)
	}
	if t.Identify != nil {
		object = t.Identify(object, goal)
	}
	return object, nil
}

func (t kindType) destroy(ctx context.Context, log *handler.Log, prior handler.Object) error {
	from, name := DecodeOrigin(prior.Private), t.nameIn(prior.Value)
	if IsAbsent(prior.Value) {
		return nil
	}
	if !from.Created {
		log.Infof("left %s in place, because Reeve did not create it", name)
		return nil
	}
	err := t.Remove(ctx, log, prior.Value, from)
	if errors.Is(err, ErrInUse) {
		log.Warnf("left in place: %v", err)
		return nil
	}
	return err
}
