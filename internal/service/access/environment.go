package access

import (
	"cmp"
	"context"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
)

// Enter returns an environment in which the caller has a role. It is the only way
// from a name to an environment, so no use case can forget the check. One that the
// caller may not see gets the same answer as one that is not there.
func Enter(ctx context.Context, db *state.DB, caller Caller, name string, needed auth.Role) (state.Environment, error) {
	if err := caller.RequireKind(auth.KindUser); err != nil {
		return state.Environment{}, err
	}
	name = cmp.Or(name, model.DefaultEnvironment)
	env, err := db.EnvironmentNamed(ctx, name)
	if errors.Is(err, errors.NotFound) || err == nil && caller.RoleIn(env.ID) < auth.Viewer {
		return state.Environment{}, errkind.Errorf(errors.NotFound,
			"there is no environment %q; `reeve env list` shows all that you may see", name)
	}
	if err := cmp.Or(err, caller.requireIn(env, needed)); err != nil {
		return state.Environment{}, err
	}
	return env, nil
}

// Visible returns the environments that the caller may see, by name.
func Visible(ctx context.Context, db *state.DB, caller Caller) ([]state.Environment, error) {
	if err := caller.RequireKind(auth.KindUser); err != nil {
		return nil, err
	}
	all, err := db.Environments(ctx)
	return slices.DeleteFunc(all, func(env state.Environment) bool { return caller.RoleIn(env.ID) < auth.Viewer }), err
}

// VisibleIDs returns the ids of the environments that the caller may see. It returns
// nil for a caller who may see all of them, removed ones included.
func VisibleIDs(ctx context.Context, db *state.DB, caller Caller) ([]state.EnvironmentID, error) {
	if caller.Require(auth.Viewer) == nil {
		return nil, nil
	}
	visible, err := Visible(ctx, db, caller)
	return state.IDs(visible), err
}
