package service

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/accounts"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// user adds a user with some grants, and returns their token.
func (f *fixture) user(name string, grants ...accounts.GrantChange) auth.Token {
	minted := must(f.Accounts.CreateUser(f.t.Context(), f.admin, name, accounts.TokenOptions{}))
	for _, grant := range grants {
		grant.User = name
		must(f.Accounts.SetGrant(f.t.Context(), f.admin, grant))
	}
	return minted.Token
}

func TestRolesAddUpAndEndWithTheirEnvironment(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	prod := must(f.Deploy.CreateEnvironment(ctx, f.admin, "prod"))
	token := f.user("alice", accounts.GrantChange{Role: "admin", Environment: "prod"}, accounts.GrantChange{Role: "operator", Registered: "web"})
	roles := func() []auth.Role {
		alice := f.signIn(token)
		return []auth.Role{alice.RoleOn(accessdb.Scope{}), alice.RoleIn(f.env), alice.RoleIn(prod.ID), alice.RoleOnRegistered("web"), alice.RoleOnRegistered("prod")}
	}
	equal(t, "her roles", roles(), []auth.Role{auth.NoRole, auth.NoRole, auth.Admin, auth.Operator, auth.NoRole})
	equal(t, "what she sees", each(must(access.Visible(ctx, f.db, f.signIn(token))), func(e state.Environment) string { return e.Name }), []string{"prod"})

	must(f.Accounts.SetGrant(ctx, f.admin, accounts.GrantChange{User: "alice", Role: "viewer", All: true}))
	equal(t, "with one over all", roles(), []auth.Role{auth.Viewer, auth.Viewer, auth.Admin, auth.Operator, auth.Viewer})
	equal(t, "taking one back", must(f.Accounts.SetGrant(ctx, f.admin, accounts.GrantChange{User: "alice", Role: "none", Registered: "web"})), accounts.Granted{Former: auth.Operator, Effective: auth.Viewer})

	ok(t, f.db.RemoveEnvironment(ctx, prod.ID))
	prod = must(f.Deploy.CreateEnvironment(ctx, f.admin, "prod"))
	equal(t, "in a new environment of that name", roles(), []auth.Role{auth.Viewer, auth.Viewer, auth.Viewer, auth.Viewer, auth.Viewer})
	must(f.Accounts.RemoveUser(ctx, f.admin, "alice"))
	token = f.user("alice")
	equal(t, "of a new user of that name", roles(), make([]auth.Role, 5))

	fails(t, errOf(f.Accounts.SetGrant(ctx, f.admin, accounts.GrantChange{User: "alice", Role: "root"})), errors.NotValid, "viewer, planner, operator or admin")
	fails(t, errOf(f.Accounts.SetGrant(ctx, f.admin, accounts.GrantChange{User: "alice", Role: "viewer", Registered: "web@1"})), errors.NotValid, "web@1")
	fails(t, errOf(f.Accounts.SetGrant(ctx, f.admin, accounts.GrantChange{User: "bob", Role: "viewer"})), errors.NotFound, `no user "bob"`)
	fails(t, errOf(f.Accounts.SetGrant(ctx, f.admin, accounts.GrantChange{User: "admin", Role: "none", All: true})), state.ErrInUse, "way back in")
	fails(t, errOf(f.Accounts.RemoveUser(ctx, f.admin, "admin")), state.ErrInUse, "way back in")
	fails(t, errOf(f.Accounts.CreateUser(ctx, f.admin, "alice", accounts.TokenOptions{})), errors.AlreadyExists, "user token alice")
	fails(t, errOf(f.Accounts.CreateUser(ctx, f.admin, "(controller)", accounts.TokenOptions{})), errors.NotValid, "cannot name a user")
}

func TestTheAdminOfAnEnvironmentStaysInIt(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	record := func(call, environment string) {
		ok(t, must(f.Gate.Audited(ctx, f.admin, access.AuditedCall{Name: call, Environment: environment})).End(ctx, access.Succeeded, nil))
	}
	former := must(f.Deploy.CreateEnvironment(ctx, f.admin, "prod"))
	record("InTheFormerProd", "prod")
	ok(t, f.db.RemoveEnvironment(ctx, former.ID))
	must(f.Deploy.CreateEnvironment(ctx, f.admin, "prod"))
	for _, call := range []string{"A", "B", "C"} {
		record(call, "prod")
		record("Elsewhere", "default")
	}
	alice := f.signIn(f.user("alice", accounts.GrantChange{Role: "admin", Environment: "prod"}, accounts.GrantChange{Role: "operator"}))
	f.user("bob", accounts.GrantChange{Role: "viewer"}, accounts.GrantChange{Role: "viewer", Registered: "web"})

	must(f.Accounts.SetGrant(ctx, alice, accounts.GrantChange{User: "bob", Role: "admin", Environment: "prod"}))
	for _, wider := range []accounts.GrantChange{{All: true}, {Environment: "default"}, {Registered: "web"}} {
		wider.User, wider.Role = "alice", "admin"
		fails(t, errOf(f.Accounts.SetGrant(ctx, alice, wider)), errors.Forbidden, "admin role")
	}
	bob := must(f.Accounts.GetUser(ctx, alice, "bob"))
	equal(t, "the grants that she sees", each(bob.Grants, func(g accessdb.Grant) string { return g.EnvironmentName }), []string{"prod"})
	equal(t, "the tokens that she sees", bob.Tokens, nil)
	users := allPages(func(p listing.Paging) (listing.Page[accessdb.User], error) {
		return f.Accounts.ListUsers(ctx, alice, p)
	})
	equal(t, "bob in her list", users[2], bob)

	f.tree.workers = []actors.Status{{Path: "env"}, {Path: "env/prod"}, {Path: "env/prod/scheduler"}, {Path: "env/prod2"}, {Path: "facades"}}
	equal(t, "the workers that she sees", must(f.Operate.ListWorkers(ctx, alice, listing.Paging{})).Items, f.tree.workers[1:3])
	ok(t, f.Operate.RestartWorker(ctx, alice, "env/prod/scheduler"))
	fails(t, f.Operate.RestartWorker(ctx, alice, "env"), errors.Forbidden, "over all")

	calls := func(caller access.Caller, filter accessdb.AuditQuery) []string {
		entries := allPages(func(p listing.Paging) (listing.Page[accessdb.AuditEntry], error) {
			return f.Accounts.ListAuditEntries(ctx, caller, filter, p)
		})
		return each(entries, func(e accessdb.AuditEntry) string { return e.Call })
	}
	equal(t, "her audit trail", calls(alice, accessdb.AuditQuery{}), []string{"C", "B", "A"})
	equal(t, "that of an admin over all", calls(f.admin, accessdb.AuditQuery{Environment: "prod"}), []string{"C", "B", "A", "InTheFormerProd"})
	equal(t, "the start's", calls(f.admin, accessdb.AuditQuery{Actor: "(controller)"}), []string{"CreateToken"})
	equal(t, "the future's", calls(f.admin, accessdb.AuditQuery{Since: time.Now().Add(time.Hour)}), nil)
}

func TestRevokingATokenVoidsWhatWasMadeWithIt(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	first := f.user("alice", accounts.GrantChange{Role: "admin", All: true})
	second := must(f.Accounts.CreateToken(ctx, f.admin, "alice", accounts.TokenOptions{Lifetime: time.Hour}))
	ticket := must(f.Accounts.CreateTicket(ctx, f.signIn(second.Token)))
	fails(t, errOf(f.Gate.Authenticate(ctx, auth.Token{Secret: ticket}.String())), errors.Unauthorized, "does not know")
	session, expires, err := f.Accounts.RedeemTicket(ctx, ticket, 24*time.Hour)
	ok(t, err)
	equal(t, "the session's end", expires, second.Expires)
	for _, spent := range []string{ticket, first.Secret} {
		_, _, err = f.Accounts.RedeemTicket(ctx, spent, time.Hour)
		fails(t, err, errors.Unauthorized, "has been used")
	}
	fails(t, errOf(f.Accounts.CreateTicket(ctx, f.signIn(session))), errors.Forbidden, "outlast")
	fails(t, errOf(f.Accounts.CreateToken(ctx, f.signIn(session), "alice", accounts.TokenOptions{})), errors.Forbidden, "outlast")
	join, _, err := f.Accounts.CreateJoinToken(ctx, f.signIn(session), "", accessdb.JoinTerms{Name: "web"})
	ok(t, err)
	agent := must(f.Accounts.Join(ctx, f.signIn(join), ""))

	valid := func() []bool {
		return each([]auth.Token{first, second.Token, session, join, agent}, func(token auth.Token) bool {
			return errOf(f.Gate.Authenticate(ctx, token.String())) == nil
		})
	}
	ok(t, f.Accounts.EndSession(ctx, f.signIn(first)))
	fails(t, errOf(f.Accounts.RevokeTokens(ctx, f.admin, "alice", f.admin.TokenID())), errors.NotFound, "no token with that id")
	equal(t, "at first", valid(), []bool{true, true, true, true, true})
	equal(t, "one token", must(f.Accounts.RevokeTokens(ctx, f.admin, "alice", second.ID)), accessdb.Revoked{Tokens: 1, JoinTokens: 1})
	equal(t, "after that", valid(), []bool{true, false, false, false, true})
	must(f.Accounts.RevokeTokens(ctx, f.admin, "alice", ""))
	equal(t, "after all", valid(), []bool{false, false, false, false, true})
}

func TestLosingAccessEndsACallOnAnotherController(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	shared := state.Config{URL: postgrestest.URL(t), KeyFile: filepath.Join(t.TempDir(), "key")}
	start := func() *Service {
		db := must(state.Open(ctx, shared))
		t.Cleanup(db.Close)
		listener := must(db.NewListener(ctx))
		t.Cleanup(func() { ok(t, catacomb.Stop(listener)) })
		return must(New(Config{DB: db, Controller: &controller{}, Loader: config.NewLoader(), Addresses: []string{"reeve.example:7420"}}))
	}
	f, other := &fixture{Service: start(), t: t}, start()
	f.admin = f.signIn(must(f.Accounts.EnsureAdmin(ctx, "")))
	call := func(token auth.Token) context.Context {
		admission := must(other.Gate.Admit(ctx, token.String()))
		t.Cleanup(admission.Leave)
		return admission.Context
	}
	ends := func(call context.Context, kind error, words string) {
		t.Helper()
		select {
		case <-call.Done():
			fails(t, context.Cause(call), kind, words)
		case <-time.After(time.Minute):
			t.Fatal("the call goes on")
		}
	}
	calls := map[string]context.Context{}
	for _, name := range []string{"promoted", "demoted", "revoked", "removed"} {
		calls[name] = call(f.user(name, accounts.GrantChange{Role: "operator"}))
	}
	must(f.Accounts.SetGrant(ctx, f.admin, accounts.GrantChange{User: "promoted", Role: "admin"}))
	must(f.Accounts.SetGrant(ctx, f.admin, accounts.GrantChange{User: "demoted", Role: "viewer"}))
	ends(calls["demoted"], errors.NotYetAvailable, "lost a role")
	must(f.Accounts.RevokeTokens(ctx, f.admin, "revoked", ""))
	ends(calls["revoked"], errors.Unauthorized, "revoked")
	must(f.Accounts.RemoveUser(ctx, f.admin, "removed"))
	ends(calls["removed"], errors.Unauthorized, "revoked")

	session, _, err := f.Accounts.RedeemTicket(ctx, must(f.Accounts.CreateTicket(ctx, f.admin)), time.Hour)
	ok(t, err)
	inSession := call(session)
	ok(t, f.Accounts.EndSession(ctx, f.signIn(session)))
	ends(inSession, errors.Unauthorized, "revoked")

	// A slow machine may outlast the token before the call begins.
	for lifetime := 100 * time.Millisecond; ; lifetime *= 2 {
		brief := must(f.Accounts.CreateToken(ctx, f.admin, "promoted", accounts.TokenOptions{Lifetime: lifetime}))
		if admission, err := other.Gate.Admit(ctx, brief.Token.String()); !errors.Is(err, errors.Unauthorized) {
			ok(t, err)
			defer admission.Leave()
			ends(admission.Context, errors.Unauthorized, "expired")
			break
		}
	}
	ok(t, calls["promoted"].Err())
}
