package state

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
)

// Vertex is a resource with the instances and groups that it depends on.
type Vertex struct {
	Summary
	Needs []model.Address
}

// Graph returns all of an environment's resources, by address, as of one moment.
func (db *DB) Graph(ctx context.Context, env EnvironmentID) (graph []Vertex, err error) {
	// Passing over the rest of a row costs a fraction of decoding it.
	type edges struct {
		Needs []model.Address `json:"needs" cbor:"10,keyasint"`
	}
	scan := func(row pgx.CollectableRow) (v Vertex, err error) {
		var sealed []byte
		if err := row.Scan(append(v.fields(), &sealed)...); err != nil {
			return v, err
		}
		stored, err := unsealValue[edges](db, sealed, place("resources", env, string(v.ID)))
		v.Needs = stored.Needs
		return v, err
	}
	err = db.bulkCall(ctx, "reading the graph", func(ctx context.Context) error {
		rows, _ := db.pool.Query(ctx, // rows carries the error
			`SELECT `+summaryColumns+`, sealed FROM resources WHERE environment = $1 ORDER BY sort_key, id`, env)
		graph, err = pgx.CollectRows(rows, scan)
		return err
	})
	return graph, err
}
