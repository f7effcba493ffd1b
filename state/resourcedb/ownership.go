package resourcedb

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
	"github.com/reeve/reeve/state/relationdb"
)

// Ownership is the right to save the work of one environment's scheduler. It ends for good when another
// Ownership is granted, when the environment gets another owner, or when the database loses one of its
// commits. One goroutine may prepare commits while another saves them and calls Mark.
type Ownership struct {
	db    *state.DB
	env   state.EnvironmentID
	epoch int64
	mark  model.Mark
	// lastStatus is that of the last commit that was prepared.
	lastStatus releaseStatus
	// textsInHistory is that of commitTexts, as of the last commit that was prepared.
	textsInHistory map[string]bool
}

// Own grants the environment's owner a new Ownership, and is state.ErrDeposed
// for any other controller. When it returns, every commit of an earlier
// Ownership has either been saved or will be refused.
func Own(ctx context.Context, db *state.DB, env state.EnvironmentID, controllerID string) (*Ownership, error) {
	scan := func(row pgx.CollectableRow) (*Ownership, error) {
		o := &Ownership{db: db, env: env, textsInHistory: map[string]bool{}}
		return o, row.Scan(&o.epoch, &o.mark.Environment, &o.mark.Term, &o.mark.Revision)
	}
	// Each Ownership begins a term (see model.Mark). If the last term made no
	// commit, nobody has a mark of it, so the new term replaces it.
	return pg.One(ctx, db, "taking over the environment", state.ErrDeposed, scan, `
		WITH owned AS (
			UPDATE environments SET epoch = epoch + 1 WHERE id = $1 AND owner = $2 RETURNING epoch, uuid, revision
		), term AS (
			INSERT INTO terms (environment, since) SELECT $1, revision FROM owned
			ON CONFLICT (environment, since) DO UPDATE SET id = excluded.id RETURNING id
		)
		SELECT epoch, uuid::text, term.id, revision FROM owned, term`, env, controllerID)
}

// Mark returns the mark of the last commit. It means nothing before the first.
func (o *Ownership) Mark() model.Mark { return o.mark }

// Remember returns rows that are as the last commit left them, for SnapshotWithRows. No commit may be under way.
func (o *Ownership) Remember(rows []model.Resource) KnownRows {
	return KnownRows{rows, o.epoch, o.mark.Revision}
}

// Load returns what was saved: resources by address, their checks by id, and the rest by name. The rows
// are charged to the context's account of memory.
func (o *Ownership) Load(ctx context.Context) (model.Snapshot, error) {
	snapshot, env, err := SnapshotWithRows(ctx, o.db, o.env, KnownRows{}, (*model.Footprint).RowBytes)
	if errors.Is(err, errors.NotFound) || err == nil && env.Epoch != o.epoch {
		return model.Snapshot{}, state.ErrDeposed
	}
	return snapshot, err
}

// Outputs returns an environment's outputs, sensitive ones included.
func Outputs(ctx context.Context, db *state.DB, env state.EnvironmentID) (map[string]model.Output, error) {
	return pg.One(ctx, db, "reading outputs", nil, pg.ScanSealed[map[string]model.Output](db, "outputs", env), outputsQuery, env)
}

// outputsQuery always returns a row. Outputs are sealed together, under the empty key.
const outputsQuery = `SELECT '', (SELECT sealed FROM outputs WHERE environment = $1)`

// WasReset reports whether the Ownership has ended though its controller still has the
// environment, which is now halted: a checkpoint was restored into it, or the database
// was found to have gone back in time.
func (o *Ownership) WasReset(ctx context.Context, controllerID string) (bool, error) {
	return pg.One(ctx, o.db, "reading the environment", nil, pgx.RowTo[bool],
		`SELECT true FROM environments WHERE id = $1 AND epoch <> $2 AND owner = $3 AND halted`, o.env, o.epoch, controllerID)
}

// CatchUp lets an environment's offers and requests flow again after it went back in time,
// unless the scheduler has yet to take up the newest release.
func (o *Ownership) CatchUp(ctx context.Context) error {
	_, err := pg.Exec(ctx, o.db, "letting values flow again", `
		WITH e AS (
			UPDATE environments SET catching_up = false WHERE id = $1 AND epoch = $2 AND release = last_release AND NOT halted RETURNING id
		)
		SELECT true FROM e, pg_notify('reeve', $3)`, o.env, o.epoch, topic.Controls(o.env))
	return err
}

// ExchangeWatcher watches what an environment receives from the other sides of
// its offers and relations, and can also say what has changed.
type ExchangeWatcher struct {
	*state.Watcher
	owner *Ownership
	taken relationdb.ExchangePoint // up to which everything has been taken
}

// WatchExchange returns all that the environment has received, and a watcher of the
// changes from then on. It first deletes the rows of withdrawn requests, so the
// watcher of an earlier Ownership may miss a withdrawal.
func (o *Ownership) WatchExchange(ctx context.Context) (model.Exchange, *ExchangeWatcher, error) {
	_, err := pg.Exec(ctx, o.db, "forgetting the requests that have left", `
		DELETE FROM offer_requests WHERE (environment, offer, key) IN (
			SELECT environment, offer, key FROM offer_requests WHERE environment = $1 AND sealed IS NULL FOR UPDATE SKIP LOCKED)
		AND EXISTS (SELECT FROM environments WHERE id = $1 AND epoch = $2)`, o.env, o.epoch)
	if err != nil {
		return model.Exchange{}, nil, err
	}
	all, point, err := relationdb.ExchangeSince(ctx, o.db, o.env, relationdb.WholeExchange)
	if err != nil {
		return model.Exchange{}, nil, err
	}
	return all, &ExchangeWatcher{o.db.Watch(topic.Exchange(o.env)), o, point}, nil
}

// Take returns what has changed since it was last called, and reads only those rows. It may
// also return something that has not changed. It must not run during a commit.
//
// It is state.ErrDeposed if the database went back in time. Watchers fire after every loss of the
// connection, so this is how a scheduler with nothing to commit finds that out.
func (w *ExchangeWatcher) Take(ctx context.Context) (model.Exchange, error) {
	changed, now, err := relationdb.ExchangeSince(ctx, w.owner.db, w.owner.env, w.taken.Exchange)
	switch {
	case err != nil:
		return model.Exchange{}, err
	case now.Exchange < w.taken.Exchange || now.Revision < w.owner.mark.Revision:
		return model.Exchange{}, errors.WithType(errors.New("the database went back in time"), state.ErrDeposed)
	}
	w.taken = now
	return changed, nil
}
