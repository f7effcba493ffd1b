package state

import (
	"strings"
	"testing"
)

func TestAServerThatTakesNoWritesIsAnOutage(t *testing.T) {
	t.Parallel()
	config, ctx := newConfig(t), t.Context()
	db := open(t, config)
	_, err := db.exec(ctx, "writing", `SET TRANSACTION READ ONLY; UPDATE environments SET halted = true`)
	fails(t, "a write on a connection that was made before", err, ErrUnavailable)

	must(db.exec(ctx, "demoting", `ALTER DATABASE `+db.pool.Config().ConnConfig.Database+` SET default_transaction_read_only = on`))
	config.URL += "&target_session_attrs=any"
	_, err = Open(ctx, config)
	if fails(t, "a new connection", err, ErrUnavailable); !strings.Contains(err.Error(), "read only") {
		t.Errorf("%q does not say why", err)
	}
}
