package deployer

import (
	"cmp"
	"crypto/rand"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

const (
	// claimTimeout bounds the wait for an answer. None comes for an action that was given up.
	claimTimeout = 30 * time.Second
	// leasePoll is how often the lease is checked during that wait.
	leasePoll = 250 * time.Millisecond

	errClaimed    = errors.ConstError("another process has begun this action")
	errUnanswered = errors.ConstError("the controller has not recorded that this action begins")
)

// Claims delivers what operations ask of the controller before their first change.
func (d *Deployer) Claims() <-chan model.Claim { return d.claims }

// claim returns nil once the controller has recorded that this operation, and no other,
// carries out the task.
func (d *Deployer) claim(op *operation) error {
	op.claim = cmp.Or(op.claim, rand.Text())
	timeout, lease := time.After(claimTimeout), time.Tick(leasePoll)
	for unsent := d.claims; ; {
		select {
		case unsent <- model.Claim{Action: op.task.Action, Token: op.claim}:
			unsent = nil
		case granted := <-op.resent:
			if granted == op.claim {
				return nil
			} else if granted != "" {
				return errClaimed
			}
			unsent = d.claims // the link or the scheduler is new, so the claim may have been lost
		case <-lease:
			if err := d.config.CheckLease(); err != nil {
				return err
			}
		case <-timeout:
			return errUnanswered
		case <-op.ctx.Done():
			return errStopping
		}
	}
}

// noteResent passes on the claim in a task that the controller has sent again. The caller holds d.mu.
func (op *operation) noteResent(task model.Task) {
	select {
	case <-op.resent:
	default:
	}
	op.resent <- task.Claim
}
