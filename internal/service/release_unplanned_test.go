package service

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

func TestAForgottenVariableWithholdsTheApproval(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	without := f.draft(`variable "names" { default = "" }`)
	with := without
	with.Variables = map[string]model.Value{"names": value(cty.StringVal("a"))}
	expect := func(what string, draft deploy.Draft, want string) {
		t.Helper()
		notes := must(f.Deploy.CreateRelease(ctx, f.admin, "", draft)).Findings.Notes
		equal(t, what, must(releasedb.LatestRelease(ctx, f.db, f.env)).Approval, model.Approval{All: true, Withheld: want, Refresh: draft.Refresh})
		if said := strings.Join(notes, ""); !strings.HasSuffix(said, want) || (said == "") != (want == "") {
			t.Errorf("%s: the notes are %q", what, notes)
		}
	}
	const forgotten = "it leaves out the variable names, which release 2 set"
	expect("the first", without, "")
	expect("one that sets it", with, "")
	expect("one that forgets it", without, forgotten)
	expect("the same again", without, forgotten)
	f.commit(model.Commit{Progress: progress(4, model.ReleaseDeployed)})
	without.Refresh = true
	expect("after that was approved", without, "")

	for what, draft := range map[string]deploy.Draft{"a rollback": {Rollback: 1}, "a destroy": {Destroy: true}, "one that declares it no more": f.draft("")} {
		expect("one that sets it again", with, "")
		expect(what, draft, "")
	}
}

func TestAReleaseYieldsOnlyToAnotherUsersThatIsDeploying(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	draft := f.draft("")
	draft.Yield = true
	must(f.Deploy.CreateRelease(ctx, f.admin, "", draft))
	must(f.Deploy.CreateRelease(ctx, f.admin, "", draft))
	_, _, err := releasedb.AddRelease(ctx, f.db, f.env, model.Release{Manifest: draft.Manifest, Author: "dana"}, nil)
	ok(t, err)
	fails(t, errOf(f.Deploy.CreateRelease(ctx, f.admin, "", draft)), state.ErrStale, "release 3 by dana is still deploying")
	f.commit(model.Commit{Progress: progress(3, model.ReleaseWaiting)})
	equal(t, "the release after it", must(f.Deploy.CreateRelease(ctx, f.admin, "", draft)).Number, 4)
}
