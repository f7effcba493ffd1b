package service

import (
	"fmt"
	"strings"
	"testing"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/state/releasedb"
)

func TestAReleaseIsStoredWithItsBuilds(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.tree.builds = map[model.ProviderSource]model.ProviderBuild{"hashicorp/null": {
		Source: "hashicorp/null", Version: "3.0.0", Build: "abc",
		Schema: &model.ProviderSchema{Config: &model.Block{}, Resources: model.Types{"null_resource": &model.Schema{Block: &model.Block{}}}},
	}}
	draft := f.draft(`
		variable "v" {}
		resource "null_resource" "a" {}
		resource "tls_private_key" "b" { algorithm = var.v }`)
	draft.Variables, draft.Message = map[string]model.Value{"v": value(cty.StringVal("RSA"))}, "why"
	released := must(f.Deploy.CreateRelease(ctx, f.admin, "", draft))
	equal(t, "unchecked providers", released.Findings.Unchecked, []model.ProviderSource{"hashicorp/tls"})
	if notes := strings.Join(released.Findings.Notes, "\n"); !strings.Contains(notes, "no agent is connected") {
		t.Errorf("the notes are %q", notes)
	}
	stored := must(releasedb.LatestRelease(ctx, f.db, f.env))
	equal(t, "the seed's length", len(stored.Seed), 32)
	equal(t, "the release", stored, model.Release{
		SeesGenerated: true,
		Number:        1, Manifest: draft.Manifest, Variables: draft.Variables, Providers: map[model.ProviderSource]string{"hashicorp/null": "abc"},
		Seed: stored.Seed, Created: stored.Created, Workspace: "default", Approval: model.Approval{All: true}, Author: "admin", Message: "why",
	})

	equal(t, "the destroy", must(f.Deploy.CreateRelease(ctx, f.admin, "", deploy.Draft{Destroy: true})).Number, 2)
	equal(t, "its files", must(releasedb.LatestRelease(ctx, f.db, f.env)).Manifest.Files, nil)
}

func TestARefusedReleaseChangesNothing(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.release()
	before := must(f.db.Environment(ctx, f.env))

	good, needsValue := f.draft(`locals { a = 1 }`), f.draft(`variable "v" {}`)
	for words, draft := range map[string]deploy.Draft{
		"main.tf":          f.draft(`resource "terraform_data" {`),
		"local.nothing":    f.draft(`output "a" { value = local.nothing }`),
		"colour":           f.draft(`resource "terraform_data" "a" { colour = 1 }`),
		`"v"`:              needsValue,
		"reeve destroy":    {},
		"has no files and": {Destroy: true, Manifest: good.Manifest},
		"not uploaded":     {Manifest: bundle.FromFiles(".", map[string]string{"main.tf": "# new"}).Manifest},
		"../main.tf":       {Manifest: model.Manifest{Root: ".", Files: []model.File{{Path: "../main.tf", SHA256: good.Manifest.Files[0].SHA256}}}},
	} {
		fails(t, errOf(f.Deploy.CreateRelease(ctx, f.admin, "", draft)), errors.NotValid, words)
		fails(t, errOf(f.Deploy.PlanRelease(ctx, f.admin, "", draft)), errors.NotValid, words)
	}
	ok(t, errOf(f.Deploy.Validate(ctx, f.admin, "", needsValue)))
	equal(t, "the environment", must(f.db.Environment(ctx, f.env)), before)

	must(f.Deploy.CreateEnvironment(ctx, f.admin, "other"))
	fails(t, errOf(f.Deploy.CreateRelease(ctx, f.admin, "other", good)), errors.NotValid, "not uploaded")
}

func TestARequestNeedsAResource(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.commit(model.Commit{Resources: []model.Resource{resource(`x.conf["a"]`, "default", model.Failed)}})
	submit := func(r deploy.Request) error { return errOf(f.Deploy.SubmitRequest(ctx, f.admin, "", r)) }
	fails(t, submit(deploy.Request{Kind: model.RequestDeploy, Address: "x.con"}), errors.NotFound, "no resource x.con")
	fails(t, submit(deploy.Request{Kind: model.RequestDeploy, Address: "x.conf[a]"}), errors.NotValid, "not an address")
	fails(t, submit(deploy.Request{Kind: "reboot"}), errors.NotValid, "deploy, repair")
	fails(t, submit(deploy.Request{Kind: model.RequestRepair, Approve: true}), errors.NotValid, "only a deploy")
	ok(t, submit(deploy.Request{Kind: model.RequestDeploy, Address: " x.conf ", Approve: true}))
	equal(t, "requests", must(releasedb.Requests(ctx, f.db, f.env, 0)),
		[]model.Request{{ID: 1, Kind: model.RequestDeploy, Address: "x.conf", Approve: true, Actor: "admin"}})
}

// BenchmarkCreateRelease changes one value among 1,000 resources.
func BenchmarkCreateRelease(b *testing.B) {
	f := newFixture(b)
	draft := f.draft(`
		variable "v" {}
		resource "terraform_data" "a" {
		  count = 1000
		  input = count.index == 0 ? var.v : "same"
		}`)
	for i := 0; b.Loop(); i++ {
		draft.Variables = map[string]model.Value{"v": value(cty.StringVal(fmt.Sprint(i)))}
		must(f.Deploy.CreateRelease(b.Context(), f.admin, "", draft))
	}
}
