package system_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/handler/host/system"
	"github.com/reeve/reeve/internal/model"
)

// adopt imports each discovery, checks that its arguments then plan no change, and returns the ids.
func adopt(t *testing.T, found []model.Discovery) (ids []string) {
	t.Helper()
	for _, d := range found {
		task := model.Task{Kind: model.KindImport, Type: d.Type, ImportID: d.ImportID, Config: d.Arguments}
		task.Prior = handler.Inspect(t.Context(), hosttest.NewHandler(t, "/"), task).State
		task.Kind = model.KindPlan
		if plan := handler.Inspect(t.Context(), hosttest.NewHandler(t, "/"), task); plan.Outcome != model.Succeeded || plan.Difference() != "" {
			t.Fatalf("%s: %s %s", d.ID, plan.Message, plan.Difference())
		}
		ids = append(ids, d.ID)
	}
	return ids
}

// stage is a folder of scripts that stand in for a system's programs, and of the files
// that hold their state. It is all of PATH, so no real program can be reached.
type stage struct {
	t   *testing.T
	dir string
}

func newStage(t *testing.T, scripts map[string]string) stage {
	s := stage{t, t.TempDir()}
	for name, script := range scripts {
		hosttest.Must(t, os.WriteFile(filepath.Join(s.dir, name), []byte("#!/bin/sh\ncd \"$PATH\"\n"+script), 0o700))
	}
	t.Setenv("PATH", s.dir)
	return s
}

func (s stage) set(name, content string) {
	hosttest.Write(s.t, filepath.Join(s.dir, name), content+"\n")
}

// wantCalls checks the changes that were asked for since the last check.
func (s stage) wantCalls(want ...string) {
	s.t.Helper()
	calls, _ := os.ReadFile(filepath.Join(s.dir, "calls"))
	if got := strings.TrimSpace(string(calls)); got != strings.Join(want, "\n") {
		s.t.Fatalf("the calls were\n%s\nwant %q", got, want)
	}
	s.set("calls", "")
}

const scriptedSystemctl = `
read load <load; read active <active; read file <file; read outdated <outdated; read type <type; read links <links
case $1 in
show) printf 'LoadState=%s\nActiveState=%s\nUnitFileState=%s\nNeedDaemonReload=%s\nType=%s\n' $load $active $file $outdated $type; exit;;
cat) printf '[Install]\nAlso=%%p.socket\n'; exit;;
is-enabled) [ $file.$3 != indirect.web.service ] || links=indirect; echo $links; [ $links != disabled ]; exit;;
is-system-running) echo degraded; exit 1;;
list-unit-files) printf 'web.service %s enabled\ngetty@.service enabled enabled\nhelper.service static -\n' $file; exit;;
esac
shift; echo "$*" >>calls
case $1 in
start) if [ $type = oneshot ]; then echo inactive; else echo active; fi >active;;
stop) echo inactive >active;;
enable|disable) case $file in generated|indirect) echo ${1}d >links;; *) echo ${1}d >file;; esac;;
daemon-reload) echo no >outdated;;
esac`

func newSystemd(t *testing.T, active, file string) stage {
	s := newStage(t, map[string]string{"systemctl": scriptedSystemctl})
	s.set("load", "loaded")
	s.set("active", active)
	s.set("file", file)
	s.set("outdated", "no")
	s.set("type", "simple")
	s.set("links", "disabled")
	return s
}

func TestService(t *testing.T) {
	s, web := newSystemd(t, "inactive", "disabled"), hosttest.New(t, "host_service")
	const config = `name = "web", enabled = true, `
	web.Plan(config).Did(model.Unchanged)
	s.wantCalls()
	web.Deploy(config).Did(model.Created)
	web.Deploy(`name = "web.service", enabled = true`).Did(model.Unchanged)
	s.wantCalls("enable -- web.service", "start -- web.service")

	s.set("active", "failed")
	web.Deploy(config).Did(model.Updated).Shows("active: false -> true")
	web.Task.Triggered = true
	web.Deploy(config).Did(model.Updated)
	web.Deploy(config + `reload = true`).Did(model.Updated)
	s.wantCalls("start -- web.service", "restart -- web.service", "reload-or-restart -- web.service")
	s.set("outdated", "yes")
	web.Deploy(config + `reload = true`).Did(model.Updated)
	s.wantCalls("daemon-reload", "restart -- web.service")
	web.Destroy().Did(model.Destroyed)
	s.wantCalls("stop -- web.service", "disable -- web.service")

	s.set("load", "not-found")
	web.Deploy(config).Is(model.Errored, model.Unchanged).Shows("systemd has no unit web.service")
}

func TestServiceThatRanBefore(t *testing.T) {
	s, web := newSystemd(t, "active", "enabled"), hosttest.New(t, "host_service")
	found, err := system.DiscoverServices(t.Context())
	hosttest.Must(t, err)
	if ids := adopt(t, slices.Collect(maps.Values(found))); !slices.Equal(ids, []string{"service web.service"}) {
		t.Fatal(ids)
	}
	web.Deploy(`name = "web", enabled = true`).Did(model.Unchanged)
	s.set("active", "inactive")
	web.Deploy(`name = "web", enabled = true`).Did(model.Updated)
	web.Destroy().Did(model.Destroyed)
	s.wantCalls("start -- web.service")
	web.Deploy(`name = "web", present = false`).Did(model.Created)
	web.Plan(`name = "web", present = false`).Same()
	s.wantCalls("disable -- web.service", "stop -- web.service")
}

func TestOneshotServiceRunsOnce(t *testing.T) {
	s, job := newSystemd(t, "inactive", "disabled"), hosttest.New(t, "host_service")
	s.set("type", "oneshot")
	job.Deploy(`name = "web"`).Did(model.Created)
	job.Plan(`name = "web"`).Same()
	job.Deploy(`name = "web", enabled = true`).Did(model.Updated)
	s.wantCalls("start -- web.service", "enable -- web.service")

	s.set("active", "failed")
	job.Deploy(`name = "web"`).Did(model.Updated)
	job.Task.Triggered = true
	job.Deploy(`name = "web", reload = true`).Did(model.Updated)
	job.Task.Triggered = false
	s.wantCalls("start -- web.service", "start -- web.service")
	job.Deploy(`name = "web", running = false`).Did(model.Unchanged)
	job.Deploy(`name = "web"`).Did(model.Updated)
	s.wantCalls("start -- web.service")
}

func TestEnablingSysVAndIndirectServices(t *testing.T) {
	for _, file := range []string{"generated", "indirect"} {
		s, web := newSystemd(t, "active", file), hosttest.New(t, "host_service")
		web.Deploy(`name = "web", enabled = true`).Did(model.Created)
		web.Plan(`name = "web", enabled = true`).Same()
		web.Deploy(`name = "web", enabled = false`).Did(model.Updated)
		s.set("links", "enabled")
		web.Plan(`name = "web", enabled = false`).Shows("enabled: true -> false")
		web.Destroy().Did(model.Destroyed)
		s.wantCalls("enable -- web.service", "disable -- web.service", "disable -- web.service")

		// The first release took every such unit for disabled, and enabled none.
		s.set("links", "enabled")
		web.Deploy(`name = "web", enabled = true`).Did(model.Unchanged)
		web.Task.Prior.Private = []byte(`{"path":"web.service","disabled":true,"enabled":true}`)
		web.Destroy().Did(model.Destroyed)
		s.wantCalls()
	}
}

func TestServiceNotReady(t *testing.T) {
	s, web := newSystemd(t, "inactive", "static"), hosttest.New(t, "host_service")
	const bad = `name = "web", enabled = true, ready = "exit 1", ready_timeout = "50ms"`
	web.Deploy(bad).Is(model.Errored, model.Unchanged).Leaves(nil).Shows("ready did not pass")
	s.wantCalls("start -- web.service", "stop -- web.service")
	web.Deploy(`name = "web", ready = "exit 0"`).Did(model.Created)
	web.Deploy(bad).Is(model.Errored, model.Unchanged).Shows("ready did not pass")
}

func TestDnfAndApk(t *testing.T) {
	for name, c := range map[string]struct {
		scripts map[string]string
		version string
		calls   []string
	}{
		"dnf": {map[string]string{
			"dnf": `echo dnf "$*" >>calls; echo 'my-tool 0 1.2 3.fc40' >db`,
			"rpm": `if [ $1 = --erase ]; then echo rpm "$*" >>calls; : >db; exit; fi
				read line <db && [ "$line" ] && echo "$line" || { echo "package my-tool is not installed"; exit 1; }`,
		}, "1.2", []string{"dnf install --assumeyes my-tool-1.2", "rpm --erase -- my-tool"}},
		"apk": {map[string]string{
			"apk": `case $1 in info) read line <db; echo my-tool-doc-1-r0; echo "$line"; exit;; add) echo my-tool-1.2-r3 >db;; del) : >db;; esac
				echo apk "$*" >>calls`,
		}, "1.2-r3", []string{"apk add --no-progress -- my-tool=1.2-r3", "apk del --no-progress -- my-tool"}},
	} {
		t.Run(name, func(t *testing.T) {
			s, tool := newStage(t, c.scripts), hosttest.New(t, "host_package")
			s.set("db", "")
			config := `name = "my-tool", version = "` + c.version + `"`
			tool.Deploy(config).Did(model.Created)
			tool.Plan(config).Same()
			tool.Destroy().Did(model.Destroyed)
			s.wantCalls(c.calls...)
		})
	}
}

func TestDnfFindsAVersionThatWasJustPublished(t *testing.T) {
	for _, complaint := range []string{"Error: Unable to find a match: tool-2", "No match for argument: tool-2"} {
		s := newStage(t, map[string]string{
			"dnf": `[ "$*" != "clean expire-cache" ] || { : >expired; exit; }
				[ -e expired ] || { echo '` + complaint + `' >&2; exit 1; }
				echo 'tool 0 2 1' >db`,
			"rpm": `read line <db; echo "$line"`,
		})
		s.set("db", "tool 0 1 1")
		hosttest.New(t, "host_package").Deploy(`name = "tool", version = "2"`).Did(model.Created)
		hosttest.Holds(t, filepath.Join(s.dir, "db"), "tool 0 2 1\n")
	}
}

func TestApkLetsGoOfADroppedVersion(t *testing.T) {
	s := newStage(t, map[string]string{"apk": `if [ $1 = add ]; then echo "$4" >world; elif [ -e world ]; then echo tool-1-r0; fi`})
	tool := hosttest.New(t, "host_package")
	tool.Deploy(`name = "tool", version = "1-r0"`).Did(model.Created)
	tool.Deploy(`name = "tool"`).Did(model.Updated)
	hosttest.Holds(t, filepath.Join(s.dir, "world"), "tool\n")
	tool.Plan(`name = "tool"`).Same()
}

func TestNamesAreOnlyNames(t *testing.T) {
	newStage(t, nil)
	for _, typeName := range []string{"host_user", "host_group", "host_package", "host_service"} {
		for _, name := range []string{"", "--help", "a b", "a;b", "a*", "../a", `a\nb`} {
			hosttest.New(t, typeName).Plan(`name = "`+name+`"`).Is(model.Errored, model.Unchanged).Shows("name: must")
		}
	}
	for typeName, configs := range map[string][]string{
		"host_package": {`name = "curl-"`, `name = "curl.deb"`, `name = "curl", version = ">1"`},
		"host_user":    {`name = "12"`, `name = "a", uid = 1.5`, `name = "a", home = "a"`, `name = "a", groups = ["a,b"]`},
	} {
		for _, config := range configs {
			hosttest.New(t, typeName).Plan(config).Is(model.Errored, model.Unchanged).Shows("invalid configuration")
		}
	}
	hosttest.New(t, "host_package").Plan(`name = "g++"`).Is(model.Errored, model.Unchanged).Shows("none of apt-get, dnf and apk")
	hosttest.New(t, "host_service").Plan(`name = "web"`).Is(model.Errored, model.Unchanged).Shows("no systemctl")
}

func TestMain(m *testing.M) { hosttest.Main(m) }
