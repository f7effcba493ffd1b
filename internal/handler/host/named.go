package host

import (
	"context"
	"path/filepath"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// kind is a sort of thing that one argument names, and that is either there or not.
// Its methods take a wholly known value of the type.
type kind interface {
	// describe includes the argument that names the thing, and presentArgument.
	describe() description
	naming() naming
	check(*checker)
	look(ctx context.Context, declared cty.Value) (sighting, error)
	// converge creates the thing, or changes what was seen of it.
	converge(ctx context.Context, log *handler.Log, declared cty.Value, seen sighting) error
	// remove fails with errInUse where a destroy should rather leave the thing.
	remove(ctx context.Context, log *handler.Log, declared cty.Value, from origin) error
}

const errInUse = errors.ConstError("in use")

// naming says how the things of a kind are told apart.
type naming struct {
	attribute string
	space     string // the first word of Rules.Owns
	check     func(string) error
}

var byPath = naming{"path", "path", func(path string) error {
	if !filepath.IsAbs(path) {
		return errors.New("must be an absolute path")
	}
	return checkNoNUL(path)
}}

// of returns the name in a value, which is empty while it is not known.
func (n naming) of(value cty.Value) string {
	name := text(value, n.attribute)
	if name != "" && n.attribute == "path" {
		return filepath.Clean(name)
	}
	return name
}

func (n naming) owns(value cty.Value) string {
	if name := n.of(value); name != "" {
		return n.space + " " + name
	}
	return ""
}

// imported returns the value from which a Read looks at just what a configuration manages.
func (n naming) imported(call handler.Call, id string, config cty.Value) (cty.Value, error) {
	if err := n.check(id); err != nil {
		return cty.NilVal, errors.Annotatef(err, "the id of a %s is its %s, which", call.Type.Name, n.attribute)
	}
	if config.IsNull() {
		config = handler.EmptyBlock(call.Type.Schema.Block)
	}
	return handler.With(cty.UnknownAsNull(config), map[string]cty.Value{n.attribute: cty.StringVal(id), "present": cty.NullVal(cty.Bool)}), nil
}

// sighting is what a look found.
type sighting struct {
	exists bool
	// actual holds the thing's attributes. One that only spells the declared value
	// another way keeps that spelling.
	actual map[string]cty.Value
	// unfinished says that it needs converge, whatever its attributes are.
	unfinished bool
	// remembered names an argument that the host goes on enforcing after it has left the
	// configuration, until the next converge.
	remembered string
	// obstacle says why it cannot be made as declared, as when a thing of another kind has the name.
	obstacle error
	// shared is for origin.Shared.
	shared bool
}

// differs reports whether an attribute is managed, and is not as declared.
func (s sighting) differs(declared cty.Value, name string) bool {
	actual, seen := s.actual[name]
	return !declared.GetAttr(name).IsNull() && (!s.exists || seen && !handler.Same(actual, declared.GetAttr(name)))
}

// overwritten returns the handler.Plan.Overwritten of a create: the thing that was seen, if the
// create would change or remove it.
func (s sighting) overwritten(declared cty.Value) cty.Value {
	if s.exists && isAbsent(declared) {
		return handler.With(cty.UnknownAsNull(declared), map[string]cty.Value{"present": cty.True})
	}
	drift := map[string]cty.Value{}
	for name, actual := range s.actual {
		if s.differs(declared, name) {
			drift[name] = actual
		}
	}
	if len(drift) == 0 {
		return cty.NilVal
	}
	return handler.With(cty.UnknownAsNull(declared), drift)
}

// named makes a resource of a kind. It holds what all kinds share: present = false,
// adoption, import, and removing only what Reeve created.
type named struct{ kind }

func (n named) Check(config cty.Value) []model.Problem {
	c := checker{config: config}
	c.text(n.naming().attribute, n.naming().check)
	n.check(&c)
	return c.problems
}

func (n named) Owns(config cty.Value) string { return n.naming().owns(config) }
func (named) Repeatable(cty.Value) bool      { return true }

func (n named) Import(_ context.Context, call handler.Call, id string, config cty.Value) (handler.Imported, error) {
	value, err := n.naming().imported(call, id, config)
	if err != nil {
		return handler.Imported{}, err
	}
	return handler.Imported{Object: handler.Object{Value: value, Private: origin{Path: n.naming().of(value)}.bytes()}}, nil
}

func (n named) Read(ctx context.Context, call handler.Call, prior handler.Object) (handler.Object, error) {
	seen, err := n.look(ctx, prior.Value)
	drift := map[string]cty.Value{}
	switch {
	case err != nil:
		return handler.Object{}, err
	case isAbsent(prior.Value) && seen.exists:
		drift["present"] = cty.True
	case isAbsent(prior.Value):
	case !seen.exists:
		return handler.Object{}, nil
	default:
		for name, actual := range seen.actual {
			if call.Type.Schema.Block.Attributes[name].Computed || seen.differs(prior.Value, name) {
				drift[name] = actual
			}
		}
	}
	prior.Value = handler.With(prior.Value, drift)
	return prior, nil
}

func (n named) Plan(ctx context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	config, name := goal.Config, n.naming().of(goal.Config)
	if renamed := goal.Prior.Exists() && name != n.naming().of(goal.Prior.Value); renamed || !config.IsWhollyKnown() {
		plan := handler.Plan{Planned: handler.Object{Value: withResults(call, config, sighting{}, false)}}
		if renamed {
			plan.ReplaceOn = []model.Path{{n.naming().attribute}}
		} else if name != "" && !goal.Prior.Exists() {
			if seen, err := n.look(ctx, cty.UnknownAsNull(config)); err == nil {
				plan.Overwritten = seen.overwritten(withResults(call, config, seen, true))
			}
		}
		return plan, nil
	}
	seen, err := n.lookAtGoal(ctx, goal)
	if err != nil {
		return handler.Plan{}, err
	}
	// A check for drift must find a difference here, for the repair to show the error.
	if seen.obstacle != nil && !isAbsent(config) && (!goal.DryRun || goal.Vanished == nil) {
		return handler.Plan{}, seen.obstacle
	}
	// A create that was cut off may have done its work unseen, so this one counts as a change.
	settled := seen.exists != isAbsent(config) && !seen.unfinished && originOf(goal.Memo).Path != name
	for attribute := range seen.actual {
		settled = settled && !seen.differs(config, attribute)
	}
	from := originFor(goal, origin{Path: name, Created: !seen.exists || seen.unfinished, Shared: seen.shared}).bytes()
	plan := handler.Plan{Planned: handler.Object{Value: withResults(call, config, seen, settled), Private: from}, Memo: from, Settled: settled}
	if !goal.Prior.Exists() {
		plan.Overwritten = seen.overwritten(withResults(call, config, seen, true))
	}
	return plan, nil
}

// lookAtGoal is look, which also notices that an argument has been dropped.
func (n named) lookAtGoal(ctx context.Context, goal handler.Goal) (sighting, error) {
	seen, err := n.look(ctx, goal.Config)
	if name := seen.remembered; name != "" && goal.Prior.Exists() {
		seen.unfinished = seen.unfinished || goal.Config.GetAttr(name).IsNull() && !goal.Prior.Value.GetAttr(name).IsNull()
	}
	return seen, err
}

// withResults fills in what a configuration leaves to the host. A change keeps the
// arguments that it does not set, and may alter any other result.
func withResults(call handler.Call, config cty.Value, seen sighting, settled bool) cty.Value {
	results := map[string]cty.Value{}
	for name, attribute := range call.Type.Schema.Block.Attributes {
		switch {
		case !attribute.Computed || !config.GetAttr(name).IsNull() || isAbsent(config):
		case seen.exists && (settled || attribute.Optional):
			results[name] = seen.actual[name]
		default:
			results[name] = cty.UnknownVal(attribute.Type)
		}
	}
	return handler.With(config, results)
}

func (n named) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	if goal.Config.IsNull() {
		return handler.Object{}, cutOff(n.destroy(ctx, call.Log, goal.Prior))
	}
	config, object := goal.Config, plan.Planned
	seen, err := n.lookAtGoal(ctx, goal)
	switch {
	case err != nil:
	case isAbsent(config) && seen.exists:
		err = n.remove(ctx, call.Log, config, origin{})
	case isAbsent(config):
	case seen.obstacle != nil:
		err = seen.obstacle
	default:
		err = n.converge(ctx, call.Log, config, seen)
	}
	if err != nil {
		return handler.Object{}, cutOff(err)
	}
	if !object.Value.IsWhollyKnown() {
		// The change is made, so a look that fails must not lose the record of it.
		if seen, err = n.look(context.WithoutCancel(ctx), config); err != nil {
			return handler.Object{}, errors.WithType(err, handler.ErrNoAnswer)
		} else if !seen.exists || seen.unfinished {
			return handler.Object{}, errors.Errorf("there is still no %s, though its installer reported success; check the name", n.Owns(config))
		}
		object.Value = withResults(call, config, seen, true)
	}
	if n.naming().attribute == byPath.attribute {
		object = identify(object, goal)
	}
	return object, nil
}

func (n named) destroy(ctx context.Context, log *handler.Log, prior handler.Object) error {
	from, name := originOf(prior.Private), n.naming().of(prior.Value)
	if isAbsent(prior.Value) {
		return nil
	}
	if !from.Created {
		log.Infof("left %s in place, because Reeve did not create it", name)
		return nil
	}
	err := n.remove(ctx, log, prior.Value, from)
	if errors.Is(err, errInUse) {
		log.Warnf("left in place: %v", err)
		return nil
	}
	return err
}
