package state

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

func TestADatabaseThatIsClosedToConnectionsIsAnOutage(t *testing.T) {
	config, err := pgx.ParseConfig(postgrestest.URL(t))
	if err != nil {
		t.Fatal(err)
	}
	config.Database = "template0" // which allows none
	err = callWithin(t.Context(), time.Minute, "connecting", func(ctx context.Context) error {
		_, err := pgx.ConnectConfig(ctx, config)
		return err
	})
	if !errors.Is(err, ErrUnavailable) {
		t.Errorf("got %v, want an outage", err)
	}
	if isOutage(&pgconn.PgError{Code: "55000"}) {
		t.Error("the same code from a statement counts as an outage")
	}
}
