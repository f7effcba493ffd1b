package oracle

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// side is the world that one of the two programs changes.
type side struct {
	t    *testing.T
	name string
	dir  string // holds config, out and the ledgers
	// ledger is the default provider's, and other is for a second configuration.
	ledger, other *testprovider.Ledger

	compared map[*testprovider.Ledger]int // how many of its changes
	aliases  map[string]string            // for each random id that was seen, one that both sides agree on
	made     map[string]int               // how many objects of each name were seen
}

func newSide(t *testing.T, name, dir string) *side {
	for _, folder := range []string{"config", "out", "ledger", "other"} {
		check(t, os.MkdirAll(filepath.Join(dir, folder), 0o755))
	}
	return &side{
		t: t, name: name, dir: dir,
		ledger:   testprovider.OpenLedger(t, filepath.Join(dir, "ledger")),
		other:    testprovider.OpenLedger(t, filepath.Join(dir, "other")),
		compared: map[*testprovider.Ledger]int{}, aliases: map[string]string{}, made: map[string]int{},
	}
}

func (s *side) path(parts ...string) string {
	return filepath.Join(s.dir, filepath.Join(parts...))
}

// variables returns what points a configuration at this side.
func (s *side) variables() []string {
	return []string{"TF_VAR_ledger=" + s.ledger.Dir, "TF_VAR_other=" + s.other.Dir, "TF_VAR_out=" + s.path("out")}
}

// newChanges returns the creates, updates and deletes since the last call, each
// ledger's in order.
func (s *side) newChanges() (changes []string) {
	for _, ledger := range []*testprovider.Ledger{s.ledger, s.other} {
		all := ledger.Changes()
		for _, change := range all[s.compared[ledger]:] {
			if ledger == s.other {
				change = "other " + change
			}
			changes = append(changes, change)
		}
		s.compared[ledger] = len(all)
	}
	return changes
}

// outcome is all that must be the same on both sides after a step.
type outcome struct {
	Objects []string
	Files   map[string]string
	Outputs map[string]struct {
		Sensitive   bool
		Type, Value any
	}
	State []record
}

// record is what a state file says of an object, besides its attributes.
type record struct {
	Address, Provider, Status string
	Deposed, CreateFirst      bool
	SchemaVersion             int
	Dependencies, Sensitive   []string
}

func (s *side) outcome(outputs, state string) outcome {
	s.t.Helper()
	o := outcome{Objects: s.objects(), Files: s.files(), State: records(s.t, state)}
	decoder := json.NewDecoder(strings.NewReader(s.neutral(outputs)))
	decoder.UseNumber()
	check(s.t, decoder.Decode(&o.Outputs))
	return o
}

func (s *side) objects() (lines []string) {
	for _, ledger := range []*testprovider.Ledger{s.ledger, s.other} {
		for _, object := range ledger.Objects() {
			if s.aliases[object.ID] == "" {
				s.made[object.Name]++
				s.aliases[object.ID] = fmt.Sprintf("(%s #%d)", url.PathEscape(object.Name), s.made[object.Name])
			}
			lines = append(lines, fmt.Sprintf("%s: %+v", filepath.Base(ledger.Dir), object))
		}
	}
	for i, line := range lines {
		lines[i] = s.neutral(line)
	}
	slices.Sort(lines)
	return lines
}

// neutral rewrites the two things that differ by side: its folder, and its objects' ids.
func (s *side) neutral(text string) string {
	pairs := []string{s.dir, "(side)"}
	for id, alias := range s.aliases {
		pairs = append(pairs, id, alias)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func (s *side) files() map[string]string {
	files, root := map[string]string{}, os.DirFS(s.path("out"))
	check(s.t, fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		content, err := fs.ReadFile(root, path)
		files[path] = info.Mode().String() + " " + s.neutral(string(content))
		return err
	}))
	return files
}

// records reads a state file without package tfstate, which is under test.
func records(t *testing.T, state string) (all []record) {
	t.Helper()
	var file struct {
		Resources []struct {
			Module, Mode, Type, Name, Provider string
			Instances                          []struct {
				Key             any `json:"index_key"`
				Status, Deposed string
				Provider        string
				SchemaVersion   int  `json:"schema_version"`
				CreateFirst     bool `json:"create_before_destroy"`
				Dependencies    []string
				Sensitive       []any `json:"sensitive_attributes"`
			}
		}
	}
	check(t, json.Unmarshal([]byte(state), &file))
	for _, b := range file.Resources {
		for _, in := range b.Instances {
			// Only tofu lists these. They order nothing, since no state has them.
			in.Dependencies = slices.DeleteFunc(in.Dependencies, func(name string) bool { return strings.HasPrefix(name, "ephemeral.") })
			r := record{
				Address: fmt.Sprintf("%s %s %s.%s %#v", b.Module, b.Mode, b.Type, b.Name, in.Key), Provider: b.Provider + in.Provider, Status: in.Status,
				Deposed: in.Deposed != "", CreateFirst: in.CreateFirst, SchemaVersion: in.SchemaVersion, Dependencies: in.Dependencies,
			}
			if b.Mode == "data" {
				in.Sensitive = nil // Reeve also marks what the schema calls sensitive, and tofu reads these anew
			}
			for _, path := range in.Sensitive {
				r.Sensitive = append(r.Sensitive, fmt.Sprint(path))
			}
			slices.Sort(r.Sensitive)
			all = append(all, r)
		}
	}
	slices.SortStableFunc(all, func(a, b record) int { return strings.Compare(a.Address, b.Address) })
	return all
}
