package config

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// Awaited holds the dependencies whose pending changes put off the read of a data source whose
// arguments are known. OpenTofu has the same rules: a value that reaches the data source
// through a local, a variable or an output is not among them.
type Awaited struct {
	// Themselves holds what it names directly, in an argument or in depends_on.
	Themselves []model.Address
	// AndAbove holds those for which a change of anything that they need counts too: a module in
	// depends_on, the depends_on of a module around it, and all that it needs if it has conditions.
	AndAbove []model.Address
}

func (a Awaited) with(more []model.Address, andAbove bool) Awaited {
	if andAbove {
		a.AndAbove = sortedSet(slices.Concat(a.AndAbove, more))
	} else {
		a.Themselves = sortedSet(slices.Concat(a.Themselves, more))
	}
	return a
}

// awaitedBy adds what a data source's own arguments and conditions make it await.
func awaitedBy(sc scope, awaited Awaited, needs []model.Address) Awaited {
	s := sc.owner
	if len(s.conditions)+len(s.resource.postconditions) > 0 {
		return awaited.with(needs, true)
	}
	var named []model.Address
	s.eachReading(func(r *reads, where site) {
		for _, ref := range r.references {
			if block := sc.module.address(ref.name, model.NoKey); !where.ordering && namesResource(&ref) {
				named = append(named, slices.DeleteFunc(slices.Clone(needs), func(need model.Address) bool { return !block.Contains(need) })...)
			}
		}
	})
	return awaited.with(named, false)
}

// namesResource reports whether a reference is to a resource or a data source.
func namesResource(ref *reference) bool {
	return !isReservedRoot(ref.root) || ref.root == "resource" || ref.root == "data"
}
