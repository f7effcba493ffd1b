package e2e

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

// largeValues declares some resources, each with a text of so many bytes.
func largeValues(count, bytes int) string {
	return fmt.Sprintf("resource \"terraform_data\" \"x\" {\n count = %d\n input = format(\"%%%ds\", count.index)\n}", count, bytes)
}

// cappedSite is a controller, and one agent process for all of its environments.
type cappedSite struct {
	*rig.Rig
	controller *rig.Server
	agent      *rig.Process
}

func newCappedSite(t testing.TB, controllerMiB, agentMiB int, environments ...string) *cappedSite {
	s := &cappedSite{Rig: rig.New(t)}
	s.setCap(controllerMiB)
	s.controller = s.Controller("--database", postgrestest.URL(t))
	for _, name := range environments {
		s.Run("env", "create", name)
		s.Run("env", "set", "repair_interval=1s", "-e", name)
		s.Write("tokens/"+name+".token", s.Run("agent", "token", "default", "-e", name))
	}
	s.startAgent(agentMiB)
	for _, name := range environments {
		s.Eventually("its agent is connected", func() bool {
			return s.Connected("default", "-e", name)
		})
	}
	return s
}

// setCap sets that of the processes which start from now on.
func (s *cappedSite) setCap(mib int) { s.Setenv("GOMEMLIMIT", fmt.Sprint(mib, "MiB")) }

func (s *cappedSite) startAgent(mib int) {
	s.setCap(mib)
	s.agent = s.Start("agent", "run", "--data", "agent", "--token-dir", "tokens")
}

func (s *cappedSite) apply(environment, source string, flags ...string) *rig.Process {
	s.Write(environment+"/main.tf", source)
	return s.Start(append([]string{"apply", environment, "--yes", "-e", environment}, flags...)...)
}

func (s *cappedSite) status(environment string) string {
	return s.Try("status", "-e", environment).Stdout
}

func TestAControllerShortOfMemoryRefusesOrParksOneEnvironment(t *testing.T) {
	t.Parallel()
	s := newCappedSite(t, 2000, 2000, "large", "small")
	s.apply("large", largeValues(8, 3<<20)).Exits(0)
	s.apply("small", largeValues(2, 10)).Exits(0)
	wantMatch(t, "too much to deploy", s.apply("small", largeValues(60, 3<<20)).Exits(1).Stderr, `no room for this release: it needs \d+ MiB .* cap of 2000 MiB`)

	t.Log("it comes back with less memory")
	s.controller.Kill()
	s.setCap(200)
	s.controller.Restart()
	s.Eventually("the large one is parked", func() bool { return strings.Contains(s.status("large"), "parked until its controller has room") })
	s.Write("small/main.tf", largeValues(3, 10))
	s.Run("apply", "small", "--yes", "-e", "small")
	wantMatch(t, "too much to check", s.apply("small", largeValues(1, 100<<20)).Exits(1).Stderr, `(?s)main.tf:1.*cap of 200 MiB`)

	t.Log("and then with enough")
	s.controller.Stop()
	s.setCap(2000)
	s.controller.Restart()
	s.apply("large", largeValues(8, 3<<20)).Exits(0)
	same(t, "the actions of the large one", len(rig.JSON[[]rig.Action](s.Rig, "action", "list", "-e", "large")), 8)
}

func TestAnAgentShortOfMemoryFailsOnlyWhatDoesNotFit(t *testing.T) {
	t.Parallel()
	s := newCappedSite(t, 2000, 500, "site")
	s.Setenv("REEVE_ENV", "site")
	file := func(name string, bytes int) string {
		return fmt.Sprintf("resource \"host_file\" %q {\n path = %q\n content = format(\"%%%ds\", 1)\n}\n", name, s.Path(name), bytes)
	}
	both := file("small", 10) + file("large", 9<<20)
	s.apply("site", both).Exits(0)

	s.agent.Stop()
	s.startAgent(100)
	wantMatch(t, "the reason", s.AwaitStatus("host_file.large", "unverified").Reason, "no room to keep its values, within a memory cap of 100 MiB")
	s.apply("site", both+file("wide", 7<<20)+file("wider", 11<<20)+file("new", 10), "--no-wait").Exits(0)
	s.AwaitStatus("host_file.new", "deployed")
	wantMatch(t, "what its agent refuses", s.AwaitStatus("host_file.wide", "failed").Reason, `agent is short of memory: it needs \d+ MiB`)
	wantMatch(t, "what is never sent", s.AwaitStatus("host_file.wider", "failed").Reason, "agent default has a cap of 100 MiB")

	s.agent.Stop()
	s.startAgent(500)
	for _, name := range []string{"large", "wide", "wider"} {
		s.AwaitStatus("host_file."+name, "deployed")
	}
}

func TestACheckEndsWhenItsCallerLeaves(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Dev("--database", postgrestest.URL(t), "--limit", "checks=1,evaluation-time=1h")
	r.Run("env", "create", "endless")
	r.Write("endless/main.tf", `locals {
		r = range(1000)
		x = `+strings.Repeat("length([for i in local.r : ", 5)+"0"+strings.Repeat("])", 5)+"\n}")
	endless := r.Start("apply", "endless", "--yes", "-e", "endless")
	r.Eventually("its check runs", func() bool {
		_, stacks := r.HTTP("/debug/pprof/goroutine?debug=1", r.Token(), "")
		return strings.Contains(stacks, "evaluateDraft")
	})
	r.Write("site/main.tf", largeValues(1, 1))
	waiting := r.Start("apply", "site", "--yes")
	waiting.AwaitLog(`Still checking: waiting for its turn, since the controller is busy with other checks .*checks=1`)
	endless.Kill()
	waiting.Exits(0)
}

var memoryCap = flag.Int("cap", 8192, "the memory cap of BenchmarkLargeValues' controller in `MiB`; its agent has half")

// BenchmarkLargeValues gives five environments as many values of 50 MB as a controller accepts, plans a change of them,
// takes checkpoints, and kills both processes. It reports the peak of each as a part of its cap.
func BenchmarkLargeValues(b *testing.B) {
	names := []string{"a", "b", "c", "d", "e"}
	s := newCappedSite(b, *memoryCap, *memoryCap/2, names...)
	var accepted []string
	values := 0
	for _, name := range names {
		s.Run("env", "set", "repair_interval=15s", "-e", name)
		for count := 16; count > 0; count /= 2 {
			if result := s.apply(name, largeValues(count, 50_000_000), "--no-wait").Wait(); result.Code == 0 {
				accepted, values = append(accepted, name), values+count
				break
			}
		}
	}
	settle := func() {
		for _, name := range accepted {
			s.Eventually(name+" has settled", func() bool {
				status := s.status(name)
				return strings.Contains(status, "parked") || status != "" && !strings.Contains(status, "deploying")
			})
			b.Logf("%s", s.status(name))
		}
	}
	settle()
	var commands []*rig.Process
	for _, name := range accepted {
		s.Write(name+"/main.tf", largeValues(1, 49_000_000))
		commands = append(commands, s.Start("plan", name, "-e", name, "--out", name+".plan"), s.Start("checkpoint", "create", "-e", name))
	}
	for _, command := range commands {
		b.Logf("%s: exit %d", command, command.Wait().Code)
	}
	time.Sleep(15 * time.Second) // for the checks
	controller, agent := []int64{s.controller.Memory("VmHWM")}, []int64{s.agent.Memory("VmHWM")}

	s.agent.Kill()
	s.controller.Kill()
	s.setCap(*memoryCap)
	s.controller.Restart()
	s.startAgent(*memoryCap / 2)
	time.Sleep(15 * time.Second)
	settle()
	controller, agent = append(controller, s.controller.Memory("VmHWM")), append(agent, s.agent.Memory("VmHWM"))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(values), "values-accepted")
	b.ReportMetric(float64(slices.Max(controller)>>20)/float64(*memoryCap), "controller-peak/cap")
	b.ReportMetric(float64(slices.Max(agent)>>20)/float64(*memoryCap/2), "agent-peak/cap")
}
