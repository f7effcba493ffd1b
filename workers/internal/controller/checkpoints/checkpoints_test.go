package checkpoints

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.uber.org/goleak"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/resourcedb"
)

func TestMain(m *testing.M) { os.Exit(postgrestest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// watched tells of each call that reaches the database.
type watched struct {
	looked chan bool // with whether anything had changed
	taken  chan checkpointdb.Checkpoint
}

func (w watched) getAge(ctx context.Context, db *state.DB, env state.EnvironmentID) (checkpointdb.Age, error) {
	debt, err := checkpointdb.GetAge(ctx, db, env)
	w.looked <- debt.Changed
	return debt, err
}

func (w watched) take(ctx context.Context, db *state.DB, env state.EnvironmentID, order checkpointdb.Options) (checkpointdb.Checkpoint, error) {
	c, err := checkpointdb.Take(ctx, db, env, order)
	w.taken <- c
	return c, err
}

func TestOnlyAChangeBringsACheckpointOrAQuery(t *testing.T) {
	url := postgrestest.URL(t)
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	ctx := t.Context()
	db := must(state.Open(ctx, state.Config{URL: url, KeyFile: filepath.Join(t.TempDir(), "key")}))
	defer db.Close()
	must(0, db.Renew(ctx, "c", nil, time.Hour))
	env := must(db.ClaimEnvironments(ctx, "c"))[0].ID
	owner := must(resourcedb.Own(ctx, db, env, "c"))
	every := func(interval string) {
		must(db.UpdateEnvironment(ctx, env, state.EnvironmentChange{Settings: map[string]string{"checkpoint_interval": interval}}))
	}
	change := func() {
		action := model.Action{ID: model.ActionID(uuid.NewString()), Resource: model.ResourceID(uuid.NewString())}
		must(0, owner.Commit(ctx, &model.Commit{Ended: []model.Action{action}, Progress: &model.Progress{Counts: map[model.Status]int{model.Deployed: 1}}}))
	}
	every("100ms")
	listener := must(db.NewListener(ctx))
	defer func() { must(0, catacomb.Stop(listener)) }()
	store := watched{make(chan bool, 1000), make(chan checkpointdb.Checkpoint, 1000)}
	worker := New(Config{DB: db, getAge: store.getAge, take: store.take, Environment: env, Controller: "c", Logger: zap.NewNop()})
	defer func() { must(0, catacomb.Stop(worker)) }()
	// A slow machine can only make this miss a query, and never see one too many.
	rests := func(when string, queries int) {
		t.Helper()
		time.Sleep(400 * time.Millisecond)
		if len(store.taken) > 0 || len(store.looked) > queries {
			t.Fatalf("%s: %d checkpoints and %d queries", when, len(store.taken), len(store.looked))
		}
	}
	<-store.looked
	<-store.looked // once for each watcher
	rests("with nothing in the environment", 0)

	change()
	if c := <-store.taken; c.State != checkpointdb.Completed || c.Cause != checkpointdb.OnInterval {
		t.Fatalf("the checkpoint is %+v", c)
	}
	for len(store.looked) > 0 {
		<-store.looked
	}
	must(0, owner.Commit(ctx, &model.Commit{Presence: []model.Presence{{Agent: "web", Connected: true}}}))
	if <-store.looked {
		t.Error("an agent that connects counts as a change")
	}
	rests("after a checkpoint", 0)

	for _, interval := range []string{"1h", "0"} {
		every(interval)
		<-store.looked
		for range 5 {
			change()
		}
		rests("while busy, with the interval "+interval, 0)
	}
	every("100ms")
	<-store.taken
}

func TestTicksAreCountedFromTheLastCheckpoint(t *testing.T) {
	for since, want := range map[time.Duration]time.Duration{
		-time.Minute: time.Hour, 0: time.Hour, 20 * time.Minute: 40 * time.Minute, 50*time.Hour + 59*time.Minute: time.Minute,
	} {
		if got := untilTick(since, time.Hour); got != want {
			t.Errorf("%v after the last, the next is in %v, want %v", since, got, want)
		}
	}
}
