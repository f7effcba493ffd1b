// Package hosttest holds what the tests of the host types share.
package hosttest

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
	"testing"

	"go.uber.org/goleak"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/security/seal"
)

// Main is the TestMain of these packages. Its strict umask shows any mode that wrongly depends on one.
func Main(m *testing.M) {
	syscall.Umask(0o077)
	goleak.VerifyTestMain(m)
}

// Must ends the test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write writes a private file.
func Write(t *testing.T, path, content string) {
	t.Helper()
	Must(t, os.WriteFile(path, []byte(content), 0o600))
}

// Holds checks the content of a file.
func Holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %q, want %q; %v", path, got, want, err)
	}
}

// NewHandler returns the handler of the host types, without a supervisor.
func NewHandler(t *testing.T, workDir string) handler.Handler {
	key, err := seal.NewKey()
	Must(t, err)
	return host.New(workDir, nil, files.NewCopies(t.TempDir(), key))
}

// StartAgent runs the test again in another process, which calls act in dir. It
// returns a function that kills that process, or nil in the process itself.
func StartAgent(t *testing.T, dir string, act func(dir string)) (kill func()) {
	if dir := os.Getenv("TEST_AGENT_DIR"); dir != "" {
		act(dir)
		return nil
	}
	agent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	agent.Env = append(os.Environ(), "TEST_AGENT_DIR="+dir, "TMPDIR="+t.TempDir())
	Must(t, agent.Start())
	kill = sync.OnceFunc(func() { _, _ = agent.Process.Kill(), agent.Wait() })
	t.Cleanup(kill)
	return kill
}

// New returns a resource of a host type that has no object yet.
func New(t *testing.T, typeName string) *handlertest.Resource {
	return handlertest.New(t, NewHandler(t, "/"), typeName)
}

// WantThere checks whether anything is at a path.
func WantThere(t *testing.T, path string, want bool) {
	t.Helper()
	if _, err := os.Lstat(path); (err == nil) != want || err != nil && !resource.IsMissing(err) {
		t.Fatalf("%s: exists is %t; %v", path, err == nil, err)
	}
}
