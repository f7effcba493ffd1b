package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
)

func loadLocked(source, lock string) (*config.Config, error) {
	return config.NewLoader().Load(bundle.FromFiles(".", map[string]string{
		"main.tf": fmt.Sprintf("terraform {\nrequired_providers {\nx = { source = %q, version = \"~> 1.0\" }\n}\n}\nprovider \"x\" {}", source),

		".terraform.lock.hcl": lock,
	}))
}

func lockEntry(source, version, hashes string) string {
	return fmt.Sprintf("provider %q {\nversion = %q\nconstraints = \"~> 1.0\"\nhashes = [%s]\n}\n", source, version, hashes)
}

func TestLockFile(t *testing.T) {
	const tofu, terraform = "registry.opentofu.org/", "registry.terraform.io/"
	for _, c := range []struct{ source, lock, want string }{
		{"acme/x", lockEntry(tofu+"acme/x", "1.2.0", `"h1:a", "zh:b"`) + lockEntry(tofu+"acme/unused", "1.0.0", ""), "[{acme/x ~> 1.0, 1.2.0 [h1:a zh:b]}]"},
		{"acme/x", lockEntry(terraform+"acme/x", "1.2.0", `"h1:a"`), "1.2.0 [h1:a]}"},
		{"hashicorp/x", lockEntry(terraform+"hashicorp/x", "1.2.0", `"h1:a"`), "1.2.0 []}"},
		{"acme/x", lockEntry(tofu+"acme/x", "1.2.0", `"h1:a"`) + lockEntry(terraform+"acme/x", "1.1.0", `"h1:b"`), "~> 1.0, 1.2.0 [h1:a]}"},
		{"acme/x", lockEntry(tofu+"acme/x", "2.0.0", ""), ".terraform.lock.hcl:2:1: Locked version is not allowed"},
		{"acme/x", lockEntry(tofu+"acme/x", ">= 1", ""), "Invalid lock file entry"},
		{"acme/x", lockEntry(tofu+"acme/x", "1.2.0", `null`), "Invalid hashes"},
	} {
		loaded, err := loadLocked(c.source, c.lock)
		got := fmt.Sprint(err)
		if err == nil {
			got = ""
			for _, r := range loaded.Requirements() {
				got += fmt.Sprintf("{%s %s %s}", r.Source, r.Constraint, r.Hashes)
			}
			got = "[" + got + "]"
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s\n  got  %s\n  want %s", c.lock, got, c.want)
		}
	}
}

func TestANewHashReachesTheProvidersConfiguration(t *testing.T) {
	e := eval.NewEvaluator(func(model.Address) eval.ResourceState { return eval.ResourceState{} })
	builds := map[model.ProviderSource]model.ProviderBuild{
		"acme/x": {Source: "acme/x", Version: "1.2.0", Build: "b", Schema: &model.ProviderSchema{Config: &model.Block{}}},
	}
	for _, hash := range []string{"h1:a", "h1:b"} {
		loaded, err := loadLocked("acme/x", lockEntry("registry.opentofu.org/acme/x", "1.2.0", `"`+hash+`"`))
		if err != nil {
			t.Fatal(err)
		}
		e.SetRelease(loaded, eval.Inputs{Builds: builds})
		if providers := e.Changes().Providers; len(providers) != 1 || fmt.Sprint(providers[0].Hashes) != "["+hash+"]" {
			t.Errorf("with %s: %v", hash, providers)
		}
	}
}
