package e2e

import (
	"compress/gzip"
	"crypto/rand"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// largeValues declares some resources, each with a text of so many bytes.
func largeValues(count, bytes int) string {
	return fmt.Sprintf("resource \"terraform_data\" \"x\" {\n count = %d\n input = format(\"%%%ds\", count.index)\n}", count, bytes)
}

// longList is a list of so many numbers, in HCL and in JSON.
func longList(length int) string { return "[" + strings.Repeat("1,", length-1) + "1]" }

// stateWithID returns a state file of one object, whose id is any JSON.
func stateWithID(id string) string {
	return `{"version": 4, "resources": [{"mode": "managed", "type": "terraform_data", "name": "x",
		"provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [{"attributes": {"id": ` + id + `}}]}]}`
}

// cappedSite is a controller, and one agent process for all of its environments.
type cappedSite struct {
	*rig.Rig
	controller *rig.Server
	agent      *rig.Process
}

func newCappedSite(t testing.TB, controllerMiB, agentMiB int, environments ...string) *cappedSite {
	s := &cappedSite{Rig: rig.New(t)}
	s.Setenv("REEVE_PROVIDER_DIR", testenv.Providers(t))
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

func TestAControllerRefusesInputThatItHasNoRoomToRead(t *testing.T) {
	t.Parallel()
	s := newCappedSite(t, 2000, 2000, "wordy", "large", "small")
	wordy := "locals { x = " + longList(200_000) + " }"
	s.apply("wordy", wordy).Exits(0)
	s.apply("large", largeValues(5, 3<<20)).Exits(0)
	checkpoint := rig.JSON[struct{ ID string }](s.Rig, "checkpoint", "create", "-e", "large").ID
	s.Run("checkpoint", "download", checkpoint, "large.tar.gz")

	s.controller.Kill()
	s.setCap(120)
	s.controller.Restart()
	s.setCap(2000)
	s.Eventually("the wordy one is parked", func() bool { return strings.Contains(s.status("wordy"), "parked until its controller has room") })
	wantMatch(t, "a long file", s.apply("small", wordy+"\n").Exits(1).Stderr, `no room to parse this configuration: .* cap of 120 MiB`)
	s.Write("small/template", "${"+longList(200_000)+"[0]}")
	wantMatch(t, "a long template", s.apply("small", `locals { x = templatefile("template", {}) }`).Exits(1).Stderr, `(?s)main.tf:1.*cap of 120 MiB`)
	wantMatch(t, "a download", s.Try("checkpoint", "download", checkpoint, "again.tar.gz").Stderr, "no room to open the checkpoint")
	wantMatch(t, "a restore", s.Try("checkpoint", "restore", "large.tar.gz", "--env", "copy").Stderr, "no room for this archive")
	for id, refusal := range map[string]string{
		`"` + strings.Repeat("a", 40<<20) + `"`: "no room for this request", longList(500_000): "no room to read this state",
	} {
		s.Write("large.tfstate", stateWithID(id))
		wantMatch(t, "an import", s.Try("state", "import", "large.tfstate", "-e", "small").Stderr, refusal)
	}
	var zipped strings.Builder
	zip := gzip.NewWriter(&zipped)
	fmt.Fprint(zip, "{}", strings.Repeat(" ", 40<<20))
	zip.Close()
	_, answer := s.HTTP("/reeve.admin.v1.AdminService/GetStatus", s.Token(), zipped.String())
	wantMatch(t, "a request that unpacks to much", answer, "no room for this request")
	s.apply("small", largeValues(2, 10)).Exits(0)
}

func TestAnAnswerThatIsTooLargeForItsAgentCountsAsCutOff(t *testing.T) {
	t.Parallel()
	s := newCappedSite(t, 2000, 200, "site")
	s.Setenv("REEVE_ENV", "site")
	s.Write("large.tfstate", stateWithID(`"`+strings.Repeat("a", 13<<20)+`"`))
	s.apply("site", fmt.Sprintf(`resource "random_bytes" "large" { length = 25000000 }
		resource "random_bytes" "small" { length = 1 }
		data "terraform_remote_state" "large" {
			backend = "local"
			config  = { path = %q }
		}`, s.Path("large.tfstate")), "--no-wait").Exits(0)
	wantMatch(t, "a create", s.AwaitStatus("random_bytes.large", "failed").Reason, "its agent takes answers of up to 64 MiB")
	s.agent.AwaitLog(`random_bytes.large.*"outcome": "interrupted"`) // which leaves a cloud's resource uncertain
	wantMatch(t, "a remote state", s.AwaitStatus("data.terraform_remote_state.large", "failed").Reason, "too much for its agent's memory cap")
	s.AwaitStatus("random_bytes.small", "deployed")
}

func TestAResultThatIsTooLargeForItsControllerWaitsInTheJournal(t *testing.T) {
	t.Parallel()
	s := newCappedSite(t, 150, 2000, "site")
	s.Setenv("REEVE_ENV", "site")
	s.apply("site", `resource "random_bytes" "large" { length = 15000000 }`, "--no-wait").Exits(0)
	s.Eventually("status says why", func() bool {
		return strings.Contains(s.status("site"), "agent default keeps a result that cannot be taken")
	})

	s.controller.Stop()
	s.setCap(2000)
	s.controller.Restart()
	s.AwaitStatus("random_bytes.large", "deployed")
	same(t, "the actions", len(s.Actions()), 1)
}

func TestAnAgentFetchesTheFilesThatDoNotFitInAMessage(t *testing.T) {
	t.Parallel()
	s := newCappedSite(t, 2000, 2000, "site")
	for round := range 2 { // the second release has smaller files, which displace some that were sent
		for i := range 12 {
			s.Write(fmt.Sprint("site/data/", round, "-", i), fmt.Sprintf("%*d", 900_000-round, i))
		}
		s.apply("site", fmt.Sprintf(`resource "terraform_data" "count" {
			triggers_replace = %d
			provisioner "local-exec" { command = "cat data/* | wc -c >%s" }
		}`, round, s.Path("size"))).Exits(0)
		same(t, "the bytes on the agent", strings.TrimSpace(s.Read("size")), fmt.Sprint(12*(900_000+round*899_999)))
	}
}

func TestAPlanThatIsLargerThanARequestCanBeApplied(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Dev("--database", postgrestest.URL(t), "--limit", "request-size=1MiB")
	var content strings.Builder
	for content.Len() < 1<<20 {
		content.WriteString(rand.Text())
	}
	r.Write("site/content", content.String())
	r.Write("site/main.tf", fmt.Sprintf("resource \"host_file\" \"copy\" {\n count = 3\n path = \"%s${count.index}\"\n content = file(\"content\")\n}", r.Path("copy")))
	r.Run("plan", "site", "--out", "saved.plan")
	same(t, "how often the plan has the content", strings.Count(r.Run("show", "saved.plan", "--json"), content.String()) >= 3, true)
	r.Run("apply", "saved.plan")
	same(t, "whether the file has it", r.Read("copy2") == content.String(), true)
}

func TestAFileThatManyResourcesHaveCountsOnce(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	dev := r.Dev("--database", postgrestest.URL(t), "--limit", "evaluation-memory=2MiB")
	r.Write("site/copy/main.tf", `variable "path" {}
		variable "content" {}
		resource "host_file" "copy" {
			path    = var.path
			content = var.content
		}
		output "file" { value = host_file.copy }`)
	r.Write("site/main.tf", fmt.Sprintf(`module "copy" {
			count   = 40
			source  = "./copy"
			path    = "%s${count.index}"
			content = file("content")
		}
		output "sums" { value = distinct([for m in module.copy : m.file.sha256]) }`, r.Path("copy")))
	filler := strings.Repeat("a line that stays as it is\n", 8000)
	for _, first := range []string{"the first version\n", "the second version\n"} {
		r.Write("site/content", first+filler)
		same(t, "how often the plan shows the line", strings.Count(r.Run("plan", "site", "--out", "saved.plan"), first), 1)
		r.Run("apply", "saved.plan")
		same(t, "whether the last file has it", r.Read("copy39") == first+filler, true)
	}
	wantMatch(t, "the history", r.Run("resource", "history", "module.copy[39].host_file.copy"), "(?s)the second version.*the first version")

	dev.Kill()
	dev.Restart()
	r.Write("copy7", "drift")
	r.Eventually("it is repaired", func() bool { return r.Read("copy7") == "the second version\n"+filler })
	r.Run("checkpoint", "download", rig.JSON[struct{ ID string }](r, "checkpoint", "create").ID, "saved.tar.gz")
	r.Run("checkpoint", "restore", "saved.tar.gz", "--env", "copy")
	wantMatch(t, "the restored resource", r.Run("resource", "show", "module.copy[39].host_file.copy", "--json", "-e", "copy"), "the second version")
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

// BenchmarkLargeInputs sends a controller with a cap of 1 GiB long configurations, many files and large states, several of
// each at once and in sizes that double. It then kills the controller, and reports its peak as a part of its cap.
func BenchmarkLargeInputs(b *testing.B) {
	const capMiB = 1024
	var names []string
	for size := range 4 {
		names = append(names, fmt.Sprint("text", size), fmt.Sprint("files", size), fmt.Sprint("state", size))
	}
	s := newCappedSite(b, capMiB, capMiB, names...)
	s.setCap(8 * capMiB) // for the command line
	var commands []*rig.Process
	for size := range 4 {
		text, files, state := names[3*size], names[3*size+1], names[3*size+2]
		for i := range 1 << size {
			s.Write(fmt.Sprint(text, "/", i, ".tf"), fmt.Sprintf("locals { %s%d = %s }", text, i, longList(250_000)))
		}
		for i := range 60 << size {
			s.Write(fmt.Sprint(files, "/", i), fmt.Sprintf("%s%1000000d", files, i))
		}
		s.Write(state+".tfstate", stateWithID(`"`+strings.Repeat("a", 15<<20<<size)+`"`))
		commands = append(commands, s.apply(text, "", "--no-wait"), s.apply(files, "", "--no-wait"), s.Start("state", "import", state+".tfstate", "-e", state))
	}
	accepted := 0
	for _, command := range commands {
		s.Eventually("it ends, or its environment is parked", func() bool { return !command.Running() || strings.Contains(command.Log(), "parked") })
		if command.Running() {
			command.Kill()
		}
		result := command.Wait()
		if b.Logf("%s: %.200s", command, result.Stderr); result.Code == 0 {
			accepted++
		}
	}
	time.Sleep(10 * time.Second) // for the deploys
	peak := s.controller.Memory("VmHWM")
	s.controller.Kill()
	s.setCap(capMiB)
	s.controller.Restart()
	time.Sleep(20 * time.Second)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(accepted), "of-12-accepted")
	b.ReportMetric(float64(max(peak, s.controller.Memory("VmHWM"))>>20)/capMiB, "controller-peak/cap")
	b.ReportMetric(float64(s.agent.Memory("VmHWM")>>20)/capMiB, "agent-peak/cap")
}
