package checkpointdb

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/mask"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// restoredJournal is the id of a journal that no agent has. A restored action that was
// running gets this id, so the scheduler treats it as lost with its agent's journal,
// and a create becomes uncertain. If it were sent again instead, an agent that has
// finished and forgotten it would make a second object.
const restoredJournal = "restored"

const restoredReason = "it was restored from a checkpoint"

// RestoreEnvironment makes a halted environment of what a checkpoint held, in one
// transaction. The name must be free, or be that of an environment which has never had
// a release, a request or a resource; otherwise it is errors.AlreadyExists. That one
// keeps its agents and grants, and none of its settings.
func RestoreEnvironment(ctx context.Context, db *state.DB, name string, from checkpoint.Environment, now time.Time) (state.Environment, error) {
	if err := model.CheckEnvironmentName(name); err != nil {
		return state.Environment{}, err
	}
	settings, err := model.ParseSettings(from.Settings)
	if err != nil {
		return state.Environment{}, err
	}
	// Approvals are not restored, because the new environment lacks the inputs from relations that they were
	// given for. destroy_limit counts as used up too, so that every destroy is held.
	from.Release.Approval, from.Progress.Destroyed = model.Approval{}, settings.DestroyLimit

	// A sealed row is bound to its environment's id. So the id is chosen first,
	// and the sealing is done before any lock is held.
	env, err := pg.One(ctx, db, "choosing the environment's id", nil, pgx.RowTo[state.EnvironmentID], `
		SELECT coalesce((SELECT id FROM environments WHERE name = $1), nextval(pg_get_serial_sequence('environments', 'id')))`, name)
	if err != nil {
		return state.Environment{}, err
	}
	var rest pgx.Batch
	if err := releasedb.QueueRestore(db, &rest, env, from); err != nil {
		return state.Environment{}, err
	}
	queueRows := resourcedb.PrepareRestore(db, env, restoredRows(from, now))

	err = pg.BulkTransact(ctx, db, "restoring the environment", func(ctx context.Context, tx pgx.Tx) error {
		// A scheduler may be running that believes the environment to be empty. The new release wakes it, the new
		// epoch refuses its commit, and the scheduler that replaces it loads these rows.
		var epoch int64
		inUse := errkind.Errorf(errors.AlreadyExists, "nothing was restored, since the environment %q is in use; name a new one with -e", name)
		var first pgx.Batch
		contentdb.Lock(&first)
		first.Queue(`INSERT INTO environments (id, name) OVERRIDING SYSTEM VALUE VALUES ($1, $2) ON CONFLICT DO NOTHING`, env, name)
		state.QueueRules(&first, env, state.ActDiscard, state.Clearance{})
		pg.First(&first, &epoch, inUse, pgx.RowTo[int64], `
			UPDATE environments SET halted = true, halt_reason = $5, settings = coalesce($2::jsonb, '{}'), epoch = epoch + 1,
				revision = greatest(revision, $3), last_release = $4
			WHERE id = $1 AND (last_release, last_request, last_position) = (0, 0, 0) AND NOT EXISTS (SELECT FROM resources WHERE environment = $1)
			RETURNING epoch`, env, from.Settings, from.Revision, from.Release.Number, restoredReason)
		if err := tx.SendBatch(ctx, &first).Close(); err != nil {
			return err
		}
		for _, sum := range slices.Sorted(maps.Keys(from.Large)) {
			if err := contentdb.StoreLarge(ctx, db, tx, env, sum, from.Large[sum]); err != nil {
				return err
			}
		}
		if err := queueRows(&rest, epoch); err != nil {
			return err
		}
		rest.Queue(`
			INSERT INTO agents (environment, name, paused) SELECT DISTINCT $1::bigint, unnest($2::text[]), true
			ON CONFLICT (environment, name) DO UPDATE SET paused = true`, env, from.PausedAgents)
		// The restored actions are not to be logged again: they are in the log
		// file of the environment that ran them.
		rest.Queue(`INSERT INTO log_marks SELECT id, last_position FROM environments WHERE id = $1 ON CONFLICT DO NOTHING`, env)
		pg.Notify(&rest, topic.Environments, topic.Settings, topic.Releases(env), topic.Controls(env))
		return tx.SendBatch(ctx, &rest).Close()
	})
	if err != nil {
		return state.Environment{}, err
	}
	return db.Environment(ctx, env)
}

func restoredRows(from checkpoint.Environment, now time.Time) *model.Commit {
	c := &model.Commit{
		Resources: slices.Clone(from.Resources), Providers: from.Providers, Outputs: from.Outputs, Ended: from.Actions, Progress: &from.Progress,
		Published: model.Published{Offers: from.Offers},
	}
	for i := range c.Resources {
		r := &c.Resources[i]
		r.Approved, r.Recreate, r.AskedBy = 0, false, r.AskedBy.WithoutApproval()
		if r.Running != nil {
			r.Running = new(*r.Running)
			r.Running.Journal = restoredJournal
		}
		if r.Current != nil {
			c.Versions = append(c.Versions, model.Version{
				Resource: r.ID, Address: r.Address, Type: r.Type, Agent: r.Current.Agent,
				Release: from.Release.Number, Time: now, Value: mask.Presentable(r.Current.State),
			})
		}
	}
	return c
}
