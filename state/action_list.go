package state

import (
	"context"
	"encoding/binary"
	"math"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
)

// ActionOrder is an order of actions.
type ActionOrder int

// The orders. An action keeps its place in each, but for one that ends again in ByEnd.
const (
	ByStart ActionOrder = iota
	ByAddress
	ByEnd // which leaves out the open ones
)

// Bookmark returns the action's place in an order, for ActionQuery.After.
func (a Action) Bookmark(order ActionOrder) []byte {
	switch order {
	case ByAddress:
		return append(a.StartPosition.Bookmark(), sortKey(a.Address)...)
	case ByEnd:
		return a.EndPosition.Bookmark()
	}
	return a.StartPosition.Bookmark()
}

// Bookmark returns the position as a place in ByStart or ByEnd.
func (p Position) Bookmark() []byte { return binary.AppendVarint(nil, int64(p)) }

// ActionQuery selects actions. One must pass every filter that is set.
type ActionQuery struct {
	IDs            []model.ActionID
	Address, Agent Pattern
	Type           string
	Kind           model.Kind
	Status         model.Status
	Change         model.Change
	Cause          model.Cause
	Release        int
	Levels         []model.Level // it logged a line at one of these
	Since, Until   time.Time     // it ran at some time from Since, and before Until
	StartedAfter   Position
	EndedBy        Position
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
func (db *DB) Actions(ctx context.Context, env EnvironmentID, q ActionQuery) ([]Action, error) {
	position, key := q.place()
	beyond, order := direction(!q.Ascending)
	page := `start_position` + beyond + `@position ORDER BY start_position` + order
	run := list[Action]
	switch q.Order {
	case ByAddress:
		run = listByIndex[Action]
		page = `(sort_key, start_position)` + beyond + `(@key, @position) ORDER BY sort_key` + order + `, start_position` + order
	case ByEnd:
		page = `end_position` + beyond + `@position ORDER BY end_position` + order
	case ByStart:
	}
	// Each plan is made for its arguments, so a filter that is not set costs nothing.
	return run(ctx, db, "listing actions", scanAction, `
		SELECT `+actionColumns+`diff, CASE WHEN @logs THEN logs END FROM actions
		WHERE environment = @env AND `+namedAddressMatches+` AND (@agents::text[] IS NULL OR agent LIKE ANY (@agents))
			AND (cardinality(@ids::text[]) = 0 OR id = ANY (@ids::text[]::uuid[]))
			AND @type IN ('', type) AND @kind IN ('', kind) AND @status IN ('', status) AND @change IN ('', change)
			AND @cause IN ('', cause) AND (@release::bigint = 0 OR release = @release)
			AND (@since::timestamptz IS NULL OR ended IS NULL OR ended >= @since) AND (@until::timestamptz IS NULL OR started < @until)
			AND start_position > @started_after AND (@ended_by::bigint = 0 OR end_position <= @ended_by)
			AND (cardinality(@levels::text[]) = 0 OR EXISTS (SELECT FROM jsonb_array_elements(logs) l WHERE l->>'level' = ANY (@levels)))
			AND (@changed::text[] IS NULL OR EXISTS (
				SELECT FROM jsonb_array_elements(diff) d WHERE d->>'path' LIKE ANY (@changed)
				AND (cardinality(@values::text[]) = 0 OR ARRAY[d->>'before', d->>'after'] && @values)))
			AND `+page+` LIMIT @limit`,
		pgx.NamedArgs{
			"env": env, "addresses": q.Address.likes, "prefix": q.Address.prefix, "agents": q.Agent.likes, "logs": q.WithLogs,
			"type": clean(q.Type), "kind": clean(q.Kind), "status": clean(q.Status), "change": clean(q.Change), "cause": clean(q.Cause),
			"release": q.Release, "since": timeOrNull(q.Since), "until": timeOrNull(q.Until),
			"started_after": q.StartedAfter, "ended_by": q.EndedBy, "levels": column(q.Levels, clean),
			"changed": Within(model.Address(q.Changed)).likes, "values": column(q.ChangedValues, clean), // paths nest as addresses do
			"position": position, "key": key, "limit": q.Limit, "ids": column(q.IDs, clean),
		})
}

var namedAddressMatches = strings.NewReplacer("$2", "@addresses", "$3", "@prefix").Replace(addressMatches)

// place reads After. If that is empty, it returns a place that every action follows.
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
	return new(clamp(t))
}
