package state_test

import (
	"encoding/hex"
	"strings"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

func TestActionsArePurgedByTheirOwnEnvironmentsRetention(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	must(f.CreateEnvironment(ctx, "brief"))
	brief := own(t, f.DB, "brief")
	retain := func(text string) {
		must(f.UpdateEnvironment(ctx, brief.env, state.EnvironmentChange{Settings: map[string]string{"log_retention": text}}))
	}
	retain("2d")
	r := newResource("x.a")
	for _, owner := range []*owned{f.owned, brief} {
		ok(t, owner.Commit(ctx, &model.Commit{
			Started: []model.Action{started(r)}, Ended: []model.Action{ended(started(r), ""), ended(started(r), ""), ended(started(r), "")},
		}))
	}
	retentions := must(resourcedb.GetRetentions(ctx, f.DB))
	equal(t, "retentions", retentions, resourcedb.Retentions{"": 720 * time.Hour, "2d": 48 * time.Hour})
	purge := func(days int) int64 {
		return must(resourcedb.PurgeActions(ctx, f.DB, retentions, noon.AddDate(0, 0, days), 2))
	}
	left := func(env state.EnvironmentID) int {
		return len(must(resourcedb.Actions(ctx, f.DB, env, resourcedb.ActionQuery{Limit: 10})))
	}

	equal(t, "too early", purge(1), 0)
	retain("9d")
	equal(t, "under a retention that was just raised", purge(3), 0)
	retain("2d")
	equal(t, "batches", []int64{purge(3), purge(3), purge(3)}, []int64{2, 1, 0})
	equal(t, "left", []int{left(f.env), left(brief.env)}, []int{4, 1})
	equal(t, "later batches", []int64{purge(31), purge(31)}, []int64{2, 1})
	equal(t, "the open one", left(f.env), 1)
}

func TestOnlyJoinTokensLongExpiredArePurged(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	old, recent, user := auth.Hash{1}, auth.Hash{2}, auth.Hash{3}
	must(accessdb.AddUserToken(ctx, f.DB, accessdb.NewToken{Hash: user, User: "admin"}))
	must(accessdb.AddJoinCredential(ctx, f.DB, old, user, f.env, accessdb.JoinTerms{Name: "web", Lifetime: -25 * time.Hour}))
	must(accessdb.AddJoinCredential(ctx, f.DB, recent, user, f.env, accessdb.JoinTerms{Name: "web", Lifetime: -time.Hour}))
	equal(t, "purged", must(accessdb.PurgeJoinTokens(ctx, f.DB, time.Now(), 10)), 1)
	fails(t, "the old token", errOf(accessdb.GetCredential(ctx, f.DB, old)), errors.NotFound)
	equal(t, "the recent one has expired", must(accessdb.GetCredential(ctx, f.DB, recent)).Expired, true)
}

func TestOnlyUploadsThatNoReleaseUsesArePurged(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	other := must(f.CreateEnvironment(ctx, "other")).ID
	manifest := func(content string) model.Manifest {
		return bundle.FromFiles(".", map[string]string{"main.tf": content}).Manifest
	}
	release := func(env state.EnvironmentID, content string) error {
		_, _, err := releasedb.AddRelease(ctx, f.DB, env, model.Release{Manifest: manifest(content)}, nil)
		return err
	}
	sum := func(content string) string { return bundle.Sum([]byte(content)) }
	ok(t, releasedb.AddFiles(ctx, f.DB, f.env, [][]byte{[]byte("used"), []byte("shared"), []byte("unused"), []byte("asked")}))
	ok(t, releasedb.AddFiles(ctx, f.DB, other, [][]byte{[]byte("shared"), []byte("unused")}))
	ok(t, release(f.env, "used"))
	ok(t, release(other, "shared"))
	equal(t, "too early", must(releasedb.PurgeUploads(ctx, f.DB, time.Now(), 10)), 0)

	must(pg.Exec(ctx, f.DB, "ageing uploads", `UPDATE holdings SET expires = expires - $1::interval`, contentdb.UploadLifetime+time.Hour))
	equal(t, "missing before", must(releasedb.MissingFiles(ctx, f.DB, f.env, []string{sum("asked")})), nil)
	equal(t, "purged", must(releasedb.PurgeUploads(ctx, f.DB, time.Now(), 10)), 3)
	equal(t, "missing after", len(must(releasedb.MissingFiles(ctx, f.DB, f.env, []string{sum("used"), sum("asked")}))), 0)
	fails(t, "a release of what was purged", release(f.env, "shared"), errors.NotValid)

	fresh := open(t, f.config) // with nothing cached
	fails(t, "unused content", errOf(releasedb.Bundle(ctx, fresh, manifest("unused"))), errors.NotFound)
	for _, env := range []state.EnvironmentID{f.env, other} {
		ok(t, errOf(releasedb.Bundle(ctx, fresh, must(releasedb.LatestRelease(ctx, fresh, env)).Manifest)))
	}
}

func TestVersionsAreSealedAndGoWithTheirEnvironment(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	must(f.CreateEnvironment(ctx, "brief"))
	brief, r := own(t, f.DB, "brief"), newResource("x.a")
	version := model.Version{Resource: r.ID, Address: r.Address, Release: 1, Time: noon, Value: text("hunter2")}
	ok(t, brief.Commit(ctx, &model.Commit{Resources: []model.Resource{r}, Versions: []model.Version{version}}))
	r.Address = "x.b"
	ok(t, brief.Commit(ctx, &model.Commit{Resources: []model.Resource{r}}))
	equal(t, "the version", must(resourcedb.VersionAsOf(ctx, f.DB, brief.env, "x.a", 1)).Version, version)
	if all := dump(t, f.DB); strings.Contains(all, "hunter2") || strings.Contains(all, hex.EncodeToString([]byte("hunter2"))) {
		t.Error("the value can be read in the database")
	}
	ok(t, brief.Commit(ctx, &model.Commit{Removed: []model.ResourceID{r.ID}}))
	ok(t, f.RemoveEnvironment(ctx, brief.env))
	if strings.Contains(dump(t, f.DB), string(r.ID)) {
		t.Error("a row outlived its environment")
	}
}
