package e2e

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// awaitOwner waits until a controller owns the default environment.
func (s *site) awaitOwner(m *rig.Member) {
	s.t.Helper()
	s.Eventually(m.Data+" owns the environment", func() bool { return slices.Contains(s.Controllers()[m.ID()].Environments, "default") })
}

func TestAnyControllerServesAnyCallAndOneThatStopsHandsOver(t *testing.T) {
	s := newSite(t)
	// Both find the database empty, and the key file missing.
	database := postgrestest.URL(t)
	owner, other := s.StartMember("one", database, "--grace", "1h"), s.StartMember("two", database, "--grace", "1h")
	owner.Await()
	s.Setenv("REEVE_TOKEN", other.Await().Token())
	s.Run("env", "create", "second")
	s.Eventually("each controller owns one environment", func() bool {
		all := s.Controllers()
		if slices.Contains(all[other.ID()].Environments, "default") {
			owner, other = other, owner
		}
		return len(all[owner.ID()].Environments) == 1 && len(all[other.ID()].Environments) == 1
	})

	// The agent and every command now go to the controller that does not own their environment.
	s.Setenv("REEVE_TOKEN", other.Token())
	s.Agent("default")
	s.declare(pair)
	wantMatch(t, "the plan", s.Run("plan", "site"), `(?s)test_object.first.*2 to add`)
	wantMatch(t, "what was discovered", s.Run("discover", "--type", "host_user"), `root`)
	s.Run("workers", "restart", "env/default/scheduler")
	s.Eventually("the scheduler has restarted", func() bool { return s.Workers()["env/default/scheduler"].Restarts == 1 })
	wantMatch(t, "the refusal", s.Exits(1, "workers", "restart", "env/default/none").Stderr, "no worker env/default/none")

	s.Write("site/talk.tf", `resource "host_exec" "talk" {
		command = "echo still-at-work; until [ -e ${var.out}-go ]; do sleep 0.1; done; echo once >> ${var.out}-ran"
	}`)
	apply := s.applyUntilHang("first", testprovider.HangAfter)
	logs := s.Start("resource", "logs", "host_exec.talk", "--follow")
	logs.AwaitLog("(?m)still-at-work$")
	taken := strings.TrimSpace(s.Run("checkpoint", "create"))
	wantMatch(t, "the plan of a checkpoint", s.Run("plan", "--checkpoint", taken), `test_object.second`)
	for _, m := range []*rig.Member{owner, other} {
		wantMatch(t, "the metrics of "+m.Data, m.Metrics(), `(?m)^reeve_resources\{environment="default",status="deploying"\} 2$`)
	}

	// Both controllers take up a new key while the actions run, and what follows is sealed under it.
	s.Run("key", "rotate", strings.TrimSpace(s.Run("key", "add", "shared.key")))

	// With an hour's grace, only a hand-over lets it end while two actions run.
	owner.Stop()
	s.awaitOwner(other)
	s.ledger.Clear("first", testprovider.HangAfter)
	s.Write("out-go", "")
	apply.Exits(0)
	same(t, "the command's runs", s.Read("out-ran"), "once\n")
	same(t, "the controllers", len(s.Controllers()), 1)
	logs.Kill()
	wantPair(s)

	// The successor takes the checkpoints that are due, and frees those that are deleted.
	s.Run("checkpoint", "delete", taken)
	s.Run("env", "set", "checkpoint_interval=1s")
	s.Eventually("there is a checkpoint of the interval", func() bool {
		left := rig.JSON[[]checkpoint](s.Rig, "checkpoint", "list", "--state", "completed")
		return len(left) > 0 && left[0].Cause == "interval"
	})
	s.Eventually("the deleted one is freed", func() bool { return !rig.JSON[struct{ Freeing bool }](s.Rig, "checkpoint", "show", taken).Freeing })
}

func TestDevHandsOverAndWaitsForItsOwnAgent(t *testing.T) {
	s := newSite(t)
	shared := []string{"--database", postgrestest.URL(t), "--key-file", "shared.key", "--grace", "1h"}
	first := s.Dev(shared...)
	second := &rig.Member{Data: "two", Server: &rig.Server{Process: s.Start(append([]string{"dev", "--data", "two"}, shared...)...)}}
	second.AwaitLog("Reeve is running")
	s.Setenv("REEVE_TOKEN", second.Token())
	s.declare(pair)
	apply := s.applyUntilHang("first", testprovider.HangAfter)
	first.Signal(syscall.SIGTERM)
	s.awaitOwner(second)
	s.ledger.Clear("first", testprovider.HangAfter)
	first.Exits(0)
	apply.Wait() // the standby may not have taken up the second create yet
	same(t, "the create that was running", s.Resources()["test_object.first"].Status, "deployed")
	same(t, "whether the end of its link was logged as a fault", strings.Contains(first.Log(), "a call failed"), false)
}

func TestAFrozenOrKilledControllerIsReplaced(t *testing.T) {
	s := newSite(t)
	database := postgrestest.URL(t)
	first := s.StartMember("one", database).Await()
	// Neither this token nor the agent's names the second controller.
	s.Setenv("REEVE_TOKEN", first.Token())
	s.Agent("default")
	joined := s.Read("agent1-default/agent.token")
	second := s.StartMember("two", database, "--lease=4s").Await() // controllers need not agree on it
	s.Eventually("the agent has learned of the second controller", func() bool { return s.Read("agent1-default/agent.token") != joined })

	s.declare(pair)
	apply := s.applyUntilHang("first", testprovider.HangAfter)
	apply.AwaitLog("Release 1 started")
	first.Signal(syscall.SIGSTOP)
	t.Cleanup(func() {
		if first.Running() {
			first.Signal(syscall.SIGCONT)
		}
	})
	// The result goes into the frozen controller's socket, and waits there.
	s.ledger.Clear("first", testprovider.HangAfter)
	apply.Exits(0)
	same(t, "the frozen controller", s.Controllers()[first.ID()].State, "lost")
	actions := s.Actions()

	first.Signal(syscall.SIGCONT)
	first.AwaitLog("gave up an environment")
	s.Eventually("the woken controller is live", func() bool { return s.Controllers()[first.ID()].State == "live" })
	same(t, "the actions after it woke", s.Actions(), actions)
	s.wantChanges("create first", "create second")

	s.awaitOwner(second)
	s.declare(pair + "\n" + `resource "test_object" "third" { name = "third" }`)
	apply = s.applyUntilHang("third", testprovider.HangAfter)
	second.Kill()
	s.ledger.Clear("third", testprovider.HangAfter)
	apply.Exits(0)
	wantPair(s, "create third")
}
