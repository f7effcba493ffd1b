package state

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/hashicorp/go-version"
	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// buildKey includes the environment, since one's agents are not trusted by another.
type buildKey struct {
	env    EnvironmentID
	source model.ProviderSource
	build  string
}

// AddBuild stores a provider build. A known one keeps its schema, and so needs none;
// it only takes on the version under which it was seen last. It is ErrDeposed unless this
// process owns the environment.
func (db *DB) AddBuild(ctx context.Context, env EnvironmentID, build model.ProviderBuild) error {
	var schema []byte
	if build.Schema != nil {
		data, err := json.Marshal(build.Schema)
		if err != nil {
			return errors.Annotatef(err, "encoding the schema of %s", build.Source)
		}
		schema = pack(data)
	}
	source, hash := clip(string(build.Source)), clip(build.Build)
	var owned, stored []bool
	var batch pgx.Batch
	collect(&batch, &owned, pgx.RowTo[bool], `
		WITH fence AS (`+stillOwned(`$1`, `$7`)+`), added AS (
			INSERT INTO builds (environment, source, build, version, schema)
			SELECT id, $2, $3, $4, $5 FROM fence WHERE $5::bytea IS NOT NULL
			ON CONFLICT DO NOTHING RETURNING 1
		), renamed AS (
			UPDATE builds SET version = $4 WHERE (environment, source, build) = ($1, $2, $3) AND version <> $4
			AND EXISTS (TABLE fence) RETURNING 1
		)
		SELECT EXISTS (TABLE fence) FROM (SELECT CASE WHEN EXISTS (TABLE added UNION ALL TABLE renamed) THEN pg_notify('reeve', $6)::text END) told`,
		env, source, hash, clean(build.Version), schema, env.controlsTopic(), db.member.process)
	collect(&batch, &stored, pgx.RowTo[bool],
		`SELECT true FROM builds WHERE (environment, source, build) = ($1, $2, $3)`, env, source, hash)
	switch err := db.send(ctx, "storing the schema of "+source, &batch); {
	case err != nil:
		return err
	case !owned[0]:
		return ErrDeposed
	case len(stored) == 0:
		return failure(errors.NotValid, "the build %s of %s is new, and came without a schema", hash, source)
	}
	return nil
}

// Builds returns the known builds of a provider without their schemas: the newest
// version first, and within a version the one that was added last.
func (db *DB) Builds(ctx context.Context, env EnvironmentID, source model.ProviderSource) ([]model.ProviderBuild, error) {
	scan := func(row pgx.CollectableRow) (model.ProviderBuild, error) {
		build := model.ProviderBuild{Source: source}
		err := row.Scan(&build.Version, &build.Build)
		return build, err
	}
	builds, err := list(ctx, db, "listing provider builds", scan,
		`SELECT version, build FROM builds WHERE environment = $1 AND source = $2 ORDER BY created DESC`, env, clip(string(source)))
	slices.SortStableFunc(builds, func(a, b model.ProviderBuild) int { return compareVersions(b.Version, a.Version) })
	return builds, err
}

// compareVersions puts what is no version before all that are.
func compareVersions(a, b string) int {
	x, errX := version.NewVersion(a)
	y, errY := version.NewVersion(b)
	switch {
	case errX == nil && errY == nil:
		return x.Compare(y)
	case errX == nil:
		return 1
	case errY == nil:
		return -1
	}
	return 0
}

// Build returns a build with its schema, or errors.NotFound. The schema is shared,
// and must not be changed.
func (db *DB) Build(ctx context.Context, env EnvironmentID, source model.ProviderSource, build string) (model.ProviderBuild, error) {
	key := buildKey{env, source, build}
	schema, cached := db.schemas.get(key)
	scan := func(row pgx.CollectableRow) (model.ProviderBuild, error) {
		found := model.ProviderBuild{Source: source, Build: build, Schema: schema}
		var packed []byte
		if err := row.Scan(&found.Version, &packed); err != nil || cached {
			return found, err
		}
		data, err := unpack(packed)
		if err == nil {
			err = json.Unmarshal(data, &found.Schema)
		}
		if err == nil {
			db.schemas.put(key, found.Schema, len(data))
		}
		return found, err
	}
	return one(ctx, db, "reading the schema of "+string(source),
		failure(errors.NotFound, "the build %s of %s is not known", build, source), scan,
		`SELECT version, CASE WHEN NOT $4 THEN schema END FROM builds WHERE (environment, source, build) = ($1, $2, $3)`,
		env, clip(string(source)), clip(build), cached)
}
