package state_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// thief has the keys that a database has now, and will later get a copy of it. It never learns of a new key.
func thief(db *state.DB) *state.DB {
	return &state.DB{Conn: copyConn(db, pg.Timeout(db))}
}

// readable says which of some secrets a process can read with the keys that it holds.
func readable(t *testing.T, db *state.DB, env state.EnvironmentID, c checkpointdb.Checkpoint, manifest model.Manifest) (found []string) {
	ctx := t.Context()
	db = thief(db) // which has no file in its cache
	for name, err := range map[string]error{
		"release":    errOf(releasedb.GetRelease(ctx, db, env, 1)),
		"files":      errOf(releasedb.Bundle(ctx, db, manifest)),
		"resource":   errOf(resourcedb.GetResource(ctx, db, env, "host_file.a")),
		"checkpoint": errOf(checkpointdb.Open(ctx, db, c, func(string) bool { return true })),
	} {
		if err == nil {
			found = append(found, name)
		}
	}
	return found
}

func TestAnOldKeyAndAnOldCopyOpenNoLaterCopy(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	files := map[string]string{"main.tf": "# the source", "large": strings.Repeat("x", 1<<20)}
	manifest := bundle.FromFiles(".", files).Manifest
	deploy(t, f.owned, model.ReleaseDeployed, "", files)
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{newResource("host_file.a")}}))
	c, plan := take(t, f.owned, checkpointdb.OnRequest), must(releasedb.SealPlan(t.Context(), f.DB, 0, releasedb.Plan{Name: "saved"}))
	oldBackup, _ := saveBackup(t, f.DB)
	oldKeyFile := filepath.Join(t.TempDir(), "old.key")
	ok(t, os.WriteFile(oldKeyFile, must(os.ReadFile(f.config.KeyFile)), 0o600))

	for range 2 {
		stolen := thief(f.DB)
		equal(t, "what the stolen keys open at first", len(readable(t, stolen, f.env, c, manifest)), 4)
		must(f.RotateKey(ctx, ""))
		equal(t, "what they open afterwards", readable(t, stolen, f.env, c, manifest), nil)
		equal(t, "what a new start opens", len(readable(t, open(t, f.config), f.env, c, manifest)), 4)

		// Nor can they test a guess at a file that is stored from now on.
		guess := []byte("pin=" + pg.Keys(stolen).Chain().Current().ID())
		ok(t, releasedb.AddFiles(ctx, f.DB, f.env, [][]byte{guess}))
		equal(t, "guesses that fail", len(must(releasedb.MissingFiles(ctx, stolen, f.env, []string{bundle.Sum(guess)}))), 1)
	}

	// What was stored under an earlier key is still found, kept and freed as before.
	equal(t, "files to upload again", must(releasedb.MissingFiles(ctx, f.DB, f.env, []string{manifest.Files[0].SHA256})), nil)
	if _, _, err := releasedb.AddRelease(ctx, f.DB, f.env, model.Release{Manifest: manifest}, nil); err != nil {
		t.Errorf("a release of the old files: %v", err)
	}
	must(checkpointdb.Delete(ctx, f.DB, []string{c.ID}, []string{"**/large"}, "admin"))
	freeAll(t, f.DB)
	equal(t, "the rest of the checkpoint", string(opened(t, f.DB, c).Contents["release/main.tf"]), "# the source")
	equal(t, "the saved plan", must(releasedb.OpenPlan(t.Context(), f.DB, plan)).Name, "saved")

	newBackup, _ := saveBackup(t, f.DB)
	for _, restore := range []struct {
		backup, keyFile string
		opens           bool
	}{{oldBackup, oldKeyFile, true}, {newBackup, oldKeyFile, false}, {newBackup, f.config.KeyFile, true}} {
		config := f.elsewhere(t)
		config.KeyFile = restore.keyFile
		if err := state.Restore(ctx, config, restore.backup); !restore.opens {
			fails(t, "a new backup with the old key", err, state.ErrRefused)
		} else {
			ok(t, err)
			must(resourcedb.GetResource(ctx, open(t, config), f.env, "host_file.a"))
		}
	}
}

// A rotation finds the columns to reseal by their names.
func TestEveryColumnOfBytesIsNamedSealedOrHoldsNoSecret(t *testing.T) {
	t.Parallel()
	db := open(t, newConfig(t))
	equal(t, "the other columns", must(pg.List(t.Context(), db, "", pgx.RowTo[string], `
		SELECT DISTINCT column_name::text FROM information_schema.columns
		WHERE table_schema = current_schema() AND data_type = 'bytea' AND table_name <> 'keyring' AND column_name NOT LIKE 'sealed%' ORDER BY 1`)),
		[]string{"claimant", "content", "former_key", "hash", "issuer", "parent", "schema", "sort_key"})
}

func TestARotationThatIsCutOffLosesNothingAndIsFinished(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{newResource("host_file.a")}}))
	stolen := thief(f.DB)
	opens := func(db *state.DB) bool { return errOf(resourcedb.GetResource(ctx, db, f.env, "host_file.a")) == nil }

	announced := must(state.AnnounceKey(f.DB, ctx, must(seal.AddKey(f.config.KeyFile))))
	equal(t, "whether a start after the announcement opens the row", opens(open(t, f.config)), true)
	late := must(f.Prepare(&model.Commit{Resources: []model.Resource{must(resourcedb.GetResource(ctx, f.DB, f.env, "host_file.a"))}}))
	must(state.SwitchKey(f.DB, ctx, announced))
	restarted := open(t, f.config)
	equal(t, "whether a start after the switch opens it", opens(restarted), true)

	ok(t, restarted.FinishRotation(ctx, time.Now()))
	equal(t, "whether the old key opens it once that is finished", opens(stolen), false)
	ok(t, late.Save(ctx))
	equal(t, "whether it opens a write that was sealed before the switch", opens(stolen), true)
	ok(t, restarted.FinishRotation(ctx, time.Now().Add(2*state.LateWrites)))
	equal(t, "whether it does after the last round", opens(stolen), false)
	equal(t, "whether the new key does", opens(restarted), true)
	equal(t, "unfinished rotations", rowsIn(t, f.DB, "keyring WHERE rotated IS NOT NULL"), 0)
}

func TestAKeyThatTheDatabaseForgotGoesBackIn(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	must(pg.Exec(ctx, f.DB, "", `CREATE TABLE lagging AS TABLE keyring`))
	must(f.RotateKey(ctx, ""))
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{newResource("host_file.a")}}))
	must(pg.Exec(ctx, f.DB, "", `WITH gone AS (DELETE FROM keyring RETURNING 1) INSERT INTO keyring SELECT lagging.* FROM lagging, gone`))
	ok(t, f.Renew(ctx, "one", nil, time.Hour))
	must(resourcedb.GetResource(ctx, open(t, f.config), f.env, "host_file.a"))
}

func TestARotationWaitsForEveryRunningController(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	second := f.config
	second.KeyFile = filepath.Join(t.TempDir(), "second.key")
	handOut := func() { ok(t, os.WriteFile(second.KeyFile, must(os.ReadFile(f.config.KeyFile)), 0o600)) }
	handOut()
	other := open(t, second)
	ok(t, other.Renew(ctx, "two", nil, time.Hour))

	// One controller commits all the while, and the other reads what it has written.
	r := newResource("host_file.a")
	working, stop := context.WithCancel(ctx)
	var work sync.WaitGroup
	defer work.Wait()
	defer stop()
	repeat := func(step func() error) {
		work.Go(func() {
			for working.Err() == nil {
				if err := step(); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{r}}))
	repeat(func() error { return f.Commit(ctx, &model.Commit{Resources: []model.Resource{r}}) })
	repeat(func() error { return errOf(resourcedb.GetResource(ctx, other, f.env, r.Address)) })
	repeat(func() error { return other.Renew(ctx, "two", nil, time.Hour) })

	before, added := must(f.Keys(ctx)).InUse, must(seal.AddKey(f.config.KeyFile)).ID()
	_, err := f.RotateKey(ctx, added)
	if fails(t, "a rotation to a key that one lacks", err, state.ErrInUse); !strings.Contains(err.Error(), "controller two") {
		t.Errorf("the error does not name the controller: %v", err)
	}
	equal(t, "the key in use", must(f.Keys(ctx)).InUse, before)

	handOut()
	stolen := thief(other)
	must(f.RotateKey(ctx, added))
	fails(t, "reading what the other seals with the old key", errOf(pg.Unseal(stolen, pg.Seal(other, nil, nil), nil)), seal.ErrUnreadable)
}
