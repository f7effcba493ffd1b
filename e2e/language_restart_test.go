package e2e

import (
	"fmt"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// restartBoth kills a controller and its agent while a change of one object hangs, and starts them again.
func (s *site) restartBoth(controller, agent *rig.Server, hanging string) {
	s.t.Helper()
	controller.Kill()
	agent.Kill()
	s.ledger.Clear(hanging, testprovider.HangBefore)
	controller.Restart()
	agent.Restart()
}

func TestCallsAndProviderInstancesOutlastAKillOfBothProcesses(t *testing.T) {
	s := newSite(t)
	controller, agent := s.controller(), s.Agent("default")
	s.Write("site/built.txt", "an old build")
	s.declare(fmt.Sprintf(`
variable "code" { default = "one" }
provider "test" {
  alias    = "by_region"
  for_each = toset(["east"])
  ledger   = %q
}
resource "terraform_data" "build" {
  triggers_replace = var.code
  input            = "built.txt"
  provisioner "local-exec" { command = "printf ${var.code} >built.txt; echo ${var.code} >>${var.out}.builds" }
}
resource "test_object" "first" {
  provider = test.by_region["east"]
  name     = "first"
  value    = provider::test::shout("-", file(terraform_data.build.output))
}
resource "test_object" "second" {
  name  = "second"
  value = provider::test::shout("-", test_object.first.value, file(terraform_data.build.output))
}`, s.ledger.Dir))
	s.apply().Exits(0)
	s.applyUntilHang("first", testprovider.HangBefore, "--var", "code=two", "--no-wait")
	s.restartBoth(controller, agent, "first")
	s.Eventually("the second has the new build", func() bool { return s.object("second").Value == "TWO-TWO" })
	s.Run("wait")
	s.Run("plan", "site", "--var", "code=two", "--detailed-exitcode")
	same(t, "the builds", s.Read("out.builds"), "one\ntwo\n")
	s.wantTracked()
}

func TestAPartialDestroyAndAMoveOutlastAKillOfBothProcesses(t *testing.T) {
	s := newSite(t)
	controller, agent := s.controller(), s.Agent("default")
	const kept = `resource "test_object" %q { name = "kept" }`
	s.declare(fmt.Sprintf(kept, "kept") + pair)
	s.apply().Exits(0)
	before := s.object("kept")

	s.ledger.Inject("second", testprovider.HangBefore)
	s.Run("destroy", "--target", "test_object.first", "--yes", "--no-wait")
	s.ledger.Await(testprovider.Hang, "second", 1)
	s.Run("resource", "move", "test_object.kept", "test_object.renamed")
	s.restartBoth(controller, agent, "second")
	s.Eventually("the targets are gone", func() bool { return len(s.Resources()) == 2 })
	s.wantStatuses(map[string]string{"test_object.kept": "pending", "test_object.renamed": "pending"})
	same(t, "the objects", s.ledger.Objects(), []testprovider.Object{before})

	s.declare(fmt.Sprintf(kept, "renamed") + pair)
	s.apply().Exits(0)
	same(t, "the object that was moved", s.object("kept"), before)
	same(t, "what the second was told", s.object("second").Value, s.object("first").ID)
	s.wantTracked()
}
