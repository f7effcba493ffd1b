package state_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/resourcedb"
)

func longText(word string) model.Value { return text(strings.Repeat(word+"\n", packed.MinText)) }

func withObject(r model.Resource, value model.Value) model.Resource {
	r.Current = &model.Object{State: model.State{Value: value}}
	return r
}

// deployedAt returns a commit that saves some rows, each with a version.
func deployedAt(release int, rows ...model.Resource) *model.Commit {
	c := &model.Commit{Resources: rows}
	for _, r := range rows {
		c.Versions = append(c.Versions, model.Version{
			Resource: r.ID, Address: r.Address, Type: r.Type, Agent: r.Agent, Release: release, Time: noon, Value: r.Current.State.Value,
		})
	}
	return c
}

func (f fixture) storedTexts(t *testing.T) int {
	return must(pg.One(t.Context(), f.DB, "counting", nil, pgx.RowTo[int], `SELECT count(*) FROM texts`))
}

func TestALongStringIsStoredOnceAndReadEverywhere(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	first, second := longText("first"), longText("second")
	rows := []model.Resource{newResource("host_file.a")}
	for i := range 20 {
		rows = append(rows, withObject(newResource(model.Address(fmt.Sprintf("host_file.f[%d]", i))), first))
	}
	busy, task := &rows[1], model.Task{Config: second, Prior: &model.State{Value: first}}
	busy.Running, busy.Lost, busy.Deposed = &model.Run{Task: task}, []model.Run{{Task: task}}, []model.Object{*busy.Current}
	busy.PlannedValue, busy.UnknownCreate = &model.PlannedValue{Planned: second}, &model.UnknownCreate{Config: second}
	ok(t, f.Commit(ctx, deployedAt(1, rows...)))
	rows[2] = withObject(rows[2], second)
	ok(t, f.Commit(ctx, deployedAt(2, rows[2])))

	equal(t, "the texts", f.storedTexts(t), 2)
	equal(t, "the rows that have a text inside", must(pg.One(ctx, f.DB, "counting", nil, pgx.RowTo[int],
		`SELECT count(*) FROM (SELECT sealed FROM resources UNION ALL SELECT sealed FROM versions) r WHERE length(sealed) > 2000`)), 0)
	equal(t, "the snapshot", must(f.Load(ctx)).Resources, rows)
	equal(t, "one row", must(resourcedb.GetResource(ctx, f.DB, f.env, busy.Address)), *busy)
	equal(t, "the agent's rows", len(must(resourcedb.ResourcesOn(ctx, f.DB, f.env, []string{"default"}, []string{"host_file"}))), len(rows))
	for release, want := range []model.Value{second, first, second} {
		listed := must(resourcedb.Resources(ctx, f.DB, f.env, resourcedb.ResourceQuery{Release: release, WithValues: true, Limit: 3}))
		equal(t, fmt.Sprint("the list as of ", release), listed[2].Value, want)
	}

	secret := second.WithSensitive([]model.Path{{}})
	ok(t, f.Commit(ctx, &model.Commit{NewSecrets: []model.NewSecrets{{Resource: rows[2].ID, Address: rows[2].Address, Value: secret}}}))
	must(f.RotateKey(ctx, ""))
	step := must(resourcedb.History(ctx, f.DB, f.env, resourcedb.HistoryQuery{Resources: []model.ResourceID{rows[2].ID}, Limit: 1}))[0]
	if !step.Before.Value.SameContent(first) || !step.After.Value.SameContent(second) || len(step.Before.Value.Sensitive) == 0 {
		t.Error("the masked history differs")
	}
}

func TestOnlyATextThatNothingNamesIsPurged(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	r := withObject(newResource("host_file.a"), longText("in history"))
	ok(t, f.Commit(ctx, deployedAt(1, r)))
	for _, word := range []string{"tried", "running"} {
		r.Current, r.Running = nil, &model.Run{Task: model.Task{Config: longText(word)}}
		ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{r}}))
	}
	equal(t, "the purged texts", must(resourcedb.PurgeTexts(ctx, f.DB, 10)), 1)
	equal(t, "the row", must(f.Load(ctx)).Resources, []model.Resource{r})
	equal(t, "the version", must(resourcedb.VersionAsOf(ctx, f.DB, f.env, r.Address, 1)).Value, longText("in history"))
}

func TestAPurgeTakesNoTextThatACommitNamesMeanwhile(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	done, purged := make(chan struct{}), make(chan error)
	go func() {
		for {
			select {
			case <-done:
				purged <- nil
				return
			default:
				if _, err := resourcedb.PurgeTexts(ctx, f.DB, 10); err != nil {
					purged <- err
					return
				}
			}
		}
	}()
	defer func() { close(done); ok(t, <-purged) }()
	r, values := newResource("host_file.a"), []model.Value{longText("a"), longText("b")}
	for i := range 200 {
		ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{withObject(r, values[i%2])}}))
		ok(t, errOf(resourcedb.GetResource(ctx, f.DB, f.env, r.Address)))
	}
}
