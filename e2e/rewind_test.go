package e2e

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// copyDatabase returns what puts a database back as it is now, like the promotion of a
// replica that has stopped following. Both cut its connections.
func copyDatabase(t *testing.T, url string) (rewind func()) {
	config, err := pgx.ParseConfig(url)
	check(t, err)
	name := config.Database
	config.Database = "postgres"
	live, past := pgx.Identifier{name}.Sanitize(), pgx.Identifier{name + "_past"}.Sanitize()
	alone := func(statements ...string) {
		conn, err := pgx.ConnectConfig(t.Context(), config)
		check(t, err)
		defer conn.Close(t.Context())
		run := func(statement string, args ...any) {
			_, err := conn.Exec(t.Context(), statement, args...)
			check(t, err)
		}
		run(`ALTER DATABASE ` + live + ` ALLOW_CONNECTIONS false`)
		run(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1`, name)
		for _, statement := range statements {
			run(statement)
		}
		run(`ALTER DATABASE ` + live + ` ALLOW_CONNECTIONS true`)
	}
	alone(`CREATE DATABASE ` + past + ` TEMPLATE ` + live)
	return func() {
		alone(`ALTER DATABASE `+live+` RENAME TO `+pgx.Identifier{name + "_lost"}.Sanitize(), `ALTER DATABASE `+past+` RENAME TO `+live)
	}
}

func TestADatabaseGoesBackInTimeUnderAnIdleController(t *testing.T) {
	s := newSite(t)
	database := postgrestest.URL(t)
	controller := s.Controller("--database", database)
	agent := s.Agent("default")
	s.declare(`resource "test_object" "during" { name = "during" }`)
	apply := s.applyUntilHang("during", testprovider.HangAfter)
	rewind := copyDatabase(t, database)
	s.ledger.Clear("during", testprovider.HangAfter)
	apply.Exits(0)

	// The create is open again, and the agent, which stays connected, has forgotten it.
	rewind()
	s.Eventually("the environment is halted", func() bool { return strings.Contains(s.Try("status").Stdout, "it went back in time") })
	s.AwaitStatus("test_object.during", "uncertain")
	s.Run("env", "resume")
	s.Run("resource", "resolve", "test_object.during", "--import", s.object("during").ID)
	s.Run("wait")
	s.wantChanges("create during")
	s.wantTracked()
	same(t, "both processes still run", controller.Running() && agent.Running(), true)
}
