package remoteagent

import (
	"sync"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

const errDeaf = errors.ConstError("a message was not taken for as long as the lease lasts")

// outbox sends messages to one process, in order, and a heartbeat after each silence. It
// needs no bound: they share their contents with the board, and a peer that takes none
// loses its link. If it cannot send, it closes the link, which the loop then hears of.
//
// It has a goroutine only while it sends.
type outbox struct {
	link    model.AgentLink
	sending sync.WaitGroup

	mu            sync.Mutex
	waiting       []model.ControllerMessage
	busy, stopped bool
	heartbeat     *time.Timer // it runs while the outbox is not busy
	stuck         *time.Timer // and this while it is
}

func newOutbox(link model.AgentLink) *outbox {
	o := &outbox{link: link, stuck: time.AfterFunc(model.AgentLease, func() { link.Close(errDeaf) })}
	o.stuck.Stop()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.heartbeat = time.AfterFunc(model.Heartbeat, func() {
		if o.add(model.ControllerMessage{}) {
			o.drain()
		}
	})
	return o
}

// put does not block.
func (o *outbox) put(message model.ControllerMessage) {
	if o.add(message) {
		go o.drain()
	}
}

// add reports whether its caller must drain.
func (o *outbox) add(message model.ControllerMessage) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.stopped {
		return false
	}
	if o.waiting = append(o.waiting, message); o.busy {
		return false
	}
	o.busy = true
	o.heartbeat.Stop()
	o.sending.Add(1)
	return true
}

func (o *outbox) drain() {
	defer o.sending.Done()
	for messages := o.take(); len(messages) > 0; messages = o.take() {
		for i := range messages {
			o.stuck.Reset(model.AgentLease)
			if err := o.link.Send(messages[i]); err != nil {
				o.link.Close(err)
				return // and it stays busy, so nothing follows the message that was lost
			}
		}
	}
}

// take returns what waits. If nothing does, the outbox is idle again.
func (o *outbox) take() []model.ControllerMessage {
	o.mu.Lock()
	defer o.mu.Unlock()
	messages := o.waiting
	if o.waiting = nil; len(messages) == 0 && !o.stopped {
		o.busy = false
		o.stuck.Stop()
		o.heartbeat.Reset(model.UntilHeartbeat(time.Now()))
	}
	return messages
}

// stop must follow the link's Close, since only that ends a Send.
func (o *outbox) stop() {
	o.mu.Lock()
	o.stopped, o.waiting = true, nil
	o.heartbeat.Stop()
	o.mu.Unlock()
	o.sending.Wait()
	o.stuck.Stop()
}
