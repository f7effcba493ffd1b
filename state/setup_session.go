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

// setupTimeout is how long a setupSession may be idle before the server takes its
// process for frozen, and ends it. A statement may run for any time.
const setupTimeout = 15 * time.Second

var errSetupLost = errkind.Errorf(ErrUnavailable, "the connection to the database was lost while it was being set up")

// setupSession is one process's exclusive right to set the database up. A single database session both
// holds the lock and does all the work. So when the server ends the session of a frozen process, its
// unfinished migration is rolled back, and the process can do no more when it wakes.
type setupSession struct {
	// These are the same session, and are used one at a time.
	conn  *pgx.Conn
	conns *sql.DB
}

// beginSetup waits until no other process is setting the database up. The caller must end the session.
func beginSetup(ctx context.Context, config *pgx.ConnConfig, timeout time.Duration) (*setupSession, error) {
	s := &setupSession{}
	s.conns = stdlib.OpenDB(*config,
		stdlib.OptionBeforeConnect(func(context.Context, *pgx.ConnConfig) error {
			if s.conn != nil {
				return errSetupLost
			}
			return nil
		}),
		stdlib.OptionAfterConnect(func(_ context.Context, conn *pgx.Conn) error {
			s.conn = conn
			return nil
		}))
	s.conns.SetMaxOpenConns(1)
	if err := s.begin(ctx, timeout); err != nil {
		s.end()
		return nil, err
	}
	return s, nil
}

func (s *setupSession) begin(ctx context.Context, timeout time.Duration) error {
	if err := s.conns.PingContext(ctx); err != nil {
		return err
	}
	if err := checkServer(ctx, s.conn); err != nil {
		return err
	}
	_, err := s.conn.Exec(ctx, `
		SELECT set_config('idle_session_timeout', $2, false), set_config('idle_in_transaction_session_timeout', $2, false),
			pg_advisory_lock($1)`, pg.SetupLock, strconv.FormatInt(timeout.Milliseconds(), 10))
	return err
}

func (s *setupSession) end() { _ = s.conns.Close() } // the lock goes with the session, however that ends
