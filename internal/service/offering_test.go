package service

import (
	"context"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/security/auth/pass"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/relate"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
)

func words(text string) model.Value { return value(cty.StringVal(text)) }

// member is a consumer's side of one relation, which is named "db".
type member struct {
	*relate.ConsumerService
	model.Registration
	t            testing.TB
	granted, own pass.Pass
}

// join registers a consumer with an offer of the default environment, and publishes its name as its request.
func (f *fixture) join(offer, consumer string) *member {
	m := &member{ConsumerService: f.Consumers, t: f.t, Registration: model.Registration{ID: uuid.NewString(), Name: "db", Origin: uuid.NewString()}}
	m.granted = must(m.Authenticate(must(f.Relate.CreateOfferToken(f.t.Context(), f.admin, "", offer, consumer)).Secret))
	m.register()
	ok(f.t, m.Publish(f.t.Context(), m.own, words(consumer), nil, ""))
	return m
}

func (m *member) register() {
	m.own = must(m.Authenticate(must(m.Register(m.t.Context(), m.granted, m.Registration)).Macaroon))
}

// look returns the first view that a pass is sent.
func (m *member) look(p pass.Pass) (view model.OfferView, err error) {
	err = m.Watch(m.t.Context(), p, func(v model.OfferView) error {
		view = v
		return context.Canceled
	})
	if errors.Is(err, context.Canceled) {
		err = nil
	}
	return view, err
}

func offers(names ...string) (all []model.Offer) {
	for _, name := range names {
		all = append(all, model.Offer{Name: name, RequestType: `"string"`, Data: words("data of " + name)})
	}
	return all
}

func (f *fixture) requests() (keys []string) {
	for _, request := range must(relationdb.GetExchange(f.t.Context(), f.db, f.env)).Requests {
		keys = append(keys, request.Offer+" "+request.Key+"="+must(codec.Decode(request.Value)).AsString())
	}
	return keys
}

func TestAConsumerReachesOnlyItsOwn(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.commit(model.Commit{Published: model.Published{Offers: offers("db", "queue")}})
	shop, billing, queued := f.join("db", "shop"), f.join("db", "billing"), f.join("queue", "shop")
	f.commit(model.Commit{Published: model.Published{Replies: []model.Reply{
		{Offer: "db", Key: "shop.db", Value: words("for shop")}, {Offer: "db", Key: "billing.db", Value: words("for billing")},
	}}})
	equal(t, "a view", must(shop.look(shop.own)), model.OfferView{RequestType: `"string"`, Data: words("data of db"), Reply: words("for shop")})
	equal(t, "the same key on another offer", must(queued.look(queued.own)), model.OfferView{RequestType: `"string"`, Data: words("data of queue")})

	// The holder of a token can narrow it to any relation's id by itself.
	for _, other := range []*member{billing, queued} {
		borrowed := shop.own
		borrowed.Relation = other.ID
		fails(t, errOf(shop.look(borrowed)), state.ErrStale, "register again")
		fails(t, shop.Publish(ctx, borrowed, words("forged"), nil, ""), state.ErrStale, "register again")
		fails(t, shop.Leave(ctx, shop.own, other.ID), errors.Forbidden, "another relation")
		ok(t, shop.Leave(ctx, shop.granted, other.ID))
	}
	fails(t, errOf(shop.look(shop.granted)), errors.Forbidden, "register first")
	fails(t, errOf(shop.Register(ctx, shop.own, model.Registration{ID: uuid.NewString(), Name: "more", Origin: shop.Origin})), errors.Forbidden, "token")
	fails(t, errOf(shop.Register(ctx, shop.granted, model.Registration{ID: uuid.NewString(), Name: "a.b", Origin: shop.Origin})), errors.NotValid, "identifier")
	fails(t, errOf(f.Gate.Authenticate(ctx, must(f.Relate.CreateOfferToken(ctx, f.admin, "", "db", "shop")).String())), errors.Unauthorized, "does not know")
	equal(t, "the requests", f.requests(), []string{"db shop.db=shop", "db billing.db=billing", "queue shop.db=shop"})

	// A late call of an earlier session changes nothing, and neither does a late registration.
	earlier := shop.own
	shop.register()
	fails(t, shop.Publish(ctx, earlier, words("late"), nil, ""), state.ErrStale, "not its latest")
	shop.own.Expires = time.Now()
	fails(t, errOf(shop.look(shop.own)), state.ErrStale, "expired")
	ok(t, shop.Leave(ctx, shop.own, shop.ID))
	fails(t, errOf(shop.Register(ctx, shop.granted, shop.Registration)), errors.Forbidden, "goodbye")
	equal(t, "the requests after a goodbye", f.requests(), []string{"db billing.db=billing", "queue shop.db=shop"})
}

func TestARevokedConsumerGetsNothingNew(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.commit(model.Commit{Published: model.Published{Offers: offers("db")}})
	ok(t, relationdb.PublishHealth(ctx, f.db, relationdb.OfferName{Environment: f.env, Name: "db"}, 0, model.Health{Status: model.ReleaseDeployed}))
	shop := f.join("db", "shop")
	ok(t, f.Relate.RevokeOffer(ctx, f.admin, "", "db", "shop"))
	for range 2 {
		equal(t, "a view", must(shop.look(shop.own)), model.OfferView{Suspension: "its grant was revoked"})
		fails(t, shop.Publish(ctx, shop.own, words("more"), nil, ""), errors.Forbidden, "revoked")
		shop.register()
	}

	renewed := *shop
	renewed.granted = must(shop.Authenticate(must(f.Relate.CreateOfferToken(ctx, f.admin, "", "db", "shop")).Secret))
	renewed.register()
	shop.register()
	equal(t, "the data for the new token", must(renewed.look(renewed.own)).Data, words("data of db"))
	equal(t, "the data for the old one", must(shop.look(shop.own)).Data, model.Value{})
	fails(t, shop.Leave(ctx, shop.granted, shop.ID), errors.Forbidden, "later token")
	equal(t, "the requests", f.requests(), []string{"db shop.db=shop"})

	f.commit(model.Commit{Published: model.Published{RemovedOffers: []string{"db"}, Offers: offers("db")}})
	fails(t, errOf(renewed.Register(ctx, renewed.granted, renewed.Registration)), errors.NotFound, "default.db was removed")
	equal(t, "the requests of a new offer", f.requests(), nil)
}

func TestAnEnvironmentThatWentBackInTimeSendsNothing(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	block := model.Relation{Name: "cache", Offer: "other.cache", Request: words("old")}
	f.commit(model.Commit{Published: model.Published{Offers: offers("db"), Relations: []model.Relation{block}}})
	shop, relation := f.join("db", "shop"), must(relationdb.RelationsNamed(ctx, f.db, f.env, "cache"))[0]
	lost := f.owner.Mark()
	lost.Revision++
	equal(t, "halted", must(f.db.HaltIfBehind(ctx, f.env, lost, "an agent")), true)
	equal(t, "the data", must(shop.look(shop.own)).Data, model.Value{})
	equal(t, "the consumer", must(f.Relate.ListOffers(ctx, f.admin, "", false, listing.Paging{})).Items[0].Consumers[0].Status, model.Suspended)
	equal(t, "the request", must(relationdb.RelationBlock(ctx, f.db, relation)).Relation, model.Relation{})

	must(f.Deploy.UpdateEnvironment(ctx, f.admin, "", state.EnvironmentChange{Halted: new(false)}))
	equal(t, "the data once resumed", must(shop.look(shop.own)).Data, model.Value{})
	equal(t, "the request once resumed", must(relationdb.RelationBlock(ctx, f.db, relation)).Relation, model.Relation{})

	// No scheduler runs here to catch up, so the operator insists.
	must(f.Deploy.UpdateEnvironment(ctx, f.admin, "", state.EnvironmentChange{Halted: new(false)}))
	equal(t, "the data at last", must(shop.look(shop.own)).Data, words("data of db"))
	equal(t, "the request at last", must(relationdb.RelationBlock(ctx, f.db, relation)).Relation, block)
}

func TestOneConsumersChangeTouchesNoOther(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.commit(model.Commit{Published: model.Published{Offers: offers("db")}})
	shop, billing := f.join("db", "shop"), f.join("db", "billing")
	all, exchange, err := f.owner.WatchExchange(ctx)
	ok(t, err)
	defer exchange.Kill()
	equal(t, "the requests at the start", len(all.Requests), 2)

	// Notifications keep their order, so this returns when all earlier ones have been passed on.
	elsewhere := must(f.db.CreateEnvironment(ctx, "elsewhere")).ID
	flush := func() {
		marker := f.db.WatchSettings()
		defer marker.Kill()
		<-marker.Changes()
		must(f.db.UpdateEnvironment(ctx, elsewhere, state.EnvironmentChange{}))
		<-marker.Changes()
	}
	flush()
	bystander := relationdb.WatchMember(f.db, must(relationdb.GetMember(ctx, f.db, billing.own)))
	defer bystander.Kill()
	<-bystander.Changes()

	ok(t, shop.Publish(ctx, shop.own, words("more"), model.Provenance{{ID: "1", Intervention: 2}}, ""))
	equal(t, "the change", must(exchange.Take(ctx)).Requests,
		[]model.OfferRequest{{Offer: "db", Key: "shop.db", Value: words("more"), Provenance: model.Provenance{{ID: "1", Name: "shop", Intervention: 2}}}})
	reply := model.Reply{Offer: "db", Key: "shop.db", Value: words("reply")}
	f.commit(model.Commit{Published: model.Published{Replies: []model.Reply{reply}}})
	equal(t, "what is published", must(f.owner.Load(ctx)).Published, model.Published{Offers: offers("db"), Replies: []model.Reply{reply}})
	shop.register()
	ok(t, f.Relate.RevokeOffer(ctx, f.admin, "", "db", "shop"))
	equal(t, "what changed without a request", must(exchange.Take(ctx)), model.Exchange{})
	ok(t, shop.Leave(ctx, shop.granted, shop.ID))
	equal(t, "the goodbye", must(exchange.Take(ctx)).Requests, []model.OfferRequest{{Offer: "db", Key: "shop.db"}})
	flush()
	equal(t, "the wake-ups of another consumer", len(bystander.Changes()), 0)
}
