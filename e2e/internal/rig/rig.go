// Package rig runs the real reeve binary for a test: servers and commands, each as a
// process of its own, on free loopback ports and in a folder that goes with the test.
//
//	func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
//
//	r := rig.New(t)
//	r.Dev("--database", postgrestest.URL(t)) // or without, for a private server
//	r.Write("site/main.tf", `...`)
//	r.Run("apply", "site", "--yes")
//
// Whatever goes wrong fails the test, as does a panic in any process. Under go test -race
// the binary has the race detector too, and a race fails it as well. When the test ends
// its processes are stopped, and their output is shown if it failed.
// Use a Rig only from the goroutine of its test.
package rig

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/testkit/testenv"
)

// timeout only turns a hang into a failure.
const timeout = 90 * time.Second

// Rig is one controller's data folder, and the processes around it.
type Rig struct {
	// Dir is the working directory of every process. The controller's data is in "data".
	Dir string

	t         testing.TB
	binary    string
	env       []string
	processes []*Process // in the order of their starts
	agents    int
}

// New returns a rig in which nothing runs yet.
func New(t testing.TB) *Rig {
	t.Helper()
	r := &Rig{t: t, binary: testenv.Reeve(t)}
	var err error
	// The path of t.TempDir can be too long for the sockets below it.
	r.Dir, err = os.MkdirTemp("", "rig")
	r.check(err)
	t.Cleanup(r.close)
	r.check(os.Mkdir(r.Path("tmp"), 0o700))
	// An agent with no folder of providers would go to the public registry.
	r.check(os.Mkdir(r.Path("no-providers"), 0o700))
	r.env = []string{
		"REEVE_PROVIDER_DIR=" + r.Path("no-providers"),
		"PATH=" + filepath.Dir(testenv.Program(t, "postgres")) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + r.Path("home"),
		"TMPDIR=" + r.Path("tmp"),
		"REEVE_DATA=" + r.Path("data"),
		"REEVE_LISTEN=127.0.0.1:0",
		"REEVE_ADMIN_LISTEN=127.0.0.1:0",
		"GORACE=atexit_sleep_ms=0",
	}
	return r
}

// close runs after every process has ended.
func (r *Rig) close() {
	if err := os.RemoveAll(r.Dir); err != nil {
		r.t.Error(err)
	}
	for _, p := range r.processes {
		// A command that only answered a question would bury the rest.
		answered := p.cmd.ProcessState.Success() && p.stderr.String() == ""
		if r.t.Failed() && !answered {
			r.t.Logf("%s (%s):\n%s", p, p.cmd.ProcessState, p.Log())
		}
	}
}

func (r *Rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// Setenv sets a variable for the processes that start from now on. They inherit
// only PATH from the test.
func (r *Rig) Setenv(name, value string) { r.env = append(slices.Clip(r.env), name+"="+value) }

// Path returns the absolute path of a name in Dir. A name that is absolute stays as it is.
func (r *Rig) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.Dir, name)
}

// Write creates or replaces a file, and its parents.
func (r *Rig) Write(name, content string) {
	r.t.Helper()
	r.check(os.MkdirAll(filepath.Dir(r.Path(name)), 0o755))
	r.check(os.WriteFile(r.Path(name), []byte(content), 0o644))
}

// Read returns the content of a file, which must exist.
func (r *Rig) Read(name string) string {
	r.t.Helper()
	content, err := os.ReadFile(r.Path(name))
	r.check(err)
	return string(content)
}

// Exists reports whether there is anything at a name.
func (r *Rig) Exists(name string) bool {
	_, err := os.Lstat(r.Path(name))
	return err == nil
}

// Eventually waits until a condition holds. what completes "waiting until".
func (r *Rig) Eventually(what string, holds func() bool) {
	r.t.Helper()
	deadline := time.Now().Add(timeout)
	// The pause grows, since a condition may well cost a process.
	for pause := 5 * time.Millisecond; !holds(); pause = min(2*pause, 300*time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(pause)
	}
}

// Transcript returns all that the processes have printed so far.
func (r *Rig) Transcript() string {
	var all []byte
	for _, p := range r.processes {
		all = append(all, p.Log()...)
	}
	return string(all)
}
