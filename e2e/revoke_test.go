package e2e

import (
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, words := range wanted {
		if !strings.Contains(text, words) {
			t.Fatalf("%q is not in:\n%s", words, text)
		}
	}
}

const objectOnWeb = `
variable "value" { default = "one" }
resource "test_object" "a" {
  name  = "a"
  value = var.value
  reeve { agent = "web-1" }
}`

// runWeb starts the agent web-1 with a token, on a data folder.
func runWeb(s *site, token, data string) *rig.Process {
	s.t.Helper()
	s.Write("join.token", token)
	return s.Start("agent", "run", "--name", "web-1", "--data", data, "--token-file", "join.token")
}

func TestARevokedAgentExitsAndANewTokenLetsItBack(t *testing.T) {
	s := newSite(t)
	s.controller()
	glob, exact := s.Run("agent", "token", "web-*"), s.Run("agent", "token", "web-1")
	primary := runWeb(s, exact, "web")
	primary.AwaitLog("connected to")
	standby := s.Agent("web-1")
	s.declare(objectOnWeb)
	s.apply().Exits(0)

	s.Run("agent", "revoke", "web-1")
	contains(t, primary.Exits(1).Stderr, "the agent web-1 has been revoked", "reeve agent token")
	contains(t, standby.Exits(1).Stderr, "the agent web-1 has been revoked")
	contains(t, s.Run("agent", "list"), "revoked")
	contains(t, runWeb(s, exact, "web").Exits(1).Stderr, "revoked")
	contains(t, runWeb(s, glob, "web").Exits(1).Stderr, "is in use")

	runWeb(s, s.Run("agent", "token", "web-1"), "web").AwaitLog("connected to")
	s.apply("--var", "value=two").Exits(0)
	s.wantChanges("create a", "update a")
}

func TestRemovingAnAgentForgetsOnlyWhenTold(t *testing.T) {
	s := newSite(t)
	s.controller()
	glob := s.Run("agent", "token", "web-*")
	agent := runWeb(s, glob, "web")
	s.Agent("default")
	s.Eventually("web-1 is connected", func() bool { return s.Connected("web-1") })
	s.declare(objectOnWeb + `
resource "test_object" "other" { name = "other" }`)
	s.apply().Exits(0)
	contains(t, s.Exits(1, "agent", "remove", "web-1").Stderr, "(1): test_object.a;", "--forget")

	// It is still connected, and in the middle of an action.
	s.applyUntilHang("a", testprovider.HangBefore, "--var", "value=two", "--no-wait").Exits(0)
	contains(t, s.Run("agent", "remove", "web-1", "--forget"), "Forgotten", "still declares", "test_object.a")
	contains(t, agent.Exits(1).Stderr, "revoked")
	s.ledger.Clear("a", testprovider.HangBefore)
	s.wantStatuses(map[string]string{"test_object.a": "pending", "test_object.other": "deployed"})
	s.Eventually("its worker has left", func() bool { return s.Workers()["env/default/agent/web-1"].Path == "" })

	// Another host takes the name, and gets an object of its own.
	successor := runWeb(s, glob, "successor")
	s.Run("wait")
	same(t, "the objects named a", len(s.ledger.Named("a")), 2)
	s.Run("destroy", "--yes")
	same(t, "what a destroy left", len(s.ledger.Objects()), 1)
	same(t, "the answer", s.Run("agent", "remove", "web-1"), "The agent \"web-1\" is removed.\n")
	contains(t, successor.Exits(1).Stderr, "revoked")
}

func TestDestroyingAnEnvironmentNamesTheWayPastOrphans(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.Run("env", "create", "shop")
	s.Setenv("REEVE_ENV", "shop")
	s.declare(`resource "test_object" "a" { name = "a" }`)
	s.apply().Exits(0)
	s.declare(`
removed {
  from = test_object.a
  lifecycle { destroy = false }
}`)
	s.apply().Exits(0)
	contains(t, s.Exits(1, "env", "destroy", "shop", "--yes").Stderr, "reeve resource forget 'test_object.a' -e shop")
	s.Run("resource", "forget", "test_object.a", "--yes")
	s.Run("env", "destroy", "shop", "--yes")
	s.wantChanges("create a")
}
