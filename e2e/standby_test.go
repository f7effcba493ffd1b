package e2e

import (
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/reeve/reeve/internal/testkit/testprovider"
)

func TestAProcessFollowsThePrimary(t *testing.T) {
	s := newSite(t)
	controller := s.controller(shortLease)
	s.Setenv("WHO", "first")
	first := s.Agent("default")
	// The folder stands for a port: only one copy can have it.
	s.declare(`
resource "host_process" "server" {
  command = <<-EOT
    mkdir -p ${var.out} && cd ${var.out} && mkdir port || exit 1
    trap 'echo "$WHO down" >>lives; rmdir port; exit' TERM
    echo "$WHO up" >>lives
    sleep 3600 & wait
  EOT
}`)
	serves := func(who string) {
		t.Helper()
		s.Eventually("the copy of the "+who+" runs", func() bool { return strings.HasSuffix(s.Read("out/lives"), who+" up\n") })
		s.AwaitStatus("host_process.server", "deployed")
	}
	s.apply().Exits(0)

	// A controller's restart stops nothing.
	controller.Stop()
	controller.Restart()
	s.Eventually("the agent is back", func() bool { return s.Connected("default") })
	s.Run("repair")
	same(t, "the lives", s.Read("out/lives"), "first up\n")

	// The frozen primary's copy is in the way until it wakes and hears of its successor.
	s.Setenv("WHO", "second")
	second := s.Agent("default")
	first.Signal(syscall.SIGSTOP)
	thaw := sync.OnceFunc(func() { first.Signal(syscall.SIGCONT) })
	defer thaw()
	s.AwaitStatus("host_process.server", "failed")
	thaw()
	serves("second")
	contains(t, s.Read("out/lives"), "first up\nfirst down\nsecond up\n")

	// It starts no copy with itself, and one as soon as it is primary again.
	first.Stop()
	s.Setenv("WHO", "first")
	first.Restart()
	second.Stop()
	serves("first")
	contains(t, s.Read("out/lives"), "second down\nfirst up\n")
	same(t, "it had a copy to stop", strings.Contains(first.Log(), "stopping a process"), false)
}

func TestALateObjectIsHeldThoughItsResourceIsGone(t *testing.T) {
	s := newSite(t)
	controller := s.controller()
	first := s.Agent("default")
	s.declare(`resource "test_object" "late" { name = "late" }`)
	s.applyUntilHang("late", testprovider.HangAfter, "--no-wait").Exits(0)

	// The create ends while its agent can reach nobody, and the operator gives it up.
	controller.Kill()
	s.ledger.Clear("late", testprovider.HangAfter)
	first.Stop()
	controller.Restart()
	s.declare(``)
	s.apply("--no-wait").Exits(0)
	s.Run("resource", "forget", "test_object.late", "--yes")
	s.Eventually("the resource is gone", func() bool { return len(s.Resources()) == 0 })
	controller.Stop()
	controller.Restart()

	first.Restart()
	s.AwaitStatus("test_object.late", "held")
	s.wantChanges("create late")
	s.Run("deploy", "--yes")
	same(t, "the objects that are left", s.ledger.Objects(), nil)
}
