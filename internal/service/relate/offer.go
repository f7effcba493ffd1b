package relate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
)

// The statuses of an offer.
const (
	offerOpen      = "open"
	offerSuspended = "suspended"
	offerRemoved   = "removed"
)

// Offer is an offer with its consumers.
type Offer struct {
	Environment string
	Name        string // ENV.NAME
	Status      string
	Health      model.Health
	Consumers   []Consumer
}

// Consumer is a relation as the offering side sees it, or a grant that has none.
type Consumer struct {
	Name    string
	Key     string // empty for a grant without a relation
	Foreign bool
	Status  model.RelationStatus
	Reason  string
}

// suspension says why no values flow to or from a consumer, or is empty if they do. Its words suit both sides.
func suspension(reasons relationdb.Suspensions) string {
	switch {
	case reasons.Revoked:
		return "its grant was revoked"
	case reasons.Replaced:
		return "its token was revoked, and it has not accepted the new one"
	case reasons.Suspended:
		return "the offering side has suspended this consumer"
	case reasons.OfferSuspended:
		return "the offering side has suspended the offer"
	case reasons.Rewound:
		return "the offering environment is halted, since it was restored to an earlier state"
	case reasons.CatchingUp:
		return "the offering environment was restored to an earlier state, and has yet to deploy what its values come from"
	}
	return ""
}

func describeConsumer(c relationdb.Consumer) Consumer {
	d := Consumer{Name: c.Name, Foreign: c.Foreign, Status: model.Joined}
	if c.Relation != "" {
		d.Key = c.Name + "." + c.Relation
	}
	switch {
	case c.Termination != "":
		d.Status, d.Reason = model.Terminated, c.Termination
	case c.Left:
		d.Status, d.Reason = model.Dying, "it has left, and its reply is not withdrawn yet"
	case suspension(c.Suspensions) != "":
		d.Status, d.Reason = model.Suspended, suspension(c.Suspensions)
	case c.Relation == "":
		d.Status, d.Reason = model.Joining, "it is granted, and has no relation registered"
	case !c.Watching:
		d.Status, d.Reason = model.Unreachable, "its controller is not connected; its last request is kept"
	case c.Refusal != "":
		d.Reason = c.Refusal
	case !c.HasRequest:
		d.Reason = "it has sent no request yet"
	}
	return d
}

// offersOf returns the offers of environments by name, with those that were removed lately.
func offersOf(ctx context.Context, db *state.DB, environments []state.Environment) ([]Offer, error) {
	byID := make(map[state.EnvironmentID]state.Environment, len(environments))
	for _, env := range environments {
		byID[env.ID] = env
	}
	stored, consumers, err := relationdb.Offers(ctx, db, state.IDs(environments))
	if err != nil {
		return nil, err
	}
	var offers []Offer
	index := map[relationdb.OfferName]int{}
	add := func(name relationdb.OfferName, status string, health model.Health) {
		env := byID[name.Environment]
		health.Status = cmp.Or(health.Status, env.Progress.Status)
		index[name] = len(offers)
		offers = append(offers, Offer{Environment: env.Name, Name: env.Name + "." + name.Name, Status: status, Health: health})
	}
	for _, offer := range stored {
		if offer.Suspended {
			add(offer.OfferName, offerSuspended, offer.Health)
		} else {
			add(offer.OfferName, offerOpen, offer.Health)
		}
	}
	for _, consumer := range consumers {
		if _, ok := index[consumer.Offer]; !ok {
			add(consumer.Offer, offerRemoved, model.Health{})
		}
		offer := &offers[index[consumer.Offer]]
		offer.Consumers = append(offer.Consumers, describeConsumer(consumer))
	}
	slices.SortFunc(offers, func(a, b Offer) int { return strings.Compare(a.Name, b.Name) })
	return offers, nil
}

// OffersAndRelations returns the offers of some environments by the
// environment's name, and their relations by its id.
func OffersAndRelations(ctx context.Context, db *state.DB, environments []state.Environment) (map[string][]Offer, map[state.EnvironmentID][]relationdb.Relation, error) {
	allOffers, err := offersOf(ctx, db, environments)
	if err != nil {
		return nil, nil, err
	}
	allRelations, err := relationdb.Relations(ctx, db, state.IDs(environments))
	offers := listing.GroupBy(allOffers, func(o Offer) string { return o.Environment })
	relations := listing.GroupBy(allRelations, func(r relationdb.Relation) state.EnvironmentID { return r.Environment })
	return offers, relations, err
}

// ListOffers lists the offers of one environment, or of all that the caller may see, by name.
func (s *Service) ListOffers(ctx context.Context, caller access.Caller, environment string, all bool, paging listing.Paging) (_ listing.Page[Offer], err error) {
	environments := make([]state.Environment, 1)
	if all {
		environments, err = access.Visible(ctx, s.db, caller)
	} else {
		environments[0], err = access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	}
	if err != nil {
		return listing.Page[Offer]{}, err
	}
	offers, err := offersOf(ctx, s.db, environments)
	if err != nil {
		return listing.Page[Offer]{}, err
	}
	offers = slices.DeleteFunc(offers, func(o Offer) bool { return o.Status == offerRemoved })
	return listing.PaginateAll("offers", paging, func(o Offer) []byte { return []byte(o.Name) }, offers)
}

func (s *Service) enterOffer(ctx context.Context, caller access.Caller, environment, name string, needed auth.Role) (relationdb.OfferName, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, needed)
	return relationdb.OfferName{Environment: env.ID, Name: name}, err
}

func checkConsumerName(name string) error {
	if model.CheckEnvironmentName(name) != nil {
		return errkind.Invalidf("%q cannot name a consumer: use up to 63 letters, digits, '-' and '_', starting with a letter or digit", name)
	}
	return nil
}

// GrantOffer lets the environment named consumer relate to an offer, or renews its
// revoked grant. If the caller can see no environment of that name, it can only undo
// the revocation of an earlier grant or token for the name.
func (s *Service) GrantOffer(ctx context.Context, caller access.Caller, environment, name, consumer string) error {
	offer, err := s.enterOffer(ctx, caller, environment, name, auth.Admin)
	if err := cmp.Or(err, checkConsumerName(consumer)); err != nil {
		return err
	}
	grantee, err := access.Enter(ctx, s.db, caller, consumer, auth.Viewer)
	if errors.Is(err, errors.NotFound) {
		if err = relationdb.UpdateGrant(ctx, s.db, offer, consumer, relationdb.GrantChange{Revoked: new(false)}); errors.Is(err, relationdb.ErrNoConsumer) {
			err = errkind.Errorf(errors.NotFound, "there is no environment %q; for one that you may not see, or on another controller, use `reeve offer token`", consumer)
		}
	} else if err == nil {
		_, err = relationdb.GrantOffer(ctx, s.db, offer, consumer, grantee.ID)
	}
	return err
}

// CreateOfferToken grants an offer to whoever accepts the returned token. Earlier tokens for the same
// consumer's name are not affected: valid ones stay valid, and revoked ones stay revoked.
func (s *Service) CreateOfferToken(ctx context.Context, caller access.Caller, environment, name, consumer string) (auth.Token, error) {
	offer, err := s.enterOffer(ctx, caller, environment, name, auth.Admin)
	if err := cmp.Or(err, checkConsumerName(consumer)); err != nil {
		return auth.Token{}, err
	}
	granted, err := relationdb.GrantOffer(ctx, s.db, offer, consumer, 0)
	if err != nil {
		return auth.Token{}, err
	}
	macaroon, err := granted.Mint(relationdb.MacaroonKey(s.db))
	return access.NewToken(s.db, s.addresses, auth.KindOffer, "", macaroon), err
}

// RevokeOffer stops the flow to and from a consumer until it is granted again.
func (s *Service) RevokeOffer(ctx context.Context, caller access.Caller, environment, name, consumer string) error {
	offer, err := s.enterOffer(ctx, caller, environment, name, auth.Admin)
	if err != nil {
		return err
	}
	return relationdb.UpdateGrant(ctx, s.db, offer, consumer, relationdb.GrantChange{Revoked: new(true)})
}

// SuspendOffer stops or resumes the flow to and from one consumer, or all if that is empty.
func (s *Service) SuspendOffer(ctx context.Context, caller access.Caller, environment, name, consumer string, suspended bool) error {
	offer, err := s.enterOffer(ctx, caller, environment, name, auth.Operator)
	if err != nil {
		return err
	}
	if consumer == "" {
		return relationdb.SuspendOffer(ctx, s.db, offer, suspended)
	}
	return relationdb.UpdateGrant(ctx, s.db, offer, consumer, relationdb.GrantChange{Suspended: &suspended})
}

// RemoveOffer removes the grant to one consumer, or all grants if that is empty, and returns
// the keys of the relations that it terminated. Without force, any relation makes it state.ErrInUse.
func (s *Service) RemoveOffer(ctx context.Context, caller access.Caller, environment, name, consumer string, force bool) ([]string, error) {
	offer, err := s.enterOffer(ctx, caller, environment, name, auth.Admin)
	if err != nil {
		return nil, err
	}
	return relationdb.EndGrants(ctx, s.db, offer, consumer, force, "its grant was removed by "+caller.Name())
}
