package state

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/reeve/reeve/internal/model"
)

// actionRow is all that one commit says of one action, as it will be read back. Its
// positions count from the start of the commit, and end is 0 if the action stays open.
type actionRow struct {
	model.Action
	start, end  int64
	fingerprint string
}

func actionRows(c *model.Commit) []*actionRow {
	all := make([]actionRow, 0, len(c.Started)+len(c.Ended))
	rows := make([]*actionRow, 0, cap(all))
	byID := make(map[model.ActionID]*actionRow, cap(all))
	var position int64
	next := func(action *model.Action) *actionRow {
		position++
		row := byID[action.ID]
		if row == nil {
			all = append(all, actionRow{Action: *action, start: position})
			row = &all[len(all)-1]
			byID[action.ID] = row
			rows = append(rows, row)
		}
		return row
	}
	for i := range c.Started {
		next(&c.Started[i])
	}
	for i := range c.Ended {
		row := next(&c.Ended[i])
		row.Status, row.Ending, row.end = c.Ended[i].Status, c.Ended[i].Ending, position
	}
	for _, row := range rows {
		row.fingerprint, row.Fingerprint = row.Fingerprint, ""
		cleanAction(&row.Action)
	}
	return rows
}

func cleanAction(a *model.Action) {
	for _, text := range []*string{
		(*string)(&a.Address), &a.Type, &a.Agent, (*string)(&a.Kind), (*string)(&a.Cause), &a.Actor,
		(*string)(&a.Status), (*string)(&a.Change), &a.Message,
	} {
		*text = clean(*text)
	}
	a.Started, a.Ended = clamp(a.Started).Truncate(time.Microsecond), clamp(a.Ended).Truncate(time.Microsecond)
	a.Diff, a.Logs = cleanEach(a.Diff, cleanDiff), cleanEach(a.Logs, cleanLogLine)
}

// tail returns what a commit that was given its actions adds after a position.
func (s *commitStatement) tail(c *model.Commit, base Position) tailCommit {
	t := s.ended
	t.after, t.through = base, base+Position(len(c.Started)+len(c.Ended))
	for i := range t.ended {
		t.ended[i].Position += base
	}
	slices.SortFunc(t.ended, func(a, b EndedAction) int { return cmp.Compare(a.Position, b.Position) })
	return t
}

// actionSize is about what an action takes in memory beside its texts.
const actionSize = 512

// actions adds new actions whole. Of a known one it changes only how it ended.
func (s *commitStatement) actions(c *model.Commit) error {
	rows := actionRows(c)
	if len(rows) == 0 {
		return nil
	}
	ids, err := tryColumn(rows, func(a *actionRow) ([]byte, error) { return idBytes(a.ID) })
	if err != nil {
		return err
	}
	resources, err := tryColumn(rows, func(a *actionRow) ([]byte, error) { return idBytes(a.Resource) })
	if err != nil {
		return err
	}
	diffs, err := tryColumn(rows, func(a *actionRow) ([]byte, error) { return jsonArray(a.Diff) })
	if err != nil {
		return err
	}
	logs, err := tryColumn(rows, func(a *actionRow) ([]byte, error) { return jsonArray(a.Logs) })
	if err != nil {
		return err
	}
	for i, row := range rows {
		if s.ended.size += actionSize + len(row.Message) + len(diffs[i]) + len(logs[i]); row.end > 0 {
			s.ended.ended = append(s.ended.ended, EndedAction{&row.Action, Position(row.end)})
		}
	}
	s.add(`, recorded AS (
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
		"a_start":    column(rows, func(a *actionRow) int64 { return a.start }),
		"a_end":      column(rows, func(a *actionRow) pgtype.Int8 { return pgtype.Int8{Int64: a.end, Valid: a.end > 0} }),
		"a_id":       ids,
		"a_resource": resources,
		"a_address":  column(rows, func(a *actionRow) string { return string(a.Address) }),
		"a_sort_key": column(rows, func(a *actionRow) []byte { return sortKey(a.Address) }),
		"a_type":     column(rows, func(a *actionRow) string { return a.Type }),
		"a_agent":    column(rows, func(a *actionRow) string { return a.Agent }),
		"a_kind":     column(rows, func(a *actionRow) string { return string(a.Kind) }),
		"a_cause":    column(rows, func(a *actionRow) string { return string(a.Cause) }),
		"a_actor":    column(rows, func(a *actionRow) string { return a.Actor }),
		"a_release":  column(rows, func(a *actionRow) int64 { return int64(a.Release) }),
		"a_started":  column(rows, func(a *actionRow) time.Time { return a.Started }),
		"a_status":   column(rows, func(a *actionRow) string { return string(a.Status) }),
		"a_ended": column(rows, func(a *actionRow) pgtype.Timestamptz {
			return pgtype.Timestamptz{Time: a.Ended, Valid: a.end > 0}
		}),
		"a_change":  column(rows, func(a *actionRow) string { return string(a.Change) }),
		"a_message": column(rows, func(a *actionRow) string { return a.Message }),
		"a_diff":    diffs,
		"a_logs":    logs,
		"a_sealed": column(rows, func(a *actionRow) []byte {
			if a.fingerprint == "" {
				return nil
			}
			return s.db.seal([]byte(a.fingerprint), place("actions", s.env, string(a.ID)))
		}),
	})
	return nil
}

// jsonArray returns nil, which is NULL, for no items.
func jsonArray[T any](items []T) ([]byte, error) {
	if len(items) == 0 {
		return nil, nil
	}
	return json.Marshal(items)
}

func cleanEach[T any](items []T, tidy func(T) T) []T {
	if len(items) == 0 {
		return nil
	}
	return column(items, tidy)
}

func cleanDiff(d model.AttributeDiff) model.AttributeDiff {
	d.Path, d.Before, d.After = clean(d.Path), clean(d.Before), clean(d.After)
	return d
}

func cleanLogLine(line model.LogLine) model.LogLine {
	line.Time, line.Level, line.Message = clamp(line.Time), model.Level(clean(line.Level)), clean(line.Message)
	return line
}
