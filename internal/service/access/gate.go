// Package access is the one place that decides who a caller is and what they may do.
//
// A facade gets a Caller from the Gate, and passes it to a use case. Nothing else can make a Caller
// that has a role. The use case begins with Enter, which finds an environment only for a caller who
// has the needed role in it, or with one of Caller's Require methods.
package access

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// Gate turns tokens into Callers, and records their calls. It is safe for concurrent use.
type Gate struct {
	db        *state.DB
	addresses []string
}

// NewGate returns the Gate of the controller that is reached at some addresses.
func NewGate(db *state.DB, addresses []string) *Gate { return &Gate{db, addresses} }

// ErrUnknownToken is the answer to a token that was never issued, or was revoked.
var ErrUnknownToken = errkind.Errorf(errors.Unauthorized, "this controller does not know the token, or has revoked it")

func expired(credential accessdb.Credential) error {
	return errkind.Errorf(errors.Unauthorized, "the token expired at %s; ask for a new one", credential.Expires.UTC().Format(time.RFC3339))
}

// Authenticate returns the holder of a token, given in its one-string form. One that
// is malformed, unknown or expired is errors.Unauthorized.
func (g *Gate) Authenticate(ctx context.Context, bearer string) (Caller, error) {
	token, err := auth.ParseToken(bearer)
	if err != nil {
		return Caller{}, errkind.Errorf(errors.Unauthorized, "%v", err)
	}
	return g.callerOf(ctx, auth.HashSecret(token.Secret))
}

// callerOf is Authenticate for the hash of a token's secret.
func (g *Gate) callerOf(ctx context.Context, hash auth.Hash) (Caller, error) {
	credential, err := accessdb.GetCredential(ctx, g.db, hash)
	switch {
	case errors.Is(err, errors.NotFound):
		return Caller{}, ErrUnknownToken
	case err != nil:
		return Caller{}, err
	case credential.Expired:
		return Caller{}, expired(credential)
	}
	return Caller{credential: credential}, nil
}

// Addresses returns where the live controllers are reached, or nil if this one is alone.
// It makes no query, and is for anyone whose token was accepted.
func (g *Gate) Addresses() []string {
	if all := g.db.KnownControllers().Addresses(g.addresses); len(all) > len(g.addresses) {
		return all
	}
	return nil
}

// Busy reports whether a new call would have to wait for the database.
func (g *Gate) Busy() bool { return g.db.Busy() }

// NewToken returns a token with the addresses of the live controllers, this one's own first.
func NewToken(db *state.DB, ownAddresses []string, kind auth.Kind, agent, secret string) auth.Token {
	return auth.Token{
		Kind: kind, Agent: agent, Secret: secret,
		Addresses: db.KnownControllers().Addresses(ownAddresses), Fingerprint: db.CA().Fingerprint(),
	}
}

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
	// This refusal names the environment, which the caller is now known to see.
	refusal := caller.RequireOn(accessdb.Scope{Environment: env.ID}, "in the environment "+strconv.Quote(env.Name), needed)
	if err := cmp.Or(err, refusal); err != nil {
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
