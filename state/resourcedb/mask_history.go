package resourcedb

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/packed"
	"github.com/reeve/reeve/internal/security/mask"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// maskBatch is how many resources' histories are in memory at once.
const maskBatch = 200

// maskHistory masks new secrets in the stored versions and actions of their resources.
// It runs before the commit that records those secrets, and is safe to repeat. So after
// a crash, no secret is on record that history still shows.
func maskHistory(ctx context.Context, db *state.DB, env state.EnvironmentID, all []model.NewSecrets) error {
	for some := range slices.Chunk(all, maskBatch) {
		histories, err := maskersFor(some)
		if err != nil {
			return err
		}
		ids := pg.Column(some, func(s model.NewSecrets) string { return string(s.Resource) })
		keys := pg.Column(some, func(s model.NewSecrets) []byte { return pg.SortKey(s.Address) })
		var updates pgx.Batch
		err = maskVersions(ctx, db, env, ids, histories, &updates)
		if err == nil {
			err = maskActions(ctx, db, env, ids, keys, histories, &updates)
		}
		if err == nil && updates.Len() > 0 {
			err = pg.Send(ctx, db, "masking history", &updates)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// maskEnded masks a commit's new secrets in the actions that end in that same commit.
func maskEnded(c *model.Commit) error {
	histories, err := maskersFor(c.NewSecrets)
	for i := 0; i < len(c.Ended) && len(histories) > 0; i++ {
		if history := histories[c.Ended[i].Resource]; history != nil {
			c.Ended[i].Ending, _ = history.maskEnding(c.Ended[i].Ending)
		}
	}
	return err
}

func maskersFor(all []model.NewSecrets) (map[model.ResourceID]*historyMasker, error) {
	histories := map[model.ResourceID]*historyMasker{}
	for _, secrets := range all {
		if histories[secrets.Resource] == nil {
			histories[secrets.Resource] = &historyMasker{text: mask.Text{}}
		}
		if err := histories[secrets.Resource].learn(secrets.Value, secrets.Value.Sensitive); err != nil {
			return nil, err
		}
	}
	return histories, nil
}

// historyMasker knows the secret paths and values that must be masked in one resource's history.
type historyMasker struct {
	paths  []model.Path
	finder mask.Finder
	text   mask.Text
}

// learn adds some paths, and the secrets that a value has at them.
func (c *historyMasker) learn(encoded model.Value, paths []model.Path) error {
	value, err := codec.Decode(encoded)
	if err != nil {
		return errors.Annotate(err, "masking history")
	}
	for _, path := range paths {
		if !slices.ContainsFunc(c.paths, func(known model.Path) bool { return known.Covers(path) }) {
			c.paths = append(c.paths, path)
		}
	}
	c.finder.Learn(value, paths)
	c.text.AddParts(value, paths)
	return nil
}

// maskVersions queues updates that mask the secret paths in each version, and any other
// part that repeats a secret. It also learns the values that old versions have at those
// paths, since an earlier password is as secret as today's.
func maskVersions(ctx context.Context, db *state.DB, env state.EnvironmentID, ids []string, histories map[model.ResourceID]*historyMasker, updates *pgx.Batch) error {
	versions, err := pg.List(ctx, db, "reading history to mask it", scanVersion(db, env), `
		SELECT `+versionColumns("v")+` FROM versions v WHERE environment = $1 AND resource = ANY ($2::uuid[]) AND sealed IS NOT NULL`, env, ids)
	if err != nil {
		return err
	}
	for _, v := range versions {
		if err := histories[v.Resource].learn(v.Value, histories[v.Resource].paths); err != nil {
			return err
		}
	}
	for _, v := range versions {
		c := histories[v.Resource]
		plain, _ := codec.Decode(v.Value) // learn has decoded it
		masked := v.Value.WithCopies(slices.Concat(c.paths, c.finder.Find(plain)))
		if masked.Equal(v.Value) {
			continue
		}
		if v.detached {
			new(packed.Table).Detach(&masked.Data)
		}
		sealed, err := pg.SealCBOR(db, &masked, versionPlace(env, &v.Version))
		if err != nil {
			return err
		}
		updates.Queue(`UPDATE versions SET sealed = $4 WHERE environment = $1 AND resource = $2 AND revision = $3`, env, v.Resource, v.Revision, sealed)
	}
	return nil
}

func maskActions(ctx context.Context, db *state.DB, env state.EnvironmentID, ids []string, keys [][]byte, histories map[model.ResourceID]*historyMasker, updates *pgx.Batch) error {
	// Actions are indexed by address and not by resource, so this looks
	// under every address that the resources have had.
	actions, err := pg.List(ctx, db, "reading actions to mask them", scanAction, `
		SELECT `+actionColumns+`diff, logs FROM actions
		WHERE environment = $1 AND resource = ANY ($2::uuid[]) AND end_position IS NOT NULL AND sort_key = ANY (
			$3::bytea[] || ARRAY(SELECT former_key FROM renames WHERE environment = $1 AND resource = ANY ($2::uuid[])))`, env, ids, keys)
	for _, a := range actions {
		if masked, changed := histories[a.Resource].maskEnding(a.Ending); changed {
			updates.Queue(`UPDATE actions SET message = $3, diff = nullif($4::jsonb, 'null'), logs = nullif($5::jsonb, 'null') WHERE environment = $1 AND id = $2`,
				env, a.ID, masked.Message, masked.Diff, masked.Logs)
		}
	}
	return err
}

func (c *historyMasker) maskEnding(e model.Ending) (_ model.Ending, changed bool) {
	e.Logs, e.Diff = slices.Clone(e.Logs), slices.Clone(e.Diff)
	replace := func(text *string, masked string) { changed, *text = changed || masked != *text, masked }
	replace(&e.Message, c.text.Redact(e.Message))
	for i := range e.Logs {
		replace(&e.Logs[i].Message, c.text.Redact(e.Logs[i].Message))
	}
	for i := range e.Diff {
		line := &e.Diff[i]
		for _, side := range []*string{&line.Before, &line.After} {
			if *side != "null" && *side != model.KnownAfterApply && c.touches(line.Path) {
				replace(side, mask.Shown)
			} else {
				replace(side, c.text.RedactLong(*side))
			}
		}
	}
	return e, changed
}

// touches reports whether a path, as a diff spells it, lies within a secret part or holds one.
func (c *historyMasker) touches(spelled string) bool {
	within := func(inner, outer string) bool {
		rest, ok := strings.CutPrefix(inner, outer)
		return ok && (outer == "" || rest == "" || rest[0] == '.' || rest[0] == '[')
	}
	return slices.ContainsFunc(c.paths, func(path model.Path) bool { return within(spelled, path.String()) || within(path.String(), spelled) })
}
