package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/system/postgres"
	"github.com/reeve/reeve/internal/testkit/testenv"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// replicated is a PostgreSQL server in a folder of the site.
type replicated struct {
	*site
	dir string
}

func (r replicated) start() *postgres.Server {
	r.t.Helper()
	server, err := postgres.Start(r.t.Context(), postgres.Config{Dir: r.Path(r.dir), BinDir: filepath.Dir(testenv.Program(r.t, "postgres"))})
	check(r.t, err)
	r.t.Cleanup(func() { _ = catacomb.Stop(server) }) // the test may have killed it
	return server
}

func (r replicated) host() string {
	config, err := pgconn.ParseConfig(postgres.URL(r.Path(r.dir)))
	check(r.t, err)
	return config.Host
}

// ask returns the first value of a statement's answer, or "".
func (r replicated) ask(statement string) string {
	r.t.Helper()
	conn, err := pgconn.Connect(r.t.Context(), postgres.URL(r.Path(r.dir)))
	check(r.t, err)
	defer conn.Close(r.t.Context())
	results, err := conn.Exec(r.t.Context(), statement).ReadAll()
	check(r.t, err)
	if len(results[0].Rows) == 0 {
		return ""
	}
	return string(results[0].Rows[0][0])
}

// startReplicated returns a primary, and a replica that has each commit before its client hears of it.
func startReplicated(s *site) (primary, replica replicated) {
	s.t.Helper()
	primary, replica = replicated{s, "primary"}, replicated{s, "replica"}
	primary.start()
	program, err := filepath.EvalSymlinks(testenv.Program(s.t, "postgres"))
	check(s.t, err)
	check(s.t, os.Mkdir(s.Path("replica"), 0o700))
	backup := exec.Command(filepath.Join(filepath.Dir(program), "pg_basebackup"), "--dbname", postgres.URL(s.Path("primary")),
		"--pgdata", s.Path("replica/data"), "--write-recovery-conf", "--checkpoint", "fast", "--no-sync")
	if output, err := backup.CombinedOutput(); err != nil {
		s.t.Fatalf("pg_basebackup: %v\n%s", err, output)
	}
	replica.start()
	primary.ask("ALTER SYSTEM SET synchronous_standby_names = '*'")
	primary.ask("SELECT pg_reload_conf()")
	s.Eventually("the replica streams", func() bool { return primary.ask("SELECT sync_state FROM pg_stat_replication") == "sync" })
	return primary, replica
}

func TestAgentsCarryOnThroughAPromotion(t *testing.T) {
	s := newSite(t)
	primary, replica := startReplicated(s)
	// The replica comes first, so it must be passed over for as long as it is one.
	controller := s.Controller("--database",
		fmt.Sprintf("host=%s,%s port=5432 user=reeve dbname=postgres target_session_attrs=read-write", replica.host(), primary.host()))
	agent := s.Agent("default")
	s.declare(fifty)
	apply := s.applyUntilHang("25", testprovider.HangAfter)

	s.KillDatabase("primary")
	s.ledger.Clear("25", testprovider.HangAfter)
	controller.AwaitLog("database|PostgreSQL")
	same(t, "the replica is in recovery", replica.ask("SELECT pg_is_in_recovery()"), "t")
	same(t, "the promotion succeeded", replica.ask("SELECT pg_promote()"), "t")
	promoted := time.Now()
	s.ledger.Await(testprovider.Create, "26", 1)
	t.Logf("the deploy went on %s after the promotion", time.Since(promoted))

	apply.Exits(0)
	same(t, "both processes still run", controller.Running() && agent.Running(), true)
	wantFifty(s)
}
