package accounts

import (
	"cmp"
	"context"
	"path"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

const defaultJoinLifetime = 24 * time.Hour

// EnrolLocalAgent mints the credential of an agent that runs inside a controller, and
// voids the last one that it minted for that agent. No facade may offer it.
func (s *Service) EnrolLocalAgent(ctx context.Context, env state.EnvironmentID, name string) (auth.Token, error) {
	if err := model.CheckAgentName(name); err != nil {
		return auth.Token{}, err
	}
	return s.enrol(ctx, accessdb.Enrolment{Environment: env, Name: name, Controller: s.id})
}

func (s *Service) enrol(ctx context.Context, enrolment accessdb.Enrolment) (auth.Token, error) {
	token := access.NewToken(s.db, s.addresses, auth.KindAgent, enrolment.Name, auth.NewSecret())
	enrolment.Hash = auth.HashSecret(token.Secret)
	if err := accessdb.Enrol(ctx, s.db, enrolment); err != nil {
		return auth.Token{}, err
	}
	return token, nil
}

func isGlob(name string) bool { return strings.Contains(name, "*") }

// CreateJoinToken mints a token for an agent's name, or for a glob in which * stands
// for any text. A lifetime of zero means 24 hours.
func (s *Service) CreateJoinToken(ctx context.Context, caller access.Caller, environment, name string, lifetime time.Duration) (token auth.Token, expires time.Time, err error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Admin)
	if err != nil {
		return auth.Token{}, time.Time{}, err
	}
	token = access.NewToken(s.db, s.addresses, auth.KindJoin, name, auth.NewSecret())
	switch {
	case lifetime < 0:
		err = errkind.Invalidf("a token's lifetime must be positive, not %v", lifetime)
	case !isGlob(name):
		err = model.CheckAgentName(name)
	case model.CheckAgentName(strings.ReplaceAll(name, "*", "x")) != nil:
		err = errkind.Invalidf("%q is no glob over agents' names: use letters, digits, '.', '-', '_', and * for any text", name)
	default:
		token.Agent = ""
	}
	if err == nil {
		expires, err = accessdb.AddJoinCredential(ctx, s.db, auth.HashSecret(token.Secret), caller.Credential().Origin,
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
func (s *Service) Join(ctx context.Context, caller access.Caller, name string) (auth.Token, error) {
	if err := caller.RequireKind(auth.KindJoin); err != nil {
		return auth.Token{}, err
	}
	allowed := caller.Name()
	if !isGlob(allowed) {
		name = cmp.Or(name, allowed)
	} else if name == "" {
		return auth.Token{}, errkind.Invalidf("the token is for any agent that matches %s, so give this one a --name", allowed)
	}
	if err := model.CheckAgentName(name); err != nil {
		return auth.Token{}, err
	}
	// Neither a name nor a glob holds any other character that is special to Match.
	if matches, _ := path.Match(allowed, name); !matches {
		return auth.Token{}, errkind.Errorf(errors.Forbidden, "the token is for %s, and not for %s", allowed, name)
	}
	if isGlob(allowed) && name == model.DefaultAgent {
		return auth.Token{}, errkind.Errorf(errors.Forbidden,
			"a token for a glob never claims the agent %s; make one with `reeve agent token %[1]s`", name)
	}
	token, err := s.enrol(ctx, accessdb.Enrolment{
		Environment: caller.Credential().Environment, Name: name, Issuer: caller.Credential().Hash, Claim: isGlob(allowed),
	})
	if errors.Is(err, errors.AlreadyExists) {
		err = errkind.Errorf(errors.AlreadyExists,
			"the name %s is in use, and a token for a glob claims only unused ones; to share it, use `reeve agent token %[1]s`", name)
	} else if errors.Is(err, errors.NotFound) {
		err = access.ErrUnknownToken // it was revoked during this call
	}
	return token, err
}

// CheckJoinToken is errors.Forbidden if a join token is for another environment or name
// than the calling agent. One that has expired or is unknown is no error.
func (s *Service) CheckJoinToken(ctx context.Context, caller access.Caller, text string) error {
	if err := caller.RequireKind(auth.KindAgent); err != nil {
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
	if given.Environment != caller.Credential().Environment {
		return errkind.Errorf(errors.Forbidden, "the token is for another environment")
	}
	if matches, _ := path.Match(given.Name, caller.Name()); !matches { // a malformed glob matches nothing
		return errkind.Errorf(errors.Forbidden, "the token is for %q", given.Name)
	}
	return nil
}
