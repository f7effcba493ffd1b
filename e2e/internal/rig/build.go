package rig

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// binaryDir is set by Main, before any test runs.
var binaryDir string

// Unraced builds reeve without the race detector, even if the tests have it. Set it before Main.
var Unraced bool

// Main runs a package's tests, and removes what they shared. Call it from TestMain.
func Main(m *testing.M) int {
	// These tests spend much of their time waiting. A -parallel flag is parsed later, and wins.
	err := flag.Set("test.parallel", strconv.Itoa(min(2*runtime.GOMAXPROCS(0), 12)))
	if err == nil {
		binaryDir, err = os.MkdirTemp("", "reeve-binary")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer os.RemoveAll(binaryDir)
	return postgrestest.Main(m)
}

var build = sync.OnceValues(func() (string, error) {
	if binaryDir == "" {
		return "", errors.New("TestMain must call rig.Main")
	}
	binary := filepath.Join(binaryDir, "reeve")
	return binary, Build(nil, "-race="+strconv.FormatBool(racing() && !Unraced), "-o", binary, "./cmd/reeve")
})

// Binary returns the path of the reeve that rigs run.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// Build runs go build at the project's root, with more variables and arguments.
func Build(env []string, args ...string) error {
	if err := listSource(); err != nil {
		return errors.Annotate(err, "listing the source")
	}
	cmd := exec.Command("go", append([]string{"build", "-buildvcs=false", "-ldflags=-w"}, args...)...)
	cmd.Dir, cmd.Env = testenv.Root(), append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	return errors.Annotatef(err, "building reeve: %s", output)
}

// racing reports whether the tests were built with the race detector.
func racing() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// listSource makes cached test results depend on the source of the binary, most of
// which the tests do not import.
func listSource() error {
	return fs.WalkDir(os.DirFS(testenv.Root()), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
}
