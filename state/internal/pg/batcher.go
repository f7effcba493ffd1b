package pg

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// longestWait is how long a batch waits for the one before it, whose connection may be dead.
const longestWait = 100 * time.Millisecond

// Batcher merges concurrent reads by key. All callers who arrive while one query is under way share the
// next query. That matters when a fleet reconnects, and the same few things are read for each agent. A
// lone caller does not wait, and every answer is read after it was asked for.
//
// It has no goroutine: the first caller of a batch reads for all of them.
type Batcher[K comparable, V any] struct {
	mu      sync.Mutex
	open    *batch[K, V]  // which callers may join, or nil
	reading chan struct{} // the done channel of the batch that began to read last, or nil
}

type batch[K comparable, V any] struct {
	keys map[K]struct{}
	done chan struct{}

	// These may be read once it is done.
	found     map[K]V
	err       error
	abandoned bool // its first caller's context ended, so the others must ask again
}

// Get returns what read finds for a key. Callers with the same key share that value.
func (l *Batcher[K, V]) Get(ctx context.Context, key K, read func(context.Context, []K) (map[K]V, error)) (value V, found bool, _ error) {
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

func (l *Batcher[K, V]) join(key K) (_ *batch[K, V], first bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	first = l.open == nil
	if first {
		l.open = &batch[K, V]{keys: map[K]struct{}{}, done: make(chan struct{}), abandoned: true}
	}
	l.open.keys[key] = struct{}{}
	return l.open, first
}

func (l *Batcher[K, V]) lead(ctx context.Context, r *batch[K, V], read func(context.Context, []K) (map[K]V, error)) {
	defer close(r.done)
	l.mu.Lock()
	before := l.reading
	l.mu.Unlock()
	if before != nil {
		select {
		case <-before:
		case <-ctx.Done():
		case <-time.After(longestWait):
		}
	}
	l.mu.Lock()
	l.open, l.reading = nil, r.done
	l.mu.Unlock()
	r.found, r.err = read(ctx, slices.Collect(maps.Keys(r.keys)))
	r.abandoned = r.err != nil && ctx.Err() != nil
}
