package service

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

const userCursor cursorKind = "users"

const longestNote = 200

var userName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.@+-]*$`)

// TokenTerms says what a new token is for, and for how long.
type TokenTerms struct {
	Note     string
	Lifetime time.Duration // 0 for ever
}

// Minted is a new token. Nothing can show its secret again.
type Minted struct {
	accessdb.UserToken
	Token auth.Token
}

// CreateUser makes a user with a first token and no role.
func (s *Service) CreateUser(ctx context.Context, caller Caller, name string, terms TokenTerms) (Minted, error) {
	if err := caller.may(admin); err != nil {
		return Minted{}, err
	}
	if len(name) > 128 || !userName.MatchString(name) {
		return Minted{}, invalid(
			"%q cannot name a user: use up to 128 letters, digits, '.', '-', '_', '+' and '@', starting with a letter or digit", name)
	}
	return s.mint(ctx, caller, name, terms, accessdb.CreateUser)
}

// CreateToken gives a user another token. Users cannot make their own, or a token
// would be a way around its own expiry and revocation.
func (s *Service) CreateToken(ctx context.Context, caller Caller, name string, terms TokenTerms) (Minted, error) {
	if err := caller.may(admin); err != nil {
		return Minted{}, err
	}
	return s.mint(ctx, caller, name, terms, accessdb.AddUserToken)
}

func (s *Service) mint(ctx context.Context, caller Caller, user string, terms TokenTerms, store func(context.Context, *state.DB, accessdb.NewToken) (accessdb.UserToken, error)) (Minted, error) {
	switch {
	case caller.inSession():
		return Minted{}, errInSession
	case terms.Lifetime < 0:
		return Minted{}, invalid("a token's lifetime must be positive, not %v", terms.Lifetime)
	case len(terms.Note) > longestNote:
		return Minted{}, invalid("a token's note holds up to %d bytes, not %d", longestNote, len(terms.Note))
	}
	token := s.token(auth.KindUser, "", auth.NewSecret())
	stored, err := store(ctx, s.db, accessdb.NewToken{Hash: auth.HashSecret(token.Secret), User: user, Note: terms.Note, Lifetime: terms.Lifetime})
	if err != nil {
		return Minted{}, err
	}
	return Minted{stored, token}, nil
}

// TokenID returns the id of the token that the caller used, or that their session came from.
func (c Caller) TokenID() string { return c.credential.Origin.ID() }

// GetCaller returns the calling user, with all their grants and tokens.
func (s *Service) GetCaller(ctx context.Context, caller Caller) (accessdb.User, error) {
	if err := caller.holds(auth.KindUser); err != nil {
		return accessdb.User{}, err
	}
	return accessdb.GetUser(ctx, s.db, caller.Name())
}

// shownTo leaves of a user what a caller manages: grants where they are an admin, and
// tokens only if they are one over all.
func shownTo(caller Caller, user accessdb.User) accessdb.User {
	if caller.may(admin) != nil && user.Name != caller.Name() {
		user.Tokens = nil
		user.Grants = slices.DeleteFunc(user.Grants, func(grant accessdb.Grant) bool {
			return grant.Scope != (accessdb.Scope{}) && caller.roleOn(grant.Scope) < admin
		})
	}
	return user
}

// GetUser returns a user, as ListUsers would.
func (s *Service) GetUser(ctx context.Context, caller Caller, name string) (accessdb.User, error) {
	if err := caller.mayAnywhere(admin); err != nil && !caller.is(name) {
		return accessdb.User{}, err
	}
	user, err := accessdb.GetUser(ctx, s.db, name)
	return shownTo(caller, user), err
}

func (c Caller) is(user string) bool { return c.Kind() == auth.KindUser && c.Name() == user }

// ListUsers lists users by name. The admin of an environment needs their names to grant
// them roles, and sees no token and no grant in another environment.
func (s *Service) ListUsers(ctx context.Context, caller Caller, paging Paging) (Page[accessdb.User], error) {
	if err := caller.mayAnywhere(admin); err != nil {
		return Page[accessdb.User]{}, err
	}
	return paginate(userCursor, paging,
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
	Effective auth.Role // there, from now on, which a grant over all may raise
}

// SetGrant needs the admin role on the scope that it grants on.
func (s *Service) SetGrant(ctx context.Context, caller Caller, change GrantChange) (Granted, error) {
	scope, err := s.administered(ctx, caller, change)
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
	// Callers can demote themselves, which must not cancel the call that does it.
	ctx = context.WithoutCancel(ctx)
	former, err := accessdb.SetGrant(ctx, s.db, change.User, scope, role)
	if err != nil {
		return Granted{}, err
	}
	user, err := accessdb.GetUser(ctx, s.db, change.User)
	return Granted{former, holder(accessdb.Credential{Grants: user.Grants}).roleOn(scope)}, err
}

var errPermanentAdmin = failure(state.ErrInUse,
	"the user %s always exists with the admin role over all, as the way back in; `reeve user revoke %[1]s` voids its tokens", adminUser)

func (s *Service) administered(ctx context.Context, caller Caller, change GrantChange) (accessdb.Scope, error) {
	switch {
	case change.All:
		return accessdb.Scope{}, caller.may(admin)
	case change.Registered == "":
		env, err := s.enter(ctx, caller, change.Environment, admin)
		return accessdb.Scope{Environment: env.ID}, err
	}
	scope := accessdb.Scope{Registered: change.Registered}
	var malformed error
	if checkpoint.CheckName(scope.Registered) != nil {
		malformed = invalid("%q cannot name registered checkpoints; a grant is on a name such as web, and covers web@1, web@2 and so on", scope.Registered)
	}
	return scope, cmp.Or(caller.permit(scope, "on the registered name "+scope.Registered, admin), malformed)
}

// RevokeTokens voids one of a user's tokens or, given no id, all, with the join tokens
// that were made with them. Calls that are under way end. Users may revoke their own.
func (s *Service) RevokeTokens(ctx context.Context, caller Caller, name, id string) (accessdb.Revoked, error) {
	if err := caller.may(admin); err != nil && !caller.is(name) {
		return accessdb.Revoked{}, err
	}
	// The token may be the caller's, whose revocation must not cancel this call.
	return accessdb.RevokeUserTokens(context.WithoutCancel(ctx), s.db, name, id)
}

// RemoveUser revokes a user's tokens, drops their grants and frees their name.
func (s *Service) RemoveUser(ctx context.Context, caller Caller, name string) (accessdb.Revoked, error) {
	if err := caller.may(admin); err != nil {
		return accessdb.Revoked{}, err
	}
	if name == adminUser {
		return accessdb.Revoked{}, errPermanentAdmin
	}
	return accessdb.RemoveUser(context.WithoutCancel(ctx), s.db, name)
}
