package relate

import (
	"cmp"
	"context"
	"time"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth/pass"
	"github.com/reeve/reeve/internal/security/provenance"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
)

const (
	maxRelationName = 128
	// disconnectTimeout bounds the recording of a consumer's absence.
	disconnectTimeout = time.Second
)

// ConsumerService serves the calls of an offer's consumers. They authenticate with
// macaroons, so its methods take a pass.Pass instead of a Caller. It needs only
// the database, so any controller can serve any offer.
type ConsumerService struct{ db *state.DB }

// NewConsumerService returns a ConsumerService.
func NewConsumerService(db *state.DB) *ConsumerService { return &ConsumerService{db} }

// Authenticate returns what a macaroon says, which each use case takes. It makes no query.
func (s *ConsumerService) Authenticate(macaroon string) (pass.Pass, error) {
	return pass.Verify(relationdb.MacaroonKey(s.db), macaroon)
}

var (
	errMacaroonExpired    = errkind.Errorf(state.ErrStale, "the relation's macaroon has expired; register again")
	errMacaroonSuperseded = errkind.Errorf(state.ErrStale, "the relation's macaroon is not its latest; register again")
)

// Register trades the pass of a grant for the macaroon of one relation. A consumer that is revoked
// or suspended is not registered; its macaroon only lets it watch for that to end.
func (s *ConsumerService) Register(ctx context.Context, p pass.Pass, r model.Registration) (model.Admission, error) {
	switch {
	case p.Narrowed():
		return model.Admission{}, errkind.Errorf(errors.Forbidden, "registering needs the macaroon of an offer's token, and not a relation's")
	case !pass.IsID(r.ID) || !pass.IsID(r.Origin):
		return model.Admission{}, errkind.Invalidf("a relation's id and origin must be UUIDs in lower case")
	case len(r.Name) > maxRelationName || !hclsyntax.ValidIdentifier(r.Name):
		return model.Admission{}, errkind.Invalidf("a relation's name must be an identifier of up to %d bytes", maxRelationName)
	}
	member, err := relationdb.GetMember(ctx, s.db, p)
	if err != nil {
		return model.Admission{}, err
	}
	if member, err = s.haltIfRewound(ctx, p, member, r.Receipt); err != nil {
		return model.Admission{}, err
	}
	settings, err := model.ParseSettings(member.Settings)
	if err != nil {
		return model.Admission{}, err
	}
	if suspension(member.Suspensions) == "" {
		if p.Session, err = relationdb.RegisterMember(ctx, s.db, member, p.Generation, r, settings.MacaroonLifetime); err != nil {
			return model.Admission{}, err
		}
	}
	p.Relation, p.Expires = r.ID, time.Now().Add(settings.MacaroonLifetime)
	macaroon, err := p.Mint(relationdb.MacaroonKey(s.db))
	return model.Admission{Macaroon: macaroon, Lifetime: settings.MacaroonLifetime}, err
}

// haltIfRewound checks the receipt of the values that a consumer last had. If the database has
// lost those, it halts the offering environment and returns the member as suspended, so that
// the consumer is not given older values. Otherwise it returns m.
func (s *ConsumerService) haltIfRewound(ctx context.Context, p pass.Pass, m relationdb.Member, had model.Receipt) (relationdb.Member, error) {
	if suspension(m.Suspensions) != "" {
		return m, nil
	}
	if lost, err := relationdb.HaltIfLost(ctx, s.db, m.Offer.Environment, had, "the consumer "+m.Consumer); err != nil || !lost {
		return m, err
	}
	return relationdb.GetMember(ctx, s.db, p)
}

// member returns the Member that a relation's pass stands for. Unless the member
// is suspended, the pass must be from its latest registration.
func (s *ConsumerService) member(ctx context.Context, p pass.Pass) (relationdb.Member, error) {
	if !p.Narrowed() {
		return relationdb.Member{}, errkind.Errorf(errors.Forbidden, "this needs a relation's macaroon; register first")
	}
	if !time.Now().Before(p.Expires) {
		return relationdb.Member{}, errMacaroonExpired
	}
	member, err := relationdb.GetMember(ctx, s.db, p)
	if err == nil && suspension(member.Suspensions) == "" && (member.Name == "" || member.Session != p.Session) {
		return relationdb.Member{}, errMacaroonSuperseded
	}
	return member, err
}

// Publish sets a relation's request. One that does not fit the offer is errors.NotValid,
// and leaves the last good one in place.
func (s *ConsumerService) Publish(ctx context.Context, p pass.Pass, request model.Value, causes model.Provenance, receipt model.Receipt) error {
	member, err := s.member(ctx, p)
	if err != nil {
		return err
	}
	if why := suspension(member.Suspensions); why != "" {
		return errkind.Errorf(errors.Forbidden, "the relation is suspended: %s", why)
	}
	var refusal string
	if err := checkRequest(member.Block, request); err != nil {
		refusal = "its request was refused: " + err.Error()
		if !member.Request.IsZero() {
			refusal += "; the one before it stays"
		}
	}
	isNewRequest := refusal == "" && !request.Equal(member.Request)
	if isNewRequest || refusal != member.Refusal {
		causes = provenance.Incoming(causes, member.Self, member.Consumer)
		if err := relationdb.SaveRequest(ctx, s.db, member, p.Generation, request, causes, receipt, refusal); err != nil {
			return err
		}
	}
	if refusal != "" {
		return errkind.Invalidf("%s", refusal)
	}
	return nil
}

// viewOf is the one place that decides what a consumer is shown.
func viewOf(m relationdb.Member) model.OfferView {
	view := model.OfferView{Suspension: suspension(m.Suspensions)}
	if !m.Suspensions.Revoked && !m.Suspensions.Replaced {
		view.Health = m.Health
	}
	if view.Suspension == "" {
		view.RequestType, view.Refusal = m.Block.RequestType, m.Refusal
		view.Receipt, view.RequestReceipt = m.Receipt, m.RequestReceipt
		view.Data, view.DataProvenance = m.Block.Data, provenance.Outgoing(m.Block.Provenance, m.Self.ID)
		view.Reply, view.ReplyProvenance = m.Reply.Value, provenance.Outgoing(m.Reply.Provenance, m.Self.ID)
	}
	return view
}

// Watch sends what a relation may know of its offer, now and after each change. It is
// state.ErrStale once the relation should register again, and errors.NotFound once its grant is gone.
func (s *ConsumerService) Watch(ctx context.Context, p pass.Pass, send func(model.OfferView) error) error {
	member, err := s.member(ctx, p)
	if err != nil {
		return err
	}
	env := member.Offer.Environment
	watcher := relationdb.WatchMember(s.db, member)
	defer watcher.Kill()
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), disconnectTimeout)
		defer cancel()
		_ = relationdb.SetWatching(ctx, s.db, env, p, false) // at worst it counts as present until its macaroon expires
	}()
	expiry := time.After(time.Until(p.Expires))
	var sent *model.OfferView
	var had model.Receipt // with the last values that were sent
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-expiry:
			return errMacaroonExpired
		case <-watcher.Changes():
		}
		if member, err = s.member(ctx, p); err != nil {
			return err
		}
		if sent != nil && !viewOf(member).Equal(*sent) {
			if member, err = s.haltIfRewound(ctx, p, member, had); err != nil {
				return err
			}
		}
		if view := viewOf(member); sent == nil || !view.Equal(*sent) {
			if err := send(view); err != nil {
				return err
			}
			sent, had = &view, cmp.Or(view.Receipt, had)
		}
		if member.Name != "" && member.Session == p.Session && !member.Watching {
			if err := relationdb.SetWatching(ctx, s.db, env, p, true); err != nil {
				return err
			}
		}
	}
}

// Leave drops a relation with its request. The pass may have expired, or been revoked.
func (s *ConsumerService) Leave(ctx context.Context, p pass.Pass, relation string) error {
	switch {
	case !pass.IsID(relation):
		return errkind.Invalidf("a relation's id must be a UUID in lower case")
	case p.Narrowed() && p.Relation != relation:
		return errkind.Errorf(errors.Forbidden, "the macaroon is for another relation")
	}
	p.Relation = relation
	member, err := relationdb.GetMember(ctx, s.db, p)
	if errors.Is(err, errors.NotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return relationdb.RemoveMember(ctx, s.db, member, p)
}
