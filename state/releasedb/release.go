// Package releasedb stores what operators give an environment: releases with their files, provider
// builds, and requests. It also seals plans, which are kept by whoever made them.
package releasedb

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash/crc32"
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
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// releasePart is a piece of a release: its root folder, a run of entries of its manifest, or one
// variable. Parts are stored by content, so releases share the parts that did not change.
type releasePart struct {
	Root     string       `json:"root,omitempty"`
	Files    []model.File `json:"files,omitempty"`
	Variable string       `json:"variable,omitempty"`
	Value    model.Value  `json:"value,omitzero"`
}

// filesPerPart is an average. Whether a part ends at a file depends only on that file's path,
// so changing, adding or removing a file leaves the other parts as they were.
const filesPerPart = 16

// releaseMetadata is what a release's own row keeps sealed.
type releaseMetadata struct {
	Seed      []byte         `json:"seed"`
	Workspace string         `json:"workspace"`
	Approval  model.Approval `json:"approval"`

	MovedBack map[model.Address]model.Address `json:"moved_back,omitempty"`
	// Ephemeral has the names of the ephemeral variables that were given. Their values have a column of their own.
	Ephemeral     map[string]model.Value `json:"ephemeral,omitempty"`
	SeesGenerated bool                   `json:"sees_generated,omitempty"`
	Selection     model.Selection        `json:"selection,omitzero"`
}

func splitRelease(release model.Release) []releasePart {
	parts := []releasePart{{Root: release.Manifest.Root}}
	files, start := release.Manifest.Files, 0
	for i, file := range files {
		if i == len(files)-1 || crc32.ChecksumIEEE([]byte(file.Path))%filesPerPart == 0 {
			parts, start = append(parts, releasePart{Files: files[start : i+1]}), i+1
		}
	}
	for name, value := range release.Variables {
		parts = append(parts, releasePart{Variable: name, Value: value})
	}
	return parts
}

func releaseContents(db *state.DB, release model.Release) ([]contentdb.Content, error) {
	key := pg.Keys(db).Chain().Current()
	contents, err := pg.TryColumn(splitRelease(release), func(part releasePart) (contentdb.Content, error) {
		data, err := json.Marshal(part)
		return contentdb.New(db, key.Hash("release part", data), data), err
	})
	return contents, errors.Annotate(err, "encoding the release")
}

func joinRelease(release *model.Release, parts []releasePart) {
	for _, part := range parts {
		release.Manifest.Root += part.Root
		release.Manifest.Files = append(release.Manifest.Files, part.Files...)
		if part.Variable != "" {
			if release.Variables == nil {
				release.Variables = map[string]model.Value{}
			}
			release.Variables[part.Variable] = part.Value
		}
	}
	slices.SortFunc(release.Manifest.Files, func(a, b model.File) int { return strings.Compare(a.Path, b.Path) })
}

// metadataPlace binds the seal of a release's row to the set of its parts. A
// release that had lost a part would declare fewer resources, and so destroy
// them. This way such a release cannot be read at all.
func metadataPlace(env state.EnvironmentID, number int, parts [][]byte) seal.Place {
	sum := sha256.Sum256(bytes.Join(slices.SortedFunc(slices.Values(parts), bytes.Compare), nil))
	return append(pg.Place("releases", env, strconv.Itoa(number)), hex.EncodeToString(sum[:]))
}

func ephemeralPlace(env state.EnvironmentID, number int) seal.Place {
	return append(pg.Place("releases", env, strconv.Itoa(number)), "ephemeral")
}

// Base names the newest release and state import that a plan took into account.
type Base struct {
	Release int   `json:"release"`
	Import  int64 `json:"import"`
}

// BaseOf returns what a plan that is made now is based on.
func BaseOf(e state.Environment) Base { return Base{e.LastRelease, e.LastImport} }

// Check is state.ErrStale unless the environment still stands at b.
func (b Base) Check(now Base) error {
	switch {
	case now.Release != b.Release:
		return errkind.Errorf(state.ErrStale, "the plan is out of date: release %d came after it was made; make a new plan", now.Release)
	case now.Import != b.Import:
		return errkind.Errorf(state.ErrStale, "the plan is out of date: state was imported after it was made; make a new plan")
	}
	return nil
}

// AddRelease commits a release, whose files must be stored, under the next number.
// It returns that, and the position after which the release's actions will stand.
// If base is set and the environment has moved on from it, it is state.ErrStale.
// It brings no clearance; see AddChange.
func AddRelease(ctx context.Context, db *state.DB, env state.EnvironmentID, release model.Release, base *Base) (number int, from state.Position, err error) {
	return addRelease(ctx, db, env, Change{Release: &release, Base: base}, state.Clearance{})
}

func addRelease(ctx context.Context, db *state.DB, env state.EnvironmentID, c Change, clearance state.Clearance) (number int, from state.Position, err error) {
	release, base := *c.Release, c.Base
	contents, err := releaseContents(db, release)
	if err != nil {
		return 0, 0, err
	}
	hashes := pg.Column(contents, func(c contentdb.Content) []byte { return c.Hash })
	used := contentdb.FileHashes(db, pg.Column(release.Manifest.Files, func(f model.File) string { return f.SHA256 }))

	err = pg.Call(ctx, db, "saving the release", func(ctx context.Context) error {
		return pgx.BeginFunc(ctx, pg.Pool(db), func(tx pgx.Tx) error {
			// The content is stored before the environment's row is locked, so that
			// the scheduler's commits do not wait for it.
			var first, second pgx.Batch
			var lastImport int64
			var missing int
			contentdb.Lock(&first)
			contentdb.Store(&first, env, contents)
			contentdb.Keep(&first, env, slices.Concat(hashes, used))
			pg.First(&first, &missing, pgx.ErrNoRows, pgx.RowTo[int],
				`SELECT count(*) FROM (`+contentdb.MissingFiles+`) missing`, env, used, len(release.Manifest.Files))
			state.QueueRules(&first, env, state.ActRelease, clearance)
			first.Queue(`
				UPDATE environments SET last_release = last_release + 1 WHERE id = $1
				RETURNING last_release, last_import, last_position`, env).
				QueryRow(func(row pgx.Row) error { return row.Scan(&number, &lastImport, &from) })
			if err := tx.SendBatch(ctx, &first).Close(); errors.Is(err, pgx.ErrNoRows) {
				return state.ErrEnvironmentGone
			} else if err != nil {
				return err
			}
			if missing > 0 {
				return errkind.Invalidf("a file of the release is not stored; upload it again")
			}
			if base != nil {
				if err := base.Check(Base{number - 1, lastImport}); err != nil {
					return err
				}
			}
			if err := queueRelease(db, &second, env, number, release, hashes); err != nil {
				return err
			}
			recordOrigin(&second, env, number, release)
			queueCommit(&second, env, number, c)
			return tx.SendBatch(ctx, &second).Close()
		})
	})
	return number, from, err
}

// queueRelease queues the insertion of a release's row, given the hashes of its stored parts, and wakes its scheduler.
func queueRelease(db *state.DB, batch *pgx.Batch, env state.EnvironmentID, number int, release model.Release, parts [][]byte) error {
	metadata := releaseMetadata{
		Seed: release.Seed, Workspace: release.Workspace, Approval: release.Approval, MovedBack: release.MovedBack,
		Ephemeral: release.WithoutEphemeralValues().Ephemeral, SeesGenerated: release.SeesGenerated, Selection: release.Selection,
	}
	sealed, err := pg.SealJSON(db, metadata, metadataPlace(env, number, parts))
	var ephemeral []byte
	if err == nil && len(release.Ephemeral) > 0 {
		ephemeral, err = pg.SealJSON(db, release.Ephemeral, ephemeralPlace(env, number))
	}
	batch.Queue(`
		WITH ended AS (
			UPDATE release_parts SET until = $2 WHERE environment = $1 AND until IS NULL AND content <> ALL ($3)
		), begun AS (
			INSERT INTO release_parts (environment, since, content) SELECT $1, $2, unnest($3::bytea[]) ON CONFLICT DO NOTHING
		), erased AS (
			UPDATE releases SET sealed_ephemeral = NULL WHERE environment = $1 AND sealed_ephemeral IS NOT NULL
		), added AS (
			INSERT INTO releases (environment, number, created, author, message, providers, sealed, sealed_ephemeral)
			VALUES ($1, $2, $4, $5, $6, coalesce($7::jsonb, 'null'), $8, $10)
		)
		SELECT pg_notify('reeve', $9)`,
		env, number, parts, pg.Clamp(release.Created), pg.Clean(release.Author), pg.Clean(release.Message), release.Providers,
		sealed, topic.Releases(env), ephemeral)
	return err
}

// LatestRelease returns the newest release, or errors.NotFound before the first.
func LatestRelease(ctx context.Context, db *state.DB, env state.EnvironmentID) (model.Release, error) {
	return pg.One(ctx, db, "reading the newest release", errkind.Errorf(errors.NotFound, "the environment has no release yet"), scanRelease(db, env), `
		SELECT `+releaseColumns+` FROM (SELECT * FROM releases WHERE environment = $1 ORDER BY number DESC LIMIT 1) newest, (
			SELECT `+partColumns+` FROM release_parts WHERE environment = $1 AND until IS NULL
		) parts`, env)
}

// GetRelease returns a release, or errors.NotFound.
func GetRelease(ctx context.Context, db *state.DB, env state.EnvironmentID, number int) (model.Release, error) {
	return pg.One(ctx, db, "reading the release", errNoRelease(number), scanRelease(db, env), `
		SELECT `+releaseColumns+` FROM releases, (
			SELECT `+partColumns+` FROM release_parts WHERE environment = $1 AND int8range(since, until) @> $2::bigint
		) parts WHERE environment = $1 AND number = $2`, env, number)
}

func errNoRelease(number int) error {
	return errkind.Errorf(errors.NotFound, "there is no release %d", number)
}

const (
	releaseColumns = `number, created, author, message, providers, sealed, sealed_ephemeral, parts.hashes, parts.contents`
	partColumns    = `array_agg(content) AS hashes, array_agg((SELECT sealed FROM contents WHERE hash = content)) AS contents`
)

func scanRelease(db *state.DB, env state.EnvironmentID) pgx.RowToFunc[model.Release] {
	return func(row pgx.CollectableRow) (r model.Release, err error) {
		var sealed, ephemeral []byte
		var hashes, contents [][]byte
		if err := row.Scan(&r.Number, &r.Created, &r.Author, &r.Message, &r.Providers, &sealed, &ephemeral, &hashes, &contents); err != nil {
			return r, err
		}
		parts := make([]releasePart, len(hashes))
		for i, hash := range hashes {
			if parts[i], err = pg.UnsealValue[releasePart](db, contents[i], contentdb.Place(hash)); err != nil {
				return r, err
			}
		}
		joinRelease(&r, parts)
		terms, err := pg.UnsealValue[releaseMetadata](db, sealed, metadataPlace(env, r.Number, hashes))
		r.Created, r.Seed, r.Workspace, r.Approval, r.MovedBack = r.Created.UTC(), terms.Seed, terms.Workspace, terms.Approval, terms.MovedBack
		r.Ephemeral, r.SeesGenerated, r.Selection = terms.Ephemeral, terms.SeesGenerated, terms.Selection
		if err == nil && ephemeral != nil {
			r.Ephemeral, err = pg.UnsealValue[map[string]model.Value](db, ephemeral, ephemeralPlace(env, r.Number))
		}
		return r, err
	}
}

// ReleaseState is the status of a release, with its environment as it stood at the same moment.
type ReleaseState struct {
	Environment state.Environment
	Status      model.ReleaseStatus
	Reason      string
}

// GetReleaseState returns where a release stands, or errors.NotFound.
func GetReleaseState(ctx context.Context, db *state.DB, env state.EnvironmentID, number int) (ReleaseState, error) {
	scan := func(row pgx.CollectableRow) (s ReleaseState, err error) {
		err = row.Scan(append(s.Environment.ScanTargets(), &s.Status, &s.Reason)...)
		return s, err
	}
	return pg.OneByKey(ctx, db, "reading the release's status", errNoRelease(number), scan, `
		SELECT `+pg.EnvironmentColumns+`, r.status, r.reason
		FROM environments e JOIN releases r ON r.environment = e.id WHERE e.id = $1 AND r.number = $2`, env, number)
}

// recordOrigin queues the note that a release was made from a checkpoint, if it was.
func recordOrigin(batch *pgx.Batch, env state.EnvironmentID, number int, release model.Release) {
	if release.Checkpoint != "" {
		batch.Queue(`
			INSERT INTO checkpoint_releases (environment, release, checkpoint, environment_name, author, position)
			SELECT id, $2, $3, name, $4, last_position FROM environments WHERE id = $1`, env, number, release.Checkpoint, pg.Clean(release.Author))
	}
}

// ReleaseSummary is the part of a release that is stored unsealed, for lists.
type ReleaseSummary struct {
	Number          int
	Created         time.Time
	Author, Message string
	Status          model.ReleaseStatus
	Reason          string
	// These are as in Commit, and empty unless the release came from a source.
	Commit, CommitAuthor string
}

const releaseSummaryColumns = `number, created, author, message, status, reason, commit_id, commit_author`

// ReleaseQuery asks for one page of releases, by number.
type ReleaseQuery struct {
	Status    model.ReleaseStatus
	Author    string
	Ascending bool
	After     int // the last number of the page before, or 0
	Limit     int
}

// Releases lists releases, by default newest first.
func Releases(ctx context.Context, db *state.DB, env state.EnvironmentID, q ReleaseQuery) ([]ReleaseSummary, error) {
	beyond, order := pg.Direction(!q.Ascending)
	return pg.List(ctx, db, "listing releases", pgx.RowToStructByPos[ReleaseSummary], `
		SELECT `+releaseSummaryColumns+` FROM releases
		WHERE environment = $1 AND $2 IN ('', status) AND $3 IN ('', author) AND ($4::bigint = 0 OR number`+beyond+`$4)
		ORDER BY number`+order+` LIMIT $5`, env, pg.Clean(q.Status), pg.Clean(q.Author), q.After, q.Limit)
}

// GetReleaseSummary returns one release's summary, or errors.NotFound.
func GetReleaseSummary(ctx context.Context, db *state.DB, env state.EnvironmentID, number int) (ReleaseSummary, error) {
	return pg.One(ctx, db, "reading the release", errNoRelease(number), pgx.RowToStructByPos[ReleaseSummary],
		`SELECT `+releaseSummaryColumns+` FROM releases WHERE environment = $1 AND number = $2`, env, number)
}
