package janitor

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.uber.org/goleak"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"go.uber.org/zap/zaptest/observer"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

func TestMain(m *testing.M) { os.Exit(postgrestest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAShorterRetentionIsEnforcedAtOnceInBatches(t *testing.T) {
	url := postgrestest.URL(t)
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	ctx := t.Context()
	db := must(state.Open(ctx, state.Config{URL: url, KeyFile: filepath.Join(t.TempDir(), "key")}))
	defer db.Close()
	listener := must(db.NewListener(ctx))
	defer func() { must(0, catacomb.Stop(listener)) }()
	must(0, db.Renew(ctx, "c", nil, time.Hour))
	env := must(db.ClaimEnvironments(ctx, "c"))[0].ID
	ended := make([]model.Action, batchSize+2)
	for i := range ended {
		ended[i] = model.Action{ID: model.ActionID(uuid.NewString()), Resource: model.ResourceID(uuid.NewString())}
		ended[i].Ended = time.Now().Add(-48 * time.Hour)
	}
	ended[0].Ended = time.Now()
	must(0, must(resourcedb.Own(ctx, db, env, "c")).Commit(ctx, &model.Commit{Ended: ended}))

	sweeps := make(chan struct{}, len(ended))
	core, logs := observer.New(zap.DebugLevel)
	c := Config{DB: db, Logger: zap.New(core, zap.Hooks(func(zapcore.Entry) error { sweeps <- struct{}{}; return nil }))}
	if pause := must(c.purge(ctx, time.Now())); pause != longestPause || logs.Len() > 0 {
		t.Fatalf("with nothing to purge, it pauses for %v and logs %v", pause, logs.All())
	}
	worker := New(c)
	must(db.UpdateEnvironment(ctx, env, state.EnvironmentChange{Settings: map[string]string{"log_retention": "1d"}}))
	<-sweeps
	<-sweeps
	must(0, catacomb.Stop(worker))

	for i, want := range []int64{batchSize, 1} {
		if got := logs.All()[i].ContextMap()["actions"]; got != want {
			t.Errorf("batch %d had %v actions, want %d", i, got, want)
		}
	}
	if left := must(resourcedb.Actions(ctx, db, env, resourcedb.ActionQuery{Limit: 10})); len(left) != 1 || left[0].ID != ended[0].ID {
		t.Errorf("left are %v", left)
	}
}
