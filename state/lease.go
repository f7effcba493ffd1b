package state

import (
	"context"
	"reflect"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// SetIdentity sets the host name and the version that Renew stores for this process.
func (db *DB) SetIdentity(hostname, version string) {
	db.membership.mu.Lock()
	defer db.membership.mu.Unlock()
	db.membership.hostname, db.membership.version = pg.Clip(hostname), pg.Clip(version)
}

// KnownControllers returns the Controllers as the last Renew found them. It makes no query.
func (db *DB) KnownControllers() ControllerList {
	db.membership.mu.Lock()
	defer db.membership.mu.Unlock()
	return db.membership.controllers
}

// Renew extends a controller's lease to ttl from now, by the database's clock, and
// brings KnownControllers and the data keys up to date. It is ErrRefused if this
// process must stop: because a later process has taken its id or upgraded the schema,
// or because its key file no longer opens the database.
func (db *DB) Renew(ctx context.Context, controllerID string, addresses []string, ttl time.Duration) error {
	m := &db.membership
	var (
		batch       pgx.Batch
		held        bool
		schema      int64
		server      string
		controllers ControllerList
	)
	m.mu.Lock()
	batch.Queue(`
		WITH forgotten AS (
			DELETE FROM controllers WHERE id IN (
				SELECT id FROM controllers WHERE id <> $1 AND expires < now() - interval '1 day' FOR UPDATE SKIP LOCKED)
		), unbroken AS (
			SELECT FROM controllers WHERE id = $1 AND process = $4 AND expires > now() + $3::interval / 2
		), held AS (
			INSERT INTO controllers AS c (id, addresses, expires, process, hostname, version)
			VALUES ($1, coalesce($2::text[], '{}'), now() + $3::interval, $4, $5, $6)
			ON CONFLICT (id) DO UPDATE SET
				addresses = excluded.addresses, expires = excluded.expires, process = $4, hostname = $5, version = $6,
				since = CASE WHEN EXISTS (TABLE unbroken) THEN c.since ELSE now() END,
				resumed = c.resumed OR NOT EXISTS (TABLE unbroken), leaving = c.leaving AND c.process = $4
			WHERE c.process = $4 OR c.expires < now() OR NOT $7
			RETURNING CASE WHEN NOT EXISTS (TABLE unbroken) THEN pg_notify('reeve', $8)::text END
		)
		SELECT EXISTS (TABLE held), (SELECT max(version_id) FROM `+migrationsTable+`),
			concat(inet_server_addr(), ':', current_setting('port'))`,
		controllerID, addresses, ttl, pg.Process(db), m.hostname, m.version, m.renewed, topic.Controllers,
	).QueryRow(func(row pgx.Row) error { return row.Scan(&held, &schema, &server) })
	lastServer, before := m.server, m.controllers
	m.mu.Unlock()
	pg.Collect(&batch, (*[]Controller)(&controllers), pgx.RowToStructByPos[Controller], controllersQuery)

	// A deadline of half the lease leaves time for a second try on a new connection.
	err := pg.CallFor(ctx, db, min(pg.Timeout(db), max(ttl/2, hostTimeout)), "renewing the controller's lease",
		func(ctx context.Context) error {
			return m.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
				if err := conn.SendBatch(ctx, &batch).Close(); err != nil || schema > knownSchema() {
					return err
				}
				if err := db.followKeys(ctx, conn); err != nil || lastServer == "" || lastServer == server {
					return err
				}
				return db.followPromotion(ctx, conn, controllerID)
			})
		})
	switch {
	case err != nil:
		m.pool.Reset() // its server may have become a standby
		return err
	case schema > knownSchema():
		return pg.Refuse("a newer Reeve has upgraded the database to schema %d, and this one knows only %d; run the newer one", schema, knownSchema())
	case !held:
		return pg.Refuse("another running controller has the id %s; if its data folder is a copy of this one, delete controller.id there", controllerID)
	}
	changed := !reflect.DeepEqual(controllers, before)
	anyLost := len(controllers.Others(controllerID)) < len(controllers)-1
	if changed && anyLost && controllers.find(controllerID).mayTakeOver() {
		if err := db.evict(ctx); err != nil {
			return err
		}
	}
	m.mu.Lock()
	m.renewed, m.server, m.controllers = true, server, controllers
	m.mu.Unlock()
	if changed {
		db.watchers.wake(topic.KnownControllers)
	}
	return nil
}

// evict ends the open transactions of controllers whose lease has run out. One that
// froze in the middle of a statement would keep its locks, and no timeout applies there.
func (db *DB) evict(ctx context.Context) error {
	return pg.CallFor(ctx, db, pg.PingTimeout, "ending a lost controller's transactions", func(ctx context.Context) error {
		_, err := db.membership.pool.Exec(ctx, `
			SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN controllers ON application_name LIKE '% ' || process
			WHERE expires < now() AND process <> $1 AND datname = current_database() AND usename = current_user
				AND xact_start IS NOT NULL`, pg.Process(db))
		return err
	})
}

// followPromotion reacts to a change of server, as when a standby was promoted. It closes the
// connections to the old server, and begins a new tenure for each of this controller's environments.
// The new server may lack the last commits, so nothing in memory can be trusted.
func (db *DB) followPromotion(ctx context.Context, conn *pgxpool.Conn, controllerID string) error {
	db.membership.closeAllBut(conn.Conn().PgConn().Conn())
	pg.Pool(db).Reset()
	_, err := conn.Exec(ctx, changeOwner(`$1`, `owner = $1`), controllerID)
	return err
}

// Leave asks the other controllers to take this one's environments. It keeps those that none takes.
func (db *DB) Leave(ctx context.Context, controllerID string) error {
	var batch pgx.Batch
	batch.Queue(`UPDATE controllers SET leaving = true WHERE id = $1 AND process = $2`, controllerID, pg.Process(db))
	pg.Notify(&batch, topic.Controllers, topic.Environments)
	return pg.Send(ctx, db, "handing the environments over", &batch)
}

// Resign ends a controller's lease and frees its environments at once.
func (db *DB) Resign(ctx context.Context, controllerID string) error {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM controllers WHERE id = $1 AND process = $2`, controllerID, pg.Process(db))
	batch.Queue(changeOwner(`NULL`, `owner = $1 AND NOT EXISTS (SELECT FROM controllers WHERE id = $1)`), controllerID)
	pg.Notify(&batch, topic.Controllers, topic.Environments)
	return pg.Send(ctx, db, "giving up the controller's lease", &batch)
}

// followKeys brings the keys up to date, and records in this controller's row
// which generation it has read. A rotation waits for that.
func (db *DB) followKeys(ctx context.Context, conn pg.Querier) error {
	held, err := pg.Keys(db).Read(ctx, conn)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, `UPDATE controllers SET keyring = $1, lacks_key = $2 WHERE process = $3 AND (keyring, lacks_key) <> ($1, $2)`,
		held.Row.Generation, held.LacksNext(), pg.Process(db))
	return err
}
