package schedule

import (
	"fmt"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/model"
)

// pacedWorld has released some hundred creates of one type.
type pacedWorld struct{ *world }

func newPacedWorld(t *testing.T, resourceType, parallelism string) pacedWorld {
	w := newWorld(t, "default")
	w.controls.Settings, _ = model.ParseSettings(map[string]string{"parallelism": parallelism})
	w.s.SetControls(w.controls)
	w.release(w.draft(map[string]string{"main.tf": fmt.Sprintf("resource %q \"a\" {\n count = 150\n name = count.index\n}", resourceType)}, nil))
	return pacedWorld{w}
}

// begin has the agent claim every open action, and lets some time pass.
func (w pacedWorld) begin(then time.Duration) {
	for _, a := range w.answerable() {
		w.s.Claim(w.now, a.Agent, model.Claim{Action: a.Task.Action, Token: "token"})
	}
	w.step()
	w.wait(then)
}

// end reports the results of the oldest actions.
func (w pacedWorld) end(actions int, fault fault) {
	for _, a := range w.answerable()[:actions] {
		result := w.do(*a.Task, fault)
		result.Claim = "token"
		w.report(a, result)
	}
	w.step()
}

func (w pacedWorld) wantRunning(when string, want int) {
	if got := len(w.answerable()); got != want {
		w.t.Fatalf("%s, %d actions run, and not %d", when, got, want)
	}
}

func TestSlowCreatesGiveUpTheirSlots(t *testing.T) {
	w := newPacedWorld(t, "x_t", "auto")
	w.wait(time.Minute)
	w.wantRunning("while the provider has yet to start", 10)
	w.begin(slowAfter / 2)
	w.wantRunning("while the creates are young", 10)
	w.wait(slowAfter / 2)
	w.wantRunning("once they are slow", 20)
	for range 6 {
		w.begin(slowAfter)
	}
	w.wantRunning("at the cap", 60)
	w.end(5, noFault)
	w.wantRunning("after results of the usual length", 60)

	w.begin(0)
	w.end(6, refuses)
	w.wantRunning("after failures", 54)
	w.end(50, refuses)
	w.wantRunning("after many", 10)
}

func TestCreatesThatHaveSlowedDownKeepTheirSlots(t *testing.T) {
	w := newPacedWorld(t, "x_t", "auto")
	w.begin(slowAfter / 10)
	w.end(10, noFault)
	for range 3 {
		w.begin(slowAfter)
		w.end(10, noFault)
	}
	w.begin(slowAfter)
	w.end(len(w.answerable())-10, noFault)
	w.wantRunning("while each takes ten times as long", 10)

	w.begin(0)
	w.end(10, noFault)
	w.begin(slowAfter / 10)
	w.end(10, noFault)
	w.begin(slowAfter)
	w.wantRunning("once they have been quick again", 20)
}

func TestANumberAndAHostKeepAStrictLimit(t *testing.T) {
	for _, w := range []pacedWorld{newPacedWorld(t, "x_t", "10"), newPacedWorld(t, "host_t", "auto"), newPacedWorld(t, "random_t", "auto")} {
		w.begin(time.Minute)
		w.wantRunning("after a minute", 10)
	}
}
