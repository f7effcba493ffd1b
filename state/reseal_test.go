package state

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
)

// thief has the keys that a database has now, and will later get a copy of it. It never learns of a new key.
func thief(db *DB) *DB {
	stolen := &DB{pool: db.pool, timeout: db.timeout}
	stolen.keys.held.Store(db.keys.held.Load())
	return stolen
}

// readable says which of some secrets a process can read with the keys that it holds.
func readable(t *testing.T, db *DB, env EnvironmentID, c Checkpoint, manifest model.Manifest) (found []string) {
	ctx := t.Context()
	db.files = cache[string, []byte]{}
	for name, err := range map[string]error{
		"release":    errOf(db.Release(ctx, env, 1)),
		"files":      errOf(db.Bundle(ctx, manifest)),
		"resource":   errOf(db.Resource(ctx, env, "host_file.a")),
		"checkpoint": errOf(db.OpenCheckpoint(ctx, c, func(string) bool { return true })),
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
	deploy(t, f.Ownership, model.ReleaseDeployed, "", files)
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{newResource("host_file.a")}}))
	c, plan := take(t, f.Ownership, OnRequest), must(f.SealTicket(Ticket{Name: "saved"}))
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
		guess := []byte("pin=" + stolen.keys.chain().Current().ID())
		ok(t, f.AddFiles(ctx, f.env, [][]byte{guess}))
		equal(t, "guesses that fail", len(must(stolen.MissingFiles(ctx, f.env, []string{bundle.Sum(guess)}))), 1)
	}

	// What was stored under an earlier key is still found, kept and freed as before.
	equal(t, "files to upload again", must(f.MissingFiles(ctx, f.env, []string{manifest.Files[0].SHA256})), nil)
	if _, _, err := f.AddRelease(ctx, f.env, model.Release{Manifest: manifest}, nil); err != nil {
		t.Errorf("a release of the old files: %v", err)
	}
	must(f.DeleteCheckpoints(ctx, []string{c.ID}, []string{"**/large"}, "admin"))
	freeAll(t, f.DB)
	equal(t, "the rest of the checkpoint", string(opened(t, f.DB, c).Contents["release/main.tf"]), "# the source")
	equal(t, "the saved plan", must(f.OpenTicket(plan)).Name, "saved")

	newBackup, _ := saveBackup(t, f.DB)
	for _, restore := range []struct {
		backup, keyFile string
		opens           bool
	}{{oldBackup, oldKeyFile, true}, {newBackup, oldKeyFile, false}, {newBackup, f.config.KeyFile, true}} {
		config := f.elsewhere(t)
		config.KeyFile = restore.keyFile
		if err := Restore(ctx, config, restore.backup); !restore.opens {
			fails(t, "a new backup with the old key", err, ErrRefused)
		} else {
			ok(t, err)
			must(open(t, config).Resource(ctx, f.env, "host_file.a"))
		}
	}
}

// A rotation finds the columns to reseal by their names.
func TestEveryColumnOfBytesIsNamedSealedOrHoldsNoSecret(t *testing.T) {
	t.Parallel()
	db := open(t, newConfig(t))
	equal(t, "the other columns", must(list(t.Context(), db, "", pgx.RowTo[string], `
		SELECT DISTINCT column_name::text FROM information_schema.columns
		WHERE table_schema = current_schema() AND data_type = 'bytea' AND table_name <> 'keyring' AND column_name NOT LIKE 'sealed%' ORDER BY 1`)),
		[]string{"claimant", "content", "former_key", "hash", "issuer", "parent", "schema", "sort_key"})
}

func TestARotationThatIsCutOffLosesNothingAndIsFinished(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{newResource("host_file.a")}}))
	stolen := thief(f.DB)
	opens := func(db *DB) bool { return errOf(db.Resource(ctx, f.env, "host_file.a")) == nil }

	announced := must(f.announceKey(ctx, must(seal.AddKey(f.config.KeyFile))))
	equal(t, "whether a start after the announcement opens the row", opens(open(t, f.config)), true)
	late := must(f.Prepare(&model.Commit{Resources: []model.Resource{must(f.Resource(ctx, f.env, "host_file.a"))}}))
	must(f.switchKey(ctx, announced))
	restarted := open(t, f.config)
	equal(t, "whether a start after the switch opens it", opens(restarted), true)

	ok(t, restarted.FinishRotation(ctx, time.Now()))
	equal(t, "whether the old key opens it once that is finished", opens(stolen), false)
	ok(t, late.Save(ctx))
	equal(t, "whether it opens a write that was sealed before the switch", opens(stolen), true)
	ok(t, restarted.FinishRotation(ctx, time.Now().Add(2*lateWrites)))
	equal(t, "whether it does after the last round", opens(stolen), false)
	equal(t, "whether the new key does", opens(restarted), true)
	equal(t, "unfinished rotations", rowsIn(t, f.DB, "keyring WHERE rotated IS NOT NULL"), 0)
}

func TestAKeyThatTheDatabaseForgotGoesBackIn(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	must(f.exec(ctx, "", `CREATE TABLE lagging AS TABLE keyring`))
	must(f.RotateKey(ctx, ""))
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{newResource("host_file.a")}}))
	must(f.exec(ctx, "", `WITH gone AS (DELETE FROM keyring RETURNING 1) INSERT INTO keyring SELECT lagging.* FROM lagging, gone`))
	ok(t, f.Renew(ctx, "one", nil, time.Hour))
	must(open(t, f.config).Resource(ctx, f.env, "host_file.a"))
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
	repeat(func() error { return errOf(other.Resource(ctx, f.env, r.Address)) })
	repeat(func() error { return other.Renew(ctx, "two", nil, time.Hour) })

	before, added := must(f.Keys(ctx)).InUse, must(seal.AddKey(f.config.KeyFile)).ID()
	_, err := f.RotateKey(ctx, added)
	if fails(t, "a rotation to a key that one lacks", err, ErrInUse); !strings.Contains(err.Error(), "controller two") {
		t.Errorf("the error does not name the controller: %v", err)
	}
	equal(t, "the key in use", must(f.Keys(ctx)).InUse, before)

	handOut()
	stolen := thief(other)
	must(f.RotateKey(ctx, added))
	fails(t, "reading what the other seals with the old key", errOf(stolen.unseal(other.seal(nil, nil), nil)), seal.ErrUnreadable)
}
