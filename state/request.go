package state

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
)

// requestLoad is what a request's row keeps sealed, until the request is done with.
type requestLoad struct {
	ImportID string                  `json:"import_id,omitempty"`
	Adopted  []model.Resource        `json:"adopted,omitempty"`
	Outputs  map[string]model.Output `json:"outputs,omitempty"`
}

// loadPlace does not name the id, which is only known once the row is written.
func loadPlace(env EnvironmentID, request model.Request) seal.Place {
	return append(place("requests", env, clean(request.Kind)), clean(request.Address))
}

// AddRequest commits a request under the next id. It returns that, and the position
// after which the request's actions will stand.
func (db *DB) AddRequest(ctx context.Context, env EnvironmentID, request model.Request) (id int64, from Position, err error) {
	var sealed []byte
	if request.ImportID != "" || len(request.Adopted) > 0 {
		if sealed, err = sealJSON(db, requestLoad{request.ImportID, request.Adopted, request.Outputs}, loadPlace(env, request)); err != nil {
			return 0, 0, err
		}
	}
	scan := func(row pgx.CollectableRow) (struct{}, error) { return struct{}{}, row.Scan(&id, &from) }
	_, err = one(ctx, db, "saving the request", errEnvironmentGone, scan, `
		WITH e AS (
			UPDATE environments SET last_request = last_request + 1, last_import = CASE WHEN $7 THEN last_request + 1 ELSE last_import END
			WHERE id = $1 RETURNING last_request, last_position
		), added AS (
			INSERT INTO requests (environment, id, kind, address, approve, actor, sealed, agent, shown)
			SELECT $1, last_request, $2, $3, $4, $5, $6, $9, nullif($10::text[], '{}') FROM e
		)
		SELECT e.* FROM e, pg_notify('reeve', $8)`,
		env, clean(request.Kind), clean(request.Address), request.Approve, clean(request.Actor), sealed,
		request.Kind == model.RequestAdopt, env.controlsTopic(), clean(request.Agent), column(request.Shown, clean))
	return id, from, err
}

// Requests returns, in order, the requests after the given id that no commit has
// declared done with.
func (db *DB) Requests(ctx context.Context, env EnvironmentID, after int64) ([]model.Request, error) {
	return list(ctx, db, "reading requests", db.scanRequest(env), `
		SELECT id, kind, address, agent, approve, shown, actor, sealed FROM requests
		WHERE environment = $1 AND id > greatest($2, (SELECT request FROM environments WHERE id = $1))
		ORDER BY id`, env, after)
}

// Request returns one request, done with or not, without what it imports; or errors.NotFound.
func (db *DB) Request(ctx context.Context, env EnvironmentID, id int64) (model.Request, error) {
	return one(ctx, db, "reading the request", failure(errors.NotFound, "there is no request %d", id), db.scanRequest(env),
		`SELECT id, kind, address, agent, approve, shown, actor, NULL::bytea FROM requests WHERE environment = $1 AND id = $2`, env, id)
}

func (db *DB) scanRequest(env EnvironmentID) pgx.RowToFunc[model.Request] {
	return func(row pgx.CollectableRow) (r model.Request, err error) {
		var sealed []byte
		if err := row.Scan(&r.ID, &r.Kind, &r.Address, &r.Agent, &r.Approve, &r.Shown, &r.Actor, &sealed); err != nil || sealed == nil {
			return r, err
		}
		load, err := unsealValue[requestLoad](db, sealed, loadPlace(env, r))
		r.ImportID, r.Adopted, r.Outputs = load.ImportID, load.Adopted, load.Outputs
		return r, err
	}
}
