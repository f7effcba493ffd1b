package inspect

import (
	"context"
	"time"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/operate"
	"github.com/reeve/reeve/internal/service/relate"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/relationdb"
	"github.com/reeve/reeve/state/resourcedb"
	"github.com/reeve/reeve/state/sourcedb"
	"github.com/reeve/reeve/state/webhookdb"
)

// Status is where environments stand.
type Status struct {
	Environments []EnvironmentStatus
	Workers      []actors.Status
}

// EnvironmentStatus sums up one environment.
type EnvironmentStatus struct {
	state.Environment
	Agents    []agentdb.Agent
	Offers    []relate.Offer // with those that were removed lately
	Relations []relationdb.Relation
	Repairs   []resourcedb.Action // the latest that changed an object, newest first
	Fault     string              // why nothing can be deployed for now, if that is so

	FailingWebhooks []webhookdb.Webhook
	Source          *sourcedb.Summary // nil if it has none
}

// A status lists at most latestRepairs repairs, and none that is older than repairsShownFor.
const (
	latestRepairs   = 5
	repairsShownFor = 7 * 24 * time.Hour
)

// GetStatus says where one environment stands.
func (s *Service) GetStatus(ctx context.Context, caller access.Caller, environment string) (Status, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return Status{}, err
	}
	return s.status(ctx, []state.Environment{env})
}

// GetAllStatus says where every environment stands that the caller may see, with the
// workers that the caller may see.
func (s *Service) GetAllStatus(ctx context.Context, caller access.Caller) (Status, error) {
	all, err := access.Visible(ctx, s.db, caller)
	if err != nil {
		return Status{}, err
	}
	status, err := s.status(ctx, all)
	if err == nil {
		status.Workers = operate.VisibleWorkers(caller, s.controller.Report())
	}
	return status, err
}

func (s *Service) status(ctx context.Context, environments []state.Environment) (Status, error) {
	agents, err := agentdb.Agents(ctx, s.db, agentdb.AgentQuery{Environments: state.IDs(environments)})
	if err != nil {
		return Status{}, err
	}
	byEnvironment := listing.GroupBy(agents, func(a agentdb.Agent) state.EnvironmentID { return a.Environment })
	offers, relations, err := relate.OffersAndRelations(ctx, s.db, environments)
	if err != nil {
		return Status{}, err
	}
	repairs, err := resourcedb.LatestRepairs(ctx, s.db, state.IDs(environments), time.Now().Add(-repairsShownFor), latestRepairs)
	if err != nil {
		return Status{}, err
	}
	webhooks, err := webhookdb.Failing(ctx, s.db, state.IDs(environments))
	if err != nil {
		return Status{}, err
	}
	sources, err := sourcedb.Summaries(ctx, s.db, state.IDs(environments))
	if err != nil {
		return Status{}, err
	}
	failing := listing.GroupBy(webhooks, func(w webhookdb.Webhook) state.EnvironmentID { return w.Environment })
	faults := s.controller.Faults(ctx, state.IDs(environments))
	return Status{Environments: listing.Map(environments, func(env state.Environment) EnvironmentStatus {
		return EnvironmentStatus{
			Environment: env.WithDefaults(), Agents: byEnvironment[env.ID], Offers: offers[env.Name], Relations: relations[env.ID],
			Repairs: repairs[env.ID], Fault: faults[env.ID], FailingWebhooks: failing[env.ID], Source: sources[env.ID],
		}
	})}, nil
}
