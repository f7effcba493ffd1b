package remoteagent

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/liveness"
)

const errNotReading = errors.ConstError("a message was not taken for as long as the lease lasts")

// errSilent is a timeout, so that it is not logged as a fault of the controller.
var errSilent = errors.NewTimeout(nil, "nothing was heard for as long as the lease lasts")

// notSending is later than any send can begin.
const notSending = math.MaxInt64

// watchdog closes a link on which nothing is received, or on which a send is stuck, for as long as the
// lease lasts.
//
// To be cheap, a message only stores the time. Each heartbeat calls check, which sets a timer only if the
// lease could run out before the next heartbeat. So a healthy link has no timer.
type watchdog struct {
	link  model.AgentLink
	lease time.Duration
	began time.Time
	// When the last message came, and when the send that is under way started. Both are durations since
	// began.
	received, sending atomic.Int64

	mu      sync.Mutex
	timer   *time.Timer // nil until it is needed
	stopped bool
}

func (w *watchdog) start(link model.AgentLink, lease time.Duration) {
	w.link, w.lease, w.began = link, lease, time.Now()
	w.sending.Store(notSending)
}

// renew notes that a message has come. It fails if the lease had already run out.
func (w *watchdog) renew() error {
	now := time.Since(w.began)
	if now-time.Duration(w.received.Load()) >= w.lease {
		return errSilent
	}
	w.received.Store(int64(now))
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

// send must not be called again before it has returned.
func (w *watchdog) send(message *model.ControllerMessage) error {
	w.sending.Store(int64(time.Since(w.began)))
	defer w.sending.Store(notSending)
	return w.link.Send(*message)
}

func (w *watchdog) check() {
	w.mu.Lock()
	defer w.mu.Unlock()
	since, cause := w.received.Load(), errSilent
	if sending := w.sending.Load(); sending < since {
		since, cause = sending, errNotReading
	}
	switch left := time.Duration(since) + w.lease - time.Since(w.began); {
	case w.stopped, left > 2*liveness.ScaleToLease(liveness.Heartbeat, w.lease):
	case left <= 0:
		w.link.Close(cause)
	case w.timer == nil:
		w.timer = time.AfterFunc(left, w.check)
	default:
		w.timer.Reset(left)
	}
}

func (w *watchdog) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	if w.timer != nil {
		w.timer.Stop()
	}
}
