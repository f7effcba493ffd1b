package sourcedb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// Variable describes a stored variable, without its value.
type Variable struct {
	Name    string
	Author  string
	Changed time.Time
}

// maxVariables bounds those of one environment, which are read all at once.
const maxVariables = 1000

func valuePlace(env state.EnvironmentID, name string) seal.Place {
	return pg.Place("variables", env, name)
}

// SetVariable stores a variable's text in a user's name.
func SetVariable(ctx context.Context, db *state.DB, env state.EnvironmentID, author, name, text string) error {
	var batch pgx.Batch
	state.QueueLock(&batch, env)
	pg.Need(&batch, state.ErrEnvironmentGone, `
		INSERT INTO variables (environment, name, author, sealed) SELECT id, $2, $3, $4 FROM environments WHERE id = $1
		ON CONFLICT (environment, name) DO UPDATE SET author = $3, sealed = $4, changed = now()`,
		env, name, author, pg.Seal(db, []byte(text), valuePlace(env, name)))
	pg.Need(&batch, errkind.Invalidf("an environment has up to %d variables; unset one first", maxVariables),
		`SELECT FROM variables WHERE environment = $1 HAVING count(*) <= $2`, env, maxVariables)
	queueChanged(&batch, env, author)
	return pg.SendOrUndo(ctx, db, "saving the variable", &batch)
}

// UnsetVariable removes a variable in a user's name. One that is not set is errors.NotFound.
func UnsetVariable(ctx context.Context, db *state.DB, env state.EnvironmentID, author, name string) error {
	var batch pgx.Batch
	state.QueueLock(&batch, env)
	pg.Need(&batch, errkind.Errorf(errors.NotFound, "the variable %q is not set; `reeve var list` shows those that are", name),
		`DELETE FROM variables WHERE environment = $1 AND name = $2`, env, name)
	queueChanged(&batch, env, author)
	return pg.SendOrUndo(ctx, db, "removing the variable", &batch)
}

// Variables lists an environment's variables by name.
func Variables(ctx context.Context, db *state.DB, env state.EnvironmentID) ([]Variable, error) {
	return pg.List(ctx, db, "listing variables", pgx.RowToStructByPos[Variable],
		`SELECT name, author, changed FROM variables WHERE environment = $1 ORDER BY name`, env)
}

// Values returns the text of each of an environment's variables, by name.
func Values(ctx context.Context, db *state.DB, env state.EnvironmentID) (map[string]string, error) {
	return pg.MapByKey(ctx, db, "reading variables", func(row pgx.CollectableRow) (name, _ string, err error) {
		var sealed []byte
		if err := row.Scan(&name, &sealed); err != nil {
			return "", "", err
		}
		text, err := pg.Unseal(db, sealed, valuePlace(env, name))
		return name, string(text), err
	}, `SELECT name, sealed FROM variables WHERE environment = $1`, env)
}
