package state_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/resourcedb"
)

func TestAResourceWasLastReadByAnActionOrACheck(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	later := noon.Add(time.Hour)
	checked, read, never := newResource("x.checked"), newResource("x.read"), newResource("x.unread")
	checked.ReadAt, read.ReadAt, read.Durable = noon, later, true
	ok(t, f.Commit(ctx, &model.Commit{
		Resources: []model.Resource{checked, read, never}, Checked: []model.Checked{{Resource: checked.ID, At: noon}, {Resource: read.ID, At: noon}},
	}))
	ok(t, f.Commit(ctx, &model.Commit{Checked: []model.Checked{{Resource: checked.ID, At: later}}}))
	listed := must(resourcedb.Resources(ctx, f.DB, f.env, resourcedb.ResourceQuery{Limit: 10}))
	equal(t, "the last reads", pg.Column(listed, func(l resourcedb.Listed) time.Time { return l.LastRead }), []time.Time{later, later, {}})
	equal(t, "which are durable", pg.Column(listed, func(l resourcedb.Listed) bool { return l.Durable }), []bool{false, true, false})

	ok(t, f.Commit(ctx, &model.Commit{Removed: []model.ResourceID{read.ID}}))
	equal(t, "the checks that are left", must(f.Load(ctx)).Checked, []model.Checked{{Resource: checked.ID, At: later}})
}

func BenchmarkSweepOf100000(b *testing.B) {
	f, sweep := newFixture(b), &model.Commit{}
	for n := range 100_000 {
		sweep.Checked = append(sweep.Checked, model.Checked{Resource: model.ResourceID(fmt.Sprintf("00000000-0000-0000-0000-%012d", n)), At: noon})
	}
	ok(b, f.Commit(b.Context(), sweep))
	for b.Loop() {
		ok(b, f.Commit(b.Context(), sweep))
	}
}
