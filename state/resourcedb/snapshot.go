package resourcedb

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/relationdb"
)

// Snapshot is Load for a reader that has no Ownership. It returns what was saved as of one
// commit. Its Progress names the release and the request that it reflects.
func Snapshot(ctx context.Context, db *state.DB, env state.EnvironmentID) (model.Snapshot, error) {
	snapshot, _, err := SnapshotWithEnvironment(ctx, db, env)
	return snapshot, err
}

// SnapshotWithEnvironment is Snapshot that also returns the environment as it stood
// at the same moment, so that its Revision identifies the snapshot.
func SnapshotWithEnvironment(ctx context.Context, db *state.DB, env state.EnvironmentID) (model.Snapshot, state.Environment, error) {
	return SnapshotWithRows(ctx, db, env, KnownRows{}, (*model.Footprint).RowExportBytes)
}

// KnownRows holds an environment's rows as of one commit. The zero KnownRows knows nothing.
type KnownRows struct {
	rows            []model.Resource
	epoch, revision int64
}

// SnapshotWithRows is SnapshotWithEnvironment that reads no resource if the known rows are still current. It
// then returns those. The rows that it does read are charged to the context's account of memory, as need says.
func SnapshotWithRows(ctx context.Context, db *state.DB, env state.EnvironmentID, known KnownRows, need func(*model.Footprint) int64) (snapshot model.Snapshot, current state.Environment, _ error) {
	account, end := memory.AccountOf(ctx)
	defer end()
	var texts packed.Table
	var footprint model.Footprint
	scanText := func(row pgx.CollectableRow) (none struct{}, _ error) {
		sealed, err := pgx.RowTo[[]byte](row)
		if err == nil {
			err = openTexts(db, env, &texts, sealed)
		}
		return none, cmp.Or(err, account.Need(texts.Bytes()))
	}
	scanResource := func(row pgx.CollectableRow) (model.Resource, error) {
		var id, sealed []byte
		if err := row.Scan(&id, &sealed); err != nil {
			return model.Resource{}, err
		}
		r, err := openResource(db, env, model.ResourceID(id), sealed, texts)
		internNames(&r)
		footprint.Add(r.Weight())
		return r, cmp.Or(err, account.Need(need(&footprint)))
	}
	var batch pgx.Batch
	// The transaction's end is sent with its start, so the server never waits within it.
	batch.Queue(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`)
	pg.First(&batch, &current, state.ErrEnvironmentGone, state.ScanEnvironment,
		`SELECT `+pg.EnvironmentColumns+` FROM environments e WHERE id = $1`, env)
	const unknown = `NOT ($2 AND EXISTS (SELECT FROM environments WHERE id = $1 AND epoch = $3 AND revision = $4))`
	args := []any{env, known.rows != nil, known.epoch, known.revision}
	pg.Collect(&batch, new([]struct{}), scanText, `
		SELECT sealed FROM texts WHERE environment = $1 AND `+unknown+`
		AND hash IN (SELECT unnest(texts) FROM resources WHERE environment = $1 AND texts IS NOT NULL)`, args...)
	pg.Collect(&batch, &snapshot.Resources, scanResource, `SELECT id::text, sealed FROM resources WHERE environment = $1 AND `+unknown, args...)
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
	if known.rows != nil && current.Epoch == known.epoch && current.Revision == known.revision {
		snapshot.Resources = known.rows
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
