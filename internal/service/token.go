package service

import (
	"cmp"
	"context"
	"path"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

const defaultJoinLifetime = 24 * time.Hour

func (s *Service) token(kind auth.Kind, agent, secret string) auth.Token {
	return auth.Token{
		Kind: kind, Agent: agent, Secret: secret,
		Addresses: s.db.KnownControllers().Addresses(s.addresses), Fingerprint: s.db.CA().Fingerprint(),
	}
}

// EnsureAdmin returns a token of the admin user with today's addresses. It keeps the
// given secret if that is the admin's, and otherwise mints one, which is the way back
// in when every token is lost. It is for a controller's start, and no facade may offer it.
func (s *Service) EnsureAdmin(ctx context.Context, secret string) (auth.Token, error) {
	known, err := accessdb.GetCredential(ctx, s.db, auth.HashSecret(secret))
	if err != nil && !errors.Is(err, errors.NotFound) {
		return auth.Token{}, err
	}
	if known.Kind != auth.KindUser || known.Name != adminUser || known.Expired {
		secret = auth.NewSecret()
		hash := auth.HashSecret(secret)
		entry := accessdb.AuditEntry{
			Actor: "(controller)", Call: "CreateToken", Details: map[string]string{"user": adminUser, "token_id": hash.ID()},
		}
		if entry.ID, err = accessdb.BeginAudit(ctx, s.db, entry); err != nil {
			return auth.Token{}, err
		}
		if _, err := accessdb.AddUserToken(ctx, s.db, accessdb.NewToken{Hash: hash, User: adminUser, Note: "written by a controller's start"}); err != nil {
			return auth.Token{}, err
		}
		if err := accessdb.EndAudit(ctx, s.db, entry.ID, accessdb.AuditEnd{Outcome: Succeeded}); err != nil {
			return auth.Token{}, err
		}
	}
	return s.token(auth.KindUser, "", secret), nil
}

// EnrolLocalAgent mints the credential of an agent that runs inside a controller, and
// voids the last one that it minted for that agent. No facade may offer it.
func (s *Service) EnrolLocalAgent(ctx context.Context, env state.EnvironmentID, name string) (auth.Token, error) {
	if err := model.CheckAgentName(name); err != nil {
		return auth.Token{}, err
	}
	return s.enrol(ctx, accessdb.Enrolment{Environment: env, Name: name, Controller: s.id})
}

func (s *Service) enrol(ctx context.Context, enrolment accessdb.Enrolment) (auth.Token, error) {
	token := s.token(auth.KindAgent, enrolment.Name, auth.NewSecret())
	enrolment.Hash = auth.HashSecret(token.Secret)
	if err := accessdb.Enrol(ctx, s.db, enrolment); err != nil {
		return auth.Token{}, err
	}
	return token, nil
}

func isGlob(name string) bool { return strings.Contains(name, "*") }

// CreateJoinToken mints a token for an agent's name, or for a glob in which * stands
// for any text. A lifetime of zero means 24 hours.
func (s *Service) CreateJoinToken(ctx context.Context, caller Caller, environment, name string, lifetime time.Duration) (token auth.Token, expires time.Time, err error) {
	env, err := s.enter(ctx, caller, environment, admin)
	if err != nil {
		return auth.Token{}, time.Time{}, err
	}
	token = s.token(auth.KindJoin, name, auth.NewSecret())
	switch {
	case lifetime < 0:
		err = invalid("a token's lifetime must be positive, not %v", lifetime)
	case !isGlob(name):
		err = model.CheckAgentName(name)
	case model.CheckAgentName(strings.ReplaceAll(name, "*", "x")) != nil:
		err = invalid("%q is no glob over agents' names: use letters, digits, '.', '-', '_', and * for any text", name)
	default:
		token.Agent = ""
	}
	if err == nil {
		expires, err = accessdb.AddJoinCredential(ctx, s.db, auth.HashSecret(token.Secret), caller.credential.Origin,
			env.ID, name, cmp.Or(lifetime, defaultJoinLifetime))
	}
	if err != nil {
		return auth.Token{}, time.Time{}, err
	}
	return token, expires, nil
}

// Join trades a join token for an agent's own credential. The name may be left out
// if the token is for only one; each process that joins so gets a credential.
//
// A glob claims only an unused name. If the answer is lost it can claim that name
// again, for as long as the agent has never connected.
func (s *Service) Join(ctx context.Context, caller Caller, name string) (auth.Token, error) {
	if err := caller.holds(auth.KindJoin); err != nil {
		return auth.Token{}, err
	}
	allowed := caller.Name()
	if !isGlob(allowed) {
		name = cmp.Or(name, allowed)
	} else if name == "" {
		return auth.Token{}, invalid("the token is for any agent that matches %s, so give this one a --name", allowed)
	}
	if err := model.CheckAgentName(name); err != nil {
		return auth.Token{}, err
	}
	// Neither a name nor a glob holds any other character that is special to Match.
	if matches, _ := path.Match(allowed, name); !matches {
		return auth.Token{}, failure(errors.Forbidden, "the token is for %s, and not for %s", allowed, name)
	}
	if isGlob(allowed) && name == model.DefaultAgent {
		return auth.Token{}, failure(errors.Forbidden,
			"a token for a glob never claims the agent %s; make one with `reeve agent token %[1]s`", name)
	}
	token, err := s.enrol(ctx, accessdb.Enrolment{
		Environment: caller.credential.Environment, Name: name, Issuer: caller.credential.Hash, Claim: isGlob(allowed),
	})
	if errors.Is(err, errors.AlreadyExists) {
		err = failure(errors.AlreadyExists,
			"the name %s is in use, and a token for a glob claims only unused ones; to share it, use `reeve agent token %[1]s`", name)
	} else if errors.Is(err, errors.NotFound) {
		err = errUnknownToken // it was revoked during this call
	}
	return token, err
}

// CheckJoinToken is errors.Forbidden if a join token is for another environment or name
// than the calling agent. One that has expired or is unknown is no error.
func (s *Service) CheckJoinToken(ctx context.Context, caller Caller, text string) error {
	if err := caller.holds(auth.KindAgent); err != nil {
		return err
	}
	token, err := auth.ParseToken(text)
	if err != nil {
		return err
	}
	given, err := accessdb.GetCredential(ctx, s.db, auth.HashSecret(token.Secret))
	if errors.Is(err, errors.NotFound) {
		return nil
	} else if err != nil {
		return err
	}
	if given.Environment != caller.credential.Environment {
		return failure(errors.Forbidden, "the token is for another environment")
	}
	if matches, _ := path.Match(given.Name, caller.Name()); !matches { // a malformed glob matches nothing
		return failure(errors.Forbidden, "the token is for %q", given.Name)
	}
	return nil
}
