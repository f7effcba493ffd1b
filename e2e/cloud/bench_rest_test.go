//go:build cloud

package cloud

import (
	"flag"
	"fmt"
	"testing"
	"time"
)

var restingEnvironments = flag.Int("environments", 50, "how many are left at rest, each with one copy of the module")

// settleTime lets the spare provider processes end, and Go's collector run, which it does every two minutes.
const settleTime = 150 * time.Second

// BenchmarkRest measures what a controller and one agent process hold for many environments in which nothing
// happens. Then it counts the calls of one sweep beside those of `tofu plan`.
func BenchmarkRest(b *testing.B) {
	aws := newAccount(b)
	s := prepareStack(b, aws.env())
	controller := s.Controller()
	names := make([]string, *restingEnvironments)
	for i := range names {
		names[i] = fmt.Sprint("rest", i)
		s.Run("env", "create", names[i])
		// The sweeps come later, so that the one below is the only one.
		s.Run("env", "set", "repair_interval=24h", "-e", names[i])
		s.Write("tokens/"+names[i]+".token", s.Run("agent", "token", "default", "-e", names[i]))
	}
	agent := s.Start("agent", "run", "--data", "agent", "--token-dir", "tokens")
	// NAT gateways and tables take a while even in moto, so some deploy at a time.
	const together = 5
	var last *workload
	for i, name := range names {
		s.Eventually("its agent is connected", func() bool {
			return s.Connected("default", "-e", name)
		})
		last = s.newWorkload(name, name, 1)
		s.Run("apply", name, "--yes", "--no-wait", "-e", name)
		if i >= together {
			s.Run("wait", "-e", names[i-together])
		}
	}
	for _, name := range names {
		s.Run("wait", "-e", name)
	}
	time.Sleep(settleTime)
	ofController, ofAgent, providers := controller.Memory("VmRSS"), agent.Memory("VmRSS"), len(agent.Children("terraform-provi"))
	s.profile("rest", func() { time.Sleep(time.Second) })

	s.Setenv("REEVE_ENV", last.folder)
	size, began, before := s.managed(), time.Now(), len(aws.calls())
	s.Run("env", "set", "repair_interval=1m")
	s.Eventually("a sweep has begun", func() bool { return len(aws.calls()) > before })
	s.Eventually("it has ended", func() bool { return len(agent.Children("terraform-provi")) == 0 })
	same(b, "whether that was one sweep", time.Since(began) < 2*time.Minute, true)
	s.Run("env", "set", "repair_interval=24h")
	sweep := len(aws.calls()) - before

	s.Write(last.folder+"/terraform.tfstate", s.Run("state", "export"))
	tofu := s.tofuAtItsDefaults(last.folder)
	var plan timing
	plan.add(aws, func() { tofu.Run("plan") })

	fmt.Printf("\n| %d environments of %d resources, at rest | |\n|---|--:|\n", len(names), size)
	fmt.Printf("| Resident memory of the controller; of the agent | %d MiB; %d MiB |\n", ofController>>20, ofAgent>>20)
	fmt.Printf("| Their peaks, while all were deployed | %d MiB; %d MiB |\n", controller.Memory("VmHWM")>>20, agent.Memory("VmHWM")>>20)
	fmt.Printf("| Provider processes | %d |\n| Calls of one environment's sweep; of `tofu plan` | %d; %d |\n\n", providers, sweep, plan.calls)
	b.ReportMetric(0, "ns/op")
}
