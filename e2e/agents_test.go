package e2e

import (
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// threeAgents starts a controller and the agents a, b and c. Each has $WHO set to its name.
func threeAgents(s *site) map[string]*rig.Server {
	s.t.Helper()
	s.controller(shortLease)
	agents := map[string]*rig.Server{}
	for _, name := range []string{"a", "b", "c"} {
		s.Setenv("WHO", name)
		agents[name] = s.Agent(name)
	}
	return agents
}

func TestValuesAndFailuresCrossAgents(t *testing.T) {
	s := newSite(t)
	threeAgents(s)
	s.declare(`
variable "value" { default = "one" }
resource "test_object" "source" {
  name  = "source"
  value = var.value
  reeve { agent = "a" }
}
resource "host_exec" "relay" {
  command = "printf '%s' \"${test_object.source.id} ${test_object.source.value} via $WHO\""
  reeve { agent = "b" }
}
resource "host_exec" "sink" {
  command = "mkdir -p ${var.out} && echo \"${host_exec.relay.stdout} and $WHO\" >>${var.out}/sink"
  reeve { agent = "c" }
}
resource "host_file" "apart" {
  path    = "${var.out}/apart"
  content = var.value
  reeve { agent = "c" }
}`)
	s.apply().Exits(0)
	id := s.object("source").ID
	first := id + " one via b and c\n"
	same(t, "the sink", s.Read("out/sink"), first)

	s.ledger.Inject("source", testprovider.Fail)
	s.apply("--var", "value=two").Exits(1)
	s.AwaitStatus("test_object.source", "failed")
	s.AwaitStatus("host_exec.relay", "skipped")
	s.AwaitStatus("host_exec.sink", "skipped")
	same(t, "the sink", s.Read("out/sink"), first)
	same(t, "the file that needs nothing", s.Read("out/apart"), "two")

	// Neither a release nor a request follows: the retry alone wakes them.
	s.ledger.Clear("source", testprovider.Fail)
	s.Run("wait")
	same(t, "the sink", s.Read("out/sink"), first+id+" two via b and c\n")
}

func TestAnAgentThatIsDownHoldsUpOnlyItsOwn(t *testing.T) {
	s := newSite(t)
	agents := threeAgents(s)
	s.declare(`
variable "value" { default = "one" }
resource "test_object" "volume" {
  for_each = toset(["a", "b", "c"])
  name     = each.key
  value    = var.value
  reeve { agent = each.key }
}
resource "host_file" "mount" {
  for_each = toset(["a", "b", "c"])
  path     = "${var.out}/${each.key}"
  content  = "revision ${test_object.volume[each.key].revision}"
  reeve { agent = each.key }
}`)
	s.apply().Exits(0)

	agents["b"].Kill()
	s.Eventually("b is missed", func() bool { return !s.Connected("b") })
	if summary := s.apply("--var", "value=two").Exits(3).Stdout; !strings.Contains(summary, "agent b is not connected") {
		t.Errorf("the summary does not name the agent:\n%s", summary)
	}
	s.wantChanges("create a", "create b", "create c", "update a", "update c")
	for name, want := range map[string]string{"a": "revision 2", "b": "revision 1", "c": "revision 2"} {
		same(t, "the file of "+name, s.Read("out/"+name), want)
	}

	agents["b"].Restart()
	s.Run("wait")
	same(t, "the file of b", s.Read("out/b"), "revision 2")
	s.wantChanges("create a", "create b", "create c", "update a", "update b", "update c")
}

func TestAStandbyTakesOver(t *testing.T) {
	s := newSite(t)
	s.controller(shortLease)
	s.Setenv("WHO", "first")
	first := s.Agent("default")
	s.Setenv("WHO", "second")
	second := s.Agent("default")
	s.declare(`
variable "value" { default = "one" }
resource "test_object" "a" {
  name  = "a"
  value = var.value
}
resource "host_exec" "sign" {
  command = "mkdir -p ${var.out} && echo ${test_object.a.value} $WHO >>${var.out}/signed"
}`)
	s.apply().Exits(0)

	// The primary dies in the middle of an update, and the same apply sees the standby finish it.
	apply := s.applyUntilHang("a", testprovider.HangBefore, "--var", "value=two")
	first.Kill()
	s.ledger.Clear("a", testprovider.HangBefore)
	apply.Exits(0)
	same(t, "the value", s.object("a").Value, "two")

	// The old primary returns with its late answer, stands by, and takes over in turn.
	s.Setenv("WHO", "first")
	first.Restart()
	s.apply("--var", "value=three").Exits(0)
	second.Stop()
	s.apply("--var", "value=four").Exits(0)
	same(t, "who ran what", s.Read("out/signed"), "one first\ntwo second\nthree second\nfour first\n")
	same(t, "the creates", s.ledger.Count(testprovider.Create, "a"), 1)
	s.wantTracked()
}

func TestAStandbyTakesOverFromAFrozenPrimary(t *testing.T) {
	s := newSite(t)
	s.controller(shortLease)
	first := s.Agent("default")
	s.Agent("default")
	s.declare(`
variable "value" { default = "one" }
resource "test_object" "a" {
  name  = "a"
  value = var.value
}
output "value" { value = test_object.a.value }`)
	s.apply().Exits(0)

	// The primary freezes with an update done, and its answer not yet given.
	apply := s.applyUntilHang("a", testprovider.HangAfter, "--var", "value=two")
	first.Signal(syscall.SIGSTOP)
	thaw := sync.OnceFunc(func() { first.Signal(syscall.SIGCONT) })
	defer thaw()
	s.ledger.Clear("a", testprovider.HangAfter)
	apply.Exits(0)
	s.apply("--var", "value=three").Exits(0)

	// It wakes and gives its late answer. The pause keeps a repair from covering up what
	// that does to the state.
	s.Run("resource", "pause", "test_object.a")
	givenUp := func() bool {
		return slices.ContainsFunc(s.Actions(), func(a rig.Action) bool { return a.Status == "pending" })
	}
	same(t, "its action was given up", givenUp(), true)
	thaw()
	s.Eventually("the late answer is recorded", func() bool { return !givenUp() })
	contains(t, s.Run("resource", "show", "test_object.a"), "three")
	same(t, "the output", s.Run("output", "--raw", "value"), "three")

	s.Run("resource", "resume", "test_object.a")
	s.Run("wait")
	same(t, "the value", s.object("a").Value, "three")
	s.wantChanges("create a", "update a", "update a")
	s.wantTracked()
}
