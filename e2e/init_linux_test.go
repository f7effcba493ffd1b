package e2e

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/reeve/reeve/internal/testkit/testenv"
)

func TestAnAgentThatIsProcessOneReapsOrphans(t *testing.T) {
	s := newSite(t)
	s.controller()
	s.Write("join.token", s.Run("agent", "token", "default"))
	agent := exec.CommandContext(t.Context(), testenv.Reeve(t),
		"agent", "run", "--data", "agent", "--token-file", "join.token", "--provider-dir", "no-providers")
	agent.Dir, agent.Env = s.Dir, []string{"PATH=" + os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0"}
	agent.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWPID,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	check(t, agent.Start())
	s.Eventually("the agent is connected", func() bool { return s.Connected("default") })

	// A zombie still takes signals.
	s.Write("site/main.tf", `
resource "host_exec" "orphan" {
  command = "pid=$(sh -c 'sleep 0.1 >/dev/null & echo $!'); while kill -0 $pid; do sleep 0.05; done"
  timeout = "30s"
}`)
	s.apply().Exits(0)
	check(t, agent.Process.Signal(syscall.SIGTERM))
	check(t, agent.Wait())
}
