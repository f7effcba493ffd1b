// Package expiry removes the agents of one environment that have stayed away for as long as their join
// tokens allow. It has the scheduler forget their disposable objects, which went with their hosts. Durable
// ones stay in the state.
package expiry

import (
	"context"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/releasedb"
)

// actor stands in the audit trail in place of a user.
const actor = "(forget-after)"

// Config is what the worker needs.
type Config struct {
	DB          *state.DB
	Environment state.Environment
	Controller  string
	Logger      *zap.Logger
}

// New starts the worker.
func New(c Config) catacomb.Worker {
	return catacomb.Go(func(ctx context.Context) error {
		agents, controls := agentdb.WatchList(c.DB, c.Environment.ID), c.DB.WatchControls(c.Environment.ID)
		defer agents.Kill()
		defer controls.Kill()
		started := time.Now()
		var due <-chan time.Time
		for {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-agents.Changes():
			case <-controls.Changes():
			case <-due:
			}
			next, err := agentdb.NextExpiry(ctx, c.DB, c.Environment.ID, c.Controller)
			due = nil
			switch wait := timeLeft(next, time.Since(started)); {
			case errors.Is(err, errors.NotFound):
			case err != nil:
				return err
			case wait > 0:
				due = time.After(wait)
			default:
				if err := c.remove(ctx, next); err != nil { // which fires the watcher, for the next one
					return errors.Annotatef(err, "removing the agent %s", next.Agent)
				}
			}
		}
	})
}

// timeToDial is ample for an agent to find a controller that has come back.
const timeToDial = 6 * liveness.AgentLease

// timeLeft allows for an agent that returned while no controller was there to hear it.
func timeLeft(e agentdb.Expiry, running time.Duration) time.Duration {
	return max(e.Left, min(e.ForgetAfter, timeToDial)-running)
}

// remove deletes the agent last. So the scheduler learns that its objects are forgotten before it would want
// to destroy them, and a removal that is cut short is repeated.
func (c Config) remove(ctx context.Context, e agentdb.Expiry) error {
	env := c.Environment
	entry, err := accessdb.BeginAudit(ctx, c.DB, accessdb.AuditEntry{
		Actor: actor, Call: "RemoveAgent", Environment: env.Name, Details: map[string]string{"name": e.Agent, "away": e.ForgetAfter.String()},
	})
	if err != nil {
		return err
	}
	if _, _, err := releasedb.AddRequest(ctx, c.DB, env.ID, model.Request{Kind: model.RequestExpire, Agent: e.Agent, Actor: actor}); err != nil {
		return err
	}
	if err := agentdb.RemoveAgent(ctx, c.DB, env.ID, e.Agent); err != nil {
		return err
	}
	c.Logger.Info("removed an agent that stayed away", zap.String("agent", e.Agent), zap.Duration("forget_after", e.ForgetAfter))
	return accessdb.EndAudit(ctx, c.DB, entry, accessdb.AuditEnd{Outcome: "ok"})
}
