package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

func TestARestoredControllerIsHaltedAndRepeatsNothing(t *testing.T) {
	s := newSite(t)
	controller := s.controller()
	agent := s.Agent("default")
	s.declare(`
		resource "test_object" "before" { name = "before" }
		resource "test_object" "during" {
			name       = "during"
			depends_on = [test_object.before]
		}`)
	// The backup takes this create for open. The agent then finishes it, and forgets it.
	apply := s.applyUntilHang("during", testprovider.HangAfter)
	s.Run("backup", "reeve.backup")
	s.ledger.Clear("during", testprovider.HangAfter)
	apply.Exits(0)
	info, err := os.Stat(s.Path("reeve.backup"))
	check(t, err)
	same(t, "the backup's mode", info.Mode().Perm(), 0o600)
	agent.Stop()
	controller.Stop()

	// A failed backup leaves the last one.
	saved := s.Read("reeve.backup")
	s.Exits(1, "backup", "reeve.backup")
	same(t, "whether the last backup is still there", s.Read("reeve.backup") == saved, true)

	s.Controller("--database", postgrestest.URL(t), "--restore", "reeve.backup")
	says := func(text string) {
		t.Helper()
		s.Eventually("the status says "+text, func() bool { return strings.Contains(s.Run("status"), text) })
	}
	says("halted, since it was restored from a backup")
	s.Run("env", "resume")

	// The agent comes back with the credential that it had, and knows better.
	agent.Restart()
	says("halted, since agent default has seen revision")
	s.AwaitStatus("test_object.during", "uncertain")
	s.Run("env", "resume")
	s.Run("resource", "resolve", "test_object.during", "--import", s.object("during").ID)
	s.Run("wait")
	s.wantChanges("create before", "create during")

	agent.Stop()
	agent.Restart()
	if status := s.Run("status"); strings.Contains(status, "halted") {
		t.Errorf("the agent halted it again:\n%s", status)
	}
	s.wantTracked()
}
