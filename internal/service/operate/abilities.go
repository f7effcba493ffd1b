package operate

import (
	"context"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state/accessdb"
)

// Abilities says what a caller may do, so that the console offers no action that would be refused.
type Abilities struct {
	Operate    bool // in the environment that was asked about
	SeeWorkers bool
	caller     access.Caller
}

// Restart reports whether RestartWorker would let the caller restart a worker.
func (a Abilities) Restart(path string) bool {
	name := workerEnvironment(path)
	return a.caller.Require(auth.Admin) == nil || name != "" && slices.ContainsFunc(a.caller.Credential().Grants, func(g accessdb.Grant) bool {
		return g.EnvironmentName == name && g.Role >= auth.Admin
	})
}

// GetAbilities says what the caller may do. With no environment, Operate is false.
func (s *Service) GetAbilities(ctx context.Context, caller access.Caller, environment string) (Abilities, error) {
	if err := caller.RequireKind(auth.KindUser); err != nil {
		return Abilities{}, err
	}
	can := Abilities{SeeWorkers: caller.RequireAnywhere(auth.Viewer) == nil, caller: caller}
	if environment != "" {
		_, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
		can.Operate = err == nil
		if err != nil && !errors.Is(err, errors.Forbidden) {
			return can, err
		}
	}
	return can, nil
}
