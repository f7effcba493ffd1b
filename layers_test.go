// Package reeve_test holds the tests of the source tree as a whole.
package reeve_test

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/reeve/reeve/"

// layers lists the product's packages from the top down, as ARCHITECTURE.md does. Each
// entry covers the packages below it. Imports may point down or stay within an entry.
var layers = []string{
	"cmd",
	"internal/cli",
	"internal/daemon",
	"workers",
	"internal/cli/render", // which also writes the plans in pull requests
	"facade",
	"internal/service",
	"state",
	"internal/handler",
	"internal/schedule",
	"internal/language",
	"internal/fetch",
	"internal/forge",
	"internal/webhook",
	"internal/freeze",
	"internal/metrics",
	"internal/format",
	"internal/security",
	"internal/model",
	"internal/system",
	"actors",
}

// confined names the only packages that may import a library.
var confined = map[string][]string{
	"github.com/jackc/pgx":              {"state", "internal/system/postgres", "internal/handler/builtin/remotestate"},
	"github.com/asynkron/protoactor-go": {"actors"},
	"github.com/jenkins-x/go-scm":       {"internal/forge"},
	"connectrpc.com/connect":            {"facade"},
	// The command line is a client of the API, and providers speak protobuf too.
	"google.golang.org/protobuf": {"facade", "internal/cli", "internal/handler/provider"},
}

// entryOf returns the index of the closest entry that covers a package, or -1.
func entryOf(entries []string, pkg string) int {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.Index(entries, pkg); i >= 0 {
			return i
		}
	}
	return -1
}

func TestImportsPointDown(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./cmd/reeve").Output()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from, ours := strings.CutPrefix(paths[0], module)
		if !ours {
			continue
		}
		if checked++; entryOf(layers, from) < 0 {
			t.Errorf("%s has no place among the layers", from)
			continue
		}
		for _, path := range paths[1:] {
			if to, ours := strings.CutPrefix(path, module); ours && entryOf(layers, to) < entryOf(layers, from) {
				t.Errorf("%s imports %s, which is not below it", from, to)
			}
			for library, users := range confined {
				if strings.HasPrefix(path, library) && entryOf(users, from) < 0 {
					t.Errorf("%s imports %s, which is only for %v", from, path, users)
				}
			}
		}
	}
	if checked < len(layers) {
		t.Errorf("only %d packages were found", checked)
	}
}

func TestThePublicClientLinksNoDatabase(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "./facade/client").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, heavy := range []string{module + "state", "github.com/jackc/pgx"} {
		if strings.Contains(string(out), heavy) {
			t.Errorf("facade/client links %s", heavy)
		}
	}
}
