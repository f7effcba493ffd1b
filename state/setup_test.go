package state_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/postgres"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

func TestControllersThatStartTogetherAgree(t *testing.T) {
	t.Parallel()
	config := newConfig(t)
	dbs, errs := make([]*state.DB, 4), make([]error, 4)
	var group sync.WaitGroup
	for i := range dbs {
		group.Go(func() { dbs[i], errs[i] = state.Open(t.Context(), config) })
	}
	group.Wait()
	for i, db := range dbs {
		ok(t, errs[i])
		t.Cleanup(db.Close)
		equal(t, "the CA", db.CA().Fingerprint(), dbs[0].CA().Fingerprint())
	}
	equal(t, "environments", pg.Column(must(dbs[0].Environments(t.Context())), func(e state.Environment) string { return e.Name }), []string{"default"})
}

func TestAMissingOrWrongKeyStopsTheStart(t *testing.T) {
	t.Parallel()
	config := newConfig(t)
	db := open(t, config)
	before := dump(t, db)

	config.KeyFile = filepath.Join(t.TempDir(), "other.key")
	fails(t, "a missing key", errOf(state.Open(t.Context(), config)), state.ErrRefused)
	fails(t, "a key was made for an old database", errOf(os.Stat(config.KeyFile)), fs.ErrNotExist)

	must(seal.EnsureKeyFile(config.KeyFile))
	_, err := state.Open(t.Context(), config)
	if !errors.Is(err, state.ErrRefused) || !strings.Contains(err.Error(), config.KeyFile+" holds the wrong key") {
		t.Errorf("a wrong key: %v", err)
	}
	equal(t, "the tables", dump(t, db), before)
}

func TestUnfitDatabasesAreRefused(t *testing.T) {
	t.Parallel()
	config := newConfig(t)
	must(pg.Pool(open(t, config)).Exec(t.Context(), `INSERT INTO reeve_migrations (version_id, is_applied) VALUES (9999, true)`))
	_, err := state.Open(t.Context(), config)
	if !errors.Is(err, state.ErrRefused) || !strings.Contains(err.Error(), "newer Reeve") {
		t.Errorf("a newer schema: %v", err)
	}

	config.URL = strings.Replace(config.URL, "/test_", "/absent_", 1)
	fails(t, "an unknown database", errOf(state.Open(t.Context(), config)), state.ErrRefused)

	config.URL = "postgres://me:hunter2@localhost:port/db"
	if _, err = state.Open(t.Context(), config); !errors.Is(err, state.ErrRefused) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a malformed URL: %v", err)
	}
	fails(t, "PostgreSQL 14", state.CheckVersion(14, "UTF8"), state.ErrRefused)
	fails(t, "Latin-1", state.CheckVersion(15, "LATIN1"), state.ErrRefused)
}

func TestAServerThatIsNotUpYetIsNoRefusal(t *testing.T) {
	t.Parallel()
	config := state.Config{URL: postgres.URL(t.TempDir()), KeyFile: filepath.Join(t.TempDir(), "master.key")}
	if _, err := state.Open(t.Context(), config); !errors.Is(err, state.ErrUnavailable) || errors.Is(err, state.ErrRefused) {
		t.Errorf("got %v", err)
	}
	fails(t, "a key was made without a database", errOf(os.Stat(config.KeyFile)), fs.ErrNotExist)
}
