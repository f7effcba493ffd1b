package deploy

import (
	"context"
	"math"

	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/state"
)

// quotas keeps the heavy calls of one environment from taking what the others need.
type quotas struct {
	// checks and plans may wait for agents, so they count only within an environment.
	checks, plans limit.Turns[state.EnvironmentID]
	work          limit.Turns[state.EnvironmentID]
}

func (t *quotas) check(ctx context.Context, env state.EnvironmentID) (done func(), err error) {
	return t.checks.Take(ctx, env, limit.Plans.Int(), math.MaxInt)
}

func (t *quotas) plan(ctx context.Context, env state.EnvironmentID) (done func(), err error) {
	return t.plans.Take(ctx, env, limit.Plans.Int(), math.MaxInt)
}

// withWorkSlot does work that needs a core and much memory, and waits for no agent. An
// environment has one turn at a time, however many calls it makes.
func withWorkSlot[T any](ctx context.Context, t *quotas, env state.EnvironmentID, work func() (T, error)) (none T, err error) {
	done, err := t.work.Take(ctx, env, 1, limit.Checks.Int())
	if err != nil {
		return none, err
	}
	defer done()
	return work()
}
