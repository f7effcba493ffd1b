package limit

import (
	"context"
	"slices"
	"sync"
)

// Turns lets a bounded number of callers work at once, while the others wait in the order of their
// arrival. Each caller has a key. One whose key already has its share of the places is passed by callers
// with other keys. The zero Turns is ready, and safe for concurrent use.
type Turns[K comparable] struct {
	mu      sync.Mutex
	working map[K]int
	total   int
	waiting []*turn[K]
}

type turn[K comparable] struct {
	key          K
	share, total int
	granted      chan struct{}
}

// Take waits until fewer than share callers with this key, and fewer than total in all,
// are at work. The caller ends its turn by calling done once.
func (t *Turns[K]) Take(ctx context.Context, key K, share, total int) (done func(), err error) {
	mine := &turn[K]{key, share, total, make(chan struct{})}
	t.mu.Lock()
	if !t.grant(mine) {
		t.waiting = append(t.waiting, mine)
	}
	t.mu.Unlock()

	done = func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if i := slices.Index(t.waiting, mine); i >= 0 {
			t.waiting = slices.Delete(t.waiting, i, i+1)
			return
		}
		t.total--
		t.working[key]--
		if t.working[key] == 0 {
			delete(t.working, key)
		}
		// The key that just had a turn goes last, or its queue would come before all who arrived since.
		t.waiting = slices.DeleteFunc(t.waiting, func(next *turn[K]) bool { return next.key != key && t.grant(next) })
		t.waiting = slices.DeleteFunc(t.waiting, t.grant)
	}
	select {
	case <-mine.granted:
		return done, nil
	case <-ctx.Done():
		done()
		return nil, ctx.Err()
	}
}

func (t *Turns[K]) grant(next *turn[K]) bool {
	if t.total >= next.total || t.working[next.key] >= next.share {
		return false
	}
	if t.working == nil {
		t.working = map[K]int{}
	}
	t.total++
	t.working[next.key]++
	close(next.granted)
	return true
}
