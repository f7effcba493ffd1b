package state

import (
	"context"
	"database/sql"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state/internal/pg"
)

// setupTimeout is how long a process may be silent during its turn before the server
// takes it for frozen. A statement may run for any time.
const setupTimeout = 15 * time.Second

var errSetupLost = errkind.Errorf(ErrUnavailable, "the connection to the database was lost while it was being set up")

// setupSession is one process's exclusive right to set the database up. It is a single session,
// which holds the lock and does all the work. So when the server ends that of a frozen
// process, its unfinished migration goes too, and it can do no more once it wakes.
type setupSession struct {
	// These are the same session, and are used one at a time.
	conn  *pgx.Conn
	conns *sql.DB
}

// beginSetup waits for the turns of other processes. The turn must be ended.
func beginSetup(ctx context.Context, config *pgx.ConnConfig, timeout time.Duration) (*setupSession, error) {
	t := &setupSession{}
	t.conns = stdlib.OpenDB(*config,
		stdlib.OptionBeforeConnect(func(context.Context, *pgx.ConnConfig) error {
			if t.conn != nil {
				return errSetupLost
			}
			return nil
		}),
		stdlib.OptionAfterConnect(func(_ context.Context, conn *pgx.Conn) error {
			t.conn = conn
			return nil
		}))
	t.conns.SetMaxOpenConns(1)
	if err := t.begin(ctx, timeout); err != nil {
		t.end()
		return nil, err
	}
	return t, nil
}

func (t *setupSession) begin(ctx context.Context, timeout time.Duration) error {
	if err := t.conns.PingContext(ctx); err != nil {
		return err
	}
	if err := checkServer(ctx, t.conn); err != nil {
		return err
	}
	_, err := t.conn.Exec(ctx, `
		SELECT set_config('idle_session_timeout', $2, false), set_config('idle_in_transaction_session_timeout', $2, false),
			pg_advisory_lock($1)`, pg.SetupLock, strconv.FormatInt(timeout.Milliseconds(), 10))
	return err
}

func (t *setupSession) end() { _ = t.conns.Close() } // the lock goes with the session, however that ends
