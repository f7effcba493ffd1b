package relationdb

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// ExchangePoint says how far an environment has come. Exchange counts the changes to
// what it has received, and Revision counts its scheduler's commits.
type ExchangePoint struct{ Exchange, Revision int64 }

// GetExchange returns all that an environment has received from the other sides of its offers and relations.
func GetExchange(ctx context.Context, db *state.DB, env state.EnvironmentID) (model.Exchange, error) {
	all, _, err := ExchangeSince(ctx, db, env, WholeExchange)
	return all, err
}

// WholeExchange makes ExchangeSince return everything.
const WholeExchange int64 = -1

// ExchangeSince returns what an environment has received after a value of ExchangePoint.Exchange, and
// the present point. It reads the point first, so the rows are at least as new as that.
func ExchangeSince(ctx context.Context, db *state.DB, env state.EnvironmentID, after int64) (x model.Exchange, point ExchangePoint, err error) {
	var batch pgx.Batch
	pg.First(&batch, &point, state.ErrEnvironmentGone, pgx.RowToStructByPos[ExchangePoint], `SELECT last_exchange, revision FROM environments WHERE id = $1`, env)
	pg.Collect(&batch, &x.Requests, func(row pgx.CollectableRow) (model.OfferRequest, error) {
		offer, key, t, err := scanExchanged(db, row, "offer_requests", env)
		return model.OfferRequest{Offer: offer, Key: key, Value: t.Value, Provenance: t.Provenance}, err
	}, `SELECT offer, key, sealed FROM offer_requests
		WHERE environment = $1 AND revision > $2 AND ($3 OR sealed IS NOT NULL) ORDER BY revision`, env, after, after != WholeExchange)
	pg.Collect(&batch, &x.Received, func(row pgx.CollectableRow) (model.Received, error) {
		r, err := scanRelation(db)(row)
		return r.Received(r.Name, r.Offer), err
	}, `SELECT `+relationColumns+`, NULL::bytea, sealed_received FROM relations
		WHERE environment = $1 AND revision > $2 AND status <> 'dying' ORDER BY revision`, env, after)
	err = pg.Send(ctx, db, "reading what other environments have sent", &batch)
	return x, point, err
}

// lockExchange queues the locking of the environment's row, which puts all changes to its offers and
// relations in one order. It also gives the batch a new revision, which thisExchange reads.
func lockExchange(batch *pgx.Batch, env state.EnvironmentID) {
	batch.Queue(`UPDATE environments SET last_exchange = last_exchange + 1 WHERE id = $1`, env)
}

// thisExchange is the SQL for the revision that lockExchange gave the
// batch. The statement's $1 must be the environment.
const thisExchange = `(SELECT last_exchange FROM environments WHERE id = $1)`
