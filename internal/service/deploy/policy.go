package deploy

import (
	"context"
	"fmt"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/service/opa"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

// policyOf returns the URL of an environment's policy, or "" if it has none.
func policyOf(env state.Environment) string { return env.Settings["policy_url"] }

// judge returns the verdict of the environment's policy on a planned change. Whatever keeps the policy from
// judging all of the change is a denial too. With no policy, and for settings, the verdict is empty.
func (s *Service) judge(ctx context.Context, env state.Environment, change releasedb.Change, author string) (opa.Verdict, error) {
	if policyOf(env) == "" || change.Act() == state.ActSettings {
		return opa.Verdict{}, nil
	}
	if change.Effects == nil {
		return opa.Verdict{}, errOldPlan
	}
	var unplanned []model.Address
	for _, planned := range change.Effects.Changes {
		if planned.Intent == model.IntentUnplanned {
			unplanned = append(unplanned, planned.Address)
		}
	}
	if len(unplanned) > 0 {
		return opa.Verdict{Denials: []string{fmt.Sprintf(
			"it cannot judge what could not be planned: %s; bring back their agents, or leave them out with --exclude", tfstate.Enumerate(unplanned))}}, nil
	}
	input, err := s.tofuJSON(ctx, env, change, contextOf(env, change, author))
	if err != nil {
		return opa.Verdict{}, err
	}
	verdict, err := opa.Ask(ctx, policyOf(env), input)
	if err != nil {
		verdict.Denials = []string{fmt.Sprintf("the server at %s gave no verdict: %v", policyOf(env), err)}
	}
	return verdict, ctx.Err()
}

// requirePolicy is errors.Forbidden unless the environment's policy allows a planned change. It adds the
// policy's warnings to those of the change's effects.
func (s *Service) requirePolicy(ctx context.Context, env state.Environment, change releasedb.Change, author string) error {
	verdict, err := s.judge(ctx, env, change, author)
	if err == nil && len(verdict.Denials) > 0 {
		err = errkind.Errorf(errors.Forbidden, "the policy of the environment %q refuses this:\n  %s", env.Name, strings.Join(verdict.Denials, "\n  "))
	}
	if len(verdict.Warnings) > 0 {
		change.Effects.Warnings = append(change.Effects.Warnings, verdict.Warnings...)
	}
	return err
}
