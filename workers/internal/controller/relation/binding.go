package relation

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
)

const (
	firstPause   = 50 * time.Millisecond
	longestPause = 5 * time.Second
	// steady is how long a session must have lasted for the backoff to be reset.
	steady = 2 * time.Second
	// soonestRenewal is the least time between renewals, however short a lifetime the other side names.
	soonestRenewal = 250 * time.Millisecond
	// saveTimeout is how long a save may outlast the session that it belongs to.
	saveTimeout = 3 * time.Second
	// keptAddresses is twice as many as a controller tells of.
	keptAddresses = 64
)

// binding keeps one relation registered under one token, until the relation is terminated.
type binding struct {
	Config
	catacomb.Worker
	id, token string
	client    *facade.OfferClient
	receipt   atomic.Pointer[model.Receipt] // of the values that are saved
	// stale is closed if the binding has ended because another writer changed the relation's row.
	// The worker then reads the row again, and starts a new binding if there should be one.
	stale chan struct{}

	// These belong to the session's consume goroutine, while there is a session.
	relation    relationdb.Relation // as it is saved
	expectUntil time.Time
}

func startBinding(c Config, r relationdb.Relation) *binding {
	l := &binding{Config: c, id: r.ID, token: r.Token.String(), client: c.dial(r.Token), relation: r, stale: make(chan struct{})}
	l.receipt.Store(&r.Receipt)
	l.Worker = catacomb.Go(func(ctx context.Context) error {
		defer l.client.Close()
		if err := l.run(ctx); !errors.Is(err, state.ErrStale) {
			return err
		}
		close(l.stale)
		return nil
	})
	return l
}

// serves reports whether this is still the right binding for a relation as it is stored.
func (l *binding) serves(r relationdb.Relation) bool {
	return l.id == r.ID && l.token == r.Token.String() && r.Status != model.Terminated
}

func (l *binding) run(ctx context.Context) error {
	registration := model.Registration{ID: l.id, Name: l.Name, Origin: l.Environment.UUID}
	var current *session
	defer func() { _, _ = current.stop() }() // the binding is ending for another reason
	var retry backoff
	for {
		registration.Receipt = *l.receipt.Load()
		// A renewal comes before the old session's end, so that the offering side sees no gap.
		admission, remoteErr := l.client.Register(ctx, registration)
		if _, err := current.stop(); err != nil {
			return err
		}
		current = nil
		if remoteErr == nil {
			if err := l.keepAddresses(ctx); err != nil {
				return err
			}
			began := time.Now()
			current = l.startSession(admission.Macaroon)
			select {
			case <-ctx.Done():
			case <-time.After(max(admission.Lifetime/2, soonestRenewal)):
				retry = backoff{}
				continue
			case <-current.catacomb.Dying():
			}
			var err error
			if remoteErr, err = current.stop(); err != nil {
				return err
			}
			if time.Since(began) > steady {
				retry = backoff{}
			}
			if needsOnlyNewSession(remoteErr) && retry.pause < longestPause {
				remoteErr = nil // the next registration will say what is wrong
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if remoteErr != nil {
			if err := l.save(ctx, afterFailure(l.relation.RelationState, remoteErr)); err != nil || l.relation.Status == model.Terminated {
				return err
			}
		}
		if err := retry.wait(ctx); err != nil {
			return err
		}
	}
}

// keepAddresses adds to an accepted token the addresses that its controllers have told of.
// The worker then binds the relation to that token, with a new binding.
func (l *binding) keepAddresses(ctx context.Context) error {
	token := l.relation.Token
	given, all := token.Addresses, l.client.Addresses()
	if len(given) == 0 || len(all) == len(given) {
		return nil
	}
	// The first ones stay for good, since one may be a load balancer's. Of the rest the oldest go.
	first := min(len(given), keptAddresses/2)
	all = slices.Concat(given[:first], all[len(given):], given[first:])
	return relationdb.ReaddressOffer(ctx, l.DB, l.Environment.ID, l.relation.Offer, token, all[:min(len(all), keptAddresses)])
}

// needsOnlyNewSession reports whether a session's error is likely to go away with a new session.
func needsOnlyNewSession(remoteErr error) bool {
	return errors.Is(remoteErr, state.ErrStale) || errors.Is(remoteErr, errors.Forbidden) ||
		errors.Is(remoteErr, errors.NotFound) || errors.Is(remoteErr, errors.NotYetAvailable)
}

// save records a state unless it is the last one. It goes on for a while after ctx ends, since
// the next session needs to know the row's revision. If it gives up, the worker fails.
func (l *binding) save(ctx context.Context, next model.RelationState) error {
	last := l.relation.RelationState
	if sameState(last, next) {
		return nil
	}
	saving, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(saveTimeout, cancel) })()
	l.relation.RelationState = next
	l.receipt.Store(&next.Receipt)
	revision, err := relationdb.SaveRelation(saving, l.DB, l.relation)
	if saving.Err() != nil {
		return errors.Errorf("saving the relation %s: %v", l.Name, state.ErrUnavailable)
	} else if err != nil {
		return err
	}
	l.relation.Revision = revision
	if next.Status != last.Status {
		l.Logger.Info("a relation is "+string(next.Status), zap.String("offer", l.relation.Offer), zap.String("reason", next.Reason))
	}
	return nil
}

// backoff spaces out attempts. The zero value's first wait returns at once.
type backoff struct{ pause time.Duration }

func (b *backoff) wait(ctx context.Context) error {
	pause := b.pause - rand.N(b.pause/2+1)
	b.pause = min(max(2*b.pause, firstPause), longestPause)
	if !wakeup.Await(ctx, time.After(pause)) {
		return ctx.Err()
	}
	return nil
}
