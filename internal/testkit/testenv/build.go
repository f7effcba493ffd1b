package testenv

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
	"github.com/juju/errors"
)

// Reeve returns the path of the reeve binary. It has the race detector if the test has.
func Reeve(t testing.TB) string {
	t.Helper()
	info, ok := debug.ReadBuildInfo()
	if ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return buildOnce(t, "cmd/reeve", "-race")
	}
	return Build(t, "cmd/reeve")
}

// Build returns the path of a program that is built from a folder of the source tree.
// All test packages share it, so a run of the tests links it once at most.
func Build(t testing.TB, folder string) string {
	t.Helper()
	return buildOnce(t, folder)
}

var built = struct {
	sync.Mutex
	results map[string]error // by the binary's path
}{results: map[string]error{}}

func buildOnce(t testing.TB, folder string, flags ...string) string {
	t.Helper()
	// As in bin/test/cmd/reeve-race/reeve.
	binary := filepath.Join(Root(), "bin", "test", folder+strings.Join(flags, ""), filepath.Base(folder))
	built.Lock()
	defer built.Unlock()
	err, done := built.results[binary]
	if !done {
		err = buildShared(binary, append(flags, "./"+folder))
		built.results[binary] = err
	}
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// buildShared takes turns with other test packages. The go command links nothing if it
// finds the binary up to date.
func buildShared(binary string, args []string) error {
	if err := os.MkdirAll(filepath.Dir(binary), 0o755); err != nil {
		return errors.Trace(err)
	}
	lock := flock.New(binary + ".lock")
	if err := lock.Lock(); err != nil {
		return errors.Trace(err)
	}
	defer lock.Close()
	return GoBuild(nil, append([]string{"-o", binary}, args...)...)
}

// GoBuild runs go build at the root of the source tree, with more variables and arguments.
func GoBuild(env []string, args ...string) error {
	if err := listSource(); err != nil {
		return errors.Annotate(err, "listing the source")
	}
	cmd := exec.Command("go", append([]string{"build", "-buildvcs=false", "-ldflags=-s -w"}, args...)...)
	cmd.Dir, cmd.Env = Root(), append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	return errors.Annotatef(err, "go build: %s", output)
}

// listSource lists every folder of source. The go command notes what a test has listed, so
// it will not reuse the test's result after a change to a program that the test only runs.
func listSource() error {
	return fs.WalkDir(os.DirFS(Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || name == "." {
			return err
		}
		if name == "bin" || strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return nil
	})
}
