package deploy

import (
	"context"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/sourcedb"
)

const maxVariableName = 255

// enterVariable is access.Enter for an operator who names a variable. It does not quote a wrong name, which may hold the value.
func (s *Service) enterVariable(ctx context.Context, caller access.Caller, environment, name string) (state.Environment, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err == nil && (len(name) > maxVariableName || !hclsyntax.ValidIdentifier(name)) {
		err = errkind.Invalidf("that cannot name a variable: use letters, digits, '-' and '_', starting with a letter or '_'")
	}
	return env, err
}

// SetVariable stores a value for the commits of an environment's source. Like SetSource, it
// declares nothing by itself, and makes the caller an author of the source's next proposal.
func (s *Service) SetVariable(ctx context.Context, caller access.Caller, environment, name, text string) error {
	env, err := s.enterVariable(ctx, caller, environment, name)
	if err != nil {
		return err
	}
	return sourcedb.SetVariable(ctx, s.db, env.ID, caller.Name(), name, text)
}

// UnsetVariable undoes SetVariable, in the same way.
func (s *Service) UnsetVariable(ctx context.Context, caller access.Caller, environment, name string) error {
	env, err := s.enterVariable(ctx, caller, environment, name)
	if err != nil {
		return err
	}
	return sourcedb.UnsetVariable(ctx, s.db, env.ID, caller.Name(), name)
}

// ListVariables lists an environment's stored variables by name, without their values.
func (s *Service) ListVariables(ctx context.Context, caller access.Caller, environment string) ([]sourcedb.Variable, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return nil, err
	}
	return sourcedb.Variables(ctx, s.db, env.ID)
}
