package rows

import (
	"cmp"
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// Placements returns where a row's objects are, where its running action may make one, and
// where a create that was cut off may have made a remote one.
func Placements(row *model.Resource) []model.Placement {
	var all []model.Placement
	if row.Current != nil {
		all = append(all, row.Current.Placement)
	}
	for _, object := range row.Deposed {
		all = append(all, object.Placement)
	}
	if row.Running != nil {
		all = append(all, row.Running.Placement)
	}
	if MayHaveUntracked(row) {
		all = append(all, row.UnknownCreate.Placement)
	}
	return all
}

// EditPlacements calls edit for each of the placements that Placements returns.
func EditPlacements(row *model.Resource, edit func(*model.Placement)) {
	if row.Current != nil {
		edit(&EditCurrent(row).Placement)
	}
	row.Deposed = slices.Clone(row.Deposed)
	for i := range row.Deposed {
		edit(&row.Deposed[i].Placement)
	}
	if row.Running != nil {
		row.Running = new(*row.Running)
		edit(&row.Running.Placement)
	}
	if MayHaveUntracked(row) {
		row.UnknownCreate = new(*row.UnknownCreate)
		edit(&row.UnknownCreate.Placement)
	}
}

// EditDependencies gives each of a row's placements the dependencies that edit makes of a copy of its own.
func EditDependencies(row *model.Resource, edit func([]model.Dependency) []model.Dependency) {
	EditPlacements(row, func(p *model.Placement) { p.Dependencies = edit(slices.Clone(p.Dependencies)) })
}

// SamePlacement reports whether two placements are equal.
func SamePlacement(a, b model.Placement) bool {
	return a.Agent == b.Agent && a.Provider == b.Provider && a.Source == b.Source && a.Owns == b.Owns &&
		a.CreateBeforeDestroy == b.CreateBeforeDestroy && a.PreventDestroy == b.PreventDestroy && a.Disposable == b.Disposable &&
		a.SkipDestroy == b.SkipDestroy && slices.Equal(a.Dependencies, b.Dependencies)
}

// FindDependency searches dependencies, which are always kept sorted.
func FindDependency(edges []model.Dependency, on model.Address) (int, bool) {
	return slices.BinarySearchFunc(edges, on, func(edge model.Dependency, on model.Address) int { return cmp.Compare(edge.On, on) })
}

// WithDependencies returns a copy of edges, with those of more that it lacks.
func WithDependencies(edges []model.Dependency, more ...model.Dependency) []model.Dependency {
	edges = slices.Clone(edges)
	for _, edge := range more {
		if i, ok := FindDependency(edges, edge.On); !ok {
			edges = slices.Insert(edges, i, edge)
		}
	}
	return edges
}
