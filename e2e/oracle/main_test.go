// Package oracle holds Reeve to what the real OpenTofu does: both apply the same
// configurations, and each takes over the other's state.
package oracle

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testenv"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// mirrors returns the only places from which either program takes providers.
func mirrors(t *testing.T) []string {
	return []string{testenv.Providers(t), testprovider.Install(t), testprovider.InstallLegacy(t)}
}

func newTofu(t *testing.T, dir string) *rig.Tofu {
	t.Helper()
	return rig.NewTofu(t, dir, mirrors(t))
}

// dev makes its test parallel, and returns a rig in which `reeve dev` runs.
func dev(t *testing.T) *rig.Rig {
	t.Helper()
	t.Parallel()
	r := rig.New(t)
	r.Setenv("REEVE_PROVIDER_DIR", strings.Join(mirrors(t), string(os.PathListSeparator)))
	r.Dev("--database", postgrestest.URL(t))
	return r
}

// setenv sets variables, each given as NAME=VALUE.
func setenv(r *rig.Rig, variables ...string) {
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		r.Setenv(name, value)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
