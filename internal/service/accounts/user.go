package accounts

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

const longestNote = 200

var userName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.@+-]*$`)

func isUserName(name string) bool { return len(name) <= 128 && userName.MatchString(name) }

// TokenOptions says what a new token is for, and for how long.
type TokenOptions struct {
	Note     string
	Lifetime time.Duration // 0 for ever
}

// Minted is a new token. Nothing can show its secret again.
type Minted struct {
	accessdb.UserToken
	Token auth.Token
}

// CreateUser makes a user with a first token and no role.
func (s *Service) CreateUser(ctx context.Context, caller access.Caller, name string, terms TokenOptions) (Minted, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return Minted{}, err
	}
	if !isUserName(name) {
		return Minted{}, errkind.Invalidf(
			"%q cannot name a user: use up to 128 letters, digits, '.', '-', '_', '+' and '@', starting with a letter or digit", name)
	}
	return s.mint(ctx, caller, name, terms, accessdb.CreateUser)
}

// CreateToken gives a user another token. Users cannot make their own, or a token
// would be a way around its own expiry and revocation.
func (s *Service) CreateToken(ctx context.Context, caller access.Caller, name string, terms TokenOptions) (Minted, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return Minted{}, err
	}
	return s.mint(ctx, caller, name, terms, accessdb.AddUserToken)
}

func (s *Service) mint(ctx context.Context, caller access.Caller, user string, terms TokenOptions, store func(context.Context, *state.DB, accessdb.NewToken) (accessdb.UserToken, error)) (Minted, error) {
	switch {
	case caller.InSession():
		return Minted{}, errInSession
	case terms.Lifetime < 0:
		return Minted{}, errkind.Invalidf("a token's lifetime must be positive, not %v", terms.Lifetime)
	case len(terms.Note) > longestNote:
		return Minted{}, errkind.Invalidf("a token's note holds up to %d bytes, not %d", longestNote, len(terms.Note))
	}
	token := access.NewToken(s.db, s.addresses, auth.KindUser, "", auth.NewSecret())
	stored, err := store(ctx, s.db, accessdb.NewToken{Hash: auth.HashSecret(token.Secret), User: user, Note: terms.Note, Lifetime: terms.Lifetime})
	if err != nil {
		return Minted{}, err
	}
	return Minted{stored, token}, nil
}

// GetCaller returns the calling user, with all their tokens and the grants of the one that they used.
func (s *Service) GetCaller(ctx context.Context, caller access.Caller) (accessdb.User, error) {
	if err := caller.RequireKind(auth.KindUser); err != nil {
		return accessdb.User{}, err
	}
	user, err := accessdb.GetUser(ctx, s.db, caller.Name())
	user.Grants = slices.Clone(caller.Credential().Grants)
	return user, err
}

// shownTo removes from another user what the caller may not see. The caller sees the grants on
// scopes where they are an admin, and the tokens and identities only if they are an admin over all.
func shownTo(caller access.Caller, user accessdb.User) accessdb.User {
	if caller.Require(auth.Admin) != nil && user.Name != caller.Name() {
		user.Tokens, user.Identities = nil, nil
		user.Grants = slices.DeleteFunc(user.Grants, func(grant accessdb.Grant) bool {
			return grant.Scope != (accessdb.Scope{}) && caller.RoleOn(grant.Scope) < auth.Admin
		})
	}
	return user
}

// GetUser returns a user, as ListUsers would.
func (s *Service) GetUser(ctx context.Context, caller access.Caller, name string) (accessdb.User, error) {
	if err := caller.RequireAnywhere(auth.Admin); err != nil && !isUser(caller, name) {
		return accessdb.User{}, err
	}
	user, err := accessdb.GetUser(ctx, s.db, name)
	return shownTo(caller, user), err
}

func isUser(c access.Caller, user string) bool { return c.Kind() == auth.KindUser && c.Name() == user }

// ListUsers lists users by name. The admin of an environment needs their names to grant
// them roles, and sees no token and no grant in another environment.
func (s *Service) ListUsers(ctx context.Context, caller access.Caller, paging listing.Paging) (listing.Page[accessdb.User], error) {
	if err := caller.RequireAnywhere(auth.Admin); err != nil {
		return listing.Page[accessdb.User]{}, err
	}
	return listing.Paginate("users", paging,
		func(user accessdb.User) []byte { return []byte(user.Name) },
		func(after []byte, limit int) ([]accessdb.User, error) {
			users, err := accessdb.Users(ctx, s.db, accessdb.UserQuery{After: string(after), Limit: limit})
			for i, user := range users {
				users[i] = shownTo(caller, user)
			}
			return users, err
		})
}

// GrantChange sets a user's role on one scope: over all, on a registered name, or else
// in an environment.
type GrantChange struct {
	User        string
	Role        string // "none" takes the grant back
	All         bool
	Registered  string
	Environment string
}

// Granted says what a grant changed.
type Granted struct {
	Former    auth.Role // on that scope
	Effective auth.Role // there, from now on, which a grant over all or an issuer's rule may raise
}

// SetGrant needs the admin role on the scope that it grants on.
func (s *Service) SetGrant(ctx context.Context, caller access.Caller, change GrantChange) (Granted, error) {
	scope, err := s.administeredScope(ctx, caller, change)
	if err != nil {
		return Granted{}, err
	}
	role, err := auth.ParseRole(change.Role)
	if err != nil {
		return Granted{}, err
	}
	if change.User == adminUser {
		return Granted{}, errPermanentAdmin
	}
	if accessdb.IsJob(change.User) {
		return Granted{}, errkind.Invalidf("%q would be a job's user, whose roles come only from the rules that `reeve sso grant` makes", change.User)
	}
	// Callers can demote themselves, which must not cancel the call that does it.
	ctx = context.WithoutCancel(ctx)
	former, err := accessdb.SetGrant(ctx, s.db, change.User, scope, role)
	if err != nil {
		return Granted{}, err
	}
	user, err := accessdb.GetUser(ctx, s.db, change.User)
	return Granted{former, access.EffectiveRole(user.Grants, scope)}, err
}

var errPermanentAdmin = errkind.Errorf(state.ErrInUse,
	"the user %s always exists with the admin role over all, as the way back in; `reeve user revoke %[1]s` voids its tokens", adminUser)

// administeredScope returns the scope that a change names, if the caller is an admin of it.
func (s *Service) administeredScope(ctx context.Context, caller access.Caller, change GrantChange) (accessdb.Scope, error) {
	switch {
	case change.All:
		return accessdb.Scope{}, caller.Require(auth.Admin)
	case change.Registered == "":
		env, err := access.Enter(ctx, s.db, caller, change.Environment, auth.Admin)
		return accessdb.Scope{Environment: env.ID}, err
	}
	scope := accessdb.Scope{Registered: change.Registered}
	var malformed error
	if checkpoint.CheckName(scope.Registered) != nil {
		malformed = errkind.Invalidf("%q cannot name registered checkpoints; a grant is on a name such as web, and covers web@1, web@2 and so on", scope.Registered)
	}
	return scope, cmp.Or(caller.RequireOn(scope, "on the registered name "+scope.Registered, auth.Admin), malformed)
}

// RevokeTokens voids one of a user's tokens or, given no id, all, with the join tokens
// that were made with them. Calls that are under way end. Users may revoke their own.
func (s *Service) RevokeTokens(ctx context.Context, caller access.Caller, name, id string) (accessdb.Revoked, error) {
	if err := caller.Require(auth.Admin); err != nil && !isUser(caller, name) {
		return accessdb.Revoked{}, err
	}
	// The token may be the caller's, whose revocation must not cancel this call.
	return accessdb.RevokeUserTokens(context.WithoutCancel(ctx), s.db, name, id)
}

// RemoveUser revokes a user's tokens, drops their grants and frees their name.
func (s *Service) RemoveUser(ctx context.Context, caller access.Caller, name string) (accessdb.Revoked, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return accessdb.Revoked{}, err
	}
	if name == adminUser {
		return accessdb.Revoked{}, errPermanentAdmin
	}
	return accessdb.RemoveUser(context.WithoutCancel(ctx), s.db, name)
}

// adminUser is the user that always exists, with the admin role over all environments.
const adminUser = "admin"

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
		if err := accessdb.EndAudit(ctx, s.db, entry.ID, accessdb.AuditEnd{Outcome: access.Succeeded}); err != nil {
			return auth.Token{}, err
		}
	}
	return access.NewToken(s.db, s.addresses, auth.KindUser, "", secret), nil
}
