package inspect

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// CompareInputs is CompareReleases without the resources, which cost far more to compare.
func (s *Service) CompareInputs(ctx context.Context, caller access.Caller, environment string, from, to int) (Comparison, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return Comparison{}, err
	}
	return s.compareInputs(ctx, env.ID, from, to)
}

// ReleaseStatuses holds the statuses by which releases can be filtered.
var ReleaseStatuses = []model.ReleaseStatus{
	model.ReleaseDeploying, model.ReleaseDeployed, model.ReleaseFailed, model.ReleaseWaiting, model.ReleaseSuperseded,
}

// ListReleases lists releases, by default newest first. paging sets the order and the page, in place of the query's own.
func (s *Service) ListReleases(ctx context.Context, caller access.Caller, environment string, q releasedb.ReleaseQuery, paging listing.Paging) (listing.Page[releasedb.ReleaseSummary], error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return listing.Page[releasedb.ReleaseSummary]{}, err
	}
	order, err := listing.ParseOrder("releases", paging.Sort, "-number", "number")
	if err == nil {
		err = listing.NoneOrOneOf("status of a release", q.Status, ReleaseStatuses...)
	}
	if err != nil {
		return listing.Page[releasedb.ReleaseSummary]{}, err
	}
	return listing.Paginate(order.Cursor, paging,
		func(r releasedb.ReleaseSummary) []byte { return listing.SequenceKey(int64(r.Number)) },
		func(after []byte, limit int) ([]releasedb.ReleaseSummary, error) {
			q.Ascending, q.After, q.Limit = !order.Descending, int(listing.KeySequence(after)), limit
			return releasedb.Releases(ctx, s.db, env.ID, q)
		})
}

// ReleaseDetail is a release with the names of what it holds. A viewer may see neither
// a file's content nor a sum that would confirm a guess at it; and any variable may
// end up as a provider's password, whether or not it is declared sensitive.
type ReleaseDetail struct {
	releasedb.ReleaseSummary
	Files, Variables []string
	Providers        map[string]string // versions, by source
	Workspace        string
}

// GetRelease returns one release.
func (s *Service) GetRelease(ctx context.Context, caller access.Caller, environment string, number int) (ReleaseDetail, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return ReleaseDetail{}, err
	}
	summary, err := releasedb.GetReleaseSummary(ctx, s.db, env.ID, number)
	if err != nil {
		return ReleaseDetail{}, err
	}
	release, err := releasedb.GetRelease(ctx, s.db, env.ID, number)
	if err != nil {
		return ReleaseDetail{}, err
	}
	detail := ReleaseDetail{
		ReleaseSummary: summary, Workspace: release.Workspace, Providers: map[string]string{},
		Files: slices.Sorted(maps.Keys(filesByPath(release))), Variables: slices.Sorted(maps.Keys(release.Variables)),
	}
	for source, id := range release.Providers {
		build, err := releasedb.GetBuild(ctx, s.db, env.ID, source, id)
		if err != nil {
			return ReleaseDetail{}, err
		}
		detail.Providers[string(source)] = build.Version
	}
	return detail, nil
}

// Comparison is one page of the resources that differ between two releases. The first
// page also has all of the other lists.
type Comparison struct {
	listing.Page[ResourceChange]
	Files, Variables, Providers []InputChange
}

// InputChange names a file, a variable or a provider that differs between two releases.
type InputChange struct {
	Name string
	Op   diff.Op
}

// CompareReleases lists what differs between two releases, either of which may be the
// earlier. Resources are compared as they were at the end of each release.
func (s *Service) CompareReleases(ctx context.Context, caller access.Caller, environment string, from, to int, paging listing.Paging) (Comparison, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return Comparison{}, err
	}
	var comparison Comparison
	if paging.Cursor == "" {
		if comparison, err = s.compareInputs(ctx, env.ID, from, to); err != nil {
			return Comparison{}, err
		}
	}
	bookmark := func(step resourcedb.VersionPair) []byte { return step.Bookmark() }
	steps, err := listing.PaginateAsOf("differences", paging, env, bookmark, func(revision int64) listing.Fetcher[resourcedb.VersionPair] {
		return listing.Filtered(func(after []byte, limit int) ([]resourcedb.VersionPair, error) {
			return resourcedb.VersionsBetween(ctx, s.db, env.ID, resourcedb.BetweenQuery{From: min(from, to), To: max(from, to), Revision: revision, After: after, Limit: limit})
		}, bookmark, func(batch []resourcedb.VersionPair) ([]resourcedb.VersionPair, error) {
			return slices.DeleteFunc(batch, isUnchanged), nil
		})
	})
	if err != nil {
		return Comparison{}, err
	}
	if from > to {
		for i, step := range steps.Items {
			steps.Items[i] = resourcedb.VersionPair{Before: step.After, After: step.Before}
		}
	}
	comparison.Next = steps.Next
	comparison.Items, err = s.compare(ctx, env, steps.Items)
	return comparison, err
}

// isUnchanged reports whether a resource is the same in both versions: it
// was changed and changed back, or created and removed.
func isUnchanged(step resourcedb.VersionPair) bool {
	a, b := step.Before, step.After
	return a.Value.Equal(b.Value) && (a.Value.IsZero() || a.Address == b.Address && a.Agent == b.Agent)
}

func (s *Service) compareInputs(ctx context.Context, env state.EnvironmentID, from, to int) (Comparison, error) {
	before, err := releasedb.GetRelease(ctx, s.db, env, from)
	if err != nil {
		return Comparison{}, err
	}
	after, err := releasedb.GetRelease(ctx, s.db, env, to)
	if err != nil {
		return Comparison{}, err
	}
	return CompareInputsOf(before, after), nil
}

// CompareInputsOf returns the files, variables and providers that differ between two releases.
func CompareInputsOf(before, after model.Release) Comparison {
	return Comparison{
		Files:     inputChanges(filesByPath(before), filesByPath(after), func(a, b model.File) bool { return a == b }),
		Variables: inputChanges(before.Variables, after.Variables, model.Value.Equal),
		Providers: inputChanges(before.Providers, after.Providers, func(a, b string) bool { return a == b }),
	}
}

func filesByPath(release model.Release) map[string]model.File {
	files := make(map[string]model.File, len(release.Manifest.Files))
	for _, file := range release.Manifest.Files {
		files[file.Path] = file
	}
	return files
}

func inputChanges[Name ~string, V any](before, after map[Name]V, same func(a, b V) bool) (changes []InputChange) {
	for name, was := range before {
		if is, ok := after[name]; !ok {
			changes = append(changes, InputChange{string(name), diff.Remove})
		} else if !same(was, is) {
			changes = append(changes, InputChange{string(name), diff.Change})
		}
	}
	for name := range after {
		if _, ok := before[name]; !ok {
			changes = append(changes, InputChange{string(name), diff.Add})
		}
	}
	slices.SortFunc(changes, func(a, b InputChange) int { return strings.Compare(a.Name, b.Name) })
	return changes
}

// CountChanges counts the resources that a release has changed, as far as its actions are on record.
func (s *Service) CountChanges(ctx context.Context, caller access.Caller, environment string, release int) (map[model.Change]int, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return nil, err
	}
	return resourcedb.CountChanges(ctx, s.db, env.ID, release)
}
