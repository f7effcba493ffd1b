package drift

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const interval = 10 * time.Minute

var primary = &model.Role{Primary: true, Parallelism: 10}

// rig scripts what checks find. Package workers tests a real provider.
type rig struct {
	*testing.T
	*Checker
	worker catacomb.Worker
	logs   *observer.ObservedLogs

	lock    sync.Mutex
	finding model.Result
	hang    model.ProviderName
	acting  bool
	using   bool
	checks  map[model.ResourceID]int
	running int
	// sessions counts those that were opened, and open those that are not closed yet.
	sessions, open int
	versions       []string // of the providers that the checks in sessions were given
}

func withRig(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		core, logs := observer.New(zap.WarnLevel)
		r := &rig{T: t, logs: logs, checks: map[model.ResourceID]int{}, finding: model.Result{Outcome: model.Succeeded, State: &model.State{}}}
		r.Checker = New(Config{
			Dir: func(context.Context) (string, error) { return "", nil }, Inspect: r.inspect, Sweep: r.openSession, Actions: r, Logger: zap.New(core),
		})
		r.worker, _ = r.Start(t.Context(), nil)
		defer r.stopWorker()
		test(r)
	})
}

func (r *rig) stopWorker() {
	if err := catacomb.Stop(r.worker); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) with(f func()) {
	r.lock.Lock()
	defer r.lock.Unlock()
	f()
}

func (r *rig) Acting(model.ResourceID) (is bool)  { r.with(func() { is = r.acting }); return is }
func (r *rig) Using(model.ProviderName) (is bool) { r.with(func() { is = r.using }); return is }

func (r *rig) inspect(ctx context.Context, task model.Task, _ string) (result model.Result) {
	var hang bool
	r.with(func() {
		r.checks[task.Resource]++
		r.running++
		result, hang = r.finding, r.hang == task.Provider.Name
	})
	defer r.with(func() { r.running-- })
	if hang {
		<-ctx.Done()
	}
	return result
}

// watches returns some of a built-in type, in the lane of the given name.
func watches(provider model.ProviderName, n int) []model.Watch {
	set := make([]model.Watch, n)
	for i := range set {
		id := model.ResourceID(fmt.Sprint(provider, i))
		set[i] = model.Watch{Task: model.Task{Resource: id, Provider: model.Provider{Name: provider, Source: model.TerraformProvider}}, Serial: 1, Interval: interval}
	}
	return set
}

func (r *rig) connect(set ...model.Watch) {
	r.Deliver(model.ControllerMessage{Role: primary, Watches: &model.Watches{Reset: true, Set: set}})
}

// pass returns how often each resource was checked in that time.
func (r *rig) pass(d time.Duration) (checks map[model.ResourceID]int) {
	time.Sleep(d)
	synctest.Wait()
	r.with(func() { checks, r.checks = r.checks, map[model.ResourceID]int{} })
	return checks
}

func (r *rig) wantOnce(checks map[model.ResourceID]int, n int) {
	r.Helper()
	if len(checks) != n || slices.ContainsFunc(slices.Collect(maps.Values(checks)), func(times int) bool { return times != 1 }) {
		r.Fatalf("%d resources were checked, want %d once each", len(checks), n)
	}
}

func (r *rig) wantRunning(n int) {
	r.Helper()
	synctest.Wait()
	if r.running != n {
		r.Fatalf("%d checks are running, want %d", r.running, n)
	}
}

func (r *rig) wantFound(differences ...string) {
	r.Helper()
	var got []string
	for _, drift := range r.Take(100) {
		got = append(got, drift.Difference+drift.Error)
	}
	if !slices.Equal(got, differences) {
		r.Fatalf("found %q, want %q", got, differences)
	}
}

func TestChecksStaySpreadAndOnTimeWhateverTheLinkDoes(t *testing.T) {
	set := watches("a", 1000)
	for name, disturb := range map[string]func(*rig){
		"nothing":   func(*rig) {},
		"set again": func(r *rig) { r.Deliver(model.ControllerMessage{Watches: &model.Watches{Set: set}}) },
		"reset":     func(r *rig) { r.connect(set...) },
		"restart": func(r *rig) {
			r.stopWorker()
			r.worker, _ = r.Start(r.Context(), nil)
		},
		// The link is up at the same moment of every interval, and only then.
		"outages": func(r *rig) {
			r.Unlink()
			r.wantOnce(r.pass(interval-interval/10), 0)
			r.connect()
			r.Deliver(model.ControllerMessage{Watches: &model.Watches{Set: set}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(r *rig) {
				r.connect(set...)
				for range 2 {
					all := map[model.ResourceID]int{}
					for range 10 {
						checks := r.pass(interval / 10)
						if len(checks) < 60 || len(checks) > 140 {
							r.Fatalf("%d checks in a tenth of the interval", len(checks))
						}
						for id, times := range checks {
							all[id] += times
						}
						disturb(r)
					}
					r.wantOnce(all, len(set))
				}
			})
		})
	}
}

func TestEveryCheckIsReported(t *testing.T) {
	withRig(t, func(r *rig) {
		same := r.finding
		find := func(result model.Result, want string) {
			r.Helper()
			r.with(func() { r.finding = result })
			r.pass(2 * interval)
			r.wantFound(want, want)
		}
		r.connect(watches("a", 1)...)
		find(same, "")
		find(model.Result{Outcome: model.Succeeded}, "its object is gone")
		find(model.Result{Outcome: model.Errored, State: &model.State{}, Message: "denied"}, "denied")
		find(model.Result{Outcome: model.MustReplace, State: &model.State{}}, "it must be replaced")
		find(same, "")
	})
}

func TestLargeFindingsAreTakenAFewAtATime(t *testing.T) {
	withRig(t, func(r *rig) {
		r.finding.Diff = []model.AttributeDiff{{Before: strings.Repeat("x", maxTakenBytes/2)}}
		r.connect(watches("a", 3)...)
		r.pass(interval)
		if first, second := r.Take(100), r.Take(100); len(first) != 2 || len(second) != 1 {
			r.Fatalf("they came as %d and %d", len(first), len(second))
		}
	})
}

func TestFailuresAreLoggedAtABoundedRate(t *testing.T) {
	withRig(t, func(r *rig) {
		r.finding = model.Result{Outcome: model.Errored}
		r.connect(watches("a", 1000)...)
		r.wantOnce(r.pass(interval), 1000)
		if found := r.Take(2000); len(found) != 1000 {
			r.Fatalf("%d failures were reported", len(found))
		}
		if n := r.logs.Len(); n == 0 || n > 11 {
			r.Fatalf("%d lines were logged", n)
		}
	})
}

func TestWhatEndsAWatchVoidsItsCheck(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"task": func(r *rig) { r.Deliver(model.ControllerMessage{Tasks: []model.Task{{Resource: "a0"}}}) },
		"removal": func(r *rig) {
			r.Deliver(model.ControllerMessage{Watches: &model.Watches{Removed: []model.ResourceID{"a0"}}})
		},
		"reset":   func(r *rig) { r.connect() },
		"standby": func(r *rig) { r.Deliver(model.ControllerMessage{Role: &model.Role{}}) },
		"unlink":  (*rig).Unlink,
		"drain":   func(r *rig) { r.Drain(); r.connect(watches("a", 1)...) },
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(r *rig) {
				r.hang, r.finding = "a", model.Result{Outcome: model.Succeeded}
				r.connect(watches("a", 1)...)
				r.pass(firstDelay("a0", interval, time.Now()))
				r.wantRunning(1)
				end(r)
				r.wantRunning(0)
				r.wantOnce(r.pass(3*interval), 0)
				r.wantFound()
				if _, timed := r.step(r.Context(), nil, time.Now()); timed || len(r.lanes) > 0 {
					r.Fatal("something is left to wake for")
				}
			})
		})
	}
}

func TestChecksGiveWay(t *testing.T) {
	withRig(t, func(r *rig) {
		r.acting = true
		r.connect(append(watches("slow", 200), watches("quick", 200)...)...)
		r.wantOnce(r.pass(interval), 0)

		r.with(func() { r.acting, r.using, r.hang = false, true, "slow" })
		checks := r.pass(interval)
		r.wantRunning(1)
		maps.DeleteFunc(checks, func(id model.ResourceID, _ int) bool { return id[0] == 's' })
		r.wantOnce(checks, 200)

		r.with(func() { r.using = false })
		r.pass(time.Minute)
		r.wantRunning(5)
	})
}

// BenchmarkReconnect sets 100,000 watches again, which is the most that one message can cost.
func BenchmarkReconnect(b *testing.B) {
	c := New(Config{})
	message := model.ControllerMessage{Role: primary, Watches: &model.Watches{Reset: true, Set: watches("a", 100_000)}}
	for b.Loop() {
		c.Deliver(message)
	}
}
