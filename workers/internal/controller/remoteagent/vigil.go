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

const errDeaf = errors.ConstError("a message was not taken for as long as the lease lasts")

// It has a kind, or it would be logged as the controller's own fault.
var errSilent = errors.NewTimeout(nil, "nothing was heard for as long as the lease lasts")

// notSending is later than any send can begin.
const notSending = math.MaxInt64

// vigil closes a link on which nothing is heard, or a message is not taken, for as long as the
// lease lasts. A message only notes the time. The heartbeat calls check, which sets a timer
// if its next call could come too late, and so never does for a healthy link.
type vigil struct {
	link  model.AgentLink
	lease time.Duration
	began time.Time
	// When the last message came, and when the send that is under way started, since began.
	heard, sending atomic.Int64

	mu      sync.Mutex
	timer   *time.Timer // nil until it is needed
	stopped bool
}

func (v *vigil) start(link model.AgentLink, lease time.Duration) {
	v.link, v.lease, v.began = link, lease, time.Now()
	v.sending.Store(notSending)
}

// hear notes a message, unless that comes too late to renew the lease.
func (v *vigil) hear() error {
	now := time.Since(v.began)
	if now-time.Duration(v.heard.Load()) >= v.lease {
		return errSilent
	}
	v.heard.Store(int64(now))
	return nil
}

// explain returns why a link ended whose Receive has failed.
func (v *vigil) explain(err error) error {
	if time.Since(v.lastHeard()) >= v.lease {
		return errSilent
	}
	return err
}

func (v *vigil) lastHeard() time.Time { return v.began.Add(time.Duration(v.heard.Load())) }

// send must not be called again before it has returned.
func (v *vigil) send(message *model.ControllerMessage) error {
	v.sending.Store(int64(time.Since(v.began)))
	defer v.sending.Store(notSending)
	return v.link.Send(*message)
}

func (v *vigil) check() {
	v.mu.Lock()
	defer v.mu.Unlock()
	since, cause := v.heard.Load(), errSilent
	if sending := v.sending.Load(); sending < since {
		since, cause = sending, errDeaf
	}
	switch left := time.Duration(since) + v.lease - time.Since(v.began); {
	case v.stopped, left > 2*liveness.ScaleToLease(liveness.Heartbeat, v.lease):
	case left <= 0:
		v.link.Close(cause)
	case v.timer == nil:
		v.timer = time.AfterFunc(left, v.check)
	default:
		v.timer.Reset(left)
	}
}

func (v *vigil) stop() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.stopped = true; v.timer != nil {
		v.timer.Stop()
	}
}
