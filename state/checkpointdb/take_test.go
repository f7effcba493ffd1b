package checkpointdb

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

func TestMain(m *testing.M) { os.Exit(postgrestest.Main(m)) }

func TestAWriterThatReturnsToAnAbandonedCheckpointStoresNothing(t *testing.T) {
	ctx := t.Context()
	db, err := state.Open(ctx, state.Config{URL: postgrestest.URL(t), KeyFile: filepath.Join(t.TempDir(), "key")})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	_, err = pg.Exec(ctx, db, "abandoning a checkpoint",
		`INSERT INTO checkpoints (id, environment, environment_name, actor, cause, state) VALUES ('c', 1, 'default', '', 'request', 'error')`)
	if err != nil {
		t.Fatal(err)
	}
	if err := pin(ctx, db, "c", map[string][]byte{"sum": {1}}); !errors.Is(err, errAbandoned) {
		t.Errorf("got %v, want %v", err, errAbandoned)
	}
	if stored, err := pg.Exec(ctx, db, "counting", `SELECT FROM contents`); stored != 0 || err != nil {
		t.Errorf("%d contents are stored (%v)", stored, err)
	}
}
