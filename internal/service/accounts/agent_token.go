package accounts

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/agentdb"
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
func (s *Service) CreateJoinToken(ctx context.Context, caller access.Caller, environment string, terms accessdb.JoinTerms) (token auth.Token, expires time.Time, err error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Admin)
	if err != nil {
		return auth.Token{}, time.Time{}, err
	}
	if err := s.checkTerms(ctx, env.ID, terms); err != nil {
		return auth.Token{}, time.Time{}, err
	}
	token = access.NewToken(s.db, s.addresses, auth.KindJoin, terms.Name, auth.NewSecret())
	if isGlob(terms.Name) {
		token.Agent = ""
	}
	terms.Lifetime = cmp.Or(terms.Lifetime, defaultJoinLifetime)
	if expires, err = accessdb.AddJoinCredential(ctx, s.db, auth.HashSecret(token.Secret), caller.Credential().Origin, env.ID, terms); err != nil {
		return auth.Token{}, time.Time{}, err
	}
	return token, expires, nil
}

func (s *Service) checkTerms(ctx context.Context, env state.EnvironmentID, terms accessdb.JoinTerms) error {
	switch err := cmp.Or(model.CheckAgentGlob(terms.Name), terms.Labels.Check()); {
	case err != nil:
		return err
	case terms.Lifetime < 0:
		return errkind.Invalidf("a token's lifetime must be positive, not %v", terms.Lifetime)
	case terms.ForgetAfter != 0 && terms.ForgetAfter < time.Second:
		return errkind.Invalidf("the time after which an agent is forgotten must be at least 1s, not %v", terms.ForgetAfter)
	case isGlob(terms.Name) || len(terms.Labels) == 0 && terms.ForgetAfter == 0:
		return nil
	}
	agents, err := agentdb.Agents(ctx, s.db, agentdb.AgentQuery{Environments: []state.EnvironmentID{env}, Name: state.Glob(terms.Name)})
	if err != nil || len(agents) == 0 || !agents[0].Joined {
		return err
	}
	if has := agents[0]; !has.Labels.Include(terms.Labels) || terms.ForgetAfter != 0 && terms.ForgetAfter != has.ForgetAfter {
		return errkind.Invalidf("the agent %s has joined already, and a token's terms count only at the first join; "+
			"`reeve agent label %[1]s K=V` changes its labels", terms.Name)
	}
	return nil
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
	if !model.MatchesAgent(allowed, name) {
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
	if !model.MatchesAgent(given.Name, caller.Name()) {
		return errkind.Errorf(errors.Forbidden, "the token is for %q", given.Name)
	}
	return nil
}
