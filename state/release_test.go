package state_test

import (
	"crypto/rand"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

func addRelease(t *testing.T, f fixture, files map[string]string, variables map[string]model.Value) model.Release {
	t.Helper()
	b := bundle.FromFiles(".", files)
	ok(t, releasedb.AddFiles(t.Context(), f.DB, f.env, slices.Collect(maps.Values(b.Contents))))
	release := model.Release{
		Manifest: b.Manifest, Variables: variables, Providers: map[model.ProviderSource]string{"hashicorp/tls": "abc"},
		Seed: []byte(rand.Text()), Created: noon, Author: "admin", Message: "why",
		Workspace: "staging", Approval: model.Approval{Addresses: []model.Address{"x.a"}},
	}
	var err error
	release.Number, _, err = releasedb.AddRelease(t.Context(), f.DB, f.env, release, nil)
	ok(t, err)
	return release
}

func TestEachReleaseIsReadBackWhole(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	fails(t, "before the first", errOf(releasedb.LatestRelease(ctx, f.DB, f.env)), errors.NotFound)
	restarted := open(t, f.config)

	many := map[string]string{"empty": "", "large": strings.Repeat("compressible ", 10_000)}
	for i := range 100 {
		many[fmt.Sprintf("dir/%d.tf", i)] = fmt.Sprint(i % 7)
	}
	both := map[string]model.Value{"a": text("same"), "b": text("same")}
	var all []model.Release
	for i, step := range []struct {
		files     map[string]string
		variables map[string]model.Value
	}{
		{many, both},
		{map[string]string{"main.tf": "x"}, map[string]model.Value{"a": text("other")}},
		{nil, nil},
		{many, both},
		{many, both},
	} {
		want := addRelease(t, f, step.files, step.variables)
		equal(t, "the number", want.Number, i+1)
		equal(t, "the release", must(releasedb.LatestRelease(ctx, restarted, f.env)), want)
		equal(t, "its files", must(releasedb.Bundle(ctx, restarted, want.Manifest)).Contents, bundle.FromFiles(".", step.files).Contents)
		all = append(all, want)
	}
	for _, want := range all {
		equal(t, "an earlier release", must(releasedb.GetRelease(ctx, restarted, f.env, want.Number)), want)
	}
	fails(t, "a later one", errOf(releasedb.GetRelease(ctx, f.DB, f.env, len(all)+1)), errors.NotFound)
	fails(t, "a file that is not stored", errOf(releasedb.Bundle(ctx, f.DB, bundle.FromFiles(".", map[string]string{"a": "new"}).Manifest)), errors.NotFound)
}

func TestAReleaseThatLostAPartCannotBeRead(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	addRelease(t, f, map[string]string{"main.tf": "x"}, nil)
	for range 2 {
		must(pg.Pool(f.DB).Exec(ctx, `DELETE FROM release_parts WHERE content = (SELECT content FROM release_parts LIMIT 1)`))
		fails(t, "the release", errOf(releasedb.LatestRelease(ctx, f.DB, f.env)), seal.ErrUnreadable)
	}
}

func TestAReleaseStoresOnlyItsChanges(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	files, variables := map[string]string{}, map[string]model.Value{}
	for i := range 300 {
		files[fmt.Sprintf("%d.tf", i)], variables[fmt.Sprint("v", i)] = rand.Text(), text(rand.Text())
	}
	addRelease(t, f, files, variables)
	before := len(dump(t, f.DB))
	const releases = 10
	for i := range releases {
		variables["v1"] = text(fmt.Sprint(i))
		addRelease(t, f, files, variables)
	}
	after := len(dump(t, f.DB))
	if each := (after - before) / releases; each > 1500 {
		t.Errorf("a changed variable adds %d bytes to a dump of %d", each, before)
	}
	files["7.tf"] = "changed"
	addRelease(t, f, files, variables)
	if grown := len(dump(t, f.DB)) - after; grown > 12_000 {
		t.Errorf("a changed file adds %d bytes to a dump of %d", grown, after)
	}
}

func TestOnlyOneReleaseWinsABase(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	errs := make([]error, 6)
	var group sync.WaitGroup
	for i := range errs {
		group.Go(func() {
			_, _, errs[i] = releasedb.AddRelease(ctx, f.DB, f.env, model.Release{Variables: map[string]model.Value{"v": text(fmt.Sprint(i))}}, &releasedb.Base{})
		})
	}
	group.Wait()
	winner := slices.Index(errs, nil)
	for _, err := range slices.Delete(errs, winner, winner+1) {
		fails(t, "a loser", err, state.ErrStale)
	}
	equal(t, "the variable", must(releasedb.LatestRelease(ctx, f.DB, f.env)).Variables["v"], text(fmt.Sprint(winner)))

	before := dump(t, f.DB)
	_, _, err := releasedb.AddRelease(ctx, f.DB, f.env, model.Release{Variables: map[string]model.Value{"w": text("new")}}, &releasedb.Base{})
	fails(t, "a late one", err, state.ErrStale)
	equal(t, "the tables", dump(t, f.DB), before)
}

func TestProgressSupersedesOnlyUnfinishedReleases(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	for range 6 {
		addRelease(t, f, nil, nil)
	}
	for _, progress := range []model.Progress{
		{Release: 1, Status: model.ReleaseDeployed}, {Release: 2, Status: model.ReleaseFailed},
		{Release: 3, Status: model.ReleaseWaiting}, {Release: 5, Status: model.ReleaseWaiting},
	} {
		ok(t, f.Commit(ctx, &model.Commit{Progress: &progress}))
	}
	for i, want := range []model.ReleaseStatus{"deployed", "failed", "superseded", "superseded", "waiting", "deploying"} {
		equal(t, fmt.Sprint("release ", i+1), must(releasedb.GetReleaseState(ctx, f.DB, f.env, i+1)).Status, want)
	}
	fails(t, "release 7", errOf(releasedb.GetReleaseState(ctx, f.DB, f.env, 7)), errors.NotFound)
}

func TestRequestsWaitUntilACommitIsDoneWithThem(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	var all []model.Request
	for i := range int64(3) {
		request := model.Request{ID: i + 1, Kind: model.RequestDeploy, Address: "x.a", Approve: true, Actor: "admin"}
		_, _, err := releasedb.AddRequest(ctx, f.DB, f.env, request)
		ok(t, err)
		all = append(all, request)
	}
	equal(t, "all", must(releasedb.Requests(ctx, f.DB, f.env, 0)), all)
	equal(t, "after the second", must(releasedb.Requests(ctx, f.DB, f.env, 2)), all[2:])
	ok(t, f.Commit(ctx, &model.Commit{Progress: &model.Progress{Request: 1}}))
	equal(t, "once the first is done with", must(releasedb.Requests(ctx, f.DB, f.env, 0)), all[1:])
}

func TestAnImportIsKeptUntilDoneWithAndOutdatesPlans(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	all := []model.Request{
		{ID: 1, Kind: model.RequestAdopt, Adopted: []model.Resource{newResource("x.a")}},
		{ID: 2, Kind: model.RequestImport, Address: "x.b", ImportID: "user:password"},
	}
	for _, request := range all {
		_, _, err := releasedb.AddRequest(ctx, f.DB, f.env, request)
		ok(t, err)
	}
	equal(t, "the requests", must(releasedb.Requests(ctx, f.DB, f.env, 0)), all)

	commit := &model.Commit{Resources: all[0].Adopted, Progress: &model.Progress{Request: 1, Warnings: []string{"low"}, Destroyed: 3}}
	ok(t, f.Commit(ctx, commit))
	equal(t, "the snapshot", must(resourcedb.Snapshot(ctx, f.DB, f.env)), model.Snapshot{Resources: commit.Resources, Progress: *commit.Progress})
	equal(t, "the requests with a load", must(pg.List(ctx, f.DB, "", pgx.RowTo[int], `SELECT id FROM requests WHERE sealed IS NOT NULL`)), []int{2})

	_, _, err := releasedb.AddRelease(ctx, f.DB, f.env, model.Release{}, &releasedb.Base{})
	fails(t, "a plan from before the import", err, state.ErrStale)
	_, _, err = releasedb.AddRelease(ctx, f.DB, f.env, model.Release{}, new(releasedb.BaseOf(must(f.Environment(ctx, f.env)))))
	ok(t, err)
}

func TestBuildsAreKeptPerEnvironmentNewestFirst(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	const source = "hashicorp/tls"
	schema := &model.ProviderSchema{Resources: model.Types{
		"tls_key": &model.Schema{Block: &model.Block{Attributes: map[string]*model.Attribute{"pem": {Type: cty.List(cty.String)}}}},
	}}
	for _, version := range []string{"1.9.0", "1.10.0", "1.10.0-beta", "1.9.0"} {
		ok(t, releasedb.AddBuild(ctx, f.DB, f.env, model.ProviderBuild{Source: source, Version: version, Build: "of " + version, Schema: schema}))
	}
	equal(t, "builds", pg.Column(must(releasedb.Builds(ctx, f.DB, f.env, source)), func(b model.ProviderBuild) string { return b.Version }),
		[]string{"1.10.0", "1.10.0-beta", "1.9.0"})

	first := must(releasedb.GetBuild(ctx, f.DB, f.env, source, "of 1.9.0"))
	if ty := first.Schema.Resources.Get("tls_key").Block.Attributes["pem"].Type; !ty.Equals(cty.List(cty.String)) {
		t.Errorf("the attribute's type is %#v", ty)
	}
	ok(t, releasedb.AddBuild(ctx, f.DB, f.env, model.ProviderBuild{Source: source, Version: "2.0.0", Build: "of 1.9.0"}))
	if again := must(releasedb.GetBuild(ctx, f.DB, f.env, source, "of 1.9.0")); again.Schema != first.Schema || again.Version != "2.0.0" {
		t.Errorf("read again: %+v", again)
	}
	fails(t, "a new build without a schema", releasedb.AddBuild(ctx, f.DB, f.env, model.ProviderBuild{Source: source, Build: "new"}), errors.NotValid)
	fails(t, "in another environment", errOf(releasedb.GetBuild(ctx, f.DB, must(f.CreateEnvironment(ctx, "other")).ID, source, "of 1.9.0")), errors.NotFound)
}

func TestRemovingAnEnvironmentLeavesOnlyWhatOthersHold(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	kept := addRelease(t, f, map[string]string{"main.tf": "shared"}, nil)
	before := dump(t, f.DB)

	must(f.CreateEnvironment(ctx, "other"))
	other := fixture{DB: f.DB, owned: own(t, f.DB, "other")}
	sums := []string{kept.Manifest.Files[0].SHA256}
	equal(t, "what only another environment holds", must(releasedb.MissingFiles(ctx, f.DB, other.env, append(sums, sums...))), sums)
	addRelease(t, other, map[string]string{"main.tf": "shared", "own.tf": "its own"}, nil)
	equal(t, "after an upload", must(releasedb.MissingFiles(ctx, f.DB, other.env, sums)), nil)
	c := fullCommit("value")
	ok(t, other.Commit(ctx, c))

	fails(t, "the default environment", f.RemoveEnvironment(ctx, f.env), state.ErrInUse)
	fails(t, "with resources", f.RemoveEnvironment(ctx, other.env), state.ErrInUse)
	ok(t, other.Commit(ctx, &model.Commit{Removed: []model.ResourceID{c.Resources[0].ID, c.Resources[1].ID}}))
	ok(t, f.RemoveEnvironment(ctx, other.env))
	fails(t, "its scheduler", other.Commit(ctx, c), state.ErrDeposed)
	_, _, err := releasedb.AddRelease(ctx, f.DB, other.env, kept, nil)
	fails(t, "a release", err, errors.NotFound)

	lease := regexp.MustCompile(`\(one,.*`)
	equal(t, "the tables", lease.ReplaceAllString(dump(t, f.DB), ""), lease.ReplaceAllString(before, ""))
}
