package state

import (
	"context"
	"encoding/binary"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// EnvironmentID identifies an environment within a database. It is never reused.
type EnvironmentID int64

// AccountName names the account of the memory that the environment's scheduler holds.
func (id EnvironmentID) AccountName() string {
	return "environment " + strconv.FormatInt(int64(id), 10)
}

// Position is a place in the order in which an environment's actions were committed
// as started or ended.
type Position int64

// Environment is an environment as it stood at one moment.
type Environment struct {
	ID       EnvironmentID
	UUID     string // identifies it across databases
	Name     string
	Created  time.Time
	Settings map[string]string // those that were set
	Halted   bool
	HaltedBy model.Stamp // zero unless an operator halted it

	Owner    string // a controller's id, or empty
	Epoch    int64  // rises with each change of owner, and each start of a scheduler
	Revision int64  // rises with each commit of a scheduler

	// The newest of each; 0 before the first.
	LastRelease  int
	LastRequest  int64
	LastImport   int64 // a request that adopts a state file
	LastPosition Position

	Progress model.Progress
}

// ScanTargets returns where pg.EnvironmentColumns are scanned to. It is for the packages below this one.
func (e *Environment) ScanTargets() []any {
	p := &e.Progress
	return []any{
		&e.ID, &e.UUID, &e.Name, &e.Created, &e.Settings, &e.Halted, &e.HaltedBy.Actor, (*pg.OptionalTime)(&e.HaltedBy.Time), &e.Owner, &e.Epoch, &e.Revision,
		&e.LastRelease, &e.LastRequest, &e.LastImport, &e.LastPosition,
		&p.Release, &p.Request, &p.Status, &p.Reason, &p.Counts, &p.Warnings, &p.Destroyed,
	}
}

// ScanEnvironment reads a row of pg.EnvironmentColumns.
func ScanEnvironment(row pgx.CollectableRow) (e Environment, err error) {
	err = row.Scan(e.ScanTargets()...)
	return e, err
}

// ErrEnvironmentGone is the errors.NotFound for an environment's id.
var ErrEnvironmentGone = errkind.Errorf(errors.NotFound, "the environment has been removed")

// WithDefaults returns the environment with every setting in Settings, and not only those that were set.
func (e Environment) WithDefaults() Environment {
	settings := model.DefaultSettings()
	maps.Copy(settings, e.Settings)
	e.Settings = settings
	return e
}

// IDs returns the ids of some environments. It never returns nil, which some queries take for all.
func IDs(environments []Environment) []EnvironmentID {
	return pg.Column(environments, func(e Environment) EnvironmentID { return e.ID })
}

// CreateEnvironment makes an empty environment. A taken name is errors.AlreadyExists.
func (db *DB) CreateEnvironment(ctx context.Context, name string) (Environment, error) {
	if err := model.CheckEnvironmentName(name); err != nil {
		return Environment{}, err
	}
	return pg.One(ctx, db, "creating the environment",
		errkind.Errorf(errors.AlreadyExists, "the environment %q already exists", name), ScanEnvironment, `
		WITH e AS (INSERT INTO environments (name) VALUES ($1) ON CONFLICT DO NOTHING RETURNING *)
		SELECT `+pg.EnvironmentColumns+` FROM e, pg_notify('reeve', $2)`, name, topic.Environments)
}

// EnvironmentNamed returns an environment, or errors.NotFound.
func (db *DB) EnvironmentNamed(ctx context.Context, name string) (Environment, error) {
	return pg.OneByKey(ctx, db, "reading the environment",
		errkind.Errorf(errors.NotFound, "there is no environment %q", name), ScanEnvironment,
		`SELECT `+pg.EnvironmentColumns+` FROM environments e WHERE name = $1`, pg.Clean(name))
}

// Environment returns an environment, or errors.NotFound.
func (db *DB) Environment(ctx context.Context, env EnvironmentID) (Environment, error) {
	return pg.OneByKey(ctx, db, "reading the environment", ErrEnvironmentGone, ScanEnvironment,
		`SELECT `+pg.EnvironmentColumns+` FROM environments e WHERE id = $1`, env)
}

// Environments returns every environment, by name.
func (db *DB) Environments(ctx context.Context) ([]Environment, error) {
	return pg.List(ctx, db, "listing environments", ScanEnvironment,
		`SELECT `+pg.EnvironmentColumns+` FROM environments e ORDER BY name`)
}

// EnvironmentChange holds what is to change. The rest stays as it is.
type EnvironmentChange struct {
	Settings map[string]string
	Halted   *bool
	Actor    string // who halts it
	// Clearance must meet the rules as they are before the change, if it has Settings.
	Clearance Clearance
}

// UpdateEnvironment applies all of a change or, if a setting is not valid, none of it. Resuming
// an environment that was halted because it went back in time sets its CatchingUp, which holds
// back its offers and requests. Resuming it a second time clears that.
func (db *DB) UpdateEnvironment(ctx context.Context, env EnvironmentID, change EnvironmentChange) (Environment, error) {
	if _, err := model.ParseSettings(change.Settings); err != nil {
		return Environment{}, err
	}
	var changed Environment
	var batch pgx.Batch
	if len(change.Settings) > 0 {
		QueueRules(&batch, env, ActSettings, change.Clearance)
	}
	pg.First(&batch, &changed, ErrEnvironmentGone, ScanEnvironment, `
		WITH e AS (
			UPDATE environments SET settings = settings || coalesce($2::jsonb, '{}'), halted = coalesce($3, halted),
				halted_by = CASE WHEN NOT $3 THEN '' WHEN $3 AND NOT halted THEN $6 ELSE halted_by END,
				halted_at = CASE WHEN NOT $3 THEN NULL WHEN $3 AND NOT halted THEN now() ELSE halted_at END,
				halt_reason = CASE WHEN coalesce($3, halted) THEN halt_reason ELSE '' END,
				resumed = CASE WHEN NOT $3 AND halt_reason <> '' THEN now() ELSE resumed END,
				catching_up = CASE WHEN NOT $3 THEN halt_reason <> '' OR halted AND catching_up ELSE catching_up END
			WHERE id = $1 RETURNING *
		)
		SELECT `+pg.EnvironmentColumns+` FROM e, pg_notify('reeve', $4) controls, pg_notify('reeve', $5) settings`,
		env, change.Settings, change.Halted, topic.Controls(env), topic.Settings, pg.Clip(change.Actor))
	err := pg.SendOrUndo(ctx, db, "changing the environment", &batch)
	return changed, err
}

// SetInitialSetting gives a setting a value, and reports whether it did. It does not if
// the setting has been set, or if the environment has had a release.
func (db *DB) SetInitialSetting(ctx context.Context, env EnvironmentID, name, value string) (bool, error) {
	if _, err := model.ParseSettings(map[string]string{name: value}); err != nil {
		return false, err
	}
	return pg.One(ctx, db, "changing the environment", nil, pgx.RowTo[bool], `
		WITH e AS (
			UPDATE environments SET settings = settings || jsonb_build_object($2::text, $3::text)
			WHERE id = $1 AND last_release = 0 AND settings->$2::text IS NULL RETURNING id
		)
		SELECT true FROM e, pg_notify('reeve', $4) controls, pg_notify('reeve', $5) settings`,
		env, name, value, topic.Controls(env), topic.Settings)
}

// Controls returns what operators have set on an environment.
func (db *DB) Controls(ctx context.Context, env EnvironmentID) (model.Controls, error) {
	scan := func(row pgx.CollectableRow) (controls model.Controls, err error) {
		var given map[string]string
		if err := row.Scan(&given, &controls.Halted, &controls.HaltReason, &controls.CatchingUp, &controls.PausedAgents); err != nil {
			return controls, err
		}
		controls.Settings, err = model.ParseSettings(given)
		return controls, err
	}
	return pg.One(ctx, db, "reading the environment's controls", ErrEnvironmentGone, scan, `
		SELECT settings, halted, halt_reason, catching_up, (SELECT array_agg(name ORDER BY name) FROM agents WHERE environment = $1 AND paused)
		FROM environments WHERE id = $1`, env)
}

// RemoveEnvironment removes an environment with its history and credentials, and
// the content that no other holds and no checkpoint pins. It is ErrInUse while a resource,
// an offer or a relation is left, and for the default environment.
func (db *DB) RemoveEnvironment(ctx context.Context, env EnvironmentID) error {
	return pg.BulkCall(ctx, db, "removing the environment", func(ctx context.Context) error {
		return pgx.BeginFunc(ctx, pg.Pool(db), func(tx pgx.Tx) error {
			if err := lockForRemoval(ctx, tx, env); err != nil {
				return err
			}
			var batch pgx.Batch
			batch.Queue(`
				WITH dropped AS (DELETE FROM holdings WHERE environment = $1 RETURNING content)
				DELETE FROM contents USING dropped WHERE hash = dropped.content
				AND NOT EXISTS (SELECT FROM holdings WHERE content = hash AND environment <> $1)
				AND NOT EXISTS (SELECT FROM pins WHERE content = hash)`, env)
			for _, table := range []string{"actions", "versions", "texts", "renames", "checks", "providers", "outputs", "presence"} {
				batch.Queue(`DELETE FROM `+table+` WHERE environment = $1`, env)
			}
			batch.Queue(`DELETE FROM environments WHERE id = $1`, env)
			pg.Notify(&batch, topic.Environments, topic.Progress(env))
			return tx.SendBatch(ctx, &batch).Close()
		})
	})
}

// lockForRemoval counts resources only once it holds the environment's row, so
// that no commit can add one afterwards.
func lockForRemoval(ctx context.Context, tx pgx.Tx, env EnvironmentID) error {
	var name string
	type remainder struct {
		All, Orphans int
		First        string
	}
	var left remainder
	var batch pgx.Batch
	batch.Queue(`SELECT pg_advisory_xact_lock($1)`, pg.ContentLock)
	pg.First(&batch, &name, ErrEnvironmentGone, pgx.RowTo[string], `SELECT name FROM environments WHERE id = $1 FOR UPDATE`, env)
	QueueRules(&batch, env, ActDiscard, Clearance{})
	pg.First(&batch, &left, pgx.ErrNoRows, pgx.RowToStructByPos[remainder], `
		SELECT count(*), count(*) FILTER (WHERE status = $2), coalesce(min(address), '') FROM resources WHERE environment = $1`,
		env, model.Orphaned)
	queueRelationCheck(&batch, env)
	switch err := tx.SendBatch(ctx, &batch).Close(); {
	case err != nil:
		return err
	case name == model.DefaultEnvironment:
		return errkind.Errorf(ErrInUse, "%q always exists; `reeve destroy` empties it", name)
	case left.All > 0 && left.All == left.Orphans:
		return errkind.Errorf(ErrInUse, "%q still has orphans (%d), which no destroy touches; `reeve resource list -e %[1]s` shows them, "+
			"and `reeve resource forget '%[3]s' -e %[1]s` drops one and leaves its object", name, left.All, left.First)
	case left.All > 0:
		return errkind.Errorf(ErrInUse, "%q still has resources (%d); destroy them first with `reeve destroy -e %[1]s`", name, left.All)
	}
	return nil
}

// Bookmark returns the position as a place in ByStart or ByEnd.
func (p Position) Bookmark() []byte { return binary.AppendVarint(nil, int64(p)) }

// IsEmpty reports whether the environment has taken up no release and has no
// resource, so that a checkpoint of it would hold nothing.
func (e Environment) IsEmpty() bool { return e.Progress.Release == 0 && !e.HasResources() }

// HasResources reports whether the environment has any resource, whatever its status.
func (e Environment) HasResources() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(e.Progress.Counts)), func(n int) bool { return n > 0 })
}

// queueRelationCheck queues a query that fails with ErrInUse if an environment without resources
// still has an offer or a relation. The environment's row must be locked first.
func queueRelationCheck(batch *pgx.Batch, env EnvironmentID) {
	batch.Queue(`
		SELECT e.name, p.kind, p.name, p.reason FROM environments e, (
			SELECT 'offer' AS kind, name, '' AS reason FROM offers WHERE environment = $1
			UNION ALL SELECT 'relation', name, CASE WHEN status = 'dying' THEN reason ELSE '' END FROM relations WHERE environment = $1
		) p WHERE e.id = $1 AND NOT EXISTS (SELECT FROM resources WHERE environment = $1) ORDER BY p.reason, p.name LIMIT 1`, env).
		QueryRow(func(row pgx.Row) error {
			var environment, kind, name, waitsFor string
			switch err := row.Scan(&environment, &kind, &name, &waitsFor); {
			case errors.Is(err, pgx.ErrNoRows):
				return nil
			case err != nil:
				return err
			case waitsFor == "":
				return errkind.Errorf(ErrInUse, "%q still declares the %s %s; remove it first with `reeve destroy -e %[1]s`", environment, kind, name)
			}
			return errkind.Errorf(ErrInUse, "the relation %s of %q is still dying: %s", name, environment, waitsFor)
		})
}
