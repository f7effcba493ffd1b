package resourcedb

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// Version is a stored version of a resource, sensitive values included.
type Version struct {
	model.Version
	Revision int64 // of its commit
	// Cause is that of its action. It is empty if it had none, or if that is not known.
	Cause model.Cause
	// AskedIn is the release that asked for it, if that is an earlier one than Release, and otherwise 0.
	AskedIn int

	detached bool // the texts of its value are stored apart
}

// Summary returns the version as a row of a list. It has no status.
func (v Version) Summary() Summary {
	return Summary{ID: v.Resource, Address: v.Address, Type: v.Type, Agent: v.Agent, Release: v.Release}
}

func versionPlace(env state.EnvironmentID, v *model.Version) seal.Place {
	return append(pg.Place("versions", env, string(v.Resource)), strconv.Itoa(v.Release))
}

func (s *commitStatement) versions(c *model.Commit) {
	rows := pg.LastOfEach(c.Versions, func(v *model.Version) model.ResourceID { return v.Resource })
	if len(rows) == 0 {
		return
	}
	actions := make(map[model.ActionID]*model.Action, len(c.Ended))
	for i := range c.Ended {
		actions[c.Ended[i].ID] = &c.Ended[i]
	}
	actionOf := func(v *model.Version) *model.Action { return cmp.Or(actions[v.Action], &model.Action{}) }
	sealed, hashes := sealColumn(rows, s.sealVersion)
	s.Add(`, versioned AS (
		INSERT INTO versions (environment, revision, resource, release, address, sort_key, type, agent, created, action, cause, asked_in, sealed, texts)
		SELECT env, revision, unnest(@v_resource::uuid[]), unnest(@v_release::bigint[]), unnest(@v_address::text[]),
			unnest(@v_sort_key::bytea[]), unnest(@v_type::text[]), unnest(@v_agent::text[]), unnest(@v_created::timestamptz[]),
			unnest(@v_action::text[]), unnest(@v_cause::text[]), unnest(@v_asked_in::bigint[]), unnest(@v_sealed::bytea[]),
			`+unnestHashes("v_texts")+`
		FROM fence
	)`, pgx.NamedArgs{
		"v_resource": pg.Encode(&s.Statement, rows, func(v *model.Version) ([16]byte, error) { return pg.ParseID(v.Resource) }),
		"v_release":  pg.Column(rows, func(v *model.Version) int64 { return int64(v.Release) }),
		"v_address":  pg.Column(rows, func(v *model.Version) string { return pg.Clean(v.Address) }),
		"v_sort_key": pg.Column(rows, func(v *model.Version) []byte { return pg.SortKey(v.Address) }),
		"v_type":     pg.Column(rows, func(v *model.Version) string { return pg.Clean(v.Type) }),
		"v_agent":    pg.Column(rows, func(v *model.Version) string { return pg.Clean(v.Agent) }),
		"v_created":  pg.Column(rows, func(v *model.Version) time.Time { return pg.Clamp(v.Time) }),
		"v_action":   pg.Column(rows, func(v *model.Version) string { return pg.Clean(v.Action) }),
		"v_cause":    pg.Column(rows, func(v *model.Version) string { return pg.Clean(actionOf(v).Cause) }),
		"v_asked_in": pg.Column(rows, func(v *model.Version) int64 {
			if a := actionOf(v); a.Release < v.Release && (a.Cause == model.CauseRelease || a.Cause == model.CauseEvent) {
				return int64(a.Release)
			}
			return 0
		}),
		"v_sealed": sealed,
		"v_texts":  hashes,
	})
}

// versionColumns selects a version from a table or a subquery. Where an outer join found none, it is the zero Version.
func versionColumns(of string) string {
	return strings.ReplaceAll(`coalesce(?.resource::text, ''), coalesce(?.revision, 0), coalesce(?.release, 0), coalesce(?.address, ''),
		coalesce(?.type, ''), coalesce(?.agent, ''), ?.created, coalesce(?.action, ''), coalesce(?.cause, ''),
		coalesce(?.asked_in, 0), `, "?", of) + sealedColumns(of, "true")
}

// fields returns where versionColumns are scanned to.
func (v *Version) fields(sealed *sealedRow) []any {
	return append([]any{(*string)(&v.Resource), &v.Revision, &v.Release, &v.Address, &v.Type, &v.Agent, (*pg.OptionalTime)(&v.Time), &v.Action, &v.Cause, &v.AskedIn},
		sealed.fields()...)
}

func (v *Version) unseal(db *state.DB, env state.EnvironmentID, sealed sealedRow) (err error) {
	v.detached = len(sealed.texts) > 0
	v.Value, err = sealed.value(db, env, &v.Version)
	return err
}

func scanVersion(db *state.DB, env state.EnvironmentID) pgx.RowToFunc[Version] {
	return func(row pgx.CollectableRow) (v Version, err error) {
		var sealed sealedRow
		if err = row.Scan(v.fields(&sealed)...); err == nil {
			err = v.unseal(db, env, sealed)
		}
		return v, err
	}
}

// lastVersion is a subquery for the newest version of a resource that meets a condition.
func lastVersion(resource, condition string) string {
	return `(SELECT * FROM versions WHERE environment = $1 AND resource = ` + resource + ` AND ` + condition +
		` ORDER BY revision DESC LIMIT 1)`
}

// LastObjects returns the last version with an object of each of these resources that ever had one.
func LastObjects(ctx context.Context, db *state.DB, env state.EnvironmentID, resources []model.ResourceID) ([]Version, error) {
	return pg.List(ctx, db, "reading the resources' objects", scanVersion(db, env), `
		SELECT `+versionColumns("v")+` FROM (SELECT DISTINCT unnest($2::uuid[])) asked (id),
		LATERAL `+lastVersion("asked.id", "sealed IS NOT NULL")+` v`, env, pg.Column(resources, pg.Clean))
}

// VersionAsOf returns the object that was at an address at the end of a release, or errors.NotFound.
func VersionAsOf(ctx context.Context, db *state.DB, env state.EnvironmentID, address model.Address, release int) (Version, error) {
	return pg.One(ctx, db, "reading the resource",
		errkind.Errorf(errors.NotFound, "there was no object at %s as of release %d", address, release), scanVersion(db, env), `
		SELECT `+versionColumns("v")+` FROM (SELECT DISTINCT resource FROM versions WHERE environment = $1 AND sort_key = $2) had,
		LATERAL `+lastVersion("had.resource", "release <= $3")+` v
		WHERE v.sort_key = $2 AND v.sealed IS NOT NULL ORDER BY v.revision DESC LIMIT 1`, env, pg.SortKey(address), release)
}

// MovedSince maps the address of each resource that has moved since a release to the one that its object had then.
func MovedSince(ctx context.Context, db *state.DB, env state.EnvironmentID, release int) (map[model.Address]model.Address, error) {
	return pg.Map[model.Address, model.Address](ctx, db, "looking for resources that have moved", `
		SELECT r.address, v.address FROM resources r, LATERAL `+lastVersion("r.id", "release <= $2")+` v
		WHERE r.environment = $1 AND r.id IN (SELECT resource FROM renames WHERE environment = $1)
			AND v.sealed IS NOT NULL AND v.address <> r.address`, env, release)
}

// ResourcesOfAddress returns the resources whose history is shown for an address:
// the one that is there now, and those that were removed there. If there are none,
// it returns the last resource that moved away from it.
func ResourcesOfAddress(ctx context.Context, db *state.DB, env state.EnvironmentID, address model.Address) ([]model.ResourceID, error) {
	return pg.List(ctx, db, "looking for the resource's history", pgx.RowTo[model.ResourceID], `
		WITH had AS (SELECT resource, max(revision) AS revision FROM versions WHERE environment = $1 AND sort_key = $2 GROUP BY 1),
		stayed AS (
			SELECT id FROM resources WHERE environment = $1 AND sort_key = $2
			UNION SELECT had.resource FROM had, LATERAL `+lastVersion("had.resource", "true")+` v WHERE v.sort_key = $2
		)
		SELECT id::text FROM stayed UNION ALL (SELECT resource::text FROM had WHERE NOT EXISTS (TABLE stayed) ORDER BY revision DESC LIMIT 1)`,
		env, pg.SortKey(address))
}

// VersionPair is two versions of one resource. Either is zero where there is none.
type VersionPair struct {
	Before, After Version
	// NextRelease is the release of the version that followed After, or nil. Only History sets it.
	NextRelease *int
}

func scanVersionPair(db *state.DB, env state.EnvironmentID) pgx.RowToFunc[VersionPair] {
	return func(row pgx.CollectableRow) (s VersionPair, err error) {
		var before, after sealedRow
		if err = row.Scan(slices.Concat(s.Before.fields(&before), s.After.fields(&after), []any{&s.NextRelease})...); err == nil {
			err = cmp.Or(s.Before.unseal(db, env, before), s.After.unseal(db, env, after))
		}
		return s, err
	}
}

// HistoryQuery asks for one page of the versions of some resources.
type HistoryQuery struct {
	Resources []model.ResourceID
	// The Revision and Resource of the last version of the page before; zero for the first.
	AfterRevision int64
	AfterResource model.ResourceID
	Limit         int
}

// History lists versions, newest first, each with the one before it.
func History(ctx context.Context, db *state.DB, env state.EnvironmentID, q HistoryQuery) ([]VersionPair, error) {
	id, _ := pg.ParseID(q.AfterResource) // zero on the first page
	return pg.List(ctx, db, "reading the resource's history", scanVersionPair(db, env), `
		SELECT `+versionColumns("earlier")+`, `+versionColumns("v")+`, (
			SELECT release FROM versions WHERE environment = $1 AND resource = v.resource AND revision > v.revision
			ORDER BY revision LIMIT 1)
		FROM (
			SELECT * FROM versions WHERE environment = $1 AND resource = ANY ($2::uuid[]) AND (revision, resource) < ($3, $4)
			ORDER BY revision DESC, resource DESC LIMIT $5
		) v LEFT JOIN LATERAL `+lastVersion("v.resource", "revision < v.revision")+` earlier ON true
		ORDER BY v.revision DESC, v.resource DESC`, env, pg.Column(q.Resources, pg.Clean), revisionOrPresent(q.AfterRevision), id, q.Limit)
}

// BetweenQuery asks for one page of what lies between two releases.
type BetweenQuery struct {
	From, To int   // From is not the later one
	Revision int64 // as in ResourceQuery; later versions do not count
	After    Bookmark
	Limit    int
}

// Bookmark returns the pair's place in the list of VersionsBetween.
func (s VersionPair) Bookmark() Bookmark {
	return bookmark(s.After.Resource, pg.SortKey(s.After.Address))
}

// VersionsBetween lists, by address, each resource that changed between
// two releases, with its version at the end of each.
func VersionsBetween(ctx context.Context, db *state.DB, env state.EnvironmentID, q BetweenQuery) ([]VersionPair, error) {
	key, id := q.After.split(false)
	return pg.ListByIndex(ctx, db, "comparing the releases", scanVersionPair(db, env), `
		SELECT `+versionColumns("earlier")+`, `+versionColumns("v")+`, NULL::bigint FROM (
			SELECT * FROM versions v WHERE environment = $1 AND release > $2 AND release <= $3 AND (sort_key, resource) > ($5, $6)
				AND revision = (SELECT revision FROM `+lastVersion("v.resource", "release <= $3 AND revision <= $4")+` last)
			ORDER BY sort_key, resource LIMIT $7
		) v LEFT JOIN LATERAL `+lastVersion("v.resource", "release <= $2")+` earlier ON true
		ORDER BY v.sort_key, v.resource`, env, q.From, q.To, revisionOrPresent(q.Revision), key, id, q.Limit)
}

// DestroyedOn returns those of some resources whose object on an agent is known to be destroyed.
// It goes by the versions, which are never purged. It leaves out a resource that was only
// forgotten, an unknown one, and one that the agent may be creating again.
func DestroyedOn(ctx context.Context, db *state.DB, env state.EnvironmentID, agent string, ids []model.ResourceID) ([]model.ResourceID, error) {
	asked := wellFormed(ids)
	if len(asked) == 0 {
		return nil, nil
	}
	// "there" is the resource's last version on the agent, and "after" is the next one, which says how the
	// object left. If that has no action, the object was only forgotten. If the resource moved to another
	// agent, the old object is known to be destroyed once the resource is deployed.
	return pg.List(ctx, db, "looking for destroyed resources", pgx.RowTo[model.ResourceID], `
		SELECT asked.id::text FROM unnest($3::text[]::uuid[]) asked (id),
		LATERAL (
			SELECT max(revision) AS revision FROM versions
			WHERE environment = $1 AND resource = asked.id AND agent = $2 AND sealed IS NOT NULL
		) there,
		LATERAL (
			SELECT action, sealed IS NULL AS gone FROM versions
			WHERE environment = $1 AND resource = asked.id AND revision > there.revision ORDER BY revision LIMIT 1
		) after
		WHERE after.action <> ''
			AND (after.gone OR NOT EXISTS (SELECT FROM resources r WHERE r.environment = $1 AND r.id = asked.id AND r.status <> 'deployed'))
			AND NOT EXISTS (
				SELECT FROM actions a WHERE a.environment = $1 AND a.end_position IS NULL AND a.resource = asked.id AND a.agent = $2)`,
		env, pg.Clean(agent), asked)
}
