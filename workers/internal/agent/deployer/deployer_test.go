package deployer

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"go.uber.org/goleak"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/workers/internal/agent/journal"
	"github.com/reeve/reeve/workers/internal/agent/workfolder"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// emptyFile returns a release of one empty file.
func emptyFile(path string) *model.WorkFiles {
	sum := fmt.Sprintf("%x", sha256.Sum256(nil))
	return &model.WorkFiles{Files: []model.File{{Path: path, SHA256: sum}}, Contents: map[string][]byte{sum: nil}}
}

// rig runs a deployer on the real terraform_data, whose applies it holds until told.
type rig struct {
	*testing.T
	*Deployer
	handler.Handler
	worker    catacomb.Worker
	mustClaim bool // goes into each task

	mu      sync.Mutex
	applied []string
	gates   map[string]chan struct{}
	lease   []error // the next answers of CheckLease
}

func withRig(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		key, err := seal.NewKey()
		check(t, err)
		j, err := journal.Open(dir, key, zap.NewNop())
		check(t, err)
		defer j.Close()
		r := &rig{T: t, gates: map[string]chan struct{}{}}
		r.Handler, err = builtin.Handler(model.TerraformProvider, dir, nil, nil)
		check(t, err)
		work, err := workfolder.Open(dir, nil)
		check(t, err)
		r.Deployer = New(Config{Work: work, Journal: j, Run: r.run, CheckLease: r.checkLease, Logger: zap.NewNop()})
		r.restartWorker()
		r.Deliver(model.ControllerMessage{Role: &model.Role{Parallelism: 2}})
		defer func() {
			<-r.Abort()
			check(t, catacomb.Stop(r.worker))
		}()
		test(r)
	})
}

func (r *rig) restartWorker() {
	if r.worker != nil {
		check(r.T, catacomb.Stop(r.worker))
	}
	var err error
	r.worker, err = r.Start(r.Context(), nil)
	check(r.T, err)
}

func (r *rig) checkLease() (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.lease) > 0 {
		err, r.lease = r.lease[0], r.lease[1:]
	}
	return err
}

func (r *rig) run(ctx context.Context, task model.Task, _ string, hooks handler.Hooks) model.Result {
	return handler.Run(ctx, r, task, hooks)
}

func (r *rig) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	name, gate := goal.Config.GetAttr("input").AsString(), make(chan struct{})
	r.mu.Lock()
	r.applied, r.gates[name] = append(r.applied, name), gate
	r.mu.Unlock()
	select {
	case <-gate:
		return r.Handler.Apply(ctx, call, goal, plan)
	case <-ctx.Done():
		return handler.Object{}, handler.ErrNoAnswer
	}
}

// tasks delivers creates. A name's first letter picks the provider configuration,
// and its first two the resource.
func (r *rig) tasks(names ...string) {
	ty, err := r.Schema().Resource("terraform_data")
	check(r.T, err)
	var message model.ControllerMessage
	for _, name := range names {
		arguments := map[string]cty.Value{}
		for attribute, ty := range ty.Codec.Type().AttributeTypes() {
			arguments[attribute] = cty.NullVal(ty)
		}
		arguments["input"] = cty.StringVal(name)
		config, err := ty.Codec.Encode(cty.ObjectVal(arguments))
		check(r.T, err)
		message.Tasks = append(message.Tasks, model.Task{
			Action: model.ActionID(name), Resource: model.ResourceID(name[:2]), Kind: model.KindDeploy, Type: "terraform_data",
			Provider: model.Provider{Name: model.ProviderName(name[:1])}, Config: config, Memo: []byte("memo"), MustClaim: r.mustClaim,
		})
	}
	r.Deliver(message)
}

func (r *rig) finish(name string) {
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	close(r.gates[name])
}

func (r *rig) wantApplied(want ...string) {
	r.Helper()
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	if got := slices.Sorted(slices.Values(r.applied)); !slices.Equal(got, want) {
		r.Errorf("applied %q, want %q", got, want)
	}
}

type outcomes = map[model.ActionID]model.Outcome

func (r *rig) wantResults(want outcomes) {
	r.Helper()
	synctest.Wait()
	results, _ := r.config.Journal.Results(0, 1<<20)
	got := outcomes{}
	for _, result := range results {
		got[result.Action] = result.Outcome
		if result.Outcome == model.Withdrawn && string(result.Memo) != "memo" {
			r.Errorf("%s lost the memo of an earlier attempt", result.Action)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.Errorf("results (-want +got):\n%s", diff)
	}
}

func TestWaitingPackagesTakeNoOtherActionsSlot(t *testing.T) {
	withRig(t, func(r *rig) {
		// Every action on packages stalls, as with a locked package manager.
		r.config.Run = func(ctx context.Context, task model.Task, dir string, hooks handler.Hooks) model.Result {
			if task.Provider.Source == model.HostProvider {
				<-ctx.Done()
				return handler.Untouched(task, model.Withdrawn, ctx.Err())
			}
			return r.run(ctx, task, dir, hooks)
		}
		for _, id := range []string{"p1", "p2", "p3"} {
			r.Deliver(model.ControllerMessage{Tasks: []model.Task{{
				Action: model.ActionID(id), Resource: model.ResourceID(id), Kind: model.KindDeploy, Type: "host_package",
				Provider: model.Provider{Name: "a", Source: model.HostProvider},
			}}})
		}
		r.tasks("a1", "a2")
		r.wantApplied("a1", "a2")
	})
}

func TestParallelismIsPerProviderConfiguration(t *testing.T) {
	withRig(t, func(r *rig) {
		r.tasks("a1", "a2", "a3", "a4", "a5", "b1")
		r.wantApplied("a1", "a2", "b1")
		r.finish("a2")
		r.wantApplied("a1", "a2", "a3", "b1")
		r.Deliver(model.ControllerMessage{Role: &model.Role{Parallelism: 3}})
		r.wantApplied("a1", "a2", "a3", "a4", "b1")
	})
}

func TestNoTaskRunsTwice(t *testing.T) {
	withRig(t, func(r *rig) {
		r.tasks("a1", "a1")
		r.restartWorker()
		r.tasks("a1")
		r.wantApplied("a1")
		r.restartWorker()
		r.finish("a1")
		r.wantResults(outcomes{"a1": model.Succeeded})

		r.tasks("a1")
		synctest.Wait()
		r.config.Journal.Acknowledge([]model.Ack{{Action: "a1"}})
		r.tasks("a1")
		r.wantApplied("a1")
		r.wantResults(outcomes{})
		if len(r.open)+len(r.resources)+len(r.lanes) > 0 {
			r.Error("an idle deployer still tracks something")
		}
	})
}

func TestOneResourceIsNotCreatedTwice(t *testing.T) {
	withRig(t, func(r *rig) {
		r.tasks("a1", "a1 again")
		r.finish("a1")
		r.wantApplied("a1")
		r.wantResults(outcomes{"a1": model.Succeeded, "a1 again": model.Withdrawn})
	})
}

func TestSecondTaskRunsIfTheFirstChangedNothing(t *testing.T) {
	withRig(t, func(r *rig) {
		r.lease = []error{errors.New("lapsed")}
		r.tasks("a1", "a1 again")
		r.wantApplied("a1 again")
	})
}

func TestLeaseIsCheckedUpToTheLastMoment(t *testing.T) {
	lapsed := errors.New("lapsed")
	for _, answers := range [][]error{{lapsed}, {nil, lapsed}, {nil, nil, lapsed}} {
		withRig(t, func(r *rig) {
			r.lease = answers
			r.tasks("a1")
			r.wantApplied()
			r.wantResults(outcomes{"a1": model.Withdrawn})
		})
	}
}

func TestNothingChangesWithoutAnIntent(t *testing.T) {
	withRig(t, func(r *rig) {
		check(r.T, r.config.Journal.Close())
		r.tasks("a1")
		r.wantApplied()
		r.wantResults(outcomes{"a1": model.Errored})
	})
}

func TestNothingRunsAmongTheWrongFiles(t *testing.T) {
	withRig(t, func(r *rig) {
		r.Deliver(model.ControllerMessage{Files: emptyFile("../escape")})
		r.tasks("a1")
		r.Deliver(model.ControllerMessage{Files: emptyFile("fine")})
		r.tasks("a2")
		r.wantApplied("a2")
		r.wantResults(outcomes{"a1": model.Errored})
	})
}

func TestDrainThenAbort(t *testing.T) {
	withRig(t, func(r *rig) {
		r.tasks("a1", "a2", "a3")
		r.wantApplied("a1", "a2")
		check(r.T, catacomb.Stop(r.worker))
		r.tasks("b1")
		idle := r.Drain()
		r.tasks("a1", "c1")
		r.finish("a1")
		want := outcomes{"a1": model.Succeeded, "a3": model.Withdrawn, "b1": model.Withdrawn, "c1": model.Withdrawn}
		r.wantResults(want)
		select {
		case <-idle:
			r.Error("idle while an action runs")
		default:
		}

		<-r.Abort()
		want["a2"] = model.Interrupted
		r.wantResults(want)
		r.wantApplied("a1", "a2")
	})
}

func TestChecksWaitForTheFilesThatWereDelivered(t *testing.T) {
	withRig(t, func(r *rig) {
		r.Deliver(model.ControllerMessage{Files: emptyFile("../escape")})
		for range 2 {
			if _, err := r.Dir(r.Context()); err == nil {
				r.Error("a check may run among the wrong files")
			}
		}
		check(r.T, catacomb.Stop(r.worker))
		r.Deliver(model.ControllerMessage{Files: emptyFile("chart")})
		found := make(chan error)
		go func() {
			dir, err := r.Dir(r.Context())
			if err == nil {
				_, err = os.Stat(filepath.Join(dir, "chart"))
			}
			found <- err
		}()
		synctest.Wait()
		r.restartWorker()
		check(r.T, <-found)
	})
}

func TestCancelEndsOneActionWhereverItWaits(t *testing.T) {
	withRig(t, func(r *rig) {
		r.tasks("a1", "a2", "a3", "a4", "a2 again")
		r.wantApplied("a1", "a2")
		for _, id := range []model.ActionID{"a3", "a2 again", "a1"} {
			check(t, r.Cancel(model.CancelRequest{Action: id, Actor: "alice"}))
			synctest.Wait()
		}
		r.wantApplied("a1", "a2", "a4")
		r.wantResults(outcomes{"a1": model.Interrupted, "a2 again": model.Errored, "a3": model.Errored})
		if r.Cancel(model.CancelRequest{Action: "a1"}) == nil {
			t.Error("an action that has ended was cancelled")
		}
	})
}

func TestNothingIsChangedWithoutAGrantedClaim(t *testing.T) {
	withRig(t, func(r *rig) {
		answer := func(id model.ActionID, token string) {
			r.Deliver(model.ControllerMessage{Tasks: []model.Task{{Action: id, Memo: []byte("memo"), MustClaim: true, Claim: token}}})
		}
		r.mustClaim = true
		r.tasks("a1")
		claim := <-r.Claims()
		answer("a1", "")
		if again := <-r.Claims(); again != claim {
			t.Errorf("on a new link it claims %v, and before %v", again, claim)
		}
		r.wantApplied()
		answer("a1", claim.Token)

		r.tasks("b1")
		answer((<-r.Claims()).Action, "another's")
		r.tasks("c1")
		answer("unknown", "another's")
		time.Sleep(claimTimeout)
		r.wantApplied("a1")
		r.wantResults(outcomes{"b1": model.Withdrawn, "c1": model.Withdrawn, "unknown": model.Withdrawn})
	})
}
