package connection

import (
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/workers/internal/agent/journal"
)

func TestAResultWaitsOnlyBrieflyAndOnlyForOthers(t *testing.T) {
	for name, c := range map[string]struct {
		running  int64
		ending   []model.ActionID // one each millisecond
		draining bool
		want     []model.ActionID
		after    time.Duration
	}{
		"alone":         {want: []model.ActionID{"a"}},
		"beside slow":   {running: 9, want: []model.ActionID{"a"}, after: batchDelay},
		"beside quick":  {running: 5, ending: []model.ActionID{"b", "c"}, want: []model.ActionID{"a", "b", "c"}, after: 2 * time.Millisecond},
		"beside both":   {running: 9, ending: []model.ActionID{"b"}, want: []model.ActionID{"a", "b"}, after: time.Millisecond + batchDelay},
		"while leaving": {running: 9, draining: true, want: []model.ActionID{"a"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			key, err := seal.NewKey()
			if err != nil {
				t.Fatal(err)
			}
			j, err := journal.Open(t.TempDir(), key, zap.NewNop())
			if err != nil {
				t.Fatal(err)
			}
			defer j.Close()
			var running atomic.Int64
			running.Store(c.running)
			count, draining := func() int { return int(running.Load()) }, make(chan struct{})
			if c.draining {
				close(draining)
			}
			j.Finish(model.Result{Action: "a"})
			synctest.Wait()
			go func() {
				for _, id := range c.ending {
					time.Sleep(time.Millisecond)
					running.Add(-1)
					j.Finish(model.Result{Action: id})
				}
			}()
			start := time.Now()
			results, last := nextResults(t.Context(), j, 0, count, draining)
			var got []model.ActionID
			for _, result := range results {
				got = append(got, result.Action)
			}
			if took := time.Since(start); !slices.Equal(got, c.want) || took != c.after {
				t.Errorf("%s: got %v after %v, want %v after %v", name, got, took, c.want, c.after)
			}
			if more, _ := nextResults(t.Context(), j, last, count, draining); len(more) > 0 {
				t.Errorf("%s: %v would be sent twice", name, more)
			}
		})
	}
}
