package state_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/resourcedb"
)

func TestSortKeysOrderAsAddressesDo(t *testing.T) {
	address := rapid.StringMatching(`x\.[ab]{1,2}[0-9]?(\[([0-9]|[1-9][0-9]{1,2}|\*|"[a1\[é]{0,3}")\])?(\.y)?`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := model.Address(address.Draw(t, "a")), model.Address(address.Draw(t, "b"))
		if got, want := bytes.Compare(pg.SortKey(a), pg.SortKey(b)), a.Compare(b); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}

func TestResourcesAreFilteredAndPaged(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	all := []model.Address{
		`module.m[0].x.a`, `module.m[1].x.a`, `module.m[1].x.b`, `x.a["50%\\"]`, `x.a[2]`, `x.a[10]`, `x.a_b`, `x.axb`,
	}
	resources := pg.Column(all, newResource)
	resources[1].Status, resources[4].Status, resources[5].Status = model.Pending, model.Skipped, model.Failed
	resources[5].Agent, resources[5].Type, resources[5].Declared = "web-1", "other", false
	slices.Reverse(resources)
	ok(t, f.Commit(ctx, &model.Commit{Resources: resources}))

	for _, c := range []struct {
		filter resourcedb.ResourceFilter
		want   []model.Address
	}{
		{resourcedb.ResourceFilter{}, all},
		{resourcedb.ResourceFilter{Address: state.Within("x.a")}, all[3:6]},
		{resourcedb.ResourceFilter{Address: state.Within("module.m[1]")}, all[1:3]},
		{resourcedb.ResourceFilter{Address: state.Within(all[3])}, all[3:4]},
		{resourcedb.ResourceFilter{Address: state.Glob("*.a_*")}, all[6:7]},
		{resourcedb.ResourceFilter{Address: state.Glob(`*%\*`)}, all[3:4]},
		{resourcedb.ResourceFilter{Address: state.Glob("x.a[1*")}, all[5:6]},
		{resourcedb.ResourceFilter{Address: state.Glob("x.a?b*\x00")}, nil},
		{resourcedb.ResourceFilter{Agent: state.Glob("web-*")}, all[5:6]},
		{resourcedb.ResourceFilter{Type: "other"}, all[5:6]},
		{resourcedb.ResourceFilter{Statuses: []model.Status{model.Failed, model.Skipped}}, all[4:6]},
		{resourcedb.ResourceFilter{Statuses: []model.Status{model.Failed, model.Skipped}, OnlyDeclared: true}, all[4:5]},
	} {
		var got []model.Address
		for query := (resourcedb.ResourceQuery{ResourceFilter: c.filter, Limit: 2}); ; {
			page := must(resourcedb.Resources(ctx, f.DB, f.env, query))
			if len(page) == 0 {
				break
			}
			got, query.After = append(got, pg.Column(page, func(r resourcedb.Listed) model.Address { return r.Address })...), page[len(page)-1].Bookmark
		}
		equal(t, fmt.Sprintf("%+v", c.filter), got, c.want)
		equal(t, "whether there is any", must(resourcedb.HasResource(ctx, f.DB, f.env, c.filter)), c.want != nil)
	}

	byStatus := must(resourcedb.ResourcesByStatus(ctx, f.DB, f.env, resourcedb.ResourceFilter{Statuses: []model.Status{model.Failed, model.Skipped, model.Pending}}, 10))
	equal(t, "by status", addresses(byStatus), []model.Address{all[5], all[4], all[1]})
	equal(t, "statuses", must(resourcedb.Statuses(ctx, f.DB, f.env, []model.Address{"x.a[*]", "x.a[2]", "x.a_b[*]", "module.m[*].x.a[*]", "x.gone"})),
		map[model.Address]model.Status{"x.a[*]": model.Failed, "x.a[2]": model.Skipped, "x.a_b[*]": model.Deployed, "module.m[*].x.a[*]": model.Pending})
}
