package state

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// WasReset reports whether the Ownership has ended though its controller still has the
// environment, which is now halted: a checkpoint was restored into it, or the database
// was found to have gone back in time.
func (o *Ownership) WasReset(ctx context.Context, controllerID string) (bool, error) {
	return one(ctx, o.db, "reading the environment", nil, pgx.RowTo[bool],
		`SELECT true FROM environments WHERE id = $1 AND epoch <> $2 AND owner = $3 AND halted`, o.env, o.epoch, controllerID)
}
