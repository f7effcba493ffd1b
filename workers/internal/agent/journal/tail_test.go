package journal

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/model"
)

func TestACrashFindsAllThatWasWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		random, j := rand.New(rand.NewPCG(1, 2)), open(t, t.TempDir())
		want := map[model.ActionID]model.Outcome{}
		for i := range 120 {
			// The sizes fill the tail every few steps, and some fit in none.
			r := result(model.ActionID(fmt.Sprint(i)), model.Interrupted)
			r.Memo = make([]byte, tailSize>>random.IntN(12))
			j.See(model.Mark{Revision: 1})
			check(t, j.Intend(r))
			if random.IntN(8) > 0 {
				r.Outcome = model.Succeeded
				j.Finish(r)
			}
			want[r.Action] = r.Outcome
			revived := crash(t, j)
			got := map[model.ActionID]model.Outcome{}
			results, _ := revived.Results(0, math.MaxInt)
			for _, r := range results {
				got[r.Action] = r.Outcome
			}
			if !maps.Equal(got, want) || revived.ID() != j.ID() || revived.Mark() != j.Mark() {
				t.Fatalf("step %d: got %v, want %v", i, got, want)
			}
			switch random.IntN(12) {
			case 0:
				time.Sleep(lazyDelay)
			case 1:
				check(t, j.BeginAnew())
			case 2:
				j, revived = revived, j
			}
			check(t, revived.Close())
			synctest.Wait()
			sent, _ := j.Results(0, math.MaxInt)
			for _, r := range sent {
				j.Acknowledge([]model.Ack{{Action: r.Action, Refusal: strings.Repeat("no", random.IntN(2))}})
				delete(want, r.Action)
			}
		}
	})
}

// busy returns a journal with the intent a in bbolt's file, and b and c in the tail.
func busy(t *testing.T) *Journal {
	j := open(t, t.TempDir())
	for _, id := range []model.ActionID{"a", "b", "c"} {
		check(t, j.Intend(result(id, model.Interrupted)))
	}
	synctest.Wait()
	return j
}

func TestATornEntryIsTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		j := busy(t)
		dir := copyOf(t, j)
		data, err := os.ReadFile(filepath.Join(dir, tailName))
		check(t, err)
		clear(data[j.tail.end-20:])
		check(t, os.WriteFile(filepath.Join(dir, tailName), data, 0o600))
		wantResults(t, open(t, dir), 0, "a interrupted", "b interrupted")
	})
}

func TestALostTailIsRefusedUnlessTheJournalHadSettled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		j := busy(t)
		for _, lose := range []func(string) error{os.Remove, func(path string) error { return os.Truncate(path, 9) }} {
			dir := copyOf(t, j)
			check(t, lose(filepath.Join(dir, tailName)))
			if _, err := Open(dir, zap.NewNop()); err == nil || !strings.Contains(err.Error(), tailName) {
				t.Errorf("got %v", err)
			}
		}

		time.Sleep(lazyDelay)
		synctest.Wait()
		check(t, j.db.View(func(tx *bolt.Tx) error {
			if found := string(tx.Bucket(metaBucket).Get(formatKey)); found != "1" {
				t.Errorf("an older agent would refuse format %s", found)
			}
			return nil
		}))
		dir := copyOf(t, j)
		check(t, os.Remove(filepath.Join(dir, tailName)))
		wantResults(t, open(t, dir), 0, "a interrupted", "b interrupted", "c interrupted")
	})
}

func TestATailThatCannotBeWrittenLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		j := busy(t)
		j.tail.close()
		check(t, j.Intend(result("d", model.Interrupted)))
		wantResults(t, crash(t, j), 0, "a interrupted", "b interrupted", "c interrupted", "d interrupted")
	})
}
