package relation

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/provenance"
	"github.com/reeve/reeve/state/relationdb"
)

const (
	// expectFor is how long after joining a release waits for values that have not come.
	expectFor = 30 * time.Second
	// longestRefusal bounds the text of the other side's refusal, which becomes a release's reason.
	longestRefusal = 2000
)

// session is the use of one macaroon.
type session struct {
	*binding
	catacomb catacomb.Catacomb
	macaroon string
	// Each holds the latest view that its reader has not taken.
	toConsume, toPublish chan model.OfferView
	verdicts             chan model.Verdict // from publish to consume
	// saveErr is kept apart from the catacomb's error, where an error of the other side could hide it.
	saveErr error
}

// remoteError wraps an error of the other side, or of the way there.
type remoteError struct{ error }

func remote(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return remoteError{err}
}

func (l *binding) startSession(macaroon string) *session {
	s := &session{
		binding: l, macaroon: macaroon, verdicts: make(chan model.Verdict),
		toConsume: make(chan model.OfferView, 1), toPublish: make(chan model.OfferView, 1),
	}
	relation := l.relation
	// A plan with a new Site and some Work is never refused.
	_ = catacomb.Invoke(catacomb.Plan{
		Site: &s.catacomb,
		Init: []catacomb.Worker{
			catacomb.Go(func(ctx context.Context) error { return s.watch(ctx, relation.Offer) }),
			catacomb.Go(func(ctx context.Context) error { return s.publish(ctx, relation) }),
		},
		Work: func() error { return s.consume(s.catacomb.Context()) },
	})
	return s
}

// stop ends a session, if there is one. It returns the other side's error and this side's separately.
func (s *session) stop() (remoteErr, err error) {
	if s == nil {
		return nil, nil
	}
	s.catacomb.Kill(nil)
	err = s.catacomb.Wait()
	if theirs, ok := errors.AsType[remoteError](err); ok {
		return theirs.error, s.saveErr
	}
	return nil, err
}

func (s *session) watch(ctx context.Context, offer string) error {
	self := model.Hop{ID: s.Environment.UUID, Name: s.Environment.Name}
	sender, _, _ := strings.Cut(offer, ".")
	return remote(ctx, s.client.Watch(ctx, s.macaroon, func(view model.OfferView) {
		view.DataProvenance, view.ReplyProvenance = provenance.Incoming(view.DataProvenance, self, sender), provenance.Incoming(view.ReplyProvenance, self, sender)
		for _, latest := range []chan model.OfferView{s.toConsume, s.toPublish} {
			select {
			case <-latest:
			default:
			}
			latest <- view
		}
	}))
}

func (s *session) consume(ctx context.Context) error {
	var view model.OfferView
	var deadline <-chan time.Time
	var verdicts <-chan model.Verdict // nil until there is a view to save them with
	for {
		last := s.relation.RelationState
		select {
		case <-ctx.Done():
			return ctx.Err()
		case view = <-s.toConsume:
			verdicts = s.verdicts
		case last.Verdict = <-verdicts:
		case <-deadline:
		}
		if last.Status != model.Joined || last.Reason != "" || last.Expected && s.expectUntil.IsZero() {
			s.expectUntil = time.Now().Add(expectFor)
		}
		next := afterView(last, view, time.Now().Before(s.expectUntil))
		if s.saveErr = s.save(ctx, next); s.saveErr != nil {
			return s.saveErr
		}
		deadline = nil
		if next.Expected {
			deadline = time.After(time.Until(s.expectUntil))
		}
	}
}

// publish sends the request when it changes, and again when the offer's type for it changes. It makes one
// call at a time, and the next session's registration makes the offering side refuse a late one.
func (s *session) publish(ctx context.Context, relation relationdb.Relation) error {
	watcher := relationdb.WatchRelationBlock(s.DB, relation)
	defer watcher.Kill()
	var (
		block       relationdb.PublishedRelation
		receipt     model.Receipt // that went with the request which the offer has
		sent        model.Value
		open        bool
		requestType string
	)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case view := <-s.toPublish:
			receipt = cmp.Or(receipt, view.RequestReceipt)
			open = view.Suspension == ""
			if view.RequestType != requestType {
				requestType, sent = view.RequestType, model.Value{}
			}
		case <-watcher.Changes():
			var err error
			if block, err = relationdb.RelationBlock(ctx, s.DB, relation); err != nil {
				return err
			}
		}
		if !open || block.Request.IsZero() || block.Request.Equal(sent) {
			continue
		}
		// If the database has lost that request, this one is older. The halt ends the session.
		if lost, err := relationdb.HaltIfLost(ctx, s.DB, s.Environment.ID, receipt, "the offer "+relation.Offer); err != nil {
			return err
		} else if lost {
			continue
		}
		var refusal string
		err := s.client.Publish(ctx, s.macaroon, block.Request, provenance.Outgoing(block.Provenance, s.Environment.UUID), block.Receipt)
		if errors.Is(err, errors.NotValid) {
			refusal = fmt.Sprintf("%.*s", longestRefusal, err.Error())
		} else if err != nil {
			return remote(ctx, err)
		}
		sent, receipt = block.Request, block.Receipt
		select {
		case <-ctx.Done():
		case s.verdicts <- model.NewVerdict(sent, refusal):
		}
	}
}
