package state_test

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

func TestADatabaseThatIsClosedToConnectionsIsAnOutage(t *testing.T) {
	config, err := pgx.ParseConfig(postgrestest.URL(t))
	if err != nil {
		t.Fatal(err)
	}
	config.Database = "template0" // which allows none
	err = pg.CallWithin(t.Context(), time.Minute, "connecting", func(ctx context.Context) error {
		_, err := pgx.ConnectConfig(ctx, config)
		return err
	})
	if !errors.Is(err, state.ErrUnavailable) {
		t.Errorf("got %v, want an outage", err)
	}
	err = pg.CallWithin(t.Context(), time.Minute, "asking", func(context.Context) error { return &pgconn.PgError{Code: "55000"} })
	if errors.Is(err, state.ErrUnavailable) {
		t.Error("the same code from a statement counts as an outage")
	}
}
