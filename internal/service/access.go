package service

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// adminUser is the user that every controller has, with the admin role over all.
const adminUser = "admin"

type role = auth.Role

const (
	noRole   = auth.NoRole
	viewer   = auth.Viewer
	operator = auth.Operator
	admin    = auth.Admin
)

// Caller is someone whose token was accepted, with the roles that they had then.
// The zero Caller may do nothing.
type Caller struct {
	credential accessdb.Credential
	role       role    // over all
	judged     *judged // set by Admit
}

// Name returns the name of the user or agent, or what a join token is for.
func (c Caller) Name() string { return c.credential.Name }

// Kind returns the kind of the caller's token.
func (c Caller) Kind() auth.Kind { return c.credential.Kind }

var errUnknownToken = failure(errors.Unauthorized, "this controller does not know the token, or has revoked it")

func expired(credential accessdb.Credential) error {
	return failure(errors.Unauthorized, "the token expired at %s; ask for a new one", credential.Expires.UTC().Format(time.RFC3339))
}

// Authenticate returns the holder of a token, given in its one-string form. One that
// is malformed, unknown or expired is errors.Unauthorized.
func (s *Service) Authenticate(ctx context.Context, bearer string) (Caller, error) {
	token, err := auth.ParseToken(bearer)
	if err != nil {
		return Caller{}, failure(errors.Unauthorized, "%v", err)
	}
	return s.callerOf(ctx, auth.HashSecret(token.Secret))
}

// callerOf is Authenticate for the hash of a token's secret.
func (s *Service) callerOf(ctx context.Context, hash auth.Hash) (Caller, error) {
	credential, err := accessdb.GetCredential(ctx, s.db, hash)
	switch {
	case errors.Is(err, errors.NotFound):
		return Caller{}, errUnknownToken
	case err != nil:
		return Caller{}, err
	case credential.Expired:
		return Caller{}, expired(credential)
	}
	return holder(credential), nil
}

func holder(credential accessdb.Credential) Caller {
	caller := Caller{credential: credential}
	for _, grant := range credential.Grants {
		if grant.Scope == (accessdb.Scope{}) {
			caller.role = grant.Role
		}
	}
	return caller
}

var tokenPurposes = map[auth.Kind]string{
	auth.KindUser:  "a user's token",
	auth.KindJoin:  "a join token",
	auth.KindAgent: "an agent's own credential",
}

// holds refuses a caller with another kind of token.
func (c Caller) holds(kind auth.Kind) error {
	switch c.Kind() {
	case kind:
		return nil
	case "":
		return failure(errors.Unauthorized, "this needs %s", tokenPurposes[kind])
	}
	return failure(errors.Unauthorized, "this needs %s, and was given %s", tokenPurposes[kind], tokenPurposes[c.Kind()])
}

// roleOn returns the higher of the caller's role over all and the one granted on a scope.
func (c Caller) roleOn(scope accessdb.Scope) role {
	for _, grant := range c.credential.Grants {
		if grant.Scope == scope && scope != (accessdb.Scope{}) {
			return max(c.role, grant.Role)
		}
	}
	return c.role
}

// roleIn returns the caller's role in an environment. In one that has been removed,
// that is the role over all.
func (c Caller) roleIn(env state.EnvironmentID) role {
	return c.roleOn(accessdb.Scope{Environment: env})
}

// roleOnRegistered returns the caller's role on a name in the registry of checkpoints.
func (c Caller) roleOnRegistered(name string) role { return c.roleOn(accessdb.Scope{Registered: name}) }

// permit is the one place where a role is judged.
func (c Caller) permit(scope accessdb.Scope, where string, needed role) error {
	if err := c.holds(auth.KindUser); err != nil {
		return err
	}
	c.judged.note(scope.Environment)
	if c.roleOn(scope) < needed {
		return failure(errors.Forbidden, "this needs the %s role %s, which %s lacks", needed, where, c.Name())
	}
	return nil
}

// may refuses a caller who lacks a role over the whole controller.
func (c Caller) may(needed role) error {
	return c.permit(accessdb.Scope{}, "over all environments", needed)
}

// mayIn refuses a caller who lacks a role in an environment. The refusal names that,
// so it is only for a caller who may see it.
func (c Caller) mayIn(env state.Environment, needed role) error {
	return c.permit(accessdb.Scope{Environment: env.ID}, "in the environment "+strconv.Quote(env.Name), needed)
}

// enter returns an environment in which the caller has a role. It is the only way
// from a name to an environment, so no use case can forget the check. One that the
// caller may not see gets the same answer as one that is not there.
func (s *Service) enter(ctx context.Context, caller Caller, name string, needed role) (state.Environment, error) {
	if err := caller.holds(auth.KindUser); err != nil {
		return state.Environment{}, err
	}
	name = cmp.Or(name, model.DefaultEnvironment)
	env, err := s.db.EnvironmentNamed(ctx, name)
	if errors.Is(err, errors.NotFound) || err == nil && caller.roleIn(env.ID) < viewer {
		return state.Environment{}, failure(errors.NotFound,
			"there is no environment %q; `reeve env list` shows all that you may see", name)
	}
	if err := cmp.Or(err, caller.mayIn(env, needed)); err != nil {
		return state.Environment{}, err
	}
	return env, nil
}

// visible returns the environments that the caller may see, by name.
func (s *Service) visible(ctx context.Context, caller Caller) ([]state.Environment, error) {
	if err := caller.holds(auth.KindUser); err != nil {
		return nil, err
	}
	all, err := s.db.Environments(ctx)
	return slices.DeleteFunc(all, func(env state.Environment) bool { return caller.roleIn(env.ID) < viewer }), err
}

// mayAnywhere refuses a caller who has a role neither over all nor in any environment.
func (c Caller) mayAnywhere(needed role) error {
	var best accessdb.Scope
	for _, grant := range c.credential.Grants {
		if grant.Environment != 0 && grant.Role >= needed {
			best = grant.Scope
		}
	}
	return c.permit(best, "in some environment", needed)
}
