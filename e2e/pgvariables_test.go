package e2e

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

func TestThePrivateDatabaseIgnoresPGVariables(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Setenv("PGSERVICE", "elsewhere")
	r.Setenv("PGOPTIONS", "-c default_transaction_read_only=on")
	r.Dev()
	r.Write("site/main.tf", `
		resource "terraform_data" "a" {
		  provisioner "local-exec" { command = "printf %s $PGSERVICE > '`+r.Path("inherited")+`'" }
		}`)
	r.Run("apply", "site", "--yes")
	same(t, "what a command inherits", r.Read("inherited"), "elsewhere")
}

func TestAUsersDatabaseHonoursPGVariables(t *testing.T) {
	t.Parallel()
	database := postgrestest.URL(t)
	conn := try(pgx.Connect(t.Context(), database)).in(t)
	defer conn.Close(t.Context())
	try(conn.Exec(t.Context(), "CREATE SCHEMA chosen")).in(t)

	r := rig.New(t)
	r.Setenv("PGOPTIONS", "-c search_path=chosen")
	r.Controller("--database", database)
	var schemas []string
	check(t, conn.QueryRow(t.Context(), `
		SELECT array_agg(DISTINCT schemaname::text) FROM pg_tables WHERE schemaname IN ('chosen', 'public')`).Scan(&schemas))
	same(t, "the schemas with tables", schemas, []string{"chosen"})
}
