package e2e

import (
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler/provider/install"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/workers"
)

// largeContent has several pieces, the last of them short.
func largeContent(seed byte) string {
	content := make([]byte, 2*bundle.PieceSize+12345)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(content) // it never fails
	return string(content)
}

// awaitContent waits until a file has some content, which is too long to show.
func (s *site) awaitContent(name, want string) {
	s.t.Helper()
	s.Eventually(name+" has its content", func() bool {
		got, err := os.ReadFile(s.Path(name))
		return err == nil && string(got) == want
	})
}

const largeSource = `
variable "out" { type = string }
resource "host_file" "app" {
  count  = 2
  path   = "${var.out}/app${count.index}"
  source = "${path.module}/../build/app.bin"
  reeve { agent = "web" }
}`

func TestALargeSourceTravelsThroughAnotherController(t *testing.T) {
	s := newSite(t)
	database := postgrestest.URL(t)
	owner := s.StartMember("one", database).Await()
	s.Setenv("REEVE_TOKEN", owner.Token())
	s.awaitOwner(owner)
	s.Setenv("REEVE_TOKEN", s.StartMember("two", database).Await().Token())
	s.Agent("web")
	s.Agent("default")
	first := largeContent(1)
	s.Write("build/app.bin", first)
	s.Write("site/main.tf", largeSource+`
		resource "host_exec" "copy" { command = ["cp", "../build/app.bin", "${var.out}-from-work"] }
		output "md5" { value = filemd5("../build/app.bin") == filesha256("../build/app.bin") }`)
	wantMatch(t, "the plan", s.Run("plan", "site"), `(?s)sha256 += "`+bundle.Sum([]byte(first))+`".*size += 2109497`)
	s.Run("apply", "site", "--yes")
	for _, name := range []string{"out/app0", "out/app1", "out-from-work"} {
		s.awaitContent(name, first)
	}

	// A repair takes the cache's copy, unless that is damaged.
	s.Write("out/app0", "an edit")
	s.awaitContent("out/app0", first)
	s.Write("agent1-web/content/"+bundle.Sum([]byte(first)), "damage")
	s.Write("out/app1", "an edit")
	s.awaitContent("out/app1", first)
}

func TestALargeSourceOutlastsItsRelease(t *testing.T) {
	s := newSite(t)
	controller := s.controller()
	agent := s.Agent("web")
	first, second := largeContent(1), largeContent(2)
	s.Write("build/app.bin", first)
	s.Write("site/main.tf", largeSource)
	s.Run("apply", "site", "--yes")
	s.Run("key", "rotate", strings.TrimSpace(s.Run("key", "add", "data/master.key")))
	taken := strings.TrimSpace(s.Run("checkpoint", "create"))
	s.Write("build/app.bin", second)
	s.Run("apply", "site", "--yes")
	s.awaitContent("out/app0", second)
	check(t, os.RemoveAll(s.Path("agent1-web/content")))
	s.Run("rollback", "1", "--yes")
	s.awaitContent("out/app0", first)

	agent.Stop()
	s.Run("env", "create", "prod")
	s.Setenv("REEVE_ENV", "prod")
	agent = s.Agent("web")
	s.Run("apply", "--checkpoint", taken, "--var", "out="+s.Path("promoted"), "--yes")
	s.awaitContent("promoted/app1", first)

	// An archive goes into an empty database, and a backup of that into another.
	s.Run("checkpoint", "download", taken, "saved.tar.gz")
	agent.Stop()
	controller.Stop()
	controller = s.controller()
	s.Setenv("REEVE_ENV", "restored")
	s.Run("checkpoint", "restore", "saved.tar.gz", "-e", "restored")
	s.Run("backup", "reeve.backup")
	controller.Stop()
	check(t, os.RemoveAll(s.Path("out")))
	s.Controller("--database", postgrestest.URL(t), "--restore", "reeve.backup")
	s.Agent("web")
	s.Run("env", "resume")
	s.Run("repair")
	s.awaitContent("out/app0", first)
}

func TestAnAgentThatIsTooOldForASourceWaits(t *testing.T) {
	s := newSite(t)
	s.controller()
	dialer, err := facade.NewDialer(facade.DialerConfig{Token: s.Run("agent", "token", "default"), Name: "default", DataDir: s.Path("agent")})
	check(t, err)
	start := func(lacking model.Capabilities) *workers.Agent {
		agent, err := workers.NewAgent(workers.AgentConfig{
			DataDir: s.Path("agent"), Providers: install.Config{Dirs: []string{s.Path("no-providers")}, Cache: s.Path("cache")},
			Dial: func(ctx context.Context, hello model.Hello) (model.ControllerLink, error) {
				hello.Capabilities &^= lacking
				return dialer.Dial(ctx, hello)
			},
		})
		check(t, err)
		t.Cleanup(func() { check(t, catacomb.Stop(agent)) })
		s.Eventually("it is connected", func() bool { return s.Connected("default") })
		return agent
	}
	old, content := start(model.CanFetch), largeContent(1)
	s.Write("build/app.bin", content)
	s.Write("site/main.tf", strings.ReplaceAll(largeSource, `"web"`, `"default"`)+`
		resource "host_exec" "copy" { command = ["cp", "../build/app.bin", "${var.out}-from-work"] }`)
	s.apply().Exits(3)
	contains(t, s.Resources()["host_file.app[0]"].Reason, "must be upgraded first")
	s.awaitContent("out-from-work", content) // its work folder is sent whole, as ever

	check(t, catacomb.Stop(old))
	start(0)
	s.awaitContent("out/app0", content)
}

func TestPurgeSparesWhatOtherResourcesManage(t *testing.T) {
	s := newSite(t)
	s.controller()
	s.Agent("web")
	const directory = `
		variable "out" { type = string }
		resource "host_directory" "conf" {
			path   = var.out
			source = "conf"
			purge  = true
			reeve { agent = "web" }
		}`
	const others = `
		resource "host_file" "adopted" {
			path       = "${var.out}/sub/adopted"
			content    = "mine"
			depends_on = [host_directory.conf]
			reeve { agent = "web" }
		}
		resource "host_line" "shared" {
			path = "${host_directory.conf.path}/shared"
			line = "mine"
			reeve { agent = "web" }
		}`
	s.Write("site/main.tf", directory+others)
	s.Write("site/conf/a", "1")
	for name, content := range map[string]string{"sub/adopted": "mine", "sub/stray": "x", "shared": "theirs\n"} {
		s.Write("out/"+name, content)
	}
	held := func() []string {
		var all []string
		for name, file := range snapshot(t, s.Path("out")) {
			all = append(all, name+"="+file.Content)
		}
		return slices.Sorted(slices.Values(all))
	}
	wantMatch(t, "the plan", s.Run("plan", "site"), `(?s)removes what nothing manages \(sub/stray\).*\+ purge += true`)
	s.Run("apply", "site", "--yes")
	s.Run("repair")
	same(t, "the files", held(), []string{"a=1", "shared=theirs\nmine\n", "sub/adopted=mine"})

	// What no resource manages any more goes at the next check.
	s.Write("site/main.tf", directory)
	s.Run("apply", "site", "--yes")
	s.Run("env", "set", "repair_interval=1s")
	s.Eventually("the rest is purged", func() bool { return !s.Exists("out/sub") && !s.Exists("out/shared") })
	same(t, "the files", held(), []string{"a=1"})
}
