package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestAnOverwrittenFileCanBeHadBack(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.Write("out/etc/conf", "the original")
	s.declare(managedFile)
	contains(t, s.Run("plan", "site"), "it overwrites a file")
	contains(t, s.Run("plan", "site"), "will overwrite what is there")
	s.apply().Exits(0)
	same(t, "the file", s.Read("out/etc/conf"), "declared")
	named := regexp.MustCompile("`reeve (agent unseal [^`]+)`").FindStringSubmatch(s.Run("resource", "logs", "host_file.conf"))
	same(t, "whether the log names the copy", named != nil, true)
	same(t, "the copy", s.Run(strings.Fields(named[1])...), "the original")
}

func TestTwoFilesThroughALinkedFolderNameEachOther(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.Write("out/real/other", "")
	check(t, os.Symlink("real", s.Path("out/link")))
	s.declare(`
resource "host_file" "conf" {
  for_each = toset(["real", "link"])
  path     = "${var.out}/${each.key}/conf"
  content  = each.key
}`)
	s.apply("--no-wait").Exits(0)
	s.Eventually("one backs off and names the other", func() bool {
		for address, resource := range s.Resources() {
			if strings.Contains(resource.Reason, "is contested") && strings.Contains(resource.Reason, "host_file.conf[") && !strings.Contains(resource.Reason, address) {
				return true
			}
		}
		return false
	})
}

func TestWorkThatAGuardFindsUndoneIsDoneAgain(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.Run("env", "set", "repair_interval=1s")
	s.declare(`
resource "host_exec" "unpack" {
  command = "mkdir -p ${var.out}; echo run >>${var.out}/runs; touch ${var.out}/app"
  creates = "${var.out}/app"
}`)
	s.apply().Exits(0)
	check(t, os.Remove(s.Path("out/app")))
	s.Eventually("it is back", func() bool { return s.Exists("out/app") })
	s.Run("repair")
	same(t, "the runs", s.Read("out/runs"), "run\nrun\n")
}

func TestAProcessThatCannotStayUpShowsInTheStatus(t *testing.T) {
	s := newSite(t)
	s.dev()
	s.Write("out/well", "")
	s.declare(`resource "host_process" "server" { command = "while [ -e ${var.out}/well ]; do sleep 0.05; done" }`)
	s.apply().Exits(0)
	check(t, os.Remove(s.Path("out/well")))
	s.AwaitStatus("host_process.server", "failed")
}

func TestAnOlderDataFolderBringsBackNoDestroyedProcess(t *testing.T) {
	s := newSite(t)
	s.controller()
	agent := s.Agent("default", "--data", "agent")
	on := func(agent, name string) string {
		return fmt.Sprintf(`
resource "host_process" %q {
  command = "echo up >>${var.out}.%[1]s; exec sleep 3600"
  reeve { agent = %[2]q }
}`, name, agent)
	}
	s.Agent("other")
	s.declare(on("default", "kept") + on("default", "destroyed") + on("default", "forgotten") + on("default", "moved"))
	s.apply().Exits(0)
	s.copyFolder("agent", "older")
	s.declare(on("default", "kept") + on("other", "moved") + `
removed {
  from = host_process.forgotten
  lifecycle { destroy = false }
}`)
	s.apply().Exits(0)
	s.Run("resource", "forget", "host_process.forgotten", "--yes")

	agent.Stop()
	s.copyFolder("older", "agent")
	agent.Restart()
	s.Eventually("the others run again", func() bool { return s.Read("out.kept")+s.Read("out.forgotten") == "up\nup\nup\nup\n" })
	s.Eventually("the records of the rest are gone", func() bool {
		for _, file := range snapshot(t, s.Path("agent/processes")) {
			if strings.Contains(file.Content, "host_process.destroyed") || strings.Contains(file.Content, "host_process.moved") {
				return false
			}
		}
		return true
	})
	same(t, "the lives of the destroyed one", s.Read("out.destroyed"), "up\n")
	same(t, "the lives of the moved one, on both agents", s.Read("out.moved"), "up\nup\n")
}

func TestAProcessWhoseCreateWasCutOffGoesWithItsBlock(t *testing.T) {
	s := newSite(t)
	controller := s.controller()
	agent := s.Agent("default", "--data", "agent")
	s.Write("out/pids", "")
	s.declare(`
resource "host_process" "server" {
  command = "echo $$ >>${var.out}/pids; exec sleep 3600"
  ready   = "test -e ${var.out}/ready"
}`)
	s.apply("--no-wait").Exits(0)
	s.Eventually("it has started", func() bool { return s.Read("out/pids") != "" })
	s.Run("env", "halt")
	s.declare("# nothing")
	s.apply("--no-wait").Exits(0)

	// The agent keeps the process, and its result is lost.
	controller.Kill()
	s.Write("out/ready", "")
	isKept := func() bool {
		records, err := filepath.Glob(s.Path("agent/processes/*.json"))
		check(t, err)
		return len(records) > 0
	}
	s.Eventually("the agent has its record", isKept)
	agent.Kill()
	check(t, os.Remove(s.Path("agent/journal.db")))
	controller.Restart()
	agent.Restart()
	s.Run("env", "resume")
	s.Eventually("the resource is gone", func() bool { return len(s.Resources()) == 0 })
	same(t, "whether the agent still keeps the process", isKept(), false)
	for _, pid := range strings.Fields(s.Read("out/pids")) {
		if line, _ := os.ReadFile("/proc/" + pid + "/cmdline"); strings.Contains(string(line), "3600") {
			t.Errorf("the process %s still runs", pid)
		}
	}
}

func TestACutOffCommandIsUndoneOnlyIfItsGuardSeesItsWork(t *testing.T) {
	s := newSite(t)
	s.controller()
	agent := s.Agent("default", "--data", "agent")
	s.Write("out/log", "")
	s.declare(`
resource "host_exec" "each" {
  for_each        = { done = "touch ${var.out}/done", undone = "true" }
  command         = "${each.value}; echo began >>${var.out}/log; exec sleep 3600"
  creates         = "${var.out}/${each.key}"
  destroy_command = "echo undid ${each.key} >>${var.out}/log"
}`)
	s.apply("--no-wait").Exits(0)
	s.Eventually("both have begun", func() bool { return s.Read("out/log") == "began\nbegan\n" })
	agent.Kill()
	s.declare("# nothing")
	s.apply("--no-wait").Exits(0)
	agent.Restart()
	s.Eventually("the resources are gone", func() bool { return len(s.Resources()) == 0 })
	same(t, "what has run", s.Read("out/log"), "began\nbegan\nundid done\n")
}
