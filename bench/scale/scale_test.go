package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/testkit/testenv"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The other rows repeat what these do, at two sizes.
func TestRowsRunAtATinySize(t *testing.T) {
	if _, err := os.Stat("/proc/self/stat"); err != nil {
		t.Skip("the program is for Linux")
	}
	reeve, work := testenv.Reeve(t), t.TempDir()
	t.Setenv("PATH", filepath.Dir(testenv.Program(t, "postgres"))+string(os.PathListSeparator)+os.Getenv("PATH"))
	var printed strings.Builder
	b, err := parseFlags([]string{
		"-reeve", reeve, "-work", work, "-rows", "^(chains|hops|fleet|idle|large-file|shared-file|shared-text|join)$",
		"-resources", "100", "-hops", "4", "-agents", "10", "-hosts", "11", "-environments", "2", "-idle", "50ms", "-file-mib", "3",
	}, &printed)
	check(t, err)
	check(t, b.run(t.Context()))
	for _, want := range []string{"PostgreSQL alone", "a bare commit", "with nothing applied again", "queries a second", "the transfer went on from", "a file of 220 kB on 5 agents", "a text of 220 kB on 5 agents", "the load balancer's file"} {
		if !strings.Contains(printed.String(), want) {
			t.Errorf("%q is not in:\n%s", want, &printed)
		}
	}
	if left, err := os.ReadDir(work); err != nil || len(left) > 0 {
		t.Errorf("the work folder still holds %v (%v)", left, err)
	}
}

func TestAWrongResultIsCaught(t *testing.T) {
	want := chains(2, 2).files(values{value: "value"})
	first := file{"default", "host-0", "/srv/0/0"}
	for complaint, damage := range map[string]func(*fleet){
		"did 21 actions":     func(f *fleet) { f.write(first, want[first]) },
		"hold 19 files":      func(f *fleet) { delete(f.disk, first) },
		`holds "other", not`: func(f *fleet) { f.disk[first] = "other" },
	} {
		f := newFleet(t.Context())
		for at, content := range want {
			f.write(at, content)
		}
		f.committed = len(want) + 1
		check(t, f.verify(want, len(want)))
		damage(f)
		if err := f.verify(want, len(want)); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want a complaint that it %s", err, complaint)
		}
	}
}
