package state

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Listener is a worker that holds the one connection on which a DB hears of
// changes. It fails when that is lost, and is then to be replaced.
type Listener struct {
	catacomb.Worker
}

// NewListener connects, and then wakes every watcher, since each may have missed
// something. The context bounds only the start.
func (db *DB) NewListener(ctx context.Context) (*Listener, error) {
	var conn *pgx.Conn
	err := pg.Call(ctx, db, "listening for changes", func(ctx context.Context) (err error) {
		if conn, err = pgx.ConnectConfig(ctx, pg.Pool(db).Config().ConnConfig); err != nil {
			return err
		}
		if _, err = conn.Exec(ctx, `LISTEN reeve`); err != nil {
			conn.Close(ctx)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	db.watchers.wakeAll()
	return &Listener{catacomb.Go(func(ctx context.Context) error {
		defer hangUp(conn)
		for {
			if err := db.hear(ctx, conn); ctx.Err() != nil {
				return nil
			} else if err != nil {
				// What cut this connection has most likely cut the idle ones too.
				pg.Pool(db).Reset()
				return errors.WithType(errors.Annotate(err, "lost the connection to PostgreSQL"), ErrUnavailable)
			}
		}
	})}, nil
}

// hear passes on one notification. After a long silence it checks instead that
// the server is still there, since one that vanished would close nothing.
func (db *DB) hear(ctx context.Context, conn *pgx.Conn) error {
	quiet, cancel := context.WithTimeout(ctx, pg.Timeout(db)/2)
	defer cancel()
	notification, err := conn.WaitForNotification(quiet)
	if notification != nil {
		db.watchers.wake(topic.Topic(notification.Payload))
	}
	if err != nil && quiet.Err() != nil {
		return pg.CallWithin(ctx, pg.Timeout(db)/2, "checking on the server", conn.Ping)
	}
	return err
}

func hangUp(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), pg.PingTimeout)
	defer cancel()
	conn.Close(ctx)
}
