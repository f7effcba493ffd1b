package resourcedb

import (
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/internal/pg"
)

// actionRow is all that one commit says of one action. Its positions count from the start
// of the commit. The last two fields are nil if the action stays open.
type actionRow struct {
	model.Action
	start   int64
	end     *int64
	endTime *time.Time
}

// actionRows gives each start and each end the next position, and merges the two of one action.
func actionRows(c *model.Commit) []*actionRow {
	rows := make([]*actionRow, 0, len(c.Started)+len(c.Ended))
	byID := make(map[model.ActionID]*actionRow, cap(rows))
	var position int64
	next := func(action *model.Action) *actionRow {
		position++
		row := byID[action.ID]
		if row == nil {
			row = &actionRow{Action: *action, start: position}
			byID[action.ID] = row
			rows = append(rows, row)
		}
		return row
	}
	for i := range c.Started {
		next(&c.Started[i])
	}
	for i := range c.Ended {
		ended := &c.Ended[i]
		row := next(ended)
		row.Status, row.Ending, row.end, row.endTime = ended.Status, ended.Ending, new(position), new(pg.Clamp(ended.Ended))
	}
	return rows
}

// actions inserts new actions. Of an action that is already stored, it
// changes only the columns that say how it ended.
func (s *commitStatement) actions(c *model.Commit) {
	rows := actionRows(c)
	if len(rows) == 0 {
		return
	}
	s.Add(`, recorded AS (
		INSERT INTO actions (environment, start_position, end_position, id, resource, address, sort_key, type, agent,
			kind, cause, actor, release, started, status, ended, change, message, diff, logs, sealed)
		SELECT env, base + unnest(@a_start::bigint[]), base + unnest(@a_end::bigint[]), unnest(@a_id::uuid[]),
			unnest(@a_resource::uuid[]), unnest(@a_address::text[]), unnest(@a_sort_key::bytea[]), unnest(@a_type::text[]),
			unnest(@a_agent::text[]), unnest(@a_kind::text[]), unnest(@a_cause::text[]), unnest(@a_actor::text[]),
			unnest(@a_release::bigint[]), unnest(@a_started::timestamptz[]), unnest(@a_status::text[]), unnest(@a_ended::timestamptz[]),
			unnest(@a_change::text[]), unnest(@a_message::text[]), unnest(@a_diff::jsonb[]), unnest(@a_logs::jsonb[]), unnest(@a_sealed::bytea[])
		FROM fence
		ON CONFLICT (environment, id) DO UPDATE SET
			end_position = excluded.end_position, status = excluded.status, ended = excluded.ended, change = excluded.change,
			message = excluded.message, diff = excluded.diff, logs = excluded.logs, sealed = excluded.sealed
		WHERE excluded.end_position IS NOT NULL
	)`, pgx.NamedArgs{
		"a_start":    pg.Column(rows, func(a *actionRow) int64 { return a.start }),
		"a_end":      pg.Column(rows, func(a *actionRow) *int64 { return a.end }),
		"a_id":       pg.Encode(&s.Statement, rows, func(a *actionRow) ([16]byte, error) { return pg.ParseID(a.ID) }),
		"a_resource": pg.Encode(&s.Statement, rows, func(a *actionRow) ([16]byte, error) { return pg.ParseID(a.Resource) }),
		"a_sort_key": pg.Column(rows, func(a *actionRow) []byte { return pg.SortKey(a.Address) }),
		"a_address":  pg.Column(rows, func(a *actionRow) string { return pg.Clean(a.Address) }),
		"a_type":     pg.Column(rows, func(a *actionRow) string { return pg.Clean(a.Type) }),
		"a_agent":    pg.Column(rows, func(a *actionRow) string { return pg.Clean(a.Agent) }),
		"a_kind":     pg.Column(rows, func(a *actionRow) string { return pg.Clean(a.Kind) }),
		"a_cause":    pg.Column(rows, func(a *actionRow) string { return pg.Clean(a.Cause) }),
		"a_actor":    pg.Column(rows, func(a *actionRow) string { return pg.Clean(a.Actor) }),
		"a_status":   pg.Column(rows, func(a *actionRow) string { return pg.Clean(a.Status) }),
		"a_change":   pg.Column(rows, func(a *actionRow) string { return pg.Clean(a.Change) }),
		"a_message":  pg.Column(rows, func(a *actionRow) string { return pg.Clean(a.Message) }),
		"a_release":  pg.Column(rows, func(a *actionRow) int64 { return int64(a.Release) }),
		"a_started":  pg.Column(rows, func(a *actionRow) time.Time { return pg.Clamp(a.Started) }),
		"a_ended":    pg.Column(rows, func(a *actionRow) *time.Time { return a.endTime }),
		"a_diff":     pg.Encode(&s.Statement, rows, func(a *actionRow) ([]byte, error) { return cleanJSON(a.Diff, cleanDiff) }),
		"a_logs":     pg.Encode(&s.Statement, rows, func(a *actionRow) ([]byte, error) { return cleanJSON(a.Logs, cleanLogLine) }),
		"a_sealed": pg.Column(rows, func(a *actionRow) []byte {
			if a.Fingerprint == "" {
				return nil
			}
			return pg.Seal(s.db, []byte(a.Fingerprint), pg.Place("actions", s.env, string(a.ID)))
		}),
	})
}

// cleanJSON encodes the items as tidy leaves them. It returns nil, which is stored as NULL, for none.
func cleanJSON[T any](items []T, tidy func(T) T) ([]byte, error) {
	if len(items) == 0 {
		return nil, nil
	}
	return json.Marshal(pg.Column(items, tidy))
}

func cleanDiff(d model.AttributeDiff) model.AttributeDiff {
	d.Path, d.Before, d.After = pg.Clean(d.Path), pg.Clean(d.Before), pg.Clean(d.After)
	return d
}

func cleanLogLine(line model.LogLine) model.LogLine {
	line.Time, line.Level, line.Message = pg.Clamp(line.Time), model.Level(pg.Clean(line.Level)), pg.Clean(line.Message)
	return line
}

// unanswered saves the given runs, and deletes those that are nil.
func (s *commitStatement) unanswered(changes map[model.ActionID]*model.Run) {
	if len(changes) == 0 {
		return
	}
	var kept, answered []model.ActionID
	for action, run := range changes {
		if run == nil {
			answered = append(answered, action)
		} else {
			kept = append(kept, action)
		}
	}
	sealed := pg.Encode(&s.Statement, kept, func(action model.ActionID) ([]byte, error) {
		return pg.SealJSON(s.db, changes[action], pg.Place("unanswered", s.env, string(action)))
	})
	s.Add(`, awaited AS (
		INSERT INTO unanswered (environment, action, sealed) SELECT env, u.* FROM fence, unnest(@u_kept::uuid[], @u_sealed::bytea[]) u
		ON CONFLICT (environment, action) DO UPDATE SET sealed = excluded.sealed
	), answered AS (
		DELETE FROM unanswered WHERE environment = @env AND action = ANY (@u_answered::uuid[]) AND EXISTS (TABLE fence)
	)`, pgx.NamedArgs{"u_kept": pg.Encode(&s.Statement, kept, pg.ParseID), "u_sealed": sealed, "u_answered": pg.Encode(&s.Statement, answered, pg.ParseID)})
}
