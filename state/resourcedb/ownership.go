package resourcedb

import (
	"context"
	"slices"
	"strings"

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
}

// Own grants the environment's owner a new Ownership, and is state.ErrDeposed
// for any other controller. When it returns, every commit of an earlier
// Ownership has either been saved or will be refused.
func Own(ctx context.Context, db *state.DB, env state.EnvironmentID, controllerID string) (*Ownership, error) {
	scan := func(row pgx.CollectableRow) (*Ownership, error) {
		o := &Ownership{db: db, env: env}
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

// Load returns what was saved: resources by address, their checks by id, and the rest by name.
func (o *Ownership) Load(ctx context.Context) (model.Snapshot, error) {
	snapshot, env, err := SnapshotWithEnvironment(ctx, o.db, o.env)
	if errors.Is(err, errors.NotFound) || err == nil && env.Epoch != o.epoch {
		return model.Snapshot{}, state.ErrDeposed
	}
	return snapshot, err
}

// Snapshot is Load for a reader that has no Ownership. It returns what was saved as of one
// commit. Its Progress names the release and the request that it reflects.
func Snapshot(ctx context.Context, db *state.DB, env state.EnvironmentID) (model.Snapshot, error) {
	snapshot, _, err := SnapshotWithEnvironment(ctx, db, env)
	return snapshot, err
}

// SnapshotWithEnvironment is Snapshot that also returns the environment as it stood
// at the same moment, so that its Revision identifies the snapshot.
func SnapshotWithEnvironment(ctx context.Context, db *state.DB, env state.EnvironmentID) (snapshot model.Snapshot, current state.Environment, _ error) {
	var batch pgx.Batch
	// The transaction's end is sent with its start, so the server never waits within it.
	batch.Queue(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`)
	pg.First(&batch, &current, state.ErrEnvironmentGone, state.ScanEnvironment,
		`SELECT `+pg.EnvironmentColumns+` FROM environments e WHERE id = $1`, env)
	pg.Collect(&batch, &snapshot.Resources, scanResource(db, env),
		`SELECT id::text, sealed FROM resources WHERE environment = $1`, env)
	pg.Collect(&batch, &snapshot.Providers, pg.ScanSealed[model.StoredProvider](db, "providers", env),
		`SELECT hash, sealed FROM providers WHERE environment = $1`, env)
	pg.First(&batch, &snapshot.Outputs, pgx.ErrNoRows, pg.ScanSealed[map[string]model.Output](db, "outputs", env), outputsQuery, env)
	pg.Collect(&batch, &snapshot.Presence, scanPresence, `
		SELECT agent, connected, draining, journal, hostname, version, copy_host
		FROM presence WHERE environment = $1 ORDER BY agent`, env)
	pg.Collect(&batch, &snapshot.Checked, scanChecked,
		`SELECT resource, checked FROM checks WHERE environment = $1 ORDER BY resource`, env)
	pg.Collect(&batch, &snapshot.Unanswered, pg.ScanSealed[model.Run](db, "unanswered", env),
		`SELECT action::text, sealed FROM unanswered WHERE environment = $1 ORDER BY action`, env)
	relationdb.CollectPublished(db, &batch, env, &snapshot.Published)
	batch.Queue(`COMMIT`)
	if err := pg.BulkSend(ctx, db, "loading the environment's state", &batch); err != nil {
		return model.Snapshot{}, state.Environment{}, err
	}
	snapshot.Progress = current.Progress
	slices.SortFunc(snapshot.Resources, func(a, b model.Resource) int { return a.Address.Compare(b.Address) })
	slices.SortFunc(snapshot.Providers, func(a, b model.StoredProvider) int { return strings.Compare(string(a.Name), string(b.Name)) })
	return snapshot, current, nil
}

func scanPresence(row pgx.CollectableRow) (p model.Presence, err error) {
	err = row.Scan(&p.Agent, &p.Connected, &p.Draining, &p.Hello.Journal, &p.Hello.Hostname, &p.Hello.Version, &p.CopyHost)
	return p, err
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
