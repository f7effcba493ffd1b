package e2e

import (
	"regexp"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/storedtest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// The files of a folder of baseline/stored. The journal's own package checks its content.
const (
	storedKey     = "master.key"
	storedDump    = "database.sql"
	storedBackup  = "controller.backup"
	storedArchive = "checkpoint.tar.gz"
	storedPlan    = "saved.plan"
	storedJournal = "agent/journal.db"
	storedAgent   = "agent/agent.token"
	storedProcess = "agent/process.json"
	storedWork    = "agent/work.json"
	storedOwner   = "owner.token"
)

func TestStoredDatabasesOpenWhole(t *testing.T) {
	if *recordStored {
		recordFormats(t) // before the parallel tests go on, so that they check it too
	}
	t.Parallel()
	fresh := postgrestest.URL(t)
	openState(t, state.Config{URL: fresh, KeyFile: storedtest.Folder(t.TempDir()).Path(storedKey)})
	storedtest.Each(t, func(t *testing.T, folder storedtest.Folder) {
		config := state.Config{URL: loadDump(t, folder), KeyFile: folder.Path(storedKey)}
		content, halted := readDatabase(t, folder, openState(t, config))
		storedtest.Check(t, folder, "database", content)
		storedtest.Check(t, folder, "halted", halted)
		same(t, "the upgraded schema, against a new one (add a migration, and edit none)", schemaOf(t, config.URL), schemaOf(t, fresh))
	})
}

func TestStoredBackupsOpenWhole(t *testing.T) {
	t.Parallel()
	storedtest.Each(t, func(t *testing.T, folder storedtest.Folder) {
		config := state.Config{URL: postgrestest.URL(t), KeyFile: folder.Path(storedKey)}
		check(t, state.Restore(t.Context(), config, folder.Path(storedBackup)))
		content, halted := readDatabase(t, folder, openState(t, config))
		storedtest.Check(t, folder, "database", content)
		same(t, "the number of halted environments", len(halted), len(content.Environments))
	})
}

func TestStoredFilesOpenWhole(t *testing.T) {
	t.Parallel()
	storedtest.Each(t, func(t *testing.T, folder storedtest.Folder) {
		storedtest.Check(t, folder, "archive", readArchive(t, folder))
		storedtest.Check(t, folder, "agent", readAgentFiles(t, folder))
	})
}

// The test provider is not installed, and the default agent stays away, so nothing can be changed.
func TestWorkGoesOnFromWhatWasStored(t *testing.T) {
	t.Parallel()
	storedtest.Each(t, func(t *testing.T, folder storedtest.Folder) {
		config := state.Config{URL: loadDump(t, folder), KeyFile: folder.Path(storedKey)}
		db := openState(t, config)
		before, _ := readDatabase(t, folder, db)
		withConn(t, config.URL, func(conn *pgx.Conn) { // or the janitor would purge the saved plan's files
			try(conn.Exec(t.Context(), `UPDATE holdings SET expires = now() + interval '1 day' WHERE expires IS NOT NULL`)).in(t)
		})

		r := rig.New(t)
		r.Write(storedKey, string(folder.Read(t, storedKey)))
		r.Controller("--database", config.URL, "--key-file", storedKey)
		moved := func(name string) string {
			token := try(auth.ParseToken(string(folder.Read(t, name)))).in(t)
			token.Addresses = try(auth.ParseToken(r.Token())).in(t).Addresses
			return token.String()
		}
		r.Setenv("REEVE_TOKEN", moved(storedOwner))

		// The plan changes only what is offered, which the stored relation carries on.
		r.Run("apply", folder.Path(storedPlan), "--no-wait")
		r.Eventually("the consumer has the planned value", func() bool { return r.Run("output", "-e", "shop", "--raw", "motto") == "planned" })

		// Were inputs digested in another way today, every resource would be due.
		for _, name := range []string{"default", "shop"} {
			env := before.Environments[name]
			now := try(resourcedb.Snapshot(t.Context(), db, env.Environment.ID)).in(t).Resources
			same(t, "the number of resources in "+name, len(now), len(env.Snapshot.Resources))
			for i, was := range env.Snapshot.Resources {
				same(t, "the object of "+string(was.Address), now[i].Current, was.Current)
				same(t, "the number of deposed objects of "+string(was.Address), len(now[i].Deposed), len(was.Deposed))
				if !slices.Contains([]string{"failed", "pending"}, string(was.Status)) { // which follow the clock
					same(t, "the status of "+string(was.Address), now[i].Status, was.Status)
				}
			}
		}

		r.Run("checkpoint", "restore", folder.Path(storedArchive), "-e", "restored")
		restored := try(resourcedb.Snapshot(t.Context(), db, try(db.EnvironmentNamed(t.Context(), "restored")).in(t).ID)).in(t).Resources
		archived := readArchive(t, folder).Environment.Resources
		same(t, "the number of restored resources", len(restored), len(archived))
		for i, was := range archived {
			same(t, "the restored object of "+string(was.Address), restored[i].Current, was.Current)
			same(t, "the restored deposed objects of "+string(was.Address), restored[i].Deposed, was.Deposed)
		}

		r.Write("edge/journal.db", string(folder.Read(t, storedJournal)))
		if key := folder.Path(storedtest.AgentKeyFile); r.Exists(key) {
			r.Write("edge/agent.key", r.Read(key))
		}
		r.Write("edge/agent.token", moved(storedAgent))
		r.Setenv("REEVE_TOKEN", "")
		r.Start("agent", "run", "--data", "edge")
		r.Setenv("REEVE_ENV", "edge")
		r.AwaitStatus("test_object.unreported", "deployed")
		r.AwaitStatus("test_object.cut_off", "uncertain")
		same(t, "whether the agent's mark halted it", try(db.EnvironmentNamed(t.Context(), "edge")).in(t).Halted, false)
	})
}

func openState(t *testing.T, config state.Config) *state.DB {
	t.Helper()
	db, err := state.Open(t.Context(), config)
	check(t, err)
	t.Cleanup(db.Close)
	return db
}

// withConn gives a function a connection to a database.
func withConn(t *testing.T, url string, use func(*pgx.Conn)) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	check(t, err)
	defer conn.Close(t.Context())
	use(conn)
}

// psqlGuard matches the two lines of a dump that are for psql and not for the server.
var psqlGuard = regexp.MustCompile(`(?m)^\\(un)?restrict \w+$`)

// loadDump returns the URL of a new database that holds the dump.
func loadDump(t *testing.T, folder storedtest.Folder) string {
	t.Helper()
	url := postgrestest.URL(t)
	withConn(t, url, func(conn *pgx.Conn) {
		_, err := conn.Exec(t.Context(), psqlGuard.ReplaceAllString(string(folder.Read(t, storedDump)), ""))
		check(t, err)
	})
	return url
}

// schemaOf describes each table, column, index, constraint, function and trigger.
func schemaOf(t *testing.T, url string) (parts []string) {
	t.Helper()
	withConn(t, url, func(conn *pgx.Conn) {
		check(t, conn.QueryRow(t.Context(), `SELECT ARRAY(
			SELECT concat_ws(' ', relname, reloptions) FROM pg_class WHERE relnamespace = 'public'::regnamespace
			UNION SELECT concat_ws(' ', table_name, column_name, udt_name, collation_name, is_nullable, is_identity, column_default)
				FROM information_schema.columns WHERE table_schema = 'public'
			UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
			UNION SELECT conrelid::regclass || ' ' || pg_get_constraintdef(oid, true) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
			UNION SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace
			UNION SELECT pg_get_triggerdef(oid, true) FROM pg_trigger WHERE NOT tgisinternal
			ORDER BY 1)`).Scan(&parts))
	})
	return parts
}
