package postgres

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"
	"go.uber.org/goleak"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	if dir := os.Getenv("POSTGRES_TEST_PARENT"); dir != "" {
		_, err := Start(context.Background(), Config{Dir: dir, BinDir: os.Args[1]})
		fmt.Println(err)
		_, _ = io.ReadAll(os.Stdin)
		return
	}
	goleak.VerifyTestMain(m)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func configFor(t *testing.T, name string) Config {
	return Config{Dir: filepath.Join(t.TempDir(), name), BinDir: filepath.Dir(testenv.Program(t, "postgres"))}
}

func mustStart(t *testing.T, config Config) *Server {
	t.Helper()
	s, err := Start(t.Context(), config)
	check(t, err)
	t.Cleanup(func() { _ = catacomb.Stop(s) })
	return s
}

// query returns the first value of the last statement, if there is one.
func query(t *testing.T, config Config, sql string) string {
	t.Helper()
	conn, err := pgconn.Connect(t.Context(), URL(config.Dir))
	check(t, err)
	defer conn.Close(t.Context())
	results, err := conn.Exec(t.Context(), sql).ReadAll()
	check(t, err)
	if rows := results[len(results)-1].Rows; len(rows) > 0 {
		return string(rows[0][0])
	}
	return ""
}

func store(t *testing.T, config Config) {
	t.Helper()
	query(t, config, "CREATE TABLE kept AS SELECT 'precious'")
}

func wantStored(t *testing.T, config Config) {
	t.Helper()
	if got := query(t, config, "TABLE kept"); got != "precious" {
		t.Errorf("the table holds %q", got)
	}
}

func wantRefusal(t *testing.T, config Config, kind error, text string) {
	t.Helper()
	_, err := Start(t.Context(), config)
	if !errors.Is(err, kind) || !Permanent(err) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %v with %q", err, kind, text)
	}
}

func TestDataSurvivesEveryEnd(t *testing.T) {
	t.Parallel()
	config := configFor(t, "a b+c")
	check(t, os.MkdirAll(filepath.Join(config.Dir, "data.new", "left by a killed initdb"), 0o700))

	parent := exec.Command(os.Args[0], config.BinDir)
	parent.Env = append(os.Environ(), "POSTGRES_TEST_PARENT="+config.Dir)
	_, err := parent.StdinPipe()
	check(t, err)
	output, err := parent.StdoutPipe()
	check(t, err)
	check(t, parent.Start())
	if line, err := bufio.NewReader(output).ReadString('\n'); line != "<nil>\n" {
		t.Fatalf("the parent said %q (%v)", line, err)
	}
	store(t, config)
	const settings = "SELECT concat_ws(' ', current_setting('fsync'), current_setting('synchronous_commit'), current_setting('listen_addresses'))"
	if got := query(t, config, settings); got != "on on " {
		t.Errorf("fsync, synchronous_commit and listen_addresses are %q", got)
	}
	wantRefusal(t, config, errors.AlreadyExists, "another process")

	t.Log("the parent is killed")
	check(t, parent.Process.Kill())
	_ = parent.Wait()
	s := mustStart(t, config)
	wantStored(t, config)

	t.Log("the postmaster is killed, and its id goes to another process")
	check(t, s.cmd.Process.Kill())
	if err := s.Wait(); err == nil || Permanent(err) || !strings.Contains(err.Error(), "signal: killed") {
		t.Errorf("got %v", err)
	}
	bystander := exec.Command("sleep", "3600")
	check(t, bystander.Start())
	for _, path := range []string{s.folder.server.Name(), filepath.Join(s.folder.data(), "postmaster.pid"), s.folder.socket() + ".lock"} {
		check(t, os.WriteFile(path, fmt.Appendln(nil, bystander.Process.Pid), 0o600))
	}
	s = mustStart(t, config)
	wantStored(t, config)
	check(t, bystander.Process.Kill())
	if err := bystander.Wait(); !strings.Contains(err.Error(), "killed") {
		t.Errorf("the bystander ended with %v", err)
	}

	t.Log("the server outlives its owner, as it does without Pdeathsig")
	check(t, os.Remove(s.folder.owner.Name()))
	s = mustStart(t, config)
	wantStored(t, config)
	check(t, catacomb.Stop(s))

	t.Log("the server cannot start, and says why")
	check(t, appendDurably(filepath.Join(s.folder.data(), "postgresql.conf"), "no_such_setting = 1\n"))
	if _, err := Start(t.Context(), config); err == nil || !strings.Contains(err.Error(), "no_such_setting") {
		t.Errorf("got %v", err)
	}
}

func TestAwkwardPath(t *testing.T) {
	t.Parallel()
	config := configFor(t, `it's, "$long" `+strings.Repeat("x", 150))
	s := mustStart(t, config)
	store(t, config)
	if info, err := os.Stat(socketDir(config.Dir)); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the socket's folder is %v (%v)", info, err)
	}
	check(t, catacomb.Stop(s))

	// This fails if the first server left its folder behind.
	check(t, os.Symlink(t.TempDir(), socketDir(config.Dir)))
	defer os.Remove(socketDir(config.Dir))
	wantRefusal(t, config, errors.NotValid, "not a folder of this user's")
}

func TestUnusableDataIsLeftAlone(t *testing.T) {
	config := configFor(t, "db")
	data := filepath.Join(config.Dir, "data")
	check(t, os.MkdirAll(filepath.Join(data, "base"), 0o700))
	wantRefusal(t, config, errors.NotValid, "not a whole PostgreSQL database")

	check(t, os.WriteFile(filepath.Join(data, "PG_VERSION"), []byte("99\n"), 0o600))
	wantRefusal(t, config, errors.NotSupported, "belongs to PostgreSQL 99")
	if entries, err := os.ReadDir(data); err != nil || len(entries) != 2 {
		t.Errorf("the data folder holds %v (%v)", entries, err)
	}
}

func TestNoBinaries(t *testing.T) {
	wantRefusal(t, Config{Dir: t.TempDir(), BinDir: t.TempDir()}, errors.NotFound, "is not installed in")
}

func TestCancelledStartFreesTheFolder(t *testing.T) {
	config := configFor(t, "db")
	ctx, cancel := context.WithCancel(t.Context())
	_, err := start(ctx, config, func(f *folder, installed installation) (account, error) {
		cancel()
		return chooseAccount(f, installed)
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	f, err := openFolder(t.Context(), config.Dir, zap.NewNop())
	check(t, err)
	defer f.close()
	if major, err := f.major(); major != 0 || err != nil {
		t.Errorf("half a database of version %d is there (%v)", major, err)
	}
}
