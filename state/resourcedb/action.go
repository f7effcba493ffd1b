package resourcedb

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// Action is a stored action, without its fingerprint.
type Action struct {
	model.Action
	StartPosition state.Position
	EndPosition   state.Position // 0 while it is open; raised if the action ends a second time
}

// actionColumns is to be followed by expressions for the diff and the logs.
const actionColumns = `start_position, coalesce(end_position, 0), id, resource, address, type, agent,
	kind, cause, actor, release, started, status, ended, change, message, `

func (a *Action) fields() []any {
	return []any{
		&a.StartPosition, &a.EndPosition, (*string)(&a.ID), (*string)(&a.Resource), &a.Address, &a.Type, &a.Agent, &a.Kind, &a.Cause,
		&a.Actor, &a.Release, (*pg.OptionalTime)(&a.Started), &a.Status, (*pg.OptionalTime)(&a.Ended), &a.Change, &a.Message, &a.Diff, &a.Logs,
	}
}

func scanAction(row pgx.CollectableRow) (a Action, err error) {
	err = row.Scan(a.fields()...)
	return a, err
}

// GetAction returns the action whose id starts with a text, with its logs. It is
// errors.NotFound if there is none, and errors.NotValid if there are several.
func GetAction(ctx context.Context, db *state.DB, env state.EnvironmentID, prefix string) (Action, error) {
	const lowest, highest = "00000000-0000-0000-0000-000000000000", "ffffffff-ffff-ffff-ffff-ffffffffffff"
	given := min(len(prefix), len(lowest))
	from, err := pg.ParseID(prefix + lowest[given:])
	if err != nil || prefix == "" {
		return Action{}, errkind.Invalidf("%q is neither an action's id nor the start of one; `reeve action list` shows them", prefix)
	}
	found, err := pg.List(ctx, db, "reading the action", scanAction, `
		SELECT `+actionColumns+`diff, logs FROM actions WHERE environment = $1 AND id BETWEEN $2 AND $3 LIMIT 2`,
		env, from, prefix+highest[given:])
	switch {
	case err != nil:
		return Action{}, err
	case len(found) == 0:
		return Action{}, errkind.Errorf(errors.NotFound, "there is no action %s; it may be older than log_retention", prefix)
	case len(found) > 1:
		return Action{}, errkind.Invalidf("both %s and %s start with %s; give more of the id", found[0].ID, found[1].ID, prefix)
	}
	return found[0], nil
}

// LastSuccess returns the start position of the last action that deployed a resource, under any of
// the addresses that it has had. It returns 0 if no such action is still stored.
func LastSuccess(ctx context.Context, db *state.DB, env state.EnvironmentID, r model.Resource) (state.Position, error) {
	return pg.One(ctx, db, "looking for the resource's last success", nil, pgx.RowTo[state.Position], `
		SELECT coalesce(max(start_position), 0) FROM (
			SELECT $3::bytea UNION SELECT former_key FROM renames WHERE environment = $1 AND resource = $2
		) had (key), LATERAL (
			SELECT start_position FROM actions
			WHERE environment = $1 AND sort_key = key AND resource = $2 AND status = $4 AND kind <> $5
			ORDER BY start_position DESC LIMIT 1
		) newest`, env, r.ID, pg.SortKey(r.Address), model.Deployed, model.KindPlan)
}

// EndedQuery asks for the first actions that ended after one position and no later than another.
type EndedQuery struct {
	After, Through     state.Position
	Limit              int
	WithDiff, WithLogs bool
}

// EndedActions lists actions in the order of their commits.
func EndedActions(ctx context.Context, db *state.DB, env state.EnvironmentID, q EndedQuery) ([]Action, error) {
	return pg.List(ctx, db, "reading ended actions", scanAction, `
		SELECT `+actionColumns+`CASE WHEN $5 THEN diff END, CASE WHEN $6 THEN logs END FROM actions
		WHERE environment = $1 AND end_position > $2 AND end_position <= $3
		ORDER BY end_position LIMIT $4`, env, q.After, q.Through, q.Limit, q.WithDiff, q.WithLogs)
}

// Fingerprints returns the fingerprint of the result of each of these
// actions that has ended. It is empty for an action that the scheduler gave
// up on. Open, unknown and malformed ids are left out.
func Fingerprints(ctx context.Context, db *state.DB, env state.EnvironmentID, actions []model.ActionID) (map[model.ActionID]string, error) {
	ids := wellFormed(actions)
	if len(ids) == 0 {
		return map[model.ActionID]string{}, nil
	}
	all, err := pg.Map[string, []byte](ctx, db, "reading ended actions",
		`SELECT id, sealed FROM actions WHERE environment = $1 AND id = ANY ($2::uuid[]) AND ended IS NOT NULL`, env, ids)
	fingerprints := make(map[model.ActionID]string, len(all))
	for id, sealed := range all {
		var fingerprint []byte
		if sealed != nil {
			if fingerprint, err = pg.Unseal(db, sealed, pg.Place("actions", env, id)); err != nil {
				return nil, errors.Annotate(err, "reading ended actions")
			}
		}
		fingerprints[model.ActionID(id)] = string(fingerprint)
	}
	return fingerprints, err
}

// wellFormed returns those of some ids that a uuid column can hold.
func wellFormed[ID ~string](ids []ID) (valid []string) {
	for _, id := range ids {
		if _, err := pg.ParseID(id); err == nil {
			valid = append(valid, string(id))
		}
	}
	return valid
}
