package model

import (
	"slices"
	"strings"
)

// Offer is an offer block, as its environment last published it.
type Offer struct {
	Name string `json:"name"`
	// RequestType is the type that a request must convert to, in cty's JSON form.
	RequestType string `json:"request_type"`
	// Data is zero until it is first known, and keeps its last value while it is unknown.
	Data  Value `json:"data,omitzero"`
	Trail Trail `json:"trail,omitempty"`
}

// Reply is what an offer answers to one consumer. It keeps its last value while it is unknown.
type Reply struct {
	Offer string `json:"offer"`
	Key   string `json:"key"`            // CONSUMER.RELATION
	Value Value  `json:"value,omitzero"` // zero withdraws it: the request has left, or the replies lack its key
	Trail Trail  `json:"trail,omitempty"`
}

// Relation is a relation block, as its environment last published it.
type Relation struct {
	Name  string `json:"name"`
	Offer string `json:"offer"` // ENV.NAME, or the name under which a foreign offer was accepted
	// Request is zero until it is first known, and keeps its last value while it is
	// unknown. A block without a request has a null one.
	Request Value `json:"request,omitzero"`
	Trail   Trail `json:"trail,omitempty"`
}

// Published is what an environment shows to others. A Snapshot has all of it, and a
// Commit only what changed. Within a Commit the removals come first, so a name that is
// removed and published there stands for a new offer or relation. That is how a
// relation moves to another offer. An offer's replies go with it.
type Published struct {
	RemovedOffers    []string
	RemovedRelations []string
	Offers           []Offer
	Replies          []Reply
	Relations        []Relation
}

// IsEmpty reports whether it holds nothing.
func (p *Published) IsEmpty() bool {
	return len(p.RemovedOffers)+len(p.RemovedRelations)+len(p.Offers)+len(p.Replies)+len(p.Relations) == 0
}

// OfferRequest is what one consumer asks of an offer: an element of offer.NAME.requests.
type OfferRequest struct {
	Offer string
	Key   string // CONSUMER.RELATION
	Value Value  // zero once the consumer has left
	Trail Trail
}

// Received is what a relation has from its offer: relation.NAME.data and .reply.
type Received struct {
	Relation string
	// Offer is the block's, when the values came. They count only while it still names that.
	Offer       string
	Data, Reply Value  // zero while unknown
	Reason      string // why one of them is unknown, in plain words
	Expected    bool   // that one is on its way, so the release need not give up on it
	Trail       Trail
	Listening   bool // a request would be judged without delay
	Verdict     Verdict
}

// Verdict is what an offer said to the last request that reached it.
type Verdict struct {
	Request Digest `json:"request"`
	Refusal string `json:"refusal,omitempty"`
}

// NewVerdict returns the verdict on a request, which was taken if refusal is empty.
func NewVerdict(request Value, refusal string) Verdict {
	return Verdict{DigestOf(request, request.Type), refusal}
}

// IsOn reports whether it is about this request.
func (v Verdict) IsOn(request Value) bool { return v.Request == NewVerdict(request, "").Request }

// Exchange is what an environment has from others: all of it, or what changed.
type Exchange struct {
	Requests []OfferRequest
	Received []Received
}

// Trail lists the environments whose changes led to a value, with no operator between
// them, oldest first. It ends with the one that published the value.
type Trail []Hop

// Hop is one environment of a Trail.
type Hop struct {
	ID   string `json:"id"` // its UUID, since names repeat across controllers
	Name string `json:"name"`
	// Turn changes whenever an operator acts on the environment.
	Turn int64 `json:"turn"`
}

const (
	// MaxTrail is the most hops that a Trail keeps.
	MaxTrail = 64
	// maxRounds is how often a change may come back to an environment and still be
	// taken for a negotiation that will end.
	maxRounds = 8
)

// Through returns the trail of a value that an environment publishes because of this one.
func (t Trail) Through(hop Hop) Trail {
	return append(slices.Clone(t[max(0, len(t)+1-MaxTrail):]), hop)
}

// Since returns the trail, or none if an operator has acted on an environment since it passed there.
func (t Trail) Since(now Hop) Trail {
	if slices.ContainsFunc(t, func(hop Hop) bool { return hop.ID == now.ID && hop.Turn != now.Turn }) {
		return nil
	}
	return t
}

// Loop names the environments that keep changing each other's inputs, as "a -> b -> a",
// if the given one is among them. Otherwise it is empty.
func (t Trail) Loop(id string) string {
	var visits []int
	for i, hop := range t {
		if hop.ID == id {
			visits = append(visits, i)
		}
	}
	// A long loop fills the trail before it has made all its rounds.
	if len(visits) < maxRounds && (len(t) < MaxTrail || len(visits) < 2) {
		return ""
	}
	var names []string
	for _, hop := range t[visits[len(visits)-2] : visits[len(visits)-1]+1] {
		names = append(names, hop.Name)
	}
	return strings.Join(names, " -> ")
}
