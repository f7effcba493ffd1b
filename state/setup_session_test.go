package state_test

import (
	"testing"
	"time"

	"github.com/reeve/reeve/state"
)

func TestAProcessThatFreezesDuringSetupHoldsUpNoOtherAndDoesNoMore(t *testing.T) {
	t.Parallel()
	config, ctx := newConfig(t), t.Context()
	for _, last := range []string{`BEGIN; CREATE TABLE environments ()`, `SELECT`} {
		conn, conns, err := state.BeginSetup(ctx, config.URL, 300*time.Millisecond)
		ok(t, err)
		defer conns.Close()
		_, _ = conn.Exec(ctx, last) // on a slow machine its session is over already
		open(t, config)
		fails(t, "going on after "+last, errOf(must(state.NewMigrator(conns)).Up(ctx)), state.ErrUnavailable)
	}
}
