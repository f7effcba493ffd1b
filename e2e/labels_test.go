package e2e

import (
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
)

// webRole gives each web host a file, and lists those hosts in a file on the agent default.
const webRole = `
data "reeve_agents" "web" { labels = { role = "web" } }
resource "host_file" "role" {
  for_each = data.reeve_agents.web.agents
  path     = "${var.out}/${each.key}"
  content  = lookup(each.value.labels, "zone", "nowhere")
  reeve { agent = each.key }
}
resource "test_object" "record" {
  for_each = data.reeve_agents.web.names
  name     = each.key
}
resource "host_file" "balancer" {
  path    = "${var.out}/balancer"
  content = join(" ", data.reeve_agents.web.names)
}`

func (s *site) boot(name, tokenFile string) *rig.Process {
	return s.Start("agent", "run", "--name", name, "--data", name, "--token-file", tokenFile)
}

func (s *site) awaitFile(name, content string) {
	s.t.Helper()
	s.Eventually(name+" holds "+content, func() bool { return s.Exists("out/"+name) && s.Read("out/"+name) == content })
}

func TestAHostGetsItsRoleByJoining(t *testing.T) {
	s := newSite(t)
	controller := s.controller()
	s.Agent("default")
	s.declare(webRole)
	s.apply().Exits(0)
	s.Write("web.token", s.Run("agent", "token", "web-*", "--label", "role=web", "--label", "zone=a"))
	first := s.boot("web-1", "web.token")
	s.boot("web-2", "web.token")
	s.awaitFile("web-1", "a")
	s.awaitFile("web-2", "a")
	s.awaitFile("balancer", "web-1 web-2")
	s.Run("wait")
	s.Run("plan", "site", "--detailed-exitcode")
	contains(t, s.Run("agent", "list"), "role=web,zone=a")
	contains(t, s.Run("eval", `data.reeve_agents.web.agents["web-2"].labels.zone`), `"a"`)
	contains(t, s.Run("action", "list", "--cause", "agents"), `host_file.role["web-2"]`)

	s.Run("agent", "label", "web-1", "zone-")
	s.awaitFile("web-1", "nowhere")

	s.Run("agent", "label", "web-2", "role=spare")
	s.awaitFile("balancer", "web-1")
	s.Eventually("its role is gone", func() bool { return !s.Exists("out/web-2") })
	s.AwaitStatus(`test_object.record["web-2"]`, "held")
	controller.Kill()
	controller.Restart()
	s.Run("agent", "label", "web-1", "zone=b")
	s.awaitFile("web-1", "b")
	s.wantChanges("create web-1", "create web-2")
	s.approveHeld(`test_object.record["web-2"]`)
	same(t, "the records", len(s.ledger.Objects()), 1)

	if answer := s.Run("agent", "remove", "web-1", "--forget"); strings.Contains(answer, "still declares") {
		t.Errorf("the release declares nothing there any more, but:\n%s", answer)
	}
	first.Exits(1)
	s.awaitFile("balancer", "")
	contains(t, s.Run("audit"), "labels=role=spare")
	contains(t, s.Run("status"), "Release:      1")
}

func TestAnAgentCannotTakeBackALabel(t *testing.T) {
	s := newSite(t)
	s.controller()
	s.Write("db.token", s.Run("agent", "token", "db", "--label", "role=db"))
	s.boot("db", "db.token").AwaitLog("connected to")
	s.Run("agent", "label", "db", "role-", "zone=a")
	s.Start("agent", "run", "--data", "second", "--token-file", "db.token").AwaitLog("connected to")
	if list := s.Run("agent", "list"); strings.Contains(list, "role") || !strings.Contains(list, "zone=a") {
		t.Errorf("after a second join with the same token:\n%s", list)
	}
	for want, args := range map[string][]string{
		"has joined already":      {"token", "db", "--label", "role=db"},
		`no agent "bd" has`:       {"label", "bd", "role=db"},
		`"role" is no label`:      {"label", "db", "role"},
		"cannot be a label's key": {"label", "db", "=db"},
		"cannot be the value":     {"token", "web-*", "--label", "role=web,zone=a"},
		"both set and removed":    {"label", "db", "role=db", "role-"},
		"given twice":             {"label", "db", "role=db", "role=web"},
		"at least 1s":             {"token", "web-*", "--forget-after", "-5m"},
	} {
		contains(t, s.Exits(1, append([]string{"agent"}, args...)...).Stderr, want)
	}
}

func TestAnAgentThatStaysAwayIsRemoved(t *testing.T) {
	s := newSite(t)
	s.controller()
	s.Agent("default")
	s.declare(webRole)
	s.apply().Exits(0)
	s.Write("lasting.token", s.Run("agent", "token", "web-*", "--label", "role=web"))
	s.Write("passing.token", s.Run("agent", "token", "web-*", "--label", "role=web", "--forget-after", "5s"))
	hosts := []*rig.Process{s.boot("web-1", "lasting.token"), s.boot("web-2", "passing.token"), s.boot("web-3", "passing.token")}
	s.boot("web-4", "passing.token")
	for _, name := range []string{"web-1", "web-2", "web-3", "web-4"} {
		s.awaitFile(name, "nowhere")
	}
	s.Run("wait")
	s.Run("agent", "pause", "web-2")
	for _, host := range hosts {
		host.Kill()
	}
	s.awaitFile("balancer", "web-1 web-2 web-4")
	s.AwaitStatus(`test_object.record["web-3"]`, "held")
	if _, tracked := s.Resources()[`host_file.role["web-3"]`]; tracked {
		t.Error("the file of the host that has gone is still tracked")
	}
	contains(t, s.Run("audit"), "(forget-after)")

	// The host may come back after all, with its old data and a token that is still good.
	s.boot("web-3", "passing.token")
	s.awaitFile("balancer", "web-1 web-2 web-3 web-4")
	s.AwaitStatus(`host_file.role["web-3"]`, "deployed")
	s.AwaitStatus(`test_object.record["web-3"]`, "deployed")
	s.wantChanges("create web-1", "create web-2", "create web-3", "create web-4")
}
