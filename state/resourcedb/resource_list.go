package resourcedb

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// ResourceQuery asks for one page of resources, by address.
type ResourceQuery struct {
	ResourceFilter
	// Release, unless it is 0, asks for the objects as they were at the end of that release.
	// They have no status, so Statuses and OnlyDeclared are ignored.
	Release    int
	WithValues bool

	Descending bool
	// Revision is the environment's when the first page was read, or 0 for the present. A
	// resource that was renamed since keeps its place, so no page repeats or skips it.
	Revision int64
	After    Bookmark // of the last resource of the page before
	Limit    int
}

// Listed is a resource in a list.
type Listed struct {
	Summary
	Value    model.Value // of its object, as mask.Presentable gives it; only WithValues
	Bookmark Bookmark
}

// Bookmark is a resource's place in a list by address: its id, and then its sort key.
type Bookmark []byte

func bookmark(id model.ResourceID, key []byte) Bookmark {
	parsed, _ := pg.ParseID(id) // it was read from a uuid column
	return append(parsed[:], key...)
}

// split returns the two parts of a bookmark. For the empty one it returns a place that comes before every row.
func (b Bookmark) split(descending bool) (key []byte, id [16]byte) {
	switch {
	case len(b) > 0:
		return b[copy(id[:], b):], id
	case descending:
		return []byte{0xff}, id
	}
	return []byte{}, id
}

func revisionOrPresent(revision int64) int64 { return cmp.Or(revision, math.MaxInt64) }

// Resources lists resources by address.
func Resources(ctx context.Context, db *state.DB, env state.EnvironmentID, q ResourceQuery) ([]Listed, error) {
	if q.Release != 0 {
		return resourcesAsOf(ctx, db, env, q)
	}
	scan := func(row pgx.CollectableRow) (l Listed, err error) {
		var key []byte
		var sealed sealedRow
		if err := row.Scan(slices.Concat(l.fields(), []any{&key}, sealed.fields())...); err != nil {
			return l, err
		}
		l.Bookmark = bookmark(l.ID, key)
		r, err := sealed.resource(db, env, l.ID)
		if r.Current != nil {
			l.Value = mask.Presentable(r.Current.State)
		}
		return l, err
	}
	key, id := q.After.split(q.Descending)
	beyond, order := pg.Direction(q.Descending)
	page := ` ORDER BY key` + order + `, id` + order + ` LIMIT $10`
	// Each LIMIT 1 makes its subquery one probe of an index, however stale the statistics are.
	return pg.ListByIndex(ctx, db, "listing resources", scan, `
		(
			SELECT `+summaryColumns+`, sort_key AS key, `+sealedColumns("resources", "$12")+` FROM resources
			WHERE `+resourceMatches+` AND (sort_key, id)`+beyond+`($8, $9) AND (
				SELECT revision FROM renames WHERE environment = $1 AND resource = id AND revision > $11 ORDER BY revision LIMIT 1
			) IS NULL`+page+`
		) UNION ALL (
			SELECT `+summaryColumns+`, former_key AS key, `+sealedColumns("now", "$12")+` FROM (
				SELECT DISTINCT ON (resource) resource, former_key FROM renames
				WHERE environment = $1 AND revision > $11 ORDER BY resource, revision
			) renamed, LATERAL (SELECT * FROM resources WHERE environment = $1 AND id = resource LIMIT 1) now
			WHERE `+resourceMatches+` AND (former_key, resource)`+beyond+`($8, $9)`+page+`
		)`+page, q.args(env, key, id, q.Limit, revisionOrPresent(q.Revision), q.WithValues)...)
}

func resourcesAsOf(ctx context.Context, db *state.DB, env state.EnvironmentID, q ResourceQuery) ([]Listed, error) {
	scan := func(row pgx.CollectableRow) (Listed, error) {
		v, err := scanVersion(db, env)(row)
		return Listed{v.Summary(), v.Value, bookmark(v.Resource, pg.SortKey(v.Address))}, err
	}
	key, id := q.After.split(q.Descending)
	beyond, order := pg.Direction(q.Descending)
	return pg.ListByIndex(ctx, db, "listing resources", scan, `
		SELECT resource, revision, release, address, type, agent, created, action, cause, asked_in, `+sealedColumns("v", "$11")+` FROM versions v
		WHERE environment = $1 AND `+addressMatches+` AND ($4::text[] IS NULL OR agent LIKE ANY ($4)) AND $5 IN ('', type)
			AND sealed IS NOT NULL AND release <= $6 AND (sort_key, resource)`+beyond+`($8, $9)
			AND revision = (SELECT revision FROM `+lastVersion("v.resource", "release <= $6 AND revision <= $7")+` last)
		ORDER BY sort_key`+order+`, resource`+order+` LIMIT $10`,
		addressArgs(q.Address, env, q.Agent.Likes, pg.Clean(q.Type), q.Release, revisionOrPresent(q.Revision), key, id, q.Limit, q.WithValues)...)
}

// CountResources counts by status the resources that pass a filter.
func CountResources(ctx context.Context, db *state.DB, env state.EnvironmentID, f ResourceFilter) (map[model.Status]int, error) {
	return pg.One(ctx, db, "counting resources", nil, pgx.RowTo[map[model.Status]int], `
		SELECT coalesce(jsonb_object_agg(status, count), '{}')
		FROM (SELECT status, count(*) FROM resources WHERE `+resourceMatches+` GROUP BY status) counted`, f.args(env)...)
}

// Vertex is a resource with the instances and groups that it depends on.
type Vertex struct {
	Summary
	// Needs holds, for a resource that is no longer declared, what its object was deployed needing.
	Needs []model.Address
}

// Graph returns all of an environment's resources, by address, as of one moment.
func Graph(ctx context.Context, db *state.DB, env state.EnvironmentID) (graph []Vertex, err error) {
	// Skipping the other fields of a row is much quicker than decoding them.
	type edges struct {
		Needs []model.Address `json:"needs" cbor:"10,keyasint"`
	}
	scan := func(row pgx.CollectableRow) (v Vertex, err error) {
		var sealed []byte
		if err := row.Scan(append(v.fields(), &sealed)...); err != nil {
			return v, err
		}
		place := pg.Place("resources", env, string(v.ID))
		if v.Declared {
			stored, err := pg.UnsealValue[edges](db, sealed, place)
			v.Needs = stored.Needs
			return v, err
		}
		stored, err := pg.UnsealValue[model.Resource](db, sealed, place)
		if stored.Current != nil {
			v.Needs = pg.Column(stored.Current.Dependencies, func(edge model.Dependency) model.Address { return edge.On })
		}
		return v, err
	}
	var batch pgx.Batch
	pg.Collect(&batch, &graph, scan, `SELECT `+summaryColumns+`, sealed FROM resources WHERE environment = $1 ORDER BY sort_key, id`, env)
	err = pg.BulkSend(ctx, db, "reading the graph", &batch)
	return graph, err
}
