package remoteagent

import (
	"sync/atomic"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

const errNotReading = errors.ConstError("a message was not taken for as long as the lease lasts")

// errSilent is a timeout, so that it is not logged as a fault of the controller.
var errSilent = errors.NewTimeout(nil, "nothing was heard for as long as the lease lasts")

// watchdog closes a link on which nothing is received, or on which a send is stuck, for as long as the
// lease lasts.
type watchdog struct {
	link  model.AgentLink
	lease time.Duration
	began time.Time

	received atomic.Int64 // when the last message came, as a duration since began
	silence  *time.Timer  // closes the link, unless renew puts that off
}

func (w *watchdog) start(link model.AgentLink, lease time.Duration) {
	w.link, w.lease, w.began = link, lease, time.Now()
	w.silence = time.AfterFunc(lease, func() { link.Close(errSilent) })
}

// renew notes that a message has come. It fails if the lease had already run out.
func (w *watchdog) renew() error {
	now := time.Since(w.began)
	if now-time.Duration(w.received.Load()) >= w.lease {
		return errSilent
	}
	w.received.Store(int64(now))
	w.silence.Reset(w.lease)
	return nil
}

// explain returns why a link ended whose Receive has failed.
func (w *watchdog) explain(err error) error {
	if time.Since(w.lastReceived()) >= w.lease {
		return errSilent
	}
	return err
}

func (w *watchdog) lastReceived() time.Time { return w.began.Add(time.Duration(w.received.Load())) }

// send closes the link if the message is not taken within the lease.
func (w *watchdog) send(message model.ControllerMessage) error {
	stuck := time.AfterFunc(w.lease, func() { w.link.Close(errNotReading) })
	defer stuck.Stop()
	return w.link.Send(message)
}

// stop must follow the last renew.
func (w *watchdog) stop() { w.silence.Stop() }
