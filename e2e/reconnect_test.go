package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/handler/provider/install"
	"github.com/reeve/reeve/workers"
)

// The agents are real, each with its own journal, credential and connection. They share
// the test's process, since a thousand of their own would not fit in memory.
func TestAFleetLosesItsController(t *testing.T) {
	size, outage := rig.Scaled(12, 1000), rig.Scaled(0, 30*time.Second)
	s := newSite(t)
	controller := s.controller()
	token := s.Run("agent", "token", "host-*")
	var runs []string
	for i := range size {
		name := fmt.Sprint("host-", i)
		dialer, err := facade.NewDialer(facade.DialerConfig{Token: token, Name: name, DataDir: s.Path(name)})
		check(t, err)
		agent, err := workers.NewAgent(workers.AgentConfig{
			DataDir: s.Path(name), Dial: dialer.Dial, Providers: install.Config{Dirs: []string{s.Path("no-providers")}, Cache: s.Path("cache")},
		})
		check(t, err)
		t.Cleanup(func() { check(t, catacomb.Stop(agent)) })
		runs = append(runs, name)
	}
	s.Write("site/main.tf", fmt.Sprintf(`
variable "log" {}
resource "host_exec" "hello" {
  count   = %d
  command = "echo host-${count.index} >>${var.log}"
  dir     = %q
  reeve { agent = "host-${count.index}" }
}`, size, s.Dir))

	var slowest time.Duration
	allAreConnected := func() bool {
		asked := time.Now()
		code, status := s.HTTP("/status", s.Token(), "")
		same(t, "/status", code, 200)
		slowest = max(slowest, time.Since(asked))
		return strings.Count(strings.Join(strings.Fields(status), ""), `"connected":true`) == size
	}
	// A deploy may take long on a busy machine, but it must keep moving.
	deploy := func(log string) {
		s.Write(log, "")
		s.apply("--var", "log="+log, "--no-wait").Exits(0)
		for tenths := 1; tenths <= 10; tenths++ {
			s.Eventually("more commands have run", func() bool { return strings.Count(s.Read(log), "\n") >= size*tenths/10 })
		}
		s.Run("wait")
	}
	s.Eventually("all have joined", allAreConnected)
	deploy("first")
	actions := len(s.Actions())

	controller.Kill()
	time.Sleep(outage)
	returned := time.Now()
	controller.Restart()
	slowest = 0
	// The database still says "connected" of those that the last controller had.
	s.Eventually("all are back", func() bool {
		return allAreConnected() && strings.Count(controller.Log(), "agent connected") >= size
	})
	t.Logf("%d agents were back %s after the controller's start; /status took at most %s", size, time.Since(returned), slowest)
	same(t, "the actions", len(s.Actions()), actions)
	s.Run("repair")
	same(t, "the commands that ran", strings.Fields(s.Read("first")), runs, anyOrder)

	deploy("second")
	same(t, "the commands that the next release ran", strings.Fields(s.Read("second")), runs, anyOrder)
}
