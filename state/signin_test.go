package state_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/sso"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/internal/pg"
)

func (f fixture) issuer(t *testing.T, forJobs bool) accessdb.Issuer {
	ok(t, accessdb.SetIssuer(t.Context(), f.DB, accessdb.Issuer{
		Issuer: sso.Issuer{URL: "https://id.example", Audience: "reeve", Secret: "hunter2"}, Name: "id", ForJobs: forJobs, Lifetime: time.Hour,
	}))
	return must(accessdb.Issuers(t.Context(), f.DB))[0]
}

func (f fixture) userNames(t *testing.T) []string {
	return pg.Column(must(accessdb.Users(t.Context(), f.DB, accessdb.UserQuery{})), func(u accessdb.User) string { return u.Name })
}

func TestRacingSignInsOfOnePersonMakeOneUser(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	id := accessdb.Identity{URL: f.issuer(t, false).URL, Subject: "1"}
	var racing sync.WaitGroup
	for i := range 6 {
		racing.Go(func() { must(0, accessdb.CreateLinkedUser(ctx, f.DB, id, fmt.Sprint("name", i), nil)) })
	}
	racing.Wait()
	user := must(accessdb.UserOf(ctx, f.DB, id))
	equal(t, "the users", f.userNames(t), []string{"admin", user})

	// An alias is no sign of the same person if that user is someone else at the issuer.
	ok(t, accessdb.CreateLinkedUser(ctx, f.DB, accessdb.Identity{URL: id.URL, Subject: "2"}, "other", []string{user}))
	equal(t, "the users with a namesake", f.userNames(t), []string{"admin", user, "other"})
}

func TestACodeWorksOnceAndIsNoToken(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	issuer, code, token := f.issuer(t, false), auth.HashSecret("code"), auth.HashSecret("token")
	if all := dump(t, f.DB); strings.Contains(all, "hunter2") || strings.Contains(all, fmt.Sprintf("%x", "hunter2")) {
		t.Error("the database shows the client's secret")
	}
	signIn := accessdb.SignIn{Hash: code, User: "admin", Issuer: issuer, Subject: "1", CodeLifetime: time.Hour}
	fails(t, "a sign-in as a user who is not linked", errOf(accessdb.AddSignIn(ctx, f.DB, signIn)), errors.NotFound)
	ok(t, accessdb.CreateLinkedUser(ctx, f.DB, accessdb.Identity{URL: issuer.URL, Subject: "1"}, "alice", nil))
	signIn.User = "alice"
	must(accessdb.AddSignIn(ctx, f.DB, signIn))

	fails(t, "the code as a token", errOf(accessdb.GetCredential(ctx, f.DB, code)), errors.NotFound)
	fails(t, "the code as a console's ticket", errOf(accessdb.RedeemTicket(ctx, f.DB, code, token, time.Hour)), errors.NotFound)
	equal(t, "its user", must(accessdb.RedeemCode(ctx, f.DB, code, token)).Name, "alice")
	fails(t, "a used code", errOf(accessdb.RedeemCode(ctx, f.DB, code, token)), errors.NotFound)

	signIn.CodeLifetime = -time.Second
	must(accessdb.AddSignIn(ctx, f.DB, signIn))
	fails(t, "an expired code", errOf(accessdb.RedeemCode(ctx, f.DB, code, auth.HashSecret("late"))), errors.NotFound)
}

func TestAJobsTokenExpiresAndItsUserIsPurged(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	signIn := accessdb.SignIn{Hash: auth.HashSecret("token"), User: "id:job", Issuer: f.issuer(t, true), Subject: "job"}
	expires := must(accessdb.AddSignIn(ctx, f.DB, signIn))
	equal(t, "its lifetime", expires.Sub(must(accessdb.GetUser(ctx, f.DB, "id:job")).Tokens[0].Created), time.Hour)
	for _, c := range []struct {
		after time.Duration
		users []string
	}{{time.Hour, []string{"admin", "id:job"}}, {48 * time.Hour, []string{"admin"}}} {
		for range 2 { // the user goes in the round after its last token
			must(accessdb.PurgeSignIns(ctx, f.DB, expires.Add(c.after), 10))
		}
		equal(t, fmt.Sprint("the users after ", c.after), f.userNames(t), c.users)
	}
}
