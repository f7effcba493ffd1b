package e2e

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// trusting returns a rig whose processes trust a server.
func trusting(t *testing.T, s *fetchtest.Server) *rig.Rig {
	r := rig.New(t)
	r.Setenv("SSL_CERT_FILE", s.CertificateFile)
	r.Setenv("GIT_SSL_CAINFO", s.CertificateFile)
	return r
}

func TestAFetchedModuleRunsOnADownloadedProvider(t *testing.T) {
	t.Parallel()
	s := fetchtest.NewServer(t)
	binary, err := provider.Find([]string{testenv.Providers(t)}, model.Requirement{Source: "hashicorp/local"})
	if err != nil {
		t.Fatal(err)
	}
	// A script stands for the package, which spares the test from compressing a real one.
	archive := fetchtest.Files{"terraform-provider-local_v1.2.3": fmt.Sprintf("#!/bin/sh\nexec '%s'\n", binary.Path)}.Zip(t)
	const folder = "/mirror/registry.opentofu.org/hashicorp/local/"
	s.Serve(folder+"index.json", []byte(`{"versions": {"1.2.3": {}, "9.0.0": {}}}`))
	s.Serve(folder+"1.2.3.json", fmt.Appendf(nil, `{"archives": {%q: {"url": %q}}}`, provider.Platform, s.Serve("/local.zip", archive)))
	repo := s.NewRepository("copier")
	repo.Commit(fetchtest.Files{"note.txt": "from the module", "main.tf": `
		variable "to" {}
		resource "local_file" "copy" {
		  source   = "${path.module}/note.txt"
		  filename = var.to
		}`})
	repo.Git("tag", "v1")
	module := s.PublishModule("acme/copier/any", "1.0.0", "git::"+repo.URL+"?ref=v1")

	r := trusting(t, s)
	r.Setenv("REEVE_PROVIDER_MIRROR", s.URL+"/mirror/")
	r.Dev("--database", postgrestest.URL(t))
	r.Agent("web", "--provider-cache", r.Path("web-cache"))
	r.Write("site/main.tf", fmt.Sprintf(`
		module "copier" {
		  source  = %q
		  version = "1.0.0"
		  to      = %q
		}
		resource "local_file" "far" {
		  content  = "far"
		  filename = %q
		  reeve { agent = "web" }
		}`, module, r.Path("copy.txt"), r.Path("far.txt")))
	lock := func(hash string) {
		r.Write("site/.terraform.lock.hcl", fmt.Sprintf("provider \"registry.opentofu.org/hashicorp/local\" {\nversion = \"1.2.3\"\nhashes = [%q]\n}", hash))
	}

	lock("zh:" + bundle.Sum(nil))
	wantMatch(t, "the refusal", r.Exits(3, "apply", "site", "--yes").Stderr, `matches no hash in \.terraform\.lock\.hcl`)
	same(t, "whether anything was made", r.Exists("copy.txt") || r.Exists("far.txt"), false)

	lock("zh:" + bundle.Sum(archive))
	r.Run("apply", "site", "--yes")
	same(t, "the files", []string{r.Read("copy.txt"), r.Read("far.txt")}, []string{"from the module", "far"})
	same(t, "whether the second agent used its own cache", r.Exists("web-cache/downloads"), true)

	s.Requests()
	before := len(r.Actions())
	r.Run("apply", "site", "--yes")
	same(t, "the requests of a second apply", s.Requests(), nil)
	same(t, "the number of actions", len(r.Actions()), before)
	entries, _ := os.ReadDir(r.Path("site"))
	same(t, "the number of files in the user's folder", len(entries), 2)
}

func TestOnlyAnAgentWithNoOtherPlaceAsksARegistry(t *testing.T) {
	t.Parallel()
	s := fetchtest.NewServer(t)
	r := trusting(t, s)
	r.Write("site/main.tf", fmt.Sprintf("terraform {\nrequired_providers {\nx = { source = \"%s/acme/x\" }\n}\n}\nresource \"x_y\" \"z\" {}", s.Host))
	database := postgrestest.URL(t)

	dev := r.Dev("--database", database)
	wantMatch(t, "the reason", r.Exits(3, "apply", "site", "--yes").Stderr, "is not installed: looked in")
	same(t, "the requests", s.Requests(), nil)
	dev.Stop()

	r.Setenv("REEVE_PROVIDER_DIR", "")
	r.Dev("--database", database)
	wantMatch(t, "the reason", r.Exits(3, "apply", "site", "--yes").Stderr, "does not have it; check its source")
	same(t, "whether the registry was asked", slices.Contains(s.Requests(), "/providers/acme/x/versions"), true)
}

func TestAnotherEnvironmentsDownloadUpgradesNoProvider(t *testing.T) {
	t.Parallel()
	s := fetchtest.NewServer(t)
	r := trusting(t, s)
	binary := try(provider.Find([]string{testenv.Providers(t)}, model.Requirement{Source: "hashicorp/null"})).in(t)
	const folder = "/mirror/registry.opentofu.org/hashicorp/null/"
	s.Serve(folder+"index.json", []byte(`{"versions": {"1.0.0": {}, "2.0.0": {}}}`))
	for _, version := range []string{"1.0.0", "2.0.0"} {
		script := fmt.Sprintf("#!/bin/sh\ntouch '%s'\nexec '%s'\n", r.Path("ran-"+version), binary.Path)
		archive := s.Serve("/"+version+".zip", fetchtest.Files{"terraform-provider-null_v" + version: script}.Zip(t))
		s.Serve(folder+version+".json", fmt.Appendf(nil, `{"archives": {%q: {"url": %q}}}`, provider.Platform, archive))
	}
	r.Setenv("REEVE_PROVIDER_MIRROR", s.URL+"/mirror/")
	r.Dev("--database", postgrestest.URL(t))
	r.Run("env", "create", "other")
	apply := func(environment, versions string) {
		r.Write("site/main.tf", fmt.Sprintf(`
			terraform {
			  required_providers { null = { version = %q } }
			}
			resource "null_resource" "a" { triggers = { versions = %[1]q } }`, versions))
		r.Run("apply", "site", "--yes", "-e", environment)
	}
	apply("default", "1.0.0")
	apply("other", "2.0.0")
	check(t, os.Remove(r.Path("ran-2.0.0")))
	apply("default", ">= 1")
	same(t, "whether the newer version ran", r.Exists("ran-2.0.0"), false)
	apply("default", ">= 2")
	same(t, "whether it ran once it was asked for", r.Exists("ran-2.0.0"), true)
}
