package journal

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/model"
)

// lazyDelay is how long a write that nobody waits for may wait for one that somebody does.
const lazyDelay = 200 * time.Millisecond

// compactDelay is how long after its last write the journal is compacted.
const compactDelay = 5 * time.Second

// batch is one transaction. It gathers all that is written while the one before
// it waits for the disk, so that concurrent actions share their fsyncs.
type batch struct {
	writes   map[model.ActionID]write
	finished []*record
	needed   bool // even if it has no writes
	done     chan struct{}
	err      error // set before done is closed
}

func newBatch() *batch { return &batch{writes: map[model.ActionID]write{}, done: make(chan struct{})} }

func (j *Journal) writeLoop(ctx context.Context) error {
	idle := time.NewTimer(compactDelay)
	defer idle.Stop()
	for {
		select {
		case <-idle.C:
			j.compact()
			continue
		case <-j.urgent:
		case <-j.lazy:
			select {
			case <-j.urgent:
			case <-time.After(lazyDelay):
			case <-ctx.Done():
			}
		case <-ctx.Done():
			defer j.compact()
			return j.commit(nil)
		}
		_ = j.commit(newBatch()) // it has told whoever waits, and will try again
		idle.Reset(compactDelay)
	}
}

// compact only logs a failure, since the journal works without it. It is tried again after the next write.
func (j *Journal) compact() {
	if err := j.store.compact(); err != nil {
		j.logger.Warn("cannot remove the traces of old results from the journal", zap.String("journal", j.store.path), zap.Error(err))
	}
}

// commit writes the present batch, and lets next take its place.
func (j *Journal) commit(next *batch) error {
	j.mu.Lock()
	b, self := j.next, j.identity
	j.next = next
	j.mu.Unlock()
	defer close(b.done)
	if len(b.writes) == 0 && !b.needed {
		return nil
	}
	b.err = j.store.save(self, b.writes)

	j.mu.Lock()
	defer j.mu.Unlock()
	if b.err != nil && next != nil {
		if j.failed == nil {
			j.logger.Error("the journal cannot be written, so nothing will be changed", zap.String("journal", j.store.path), zap.Error(b.err))
		}
		j.carryOver(b, next)
	}
	j.failed = b.err
	for _, r := range b.finished {
		j.enqueue(r)
	}
	if len(b.finished) > 0 {
		j.announce()
	}
	return b.err
}

// carryOver moves the writes of a failed batch into the next one. It drops the intents, because their
// changes are not made, and so must never be reported.
func (j *Journal) carryOver(failed, next *batch) {
	for id, w := range failed.writes {
		isIntent := w.result != nil && j.results[id] == nil
		if _, superseded := next.writes[id]; !superseded && !isIntent {
			next.writes[id] = w
		}
	}
	j.lazy.Notify()
}
