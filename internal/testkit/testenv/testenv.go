// Package testenv gives tests the programs that they run. It builds this project's own
// into bin/test. `make test` installs the others into .tools, and a test that lacks one
// fails and says so.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// root is found before any test can change the working directory. The path of this
// file would not do, since -trimpath drops it.
var root = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Root returns the root of the source tree.
func Root() string { return root }

// Program returns the path of a program in .tools/bin.
func Program(t testing.TB, name string) string {
	t.Helper()
	return installed(t, "bin", name)
}

// Providers returns a filesystem mirror of real providers.
func Providers(t testing.TB) string {
	t.Helper()
	return installed(t, "providers")
}

func installed(t testing.TB, parts ...string) string {
	t.Helper()
	path := filepath.Join(Root(), ".tools", filepath.Join(parts...))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v; `make test` installs it", err)
	}
	return path
}
