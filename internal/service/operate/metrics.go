package operate

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/reeve/reeve/internal/metrics"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/relationdb"
)

// GetMetrics returns the metrics of the environments that the caller may see, and to a
// viewer of all also those of the controller itself. It makes the same few queries
// however many environments there are.
func (s *Service) GetMetrics(ctx context.Context, caller access.Caller) (prometheus.Gatherer, error) {
	visible, err := access.Visible(ctx, s.db, caller)
	if err != nil {
		return nil, err
	}
	agents, err := agentdb.CountAgents(ctx, s.db)
	if err != nil {
		return nil, err
	}
	relations, err := relationdb.CountRelations(ctx, s.db)
	if err != nil {
		return nil, err
	}
	view := metrics.View{Whole: caller.Require(auth.Viewer) == nil, Workers: s.ownWorkers(), Connections: s.db.Connections()}
	for _, env := range visible {
		view.Environments = append(view.Environments, metrics.Environment{
			ID: int64(env.ID), Name: env.Name, Halted: env.Halted, Progress: env.Progress,
			LastRelease: env.LastRelease, LastRequest: env.LastRequest, Agents: agents[env.ID], Relations: relations[env.ID],
		})
	}
	return s.db.Meter().Gatherer(view), nil
}

// CheckProfiling refuses a caller who may not profile the controller's process.
func (s *Service) CheckProfiling(_ context.Context, caller access.Caller) error {
	return caller.Require(auth.Admin)
}
