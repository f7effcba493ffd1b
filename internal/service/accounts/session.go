package accounts

import (
	"context"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state/accessdb"
)

// ticketLifetime leaves a person time to get to a link.
const ticketLifetime = 15 * time.Minute

var errInSession = errkind.Errorf(errors.Forbidden, "a session cannot make what would outlast it; use the token that it came from")

// CreateTicket returns a secret that can be traded once for a session of the caller's
// token. Nothing else accepts it, so it may go into a link.
func (s *Service) CreateTicket(ctx context.Context, caller access.Caller) (string, error) {
	if err := caller.RequireKind(auth.KindUser); err != nil {
		return "", err
	}
	if caller.InSession() {
		return "", errInSession
	}
	secret := auth.NewSecret()
	if err := accessdb.AddTicket(ctx, s.db, auth.HashSecret(secret), caller.Credential().Hash, ticketLifetime); errors.Is(err, errors.NotFound) {
		return "", access.ErrUnknownToken // it was revoked during this call
	} else if err != nil {
		return "", err
	}
	return secret, nil
}

// RedeemTicket trades a ticket for a session: a token with its user's roles, whatever
// those become, that ends no later than the token which the ticket was made with.
func (s *Service) RedeemTicket(ctx context.Context, ticket string, lifetime time.Duration) (_ auth.Token, expires time.Time, _ error) {
	session := access.NewToken(s.db, s.addresses, auth.KindUser, "", auth.NewSecret())
	expires, err := accessdb.RedeemTicket(ctx, s.db, auth.HashSecret(ticket), auth.HashSecret(session.Secret), lifetime)
	if errors.Is(err, errors.NotFound) {
		err = errkind.Errorf(errors.Unauthorized, "the link has been used or has expired; `reeve console` makes a new one")
	}
	if err != nil {
		return auth.Token{}, time.Time{}, err
	}
	return session, expires, nil
}

// EndSession ends the caller's session with its open calls. It leaves a token alone.
func (s *Service) EndSession(ctx context.Context, caller access.Caller) error {
	if err := caller.RequireKind(auth.KindUser); err != nil {
		return err
	}
	return accessdb.EndSession(context.WithoutCancel(ctx), s.db, caller.Credential().Hash)
}
