// Package check decides whether a loaded configuration may become a release.
//
// It has an eval.Trial evaluate the configuration with nothing deployed, which shows wrong
// arguments, failed validations and the like. Then it applies the rules that concern the release
// as a whole, such as that no two resources manage the same file. A problem that depends on a
// resource's result can show only later, and then fails just the resources that it touches.
package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
)

// Report is what Release found in a configuration that it accepts.
type Report struct {
	Notes []string // about what Reeve ignores, and what is deprecated
	// Footprint foresees that of the resources once they are deployed, and Values is what their evaluation holds.
	Footprint model.Footprint
	Values    int64
}

// Release evaluates a configuration as far as it can before anything is deployed. It returns
// every problem that shows, as one error of the kind errors.NotValid.
func Release(cfg *config.Config, inputs eval.Inputs) (Report, error) {
	return judge(eval.NewTrial(), cfg, inputs)
}

func judge(trial *eval.Trial, cfg *config.Config, inputs eval.Inputs) (Report, error) {
	instances, found := trial.Run(cfg, inputs)
	found = slices.Concat(found, cfg.Objections, undeclaredVariables(cfg, inputs), sharedOwners(instances), stillDeclared(cfg, instances))
	if err := found.Err(cfg.Source); err != nil {
		return Report{}, err
	}
	report := Report{Notes: slices.Concat(cfg.Notes(), deprecatedVariables(cfg, inputs), cfg.DeprecatedReads(inputs.Builds))}
	_, report.Values = trial.Size()
	for _, i := range instances {
		// Once it is deployed, its arguments are held as such, and up to twice in its state.
		report.Footprint.Add(i.Arguments.Plus(i.Arguments).Plus(i.Arguments))
	}
	return report, nil
}

// deprecatedVariables returns a note for each deprecated variable of the root module that is given a value.
func deprecatedVariables(cfg *config.Config, inputs eval.Inputs) (notes []string) {
	for _, s := range cfg.Root.Ordered {
		if _, given := inputs.Release.Given(s.Label()); given && s.Kind == config.VariableSymbol && s.Deprecated != "" {
			notes = append(notes, s.DeprecationNote())
		}
	}
	return notes
}

// undeclaredVariables refuses a value for a variable that the root module does not declare.
func undeclaredVariables(cfg *config.Config, inputs eval.Inputs) (found problem.List) {
	for _, name := range slices.Sorted(maps.Keys(inputs.Release.Variables)) {
		if cfg.Root.Symbols["var."+name] == nil {
			found.Add(hcl.Range{}, "Value for undeclared variable", fmt.Sprintf("The root module declares no variable %q.", name))
		}
	}
	return found
}

// sharedOwners refuses each instance that manages the same thing on a host as one before it, or a part of
// a thing that another manages as a whole.
func sharedOwners(instances []eval.Declared) (found problem.List) {
	type thing struct{ agent, name string }
	owners := map[thing][]eval.Declared{}
	for _, i := range instances {
		if i.Agent != "" && i.Owns != "" {
			owned := thing{i.Agent, i.Owns}
			owners[owned] = append(owners[owned], i)
		}
	}
	for _, all := range owners {
		slices.SortFunc(all, func(a, b eval.Declared) int { return a.Address.Compare(b.Address) })
		for n, i := range all[1:] {
			found.Add(i.Block.At, "Two resources own the same thing", i.SharedWith(all[n].Address)+".")
		}
	}
	for _, i := range instances {
		if wholes := owners[thing{i.Agent, model.WholeOf(i.Owns)}]; len(wholes) > 0 {
			found.Add(i.Block.At, "Two resources own the same thing", i.OverlapWith(wholes[0].Summary)+".")
		}
	}
	return found
}

// stillDeclared refuses each instance that a moved or removed block says is gone.
func stillDeclared(cfg *config.Config, instances []eval.Declared) (found problem.List) {
	for _, i := range instances {
		steps := i.Address.Steps()
		cfg.WalkAddress(steps, func(m *config.Module, depth int) bool {
			for _, mv := range m.Moves {
				if _, ok := mv.Apply(steps[depth:]); ok && !i.Address.IsGroup() {
					found.Add(mv.At, "Moved object still exists", fmt.Sprintf("%s is still declared.", i.Address))
				}
			}
			for _, r := range m.Removals {
				if r.Covers(steps[depth:]) {
					found.Add(r.At, "Removed object still exists", fmt.Sprintf("%s is still declared.", i.Address))
				}
			}
			return false
		})
	}
	return found
}
