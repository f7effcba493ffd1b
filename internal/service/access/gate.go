// Package access is the one place that decides who a caller is and what they may do.
//
// A facade gets a Caller from the Gate, and passes it to a use case. Nothing else can make a Caller
// that has a role. The use case begins with Enter, which finds an environment only for a caller who
// has the needed role in it, or with one of Caller's Require methods.
package access

import (
	"context"
	"time"

	"github.com/juju/errors"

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
