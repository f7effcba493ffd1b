// Package storedtest holds today's code to baseline/stored, where each numbered folder
// has files that a release wrote, and in "expected" what that release read from them.
package storedtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// Folder is the path of one release's files. Copy one before anything could write to it.
type Folder string

// Root returns the parent of the numbered folders.
func Root() string { return filepath.Join(testenv.Root(), "baseline", "stored") }

// Each runs a subtest for each release's folder.
func Each(t *testing.T, test func(*testing.T, Folder)) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(Root(), "[1-9]*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s has no numbered folder (%v)", Root(), err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, Folder(path)) })
	}
}

// Path returns the path of a file in the folder.
func (f Folder) Path(name string) string { return filepath.Join(string(f), name) }

// Read returns a file's content.
func (f Folder) Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(f.Path(name))
	check(t, err)
	return data
}

// AgentKeyFile is where a folder has the key of its agent, unless that sealed nothing.
const AgentKeyFile = "agent/agent.key"

// AgentKey returns the key that opens the folder's journal. If it needs none, any will do.
func (f Folder) AgentKey(t testing.TB) *seal.Key {
	t.Helper()
	keys, err := seal.LoadKeyFile(f.Path(AgentKeyFile))
	if errors.Is(err, errors.NotFound) {
		keys, err = seal.EnsureKeyFile(filepath.Join(t.TempDir(), "agent.key"))
	}
	check(t, err)
	return keys[0]
}

// Write creates or replaces a file, and its parents.
func (f Folder) Write(t testing.TB, name string, data []byte) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(f.Path(name)), 0o755))
	check(t, os.WriteFile(f.Path(name), data, 0o644))
}

func expected(name string) string { return filepath.Join("expected", name+".json") }

// Record saves what was read, for Check.
func Record[T any](t testing.TB, f Folder, name string, content T) {
	t.Helper()
	f.Write(t, expected(name), encode(t, content))
}

// Check fails unless what was read has all that was recorded. It may have more fields,
// but no other number of elements or keys. Fields go by their Go names, so list one in
// renamed when it gets a new name.
func Check[T any](t testing.TB, f Folder, name string, content T) {
	t.Helper()
	found := differences(name, decode(t, encode(t, content)), decode(t, f.Read(t, expected(name))))
	const most = 20
	for _, difference := range found[:min(len(found), most)] {
		t.Error(difference)
	}
	if len(found) > most {
		t.Errorf("and %d more differences", len(found)-most)
	}
}

func decode(t testing.TB, data []byte) (tree any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	check(t, decoder.Decode(&tree))
	return tree
}

// renamed gives today's names of the Go fields that a release recorded under another.
var renamed = map[string][]string{
	"Bars":      {"Suspensions"},
	"Condemned": {"ForceReplace"},
	"Doubt":     {"UnknownCreate"},
	"Forecast":  {"PlannedValue"},
	"Mend":      {"ForceRepair"},
	"Patience":  {"VisibilityTimeout"},
	"Setbacks":  {"FailureCount"},
	"Trail":     {"Provenance"},
	"Turn":      {"Intervention"},
	"Uncured":   {"FailedRepairs", "StillDiffers"},
}

// field returns what was read for a recorded field, whatever that is called today.
func field(fields map[string]any, recorded string) any {
	for _, name := range append([]string{recorded}, renamed[recorded]...) {
		if value, ok := fields[name]; ok {
			return value
		}
	}
	return nil
}

// differences compares two decoded JSON values.
func differences(path string, got, want any) (found []string) {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(want)) {
				found = append(found, differences(path+"."+key, field(got, key), want[key])...)
			}
			return found
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				found = append(found, differences(fmt.Sprintf("%s[%d]", path, i), got[i], want[i])...)
			}
			return found
		} else if ok {
			return []string{fmt.Sprintf("%s has %d elements, and was stored with %d", path, len(got), len(want))}
		}
	default:
		if got == want {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s reads as %.200s, and was stored as %.200s", path, fmt.Sprint(got), fmt.Sprint(want))}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
