// Package journal is what an agent remembers across a crash: for each action, the
// result to report. That is first an intent, written before anything changes, and
// then the real result, kept until the controller has committed it.
//
// Results hold secrets, so each record is sealed. The file is also rewritten without the erased records:
// at the start, at the end, and whenever the agent has been idle for a few seconds.
package journal

import (
	"cmp"
	"container/list"
	"encoding/json"
	"slices"
	"sync"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// maxAcknowledged is how many acknowledged actions are still recognised. A repeated task can arrive after
// its acknowledgement only if the controller had it in flight, so this is ample.
const maxAcknowledged = 1 << 16

// Journal is safe for concurrent use.
type Journal struct {
	store  *store
	logger *zap.Logger
	writer catacomb.Worker
	// urgent makes the writer commit at once. lazy lets it wait a moment for an urgent write to share the
	// commit.
	urgent, lazy wakeup.Signal

	mu       sync.Mutex
	identity identity
	next     *batch // nil once the writer has ended
	failed   error  // why the last commit failed, if it did

	results map[model.ActionID]*record // until they are acknowledged
	outbox  list.List                  // of those that may be sent, by rising position
	last    Position
	changed chan struct{} // closed and replaced when results or outbox change

	refused map[model.ActionID]bool
	// Acknowledged actions, in two generations, of which the older is dropped whole.
	acknowledged, acknowledgedBefore map[model.ActionID]bool
}

// Position is a place in the stream of results. The zero Position is before them all.
type Position uint64

type record struct {
	result   model.Result
	size     int
	position Position
	queued   *list.Element // nil until it has been through a commit
}

// Open opens or makes the journal in dir, and keeps other processes out of it.
// Every intent that an earlier process left becomes that action's result.
func Open(dir string, key *seal.Key, logger *zap.Logger) (*Journal, error) {
	file, held, err := openStore(dir, key)
	if err != nil {
		return nil, err
	}
	j := &Journal{
		identity: held.identity, store: file, logger: logger,
		urgent: wakeup.NewSignal(), lazy: wakeup.NewSignal(),
		next: newBatch(), changed: make(chan struct{}),
		results: map[model.ActionID]*record{}, refused: map[model.ActionID]bool{}, acknowledged: map[model.ActionID]bool{},
	}
	slices.SortStableFunc(held.results, func(a, b *record) int { return a.result.Ended.Compare(b.result.Ended) })
	for _, r := range held.results {
		j.results[r.result.Action] = r
		j.enqueue(r)
	}
	for _, id := range held.refused {
		j.refused[id] = true
	}
	j.compact()
	j.writer = catacomb.Go(j.writeLoop)
	return j, nil
}

// Close writes what is not written yet, and lets go of the file.
func (j *Journal) Close() error {
	err := catacomb.Stop(j.writer)
	return errors.Annotate(cmp.Or(err, j.store.close()), "closing the journal")
}

// Intend makes durable the result to report should the process die before Finish.
// If it fails, nothing may be changed.
func (j *Journal) Intend(result model.Result) error {
	data, err := json.Marshal(result)
	if err != nil {
		return errors.Annotate(err, "encoding an intent")
	}
	j.mu.Lock()
	b := j.next
	if b != nil {
		b.writes[result.Action] = write{result: data}
	}
	j.mu.Unlock()
	return j.await(b)
}

// await returns once a batch is on disk. There is none after Close.
func (j *Journal) await(b *batch) error {
	if b == nil {
		return errors.New("the agent's journal is closed")
	}
	j.urgent.Notify()
	<-b.done
	return errors.Annotatef(b.err, "writing the agent's journal %s", j.store.path)
}

// Finish records an action's result, without waiting for the disk. Results returns it once it is durable,
// or once the write has failed. In that case the controller is the safest place for it, and the write is
// tried again meanwhile.
func (j *Journal) Finish(result model.Result) {
	data, err := json.Marshal(result)
	if err != nil {
		j.logger.Error("a result cannot be journaled", zap.String("action", string(result.Action)), zap.Error(err))
	}
	r := &record{result: result, size: len(data)}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.results[result.Action] = r
	if j.next == nil || err != nil {
		j.enqueue(r)
		j.announce()
		return
	}
	j.next.writes[result.Action] = write{result: data}
	j.next.finished = append(j.next.finished, r)
	j.urgent.Notify()
}

// Repeat reports whether an action has finished before. If its result is not acknowledged, Results returns
// it again, because a controller that repeats a task may have lost the result.
func (j *Journal) Repeat(id model.ActionID) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	r := j.results[id]
	if r != nil && r.queued != nil {
		j.outbox.Remove(r.queued)
		j.enqueue(r)
		j.announce()
	}
	return r != nil || j.refused[id] || j.acknowledged[id] || j.acknowledgedBefore[id]
}

// Results returns unacknowledged results after a position, and the position of
// the last. They add up to at most maxBytes, unless the first alone is larger.
func (j *Journal) Results(after Position, maxBytes int) ([]model.Result, Position) {
	j.mu.Lock()
	defer j.mu.Unlock()
	var first *list.Element
	for e := j.outbox.Back(); e != nil && e.Value.(*record).position > after; e = e.Prev() {
		first = e
	}
	var results []model.Result
	for e := first; e != nil; e = e.Next() {
		r := e.Value.(*record)
		maxBytes -= r.size
		if maxBytes < 0 && len(results) > 0 {
			break
		}
		results, after = append(results, r.result), r.position
	}
	return results, after
}

// Acknowledge drops the results that the controller has committed, and sets aside
// those that it refused. An action that has no result here is ignored.
func (j *Journal) Acknowledge(acks []model.Ack) {
	if len(acks) == 0 {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, ack := range acks {
		r := j.results[ack.Action]
		if r == nil || r.queued == nil || j.next == nil {
			continue
		}
		delete(j.results, ack.Action)
		j.outbox.Remove(r.queued)
		if ack.Refusal != "" {
			j.keepRefused(r.result, ack.Refusal)
			continue
		}
		if len(j.acknowledged) == maxAcknowledged {
			j.acknowledgedBefore, j.acknowledged = j.acknowledged, map[model.ActionID]bool{}
		}
		j.acknowledged[ack.Action] = true
		j.next.writes[ack.Action] = write{}
	}
	// Should a crash undo these writes, the results are only sent once more.
	j.lazy.Notify()
	j.announce()
}

// keepRefused saves a result that the controller refused in a file of its own.
func (j *Journal) keepRefused(result model.Result, reason string) {
	j.logger.Warn("the controller refused a result; `reeve agent unseal FILE` prints it",
		zap.String("action", string(result.Action)), zap.String("outcome", string(result.Outcome)),
		zap.String("change", string(result.Change)), zap.String("reason", reason), zap.String("file", j.store.refusedPath(result.Action)))
	j.refused[result.Action] = true
	if data, err := json.Marshal(refusal{reason, result}); err == nil { // else Finish has said so
		j.next.writes[result.Action] = write{refusal: data}
	}
}

// Unacknowledged counts the results that the controller has not answered.
func (j *Journal) Unacknowledged() int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.results)
}

// Changed returns a channel that is closed when Results has more to return or Unacknowledged falls. Call
// it before calling those, so that no change is missed.
func (j *Journal) Changed() <-chan struct{} {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.changed
}

func (j *Journal) enqueue(r *record) {
	j.last++
	r.position, r.queued = j.last, j.outbox.PushBack(r)
}

func (j *Journal) announce() {
	close(j.changed)
	j.changed = make(chan struct{})
}
