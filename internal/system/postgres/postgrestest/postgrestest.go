// Package postgrestest gives each test a database of its own, on one real server
// that all tests of a binary share.
package postgrestest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/system/postgres"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

var shared struct {
	sync.Mutex
	inMain    bool
	dir       string
	server    *postgres.Server
	err       error // why the server did not start
	databases int
}

// Main runs the tests, then stops the server if any of them used it. Call it from
// TestMain, and look for leaked goroutines only after it has returned.
func Main(m *testing.M) int {
	shared.Lock()
	shared.inMain = true
	shared.Unlock()

	code := m.Run()

	shared.Lock()
	defer shared.Unlock()
	if shared.server != nil {
		if err := catacomb.Stop(shared.server); err != nil {
			fmt.Fprintln(os.Stderr, "the tests' database server:", err)
			code = max(code, 1)
		}
	}
	os.RemoveAll(shared.dir)
	return code
}

// URL returns the connection string of a new, empty database. The server does not
// wait for the disk, so it is no place to measure the cost of a commit.
func URL(t testing.TB) string {
	t.Helper()
	server, name, err := reserve(filepath.Dir(testenv.Program(t, "postgres")))
	if err != nil {
		t.Fatalf("starting the tests' database server: %v", err)
	}
	if err := execute(server, "CREATE DATABASE "+name+" TEMPLATE template0"); err != nil {
		t.Fatalf("creating a database: %v", err)
	}
	t.Cleanup(func() {
		if err := execute(server, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)"); err != nil {
			t.Errorf("dropping the test's database: %v", err)
		}
	})
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	address.Path = "/" + name
	return address.String()
}

// reserve returns the server's URL and an unused name for a database.
func reserve(binDir string) (server, name string, err error) {
	shared.Lock()
	defer shared.Unlock()
	if !shared.inMain {
		return "", "", errors.New("TestMain must call postgrestest.Main")
	}
	if shared.server == nil && shared.err == nil {
		shared.err = start(binDir)
	}
	shared.databases++
	return postgres.URL(shared.dir), fmt.Sprintf("test_%d", shared.databases), shared.err
}

func start(binDir string) (err error) {
	if shared.dir, err = os.MkdirTemp("", "postgrestest"); err != nil {
		return err
	}
	if shared.server, err = postgres.Start(context.Background(), postgres.Config{Dir: shared.dir, BinDir: binDir}); err != nil {
		return err
	}
	return execute(postgres.URL(shared.dir), "ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()")
}

func execute(server string, statements ...string) error {
	ctx := context.Background()
	conn, err := pgconn.Connect(ctx, server)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, statement := range statements {
		if _, err := conn.Exec(ctx, statement).ReadAll(); err != nil {
			return err
		}
	}
	return nil
}
