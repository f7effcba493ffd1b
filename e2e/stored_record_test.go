package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	bolt "go.etcd.io/bbolt"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/storedtest"
	"github.com/reeve/reeve/internal/testkit/testenv"
	"github.com/reeve/reeve/internal/testkit/testprovider"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
)

var recordStored = flag.Bool("record", false, "have TestStoredDatabasesOpenWhole first add today's formats to baseline/stored")

const (
	// storedHostDir is in the stored values, and so is the same on every machine.
	storedHostDir = "/tmp/reeve-baseline"
	acceptedOffer = "elsewhere"
)

// recordFormats runs real servers, and saves what they leave under the next free number.
func recordFormats(t *testing.T) {
	check(t, os.Mkdir(storedHostDir, 0o700))
	t.Cleanup(func() { check(t, os.RemoveAll(storedHostDir)) })
	check(t, os.Mkdir(storedHostDir+"/ledger", 0o700))
	s := &site{t: t, ledger: testprovider.OpenLedger(t, storedHostDir+"/ledger"), Rig: rig.New(t)}
	s.Setenv("REEVE_PROVIDER_DIR", testprovider.Install(t))
	s.Setenv("TF_VAR_out", storedHostDir)
	folder := storedtest.Folder(t.TempDir())
	config := state.Config{URL: postgrestest.URL(t), KeyFile: folder.Path(storedKey)}

	controller := s.Controller("--database", config.URL, "--key-file", config.KeyFile, "--grace", "1ms")
	recordReleases(s, folder)
	recordAccess(s, folder)
	recordJournal(s, folder, controller)

	withConn(t, config.URL, func(conn *pgx.Conn) {
		try(conn.Exec(t.Context(), `UPDATE presence SET hostname = 'host.example' WHERE hostname <> ''`)).in(t)
	})
	db := openState(t, config)
	// A real discovery would list this machine's accounts.
	found := agentdb.Discovery{ID: "host_group.staff", Type: "host_group", ImportID: "staff", Arguments: `{"name":"staff"}`}
	check(t, agentdb.SaveDiscoveries(t.Context(), db, try(db.EnvironmentNamed(t.Context(), "default")).in(t).ID, "default", []agentdb.Discovery{found}, true))
	wantEveryTableUsed(t, config.URL)

	var backup bytes.Buffer
	check(t, db.Backup(t.Context(), &backup))
	folder.Write(t, storedBackup, backup.Bytes())
	// With INSERTs, it loads without psql.
	pgDump := filepath.Join(filepath.Dir(try(filepath.EvalSymlinks(testenv.Program(t, "postgres"))).in(t)), "pg_dump")
	runInRoot(t, pgDump, "--inserts", "--no-owner", "--no-privileges", "--file", folder.Path(storedDump), config.URL)

	content, halted := readDatabase(t, folder, db)
	storedtest.Record(t, folder, "database", content)
	storedtest.Record(t, folder, "halted", halted)
	storedtest.Record(t, folder, "archive", readArchive(t, folder))
	storedtest.Record(t, folder, "agent", readAgentFiles(t, folder))
	runInRoot(t, "go", "test", "./workers/internal/agent/journal", "-run", "TestStoredJournalsOpenWhole", "-record-in", string(folder))
	wantNothingOfThisMachine(t, folder, s.Dir)

	check(t, os.MkdirAll(storedtest.Root(), 0o755))
	next := filepath.Join(storedtest.Root(), strconv.Itoa(len(try(filepath.Glob(storedtest.Root()+"/[1-9]*")).in(t))+1))
	check(t, os.Mkdir(next, 0o755))
	check(t, os.CopyFS(next, os.DirFS(string(folder))))
}

// storedSource returns a file of testdata/stored.
func storedSource(s *site, name string) string {
	return s.Read(filepath.Join(testenv.Root(), "e2e", "testdata", "stored", name))
}

// recordReleases leaves objects in every condition, a relation, checkpoints and a saved plan.
func recordReleases(s *site, folder storedtest.Folder) {
	const data = storedHostDir + "/agent/" // which the log of a command may name
	t := s.t
	agent := s.Agent("default", "--data", data)
	s.Run("env", "set", "destroy_limit=7", "workspace=blue", "checkpoint_interval=0")
	s.Setenv("TF_VAR_password", "a secret of no worth: ü\"'\\")
	s.Write("site/page/main.tf", storedSource(s, "page.tf"))
	s.Write("site/large.txt", strings.Repeat("This file is large enough to be stored compressed.\n", 170))
	s.Write("site/greet.sh", "#!/bin/sh\necho hello\n")
	check(t, os.Chmod(s.Path("site/greet.sh"), 0o755))
	s.declare(storedSource(s, "main.tf"))
	s.Write("site/stage.tf", storedSource(s, "first.tf"))
	s.Run("apply", "site", "--yes", "-m", "The first")

	s.Run("env", "create", "shop")
	s.Run("offer", "grant", "default.db", "--to", "shop")
	s.Write("shop/main.tf", storedSource(s, "shop.tf"))
	s.Run("apply", "shop", "-e", "shop", "--yes", "--no-wait")
	s.Eventually("the reply is there", func() bool { return s.Try("output", "-e", "shop", "--raw", "user").Stdout != "" })

	s.Write("site/stage.tf", storedSource(s, "second.tf"))
	s.Run("apply", "site", "--yes", "-m", "Move, keep and destroy")
	good := rig.JSON[checkpoint](s.Rig, "checkpoint", "create", "purpose=promotion").ID
	s.Run("checkpoint", "register", good, "site")
	s.Run("apply", "--checkpoint", "site@1", "--yes")

	s.Write("site/trouble.tf", `resource "test_object" "uncertain" { name = "uncertain" }`)
	s.applyUntilHang("uncertain", testprovider.HangAfter, "--no-wait").Exits(0)
	agent.Kill()
	agent.Restart()
	s.AwaitStatus("test_object.uncertain", "uncertain")
	s.ledger.Inject("old", testprovider.Fail)
	s.ledger.Inject("tainted", testprovider.FailPartly)
	s.Write("site/tainted.tf", `resource "test_object" "tainted" { name = "tainted" }`)
	s.Setenv("TF_VAR_server", "new")
	s.Exits(1, "apply", "site", "--yes")
	s.Run("resource", "pause", "test_object.tainted")
	s.Run("resource", "pause", "test_object.server")

	s.Write("site/next.txt", "Only the saved plan has this file.\n")
	s.Write("site/next.tf", `output "next" { value = file("next.txt") }`)
	s.Run("plan", "site", "--var", "motto=planned", "--out", folder.Path(storedPlan))
	agent.Stop()
	s.Run("checkpoint", "download", rig.JSON[checkpoint](s.Rig, "checkpoint", "create", "purpose=archive").ID, folder.Path(storedArchive))
	folder.Write(t, storedtest.AgentKeyFile, []byte(s.Read(data+"agent.key")))
	folder.Write(t, storedWork, []byte(s.Read(data+"work.json")))
	folder.Write(t, storedProcess, []byte(s.Read(try(filepath.Glob(data + "processes/*.json")).in(t)[0])))

	s.Run("env", "create", "imported")
	s.Write("old.tfstate", storedSource(s, "state.json"))
	s.Run("state", "import", "old.tfstate", "-e", "imported")
	s.Run("checkpoint", "delete", rig.JSON[checkpoint](s.Rig, "checkpoint", "create", "-e", "imported").ID, "--glob", "actions.jsonl")
	s.Run("relation", "accept", s.Run("offer", "token", "default.db", "--as", "partner"), "--as", acceptedOffer, "-e", "imported")
	s.Run("agent", "pause", "default", "-e", "imported")
	s.Run("env", "halt", "imported")
}

func recordAccess(s *site, folder storedtest.Folder) {
	folder.Write(s.t, storedOwner, []byte(s.Run("user", "add", "owner", "--note", "It never expires")))
	s.Run("user", "grant", "owner", "admin", "--all")
	folder.Write(s.t, "pipeline.token", []byte(s.Run("user", "add", "pipeline")))
	s.Run("user", "grant", "pipeline", "operator", "-e", "shop")
	s.Run("user", "grant", "pipeline", "viewer", "--checkpoint", "site")
	folder.Write(s.t, "join.token", []byte(s.Run("agent", "token", "web-*")))
	s.Run("key", "rotate")
}

// recordJournal ends with the controller stopped and an agent killed, which has one create
// that it finished and could not report, one that it had only begun, and one that was given up.
func recordJournal(s *site, folder storedtest.Folder, controller *rig.Server) {
	const data = storedHostDir + "/edge/"
	s.Run("env", "create", "edge")
	s.Setenv("REEVE_ENV", "edge")
	agent := s.Agent("default", "--data", data, "--seal-key-file", folder.Path(storedtest.AgentKeyFile))
	check(s.t, os.RemoveAll(s.Path("site")))
	const kept = `
resource "test_object" "unreported" { name = "unreported" }
resource "test_object" "cut_off" { name = "cut_off" }
`
	s.declare(kept + `resource "test_object" "given_up" { name = "given_up" }`)
	s.ledger.Inject("given_up", testprovider.HangAfter)
	s.ledger.Inject("cut_off", testprovider.HangAfter)
	s.applyUntilHang("unreported", testprovider.HangAfter, "--no-wait").Exits(0)
	s.ledger.Await(testprovider.Hang, "cut_off", 1)
	s.ledger.Await(testprovider.Hang, "given_up", 1)
	s.declare(kept)
	s.apply("--no-wait").Exits(0)
	s.Run("resource", "forget", "test_object.given_up", "--yes", "--no-wait")
	s.Eventually("the create is given up", func() bool { return len(s.Resources()) == 2 })
	controller.Stop()
	s.ledger.Clear("unreported", testprovider.HangAfter)
	s.Eventually("the result is in the journal", func() bool {
		folder.Write(s.t, storedJournal, []byte(s.Read(data+"journal.db")))
		return holdsSuccess(s.t, folder)
	})
	agent.Kill()
	folder.Write(s.t, storedAgent, []byte(s.Read(data+"agent.token")))
}

// holdsSuccess reads a journal through bbolt, since the file has a result before that is committed.
func holdsSuccess(t *testing.T, folder storedtest.Folder) (found bool) {
	db := try(bolt.Open(folder.Path(storedJournal), 0, &bolt.Options{ReadOnly: true})).in(t)
	defer db.Close()
	check(t, db.View(func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("actions")).ForEach(func(id, sealed []byte) error {
			result := try(folder.AgentKey(t).Open(sealed, seal.Place{"journal", "actions", string(id)})).in(t)
			found = found || bytes.Contains(result, []byte(`"outcome":"succeeded"`))
			return nil
		})
	}))
	return found
}

// wantEveryTableUsed makes whoever adds a table add rows of it to the next recording.
func wantEveryTableUsed(t *testing.T, url string) {
	var empty []string
	withConn(t, url, func(conn *pgx.Conn) {
		check(t, conn.QueryRow(t.Context(), `SELECT ARRAY(
			SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'
				AND query_to_xml(format('SELECT 1 FROM %I', tablename), true, true, '')::text = '' ORDER BY 1)`).Scan(&empty))
	})
	same(t, "the empty tables, whose rows must be those that last only minutes", empty, []string{"controllers", "offer_departures"})
}

// wantNothingOfThisMachine sees what is sealed or compressed in the expectations, which have it in the clear.
func wantNothingOfThisMachine(t *testing.T, folder storedtest.Folder, rigDir string) {
	paths := []string{testenv.Root(), rigDir, filepath.Dir(string(folder)), try(os.UserHomeDir()).in(t) + "/"}
	// A word before `":` is a key, such as a manifest's "root".
	names := regexp.MustCompile(fmt.Sprintf(`[\s"'=@](%s|%s)([\s'.:]|\\?"[^:])`,
		regexp.QuoteMeta(try(os.Hostname()).in(t)), regexp.QuoteMeta(try(user.Current()).in(t).Username)))
	check(t, fs.WalkDir(os.DirFS(string(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content := string(folder.Read(t, name))
		for _, path := range paths {
			if at := strings.Index(content, path); at >= 0 {
				return fmt.Errorf("%s names %s, after %q", name, path, content[max(at-200, 0):at])
			}
		}
		if found := names.FindString(content); found != "" && (filepath.Ext(name) == ".json" || name == storedDump) {
			return fmt.Errorf("%s names this host or user: %s", name, found)
		}
		return nil
	}))
}

func runInRoot(t *testing.T, program string, args ...string) {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = testenv.Root()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
}
