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
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// user adds a user with some grants, and returns their token.
func (f *fixture) user(name string, grants ...GrantChange) auth.Token {
	minted := must(f.CreateUser(f.t.Context(), f.admin, name, TokenTerms{}))
	for _, grant := range grants {
		grant.User = name
		must(f.SetGrant(f.t.Context(), f.admin, grant))
	}
	return minted.Token
}

func TestRolesAddUpAndEndWithTheirEnvironment(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	prod := must(f.CreateEnvironment(ctx, f.admin, "prod"))
	token := f.user("alice", GrantChange{Role: "admin", Environment: "prod"}, GrantChange{Role: "operator", Registered: "web"})
	roles := func() []role {
		alice := f.signIn(token)
		return []role{alice.role, alice.roleIn(f.env), alice.roleIn(prod.ID), alice.roleOnRegistered("web"), alice.roleOnRegistered("prod")}
	}
	equal(t, "her roles", roles(), []role{noRole, noRole, admin, operator, noRole})
	equal(t, "what she sees", each(must(f.visible(ctx, f.signIn(token))), func(e state.Environment) string { return e.Name }), []string{"prod"})

	must(f.SetGrant(ctx, f.admin, GrantChange{User: "alice", Role: "viewer", All: true}))
	equal(t, "with one over all", roles(), []role{viewer, viewer, admin, operator, viewer})
	equal(t, "taking one back", must(f.SetGrant(ctx, f.admin, GrantChange{User: "alice", Role: "none", Registered: "web"})), Granted{operator, viewer})

	ok(t, f.db.RemoveEnvironment(ctx, prod.ID))
	prod = must(f.CreateEnvironment(ctx, f.admin, "prod"))
	equal(t, "in a new environment of that name", roles(), []role{viewer, viewer, viewer, viewer, viewer})
	must(f.RemoveUser(ctx, f.admin, "alice"))
	token = f.user("alice")
	equal(t, "of a new user of that name", roles(), make([]role, 5))

	fails(t, errOf(f.SetGrant(ctx, f.admin, GrantChange{User: "alice", Role: "root"})), errors.NotValid, "viewer, operator or admin")
	fails(t, errOf(f.SetGrant(ctx, f.admin, GrantChange{User: "alice", Role: "viewer", Registered: "web@1"})), errors.NotValid, "web@1")
	fails(t, errOf(f.SetGrant(ctx, f.admin, GrantChange{User: "bob", Role: "viewer"})), errors.NotFound, `no user "bob"`)
	fails(t, errOf(f.SetGrant(ctx, f.admin, GrantChange{User: "admin", Role: "none", All: true})), state.ErrInUse, "way back in")
	fails(t, errOf(f.RemoveUser(ctx, f.admin, "admin")), state.ErrInUse, "way back in")
	fails(t, errOf(f.CreateUser(ctx, f.admin, "alice", TokenTerms{})), errors.AlreadyExists, "user token alice")
	fails(t, errOf(f.CreateUser(ctx, f.admin, "(controller)", TokenTerms{})), errors.NotValid, "cannot name a user")
}

func TestTheAdminOfAnEnvironmentStaysInIt(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	record := func(call, environment string) {
		ok(t, must(f.Audited(ctx, f.admin, AuditedCall{Name: call, Environment: environment})).End(ctx, Succeeded, nil))
	}
	former := must(f.CreateEnvironment(ctx, f.admin, "prod"))
	record("InTheFormerProd", "prod")
	ok(t, f.db.RemoveEnvironment(ctx, former.ID))
	must(f.CreateEnvironment(ctx, f.admin, "prod"))
	for _, call := range []string{"A", "B", "C"} {
		record(call, "prod")
		record("Elsewhere", "default")
	}
	alice := f.signIn(f.user("alice", GrantChange{Role: "admin", Environment: "prod"}, GrantChange{Role: "operator"}))
	f.user("bob", GrantChange{Role: "viewer"}, GrantChange{Role: "viewer", Registered: "web"})

	must(f.SetGrant(ctx, alice, GrantChange{User: "bob", Role: "admin", Environment: "prod"}))
	for _, wider := range []GrantChange{{All: true}, {Environment: "default"}, {Registered: "web"}} {
		wider.User, wider.Role = "alice", "admin"
		fails(t, errOf(f.SetGrant(ctx, alice, wider)), errors.Forbidden, "admin role")
	}
	bob := must(f.GetUser(ctx, alice, "bob"))
	equal(t, "the grants that she sees", each(bob.Grants, func(g accessdb.Grant) string { return g.EnvironmentName }), []string{"prod"})
	equal(t, "the tokens that she sees", bob.Tokens, nil)
	users := allPages(func(p Paging) (Page[accessdb.User], error) { return f.ListUsers(ctx, alice, p) })
	equal(t, "bob in her list", users[2], bob)

	f.tree.workers = []actors.Status{{Path: "env"}, {Path: "env/prod"}, {Path: "env/prod/scheduler"}, {Path: "env/prod2"}, {Path: "facades"}}
	equal(t, "the workers that she sees", must(f.ListWorkers(ctx, alice, Paging{})).Items, f.tree.workers[1:3])
	ok(t, f.RestartWorker(ctx, alice, "env/prod/scheduler"))
	fails(t, f.RestartWorker(ctx, alice, "env"), errors.Forbidden, "over all")

	calls := func(caller Caller, filter AuditFilter) []string {
		entries := allPages(func(p Paging) (Page[accessdb.AuditEntry], error) { return f.ListAuditEntries(ctx, caller, filter, p) })
		return each(entries, func(e accessdb.AuditEntry) string { return e.Call })
	}
	equal(t, "her audit trail", calls(alice, AuditFilter{}), []string{"C", "B", "A"})
	equal(t, "that of an admin over all", calls(f.admin, AuditFilter{Environment: "prod"}), []string{"C", "B", "A", "InTheFormerProd"})
	equal(t, "the start's", calls(f.admin, AuditFilter{Actor: "(controller)"}), []string{"CreateToken"})
	equal(t, "the future's", calls(f.admin, AuditFilter{Since: time.Now().Add(time.Hour)}), nil)
}

func TestRevokingATokenVoidsWhatWasMadeWithIt(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	first := f.user("alice", GrantChange{Role: "admin", All: true})
	second := must(f.CreateToken(ctx, f.admin, "alice", TokenTerms{Lifetime: time.Hour}))
	ticket := must(f.CreateTicket(ctx, f.signIn(second.Token)))
	fails(t, errOf(f.Authenticate(ctx, auth.Token{Secret: ticket}.String())), errors.Unauthorized, "does not know")
	session, expires, err := f.RedeemTicket(ctx, ticket, 24*time.Hour)
	ok(t, err)
	equal(t, "the session's end", expires, second.Expires)
	for _, spent := range []string{ticket, first.Secret} {
		_, _, err = f.RedeemTicket(ctx, spent, time.Hour)
		fails(t, err, errors.Unauthorized, "has been used")
	}
	fails(t, errOf(f.CreateTicket(ctx, f.signIn(session))), errors.Forbidden, "outlast")
	fails(t, errOf(f.CreateToken(ctx, f.signIn(session), "alice", TokenTerms{})), errors.Forbidden, "outlast")
	join, _, err := f.CreateJoinToken(ctx, f.signIn(session), "", "web", 0)
	ok(t, err)
	agent := must(f.Join(ctx, f.signIn(join), ""))

	valid := func() []bool {
		return each([]auth.Token{first, second.Token, session, join, agent}, func(token auth.Token) bool {
			return errOf(f.Authenticate(ctx, token.String())) == nil
		})
	}
	ok(t, f.EndSession(ctx, f.signIn(first)))
	fails(t, errOf(f.RevokeTokens(ctx, f.admin, "alice", f.admin.TokenID())), errors.NotFound, "no token with that id")
	equal(t, "at first", valid(), []bool{true, true, true, true, true})
	equal(t, "one token", must(f.RevokeTokens(ctx, f.admin, "alice", second.ID)), accessdb.Revoked{Tokens: 1, JoinTokens: 1})
	equal(t, "after that", valid(), []bool{true, false, false, false, true})
	must(f.RevokeTokens(ctx, f.admin, "alice", ""))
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
	f.admin = f.signIn(must(f.EnsureAdmin(ctx, "")))
	call := func(token auth.Token) context.Context {
		admission := must(other.Admit(ctx, token.String()))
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
		calls[name] = call(f.user(name, GrantChange{Role: "operator"}))
	}
	must(f.SetGrant(ctx, f.admin, GrantChange{User: "promoted", Role: "admin"}))
	must(f.SetGrant(ctx, f.admin, GrantChange{User: "demoted", Role: "viewer"}))
	ends(calls["demoted"], errors.NotYetAvailable, "lost a role")
	must(f.RevokeTokens(ctx, f.admin, "revoked", ""))
	ends(calls["revoked"], errors.Unauthorized, "revoked")
	must(f.RemoveUser(ctx, f.admin, "removed"))
	ends(calls["removed"], errors.Unauthorized, "revoked")

	session, _, err := f.RedeemTicket(ctx, must(f.CreateTicket(ctx, f.admin)), time.Hour)
	ok(t, err)
	inSession := call(session)
	ok(t, f.EndSession(ctx, f.signIn(session)))
	ends(inSession, errors.Unauthorized, "revoked")

	// A slow machine may outlast the token before the call begins.
	for lifetime := 100 * time.Millisecond; ; lifetime *= 2 {
		brief := must(f.CreateToken(ctx, f.admin, "promoted", TokenTerms{Lifetime: lifetime}))
		if admission, err := other.Admit(ctx, brief.Token.String()); !errors.Is(err, errors.Unauthorized) {
			ok(t, err)
			defer admission.Leave()
			ends(admission.Context, errors.Unauthorized, "expired")
			break
		}
	}
	ok(t, calls["promoted"].Err())
}
