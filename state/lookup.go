package state

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// longestQueue is how long a lookup waits behind an earlier one, whose connection may be dead.
const longestQueue = 100 * time.Millisecond

// lookup answers with one query all who ask while the query before is under way. A fleet that
// returns asks the same few things for each agent. A lone caller waits for nothing, and every
// answer is read after it was asked for.
//
// It has no goroutine: the first caller of a round reads for all of them.
type lookup[K comparable, V any] struct {
	mu      sync.Mutex
	open    *round[K, V]  // which callers may join, or nil
	reading chan struct{} // the done of the last round that was closed, or nil
}

type round[K comparable, V any] struct {
	keys map[K]struct{}
	done chan struct{}

	// These may be read once it is done.
	found     map[K]V
	err       error
	abandoned bool // its reader left, so the others ask again
}

// get returns what read finds for a key. Callers with the same key share that value.
func (l *lookup[K, V]) get(ctx context.Context, key K, read func(context.Context, []K) (map[K]V, error)) (value V, found bool, _ error) {
	for {
		r, first := l.join(key)
		if first {
			l.lead(ctx, r, read)
		} else {
			select {
			case <-r.done:
			case <-ctx.Done():
				return value, false, ctx.Err()
			}
		}
		if first || !r.abandoned {
			value, found = r.found[key]
			return value, found, r.err
		}
	}
}

func (l *lookup[K, V]) join(key K) (_ *round[K, V], first bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if first = l.open == nil; first {
		l.open = &round[K, V]{keys: map[K]struct{}{}, done: make(chan struct{}), abandoned: true}
	}
	l.open.keys[key] = struct{}{}
	return l.open, first
}

func (l *lookup[K, V]) lead(ctx context.Context, r *round[K, V], read func(context.Context, []K) (map[K]V, error)) {
	defer close(r.done)
	l.mu.Lock()
	before := l.reading
	l.mu.Unlock()
	if before != nil {
		select {
		case <-before:
		case <-ctx.Done():
		case <-time.After(longestQueue):
		}
	}
	l.mu.Lock()
	l.open, l.reading = nil, r.done
	l.mu.Unlock()
	r.found, r.err = read(ctx, slices.Collect(maps.Keys(r.keys)))
	r.abandoned = r.err != nil && ctx.Err() != nil
}

// mapByKey is oneByKey for a statement that returns a row for each of several keys.
func mapByKey[K comparable, V any](ctx context.Context, db *DB, doing string, scan func(pgx.CollectableRow) (K, V, error), sql string, args ...any) (map[K]V, error) {
	found := map[K]V{}
	var batch pgx.Batch
	batch.Queue(keepPlan)
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			key, value, err := scan(rows)
			if err != nil {
				return err
			}
			found[key] = value
		}
		return rows.Err()
	})
	if err := db.send(ctx, doing, &batch); err != nil {
		return nil, err
	}
	return found, nil
}
