//go:build linux

package faults

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/testkit/testenv"
)

// patch changes one source file. It reaches the compiler as an overlay, so the product has no switch for it.
type patch struct {
	file  string
	edits []edit
}

// edit is a regular expression that must match once, and its replacement.
type edit struct{ find, put string }

func (p patch) apply(t *testing.T) []byte {
	t.Helper()
	source, err := os.ReadFile(p.file)
	check(t, err)
	for _, e := range p.edits {
		find := regexp.MustCompile(e.find)
		if found := len(find.FindAll(source, -1)); found != 1 {
			t.Fatalf("%s has %d matches of %s, and must have one", p.file, found, e.find)
		}
		source = find.ReplaceAllLiteral(source, []byte(e.put))
	}
	return source
}

var racedFlag = flag.Bool("raced", false, "build reeve with the race detector")

// programs is what a run needs: reeve, and a provider folder.
type programs struct{ Binary, Providers string }

// build returns programs whose clocks can be set, and that have some more patches. A provider
// must share its agent's clock, since their certificates for each other are only seconds old.
func build(t *testing.T, patches ...patch) programs {
	t.Helper()
	// The go command refuses to overlay a toolchain that it has downloaded, unless that is reached by another path.
	actual, err := exec.Command("go", "env", "GOROOT").Output()
	check(t, err)
	dir, goroot := t.TempDir(), filepath.Join(testenv.Root(), ".tools", "goroot")
	if linked, _ := os.Readlink(goroot); linked != strings.TrimSpace(string(actual)) {
		_ = os.Remove(goroot) // if that fails, so does the link
		check(t, os.Symlink(strings.TrimSpace(string(actual)), goroot))
	}

	replace := map[string]string{}
	for i, p := range append(patches, skewableClock(goroot)) {
		replace[p.file] = filepath.Join(dir, fmt.Sprint(i, ".go"))
		check(t, os.WriteFile(replace[p.file], p.apply(t), 0o600))
	}
	encoded, err := json.Marshal(struct{ Replace map[string]string }{replace})
	check(t, err)
	overlay := filepath.Join(dir, "overlay.json")
	check(t, os.WriteFile(overlay, encoded, 0o600))
	check(t, testenv.GoBuild([]string{"GOROOT=" + goroot},
		"-overlay", overlay, fmt.Sprint("-race=", *racedFlag), "-o", dir+"/", "./cmd/reeve", "./internal/testkit/testprovider/server"))
	built := programs{filepath.Join(dir, "reeve"), filepath.Join(dir, "providers")}
	check(t, os.Mkdir(built.Providers, 0o700))
	check(t, os.Rename(filepath.Join(dir, "server"), filepath.Join(built.Providers, "terraform-provider-test_v1.0.0_x6")))
	return built
}
