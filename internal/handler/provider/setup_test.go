package provider

import (
	"fmt"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func start(t testing.TB, config Config) *Worker {
	t.Helper()
	w, err := Start(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		w.Kill()
		_ = w.Wait() // the tests of crashes look at it
	})
	return w
}

// rig is the test provider, running.
type rig struct {
	*testprovider.Ledger
	t      testing.TB
	worker *Worker
	config Config
}

const token = "t0ken-of-the-provider"

func find(t testing.TB, dir string, source model.ProviderSource) Binary {
	binary, err := Find([]string{dir}, model.Requirement{Source: source})
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

func testConfig(t testing.TB, protocol int, ledger, token string) Config {
	return Config{
		Binary: find(t, testprovider.InstallProtocol(t, protocol), testprovider.Source),
		Provider: model.Provider{
			Source: testprovider.Source, Version: testprovider.Version,
			Config: handlertest.Value(t, fmt.Sprintf("ledger = %q, token = %q", ledger, token)),
		},
	}
}

func newRig(t testing.TB, protocol int, adjust ...func(*Config)) *rig {
	t.Helper()
	r := &rig{Ledger: testprovider.NewLedger(t), t: t}
	r.config = testConfig(t, protocol, r.Dir, token)
	for _, f := range adjust {
		f(&r.config)
	}
	r.worker = start(t, r.config)
	return r
}

func onBoth(t *testing.T, test func(*testing.T, *rig), adjust ...func(*Config)) {
	for _, protocol := range []int{5, 6} {
		t.Run(fmt.Sprint("protocol", protocol), func(t *testing.T) {
			r := newRig(t, protocol, adjust...)
			if got := r.worker.process.protocol; got != protocol {
				t.Fatalf("the provider speaks protocol %d", got)
			}
			test(t, r)
		})
	}
}

func (r *rig) object() *handlertest.Resource {
	resource := handlertest.New(r.t, r.worker, "test_object")
	resource.Task.Provider = r.config.Provider
	return resource
}

func (r *rig) changed(want ...string) {
	r.t.Helper()
	if got := r.Changes(); !slices.Equal(got, want) {
		r.t.Fatalf("the provider was asked to %q, want %q", got, want)
	}
}

// background runs an action, and returns a function that waits for its result.
func background(action func() handlertest.Result) func() handlertest.Result {
	done := make(chan handlertest.Result, 1)
	go func() { done <- action() }()
	return func() handlertest.Result { return <-done }
}
