package state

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

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
)

// releasePart is a piece of a release that is stored by content: its root folder, a
// stretch of its files, or one variable.
type releasePart struct {
	Root     string       `json:"root,omitempty"`
	Files    []model.File `json:"files,omitempty"`
	Variable string       `json:"variable,omitempty"`
	Value    model.Value  `json:"value,omitzero"`
}

// filesPerPart is an average. Whether a stretch ends at a file depends on its path
// alone, so a changed, added or removed file leaves the other stretches as they were.
const filesPerPart = 16

// releaseTerms is what a release's own row keeps sealed.
type releaseTerms struct {
	Seed      []byte         `json:"seed"`
	Workspace string         `json:"workspace"`
	Approval  model.Approval `json:"approval"`

	MovedBack map[model.Address]model.Address `json:"moved_back,omitempty"`
}

func termsOf(r model.Release) releaseTerms {
	return releaseTerms{r.Seed, r.Workspace, r.Approval, r.MovedBack}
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

func (db *DB) releaseContents(release model.Release) ([]content, error) {
	key := db.keys.chain().Current()
	contents, err := tryColumn(splitRelease(release), func(part releasePart) (content, error) {
		data, err := json.Marshal(part)
		return db.newContent(key.Hash("release part", data), data), err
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

// termsPlace binds a release's row to its set of parts. One that had lost a part would
// declare less, and so destroy; this way it cannot be read at all.
func termsPlace(env EnvironmentID, number int, parts [][]byte) seal.Place {
	sum := sha256.Sum256(bytes.Join(slices.SortedFunc(slices.Values(parts), bytes.Compare), nil))
	return append(place("releases", env, strconv.Itoa(number)), hex.EncodeToString(sum[:]))
}

// Base names the newest release and state import that a plan took into account.
type Base struct {
	Release int   `json:"release"`
	Import  int64 `json:"import"`
}

// Base returns what a plan that is made now is based on.
func (e Environment) Base() Base { return Base{e.LastRelease, e.LastImport} }

// Check is ErrStale unless the environment still stands at b.
func (b Base) Check(now Base) error {
	switch {
	case now.Release != b.Release:
		return failure(ErrStale, "the plan is out of date: release %d came after it was made; make a new plan", now.Release)
	case now.Import != b.Import:
		return failure(ErrStale, "the plan is out of date: state was imported after it was made; make a new plan")
	}
	return nil
}

// AddRelease commits a release, whose files must be stored, under the next number.
// It returns that, and the position after which the release's actions will stand.
// If base is set and the environment has moved on from it, it is ErrStale.
func (db *DB) AddRelease(ctx context.Context, env EnvironmentID, release model.Release, base *Base) (number int, from Position, err error) {
	contents, err := db.releaseContents(release)
	if err != nil {
		return 0, 0, err
	}
	hashes := column(contents, func(c content) []byte { return c.Hash })
	used := db.fileHashes(column(release.Manifest.Files, func(f model.File) string { return f.SHA256 }))

	err = db.call(ctx, "saving the release", func(ctx context.Context) error {
		return pgx.BeginFunc(ctx, db.pool, func(tx pgx.Tx) error {
			// Content goes first, so that the scheduler's commits do not wait for it.
			var first, second pgx.Batch
			var lastImport int64
			var missing int
			lockContent(&first)
			storeContents(&first, env, contents)
			keepContents(&first, env, slices.Concat(hashes, used.all))
			first.Queue(`SELECT count(*) FROM (`+missingFiles+`) missing`, env, used.all, used.count).
				QueryRow(func(row pgx.Row) error { return row.Scan(&missing) })
			first.Queue(`
				UPDATE environments SET last_release = last_release + 1 WHERE id = $1
				RETURNING last_release, last_import, last_position`, env).
				QueryRow(func(row pgx.Row) error { return row.Scan(&number, &lastImport, &from) })
			if err := tx.SendBatch(ctx, &first).Close(); errors.Is(err, pgx.ErrNoRows) {
				return errEnvironmentGone
			} else if err != nil {
				return err
			}
			if missing > 0 {
				return failure(errors.NotValid, "a file of the release is not stored; upload it again")
			}
			if base != nil {
				if err := base.Check(Base{number - 1, lastImport}); err != nil {
					return err
				}
			}
			terms, err := sealJSON(db, termsOf(release), termsPlace(env, number, hashes))
			if err != nil {
				return err
			}
			second.Queue(`
				WITH ended AS (
					UPDATE release_parts SET until = $2 WHERE environment = $1 AND until IS NULL AND content <> ALL ($3)
				), begun AS (
					INSERT INTO release_parts (environment, since, content) SELECT $1, $2, unnest($3::bytea[]) ON CONFLICT DO NOTHING
				), added AS (
					INSERT INTO releases (environment, number, created, author, message, providers, sealed)
					VALUES ($1, $2, $4, $5, $6, coalesce($7::jsonb, 'null'), $8)
				)
				SELECT pg_notify('reeve', $9)`,
				env, number, hashes, clamp(release.Created), clean(release.Author), clean(release.Message), release.Providers,
				terms, env.releasesTopic())
			recordOrigin(&second, env, number, release)
			return tx.SendBatch(ctx, &second).Close()
		})
	})
	if err != nil {
		return 0, 0, err
	}
	return number, from, nil
}

// LatestRelease returns the newest release, or errors.NotFound before the first.
func (db *DB) LatestRelease(ctx context.Context, env EnvironmentID) (model.Release, error) {
	return one(ctx, db, "reading the newest release", failure(errors.NotFound, "the environment has no release yet"), db.scanRelease(env), `
		SELECT `+releaseColumns+` FROM (SELECT * FROM releases WHERE environment = $1 ORDER BY number DESC LIMIT 1) newest, (
			SELECT `+partColumns+` FROM release_parts WHERE environment = $1 AND until IS NULL
		) parts`, env)
}

// Release returns a release, or errors.NotFound.
func (db *DB) Release(ctx context.Context, env EnvironmentID, number int) (model.Release, error) {
	return one(ctx, db, "reading the release", errNoRelease(number), db.scanRelease(env), `
		SELECT `+releaseColumns+` FROM releases, (
			SELECT `+partColumns+` FROM release_parts WHERE environment = $1 AND int8range(since, until) @> $2::bigint
		) parts WHERE environment = $1 AND number = $2`, env, number)
}

func errNoRelease(number int) error {
	return failure(errors.NotFound, "there is no release %d", number)
}

const (
	releaseColumns = `number, created, author, message, providers, sealed, parts.hashes, parts.contents`
	partColumns    = `array_agg(content) AS hashes, array_agg((SELECT sealed FROM contents WHERE hash = content)) AS contents`
)

func (db *DB) scanRelease(env EnvironmentID) pgx.RowToFunc[model.Release] {
	return func(row pgx.CollectableRow) (r model.Release, err error) {
		var sealed []byte
		var hashes, contents [][]byte
		if err := row.Scan(&r.Number, &r.Created, &r.Author, &r.Message, &r.Providers, &sealed, &hashes, &contents); err != nil {
			return r, err
		}
		parts := make([]releasePart, len(hashes))
		for i, hash := range hashes {
			if parts[i], err = unsealValue[releasePart](db, contents[i], contentPlace(hash)); err != nil {
				return r, err
			}
		}
		joinRelease(&r, parts)
		terms, err := unsealValue[releaseTerms](db, sealed, termsPlace(env, r.Number, hashes))
		r.Created, r.Seed, r.Workspace, r.Approval, r.MovedBack = r.Created.UTC(), terms.Seed, terms.Workspace, terms.Approval, terms.MovedBack
		return r, err
	}
}

// Standing is where a release stands, with its environment at the same moment.
type Standing struct {
	Environment Environment
	Status      model.ReleaseStatus
	Reason      string
}

// Standing returns where a release stands, or errors.NotFound.
func (db *DB) Standing(ctx context.Context, env EnvironmentID, number int) (Standing, error) {
	scan := func(row pgx.CollectableRow) (s Standing, err error) {
		err = row.Scan(append(s.Environment.fields(), &s.Status, &s.Reason)...)
		return s, err
	}
	return oneByKey(ctx, db, "reading the release's status", errNoRelease(number), scan, `
		SELECT `+environmentColumns+`, r.status, r.reason
		FROM environments e JOIN releases r ON r.environment = e.id WHERE e.id = $1 AND r.number = $2`, env, number)
}
