package main

import (
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/testkit/testenv"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryRowRunsOnASmallModule(t *testing.T) {
	reeve, work, drawing := testenv.Reeve(t), t.TempDir(), filepath.Join(t.TempDir(), "plot.svg")
	t.Setenv("PATH", filepath.Dir(testenv.Program(t, "postgres"))+string(os.PathListSeparator)+os.Getenv("PATH"))
	o, err := parseFlags([]string{
		"-reeve", reeve, "-tofu", testenv.Program(t, "tofu"), "-providers", testenv.Providers(t), "-work", work, "-resources", "3", "-runs", "1",
		"-sizes", "3", "-plot", drawing, "-repairs", "2", "-changes", "2",
	})
	check(t, err)
	// Ansible is installed for the benchmark alone.
	o.workloads = slices.DeleteFunc(o.workloads, func(w workload) bool { return w.peer.name == ansible.name })
	o.role.works = nil
	var printed strings.Builder
	check(t, run(t.Context(), o, &printed, io.Discard))
	for _, w := range o.workloads {
		for _, what := range w.works {
			if !strings.Contains(printed.String(), "| "+w.name(what)) {
				t.Errorf("the row %q is not in:\n%s", w.name(what), &printed)
			}
		}
	}
	drawn, err := os.ReadFile(drawing)
	check(t, err)
	var svg struct {
		Lines []struct{} `xml:"g>polyline"`
	}
	if err := xml.Unmarshal(drawn, &svg); err != nil || len(svg.Lines) != 13 || strings.Contains(string(drawn), "NaN") {
		t.Errorf("want 13 lines (%v) in:\n%s", err, drawn)
	}
	for _, d := range damages() {
		if !strings.Contains(printed.String(), "| "+d.name) {
			t.Errorf("the row %q is not in:\n%s", d.name, &printed)
		}
	}
	for _, name := range []string{valueRow, requestRow} {
		if !strings.Contains(printed.String(), "| "+name) {
			t.Errorf("the row %q is not in:\n%s", name, &printed)
		}
	}
	if left, err := os.ReadDir(work); err != nil || len(left) > 0 {
		t.Errorf("the work folder still holds %v (%v)", left, err)
	}
}

func TestAWrongResultIsCaught(t *testing.T) {
	for want, damage := range map[string]func(out string) error{
		"there are 1 files": func(out string) error { return os.Remove(filepath.Join(out, "1")) },
		"there are 3 files": func(out string) error { return os.WriteFile(filepath.Join(out, "2"), nil, 0o644) },
		`holds "c"`:         func(out string) error { return os.WriteFile(filepath.Join(out, "1"), []byte("c"), 0o644) },
		"written again":     func(out string) error { return os.Chtimes(filepath.Join(out, "1"), time.Time{}, time.Unix(1, 0)) },
	} {
		s, contents := &side{dir: t.TempDir()}, []string{"a", "b"}
		out := filepath.Join(s.dir, "out")
		check(t, os.Mkdir(out, 0o755))
		check(t, os.WriteFile(filepath.Join(out, "0"), []byte("a"), 0o644))
		check(t, os.WriteFile(filepath.Join(out, "1"), []byte("b"), 0o644))
		check(t, s.verify(contents))
		check(t, damage(out))
		if err := s.verify(contents); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestReeveDeploysTheRole(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a test host a second user")
	}
	t.Setenv("PATH", filepath.Dir(testenv.Program(t, "postgres"))+string(os.PathListSeparator)+os.Getenv("PATH"))
	steps, err := deployRole(t.Context(), t.TempDir(), reeve.name, testenv.Reeve(t))
	check(t, err)
	for what, port := range map[work]string{firstDeploy: "8080", oneChange: "8081", readAll: "8081"} {
		for _, want := range []string{
			"/etc/app.conf f 640 root:app", "/opt/app/bin/serve f 755 root:root", "/opt/app/serve l 777 root:root bin/serve",
			"/srv/site/3/19.html f 644 app:app", "  /etc/hosts\n", "ActiveState=active\nUnitFileState=enabled\nport = " + port,
		} {
			if !strings.Contains(steps[what].host, want) || steps[what].took <= 0 {
				t.Fatalf("%s took %s, and %q is not in:\n%s", what, steps[what].took, want, steps[what].host)
			}
		}
	}
}

func TestARoleWhoseFilesDifferFails(t *testing.T) {
	run := func(host string) map[work]roleStep { return map[work]roleStep{oneChange: {time.Second, host}} }
	row, err := roleRow(oneChange, [2][]map[work]roleStep{{run("/a f 644\n"), run("/a f 644\n")}, {run("/a f 644\n")}})
	if err != nil || len(row.times[ofReeve]) != 2 || len(row.times[ofPeer]) != 1 {
		t.Errorf("got %v, %v", row.times, err)
	}
	_, err = roleRow(oneChange, [2][]map[work]roleStep{{run("/a f 644\n"), run("/a f 600\n")}, {run("/a f 644\n")}})
	if err == nil || !strings.Contains(err.Error(), "-/a f 644\n+/a f 600\n") {
		t.Errorf("got %v", err)
	}
}

func TestTable(t *testing.T) {
	const ms = time.Millisecond
	times := [3][]time.Duration{{900 * ms, 100 * ms, 200 * ms}, {4000 * ms, 1000 * ms}, {100 * ms}}
	got := result{workloads([]int{1000}, nil)[0], firstDeploy, times}.lines()
	const reeves = "| First deploy, 1000 in one for_each | 200 ms (100 ms to 900 ms) | "
	const want = reeves + "OpenTofu | 2.50 s (1.00 s to 4.00 s) | 12.5× as fast |\n" +
		reeves + "The provider alone | 100 ms | 2.00× as long |\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestPercentile(t *testing.T) {
	for count, want := range map[int]time.Duration{1: 1, 99: 99, 100: 99, 101: 100, 500: 495} {
		times := make([]time.Duration, count)
		for i := range times {
			times[i] = time.Duration(count - i)
		}
		if got := percentile(times, 99); got != want {
			t.Errorf("of 1 to %d: got %d, want %d", count, got, want)
		}
	}
}
