package state

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// ExchangeWatcher is a Watcher of what an environment has from others, that can also say what changed.
type ExchangeWatcher struct {
	*Watcher
	owner *Ownership
	taken exchangePoint // up to which everything has been taken
}

// exchangePoint is how far an environment has come: in what it has from others, and in its commits.
type exchangePoint struct{ Exchange, Revision int64 }

// WatchExchange returns all that the environment has from others, and a watcher of the
// changes from then on. Only the latest Ownership's watcher is told of every request that leaves.
func (o *Ownership) WatchExchange(ctx context.Context) (model.Exchange, *ExchangeWatcher, error) {
	_, err := o.db.exec(ctx, "forgetting the requests that have left", `
		DELETE FROM offer_requests WHERE (environment, offer, key) IN (
			SELECT environment, offer, key FROM offer_requests WHERE environment = $1 AND sealed IS NULL FOR UPDATE SKIP LOCKED)
		AND EXISTS (SELECT FROM environments WHERE id = $1 AND epoch = $2)`, o.env, o.epoch)
	if err != nil {
		return model.Exchange{}, nil, err
	}
	all, point, err := o.db.exchange(ctx, o.env, wholeExchange)
	if err != nil {
		return model.Exchange{}, nil, err
	}
	return all, &ExchangeWatcher{o.db.watchers.watch(o.env.exchangeTopic()), o, point}, nil
}

// Take returns what changed since it was last called, at a cost that follows only
// that. It may repeat something that has not. It must not run during a commit, and is
// ErrDeposed if the database went back in time. Since watchers fire after each loss of the
// connection, that is how a scheduler with nothing to commit finds out.
func (w *ExchangeWatcher) Take(ctx context.Context) (model.Exchange, error) {
	changed, now, err := w.owner.db.exchange(ctx, w.owner.env, w.taken.Exchange)
	switch {
	case err != nil:
		return model.Exchange{}, err
	case now.Exchange < w.taken.Exchange || now.Revision < w.owner.mark.Revision:
		return model.Exchange{}, errors.WithType(errors.New("the database went back in time"), ErrDeposed)
	}
	w.taken = now
	return changed, nil
}

// Exchange returns all that an environment has from others.
func (db *DB) Exchange(ctx context.Context, env EnvironmentID) (model.Exchange, error) {
	all, _, err := db.exchange(ctx, env, wholeExchange)
	return all, err
}

// wholeExchange is below every revision.
const wholeExchange int64 = -1

// exchange reads the point first, so the rows are at least as new as that.
func (db *DB) exchange(ctx context.Context, env EnvironmentID, after int64) (x model.Exchange, _ exchangePoint, err error) {
	var points []exchangePoint
	var batch pgx.Batch
	collect(&batch, &points, pgx.RowToStructByPos[exchangePoint], `SELECT last_exchange, revision FROM environments WHERE id = $1`, env)
	collect(&batch, &x.Requests, func(row pgx.CollectableRow) (model.OfferRequest, error) {
		offer, key, t, err := db.scanTraced(row, "offer_requests", env)
		return model.OfferRequest{Offer: offer, Key: key, Value: t.Value, Provenance: t.Provenance}, err
	}, `SELECT offer, key, sealed FROM offer_requests
		WHERE environment = $1 AND revision > $2 AND ($3 OR sealed IS NOT NULL) ORDER BY revision`, env, after, after != wholeExchange)
	collect(&batch, &x.Received, func(row pgx.CollectableRow) (model.Received, error) {
		r, err := db.scanRelation(row)
		return r.Received(r.Name, r.Offer), err
	}, `SELECT `+relationColumns+`, NULL::bytea, sealed_received FROM relations
		WHERE environment = $1 AND revision > $2 AND status <> 'dying' ORDER BY revision`, env, after)
	if err := db.send(ctx, "reading what other environments have sent", &batch); err != nil {
		return model.Exchange{}, exchangePoint{}, err
	}
	if len(points) == 0 {
		return model.Exchange{}, exchangePoint{}, errEnvironmentGone
	}
	return x, points[0], nil
}

// lockExchange orders a batch among all that change an environment's offers and relations,
// and gives it a revision of its own, which thisExchange reads.
func lockExchange(batch *pgx.Batch, env EnvironmentID) {
	batch.Queue(`UPDATE environments SET last_exchange = last_exchange + 1 WHERE id = $1`, env)
}

// thisExchange is for a statement whose first argument is the environment.
const thisExchange = `(SELECT last_exchange FROM environments WHERE id = $1)`
