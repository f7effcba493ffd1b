package resourcedb

import (
	"context"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
	"github.com/reeve/reeve/state/relationdb"
)

// ExchangeWatcher is a Watcher of what an environment has from others, that can also say what changed.
type ExchangeWatcher struct {
	*state.Watcher
	owner *Ownership
	taken relationdb.ExchangePoint // up to which everything has been taken
}

// WatchExchange returns all that the environment has from others, and a watcher of the
// changes from then on. Only the latest Ownership's watcher is told of every request that leaves.
func (o *Ownership) WatchExchange(ctx context.Context) (model.Exchange, *ExchangeWatcher, error) {
	_, err := pg.Exec(ctx, o.db, "forgetting the requests that have left", `
		DELETE FROM offer_requests WHERE (environment, offer, key) IN (
			SELECT environment, offer, key FROM offer_requests WHERE environment = $1 AND sealed IS NULL FOR UPDATE SKIP LOCKED)
		AND EXISTS (SELECT FROM environments WHERE id = $1 AND epoch = $2)`, o.env, o.epoch)
	if err != nil {
		return model.Exchange{}, nil, err
	}
	all, point, err := relationdb.ExchangeSince(ctx, o.db, o.env, relationdb.WholeExchange)
	if err != nil {
		return model.Exchange{}, nil, err
	}
	return all, &ExchangeWatcher{o.db.Watch(topic.Exchange(o.env)), o, point}, nil
}

// Take returns what changed since it was last called, at a cost that follows only
// that. It may repeat something that has not. It must not run during a commit, and is
// ErrDeposed if the database went back in time. Since watchers fire after each loss of the
// connection, that is how a scheduler with nothing to commit finds out.
func (w *ExchangeWatcher) Take(ctx context.Context) (model.Exchange, error) {
	changed, now, err := relationdb.ExchangeSince(ctx, w.owner.db, w.owner.env, w.taken.Exchange)
	switch {
	case err != nil:
		return model.Exchange{}, err
	case now.Exchange < w.taken.Exchange || now.Revision < w.owner.mark.Revision:
		return model.Exchange{}, errors.WithType(errors.New("the database went back in time"), state.ErrDeposed)
	}
	w.taken = now
	return changed, nil
}
