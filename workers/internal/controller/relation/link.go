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
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
)

const (
	firstPause   = 50 * time.Millisecond
	longestPause = 5 * time.Second
	// steady is how long a session must last for the next to be tried at once.
	steady = 2 * time.Second
	// soonestRenewal holds whatever lifetime the other side names.
	soonestRenewal = 250 * time.Millisecond
	// saveTimeout is how long a save may outlast the session that it belongs to.
	saveTimeout = 3 * time.Second
	// keptAddresses is twice as many as a controller tells of.
	keptAddresses = 64
)

// link keeps one relation registered under one token, until it is terminated.
type link struct {
	Config
	catacomb.Worker
	id, token string
	client    *facade.OfferClient
	receipt   atomic.Pointer[model.Receipt] // of the values that are saved
	// stale is closed if the link has ended because another writer changed the relation's row.
	// The worker then reads the row again, and starts a new link if there should be one.
	stale chan struct{}

	// These belong to the session's consumer while there is one.
	relation    relationdb.Relation // as it is saved
	expectUntil time.Time
}

func startLink(c Config, r relationdb.Relation) *link {
	l := &link{Config: c, id: r.ID, token: r.Token.String(), client: c.dial(r.Token), relation: r, stale: make(chan struct{})}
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

func (l *link) run(ctx context.Context) error {
	registration := model.Registration{ID: l.id, Name: l.Name, Origin: l.Environment.UUID}
	var current *session
	defer func() { _, _ = current.stop() }() // the link is ending for another reason
	var retry backoff
	for {
		registration.Receipt = *l.receipt.Load()
		// A renewal comes before the old session's end, so that the offering side sees no gap.
		admission, trouble := l.client.Register(ctx, registration)
		if _, err := current.stop(); err != nil {
			return err
		}
		if current = nil; trouble == nil {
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
			if trouble, err = current.stop(); err != nil {
				return err
			}
			if time.Since(began) > steady {
				retry = backoff{}
			}
			if isPassing(trouble) && retry.pause < longestPause {
				trouble = nil // the next registration tells what is the matter, unless many have not
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if trouble != nil {
			if err := l.save(ctx, troubled(l.relation.RelationState, trouble)); err != nil || l.relation.Status == model.Terminated {
				return err
			}
		}
		if err := retry.wait(ctx); err != nil {
			return err
		}
	}
}

// keepAddresses adds to an accepted token the addresses that its controllers have told of.
// The worker then binds the relation to that token, with a new link.
func (l *link) keepAddresses(ctx context.Context) error {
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

// isPassing reports whether a session's end calls for nothing but a new one.
func isPassing(trouble error) bool {
	return errors.Is(trouble, state.ErrStale) || errors.Is(trouble, errors.Forbidden) ||
		errors.Is(trouble, errors.NotFound) || errors.Is(trouble, errors.NotYetAvailable)
}

// save records a state unless it is the last one. It goes on for a while after ctx ends, since
// the next session needs to know the row's revision. If it gives up, the worker fails.
func (l *link) save(ctx context.Context, next model.RelationState) error {
	last := l.relation.RelationState
	if same(last, next) {
		return nil
	}
	saving, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		select {
		case <-saving.Done():
		case <-time.After(saveTimeout):
			cancel()
		}
	})()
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

// backoff spaces out attempts. The first wait of a zero one is none.
type backoff struct{ pause time.Duration }

func (b *backoff) wait(ctx context.Context) error {
	pause := b.pause - rand.N(b.pause/2+1)
	b.pause = min(max(2*b.pause, firstPause), longestPause)
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pause):
		return nil
	}
}
