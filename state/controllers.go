package state

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// maxAddresses bounds the length of a token.
const maxAddresses = 32

// Controller is one holder of a lease.
type Controller struct {
	ID, Hostname, Version string
	Addresses             []string
	Since                 time.Time // from when it has renewed its lease without a gap
	Live                  bool      // its lease has not run out
	Leaving               bool      // it is stopping
	// Settled says that it has been live for a few seconds. Only then does it take environments
	// from live controllers, so a controller that keeps crashing moves nothing.
	Settled bool
	// Resumed says that Since is the end of a gap. That may have been an outage of the
	// database, after which the others need a moment to renew too.
	Resumed bool
}

const controllersQuery = `
	SELECT id, hostname, version, addresses, since, expires > clock_timestamp(), leaving,
		since < clock_timestamp() - interval '3 seconds', resumed
	FROM controllers ORDER BY id`

// Available reports whether it can be given environments.
func (c Controller) Available() bool { return c.Live && !c.Leaving }

// mayTakeOver reports whether it may take the environments of a controller whose lease has run out.
// Just after its own lease had a gap, it waits for the others to renew theirs.
func (c Controller) mayTakeOver() bool { return c.Settled || !c.Resumed }

// ControllerList holds controllers, by id. It is shared, and never changes.
type ControllerList []Controller

// Controllers returns the live controllers, and those that were lost within the last day.
func (db *DB) Controllers(ctx context.Context) (ControllerList, error) {
	return pg.List(ctx, db, "listing controllers", pgx.RowToStructByPos[Controller], controllersQuery)
}

// WatchKnownControllers fires when KnownControllers changes. It needs no Listener.
func (db *DB) WatchKnownControllers() *Watcher { return db.Watch(topic.KnownControllers) }

// WatchControllers fires when a controller joins or leaves. It does not
// fire when a lease runs out; only Renew notices that.
func (db *DB) WatchControllers() *Watcher { return db.Watch(topic.Controllers) }

func (r ControllerList) find(id string) Controller {
	if i := slices.IndexFunc(r, func(c Controller) bool { return c.ID == id }); i >= 0 {
		return r[i]
	}
	return Controller{}
}

// Others returns the live controllers but one.
func (r ControllerList) Others(id string) ControllerList {
	return slices.DeleteFunc(slices.Clone(r), func(c Controller) bool { return c.ID == id || !c.Live })
}

// Addresses returns the preferred addresses and those of the live controllers. Each
// controller's first comes before any one's second, so that a caller who tries them
// in order soon gets past one that is frozen.
func (r ControllerList) Addresses(preferred []string) (all []string) {
	lists := [][]string{preferred}
	for _, c := range r {
		if c.Live {
			lists = append(lists, c.Addresses)
		}
	}
	for rank := range maxAddresses {
		for _, list := range lists {
			if rank < len(list) && len(all) < maxAddresses && !slices.Contains(all, list[rank]) {
				all = append(all, list[rank])
			}
		}
	}
	return all
}
