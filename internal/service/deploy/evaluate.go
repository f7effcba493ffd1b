package deploy

import (
	"context"
	"maps"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/relationdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// Evaluate returns an expression's value as JSON, with its secrets masked. It sees the newest release, and the
// objects as they were last read. It is for operators, since nonsensitive() lifts a mask.
func (s *Service) Evaluate(ctx context.Context, caller access.Caller, environment, expression string) (string, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return "", err
	}
	evaluator, err := s.evaluatorOf(ctx, env.ID)
	if err != nil {
		return "", err
	}
	return withWorkSlot(ctx, s, env.ID, func() (string, error) {
		value, err := evaluator.Evaluate(expression)
		if err != nil {
			return "", err
		}
		return diff.ToJSON(value), nil
	})
}

// evaluatorOf returns an evaluator that has an environment as it stands.
func (s *Service) evaluatorOf(ctx context.Context, env state.EnvironmentID) (*eval.Evaluator, error) {
	release, err := releasedb.LatestRelease(ctx, s.db, env)
	if err != nil && !errors.Is(err, errors.NotFound) { // with no release, there are still the functions
		return nil, err
	}
	cfg, err := s.configOf(ctx, env, release)
	if err != nil {
		return nil, err
	}
	inputs := eval.Inputs{Release: release, Builds: maps.Clone(builtin.Builds())}
	if err := releasedb.LoadBuilds(ctx, s.db, env, release, inputs.Builds); err != nil {
		return nil, err
	}
	agents, err := agentdb.List(ctx, s.db, env)
	if err != nil {
		return nil, err
	}
	snapshot, err := resourcedb.Snapshot(ctx, s.db, env)
	if err != nil {
		return nil, err
	}
	values := map[model.Address]model.Value{}
	for _, row := range snapshot.Resources {
		// What comes from a state file is left out until a provider has seen it, since the file need not mark every secret.
		if row.Current != nil && row.Current.State.Raw == nil {
			values[row.Address] = row.Current.State.Value
		}
	}
	evaluator := eval.NewEvaluator(func(address model.Address) eval.ResourceState { return eval.ResourceState{Value: values[address]} })
	evaluator.SetRelease(cfg, inputs)
	evaluator.SetAgents(agents)
	exchanged, err := relationdb.GetExchange(ctx, s.db, env)
	for _, request := range exchanged.Requests {
		evaluator.SetRequest(request.Offer, request.Key, eval.Incoming{Value: request.Value})
	}
	for _, r := range exchanged.Received {
		evaluator.SetAnswer(r.Relation, eval.Answer{Offer: r.Offer, Data: eval.Incoming{Value: r.Data}, Reply: eval.Incoming{Value: r.Reply}})
	}
	return evaluator, err
}
