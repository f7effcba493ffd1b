package scheduler

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
)

func TestMain(m *testing.M) { os.Exit(postgrestest.Main(m)) }

// rig is a scheduler on a real database, whose default agent's worker is played by the test.
type rig struct {
	*testing.T
	Config
	worker   *Worker
	manifest model.Manifest
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r, ctx := &rig{T: t}, t.Context()
	db, err := state.Open(ctx, state.Config{URL: postgrestest.URL(t), KeyFile: filepath.Join(t.TempDir(), "key")})
	r.must(err)
	t.Cleanup(db.Close)
	r.must(db.Renew(ctx, "c", nil, time.Hour))
	owned, err := db.ClaimEnvironments(ctx, "c")
	r.must(err)
	r.Config = Config{
		DB: db, Environment: owned[0].ID, Controller: "c", Dispatcher: dispatcher.New(), Loader: config.NewLoader(), Logger: zap.NewNop(),
	}
	files := bundle.FromFiles(".", map[string]string{"main.tf": `
		resource "host_exec" "a" { command = "true" }
		resource "host_exec" "b" {
			command    = "true"
			depends_on = [host_exec.a]
		}`})
	r.must(releasedb.AddFiles(ctx, db, r.Environment, slices.Collect(maps.Values(files.Contents))))
	r.manifest = files.Manifest
	r.release()
	r.Dispatcher.AgentQueue("default").SetPresence(model.Presence{Agent: "default", Connected: true, Hello: model.Hello{Journal: "j"}})
	r.start()
	return r
}

func (r *rig) release() {
	_, _, err := releasedb.AddRelease(r.Context(), r.DB, r.Environment, model.Release{Manifest: r.manifest, Created: time.Now()}, nil)
	r.must(err)
}

func (r *rig) start() {
	worker, err := New(r.Context(), r.Config)
	r.must(err)
	r.Cleanup(func() { _ = catacomb.Stop(worker) }) // a test that expects an error checks it
	r.worker = worker
}

// task returns the first task that the default agent has, once it has one.
func (r *rig) task() model.Task {
	watcher := r.Dispatcher.AgentQueue("default").WatchDeploys()
	defer watcher.Kill()
	for range watcher.Changes() {
		if tasks := watcher.Take().Tasks; len(tasks) > 0 {
			return *tasks[0].Task
		}
	}
	return model.Task{}
}

// refusals reports results as an agent, and returns how many were refused.
func (r *rig) refusals(agent string, results ...model.Result) (refused int) {
	queue := r.Dispatcher.AgentQueue(agent)
	watcher := queue.WatchDeploys()
	defer watcher.Kill()
	queue.Reports() <- dispatcher.Report{Agent: agent, Results: results}
	for unanswered := len(results); unanswered > 0; {
		<-watcher.Changes()
		for _, ack := range watcher.Take().Acks {
			if unanswered--; ack.Refusal != "" {
				refused++
			}
		}
	}
	return refused
}

func (r *rig) status(address model.Address) model.Status {
	row, err := resourcedb.GetResource(r.Context(), r.DB, r.Environment, address)
	r.must(err)
	return row.Status
}

func success(task model.Task) model.Result {
	return model.Result{
		Action: task.Action, Outcome: model.Succeeded, Change: model.Created, State: &model.State{Value: task.Config}, Ended: time.Now(),
	}
}

func TestOnlyTheOneTrueResultIsTaken(t *testing.T) {
	r := newRig(t)
	result := success(r.task())
	unfinished, unknown, conflicting := result, result, result
	unfinished.Outcome, unknown.Action, conflicting.Outcome = "running", "no such id", model.Errored
	if r.refusals("default", unfinished, unknown)+r.refusals("other", result) != 3 || r.status("host_exec.a") != model.Deploying {
		t.Fatal("an unfinished, unknown or foreign result was taken")
	}
	if r.refusals("default", result, result) != 0 || r.status("host_exec.a") != model.Deployed || r.status("host_exec.b") != model.Deploying {
		t.Fatal("the result, its repeat and the start that it allows were not committed before the acknowledgement")
	}

	r.must(catacomb.Stop(r.worker))
	r.start()
	if r.refusals("default", result) != 0 || r.refusals("default", conflicting)+r.refusals("other", result) != 2 {
		t.Error("a rebuilt scheduler cannot tell a repeat from a conflict")
	}
	if task := r.task(); task.Address != "host_exec.b" || r.status("host_exec.a") != model.Deployed {
		t.Errorf("the open task is %s", task.Address)
	}
}

func TestADeposedSchedulerSavesAndSendsNothing(t *testing.T) {
	r := newRig(t)
	first := r.task()
	_, err := resourcedb.Own(t.Context(), r.DB, r.Environment, "c")
	r.must(err)
	r.Dispatcher.AgentQueue("default").Reports() <- dispatcher.Report{Agent: "default", Results: []model.Result{success(first)}}
	if err := r.worker.Wait(); !errors.Is(err, state.ErrDeposed) {
		t.Fatalf("it ended with %v", err)
	}
	if r.status("host_exec.a") != model.Deploying || r.task().Action != first.Action {
		t.Error("it passed on what it could not commit")
	}
}

// The test plays the loop, and a saver that is slow.
func TestWhatComesDuringACommitIsSavedBeforeAnyInput(t *testing.T) {
	for name, read := range map[string]func(*Worker, context.Context) error{"release": (*Worker).readRelease, "exchange": (*Worker).readExchange} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.refusals("default", success(r.task()))
			last := r.task()
			r.must(catacomb.Stop(r.worker))
			w := &Worker{account: memory.Process().Borrow(), Config: r.Config}
			r.must(w.rebuild(t.Context()))
			defer w.exchange.Kill()
			w.saver = &saver{ownership: w.ownership, batches: make(chan *batch, 1), saved: make(chan struct{}, 2), inFlight: 1}

			w.takeReport(dispatcher.Report{Agent: "default", Results: []model.Result{success(last)}})
			_, err := w.step()
			if r.must(err); len(w.saver.batches) > 0 {
				t.Fatal("one result was given a commit of its own, behind another")
			}

			r.release()
			w.saver.saved <- struct{}{}
			w.saver.saved <- struct{}{}
			if r.must(read(w, t.Context())); len(w.saver.batches) == 0 || len(w.saver.saved) > 0 {
				t.Fatal("it was read before the verdict of the last release was saved")
			}
			next := <-w.saver.batches
			if p := next.Commit.Progress; p.Release != 1 || p.Status != model.ReleaseDeployed || len(next.Commit.Ended) != 1 || len(next.acks["default"]) != 1 {
				t.Errorf("the next commit has %+v, %d results and the acknowledgements %v", p, len(next.Commit.Ended), next.acks)
			}
		})
	}
}

func TestADurableObjectIsDestroyedOnlyAfterItsCheckpoint(t *testing.T) {
	r := newRig(t)
	r.task()
	r.must(catacomb.Stop(r.worker))
	w := &Worker{account: memory.Process().Borrow(), Config: r.Config}
	r.must(w.rebuild(t.Context()))
	defer w.exchange.Kill()
	s := &saver{Config: r.Config, ownership: w.ownership}
	row, err := resourcedb.GetResource(t.Context(), r.DB, r.Environment, "host_exec.b")
	r.must(err)
	row.Durable, row.Status, row.Running = true, model.Deploying, &model.Run{Task: model.Task{Kind: model.KindDestroy}, Actor: "dana"}
	b := &batch{}
	b.Commit.Resources = []model.Resource{row}
	b.prepared, err = w.ownership.Prepare(&b.Commit)
	r.must(err)

	b.destruction = w.destruction(&b.Commit)
	b.destruction.Owner = "a controller that may take no checkpoint here"
	if err := s.save(t.Context(), b); err == nil || r.status("host_exec.b") != model.Pending {
		t.Fatalf("the destroy started without its checkpoint: %v", err)
	}
	b.destruction = w.destruction(&b.Commit)
	r.must(s.save(t.Context(), b))
	taken, err := checkpointdb.List(t.Context(), r.DB, checkpointdb.Query{Limit: 10})
	r.must(err)
	if len(taken) != 1 || taken[0].Actor != "dana" || taken[0].Metadata["destroys"] != "host_exec.b" || r.status("host_exec.b") != model.Deploying {
		t.Errorf("the checkpoints are %+v", taken)
	}
}
