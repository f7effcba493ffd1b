package resourcedb

import (
	"context"
	"encoding/binary"
	"math"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// ActionOrder is an order of actions.
type ActionOrder int

// The orders. An action's place in an order never changes, except that in ByEnd
// an action which ends a second time moves to its new end.
const (
	ByStart ActionOrder = iota
	ByAddress
	ByEnd // leaves out the actions that are still open
)

// Bookmark returns the action's place in an order, for ActionQuery.After.
func (a Action) Bookmark(order ActionOrder) []byte {
	switch order {
	case ByAddress:
		return append(a.StartPosition.Bookmark(), pg.SortKey(a.Address)...)
	case ByEnd:
		return a.EndPosition.Bookmark()
	}
	return a.StartPosition.Bookmark()
}

// ActionQuery selects actions. One must pass every filter that is set.
type ActionQuery struct {
	IDs            []model.ActionID
	Address, Agent state.Pattern
	Type           string
	Kind           model.Kind
	Status         model.Status
	Change         model.Change
	Cause          model.Cause
	Release        int
	Levels         []model.Level // it logged a line at one of these
	Text           string        // it logged a line with this in it, in any case
	Since, Until   time.Time     // it ran at some time from Since, and before Until
	StartedAfter   state.Position
	EndedBy        state.Position
	// Changed is a path at or below which its diff has a line. With ChangedValues, that
	// line must have one of those spellings on either side.
	Changed       string
	ChangedValues []string
	WithLogs      bool

	Order     ActionOrder
	Ascending bool
	After     []byte // the Bookmark of the last action of the page before
	Limit     int
}

// Actions lists actions, by default newest first.
func Actions(ctx context.Context, db *state.DB, env state.EnvironmentID, q ActionQuery) ([]Action, error) {
	position, key := q.place()
	beyond, order := pg.Direction(!q.Ascending)
	page := `start_position` + beyond + `@position ORDER BY start_position` + order
	run := pg.List[Action]
	switch q.Order {
	case ByAddress:
		run = pg.ListByIndex[Action]
		page = `(sort_key, start_position)` + beyond + `(@key, @position) ORDER BY sort_key` + order + `, start_position` + order
	case ByEnd:
		page = `end_position` + beyond + `@position ORDER BY end_position` + order
	case ByStart:
	}
	// PostgreSQL plans the query anew for its arguments, so a filter that is not set costs nothing.
	return run(ctx, db, "listing actions", scanAction, `
		SELECT `+actionColumns+`diff, CASE WHEN @logs THEN logs END FROM actions
		WHERE environment = @env AND `+namedAddressMatches+` AND (@agents::text[] IS NULL OR agent LIKE ANY (@agents))
			AND (cardinality(@ids::text[]) = 0 OR id = ANY (@ids::text[]::uuid[]))
			AND @type IN ('', type) AND @kind IN ('', kind) AND @status IN ('', status) AND @change IN ('', change)
			AND @cause IN ('', cause) AND (@release::bigint = 0 OR release = @release)
			AND (@since::timestamptz IS NULL OR ended IS NULL OR ended >= @since) AND (@until::timestamptz IS NULL OR started < @until)
			AND start_position > @started_after AND (@ended_by::bigint = 0 OR end_position <= @ended_by)
			AND (cardinality(@levels::text[]) = 0 OR EXISTS (SELECT FROM jsonb_array_elements(logs) l WHERE l->>'level' = ANY (@levels)))
			AND (@text = '' OR EXISTS (SELECT FROM jsonb_array_elements(logs) l WHERE strpos(lower(l->>'message'), lower(@text)) > 0))
			AND (@changed::text[] IS NULL OR EXISTS (
				SELECT FROM jsonb_array_elements(diff) d WHERE d->>'path' LIKE ANY (@changed)
				AND (cardinality(@values::text[]) = 0 OR ARRAY[d->>'before', d->>'after'] && @values)))
			AND `+page+` LIMIT @limit`,
		pgx.NamedArgs{
			"env": env, "addresses": q.Address.Likes, "prefix": q.Address.Prefix, "agents": q.Agent.Likes, "logs": q.WithLogs,
			"type": pg.Clean(q.Type), "kind": pg.Clean(q.Kind), "status": pg.Clean(q.Status), "change": pg.Clean(q.Change), "cause": pg.Clean(q.Cause),
			"release": q.Release, "since": timeOrNull(q.Since), "until": timeOrNull(q.Until),
			"started_after": q.StartedAfter, "ended_by": q.EndedBy, "levels": pg.Column(q.Levels, pg.Clean),
			"changed": state.Within(model.Address(q.Changed)).Likes, "values": pg.Column(q.ChangedValues, pg.Clean), // paths nest as addresses do
			"text": pg.Clean(q.Text), "position": position, "key": key, "limit": q.Limit, "ids": pg.Column(q.IDs, pg.Clean),
		})
}

var namedAddressMatches = strings.NewReplacer("$2", "@addresses", "$3", "@prefix").Replace(addressMatches)

// place decodes After. If that is empty, it returns a place that comes before every action.
func (q ActionQuery) place() (position int64, key []byte) {
	if position, n := binary.Varint(q.After); n > 0 {
		return position, q.After[n:]
	}
	if q.Ascending {
		return 0, []byte{}
	}
	return math.MaxInt64, []byte{0xff}
}

func timeOrNull(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return new(pg.Clamp(t))
}

// OpenActions returns the actions that have not ended, oldest first, without their logs.
func OpenActions(ctx context.Context, db *state.DB, env state.EnvironmentID, limit int) ([]Action, error) {
	return pg.List(ctx, db, "listing running actions", scanAction, `
		SELECT `+actionColumns+`diff, NULL::jsonb FROM actions
		WHERE environment = $1 AND end_position IS NULL ORDER BY start_position LIMIT $2`, env, limit)
}

// LatestRepairs returns, for each of some environments, up to limit of the actions that
// changed an object to undo drift and ended after a time. They come newest first, without their logs.
func LatestRepairs(ctx context.Context, db *state.DB, environments []state.EnvironmentID, since time.Time, limit int) (map[state.EnvironmentID][]Action, error) {
	repairs := map[state.EnvironmentID][]Action{}
	scan := func(row pgx.CollectableRow) (a Action, err error) {
		var env state.EnvironmentID
		err = row.Scan(append(a.fields(), &env)...)
		repairs[env] = append(repairs[env], a)
		return a, err
	}
	// The condition on kind and change must match that of a partial index.
	_, err := pg.List(ctx, db, "listing repairs", scan, `
		SELECT latest.* FROM unnest($1::bigint[]) env, LATERAL (
			SELECT `+actionColumns+`diff, NULL::jsonb, environment FROM actions
			WHERE environment = env AND kind = 'repair' AND change NOT IN ('', 'none') AND ended > $2
			ORDER BY ended DESC LIMIT $3
		) latest ORDER BY ended DESC`, environments, since, limit)
	return repairs, err
}

// CountChanges counts the resources that a release's own actions have changed, by how.
func CountChanges(ctx context.Context, db *state.DB, env state.EnvironmentID, release int) (map[model.Change]int, error) {
	return pg.One(ctx, db, "counting the release's changes", nil, pgx.RowTo[map[model.Change]int], `
		SELECT coalesce(jsonb_object_agg(change, count), '{}') FROM (
			SELECT change, count(*) FROM (
				SELECT CASE WHEN bool_or(change = 'replaced') OR bool_or(change = 'created') AND bool_or(change = 'destroyed')
					THEN 'replaced' ELSE min(change) END AS change
				FROM actions WHERE environment = $1 AND release = $2 AND change NOT IN ('', 'none') AND cause IN ('release', 'event', 'retry', 'operator')
					AND kind <> 'repair' GROUP BY resource
			) changed GROUP BY change
		) counted`, env, release)
}
