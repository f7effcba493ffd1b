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

	"github.com/reeve/reeve/internal/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testenv"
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
	if err := listSource(); err != nil {
		return "", errors.Annotate(err, "listing the source")
	}
	binary := filepath.Join(binaryDir, "reeve")
	return binary, Build(binary)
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

// Build builds reeve at a path, with more flags for the go command.
func Build(binary string, flags ...string) error {
	args := []string{"build", "-race=" + strconv.FormatBool(racing() && !Unraced), "-buildvcs=false", "-ldflags=-w", "-o", binary}
	cmd := exec.Command("go", slices.Concat(args, flags, []string{"./cmd/reeve"})...)
	cmd.Dir = testenv.Root()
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
