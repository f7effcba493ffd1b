package state

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// Ownership is the right to save one environment's scheduling. It ends, for good,
// as soon as another is granted, the environment changes hands, or the database loses
// one of its commits. One goroutine may prepare commits while another saves them and reads the mark.
type Ownership struct {
	db    *DB
	env   EnvironmentID
	epoch int64
	mark  model.Mark
	// verdict is the last that it prepared.
	verdict releaseVerdict
}

// Own grants the environment's owner a new Ownership, and is ErrDeposed for any
// other controller. A commit under an earlier one is by then either whole or refused.
func (db *DB) Own(ctx context.Context, env EnvironmentID, controllerID string) (*Ownership, error) {
	scan := func(row pgx.CollectableRow) (*Ownership, error) {
		o := &Ownership{db: db, env: env}
		return o, row.Scan(&o.epoch, &o.mark.Environment, &o.mark.Term, &o.mark.Revision)
	}
	// Its term takes the place of one that made no commit, since nobody has a mark of that.
	return one(ctx, db, "taking over the environment", ErrDeposed, scan, `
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
	snapshot, env, err := o.db.SnapshotWithEnvironment(ctx, o.env)
	switch {
	case errors.Is(err, errors.NotFound), err == nil && env.Epoch != o.epoch:
		return model.Snapshot{}, ErrDeposed
	case err != nil:
		return model.Snapshot{}, err
	}
	return snapshot, nil
}

// Snapshot is Load for anyone: what was saved as of one commit. Its Progress names
// the release and the request that it reflects.
func (db *DB) Snapshot(ctx context.Context, env EnvironmentID) (model.Snapshot, error) {
	snapshot, _, err := db.SnapshotWithEnvironment(ctx, env)
	return snapshot, err
}

// SnapshotWithEnvironment is Snapshot, with the environment as it stood at the same
// moment, so that one revision never stands for two snapshots.
func (db *DB) SnapshotWithEnvironment(ctx context.Context, env EnvironmentID) (model.Snapshot, Environment, error) {
	var (
		snapshot model.Snapshot
		outputs  []map[string]model.Output
		current  []Environment
		batch    pgx.Batch
	)
	// The transaction's end is sent with its start, so the server never waits within it.
	batch.Queue(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`)
	collect(&batch, &current, scanEnvironment,
		`SELECT `+environmentColumns+` FROM environments e WHERE id = $1`, env)
	collect(&batch, &snapshot.Resources, db.scanResource(env),
		`SELECT id, sealed FROM resources WHERE environment = $1`, env)
	collect(&batch, &snapshot.Providers, db.scanProvider(env),
		`SELECT hash, sealed FROM providers WHERE environment = $1`, env)
	collect(&batch, &outputs, db.scanOutputs(env),
		`SELECT sealed FROM outputs WHERE environment = $1`, env)
	collect(&batch, &snapshot.Presence, scanPresence, `
		SELECT agent, connected, draining, journal, hostname, version, copy_host
		FROM presence WHERE environment = $1 ORDER BY agent`, env)
	collect(&batch, &snapshot.Checked, scanChecked,
		`SELECT resource, checked FROM checks WHERE environment = $1 ORDER BY resource`, env)
	db.collectUnanswered(&batch, env, &snapshot.Unanswered)
	db.collectPublished(&batch, env, &snapshot.Published)
	batch.Queue(`COMMIT`)
	err := db.bulkCall(ctx, "loading the environment's state", func(ctx context.Context) error {
		return db.pool.SendBatch(ctx, &batch).Close()
	})
	if err != nil {
		return model.Snapshot{}, Environment{}, err
	}
	if len(current) == 0 {
		return model.Snapshot{}, Environment{}, errEnvironmentGone
	}
	snapshot.Progress = current[0].Progress
	if len(outputs) > 0 {
		snapshot.Outputs = outputs[0]
	}
	slices.SortFunc(snapshot.Resources, func(a, b model.Resource) int { return a.Address.Compare(b.Address) })
	slices.SortFunc(snapshot.Providers, func(a, b model.StoredProvider) int { return strings.Compare(string(a.Name), string(b.Name)) })
	return snapshot, current[0], nil
}

func (db *DB) scanProvider(env EnvironmentID) pgx.RowToFunc[model.StoredProvider] {
	return func(row pgx.CollectableRow) (model.StoredProvider, error) {
		var hash, sealed []byte
		if err := row.Scan(&hash, &sealed); err != nil {
			return model.StoredProvider{}, err
		}
		return unsealValue[model.StoredProvider](db, sealed, place("providers", env, string(hash)))
	}
}

func scanPresence(row pgx.CollectableRow) (p model.Presence, err error) {
	err = row.Scan(&p.Agent, &p.Connected, &p.Draining, &p.Hello.Journal, &p.Hello.Hostname, &p.Hello.Version, &p.CopyHost)
	return p, err
}

// Outputs returns an environment's outputs, sensitive ones included.
func (db *DB) Outputs(ctx context.Context, env EnvironmentID) (map[string]model.Output, error) {
	return one(ctx, db, "reading outputs", nil, db.scanOutputs(env), `SELECT sealed FROM outputs WHERE environment = $1`, env)
}

func (db *DB) scanOutputs(env EnvironmentID) pgx.RowToFunc[map[string]model.Output] {
	return func(row pgx.CollectableRow) (map[string]model.Output, error) {
		var sealed []byte
		if err := row.Scan(&sealed); err != nil {
			return nil, err
		}
		return unsealValue[map[string]model.Output](db, sealed, place("outputs", env, ""))
	}
}
