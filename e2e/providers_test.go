package e2e

import (
	"testing"

	"github.com/reeve/reeve/internal/testkit/testprovider"
)

func TestAKindAndItsObjectConvergeInOneApply(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.declare(`
resource "test_object" "definition" { name = "widget" }
resource "test_object" "widget" {
  count = 3
  name  = "w${count.index}"
  kind  = test_object.definition.name
}`)
	s.apply().Exits(0)
	s.wantChanges("create widget", "create w0", "create w1", "create w2")
	same(t, "the processes that were configured", s.ledger.Count(testprovider.Configure, ""), 2)
	for _, action := range s.Actions() {
		same(t, "the action on "+action.Address, action.Status, "deployed")
	}
}

func TestNoPlanReleaseOrCheckMeetsAnExpiredToken(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.declare(`
variable "value" { default = "1" }
resource "test_object" "a" {
  name  = "a"
  value = var.value
}`)
	s.apply().Exits(0)

	s.ledger.ExpireTokens()
	s.Run("plan", "site", "--var", "value=2", "--out", "saved")
	s.Run("apply", "saved")
	same(t, "the processes of a release, and of a plan with its release", s.ledger.Count(testprovider.Configure, ""), 2)

	s.ledger.ExpireTokens()
	s.apply("--var", "value=3").Exits(0)

	s.ledger.ExpireTokens()
	drifted := s.object("a")
	drifted.Value = "edited"
	s.ledger.Put(drifted)
	s.Run("env", "set", "drift=report", "repair_interval=1s")
	s.AwaitStatus("test_object.a", "drifted")

	s.ledger.ExpireTokens()
	s.wantTracked()
}

func TestAProviderReadsTheFilesOfTheNewestRelease(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.declare(`
resource "test_object" "a" {
  name   = "a"
  source = "${path.module}/chart/values"
}`)
	s.Write("site/chart/values", "1")
	s.apply().Exits(0)
	s.Write("site/chart/values", "2")
	contains(t, s.Run("plan", "site", "--out", "saved"), `"1" -> "2"`, "1 to change")
	s.Run("apply", "saved")
	same(t, "what the object was made from", s.object("a").Content, "2")
}

func TestAWriteOnlyArgumentThatCannotChangeInPlace(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.ledger.Inject("a", testprovider.FixedPassword)
	s.declare(`
variable "password" { default = "f1rst-one" }
resource "test_object" "a" {
  name     = "a"
  password = var.password
}`)
	s.apply().Exits(0)
	contains(t, s.Run("plan", "site", "--var", "password=s3cond-one", "--out", "saved"), "must be replaced")
	s.Run("apply", "saved")
	s.wantChanges("create a", "delete a", "create a")
	same(t, "the password", s.object("a").Password, "s3cond-one")
}

func TestARequiredArgumentIsAcceptedOnceTheAgentHasADefaultForIt(t *testing.T) {
	s := newSite(t)
	s.Setenv("REEVE_PROVIDER_DIR", testprovider.InstallLegacy(t))
	s.Setenv("LEGACY_NO_ACCOUNT", "1")
	s.controller()
	agent := s.Agent("default")
	s.Write("site/main.tf", `
terraform {
  required_providers { legacy = { source = "reeve/legacy" } }
}
provider "legacy" {}
resource "legacy_object" "a" { name = "a" }`)
	contains(t, s.apply().Exits(1).Stderr, `"account" is required`)

	agent.Stop()
	s.Setenv("LEGACY_NO_ACCOUNT", "")
	agent.Restart()
	s.apply().Exits(0)
}
