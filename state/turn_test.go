package state

import (
	"testing"
	"time"
)

func TestAProcessThatFreezesInItsTurnHoldsUpNoOtherAndDoesNoMore(t *testing.T) {
	t.Parallel()
	config, ctx := newConfig(t), t.Context()
	for _, last := range []string{`BEGIN; CREATE TABLE environments ()`, `SELECT`} {
		frozen := must(takeTurn(ctx, must(parseURL(config.URL)).ConnConfig, 300*time.Millisecond))
		defer frozen.end()
		_, _ = frozen.conn.Exec(ctx, last) // on a slow machine its turn is over already
		open(t, config)
		fails(t, "going on after "+last, errOf(must(newMigrator(frozen.conns)).Up(ctx)), ErrUnavailable)
	}
}
