package peer

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/reeve/reeve/state"
)

// faultsTimeout is short, since every status waits for it while a controller is frozen.
const faultsTimeout = 500 * time.Millisecond

// Faults implements service.Controller. It asks the other controllers about the environments
// that do not run here, and makes no query.
func (r *Router) Faults(ctx context.Context, environments []state.EnvironmentID) map[state.EnvironmentID]string {
	faults := r.config.Local.Faults(ctx, environments)
	elsewhere := slices.DeleteFunc(slices.Clone(environments), func(env state.EnvironmentID) bool {
		_, here := faults[env]
		return here
	})
	if len(elsewhere) == 0 {
		return faults
	}
	ctx, cancel := context.WithTimeout(ctx, faultsTimeout)
	defer cancel()
	others := r.config.DB.KnownControllers().Others(r.config.ID)
	answers := make([]map[state.EnvironmentID]string, len(others))
	var asking sync.WaitGroup
	for i, other := range others {
		asking.Go(func() {
			// One that does not answer is about to lose its environments.
			answers[i], _ = call[map[state.EnvironmentID]string](ctx, r.remote(other.ID, other.Addresses), faultsPath, elsewhere)
		})
	}
	asking.Wait()
	all := map[state.EnvironmentID]string{}
	for _, answer := range append(answers, faults) {
		maps.Copy(all, answer)
	}
	return all
}

func (s server) faults(ctx context.Context, environments *[]state.EnvironmentID) (map[state.EnvironmentID]string, error) {
	return s.Local.Faults(ctx, *environments), nil
}
