package checkpointdb

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// Destruction describes destroys that have been approved and have yet to start.
type Destruction struct {
	// Release and Request are the newest of each when the destroys start. An approval is
	// one or the other, so together they tell it from every other.
	Release int
	Request int64
	// What names the objects for a user, as in "everything" or "aws_s3_bucket.logs".
	What  string
	Actor string
	Owner string // as in CheckpointOrder
}

// TakeBeforeDestroy makes sure that a checkpoint holds what is about to be destroyed.
// It takes none if one was taken for the same approval and still holds every object as it is.
func TakeBeforeDestroy(ctx context.Context, db *state.DB, env state.EnvironmentID, d Destruction) error {
	approval := fmt.Sprintf("%d/%d", d.Release, d.Request)
	held, err := pg.One(ctx, db, "looking for a checkpoint", nil, pgx.RowTo[bool], `
		SELECT true FROM (
			SELECT revision FROM checkpoints WHERE environment = $1 AND approval = $2 AND state = 'completed' ORDER BY sequence DESC LIMIT 1
		) c WHERE NOT EXISTS (SELECT FROM versions v WHERE environment = $1 AND v.revision > c.revision AND sealed IS NOT NULL)`, env, approval)
	if held || err != nil {
		return err
	}
	_, err = Take(ctx, db, env, Options{
		Cause: BeforeDestroy, Actor: d.Actor, Owner: d.Owner, Metadata: map[string]string{"destroys": pg.Clip(d.What)}, approval: approval,
	})
	return err
}
