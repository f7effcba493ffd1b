package e2e

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres"
	"github.com/reeve/reeve/internal/testkit/testenv"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

func TestDatabaseDownForAWhile(t *testing.T) {
	s := newSite(t)
	// The test runs this server, so that nothing restarts it early.
	config := postgres.Config{Dir: s.Path("database"), BinDir: filepath.Dir(testenv.Program(t, "postgres"))}
	server, err := postgres.Start(t.Context(), config)
	check(t, err)
	t.Cleanup(func() {
		if server != nil {
			check(t, catacomb.Stop(server))
		}
	})
	controller := s.Controller("--database", postgres.URL(config.Dir), "--log-level", "debug")
	s.Agent("default")
	s.declare(pair)
	apply := s.applyUntilHang("first", testprovider.HangAfter)

	err, server = catacomb.Stop(server), nil
	check(t, err)
	outage := time.After(rig.Scaled(0, time.Minute))
	s.ledger.Clear("first", testprovider.HangAfter)
	// The outage lasts at least until the scheduler's pauses have grown from milliseconds to seconds.
	controller.AwaitLog(`"worker": "env/default/scheduler", "error": "[^\n]*(database|PostgreSQL)[^\n]*"after": "[2-9][.0-9]*s"`)
	<-outage
	code, _ := s.HTTP("/healthz", "", "")
	same(t, "/healthz", code, 200)
	same(t, "/readyz", s.Ready(), false)
	wantMatch(t, "the error of status", s.Exits(1, "status").Stderr, "database|PostgreSQL")
	s.wantChanges("create first") // nothing starts that cannot be committed

	server, err = postgres.Start(t.Context(), config)
	check(t, err)
	apply.Exits(0)
	s.Eventually("every worker runs", func() bool {
		for _, worker := range s.Workers() {
			if worker.State != "running" {
				return false
			}
		}
		return true
	})
	wantPair(s)
}
