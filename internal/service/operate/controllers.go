package operate

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/metrics"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/relationdb"
)

// ControllerStatus is one of the controllers that share the database.
type ControllerStatus struct {
	state.Controller
	Environments []string // that it owns, in order
}

// State is live, leaving or lost.
func (c ControllerStatus) State() string {
	switch {
	case !c.Live:
		return "lost"
	case c.Leaving:
		return "leaving"
	}
	return "live"
}

// ListControllers lists the controllers by id, with those that were lost within the last day.
func (s *Service) ListControllers(ctx context.Context, caller access.Caller) ([]ControllerStatus, error) {
	if err := caller.Require(auth.Viewer); err != nil {
		return nil, err
	}
	controllers, err := s.db.Controllers(ctx)
	if err != nil {
		return nil, err
	}
	environments, err := access.Visible(ctx, s.db, caller)
	if err != nil {
		return nil, err
	}
	owned := map[string][]string{}
	for _, env := range environments {
		owned[env.Owner] = append(owned[env.Owner], env.Name)
	}
	return listing.Map(controllers, func(c state.Controller) ControllerStatus { return ControllerStatus{c, owned[c.ID]} }), nil
}

// ownWorkers returns the workers of this process only. Controller.Report may include those of other controllers.
func (s *Service) ownWorkers() []actors.Status {
	if router, ok := s.controller.(interface{ OwnReport() []actors.Status }); ok {
		return router.OwnReport()
	}
	return s.controller.Report()
}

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
	view := metrics.View{
		Whole: caller.Require(auth.Viewer) == nil, Workers: s.ownWorkers(), Connections: s.db.Connections(),
		MemoryUsed: memory.Process().Used(), MemoryCap: memory.Process().Cap(),
	}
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
