package content

import (
	"context"
	"sync"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// answerTimeout bounds the wait for one piece. A controller of an older version that forwards the link
// drops the request.
const answerTimeout = 10 * time.Minute

const errUnlinked = errors.ConstError("the link to the controller was lost; the transfer will go on where it stopped")

// Link fetches pieces over one link to the controller. Deliver and Close belong to one goroutine.
type Link struct {
	cache    *Cache
	requests chan model.ContentRequest
	// slots has an entry for each request that the controller has yet to answer, even if its caller has left.
	slots  chan struct{}
	closed chan struct{}

	mu      sync.Mutex
	lastID  uint64
	answers map[uint64]*answer
}

// answer gathers the chunks of one piece. Its other fields may be read once done is closed.
type answer struct {
	done    chan struct{}
	data    []byte
	failure string
}

// Link begins a new link, which the caller must close.
func (c *Cache) Link() *Link {
	l := &Link{
		cache: c, requests: make(chan model.ContentRequest, model.MaxContentRequests), slots: make(chan struct{}, model.MaxContentRequests),
		closed: make(chan struct{}), answers: map[uint64]*answer{},
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.link = l
	return l
}

// Requests yields what is to be sent.
func (l *Link) Requests() <-chan model.ContentRequest { return l.requests }

// Deliver takes every message of the link, and does not block.
func (l *Link) Deliver(message model.ControllerMessage) {
	l.cache.noteNeeds(message)
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, chunk := range message.Chunks {
		a := l.answers[chunk.ID]
		if a == nil {
			continue
		}
		a.data, a.failure = append(a.data, chunk.Data...), chunk.Error
		if !chunk.More {
			delete(l.answers, chunk.ID)
			close(a.done)
			<-l.slots
		}
	}
}

// Close ends the link's transfers with handler.ErrWithdrawn.
func (l *Link) Close() { close(l.closed) }

func (l *Link) fetch(ctx context.Context, sum string, piece int) ([]byte, error) {
	a := &answer{done: make(chan struct{})}
	timeout := time.After(answerTimeout)
	for slots := l.slots; ; {
		select {
		case slots <- struct{}{}:
			slots = nil
			l.requests <- model.ContentRequest{ID: l.expect(a), SHA256: sum, Piece: piece} // there is room for each slot
		case <-a.done:
			if a.failure != "" {
				return nil, errors.New(a.failure)
			}
			return a.data, nil
		case <-l.closed:
			return nil, errors.WithType(errUnlinked, handler.ErrWithdrawn)
		case <-timeout:
			return nil, errors.Errorf("the controller did not answer within %s", answerTimeout)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (l *Link) expect(a *answer) (id uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lastID++
	l.answers[l.lastID] = a
	return l.lastID
}
