package accounts

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/url"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// Console is what the web console must know before anyone has signed in.
type Console struct {
	URL *url.URL // where browsers reach it; nil if that is not known
	db  *state.DB
}

// Console describes this controller's web console.
func (s *Service) Console() Console { return Console{s.consoleURL, s.db} }

// Fingerprint is that of the CA whose certificate the console has, where no proxy serves it.
func (c Console) Fingerprint() string { return c.db.CA().Fingerprint() }

// CookieName is the same on all controllers of one database, and differs between
// databases: a browser does not keep the cookies of two ports apart.
func (c Console) CookieName() string {
	sum := sha256.Sum256([]byte(c.Fingerprint()))
	return fmt.Sprintf("reeve-%x", sum[:4])
}

// Cookie seals a session's token. Someone who steals the cookie can then use the
// console, but cannot call the API to make a release or to read a secret.
func (c Console) Cookie(session auth.Token) string {
	return accessdb.SealCookie(c.db, session.String())
}

// Token returns the token in a cookie, or else the empty one, which admits nobody.
func (c Console) Token(cookie string) string {
	token, err := accessdb.OpenCookie(c.db, cookie)
	if err != nil {
		return ""
	}
	return token
}

// ticketLifetime is how long a sign-in link stays valid.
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
