package e2e

import (
	"crypto/rand"
	"os"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/testkit/testprovider"
)

func TestAStoppedAgentsFolderShowsNoSecret(t *testing.T) {
	s := newSite(t)
	controller := s.controller()
	agent := s.Agent("default", "--data", "agent", "--seal-key-file", "keys/agent.key")
	secret := rand.Text()
	s.declare(`
variable "secret" { sensitive = true }
resource "test_object" "first" {
  name   = "first"
  secret = var.secret
}
resource "test_object" "second" {
  name   = "second"
  value  = test_object.first.id
  secret = var.secret
}`)
	wantNone := func() {
		t.Helper()
		for name, file := range snapshot(t, s.Path("agent")) {
			wantHidden(t, name, file.Content, secret)
		}
	}

	// The first result is committed, and the second has to wait in the journal.
	s.applyUntilHang("second", testprovider.HangAfter, "--no-wait", "--var", "secret="+secret).Exits(0)
	controller.Kill()
	s.ledger.Clear("second", testprovider.HangAfter)
	agent.Stop()
	wantNone()
	wantMatch(t, "a start without the key", s.Exits(1, "agent", "run", "--data", "agent").Stderr, "--seal-key-file")

	controller.Restart()
	agent.Restart()
	s.Run("wait")
	agent.Kill()
	wantNone()
	agent.Restart()
	wantPair(s)
}

// copyFolder replaces a folder by a copy of another, as a clone or a restore would.
func (s *site) copyFolder(from, to string) {
	s.t.Helper()
	check(s.t, os.RemoveAll(s.Path(to)))
	check(s.t, os.CopyFS(s.Path(to), os.DirFS(s.Path(from))))
}

func TestACopyOfARunningAgentIsRefused(t *testing.T) {
	s := newSite(t)
	controller := s.controller()
	original := s.Agent("default", "--data", "agent")
	s.declare(pair)
	apply := s.applyUntilHang("first", testprovider.HangAfter)
	isListed := func() bool { return strings.Contains(s.Run("agent", "list"), "is refused") }

	// The copy's journal says that the create was cut off, which must not be believed.
	s.copyFolder("agent", "clone")
	clone := s.Start("agent", "run", "--data", "clone")
	clone.AwaitLog("is a copy of that of a running agent")
	s.Eventually("the list names the copy", isListed)
	s.ledger.Clear("first", testprovider.HangAfter)
	apply.Exits(0)
	same(t, "whether the original lost its link", strings.Contains(original.Log(), "lost the link"), false)

	// It does not take the original's place, even if it is the first to reach a new controller.
	original.Stop()
	controller.Stop()
	controller.Restart()
	s.Eventually("the list names the copy again", isListed)
	same(t, "whether the agent is connected", s.Connected("default"), false)
	original.Restart()
	clone.Stop()
	s.Eventually("the list names no copy", func() bool { return !isListed() })
	wantPair(s)
}

func TestAnAgentThatReturnsWithAnOlderFolderRepeatsNothing(t *testing.T) {
	s := newSite(t)
	controller := s.controller()
	agent := s.Agent("default", "--data", "agent")
	s.declare(`
variable "value" { default = "one" }
resource "test_object" "config" {
  name  = "config"
  value = var.value
}
resource "host_exec" "reload" {
  command = "echo reload >>${var.out}.reloads"
  reeve { subscribe = [test_object.config] }
}
resource "test_object" "queue" {
  count = var.value == "one" ? 0 : 1
  name  = "queue"
}`)
	s.apply().Exits(0)
	s.copyFolder("agent", "older")

	s.ledger.Inject("config", testprovider.HangAfter)
	apply := s.applyUntilHang("queue", testprovider.HangAfter, "--var", "value=two")
	s.ledger.Await(testprovider.Hang, "config", 1)
	controller.Kill() // so only the database can remember
	agent.Kill()
	s.ledger.Clear("config", testprovider.HangAfter)
	s.ledger.Clear("queue", testprovider.HangAfter)
	s.copyFolder("older", "agent")
	controller.Restart()
	agent.Restart()

	code := apply.Wait().Code
	s.wantChanges("create config", "update config", "create queue")
	same(t, "the reloads", s.Read("out.reloads"), "reload\nreload\n")
	same(t, "the exit status", code, 3)
	s.AwaitStatus("test_object.queue[0]", "uncertain")
	s.Run("resource", "resolve", "test_object.queue[0]", "--import", s.object("queue").ID)
	s.wantTracked()
}
