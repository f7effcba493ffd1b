package operate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
	"golang.org/x/sync/errgroup"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/resourcedb"
)

const surveyTimeout = time.Minute

// Survey says how one agent answered Discover.
type Survey struct {
	Agent string
	Found int
	// Error says why there was no answer, or only part of one. What the agent reported
	// before is then kept.
	Error string
}

// Discover asks the agents that match a glob what they find on their hosts, and saves
// that. One agent's failure is no error.
func (s *Service) Discover(ctx context.Context, caller access.Caller, environment, glob string) ([]Survey, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return nil, err
	}
	agents, err := agentdb.Agents(ctx, s.db, agentdb.AgentQuery{Environments: []state.EnvironmentID{env.ID}, Name: state.Glob(glob)})
	if err != nil {
		return nil, err
	}
	agents = slices.DeleteFunc(agents, func(agent agentdb.Agent) bool { return !agent.Joined })
	if len(agents) == 0 && glob != "" {
		return nil, errkind.Errorf(errors.NotFound, "no agent that has joined matches %q; `reeve agent list` shows them all", glob)
	}
	surveys := make([]Survey, len(agents))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(requestsAtOnce)
	for i, agent := range agents {
		group.Go(func() (err error) {
			surveys[i], err = s.survey(ctx, env.ID, agent.Name)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return surveys, nil
}

func (s *Service) survey(ctx context.Context, env state.EnvironmentID, agent string) (Survey, error) {
	reply := s.sendRequest(ctx, env, agent, model.AgentRequest{Discover: &model.DiscoverRequest{}}, surveyTimeout)
	if ctx.Err() != nil {
		return Survey{}, ctx.Err()
	}
	survey := Survey{Agent: agent, Error: reply.Error}
	rows := make([]agentdb.Discovery, 0, len(reply.Found))
	for _, d := range reply.Found {
		if arguments, err := diff.MaskedJSON(d.Arguments); err != nil || !strings.HasPrefix(arguments, "{") {
			survey.Error = fmt.Sprintf("it sent arguments for %q that cannot be read", d.ID)
		} else {
			rows = append(rows, agentdb.Discovery{ID: d.ID, Type: d.Type, ImportID: d.ImportID, Arguments: arguments})
		}
	}
	survey.Found = len(rows)
	if survey.Error != "" && len(rows) == 0 {
		return survey, nil
	}
	return survey, agentdb.SaveDiscoveries(ctx, s.db, env, agent, rows, survey.Error == "")
}

// DiscoveryFilter selects discoveries. One must pass every filter that is set.
type DiscoveryFilter struct {
	Agent, ID string // globs
	Type      string
}

// Discovery is what an agent last found, with the resource that manages it, if one does.
type Discovery struct {
	agentdb.Discovery
	ManagedBy model.Address
}

var discoverableTypes = []string{"host_group", "host_package", "host_service", "host_user"}

// ListDiscoveries lists what was saved, by agent and id. It asks no agent.
func (s *Service) ListDiscoveries(ctx context.Context, caller access.Caller, environment string, filter DiscoveryFilter, paging listing.Paging) (listing.Page[Discovery], error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return listing.Page[Discovery]{}, err
	}
	if err := listing.NoneOrOneOf("type that agents discover", filter.Type, discoverableTypes...); err != nil {
		return listing.Page[Discovery]{}, err
	}
	return listing.Paginate("discoveries", paging,
		func(d Discovery) []byte { return []byte(d.Agent + " " + d.ID) }, // no agent's name has a space
		func(after []byte, limit int) ([]Discovery, error) {
			query := agentdb.DiscoveryQuery{Agent: state.Glob(filter.Agent), ID: state.Glob(filter.ID), Type: filter.Type, Limit: limit}
			query.AfterAgent, query.AfterID, _ = strings.Cut(string(after), " ")
			rows, err := agentdb.Discoveries(ctx, s.db, env.ID, query)
			if err != nil || len(rows) == 0 {
				return nil, err
			}
			return s.markManaged(ctx, env.ID, rows)
		})
}

func (s *Service) markManaged(ctx context.Context, env state.EnvironmentID, rows []agentdb.Discovery) ([]Discovery, error) {
	agents := listing.Map(rows, func(row agentdb.Discovery) string { return row.Agent })
	resources, err := resourcedb.ResourcesOn(ctx, s.db, env, slices.Compact(agents), discoverableTypes)
	if err != nil {
		return nil, err
	}
	type thing struct{ agent, id string }
	owners := map[thing]model.Address{}
	for _, r := range resources {
		if object := r.Current; object != nil && object.Owns != "" {
			owners[thing{object.Agent, object.Owns}] = r.Address
		}
	}
	return listing.Map(rows, func(row agentdb.Discovery) Discovery { return Discovery{row, owners[thing{row.Agent, row.ID}]} }), nil
}
