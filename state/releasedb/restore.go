package releasedb

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
)

// QueueRestore queues the storing of a checkpoint's provider builds and of its release. The
// release keeps its number, since the restored resources refer to that. Its large files must be stored.
func QueueRestore(db *state.DB, batch *pgx.Batch, env state.EnvironmentID, from checkpoint.Environment) error {
	for _, build := range from.Builds {
		schema, err := json.Marshal(build.Schema)
		if err != nil {
			return errors.Annotatef(err, "encoding the schema of %s", build.Source)
		}
		batch.Queue(`INSERT INTO builds (environment, source, build, version, schema) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
			env, pg.Clip(string(build.Source)), pg.Clip(build.Build), pg.Clean(build.Version), pg.Pack(schema))
	}
	release := from.Release
	if release.Number == 0 {
		return nil
	}
	contents, err := releaseContents(db, release)
	if err != nil {
		return err
	}
	parts := pg.Column(contents, func(c contentdb.Content) []byte { return c.Hash })
	for sum, file := range from.Files {
		contents = append(contents, contentdb.New(db, contentdb.FileHash(db, sum), file))
	}
	contentdb.Store(batch, env, contents)
	large := contentdb.FileHashes(db, slices.Collect(maps.Keys(from.Large)))
	contentdb.Keep(batch, env, append(large, pg.Column(contents, func(c contentdb.Content) []byte { return c.Hash })...))
	return queueRelease(db, batch, env, release.Number, release, parts)
}
