package deploy

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
	"github.com/reeve/reeve/state/releasedb"
)

// maxRounds is how often one consumer is planned. It is planned again when another way brings it further
// values, and environments that feed each other in a circle could do that for ever.
const maxRounds = 8

// Consequences is what a plan's offers would cause in other environments.
type Consequences struct {
	Consumers []ConsumerPlan // by name
	// Hidden counts the consumers that would get new values and in which the caller may not plan, and Foreign
	// those on other controllers. What would follow in their own consumers is not known.
	Hidden, Foreign int
}

// ConsumerPlan is what new values would change in one environment.
type ConsumerPlan struct {
	Environment string
	Plan        Plan
}

// PlanConsumers has the consumers of a stored plan's offers do a dry run with the values that it would send
// them, and so on for their own consumers. It changes nothing.
//
// A dry run runs a consumer's data sources and providers on values that the plan's author chose. So it is done
// only where the caller could plan anyway.
func (s *Service) PlanConsumers(ctx context.Context, caller access.Caller, environment string, stored StoredPlan) (Consequences, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return Consequences{}, err
	}
	change, about, err := s.findPlan(ctx, env, stored)
	if err != nil {
		return Consequences{}, err
	} else if about.Outdated {
		return Consequences{}, errkind.Errorf(state.ErrStale, "the plan no longer holds, so what would follow from it is not known")
	}
	w := &consumerWalk{Service: s, caller: caller, origin: env.Name, consumers: map[string]*consumer{}, hidden: map[string]bool{}, foreign: map[string]bool{}}
	err = w.send(ctx, env, change.Effects.Offered)
	for err == nil && len(w.due) > 0 {
		next := w.due[0]
		w.due = w.due[1:]
		err = w.plan(ctx, next)
	}
	if err != nil {
		return Consequences{}, err
	}
	found := Consequences{Hidden: len(w.hidden), Foreign: len(w.foreign)}
	for _, name := range slices.Sorted(maps.Keys(w.consumers)) {
		found.Consumers = append(found.Consumers, ConsumerPlan{name, w.consumers[name].plan})
	}
	return found, nil
}

// consumerWalk follows new values from one environment to the next.
type consumerWalk struct {
	*Service
	caller          access.Caller
	origin          string               // the environment whose plan it is, which is not planned again
	consumers       map[string]*consumer // by name
	due             []*consumer          // those that have values which their plans have not seen
	hidden, foreign map[string]bool
}

type consumer struct {
	env     state.Environment
	assumed []model.Assumed // a later one takes the place of an earlier
	rounds  int
	plan    Plan
}

// send notes the values that an environment would give to each relation through which values flow now.
func (w *consumerWalk) send(ctx context.Context, from state.Environment, offered []model.Offered) error {
	if len(offered) == 0 {
		return nil
	}
	_, relations, err := relationdb.Offers(ctx, w.db, []state.EnvironmentID{from.ID})
	if err != nil {
		return err
	}
	for _, r := range relations {
		var assumed []model.Assumed
		for _, o := range offered {
			if o.Offer == r.Offer.Name && (o.Key == "" || o.Key == r.Name+"."+r.Relation) {
				assumed = append(assumed, model.Assumed{Relation: r.Relation, IsReply: o.Key != "", Value: o.Value})
			}
		}
		switch flows := r.Relation != "" && !r.Left && r.Termination == "" && r.Suspensions == (relationdb.Suspensions{}); {
		case len(assumed) == 0 || !flows:
		case r.Foreign:
			w.foreign[from.Name+" "+r.Name] = true
		case r.Name != w.origin:
			if err := w.assume(ctx, r.Name, assumed); err != nil {
				return err
			}
		}
	}
	return nil
}

// assume gives a consumer new values for one of its relations, and makes its plan due.
func (w *consumerWalk) assume(ctx context.Context, name string, assumed []model.Assumed) error {
	c := w.consumers[name]
	if c == nil {
		env, err := w.db.EnvironmentNamed(ctx, name)
		switch {
		case errors.Is(err, errors.NotFound):
			return nil
		case err != nil:
			return err
		case w.caller.RoleIn(env.ID) < auth.Planner:
			w.hidden[name] = true
			return nil
		}
		w.caller.NoteEnvironment(env.ID)
		c = &consumer{env: env}
		w.consumers[name] = c
	}
	c.assumed = append(c.assumed, assumed...)
	if c.rounds < maxRounds && !slices.Contains(w.due, c) {
		c.rounds, w.due = c.rounds+1, append(w.due, c)
	}
	return nil
}

// plan finds what a consumer's new values would change. One that cannot be planned says why in its plan's errors.
func (w *consumerWalk) plan(ctx context.Context, c *consumer) error {
	found, schemas, err := w.dryRunWith(ctx, c.env, c.assumed)
	if err != nil {
		c.plan = Plan{Errors: []string{strings.TrimSpace(err.Error())}}
		return ctx.Err()
	}
	if c.plan, err = show(&releasedb.Effects{Plan: found, Made: time.Now()}, schemas, w.sourceTexts(ctx, c.env.ID)); err != nil {
		return err
	}
	for i := range c.plan.Changes {
		c.plan.Changes[i].Destroys = false // a relation's value approves nothing
	}
	return w.send(ctx, c.env, found.Offered)
}

// dryRunWith returns what some values would change in an environment's newest release. It leaves out
// what a dry run finds without them too, such as drift.
func (s *Service) dryRunWith(ctx context.Context, env state.Environment, assumed []model.Assumed) (model.Plan, inspect.Schemas, error) {
	done, err := s.plans.Take(ctx, env.ID, limit.Plans.Int(), math.MaxInt)
	if err != nil {
		return model.Plan{}, nil, err
	}
	defer done()
	release, err := releasedb.LatestRelease(ctx, s.db, env.ID)
	if err != nil {
		return model.Plan{}, nil, err
	}
	files, err := releasedb.Bundle(ctx, s.db, release.Manifest)
	if err != nil {
		return model.Plan{}, nil, err
	}
	cfg, err := s.load(ctx, env.ID, files)
	if err != nil {
		return model.Plan{}, nil, err
	}
	inputs := eval.Inputs{Release: release, Builds: maps.Clone(builtin.Builds())}
	if err := releasedb.LoadBuilds(ctx, s.db, env.ID, release, inputs.Builds); err != nil {
		return model.Plan{}, nil, err
	}
	without, err := s.controller.Plan(ctx, env.ID, files, cfg, inputs, model.PlanOptions{})
	if err != nil {
		return model.Plan{}, nil, err
	}
	with, err := s.controller.Plan(ctx, env.ID, files, cfg, inputs, model.PlanOptions{Assumed: assumed})
	if err != nil {
		return model.Plan{}, nil, err
	}
	schemas, err := inspect.SchemasFor(ctx, s.db, env, inputs.Builds, with.Changes)
	return with.Beyond(without), schemas, err
}
