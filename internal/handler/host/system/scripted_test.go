package system_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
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
