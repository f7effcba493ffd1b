package resourcedb

import (
	"context"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// The long strings of resources and versions are stored once for each environment, in the table texts. A row's sealed
// column names each by its SHA-256. Its column texts lists them by keyed hashes, so that one statement can read both.

// textPlace needs no key, since a text is found by its content's sum and so cannot stand in for another.
func textPlace(env state.EnvironmentID) seal.Place { return pg.Place("texts", env, "") }

// commitTexts gathers the texts of one commit.
type commitTexts struct {
	table packed.Table
	// needed has those that the commit writes, by hash.
	needed map[string]neededText
	// inHistory has the hashes that earlier commits have stored for good. Those need not be sent again.
	inHistory map[string]bool
}

type neededText struct {
	sum       string
	inHistory bool
}

// detach takes the texts out of some data, has the commit store them, and returns their hashes with commas between.
func (s *commitStatement) detach(inHistory bool, data ...*packed.Data) string {
	t := &s.texts
	t.table.Detach(data...)
	var hashes []string
	for _, d := range data {
		for _, gap := range d.Outline().Gaps {
			// The plain sum would let a reader of the database confirm a guess at the content.
			hash := hex.EncodeToString(pg.Keys(s.db).Chain().Current().Hash("text", []byte(strings.Join(append(textPlace(s.env), gap.Sum), "/"))))
			if hashes = append(hashes, hash); !t.inHistory[hash] {
				t.needed[hash] = neededText{gap.Sum, inHistory || t.needed[hash].inHistory}
			}
		}
	}
	slices.Sort(hashes)
	return strings.Join(slices.Compact(hashes), ",")
}

// sealColumn returns the sealed column of some rows, and the hashes of their texts. The latter are nil if no row has one.
func sealColumn[Row any](rows []Row, sealOne func(Row) (sealed []byte, hashes string)) (sealed [][]byte, hashes []string) {
	sealed = make([][]byte, len(rows))
	for i, row := range rows {
		var own string
		if sealed[i], own = sealOne(row); own != "" {
			if hashes == nil {
				hashes = make([]string, len(rows))
			}
			hashes[i] = own
		}
	}
	return sealed, hashes
}

func (s *commitStatement) sealResource(r *model.Resource) (sealed []byte, hashes string) {
	if r.HasTexts() {
		r = new(*r)
		hashes = s.detach(false, r.OwnData()...)
	}
	sealed, err := pg.SealCBOR(s.db, r, pg.Place("resources", s.env, string(r.ID)))
	s.Fail(err)
	return sealed, hashes
}

func (s *commitStatement) sealVersion(v *model.Version) (sealed []byte, hashes string) {
	value := v.Value
	if value.IsZero() {
		return nil, ""
	} else if value.Data.HasTexts() {
		hashes = s.detach(true, &value.Data)
	}
	sealed, err := pg.SealCBOR(s.db, &value, versionPlace(s.env, v))
	s.Fail(err)
	return sealed, hashes
}

// unnestHashes returns what makes the column texts of an argument from sealColumn. If that
// is nil, the other arrays are longer, and PostgreSQL fills in NULL.
func unnestHashes(argument string) string {
	return `string_to_array(nullif(unnest(@` + argument + `::text[]), ''), ',')`
}

// storeTexts must follow the clauses that detach texts. It changes the revision of a text that is stored already, which
// tells PurgeTexts that it is in use again.
func (s *commitStatement) storeTexts() {
	t := &s.texts
	hashes := slices.Sorted(maps.Keys(t.needed))
	if len(hashes) == 0 {
		return
	}
	s.Add(`, shared AS (
		INSERT INTO texts (environment, revision, hash, in_history, sealed)
		SELECT env, revision, unnest(@t_hash::text[]), unnest(@t_in_history::boolean[]), unnest(@t_sealed::bytea[]) FROM fence
		ON CONFLICT (environment, hash) DO UPDATE SET revision = excluded.revision, in_history = texts.in_history OR excluded.in_history
	)`, pgx.NamedArgs{
		"t_hash":       hashes,
		"t_in_history": pg.Column(hashes, func(hash string) bool { return t.needed[hash].inHistory }),
		"t_sealed":     pg.Column(hashes, func(hash string) []byte { return pg.Seal(s.db, t.table.Content(t.needed[hash].sum), textPlace(s.env)) }),
	})
	for hash, needed := range t.needed {
		if needed.inHistory {
			t.inHistory[hash] = true
		}
	}
}

// sealedRow is a row's sealed column, with the texts that belong to it.
type sealedRow struct {
	blob  []byte
	texts [][]byte
}

// sealedColumns selects a sealedRow from a table or a subquery. It is empty where a condition does not hold. The
// query's $1 must be the environment.
func sealedColumns(of, condition string) string {
	return strings.ReplaceAll(`CASE WHEN `+condition+` THEN ?.sealed END, CASE WHEN `+condition+` AND ?.texts IS NOT NULL
		THEN ARRAY(SELECT t.sealed FROM texts t WHERE t.environment = $1 AND t.hash = ANY (?.texts)) END`, "?", of)
}

func (s *sealedRow) fields() []any { return []any{&s.blob, &s.texts} }

func (s sealedRow) resource(db *state.DB, env state.EnvironmentID, id model.ResourceID) (model.Resource, error) {
	var table packed.Table
	if err := openTexts(db, env, &table, s.texts...); err != nil {
		return model.Resource{}, err
	}
	return openResource(db, env, id, s.blob, table)
}

func (s sealedRow) value(db *state.DB, env state.EnvironmentID, v *model.Version) (model.Value, error) {
	var table packed.Table
	if err := openTexts(db, env, &table, s.texts...); err != nil {
		return model.Value{}, err
	}
	value, err := pg.UnsealOptional[model.Value](db, s.blob, versionPlace(env, v))
	if err != nil {
		return model.Value{}, err
	}
	err = table.Attach(&value.Data)
	return value, errors.Annotatef(err, "reading the history of %s", v.Address)
}

func openTexts(db *state.DB, env state.EnvironmentID, into *packed.Table, sealed ...[]byte) error {
	for _, blob := range sealed {
		content, err := pg.Unseal(db, blob, textPlace(env))
		if err != nil {
			return err
		}
		into.Add(content)
	}
	return nil
}

func openResource(db *state.DB, env state.EnvironmentID, id model.ResourceID, sealed []byte, texts packed.Table) (model.Resource, error) {
	r, err := pg.UnsealOptional[model.Resource](db, sealed, pg.Place("resources", env, string(id)))
	if err == nil && r.HasTexts() {
		err = errors.Annotatef(texts.Attach(r.OwnData()...), "reading %s", r.Address)
	}
	return r, err
}

// PurgeTexts deletes up to limit texts that nothing names any more, such as the arguments of an action
// that failed, and returns how many. It waits for no commit.
//
// A commit that names a text again after this statement has begun also gives it a new revision. Taking the row's lock
// checks the join again, against the row as it is by then, and so passes over it.
func PurgeTexts(ctx context.Context, db *state.DB, limit int) (int64, error) {
	return pg.Exec(ctx, db, "purging texts", `
		WITH unused AS MATERIALIZED (
			SELECT environment, hash, revision FROM texts t WHERE NOT in_history AND NOT EXISTS (
				SELECT FROM (SELECT environment, unnest(texts) AS hash FROM resources WHERE texts IS NOT NULL) named
				WHERE (named.environment, named.hash) = (t.environment, t.hash))
			LIMIT $1
		), locked AS MATERIALIZED (
			SELECT environment, hash FROM texts t JOIN unused USING (environment, hash, revision) FOR UPDATE OF t SKIP LOCKED
		)
		DELETE FROM texts t USING locked WHERE (t.environment, t.hash) = (locked.environment, locked.hash)`, limit)
}
