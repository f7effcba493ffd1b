package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// wholeAgent holds the workers of `reeve dev` whose restart is that of an agent.
var wholeAgent = []string{"agents", "agents/default"}

// Each other worker that `reeve workers` lists is restarted while a create is running, so
// a new kind of worker is tested as soon as it exists.
func TestEveryWorkerRestartedMidDeploy(t *testing.T) {
	s := newSite(t)
	s.Dev()
	s.declare(`
variable "rounds" { type = number }
resource "test_object" "first" {
  count = var.rounds
  name  = "first${count.index}"
}
resource "test_object" "second" {
  count = var.rounds
  name  = "second${count.index}"
  value = test_object.first[count.index].id
}`)
	s.apply("--var", "rounds=1").Exits(0)
	want := []string{"create first0", "create second0"}

	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Workers())), func(path string) bool { return slices.Contains(wholeAgent, path) })
	for _, known := range []string{"database", "env/default/scheduler", "env/default/agent/default", "agents/default/provider/reeve/test"} {
		if !slices.Contains(paths, known) {
			t.Fatalf("%s is not among the workers %q", known, paths)
		}
	}
	for i, path := range paths {
		t.Log("restarting", path)
		first, second := fmt.Sprint("first", i+1), fmt.Sprint("second", i+1)
		apply := s.applyUntilHang(first, testprovider.HangAfter, "--var", fmt.Sprint("rounds=", i+2))
		apply.AwaitLog("Release [0-9]+ started")
		restartWorker(s, path)
		s.ledger.Clear(first, testprovider.HangAfter)
		apply.Exits(0)
		want = append(want, "create "+first, "create "+second)
		s.wantChanges(want...)
		same(t, "what "+second+" was told", s.object(second).Value, s.object(first).ID)
	}
	s.wantTracked()
}

// The provider is stopped with the object made. That is saved as tainted, and an approval replaces it.
func TestAWholeAgentRestartedMidDeploy(t *testing.T) {
	t.Parallel()
	for _, path := range wholeAgent {
		t.Run(path, func(t *testing.T) {
			s := newSite(t)
			s.dev()
			s.declare(pair)
			s.applyUntilHang("first", testprovider.HangAfter, "--no-wait").Exits(0)
			restartWorker(s, path)
			s.ledger.Clear("first", testprovider.HangAfter)
			s.approveHeld("test_object.first")
			wantPair(s, "delete first", "create first")
		})
	}
}

// An agent that vanished is waited for a while, whichever scheduler saw it go.
func TestARestartedSchedulerStillExpectsAnAgent(t *testing.T) {
	s := newSite(t)
	s.controller()
	agent := s.Agent("default")
	s.declare(`
variable "value" { default = "one" }
resource "test_object" "a" {
  name  = "a"
  value = var.value
}`)
	s.apply().Exits(0)
	apply := s.applyUntilHang("a", testprovider.HangBefore, "--var", "value=two")
	agent.Kill()
	s.Eventually("the agent is missed", func() bool { return !s.Connected("default") })
	restartWorker(s, "env/default/scheduler")
	s.ledger.Clear("a", testprovider.HangBefore)
	agent.Restart()
	apply.Exits(0)
	same(t, "the value", s.object("a").Value, "two")
}

func TestARemoteAgentsOwnWorkersAreShownAndRestarted(t *testing.T) {
	s := newSite(t)
	s.controller()
	s.Agent("default")
	s.declare(pair)
	s.apply().Exits(0)
	const at = "env/default/agent/default/"
	for _, path := range []string{"provider/reeve/test", "drift", "connection"} {
		before := s.Workers()[at+path]
		s.Run("workers", "restart", at+path)
		s.Eventually(path+" runs again, and shows its restart", func() bool {
			w := s.Workers()[at+path]
			return w.State == "running" && w.Restarts > before.Restarts && strings.Contains(w.LastError, "restarted by admin")
		})
	}
	contains(t, s.Exits(1, "workers", "restart", at+"nothing").Stderr, "agent default: it has no worker nothing")
	wantPair(s)
}

// restartWorker returns once the worker runs again, and the tree shows why it ended.
func restartWorker(s *site, path string) {
	s.t.Helper()
	before := s.Workers()[path]
	// The worker may be the one that has to answer this call, or the next.
	s.Try("workers", "restart", path)
	s.Eventually(path+" runs again, and shows its restart", func() bool {
		var workers []rig.Worker
		result := s.Try("workers", "--json")
		return json.Unmarshal([]byte(result.Stdout), &workers) == nil && slices.ContainsFunc(workers, func(w rig.Worker) bool {
			return w.Path == path && w.State == "running" && w.Since.After(before.Since) &&
				w.Restarts > before.Restarts && strings.Contains(w.LastError, "restarted by admin")
		})
	})
}
