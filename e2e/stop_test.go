package e2e

import (
	"syscall"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// beginStop returns a controller and an agent, and the apply of pair, whose first create
// hangs with its object made. No grace runs out in a test.
func beginStop(s *site) (controller, agent *rig.Server, apply *rig.Process) {
	s.t.Helper()
	controller = s.controller("--grace", "1h")
	agent = s.Agent("default", "--grace", "1h")
	s.declare(pair)
	apply = s.applyUntilHang("first", testprovider.HangAfter)
	apply.AwaitLog("Release 1 started")
	return controller, agent, apply
}

func terminate(server *rig.Server) {
	server.Signal(syscall.SIGTERM)
	server.AwaitLog("stopping once running actions have ended")
}

func TestAgentStopsGracefully(t *testing.T) {
	s := newSite(t)
	_, agent, apply := beginStop(s)
	terminate(agent)
	type listed struct{ Draining bool }
	s.Eventually("the agent is listed as stopping", func() bool { return rig.JSON[[]listed](s.Rig, "agent", "list")[0].Draining })
	s.ledger.Clear("first", testprovider.HangAfter)
	agent.Exits(0)
	apply.Exits(3)
	s.wantChanges("create first")
	s.wantStatuses(map[string]string{"test_object.first": "deployed", "test_object.second": "pending"})

	// One with an empty journal goes on, so the result did reach the controller.
	s.Agent("default")
	s.Run("wait")
	wantPair(s)
}

func TestControllerStopsGracefully(t *testing.T) {
	s := newSite(t)
	controller, agent, apply := beginStop(s)
	terminate(controller)
	s.Eventually("the controller is not ready", func() bool { return !s.Ready() })
	s.ledger.Clear("first", testprovider.HangAfter)
	controller.Exits(0)
	s.wantChanges("create first")

	// The journal goes with its agent, so only the controller can have saved the result.
	agent.Kill()
	controller.Restart()
	s.Agent("default")
	apply.Exits(0)
	wantPair(s)
}

func TestASecondSignalToAnAgentSavesWhatTheProviderReturns(t *testing.T) {
	s := newSite(t)
	_, agent, apply := beginStop(s)
	terminate(agent)
	agent.Stop()
	s.ledger.Clear("first", testprovider.HangAfter)
	if code := apply.Wait().Code; code == 0 {
		t.Error("the apply succeeded, though its create was cut short")
	}
	s.wantChanges("create first")

	// The create failed with its object made. That was saved as tainted, and an approval replaces it.
	s.Agent("default")
	s.approveHeld("test_object.first")
	wantPair(s, "delete first", "create first")
}

func TestASecondSignalToAControllerLeavesTheActionRunning(t *testing.T) {
	s := newSite(t)
	controller, _, apply := beginStop(s)
	terminate(controller)
	controller.Stop()
	controller.Restart()
	s.ledger.Clear("first", testprovider.HangAfter)
	apply.Exits(0)
	wantPair(s)
}
