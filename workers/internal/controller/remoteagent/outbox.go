package remoteagent

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// outbox sends messages to one process, in order. Its queue needs no bound, because the messages share
// their contents with the dispatcher, and a process that reads none loses its link. If a send fails, the
// outbox closes the link, and the worker's loop learns of that from the receiver.
//
// It has a goroutine only while it sends.
type outbox struct {
	watchdog *watchdog
	sending  sync.WaitGroup
	// chunkSent is notified after each message that has Chunks. It is set before the first is put.
	chunkSent wakeup.Signal

	mu            sync.Mutex
	waiting       []model.ControllerMessage
	busy, stopped bool
}

// put does not block.
func (o *outbox) put(message model.ControllerMessage) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.stopped {
		return
	}
	o.waiting = append(o.waiting, message)
	if !o.busy {
		o.busy = true
		o.sending.Go(o.drain)
	}
}

// beat sends a heartbeat, which is an empty message, unless something else is being sent. It does so in
// its caller's goroutine, and so may block for as long as a send does.
func (o *outbox) beat() {
	o.mu.Lock()
	idle := !o.busy && !o.stopped
	if idle {
		o.busy = true
		o.sending.Add(1)
		defer o.sending.Done()
	}
	o.mu.Unlock()
	if idle && o.send(model.ControllerMessage{}) {
		o.drain()
	}
}

func (o *outbox) drain() {
	for messages := o.take(); len(messages) > 0; messages = o.take() {
		for _, message := range messages {
			if !o.send(message) {
				return
			}
		}
	}
}

// send reports whether it succeeded. After a failure the outbox stays busy for good, so that nothing
// follows the message that was lost.
func (o *outbox) send(message model.ControllerMessage) bool {
	done, err := o.awaitTurn(message)
	if err == nil {
		err = o.watchdog.send(message)
		done()
	}
	if err != nil {
		o.watchdog.link.Close(err)
	} else if len(message.Chunks) > 0 {
		o.chunkSent.Notify()
	}
	return err == nil
}

// textsAtOnce bounds the texts of the watches that are on their way to all agents together. A scheduler holds a
// text once, but each message has a copy, and thousands of agents may come back at the same moment.
const textsAtOnce = 32 << 20

var textsOnTheirWay = semaphore.NewWeighted(textsAtOnce)

// awaitTurn waits until a message's watches may be sent, and meanwhile sends heartbeats. Tasks take turns in their scheduler.
func (o *outbox) awaitTurn(message model.ControllerMessage) (done func(), _ error) {
	var size int64
	if message.Watches != nil {
		for i := range message.Watches.Set {
			size = min(size+packed.Size(message.Watches.Set[i].Task.Weight().Texts), textsAtOnce)
		}
	}
	if size == 0 {
		return func() {}, nil
	}
	for {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		err := textsOnTheirWay.Acquire(ctx, size)
		cancel()
		if err == nil {
			return func() { textsOnTheirWay.Release(size) }, nil
		} else if err := o.watchdog.send(model.ControllerMessage{}); err != nil {
			return nil, err
		}
	}
}

// take returns what waits. If nothing does, the outbox is idle again.
func (o *outbox) take() []model.ControllerMessage {
	o.mu.Lock()
	defer o.mu.Unlock()
	messages := o.waiting
	o.waiting, o.busy = nil, len(messages) > 0
	return messages
}

// stop must follow the link's Close, since only that ends a Send.
func (o *outbox) stop() {
	o.mu.Lock()
	o.stopped, o.waiting = true, nil
	o.mu.Unlock()
	o.sending.Wait()
}
