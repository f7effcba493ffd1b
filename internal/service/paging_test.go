package service

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

const manyRows = 50_000

// churn reads a list in each order, one page of each at a time, with a change after every
// round. It checks that no row came twice, and that each of those that stay came once.
func churn[ID comparable](t *testing.T, sorts []string, stay map[ID]bool, list func(listing.Paging) ([]ID, string), change func()) {
	t.Helper()
	cursors, seen := map[string]string{}, map[string]map[ID]int{}
	for _, sort := range sorts {
		cursors[sort], seen[sort] = "", map[ID]int{}
	}
	for len(cursors) > 0 {
		for sort, cursor := range cursors {
			ids, next := list(listing.Paging{Sort: sort, Cursor: cursor})
			for _, id := range ids {
				if seen[sort][id]++; seen[sort][id] > 1 {
					t.Fatalf("by %s, %v came twice", sort, id)
				}
			}
			if cursors[sort] = next; next == "" {
				delete(cursors, sort)
			}
		}
		change()
	}
	if len(stay) < manyRows*9/10 {
		t.Fatalf("only %d rows stayed", len(stay))
	}
	for _, sort := range sorts {
		for id := range stay {
			if seen[sort][id] == 0 {
				t.Fatalf("by %s, %v was missed", sort, id)
			}
		}
	}
}

func TestPagingResourcesWhileTheyChange(t *testing.T) {
	t.Parallel()
	f, random := newFixture(t), rand.New(rand.NewPCG(1, 2))
	all, stay := make([]model.Resource, manyRows), map[model.ResourceID]bool{}
	for i := range all {
		all[i] = resource(model.Address(fmt.Sprintf("x.a[%d]", i)), "web", model.Pending)
		stay[all[i].ID] = true
	}
	f.commit(model.Commit{Resources: all})

	churn(t, []string{"address", "-address"}, stay, func(p listing.Paging) ([]model.ResourceID, string) {
		page := must(f.Inspect.ListResources(t.Context(), f.admin, "", inspect.ResourceFilter{}, p))
		return each(page.Items, func(s resourcedb.Summary) model.ResourceID { return s.ID }), page.Next
	}, func() {
		var c model.Commit
		for range 10 {
			// The first few are renamed again and again.
			a, b, gone := &all[random.IntN(100)], &all[random.IntN(manyRows/2)*2], &all[100+random.IntN(manyRows/2-50)*2+1]
			a.Address, b.Address, a.Status = b.Address, a.Address, model.Deployed
			c.Resources = append(c.Resources, *a, *b, resource(gone.Address, "db", model.Pending))
			c.Removed = append(c.Removed, gone.ID)
			delete(stay, gone.ID)
		}
		f.commit(c)
	})
}

func TestPagingActionsWhileTheyChange(t *testing.T) {
	t.Parallel()
	f, random := newFixture(t), rand.New(rand.NewPCG(3, 4))
	resources := make([]model.Resource, 700)
	for i := range resources {
		resources[i] = resource(model.Address(fmt.Sprintf("x.a[%d]", i)), "web", model.Pending)
	}
	all, stay := make([]model.Action, manyRows), map[model.ActionID]bool{}
	for i := range all {
		all[i] = action(resources[i%len(resources)])
		all[i].Status, all[i].Ending, stay[all[i].ID] = model.Deploying, model.Ending{}, true
	}
	f.commit(model.Commit{Started: all})

	churn(t, []string{"-started", "address"}, stay, func(p listing.Paging) ([]model.ActionID, string) {
		page := must(f.Inspect.ListActions(t.Context(), f.admin, "", inspect.ActionFilter{}, p))
		return each(page.Items, func(a resourcedb.Action) model.ActionID { return a.ID }), page.Next
	}, func() {
		var c model.Commit
		for range 20 {
			ended := all[random.IntN(manyRows)]
			ended.Status = model.Failed
			c.Started, c.Ended = append(c.Started, action(resources[random.IntN(len(resources))])), append(c.Ended, ended)
		}
		f.commit(c)
	})
}

func TestBadFiltersSortKeysAndCursorsAreExplained(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.release()
	f.commit(model.Commit{Resources: []model.Resource{resource("x.a", "", model.Pending), resource("x.b", "", model.Pending)}})
	resources := func(filter inspect.ResourceFilter, p listing.Paging) error {
		return errOf(f.Inspect.ListResources(ctx, f.admin, "", filter, p))
	}
	actions := func(filter inspect.ActionFilter, p listing.Paging) error {
		return errOf(f.Inspect.ListActions(ctx, f.admin, "", filter, p))
	}
	releases := func(filter releasedb.ReleaseQuery, p listing.Paging) error {
		return errOf(f.Inspect.ListReleases(ctx, f.admin, "", filter, p))
	}
	cursor := must(f.Inspect.ListResources(ctx, f.admin, "", inspect.ResourceFilter{}, listing.Paging{Size: 1})).Next

	for words, err := range map[string]error{
		"one of address, -address":                    resources(inspect.ResourceFilter{}, listing.Paging{Sort: "status"}),
		"one of -started, started, address":           actions(inspect.ActionFilter{}, listing.Paging{Sort: "ended"}),
		"one of -number, number":                      releases(releasedb.ReleaseQuery{}, listing.Paging{Sort: "author"}),
		"not one for resources sorted by -address":    resources(inspect.ResourceFilter{}, listing.Paging{Sort: "-address", Cursor: cursor}),
		"not one for actions sorted by -started":      actions(inspect.ActionFilter{}, listing.Paging{Cursor: cursor}),
		"write PATH=VALUE":                            resources(inspect.ResourceFilter{Attributes: []string{"mode"}}, listing.Paging{}),
		"no attribute's path, such as mode":           actions(inspect.ActionFilter{Changed: `a["b\`}, listing.Paging{}),
		"history keeps no statuses":                   resources(inspect.ResourceFilter{Release: 1, WithCounts: true}, listing.Paging{}),
		"one of debug, info, warn, error":             actions(inspect.ActionFilter{Level: "loud"}, listing.Paging{}),
		"must be before until":                        actions(inspect.ActionFilter{Since: noon, Until: noon}, listing.Paging{}),
		"one of deploying, deployed, failed, waiting": releases(releasedb.ReleaseQuery{Status: "fine"}, listing.Paging{}),
		"nor the start of one":                        errOf(f.Inspect.GetAction(ctx, f.admin, "", "xyz")),
	} {
		fails(t, err, errors.NotValid, words)
	}
	fails(t, resources(inspect.ResourceFilter{Release: 2}, listing.Paging{}), errors.NotFound, "no release 2")
	fails(t, errOf(f.Inspect.CompareReleases(ctx, f.admin, "", 1, 2, listing.Paging{})), errors.NotFound, "no release 2")
}
