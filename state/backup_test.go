package state_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

func saveBackup(t *testing.T, db *state.DB) (path string, content []byte) {
	t.Helper()
	var file bytes.Buffer
	ok(t, db.Backup(t.Context(), &file))
	path = filepath.Join(t.TempDir(), "backup")
	ok(t, os.WriteFile(path, file.Bytes(), 0o600))
	return path, file.Bytes()
}

// elsewhere returns an empty database with the same key file.
func (f fixture) elsewhere(t *testing.T) state.Config {
	return state.Config{URL: postgrestest.URL(t), KeyFile: f.config.KeyFile}
}

func TestABackupHoldsEveryTable(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	r := newResource("host_file.a[\"tab\\t \\\\. ünï\"]")
	r.Reason = "line\none\r\n\\.\n\\N"
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{r}, Started: []model.Action{started(r)}}))
	removed := must(f.CreateEnvironment(ctx, "removed"))
	ok(t, f.RemoveEnvironment(ctx, removed.ID))
	tables := must(pg.List(ctx, f.DB, "", pgx.RowTo[string],
		`SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema() AND tablename <> $1`, state.MigrationsTable))
	equal(t, "the tables of a backup", slices.Sorted(slices.Values(state.OwnTables())), slices.Sorted(slices.Values(tables)))

	path, content := saveBackup(t, f.DB)
	if bytes.Contains(content, []byte("host_file")) {
		t.Error("the backup can be read without its key")
	}
	config := f.elsewhere(t)
	ok(t, state.Restore(ctx, config, path))
	restored := open(t, config)

	controls := must(restored.Controls(ctx, f.env))
	if !controls.Halted || !strings.Contains(controls.HaltReason, "restored from a backup") {
		t.Errorf("the restored environment has %+v", controls)
	}
	for _, db := range []*state.DB{f.DB, restored} { // take out what is meant to differ
		must(pg.Exec(ctx, db, "", `WITH a AS (DELETE FROM controllers), b AS (UPDATE keyring SET backup = ''), c AS (DELETE FROM `+state.MigrationsTable+`)
			UPDATE environments SET halted = false, halt_reason = '', owner = NULL`))
	}
	equal(t, "the restored tables", dump(t, restored), dump(t, f.DB))
	if next := must(restored.CreateEnvironment(ctx, "next")); next.ID <= removed.ID {
		t.Errorf("a new environment has the id %d, and a removed one had %d", next.ID, removed.ID)
	}
}

func TestARestoreIsWholeOrNothingAndOverwritesNothing(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	path, content := saveBackup(t, f.DB)
	refused := func(config state.Config, path, why string) {
		t.Helper()
		err := state.Restore(ctx, config, path)
		if fails(t, why, err, state.ErrRefused); err != nil && !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
	}
	before := dump(t, f.DB)
	refused(f.config, path, "already belongs to a controller")
	equal(t, "the database in use", dump(t, f.DB), before)

	// Nor is a database empty because it lacks what this schema has.
	older := open(t, f.elsewhere(t))
	must(pg.Exec(ctx, older, "", `ALTER TABLE keyring DROP backup`))
	refused(state.Config{URL: pg.Pool(older).Config().ConnString(), KeyFile: f.config.KeyFile}, path, "already belongs to a controller")

	config := f.elsewhere(t)
	refused(state.Config{URL: config.URL, KeyFile: path + ".key"}, path, "a backup does not hold the key")
	refused(config, path+".missing", "no such file")
	for _, length := range []int{len(content) / 2, len(content) - 1} {
		ok(t, os.WriteFile(path+".cut", content[:length], 0o600))
		refused(config, path+".cut", "it is cut short")
	}
	ok(t, state.Restore(ctx, config, path))

	// A service that is started again with the same command line goes on from where it was.
	restored := open(t, config)
	must(restored.UpdateEnvironment(ctx, f.env, state.EnvironmentChange{Halted: new(false)}))
	ok(t, state.Restore(ctx, config, path))
	if controls := must(restored.Controls(ctx, f.env)); controls.Halted || controls.HaltReason != "" {
		t.Errorf("after a resume and a second restore it has %+v", controls)
	}
	other, _ := saveBackup(t, f.DB)
	refused(config, other, "already belongs to a controller")
}

func TestALostCommitIsKnownHoweverFarTheDatabaseHasComeAgain(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	commit := func(o *owned) model.Mark {
		ok(t, o.Commit(ctx, &model.Commit{Resources: []model.Resource{newResource("host_file.a")}}))
		return o.Mark()
	}
	behind := func(db *state.DB, mark model.Mark) bool { return must(db.HaltIfBehind(ctx, f.env, mark, "agent a")) }
	kept := commit(f.owned)
	path, _ := saveBackup(t, f.DB)
	lost := []model.Mark{commit(f.owned)}
	own(t, f.DB, model.DefaultEnvironment) // a term with no commit
	lost = append(lost, commit(own(t, f.DB, model.DefaultEnvironment)))
	for _, mark := range append(lost, kept, model.Mark{}, model.Mark{Environment: "another", Revision: 99}) {
		equal(t, "whether a database that lost nothing is behind", behind(f.DB, mark), false)
	}

	config := f.elsewhere(t)
	ok(t, state.Restore(ctx, config, path))
	restored := open(t, config)
	o := own(t, restored, model.DefaultEnvironment)
	for range 3 {
		equal(t, "behind what it kept", behind(restored, kept), false)
		for _, mark := range lost {
			equal(t, "behind what it lost", behind(restored, mark), true)
		}
		equal(t, "behind its own new commit", behind(restored, commit(o)), false)
	}

	found := must(restored.HasLost(ctx, []state.EnvironmentID{f.env, f.env, f.env + 1, f.env}, []model.Mark{kept, lost[0], lost[0], lost[1]}))
	equal(t, "which of several it lost", found, []bool{false, true, false, true})

	// A halt stops a scheduler that has not heard of it yet.
	must(restored.UpdateEnvironment(ctx, f.env, state.EnvironmentChange{Halted: new(false)}))
	behind(restored, lost[0])
	fails(t, "a commit after the halt", o.Commit(ctx, &model.Commit{}), state.ErrDeposed)
	if controls := must(restored.Controls(ctx, f.env)); !controls.Halted || !strings.HasPrefix(controls.HaltReason, "agent a has seen revision 2") {
		t.Errorf("it has %+v", controls)
	}

	// So does the loss of its own last commit, as when a replica that lagged is promoted.
	o = own(t, restored, model.DefaultEnvironment)
	commit(o)
	must(pg.Exec(ctx, restored, "", `UPDATE environments SET revision = revision - 1`))
	fails(t, "a commit on top of a lost one", o.Commit(ctx, &model.Commit{}), state.ErrDeposed)
}
