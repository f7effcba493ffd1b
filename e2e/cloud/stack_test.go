//go:build cloud

package cloud

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// stack is a `reeve dev` of one test, and the configuration in its folder "site".
type stack struct {
	*rig.Rig
	t   testing.TB
	env []string // what providers need to find their servers
	dev *rig.Server
}

// mirrors returns the only places from which either program takes providers.
func mirrors(t testing.TB) []string {
	t.Helper()
	return []string{tool(t, "cloud-providers"), testenv.Providers(t)}
}

// prepareStack returns a stack in which nothing runs yet. Each variable is NAME=VALUE.
func prepareStack(t testing.TB, env ...[]string) *stack {
	t.Helper()
	s := &stack{Rig: rig.New(t), t: t, env: slices.Concat(env...)}
	s.Setenv("REEVE_PROVIDER_DIR", strings.Join(mirrors(t), string(os.PathListSeparator)))
	for _, variable := range s.env {
		name, value, _ := strings.Cut(variable, "=")
		s.Setenv(name, value)
	}
	return s
}

// newStack returns a stack that is ready for a release.
func newStack(t testing.TB, env ...[]string) *stack {
	t.Helper()
	s := prepareStack(t, env...)
	s.dev = s.Dev("--database", postgrestest.URL(t))
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("at the end:\n%s\n%s", s.Try("resource", "list").Stdout, s.Try("action", "list", "--limit", "20").Stdout)
		}
	})
	return s
}

// tofu returns an OpenTofu that works in one of the stack's folders, on the same servers.
func (s *stack) tofu(folder string) *rig.Tofu {
	s.t.Helper()
	return rig.NewTofu(s.t, s.Path(folder), mirrors(s.t)).With(s.env...)
}

// copyIn makes a folder's files the configuration.
func (s *stack) copyIn(dir string) {
	s.t.Helper()
	check(s.t, os.CopyFS(s.Path("site"), os.DirFS(dir)))
}

// replace edits a file of the configuration, which must have the old text exactly once.
func (s *stack) replace(file, old, with string) {
	s.t.Helper()
	text := s.Read("site/" + file)
	same(s.t, "how often "+file+" has "+old, strings.Count(text, old), 1)
	s.Write("site/"+file, strings.Replace(text, old, with, 1))
}

// release makes a text the whole configuration, and deploys it.
func (s *stack) release(config string, flags ...string) {
	s.t.Helper()
	s.Write("site/main.tf", config)
	s.apply(flags...)
}

func (s *stack) apply(flags ...string) {
	s.t.Helper()
	s.Run(append([]string{"apply", "site", "--yes"}, flags...)...)
}

func (s *stack) output(name string) string {
	s.t.Helper()
	return s.Run("output", "--raw", name)
}

// newestRelease returns that release's number.
func (s *stack) newestRelease() string {
	s.t.Helper()
	return strconv.Itoa(rig.JSON[[]struct{ Number int }](s.Rig, "release", "list")[0].Number)
}
