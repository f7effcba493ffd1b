package journal

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/goleak"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var testKey, _ = seal.NewKey()

func open(t *testing.T, dir string) *Journal {
	t.Helper()
	return openWith(t, dir, testKey)
}

func openWith(t *testing.T, dir string, key *seal.Key) *Journal {
	t.Helper()
	j, err := Open(dir, key, zap.NewNop())
	check(t, err)
	t.Cleanup(func() { _ = j.Close() })
	return j
}

// crash returns what an agent would find had this one been killed just now.
func crash(t *testing.T, j *Journal) *Journal {
	t.Helper()
	synctest.Wait()
	data, err := os.ReadFile(j.store.path)
	check(t, err)
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, fileName), data, 0o644))
	return open(t, dir)
}

// refusals reads the files as an operator's command does.
func refusals(t *testing.T, j *Journal) (all []refusal) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(j.store.refusedDir(), "*"))
	check(t, err)
	for _, path := range paths {
		sealed, err := os.ReadFile(path)
		check(t, err)
		var text bytes.Buffer
		check(t, j.store.key.OpenStream(&text, bytes.NewReader(sealed)))
		all = append(all, refusal{})
		check(t, json.Unmarshal(text.Bytes(), &all[len(all)-1]))
	}
	return all
}

func result(id model.ActionID, outcome model.Outcome) model.Result {
	return model.Result{Action: id, Outcome: outcome}
}

func wantResults(t *testing.T, j *Journal, after Position, want ...string) Position {
	t.Helper()
	synctest.Wait()
	results, position := j.Results(after, 1<<20)
	var got []string
	for _, r := range results {
		got = append(got, fmt.Sprint(r.Action, " ", r.Outcome))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got results %q, want %q", got, want)
	}
	return position
}

func TestCrashAtEachStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		j := open(t, t.TempDir())
		check(t, j.Intend(result("a", model.Interrupted)))
		j.Acknowledge([]model.Ack{{Action: "a"}}) // of a result that was never sent
		time.Sleep(lazyDelay)
		wantResults(t, j, 0)
		revived := crash(t, j)
		wantResults(t, revived, 0, "a interrupted")
		if revived.ID() != j.ID() || open(t, t.TempDir()).ID() == j.ID() {
			t.Error("the id does not identify the journal")
		}
		if info, err := os.Stat(revived.store.path); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("the file is %v (%v)", info.Mode(), err)
		}

		j.Finish(result("a", model.Succeeded))
		wantResults(t, crash(t, j), 0, "a succeeded")

		j.Acknowledge([]model.Ack{{Action: "a"}})
		time.Sleep(lazyDelay)
		wantResults(t, crash(t, j), 0)
		if !j.Repeat("a") || j.Repeat("b") || j.Unacknowledged() != 0 {
			t.Error("an acknowledged action is not told from a new one")
		}
	})
}

func TestRepeatOffersTheResultAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		j := open(t, t.TempDir())
		j.Finish(result("a", model.Succeeded))
		j.Finish(result("b", model.Errored))
		position := wantResults(t, j, 0, "a succeeded", "b errored")
		wantResults(t, j, position)
		if first, _ := j.Results(0, 1); len(first) != 1 {
			t.Errorf("%d results in a message that has room for none", len(first))
		}

		changed := j.Changed()
		j.Repeat("a")
		<-changed
		wantResults(t, j, position, "a succeeded")
	})
}

func TestRefusedResultIsKeptAside(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		j := open(t, dir)
		j.Finish(result("a", model.Succeeded))
		synctest.Wait()
		j.Acknowledge([]model.Ack{{Action: "a", Refusal: "no such action"}})
		check(t, j.Close())

		j = open(t, dir)
		if !j.Repeat("a") {
			t.Error("the action could run again")
		}
		wantResults(t, j, 0)
		if kept := refusals(t, j); len(kept) != 1 || kept[0].Reason != "no such action" || kept[0].Result.Outcome != model.Succeeded {
			t.Errorf("kept %+v", kept)
		}
	})
}

func TestWritesShareCommits(t *testing.T) {
	j := open(t, t.TempDir())
	busy, err := j.store.db.Begin(true) // as a slow disk would, this holds up the first commit
	check(t, err)
	before := busy.ID() - 1
	for i := range 100 {
		j.Finish(result(model.ActionID(fmt.Sprint(i)), model.Succeeded))
	}
	check(t, busy.Rollback())
	check(t, j.Intend(result("last", model.Interrupted)))
	check(t, j.store.db.View(func(tx *bolt.Tx) error {
		if commits, keys := tx.ID()-before, tx.Bucket(actionsBucket).Stats().KeyN; commits > 3 || keys != 101 {
			t.Errorf("%d records in %d commits", keys, commits)
		}
		return nil
	}))
}

func TestFullDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		j := open(t, t.TempDir())
		limit := func(size int) {
			synctest.Wait()
			j.mu.Lock()
			defer j.mu.Unlock()
			j.store.db.MaxSize = size
		}
		large := func(r model.Result) model.Result {
			r.Memo = make([]byte, 256<<10)
			return r
		}
		limit(1)
		if err := j.Intend(large(result("never begun", model.Interrupted))); err == nil {
			t.Error("an intent that was not written was accepted")
		}
		j.Finish(large(result("a", model.Succeeded)))
		wantResults(t, j, 0, "a succeeded")

		limit(0)
		j.Finish(model.Result{Action: "b", Outcome: model.Errored, Ended: time.Now()})
		wantResults(t, crash(t, j), 0, "a succeeded", "b errored")
	})
}

func TestRefusals(t *testing.T) {
	wantRefusal := func(dir, text string) {
		t.Helper()
		if _, err := Open(dir, testKey, zap.NewNop()); err == nil || !strings.Contains(err.Error(), text) || !strings.Contains(err.Error(), dir) {
			t.Errorf("got %v, want %q", err, text)
		}
	}
	dir := t.TempDir()
	j := open(t, dir)
	wantRefusal(dir, "another agent is running")

	check(t, j.store.db.Update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, []byte("3")) }))
	check(t, j.Close())
	wantRefusal(dir, "has format 3")
	if err := j.Intend(result("a", model.Interrupted)); err == nil {
		t.Error("a closed journal accepted an intent")
	}

	check(t, os.WriteFile(filepath.Join(dir, fileName), bytes.Repeat([]byte("damage"), 10_000), 0o600))
	wantRefusal(dir, "move the journal aside")
}

func TestAJournalThatCannotBeReadSaysWhatToDo(t *testing.T) {
	dir := t.TempDir()
	j := open(t, dir)
	check(t, j.Intend(result("a", model.Interrupted)))
	check(t, j.Close())

	otherKey, err := seal.NewKey()
	check(t, err)
	if _, err := Open(dir, otherKey, zap.NewNop()); err == nil || !strings.Contains(err.Error(), "Put the agent's key back") {
		t.Errorf("with another key: %v", err)
	}
	for _, pages := range []int{3, 1} {
		check(t, os.Truncate(j.store.path, int64(pages*os.Getpagesize())))
		if _, err := Open(dir, testKey, zap.NewNop()); err == nil || !strings.Contains(err.Error(), "move the journal aside") {
			t.Errorf("cut to %d pages: %v", pages, err)
		}
	}
	check(t, os.Rename(j.store.path, j.store.path+".damaged"))
	if open(t, dir).ID() == j.ID() {
		t.Error("the new journal passes for the one that knew of the action")
	}
}

func TestAnAcknowledgedResultLeavesNoTrace(t *testing.T) {
	const secret = "the password of the database"
	for name, ending := range map[string]func(*testing.T, *Journal) *Journal{
		"at rest":      func(_ *testing.T, j *Journal) *Journal { time.Sleep(compactDelay); synctest.Wait(); return j },
		"after a stop": func(t *testing.T, j *Journal) *Journal { check(t, j.Close()); return j },
		"after a kill": crash,
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				j := open(t, t.TempDir())
				holds := func(text []byte) bool {
					synctest.Wait()
					file, err := os.ReadFile(j.store.path)
					check(t, err)
					return bytes.Contains(file, text)
				}
				j.Finish(model.Result{Action: "a", Outcome: model.Errored, Message: secret + strings.Repeat(".", 10_000)})
				j.Finish(result("b", model.Succeeded))
				if holds([]byte(secret)) {
					t.Error("a result is readable")
				}
				var sealed []byte
				check(t, j.store.db.View(func(tx *bolt.Tx) error {
					sealed = bytes.Clone(tx.Bucket(actionsBucket).Get([]byte("a"))[5000:5100])
					return nil
				}))
				j.Acknowledge([]model.Ack{{Action: "a"}})
				time.Sleep(lazyDelay)
				if j = ending(t, j); holds(sealed) {
					t.Error("whoever has the key can still read it")
				}
				wantResults(t, crash(t, j), 0, "b succeeded")
			})
		})
	}
}
