package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// fifty has 25 creates, then the one named "25", and 24 that wait for that.
const fifty = `
variable "on_interrupt" { default = "hold" }
resource "test_object" "early" {
  count = 25
  name  = count.index
}
resource "test_object" "middle" {
  name       = "25"
  depends_on = [test_object.early]
  reeve { on_interrupt = var.on_interrupt }
}
resource "test_object" "late" {
  count = 24
  name  = 26 + count.index
  value = test_object.middle.id
}`

// wantFifty checks that fifty is complete, with one object for each name, and all of them tracked.
func wantFifty(s *site, repeated ...string) {
	s.t.Helper()
	want, middle := repeated, s.object("25").ID
	for i := range 50 {
		want = append(want, fmt.Sprint("create ", i))
	}
	s.wantChanges(want...)
	objects := s.ledger.Objects()
	same(s.t, "the number of objects", len(objects), 50)
	same(s.t, "what the last object was told", s.object("49").Value, middle)
	s.wantTracked()
}

func TestControllerKilledAtThe26thCreate(t *testing.T) {
	s := newSite(t)
	controller := s.Controller() // its private PostgreSQL server goes with it
	s.Agent("default")
	s.declare(fifty)
	apply := s.applyUntilHang("25", testprovider.HangAfter)
	controller.Kill()

	// The create ends while nobody is there to be told.
	s.ledger.Clear("25", testprovider.HangAfter)
	controller.Restart()
	apply.Exits(0)
	wantFifty(s)
}

func TestAgentKilledAtThe26thCreate(t *testing.T) {
	s := newSite(t)
	s.controller()
	agent := s.Agent("default")
	s.declare(fifty)
	apply := s.applyUntilHang("25", testprovider.HangBefore, "--var", "on_interrupt=retry")
	agent.Kill()
	agent.Restart()

	// Only the new provider process may go on, so the fault holds until that has met it.
	s.ledger.Await(testprovider.Hang, "25", 2)
	s.ledger.Clear("25", testprovider.HangBefore)
	apply.Exits(0)
	wantFifty(s, "create 25")
}

func TestDatabaseKilledAtThe26thCreate(t *testing.T) {
	s := newSite(t)
	s.Dev()
	s.declare(fifty)
	apply := s.applyUntilHang("25", testprovider.HangAfter)
	s.KillDatabase("data/postgres")
	s.ledger.Clear("25", testprovider.HangAfter)
	apply.Exits(0)
	if worker := s.Workers()["database"]; worker.Restarts == 0 || !strings.Contains(worker.LastError, "PostgreSQL") {
		t.Errorf("the database's worker is %+v, want a restart with its cause", worker)
	}
	wantFifty(s)
}

// Nothing hangs here: the kills land among results, commits and acknowledgements on their way.
func TestControllerKilledInFullFlow(t *testing.T) {
	const total = 120
	s := newSite(t)
	controller := s.controller()
	s.Agent("default")
	s.declare(fmt.Sprintf(`
resource "test_object" "a" {
  count = %d
  name  = "a${count.index}"
}
resource "test_object" "b" {
  count = length(test_object.a)
  name  = "b${count.index}"
  value = test_object.a[count.index].id
}`, total/2))
	apply := s.apply()
	apply.AwaitLog("Release 1 started")
	for _, made := range []int{10, 45, 80} {
		s.Eventually("more is made", func() bool { return len(s.ledger.Calls(testprovider.Create)) >= made })
		controller.Kill()
		controller.Restart()
	}
	apply.Exits(0)
	same(t, "the number of changes", len(s.ledger.Changes()), total)
	ids, told := map[string]string{}, map[string]string{}
	for _, object := range s.ledger.Objects() {
		if index, ok := strings.CutPrefix(object.Name, "a"); ok {
			ids[index] = object.ID
		} else {
			told[object.Name[1:]] = object.Value
		}
	}
	same(t, "the ids that were passed on", told, ids)
	s.wantTracked()
}

// unanswered has a create that something needs, and one that has nothing to do with it.
const unanswered = `
variable "value" { default = "one" }
resource "test_object" "mute" { name = "mute" }
resource "test_object" "needy" {
  name  = "needy"
  value = test_object.mute.id
}
resource "test_object" "apart" {
  name  = "apart"
  value = var.value
}`

// hangUnanswered returns when mute is made, its create hangs, and apart is deployed.
func hangUnanswered(s *site) *rig.Process {
	s.t.Helper()
	s.declare(unanswered)
	apply := s.applyUntilHang("mute", testprovider.HangAfter)
	apply.AwaitLog("test_object.apart: created")
	return apply
}

func TestACreateWithNoAnswerIsUncertain(t *testing.T) {
	s := newSite(t)
	s.controller()
	agent := s.Agent("default")
	apply := hangUnanswered(s)
	agent.Kill()
	agent.Restart()
	if summary := apply.Exits(3).Stdout; !strings.Contains(summary, "resource resolve test_object.mute --retry") {
		t.Errorf("the summary does not say what to do:\n%s", summary)
	}
	s.ledger.Clear("mute", testprovider.HangAfter)

	// Other work goes on, and neither a release nor a deploy repeats the create.
	s.apply("--var", "value=two").Exits(3)
	if status := s.Run("status"); !strings.Contains(status, "2 waiting") {
		t.Errorf("a release over an uncertain resource has this status:\n%s", status)
	}
	s.Exits(3, "deploy")
	s.wantChanges("create mute", "create apart", "update apart")
	s.wantStatuses(map[string]string{"test_object.mute": "uncertain", "test_object.needy": "blocked", "test_object.apart": "deployed"})

	// The operator finds the object, deletes it, and lets the create run again.
	s.ledger.Remove(s.object("mute"))
	s.Run("resource", "resolve", "test_object.mute", "--retry")
	s.Run("wait")
	same(t, "what the dependent was told", s.object("needy").Value, s.object("mute").ID)
	s.wantTracked()
}

func TestBothKilledAndOnlyTheControllerReturns(t *testing.T) {
	s := newSite(t)
	controller := s.controller()
	agent := s.Agent("default")
	apply := hangUnanswered(s)
	controller.Kill()
	agent.Kill()
	controller.Restart()

	apply.Exits(3)
	if mute := s.Resources()["test_object.mute"]; mute.Status == "deploying" || !strings.Contains(mute.Reason, "default") {
		t.Errorf("got %+v, want a resource that is not deploying and names its agent", mute)
	}

	// When the agent does return, its journal tells that the create had begun.
	agent.Restart()
	s.AwaitStatus("test_object.mute", "uncertain")
	s.wantChanges("create mute", "create apart")
}

func TestASubscriberRunsThoughItsAgentWasKilled(t *testing.T) {
	s := newSite(t)
	controller := s.controller()
	agent := s.Agent("default")
	s.declare(`
variable "value" { default = "one" }
resource "host_file" "conf" {
  path    = "${var.out}/conf"
  content = "${var.value}\n"
}
resource "test_object" "gate" {
  name  = "gate"
  value = host_file.conf.sha256
}
resource "host_exec" "reload" {
  command    = "cat conf >>reloads"
  dir        = var.out
  depends_on = [test_object.gate]
  reeve { subscribe = [host_file.conf] }
}`)
	s.apply().Exits(0)

	// The gate holds the subscriber back, with the file already changed.
	apply := s.applyUntilHang("gate", testprovider.HangBefore, "--var", "value=two")
	same(t, "the file", s.Read("out/conf"), "two\n")
	controller.Kill()
	agent.Kill()
	s.ledger.Clear("gate", testprovider.HangBefore)
	same(t, "the reloads", s.Read("out/reloads"), "one\n")
	controller.Restart()
	agent.Restart()
	apply.Exits(0)
	same(t, "the reloads", s.Read("out/reloads"), "one\ntwo\n")

	agent.Kill()
	agent.Restart()
	s.apply("--var", "value=two").Exits(0)
	s.Run("deploy")
	s.Run("repair")
	same(t, "the reloads after later passes", s.Read("out/reloads"), "one\ntwo\n")
}
