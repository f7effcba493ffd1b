package releasedb

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// requestPayload is the sealed part of a request's row. It is dropped once the scheduler has finished the request.
type requestPayload struct {
	ImportID string                  `json:"import_id,omitempty"`
	To       model.Address           `json:"to,omitempty"`
	Adopted  []model.Resource        `json:"adopted,omitempty"`
	Outputs  map[string]model.Output `json:"outputs,omitempty"`
}

// payloadPlace leaves out the request's id, which is not known until the row is written.
func payloadPlace(env state.EnvironmentID, request model.Request) seal.Place {
	return append(pg.Place("requests", env, pg.Clean(request.Kind)), pg.Clean(request.Address))
}

// AddRequest commits a request under the next id. It returns that, and the position
// after which the request's actions will stand. It brings no clearance; see AddChange.
func AddRequest(ctx context.Context, db *state.DB, env state.EnvironmentID, request model.Request) (id int64, from state.Position, err error) {
	return addRequest(ctx, db, env, request, nil, state.Clearance{})
}

func addRequest(ctx context.Context, db *state.DB, env state.EnvironmentID, request model.Request, base *Base, clearance state.Clearance) (id int64, from state.Position, err error) {
	var sealed []byte
	if request.ImportID != "" || request.To != "" || len(request.Adopted) > 0 {
		if sealed, err = pg.SealJSON(db, requestPayload{request.ImportID, request.To, request.Adopted, request.Outputs}, payloadPlace(env, request)); err != nil {
			return 0, 0, err
		}
	}
	scan := func(row pgx.CollectableRow) (struct{}, error) { return struct{}{}, row.Scan(&id, &from) }
	var batch pgx.Batch
	if request.IsChange() {
		state.QueueRules(&batch, env, state.ActRequest, clearance)
	}
	if base != nil {
		batch.Queue(`SELECT last_release, last_import FROM environments WHERE id = $1`, env).QueryRow(func(row pgx.Row) error {
			var now Base
			err := row.Scan(&now.Release, &now.Import)
			return cmp.Or(err, pg.Verbatim(base.Check(now)))
		})
	}
	pg.First(&batch, &struct{}{}, state.ErrEnvironmentGone, scan, `
		WITH e AS (
			UPDATE environments SET last_request = last_request + 1, last_import = CASE WHEN $7 THEN last_request + 1 ELSE last_import END
			WHERE id = $1 RETURNING last_request, last_position
		), added AS (
			INSERT INTO requests (environment, id, kind, address, approve, actor, sealed, agent, shown, only_shown)
			SELECT $1, last_request, $2, $3, $4, $5, $6, $9, nullif($10::text[], '{}'), $11 FROM e
		)
		SELECT e.* FROM e, pg_notify('reeve', $8)`,
		env, pg.Clean(request.Kind), pg.Clean(request.Address), request.Approve, pg.Clean(request.Actor), sealed,
		request.ChangesState(), topic.Controls(env), pg.Clean(request.Agent), pg.Column(request.Shown, pg.Clean), request.OnlyShown)
	err = pg.SendOrUndo(ctx, db, "saving the request", &batch)
	return id, from, err
}

// Requests returns, in order, the requests after the given id that the scheduler has not yet finished.
func Requests(ctx context.Context, db *state.DB, env state.EnvironmentID, after int64) ([]model.Request, error) {
	return pg.List(ctx, db, "reading requests", scanRequest(db, env), `
		SELECT id, kind, address, agent, approve, shown, only_shown, actor, sealed FROM requests
		WHERE environment = $1 AND id > greatest($2, (SELECT request FROM environments WHERE id = $1))
		ORDER BY id`, env, after)
}

// GetRequest returns one request, finished or not, without what it
// imports. It is errors.NotFound if there is none.
func GetRequest(ctx context.Context, db *state.DB, env state.EnvironmentID, id int64) (model.Request, error) {
	return pg.One(ctx, db, "reading the request", errkind.Errorf(errors.NotFound, "there is no request %d", id), scanRequest(db, env),
		`SELECT id, kind, address, agent, approve, shown, only_shown, actor, NULL::bytea FROM requests WHERE environment = $1 AND id = $2`, env, id)
}

func scanRequest(db *state.DB, env state.EnvironmentID) pgx.RowToFunc[model.Request] {
	return func(row pgx.CollectableRow) (r model.Request, err error) {
		var sealed []byte
		if err := row.Scan(&r.ID, &r.Kind, &r.Address, &r.Agent, &r.Approve, &r.Shown, &r.OnlyShown, &r.Actor, &sealed); err != nil {
			return r, err
		}
		load, err := pg.UnsealOptional[requestPayload](db, sealed, payloadPlace(env, r))
		r.ImportID, r.To, r.Adopted, r.Outputs = load.ImportID, load.To, load.Adopted, load.Outputs
		return r, err
	}
}
