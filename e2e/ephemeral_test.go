package e2e

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// leased has a secret from an ephemeral resource in a write-only argument and in a provisioner, and a provider
// whose token comes from another. Its one argument is the ledger's folder.
const leased = `
variable "value" { default = "1" }
ephemeral "test_lease" "secret" { name = "vaulted" }
ephemeral "test_lease" "login" { name = "login" }
provider "test" {
  alias  = "leased"
  ledger = %q
  token  = try(ephemeral.test_lease.login.token, null)
}
resource "test_object" "db" {
  provider = test.leased
  name     = "db"
  value    = var.value
  password = ephemeral.test_lease.secret.value
  provisioner "local-exec" {
    command     = "mkdir -p ${var.out}; echo $SECRET | tee ${var.out}/secret"
    environment = { SECRET = ephemeral.test_lease.secret.value }
  }
}`

// declareLeased returns the secret that the configuration reads.
func (s *site) declareLeased() string {
	secret := rand.Text()
	s.ledger.Put(testprovider.Object{ID: "vaulted", Name: "vaulted", Value: secret})
	s.declare(fmt.Sprintf(leased, s.ledger.Dir))
	return secret
}

// awaitClosed waits until all that was opened has been closed.
func (s *site) awaitClosed() {
	s.t.Helper()
	s.Eventually("every ephemeral resource is closed", func() bool {
		return len(s.ledger.Calls(testprovider.Close)) == len(s.ledger.Calls(testprovider.Open))
	})
}

func TestAnEphemeralValueOutlastsARestartOfTheControllerAndIsStoredNowhere(t *testing.T) {
	s, database := newSite(t), postgrestest.URL(t)
	controller := s.Controller("--database", database, "--log-level", "debug")
	agent := s.Agent("default", "--log-level", "debug")
	secret := s.declareLeased()
	s.applyUntilHang("db", testprovider.HangBefore, "--no-wait")
	stored := s.UnsealedDatabase(database)

	// The action goes on without its controller, and so must its credentials.
	controller.Kill()
	renewals := s.ledger.Count(testprovider.Renew, "login")
	s.ledger.Await(testprovider.Renew, "login", renewals+2)
	same(t, "what was closed under a running action", s.ledger.Calls(testprovider.Close), nil)
	journal := s.UnsealedJournal("agent1-default")
	s.ledger.Clear("db", testprovider.HangBefore)
	s.awaitClosed()
	agent.Stop()
	journal += s.UnsealedJournal("agent1-default")
	logs := controller.Log() + agent.Log()

	// The provisioner is an action of its own, for which the secret is opened again.
	controller.Restart()
	agent.Restart()
	s.AwaitStatus("test_object.db", "deployed")
	same(t, "the password", s.object("db").Password, secret)
	same(t, "what the provisioner got", s.Read("out/secret"), secret+"\n")
	s.wantChanges("create db")
	s.awaitClosed()

	s.ledger.Inject("db", testprovider.EchoSecret)
	contains(t, s.apply("--var", "value=2").Exits(1).Stdout, "Rejected")
	s.Run("checkpoint", "create")
	stored += s.UnsealedDatabase(database)
	s.ledger.Clear("db", testprovider.EchoSecret)
	s.Run("destroy", "--yes")
	same(t, "the objects that the destroy left", s.ledger.Named("db"), nil)
	s.awaitClosed()

	wantMatch(t, "the database", stored, `"ephemerals":"omitted"`, "Rejected")
	wantMatch(t, "the journal", journal, "began creating", `"change":"created"`)
	const token = "issued-0-9223372036854775807-" // how each of them starts
	wantHidden(t, "the unsealed database", stored+s.UnsealedDatabase(database), secret, token)
	wantHidden(t, "the unsealed journal", journal, secret, token)
	wantHidden(t, "the logs", logs+controller.Log()+agent.Log()+s.Read("data/logs/default.log"), secret, token)
	wantHidden(t, "what the commands printed", s.Transcript(), secret, token)
}

func TestEphemeralValuesAreOpenedAgainAfterTheAgentIsKilled(t *testing.T) {
	s := newSite(t)
	s.controller()
	agent := s.Agent("default")
	s.declareLeased()
	s.apply().Exits(0)

	apply := s.applyUntilHang("db", testprovider.HangBefore, "--var", "value=2")
	agent.Kill()
	s.ledger.Clear("db", testprovider.HangBefore)
	s.ledger.ExpireTokens()
	agent.Restart()
	apply.Wait()
	s.Eventually("the update is made", func() bool { return s.object("db").Value == "2" })
	s.AwaitStatus("test_object.db", "deployed")
}

func TestChecksAndRepairsOpenWhatTheyNeed(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.declareLeased()
	s.apply().Exits(0)
	s.awaitClosed()

	s.ledger.ExpireTokens()
	s.ledger.Put(testprovider.Object{ID: "vaulted", Name: "vaulted", Value: "rotated"})
	edited := s.object("db")
	edited.Value = "edited"
	s.ledger.Put(edited)
	s.Run("env", "set", "repair_interval=1s")
	s.Eventually("the edit is undone", func() bool { return s.object("db").Value == "1" })
	same(t, "the password that the repair sent", s.object("db").Password, "rotated")

	s.ledger.Inject("login", testprovider.FailReads)
	s.ledger.Inject("vaulted", testprovider.FailReads)
	contains(t, s.AwaitStatus("test_object.db", "unverified").Reason, "opening ephemeral.test_lease.login")
	s.ledger.Clear("login", testprovider.FailReads)
	s.ledger.Clear("vaulted", testprovider.FailReads)
	s.AwaitStatus("test_object.db", "deployed")

	s.Run("env", "set", "repair_interval=1h")
	s.awaitClosed()
}

func TestAnEphemeralResourceThatCannotBeOpenedFailsOnlyItsReaders(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.declareLeased()
	s.Write("site/other.tf", `resource "test_object" "other" { name = "other" }`)
	s.ledger.Inject("vaulted", testprovider.FailReads)
	contains(t, s.Exits(1, "plan", "site").Stderr, "opening ephemeral.test_lease.secret")
	contains(t, s.apply().Exits(1).Stdout, "opening ephemeral.test_lease.secret")
	s.wantChanges("create other")
	s.ledger.Clear("vaulted", testprovider.FailReads)
	s.AwaitStatus("test_object.db", "deployed")
}

func TestTheResourcesOfOneDeployGetTheSameEphemeralValue(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.declare(`
ephemeral "test_lease" "random" { name = "random" }
resource "test_object" "store" {
  name     = "store"
  password = ephemeral.test_lease.random.token
}
resource "test_object" "between" {
  name  = "between"
  value = test_object.store.id
}
resource "test_object" "db" {
  name     = "db"
  value    = test_object.between.id
  password = ephemeral.test_lease.random.token
}`)
	s.apply().Exits(0)
	contains(t, s.object("db").Password, "issued-")
	same(t, "the two passwords", s.object("db").Password, s.object("store").Password)
}

func TestAProviderWhoseEphemeralTokenNeedsANewObject(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.declare(fmt.Sprintf(`
variable "zone" { default = "a" }
resource "test_object" "cluster" {
  name = "cluster"
  zone = var.zone
}
ephemeral "test_lease" "login" { name = test_object.cluster.id }
provider "test" {
  alias  = "cluster"
  ledger = %q
  token  = ephemeral.test_lease.login.token
}
data "test_object" "seen" {
  provider = test.cluster
  name     = "cluster"
}
resource "test_object" "app" {
  provider = test.cluster
  name     = "app"
  zone     = test_object.cluster.id
  value    = data.test_object.seen.id
}`, s.ledger.Dir))
	contains(t, s.Run("plan", "site", "--out", "first"), "2 to add")
	s.Run("apply", "first")
	s.Run("plan", "site", "--var", "zone=b", "--out", "second")
	s.Run("apply", "second")
	same(t, "the changes", s.ledger.Changes(), []string{"create cluster", "create app", "delete app", "delete cluster", "create cluster", "create app"})
	s.wantTracked()
}

func TestOnlyTheNewestReleaseKeepsAnEphemeralVariable(t *testing.T) {
	s, database := newSite(t), postgrestest.URL(t)
	dev := s.Dev("--database", database)
	s.declare(`
variable "value" { default = "1" }
variable "password" { ephemeral = true }
resource "test_object" "db" {
  name     = "db"
  value    = var.value
  password = var.password
}`)
	s.Write("site/setup_override.tf", `provider "test" { token = var.password }`)
	first, second := rand.Text(), rand.Text()
	s.Setenv("TF_VAR_password", first)
	s.apply().Exits(0)
	checkpoint := strings.TrimSpace(s.Run("checkpoint", "create"))
	s.Setenv("TF_VAR_password", second)
	s.apply("--var", "value=2").Exits(0)
	same(t, "the password", s.object("db").Password, second)
	wantHidden(t, "the unsealed database", s.UnsealedDatabase(database), first)

	// A restarted controller has it for a repair, and a rollback goes on with it.
	s.Run("key", "rotate")
	dev.Stop()
	dev.Restart()
	for _, command := range [][]string{{"repair"}, {"rollback", "1", "--yes"}} {
		edited := s.object("db")
		edited.Value, edited.Password = "edited", "edited"
		s.ledger.Put(edited)
		s.Run(command...)
		same(t, "the password after "+command[0], s.object("db").Password, second)
	}
	wantHidden(t, "the history", s.Run("release", "diff", "1", "2", "--json")+s.Run("checkpoint", "show", checkpoint)+s.Run("state", "export"), first, second)

	// The provider needs it to destroy, and the next release that declares anything ends it.
	s.wantTracked()
	s.Write("site/setup_override.tf", "")
	s.declare("")
	s.apply().Exits(0)
	wantHidden(t, "the unsealed database", s.UnsealedDatabase(database), first, second)
}
