package state_test

import (
	"strings"
	"testing"

	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

func TestAServerThatTakesNoWritesIsAnOutage(t *testing.T) {
	t.Parallel()
	config, ctx := newConfig(t), t.Context()
	db := open(t, config)
	_, err := pg.Exec(ctx, db, "writing", `SET TRANSACTION READ ONLY; UPDATE environments SET halted = true`)
	fails(t, "a write on a connection that was made before", err, state.ErrUnavailable)

	must(pg.Exec(ctx, db, "demoting", `ALTER DATABASE `+pg.Pool(db).Config().ConnConfig.Database+` SET default_transaction_read_only = on`))
	config.URL += "&target_session_attrs=any"
	_, err = state.Open(ctx, config)
	if fails(t, "a new connection", err, state.ErrUnavailable); !strings.Contains(err.Error(), "read only") {
		t.Errorf("%q does not say why", err)
	}
}
