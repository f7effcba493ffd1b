package resourcedb

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// Vertex is a resource with the instances and groups that it depends on.
type Vertex struct {
	Summary
	Needs []model.Address
}

// Graph returns all of an environment's resources, by address, as of one moment.
func Graph(ctx context.Context, db *state.DB, env state.EnvironmentID) (graph []Vertex, err error) {
	// Passing over the rest of a row costs a fraction of decoding it.
	type edges struct {
		Needs []model.Address `json:"needs" cbor:"10,keyasint"`
	}
	scan := func(row pgx.CollectableRow) (v Vertex, err error) {
		var sealed []byte
		if err := row.Scan(append(v.fields(), &sealed)...); err != nil {
			return v, err
		}
		stored, err := pg.UnsealValue[edges](db, sealed, pg.Place("resources", env, string(v.ID)))
		v.Needs = stored.Needs
		return v, err
	}
	err = pg.BulkCall(ctx, db, "reading the graph", func(ctx context.Context) error {
		rows, _ := pg.Pool(db).Query(ctx, // rows carries the error
			`SELECT `+summaryColumns+`, sealed FROM resources WHERE environment = $1 ORDER BY sort_key, id`, env)
		graph, err = pgx.CollectRows(rows, scan)
		return err
	})
	return graph, err
}
