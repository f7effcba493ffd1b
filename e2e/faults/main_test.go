//go:build linux

package faults

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/juju/errors"
	"golang.org/x/sys/unix"

	"github.com/reeve/reeve/e2e/internal/history"
	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/spawn"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

var (
	faultsFlag = flag.Int("faults", 0, "how many faults to inject; 0 for a short run")
	seedFlag   = flag.Uint64("seed", 0, "the seed of the releases and faults; 0 for a random one")
	onlyFlag   = flag.String("only", "", "a regular expression for the kinds of fault to inject")
)

// planVariable makes the test binary carry out a plan instead of running tests.
const planVariable = "FAULTS_PLAN"

// plan describes one run.
type plan struct {
	Seed   uint64
	Faults int
	// Round is how many faults come between two rests.
	Round        int
	Only         string // a regular expression for the kinds of fault
	Environments int
	// Brief leaves out the faults that outlast a lease.
	Brief bool
	// Timeout is how long a rest waits for convergence.
	Timeout time.Duration
	// FullDatabase puts the database on a small disk, and fills that in place of all other faults.
	FullDatabase bool

	programs
	Dir, PostgresBin string
}

// report is what came of a run.
type report struct {
	Violations []history.Violation
	// Crashes holds the panics, races and exits that no fault called for.
	Crashes []string
	Faults  map[string]int // by kind
	Work    map[string]int
	Took    time.Duration
	// SlowestRest is the longest that convergence took.
	SlowestRest time.Duration
	// Answers holds what a controller said under FullDatabase.
	Answers answers
}

func TestMain(m *testing.M) {
	encoded := os.Getenv(planVariable)
	if encoded == "" {
		os.Exit(rig.Main(m))
	}
	if err := carryOut(encoded); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// execute carries out a plan in new namespaces. There it can mount, and can reach no
// port but its own. The run's folder is kept if the test fails.
func execute(t *testing.T, p plan) (r report) {
	t.Helper()
	p.Seed = cmp.Or(*seedFlag, 1+rand.Uint64N(1e9))
	p.PostgresBin = filepath.Dir(testenv.Program(t, "postgres"))
	var err error
	p.Dir, err = os.MkdirTemp("", "faults")
	check(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the seed was %d (-seed), and the logs are kept in %s", p.Seed, p.Dir)
		} else {
			check(t, os.RemoveAll(p.Dir))
		}
	})
	t.Logf("seed %d, in %s", p.Seed, p.Dir)

	encoded, err := json.Marshal(p)
	check(t, err)
	cmd := exec.Command(os.Args[0])
	cmd.Env = []string{planVariable + "=" + string(encoded), "PATH=" + os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0"}
	cmd.Stdout, cmd.Stderr = t.Output(), t.Output()
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}},
	}
	check(t, errors.Annotate(spawn.Start(cmd), "entering a user namespace, which this test needs"))
	check(t, cmd.Wait())
	data, err := os.ReadFile(filepath.Join(p.Dir, "report.json"))
	check(t, err)
	check(t, json.Unmarshal(data, &r))
	return r
}

func carryOut(encoded string) error {
	var p plan
	if err := json.Unmarshal([]byte(encoded), &p); err != nil {
		return err
	}
	if err := syscall.Mount("", "/", "", syscall.MS_REC|syscall.MS_PRIVATE, ""); err != nil {
		return errors.Annotate(err, "making mounts private")
	}
	if err := raiseLoopback(); err != nil {
		return errors.Annotate(err, "bringing up the loopback interface")
	}
	r, err := run(p)
	if err != nil {
		return err
	}
	return writeJSON(filepath.Join(p.Dir, "report.json"), r)
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

func writeJSON[T report | history.History](path string, value T) error {
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}
