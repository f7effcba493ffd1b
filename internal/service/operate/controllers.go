package operate

import (
	"context"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state"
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
	roster, err := s.db.Controllers(ctx)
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
	controllers := make([]ControllerStatus, len(roster))
	for i, c := range roster {
		controllers[i] = ControllerStatus{c, owned[c.ID]}
	}
	return controllers, nil
}

// ownWorkers returns the workers of this process alone, where the Controller also reaches others.
func (s *Service) ownWorkers() []actors.Status {
	if router, ok := s.controller.(interface{ OwnReport() []actors.Status }); ok {
		return router.OwnReport()
	}
	return s.controller.Report()
}
