package accounts

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/sso"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state/accessdb"
)

// The lifetimes of the tokens that sign-ins give. An issuer is asked only at a sign-in,
// so these say how long someone keeps their access once it no longer vouches for them.
const (
	defaultPersonLifetime = 12 * time.Hour
	defaultJobLifetime    = time.Hour
	longestLifetime       = 7 * 24 * time.Hour
)

// longestCondition keeps a rule within what an index takes, in bytes.
const longestCondition = 1000

var issuerName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]*$`)

// SetIssuer adds an issuer, or replaces the settings of the one of its name. It reads the
// issuer's metadata first, so a wrong URL is refused. A zero Lifetime stands for the default.
func (s *Service) SetIssuer(ctx context.Context, caller access.Caller, issuer accessdb.Issuer) error {
	if err := caller.Require(auth.Admin); err != nil {
		return err
	}
	switch {
	case len(issuer.Name) > 63 || !issuerName.MatchString(issuer.Name):
		return errkind.Invalidf("%q cannot name an issuer: use up to 63 letters, digits, '-' and '_', starting with a letter or digit", issuer.Name)
	case issuer.Audience == "":
		return errkind.Invalidf("an issuer needs a client id if it is for people, or an audience if it is for jobs")
	case issuer.ForJobs && (issuer.Secret != "" || issuer.NameClaim != "" || len(issuer.Scopes) > 0):
		return errkind.Invalidf("an issuer for jobs takes no client secret, no scopes and no claim for names")
	case issuer.Lifetime < 0 || issuer.Lifetime > longestLifetime:
		return errkind.Invalidf("the token of a sign-in lasts for up to %v, not %v", longestLifetime, issuer.Lifetime)
	}
	if err := s.sso.Check(ctx, issuer.Issuer, !issuer.ForJobs); err != nil {
		return err
	}
	if issuer.ForJobs {
		issuer.Lifetime = cmp.Or(issuer.Lifetime, defaultJobLifetime)
	}
	issuer.Lifetime = cmp.Or(issuer.Lifetime, defaultPersonLifetime)
	return accessdb.SetIssuer(ctx, s.db, issuer)
}

// ListIssuers returns the issuers by name, with their rules and without their secrets.
func (s *Service) ListIssuers(ctx context.Context, caller access.Caller) ([]accessdb.Issuer, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return nil, err
	}
	issuers, err := accessdb.Issuers(ctx, s.db)
	for i := range issuers {
		issuers[i].Secret = ""
	}
	return issuers, err
}

// RemoveIssuer removes an issuer with its rules, and voids the tokens that it gave.
func (s *Service) RemoveIssuer(ctx context.Context, caller access.Caller, name string) error {
	if err := caller.Require(auth.Admin); err != nil {
		return err
	}
	// The caller's token may be one of those, and its end must not cancel this call.
	return accessdb.RemoveIssuer(context.WithoutCancel(ctx), s.db, name)
}

// findIssuer returns the first issuer that is wanted, or else the error absent.
func (s *Service) findIssuer(ctx context.Context, absent error, wanted func(accessdb.Issuer) bool) (accessdb.Issuer, error) {
	issuers, err := accessdb.Issuers(ctx, s.db)
	if i := slices.IndexFunc(issuers, wanted); i >= 0 {
		return issuers[i], err
	}
	return accessdb.Issuer{}, cmp.Or(err, absent)
}

// administeredIssuer returns an issuer, if the caller is an admin over all.
func (s *Service) administeredIssuer(ctx context.Context, caller access.Caller, name string) (accessdb.Issuer, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return accessdb.Issuer{}, err
	}
	return s.findIssuer(ctx, accessdb.NoIssuer(name), func(i accessdb.Issuer) bool { return i.Name == name })
}

// RuleChange sets the role of those who sign in through an issuer with some claims: over all, or else in an environment.
type RuleChange struct {
	Issuer      string
	Condition   sso.Condition
	Role        string // "none" removes the rule
	All         bool
	Environment string
}

// SetRule needs the admin role over all, whatever its scope, since a rule lets strangers become users.
func (s *Service) SetRule(ctx context.Context, caller access.Caller, change RuleChange) error {
	issuer, err := s.administeredIssuer(ctx, caller, change.Issuer)
	if err != nil {
		return err
	}
	scope, err := s.administeredScope(ctx, caller, GrantChange{All: change.All, Environment: change.Environment})
	if err != nil {
		return err
	}
	role, err := auth.ParseRole(change.Role)
	if err := cmp.Or(err, checkCondition(change.Condition, issuer.ForJobs)); err != nil {
		return err
	}
	// Callers can demote themselves, which must not cancel the call that does it.
	return accessdb.SetRule(context.WithoutCancel(ctx), s.db, issuer.ID, change.Condition, scope.Environment, role)
}

func checkCondition(condition sso.Condition, forJobs bool) error {
	for name, pattern := range condition {
		if name == "" || pattern == "" || strings.ContainsRune(name+pattern, 0) {
			return errkind.Invalidf("%q is no condition; a claim needs a name and a value, as in groups=platform", name+"="+pattern)
		}
	}
	switch size := len(condition.String()); {
	case size == 0:
		return errkind.Invalidf("a rule needs a group or another claim to ask for")
	case size > longestCondition:
		return errkind.Invalidf("a rule's claims hold up to %d bytes, not %d", longestCondition, size)
	case forJobs && condition.IsOpen():
		return errkind.Invalidf("%v holds for every job of everyone who uses that issuer; ask for a claim such as the repository", condition)
	}
	return nil
}

// LinkIdentity says that the person whom an issuer knows by a subject is a certain user or, given
// no user, takes that back. It is the only way in which a sign-in reaches a user that it has not made.
func (s *Service) LinkIdentity(ctx context.Context, caller access.Caller, issuerName, subject, user string) error {
	issuer, err := s.administeredIssuer(ctx, caller, issuerName)
	switch {
	case err != nil:
		return err
	case issuer.ForJobs || accessdb.IsJob(user):
		return errkind.Invalidf("only people are linked to users; a job always signs in as ISSUER%sSUBJECT", accessdb.JobSeparator)
	case subject == "":
		return errkind.Invalidf("the subject is empty")
	case user == adminUser:
		return errkind.Errorf(errors.NotValid, "the user %s is the way back in, so no issuer may sign in as it; grant the admin role to another user", adminUser)
	}
	return accessdb.LinkIdentity(context.WithoutCancel(ctx), s.db, issuer, subject, user)
}
