// Package schemas gets providers' schemas from an environment's agents, and keeps
// them in the database. The controller never runs a provider itself.
package schemas

import (
	"context"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch/constraint"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
)

const (
	// timeout allows for the first start of a large provider on a slow host.
	timeout = 2 * time.Minute
	// maxAsked bounds the agents that one release asks for one provider.
	maxAsked = 8
)

// Source gets the schemas of one environment.
type Source struct {
	DB          *state.DB
	Environment state.EnvironmentID
	Dispatcher  *dispatcher.Dispatcher // nil if this controller does not run the environment
}

// Choose returns the build that a new release should use: the newest on a connected
// agent, the default one first, or else one that is stored. If there is none, the
// error is errors.NotFound and says why.
func (s Source) Choose(ctx context.Context, requirement model.Requirement) (model.ProviderBuild, error) {
	var agents []string
	if s.Dispatcher != nil {
		agents = s.Dispatcher.Connected()
	}
	if i := slices.Index(agents, model.DefaultAgent); i > 0 {
		agents[0], agents[i] = agents[i], agents[0]
	}
	notFound := errors.NewNotFound(nil, "no agent is connected")
	for i, agent := range agents[:min(len(agents), maxAsked)] {
		build, err := s.Fetch(ctx, agent, requirement)
		if !errors.Is(err, errors.NotFound) {
			return build, err
		} else if i == 0 {
			notFound = err
		}
	}
	build, err := s.Stored(ctx, requirement)
	if errors.Is(err, errors.NotFound) {
		err = notFound
	}
	return build, err
}

// Fetch asks one agent for its newest build that meets a requirement, and stores it.
// If the agent cannot give one, the error is errors.NotFound and says why.
func (s Source) Fetch(ctx context.Context, agent string, requirement model.Requirement) (model.ProviderBuild, error) {
	stored, err := releasedb.Builds(ctx, s.DB, s.Environment, requirement.Source)
	if err != nil {
		return model.ProviderBuild{}, err
	}
	known := make([]string, len(stored))
	for i, build := range stored {
		known[i] = build.Build
	}
	asking, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	reply, err := s.Dispatcher.AgentQueue(agent).SendRequest(asking, model.AgentRequest{Describe: &model.DescribeRequest{Requirement: requirement, Known: known}})
	switch {
	case ctx.Err() != nil:
		return model.ProviderBuild{}, ctx.Err()
	case err != nil:
		return model.ProviderBuild{}, errors.NewNotFound(err, "agent "+agent)
	case reply.Error != "":
		return model.ProviderBuild{}, errors.NewNotFound(nil, "agent "+agent+": "+reply.Error)
	case reply.Build == nil || reply.Build.Schema == nil && !slices.Contains(known, reply.Build.Build):
		return model.ProviderBuild{}, errors.NewNotFound(nil, "agent "+agent+" sent no schema")
	}
	build := *reply.Build
	build.Source = requirement.Source
	if !slices.ContainsFunc(stored, func(b model.ProviderBuild) bool { return b.Build == build.Build && b.Version == build.Version }) {
		if err := releasedb.AddBuild(ctx, s.DB, s.Environment, build); err != nil {
			return model.ProviderBuild{}, err
		}
	}
	return releasedb.GetBuild(ctx, s.DB, s.Environment, build.Source, build.Build)
}

// Stored returns the current or else the newest stored build that meets a requirement, or errors.NotFound.
func (s Source) Stored(ctx context.Context, requirement model.Requirement) (model.ProviderBuild, error) {
	stored, err := releasedb.Builds(ctx, s.DB, s.Environment, requirement.Source)
	if err != nil {
		return model.ProviderBuild{}, err
	}
	current := slices.DeleteFunc(slices.Clone(stored), func(b model.ProviderBuild) bool { return b.Version != requirement.Current })
	for _, build := range slices.Concat(current, stored) {
		if constraint.ProviderAccepts(requirement.Constraint, build.Version) {
			return releasedb.GetBuild(ctx, s.DB, s.Environment, build.Source, build.Build)
		}
	}
	return model.ProviderBuild{}, errors.NotFoundf("a schema of %s", requirement.Source)
}
