package dryrun

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"go.uber.org/goleak"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/workers/internal/agent/workfolder"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// gated holds each task until the gate opens. Package workers tests real providers.
type gated struct {
	gate            chan struct{}
	running, closed atomic.Int32
}

func (g *gated) Close() { g.closed.Add(1) }

func (g *gated) Inspect(ctx context.Context, task model.Task, _ string) model.Result {
	g.running.Add(1)
	defer g.running.Add(-1)
	select {
	case <-g.gate:
	case <-ctx.Done():
	}
	return model.Result{Action: task.Action}
}

func TestTasksRunInLanesAndEndWithTheirDryRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		work, err := workfolder.Open(t.TempDir(), nil)
		if err != nil {
			t.Fatal(err)
		}
		cast := &gated{gate: make(chan struct{})}
		runner := NewRunner(Config{Work: work, Providers: func(context.Context) Providers { return cast }, Logger: zap.NewNop()})
		link := runner.Link()
		want := func(running, closed int32, results int) {
			t.Helper()
			synctest.Wait()
			if cast.running.Load() != running || cast.closed.Load() != closed || len(link.Results()) != results {
				t.Fatalf("%d running, %d closed, %d results", cast.running.Load(), cast.closed.Load(), len(link.Results()))
			}
		}
		tasks := func(provider model.ProviderName, n int) []model.Task {
			return slices.Repeat([]model.Task{{Provider: model.Provider{Name: provider}}}, n)
		}
		link.Deliver(model.ControllerMessage{
			Role:    &model.Role{Parallelism: 2},
			DryRuns: []model.DryRun{{ID: 1, Tasks: tasks("a", 5)}, {ID: 1, Tasks: tasks("b", 3)}},
		})
		want(4, 0, 0)
		cast.gate <- struct{}{}
		want(4, 0, 1)
		link.Deliver(model.ControllerMessage{DryRuns: []model.DryRun{{ID: 1, Done: true}, {ID: 9, Done: true}, {ID: 2, Tasks: tasks("a", 1)}}})
		want(1, 1, 1)
		link.Close()
		want(0, 2, 1)

		// Nobody takes these results.
		close(cast.gate)
		link = runner.Link()
		link.Deliver(model.ControllerMessage{DryRuns: []model.DryRun{{ID: 1, Tasks: tasks("a", 2*waitingResults)}}})
		want(0, 2, waitingResults)
		<-runner.Close()
		want(0, 3, waitingResults)
	})
}
