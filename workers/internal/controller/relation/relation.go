// Package relation runs the consumer's side of the relations of one name: at most one that is declared,
// and any earlier ones that the offering side has yet to drop. It reaches every offer through the
// relations API, whether that is this controller's or another's.
//
//	worker
//	├─ binding       registers, renews, and records why it cannot
//	│  └─ session    for as long as one macaroon is used
//	│     ├─ watch     the offer's data, reply, suspension and health
//	│     ├─ consume   saves those for the scheduler
//	│     └─ publish   sends the scheduler's request
//	└─ departure     one for each dying relation, until the offering side has dropped it
//
// A failure to reach the other side only changes the relation's status. Only a database error kills the
// worker.
package relation

import (
	"context"
	"fmt"
	"strings"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/auth/pass"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
)

// Config is what the worker needs.
type Config struct {
	DB          *state.DB
	Environment state.Environment
	Name        string
	Local       []string // where this controller reaches its own facades
	Logger      *zap.Logger
}

func (c Config) dial(token auth.Token) *facade.OfferClient {
	if len(token.Addresses) == 0 {
		token.Addresses = c.Local
	}
	return facade.NewOfferClient(token)
}

// Worker is one run of a relation's worker.
type Worker struct {
	Config
	catacomb catacomb.Catacomb

	binding    *binding // nil unless a relation is bound to a grant
	departures map[string]catacomb.Worker
	fenced     bool // no write of an earlier run of the worker can land any more
}

// New starts the worker.
func New(c Config) (*Worker, error) {
	w := &Worker{Config: c, departures: map[string]catacomb.Worker{}}
	watcher := relationdb.WatchRelation(c.DB, c.Environment.ID, c.Name)
	err := catacomb.Invoke(catacomb.Plan{
		Site: &w.catacomb, Init: []catacomb.Worker{watcher}, Work: func() error { return w.loop(watcher) },
	})
	return w, errors.Trace(err)
}

// Kill stops the worker. The relation stays, with its last values.
func (w *Worker) Kill() { w.catacomb.Kill(nil) }

// Wait returns why the worker stopped.
func (w *Worker) Wait() error { return w.catacomb.Wait() }

func (w *Worker) loop(watcher *state.Watcher) error {
	for {
		var bindingStale <-chan struct{}
		if w.binding != nil {
			bindingStale = w.binding.stale
		}
		select {
		case <-w.catacomb.Dying():
			return w.catacomb.ErrDying()
		case <-watcher.Changes():
		case <-bindingStale:
			if err := w.stopBinding(); err != nil {
				return err
			}
		}
		for again := true; again; {
			var err error
			if again, err = w.reconcile(w.catacomb.Context()); errors.Is(err, state.ErrStale) {
				again = true
			} else if err != nil {
				return err
			}
		}
	}
}

// reconcile takes one step towards the children that the rows call for. After a step that
// may have changed the rows, it asks to be called again.
func (w *Worker) reconcile(ctx context.Context) (again bool, err error) {
	relations, err := relationdb.RelationsNamed(ctx, w.DB, w.Environment.ID, w.Name)
	if err != nil {
		return false, err
	}
	if !w.fenced {
		for _, r := range relations {
			if err := relationdb.FenceRelation(ctx, w.DB, r); err != nil {
				return false, err
			}
		}
		w.fenced = true
		return true, nil
	}
	var declared relationdb.Relation
	dying := map[string]relationdb.Relation{}
	for _, r := range relations {
		if r.Status == model.Dying {
			dying[r.ID] = r
		} else {
			declared = r
		}
	}
	rewound, err := w.isRewound(ctx, declared)
	if err != nil {
		return false, err
	}
	if w.binding != nil && (rewound || !w.binding.serves(declared)) {
		return true, w.stopBinding()
	}
	// A relation that is put back takes over its predecessor's request if it registers
	// before that has left. Either order is right.
	if err := w.syncDepartures(dying); err != nil || declared.ID == "" {
		return false, err
	}

	invitation, err := relationdb.OfferToken(ctx, w.DB, w.Environment.ID, declared.Offer)
	if err != nil && !errors.Is(err, errors.NotFound) {
		return false, err
	}
	if grant, bind := shouldBind(declared, invitation); bind {
		if err := w.stopBinding(); err != nil {
			return false, err
		}
		return true, relationdb.BindRelation(ctx, w.DB, declared, grant, invitation)
	}
	switch {
	case declared.Status == model.Terminated, w.binding != nil:
	case rewound:
		if next := whileHalted(declared.RelationState); !sameState(declared.RelationState, next) {
			declared.RelationState = next
			_, err = relationdb.SaveRelation(ctx, w.DB, declared)
			return false, err
		}
	case declared.Grant != "":
		w.binding = startBinding(w.Config, declared)
		return false, w.catacomb.Add(w.binding)
	case declared.Expected:
		declared.RelationState = model.RelationState{Status: model.Joining, Reason: w.notInvitedReason(declared.Offer)}
		_, err = relationdb.SaveRelation(ctx, w.DB, declared)
		return false, err
	}
	return false, nil
}

// isRewound reports whether a relation must not register because its environment is halted for having gone
// back in time. Such an environment may be a copy of one that still runs, or may lack a later relation of
// this name. A registration would displace either.
func (w *Worker) isRewound(ctx context.Context, r relationdb.Relation) (bool, error) {
	if r.Grant == "" {
		return false, nil
	}
	controls, err := w.DB.Controls(ctx, w.Environment.ID)
	return controls.HaltReason != "", err
}

// shouldBind reports whether a relation should use an invitation, and returns that invitation's grant. A
// relation that may already be registered under another grant keeps that one until it is terminated.
func shouldBind(r relationdb.Relation, invitation auth.Token) (grant string, bind bool) {
	p, err := pass.Read(invitation.Secret)
	switch {
	case err != nil:
		return "", false
	case p.Grant == r.Grant:
		return p.Grant, invitation.String() != r.Token.String()
	}
	return p.Grant, r.Grant == "" || r.Status == model.Terminated
}

// notInvitedReason says what to do about a relation that has no invitation. It does not say whether the
// offer exists, which this environment has no right to know.
func (w *Worker) notInvitedReason(offer string) string {
	if strings.Count(offer, ".") != 1 {
		return fmt.Sprintf("no offer is accepted as %s; run `reeve relation accept TOKEN --as %[1]s -e %s`", offer, w.Environment.Name)
	}
	return fmt.Sprintf("%s is not granted; run `reeve offer grant %[1]s --to %s`, or for another controller's `reeve relation accept TOKEN -e %[2]s`",
		offer, w.Environment.Name)
}

func (w *Worker) stopBinding() error {
	l := w.binding
	w.binding = nil
	if l == nil {
		return nil
	}
	return catacomb.Stop(l)
}

// syncDepartures keeps one departure running for each dying relation.
func (w *Worker) syncDepartures(dying map[string]relationdb.Relation) error {
	for id, departure := range w.departures {
		if _, ok := dying[id]; !ok {
			departure.Kill()
			delete(w.departures, id)
		}
	}
	for id, r := range dying {
		if w.departures[id] == nil {
			w.departures[id] = catacomb.Go(func(ctx context.Context) error { return w.depart(ctx, r) })
			if err := w.catacomb.Add(w.departures[id]); err != nil {
				return err
			}
		}
	}
	return nil
}

// depart calls the offering side until it has dropped a relation, and then deletes the relation here.
func (c Config) depart(ctx context.Context, r relationdb.Relation) error {
	client := c.dial(r.Token)
	defer client.Close()
	var retry backoff
	for {
		err := client.Leave(ctx, r.ID)
		if err == nil {
			c.Logger.Info("left an offer", zap.String("offer", r.Offer))
			return relationdb.DropRelation(ctx, c.DB, r)
		} else if ctx.Err() != nil {
			return ctx.Err()
		}
		reason := fmt.Sprintf("waiting for %s to drop its request: %v; if that is gone for good, run `reeve relation remove %s --force -e %s`",
			r.Offer, err, r.Name, c.Environment.Name)
		if reason != r.Reason {
			// It is stale if an operator has dropped the relation, and then this departure is about to be stopped.
			if revision, err := relationdb.ExplainDying(ctx, c.DB, r, reason); err == nil {
				r.Reason, r.Revision = reason, revision
			} else if !errors.Is(err, state.ErrStale) {
				return err
			}
		}
		if err := retry.wait(ctx); err != nil {
			return err
		}
	}
}
