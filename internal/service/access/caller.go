package access

import (
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// Caller is someone whose token was accepted, with the roles that they had then.
// The zero Caller may do nothing.
type Caller struct {
	credential accessdb.Credential
	auditScope *auditScope // set by Admit
}

// Credential returns what the caller's token stands for. Its Grants must not be changed.
func (c Caller) Credential() accessdb.Credential { return c.credential }

// Name returns the name of the user or agent, or what a join token is for.
func (c Caller) Name() string { return c.credential.Name }

// Kind returns the kind of the caller's token.
func (c Caller) Kind() auth.Kind { return c.credential.Kind }

var tokenPurposes = map[auth.Kind]string{
	auth.KindUser:  "a user's token",
	auth.KindJoin:  "a join token",
	auth.KindAgent: "an agent's own credential",
}

// RequireKind refuses a caller whose token is of another kind.
func (c Caller) RequireKind(kind auth.Kind) error {
	switch c.Kind() {
	case kind:
		return nil
	case "":
		return errkind.Errorf(errors.Unauthorized, "this needs %s", tokenPurposes[kind])
	}
	return errkind.Errorf(errors.Unauthorized, "this needs %s, and was given %s", tokenPurposes[kind], tokenPurposes[c.Kind()])
}

// EffectiveRole returns the higher of the roles that some grants give on a scope and over all.
func EffectiveRole(grants []accessdb.Grant, scope accessdb.Scope) (highest auth.Role) {
	for _, grant := range grants {
		if grant.Scope == scope || grant.Scope == (accessdb.Scope{}) {
			highest = max(highest, grant.Role)
		}
	}
	return highest
}

// RoleOn returns the caller's EffectiveRole on a scope.
func (c Caller) RoleOn(scope accessdb.Scope) auth.Role {
	return EffectiveRole(c.credential.Grants, scope)
}

// RoleIn returns the caller's role in an environment. In one that has been removed,
// that is the role over all.
func (c Caller) RoleIn(env state.EnvironmentID) auth.Role {
	return c.RoleOn(accessdb.Scope{Environment: env})
}

// RoleOnRegistered returns the caller's role on a name in the registry of checkpoints.
func (c Caller) RoleOnRegistered(name string) auth.Role {
	return c.RoleOn(accessdb.Scope{Registered: name})
}

// RequireOn refuses a caller who lacks a role on a scope. Every other check of a role
// comes down to this one. where describes the scope in the refusal.
func (c Caller) RequireOn(scope accessdb.Scope, where string, needed auth.Role) error {
	if err := c.RequireKind(auth.KindUser); err != nil {
		return err
	}
	c.NoteEnvironment(scope.Environment)
	if c.RoleOn(scope) < needed {
		return errkind.Errorf(errors.Forbidden, "this needs the %s role %s, which %s lacks", needed, where, c.Name())
	}
	return nil
}

// Require refuses a caller who lacks a role over the whole controller.
func (c Caller) Require(needed auth.Role) error {
	return c.RequireOn(accessdb.Scope{}, "over all environments", needed)
}

// RequireAnywhere refuses a caller who has a role neither over all nor in any environment.
func (c Caller) RequireAnywhere(needed auth.Role) error {
	var best accessdb.Scope
	for _, grant := range c.credential.Grants {
		if grant.Environment != 0 && grant.Role >= needed {
			best = grant.Scope
		}
	}
	return c.RequireOn(best, "in some environment", needed)
}

// InSession reports whether the caller came with a console session, and not with a token.
func (c Caller) InSession() bool { return c.credential.Origin != c.credential.Hash }

// TokenID returns the id of the token that the caller used, or that their session came from.
func (c Caller) TokenID() string { return c.credential.Origin.ID() }
