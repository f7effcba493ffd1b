//go:build linux

package faults

import (
	"flag"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/reeve/reeve/e2e/internal/history"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

var sabotageFlag = flag.Bool("sabotage", false, "build reeve without each safeguard, and expect the suite to fail")

// sabotage takes one safeguard out of the source.
type sabotage struct {
	name       string
	file       string
	find, put  string // as in an edit
	faults     string // those that the safeguard is against
	consequent []history.Promise
}

var sabotages = []sabotage{
	{
		name: "fencing", file: "state/resourcedb/commit.go",
		find: `AND epoch = @epoch AND revision = coalesce\(@revision, revision\)`, put: ``,
		faults:     `writes late|controller: freeze|PostgreSQL: partition`,
		consequent: []history.Promise{history.NothingLost, history.AllTracked},
	},
	{
		name: "journal", file: "workers/internal/agent/deployer/operation.go", // and the claims that back it up
		find: `return d\.intend\(op, result\)`, put: `return nil`,
		faults:     `agent: kill`,
		consequent: []history.Promise{history.AllTracked},
	},
	{
		name: "reruns", file: "internal/schedule/rows/result.go",
		find: `run\.Task\.Type == model\.CommandType`, put: `false`,
		faults:     `provider: freeze`,
		consequent: []history.Promise{history.Converges},
	},
}

// Without -sabotage this only checks that each patch still fits the source.
func TestTheSuiteMissesEachSafeguard(t *testing.T) {
	for _, s := range sabotages {
		t.Run(s.name, func(t *testing.T) {
			without := patch{filepath.Join(testenv.Root(), s.file), []edit{{s.find, s.put}}}
			if without.apply(t); !*sabotageFlag {
				return
			}
			r := execute(t, plan{Faults: 400, Round: 40, Environments: 3, Only: s.faults, Timeout: time.Minute, programs: build(t, without)})
			r.log(t)
			for _, violation := range r.Violations[:min(len(r.Violations), 10)] {
				t.Log(violation)
			}
			if !slices.ContainsFunc(r.Violations, func(v history.Violation) bool { return slices.Contains(s.consequent, v.Promise) }) {
				t.Errorf("without %s, none of %q was broken", s.name, s.consequent)
			}
		})
	}
}
