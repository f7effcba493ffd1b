package postgres

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
)

func TestPGVariablesAreIgnored(t *testing.T) {
	config := configFor(t, "a b+c&d")
	for name := range strings.FieldsSeq(`
		PGHOST PGHOSTADDR PGPORT PGDATABASE PGUSER PGPASSWORD PGPASSFILE PGAPPNAME PGCONNECT_TIMEOUT PGSERVICE PGSERVICEFILE
		PGSSLMODE PGSSLKEY PGSSLCERT PGSSLCERTMODE PGSSLSNI PGSSLROOTCERT PGSSLPASSWORD PGSSLNEGOTIATION PGCHANNELBINDING
		PGREQUIREAUTH PGTARGETSESSIONATTRS PGMINPROTOCOLVERSION PGMAXPROTOCOLVERSION PGOPTIONS PGTZ PGDATESTYLE
		PGCLIENTENCODING PGDATA`) {
		t.Setenv(name, "foreign")
	}
	mustStart(t, config)
	conn, err := pgconn.Connect(t.Context(), IsolatedURL(config.Dir))
	check(t, err)
	defer conn.Close(t.Context())
	results, err := conn.Exec(t.Context(), "SELECT name FROM pg_settings WHERE setting = 'foreign'").ReadAll()
	check(t, err)
	if rows := results[0].Rows; len(rows) > 0 {
		t.Errorf("these settings come from the environment: %s", rows)
	}
}
