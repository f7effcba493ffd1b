package releasedb

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"sync"

	"github.com/hashicorp/go-version"
	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// buildKey includes the environment, since a schema that one
// environment's agent sent must not be used for another.
type buildKey struct {
	env    state.EnvironmentID
	source model.ProviderSource
	build  string
}

// AddBuild stores a provider build. For a build that is already stored, the
// schema may be left out, and only the version is updated. It is
// state.ErrDeposed unless this process owns the environment.
func AddBuild(ctx context.Context, db *state.DB, env state.EnvironmentID, build model.ProviderBuild) error {
	var schema []byte
	if build.Schema != nil {
		data, err := json.Marshal(build.Schema)
		if err != nil {
			return errors.Annotatef(err, "encoding the schema of %s", build.Source)
		}
		schema = pg.Pack(data)
	}
	source, hash := pg.Clip(string(build.Source)), pg.Clip(build.Build)
	var batch pgx.Batch
	pg.Need(&batch, state.ErrDeposed, `
		WITH fence AS (`+pg.StillOwned(`$1`, `$7`)+`), added AS (
			INSERT INTO builds (environment, source, build, version, schema)
			SELECT id, $2, $3, $4, $5 FROM fence WHERE $5::bytea IS NOT NULL
			ON CONFLICT DO NOTHING RETURNING 1
		), renamed AS (
			UPDATE builds SET version = $4 WHERE (environment, source, build) = ($1, $2, $3) AND version <> $4
			AND EXISTS (TABLE fence) RETURNING 1
		)
		SELECT CASE WHEN EXISTS (TABLE added UNION ALL TABLE renamed) THEN pg_notify('reeve', $6)::text END FROM fence`,
		env, source, hash, pg.Clean(build.Version), schema, topic.Controls(env), pg.Process(db))
	pg.Need(&batch, errkind.Invalidf("the build %s of %s is new, and came without a schema", hash, source),
		`SELECT FROM builds WHERE (environment, source, build) = ($1, $2, $3)`, env, source, hash)
	return pg.Send(ctx, db, "storing the schema of "+source, &batch)
}

// Builds returns the known builds of a provider without their schemas: the newest
// version first, and within a version the one that was added last.
func Builds(ctx context.Context, db *state.DB, env state.EnvironmentID, source model.ProviderSource) ([]model.ProviderBuild, error) {
	builds, err := pg.List(ctx, db, "listing provider builds", pgx.RowToStructByNameLax[model.ProviderBuild],
		`SELECT source, version, build FROM builds WHERE environment = $1 AND source = $2 ORDER BY created DESC`, env, pg.Clip(string(source)))
	slices.SortStableFunc(builds, func(a, b model.ProviderBuild) int { return versionOf(b).Compare(versionOf(a)) })
	return builds, err
}

// versionOf takes a text that is not a valid version for the lowest one.
func versionOf(build model.ProviderBuild) *version.Version {
	parsed, _ := version.NewVersion(build.Version) // nil if it is not valid
	return cmp.Or(parsed, lowestVersion)
}

var lowestVersion = version.Must(version.NewVersion("0.0.0-0"))

// LoadBuilds puts the builds that a release was made with into a map.
func LoadBuilds(ctx context.Context, db *state.DB, env state.EnvironmentID, release model.Release, into map[model.ProviderSource]model.ProviderBuild) (err error) {
	for source, build := range release.Providers {
		if into[source], err = GetBuild(ctx, db, env, source, build); err != nil {
			return err
		}
	}
	return nil
}

// GetBuild returns a build with its schema, or errors.NotFound. The schema is shared,
// and must not be changed.
func GetBuild(ctx context.Context, db *state.DB, env state.EnvironmentID, source model.ProviderSource, build string) (model.ProviderBuild, error) {
	key := buildKey{env, source, build}
	sum, _ := pg.PerDB[schemaSums](db).get(key)
	schema, cached := pg.PerDB[schemaCache](db).get(sum)
	scan := func(row pgx.CollectableRow) (model.ProviderBuild, error) {
		found := model.ProviderBuild{Source: source, Build: build, Schema: schema}
		var packed []byte
		if err := row.Scan(&found.Version, &packed); err != nil || cached {
			return found, err
		}
		sum := sha256.Sum256(packed)
		pg.PerDB[schemaSums](db).put(key, sum, 0)
		var err error
		found.Schema, err = sharedSchema(db, sum, packed)
		return found, err
	}
	return pg.One(ctx, db, "reading the schema of "+string(source),
		errkind.Errorf(errors.NotFound, "the build %s of %s is not known", build, source), scan,
		`SELECT version, CASE WHEN NOT $4 THEN schema END FROM builds WHERE (environment, source, build) = ($1, $2, $3)`,
		env, pg.Clip(string(source)), pg.Clip(build), cached)
}

// parsingSchema is held while one is parsed. After a restart, many environments ask for the same at once.
var parsingSchema sync.Mutex

// sharedSchema returns the one copy of a stored schema that has a SHA-256.
func sharedSchema(db *state.DB, sum [sha256.Size]byte, packed []byte) (*model.ProviderSchema, error) {
	parsingSchema.Lock()
	defer parsingSchema.Unlock()
	if schema, ok := pg.PerDB[schemaCache](db).get(sum); ok {
		return schema, nil
	}
	data, err := pg.Unpack(packed)
	if err != nil {
		return nil, err
	}
	schema, err := model.ParseProviderSchema(data)
	if err == nil {
		pg.PerDB[schemaCache](db).put(sum, schema, len(data))
	}
	return schema, err
}
