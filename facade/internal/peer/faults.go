package peer

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/reeve/reeve/facade/internal/wire"
	peerv1 "github.com/reeve/reeve/facade/proto/reeve/peer/v1"
	"github.com/reeve/reeve/state"
)

// faultsTimeout is short, since every status waits for it while a controller is frozen.
const faultsTimeout = 500 * time.Millisecond

// Faults implements service.Controller. It asks the other controllers about the environments
// that do not run here, and makes no query.
func (r *Router) Faults(ctx context.Context, environments []state.EnvironmentID) map[state.EnvironmentID]string {
	faults := r.config.Local.Faults(ctx, environments)
	var elsewhere []int64
	for _, env := range environments {
		if _, here := faults[env]; !here {
			elsewhere = append(elsewhere, int64(env))
		}
	}
	if len(elsewhere) == 0 {
		return faults
	}
	ctx, cancel := context.WithTimeout(ctx, faultsTimeout)
	defer cancel()
	others := r.config.DB.KnownControllers().Others(r.config.ID)
	answers := make([]*peerv1.GetFaultsResponse, len(others))
	var asking sync.WaitGroup
	for i, other := range others {
		asking.Go(func() {
			// One that does not answer is about to lose its environments.
			answers[i], _ = call(ctx, r.remote(other.ID, other.Addresses), api.GetFaults, &peerv1.GetFaultsRequest{EnvironmentIds: elsewhere})
		})
	}
	asking.Wait()
	all := map[state.EnvironmentID]string{}
	for _, answer := range answers {
		for env, fault := range answer.GetFaults() {
			all[state.EnvironmentID(env)] = fault
		}
	}
	maps.Copy(all, faults)
	return all
}

func (s server) GetFaults(ctx context.Context, r *peerv1.GetFaultsRequest) (*peerv1.GetFaultsResponse, error) {
	var environments []state.EnvironmentID
	for _, env := range r.GetEnvironmentIds() {
		environments = append(environments, state.EnvironmentID(env))
	}
	faults := map[int64]string{}
	for env, fault := range s.Local.Faults(ctx, environments) {
		faults[int64(env)] = wire.Text(fault)
	}
	return &peerv1.GetFaultsResponse{Faults: faults}, nil
}
