package e2e

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// cancel ends a resource's running action, and returns what the command prints.
func (s *site) cancel(address string) string {
	s.t.Helper()
	for _, action := range s.Actions() {
		if action.Address == address && action.Status == "deploying" {
			return s.Run("action", "cancel", action.ID[:8])
		}
	}
	s.t.Fatalf("%s has no running action", address)
	return ""
}

// pidIn waits until a program has written a line with its process id to a file.
func (s *site) pidIn(name string) int {
	s.t.Helper()
	s.Eventually(name+" is written", func() bool { return s.Exists(name) && strings.HasSuffix(s.Read(name), "\n") })
	return try(strconv.Atoi(strings.TrimSpace(s.Read(name)))).in(s.t)
}

// isRunning takes a zombie for ended: whether that is reaped is up to this machine's init.
func isRunning(pid int) bool {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // there is none on macOS
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(status), "(zombie)")
}

func TestOneOfTenHungCommandsIsCancelledAndFilesGoOn(t *testing.T) {
	s := newSite(t)
	s.controller()
	s.Agent("default")
	s.declare(`
resource "host_file" "motd" {
  path    = "${var.out}/motd"
  content = "hello"
}
resource "host_exec" "stuck" {
  count      = 10
  dir        = var.out
  command    = "echo $$ >>pid${count.index}; test -e go || exec sleep 3600"
  depends_on = [host_file.motd]
}`)
	s.apply("--no-wait").Exits(0)
	var pids []int
	for i := range 10 {
		pids = append(pids, s.pidIn(fmt.Sprint("out/pid", i)))
	}
	s.Write("out/motd", "defaced")
	s.Eventually("the file is repaired", func() bool { return s.Read("out/motd") == "hello" })

	wantMatch(t, "the cancelled action", s.cancel("host_exec.stuck[3]"), "failed", "cancelled by admin")
	for i, pid := range pids {
		same(t, fmt.Sprint("whether command ", i, " runs"), isRunning(pid), i != 3)
	}
	s.Write("out/go", "")
	s.Run("deploy", "host_exec.stuck[3]")
	same(t, "its runs", strings.Count(s.Read("out/pid3"), "\n"), 2)
}

func TestACancelledProviderCallHarmsNoOther(t *testing.T) {
	s := newSite(t)
	s.controller()
	s.Agent("default")
	s.declare(`
resource "test_object" "each" {
  for_each = toset(["dropped", "spared", "stopped"])
  name     = each.key
}`)
	s.ledger.Inject("dropped", testprovider.HangBefore)
	s.ledger.Inject("spared", testprovider.HangBefore)
	s.applyUntilHang("stopped", testprovider.HangAfter, "--no-wait").Exits(0)
	s.ledger.Await(testprovider.Hang, "dropped", 1)
	s.ledger.Await(testprovider.Hang, "spared", 1)

	wantMatch(t, "the first cancelled action", s.cancel(`test_object.each["dropped"]`), "uncertain")
	s.ledger.Clear("spared", testprovider.HangBefore)
	s.AwaitStatus(`test_object.each["spared"]`, "deployed")
	s.object("spared")

	// The last call has the process to itself, so the object that it has made is saved.
	wantMatch(t, "the second cancelled action", s.cancel(`test_object.each["stopped"]`), "failed")
	s.wantChanges("create dropped", "create spared", "create stopped")
	s.ledger.Clear("stopped", testprovider.HangAfter)
	s.ledger.Clear("dropped", testprovider.HangBefore)
	s.Run("resource", "resolve", `test_object.each["dropped"]`, "--retry")
	s.wantTracked()
}

func TestAPlanThatHangsSaysWhyAndLeavesNothingRunning(t *testing.T) {
	s := newSite(t)
	s.controller()
	s.Agent("default")
	s.declare(`data "test_object" "slow" { name = "slow" }`)
	s.Write(s.ledger.Dir+"/program", "sleep 3600 & echo $! >"+s.Path("child")+"; wait")
	s.ledger.Inject("slow", testprovider.RunProgram)
	plan := s.Start("plan", "site")
	child := s.pidIn("child")
	defer func() {
		if isRunning(child) {
			check(t, syscall.Kill(child, syscall.SIGKILL))
		}
	}()
	plan.AwaitLog(`waiting for data\.test_object\.slow on agent default`)
	plan.Signal(syscall.SIGINT)
	plan.Wait()
	s.Eventually("the program's child has ended", func() bool { return !isRunning(child) })
}
