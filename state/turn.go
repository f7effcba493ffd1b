package state

import (
	"context"
	"database/sql"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// turnTimeout is how long a process may be silent during its turn before the server
// takes it for frozen. A statement may run for any time.
const turnTimeout = 15 * time.Second

var errTurnLost = failure(ErrUnavailable, "the connection to the database was lost while it was being set up")

// turn is one process's exclusive right to set the database up. It is a single session,
// which holds the lock and does all the work. So when the server ends that of a frozen
// process, its unfinished migration goes too, and it can do no more once it wakes.
type turn struct {
	// These are the same session, and are used one at a time.
	conn  *pgx.Conn
	conns *sql.DB
}

// takeTurn waits for the turns of other processes. The turn must be ended.
func takeTurn(ctx context.Context, config *pgx.ConnConfig, timeout time.Duration) (*turn, error) {
	t := &turn{}
	t.conns = stdlib.OpenDB(*config,
		stdlib.OptionBeforeConnect(func(context.Context, *pgx.ConnConfig) error {
			if t.conn != nil {
				return errTurnLost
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

func (t *turn) begin(ctx context.Context, timeout time.Duration) error {
	if err := t.conns.PingContext(ctx); err != nil {
		return err
	}
	if err := checkServer(ctx, t.conn); err != nil {
		return err
	}
	_, err := t.conn.Exec(ctx, `
		SELECT set_config('idle_session_timeout', $2, false), set_config('idle_in_transaction_session_timeout', $2, false),
			pg_advisory_lock($1)`, setupLock, strconv.FormatInt(timeout.Milliseconds(), 10))
	return err
}

func (t *turn) end() { _ = t.conns.Close() } // the lock goes with the session, however that ends
