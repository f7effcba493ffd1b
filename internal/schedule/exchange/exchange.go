// Package exchange is the part of a scheduler that deals with other environments. It hands what
// they send to the evaluator, and decides when the values of offer and relation blocks go out.
// Like the rest of the scheduler, it does no I/O.
//
// Environments can feed each other in a circle. So each value carries a model.Provenance of the
// environments that it has come through, and one that keeps going round is held back until an
// operator has acted here.
package exchange

import (
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// Exchange tracks one environment's offers and relations.
type Exchange struct {
	// Cause is the provenance of what is being evaluated. Each resource and publication that
	// changes because of it takes it over, and so it reaches the values that go out.
	Cause model.Provenance

	self      model.Hop // this environment
	evaluator *eval.Evaluator
	signals   func(...model.Address) signal.Set

	// These came round in a loop, and are kept from the evaluator until an operator intervenes.
	loopingRequests map[eval.Topic]model.OfferRequest
	loopingAnswers  map[string]model.Received
	responses       map[string]response // by relation

	wanted    map[eval.Topic]*eval.Publication // as the evaluator has them
	published map[eval.Topic]published         // as other environments have them
	causes    map[eval.Topic]model.Provenance  // of changes that have not gone out yet
	problems  map[eval.Topic]problem

	due     topicSet                   // for the next Publish to look at
	waiting map[model.Address]topicSet // for that address to be deployed
	// awaitingVerdict holds the relations whose offer is about to take or refuse their request.
	awaitingVerdict topicSet
	// unsaved and removed are what the next commit must say.
	unsaved, removed topicSet
}

type topicSet map[eval.Topic]bool

func (set topicSet) sorted() []eval.Topic {
	return slices.SortedFunc(maps.Keys(set), eval.Topic.Compare)
}

// published is a topic as other environments have it.
type published struct {
	terms      string // see eval.Publication.Terms
	value      model.Value
	provenance model.Provenance
}

// problem is why a topic is not published as it is wanted.
type problem struct {
	text         string
	failsRelease bool
}

// response is what an offer last said of a relation's request.
type response struct {
	offer     string
	listening bool
	verdict   model.Verdict
}

// New returns the exchange of an environment that has published so much already. signals
// returns what the resources at some addresses tell those that need them.
func New(self model.Hop, saved model.Published, evaluator *eval.Evaluator, signals func(...model.Address) signal.Set) *Exchange {
	e := &Exchange{
		self: self, evaluator: evaluator, signals: signals,
		loopingRequests: map[eval.Topic]model.OfferRequest{}, loopingAnswers: map[string]model.Received{}, responses: map[string]response{},
		wanted: map[eval.Topic]*eval.Publication{}, published: map[eval.Topic]published{},
		causes: map[eval.Topic]model.Provenance{}, problems: map[eval.Topic]problem{},
		due: topicSet{}, waiting: map[model.Address]topicSet{}, awaitingVerdict: topicSet{}, unsaved: topicSet{}, removed: topicSet{},
	}
	for _, offer := range saved.Offers {
		e.published[eval.Topic{Name: offer.Name}] = published{offer.RequestType, offer.Data, offer.Provenance}
	}
	for _, reply := range saved.Replies {
		if !reply.Value.IsZero() {
			e.published[eval.Topic{Name: reply.Offer, Key: reply.Key}] = published{"", reply.Value, reply.Provenance}
		}
	}
	for _, relation := range saved.Relations {
		e.published[eval.Topic{Relation: true, Name: relation.Name}] = published{relation.Offer, relation.Request, relation.Provenance}
	}
	for topic := range e.published {
		e.due[topic] = true
	}
	return e
}

// HasPublished reports whether other environments see any offer or relation of this one.
func (e *Exchange) HasPublished() bool { return len(e.published) > 0 }

// AwaitsVerdict reports whether an offer is about to take or refuse a request from here.
func (e *Exchange) AwaitsVerdict() bool { return len(e.awaitingVerdict) > 0 }

// HasUnsaved reports whether Take would return anything.
func (e *Exchange) HasUnsaved() bool { return len(e.unsaved) > 0 }

// Longer returns the longer provenance, which is the one that is nearer to being a loop.
func Longer(a, b model.Provenance) model.Provenance {
	if len(b) > len(a) {
		return b
	}
	return a
}
