package model

// Offer is an offer block, as its environment last published it.
type Offer struct {
	Name string `json:"name"`
	// RequestType is the type that a request must convert to, in cty's JSON form.
	RequestType string `json:"request_type"`
	// Data is zero until it is first known, and keeps its last value while it is unknown.
	Data       Value      `json:"data,omitzero"`
	Provenance Provenance `json:"trail,omitempty"`
}

// Reply is what an offer answers to one consumer. It keeps its last value while it is unknown.
type Reply struct {
	Offer      string     `json:"offer"`
	Key        string     `json:"key"`            // CONSUMER.RELATION
	Value      Value      `json:"value,omitzero"` // zero withdraws the reply: the consumer has left, or the replies lack its key
	Provenance Provenance `json:"trail,omitempty"`
}

// Relation is a relation block, as its environment last published it.
type Relation struct {
	Name  string `json:"name"`
	Offer string `json:"offer"` // ENV.NAME, or the name under which a foreign offer was accepted
	// Request is zero until it is first known, and keeps its last value while it is
	// unknown. A block without a request has a null one.
	Request    Value      `json:"request,omitzero"`
	Provenance Provenance `json:"trail,omitempty"`
}

// Published is what an environment shows to others. A Snapshot has all of it, and a Commit only what
// changed.
//
// Within a Commit the removals are applied first. So a name that is both removed and published stands for
// a new offer or relation, which is how a relation moves to another offer. Removing an offer removes its
// replies too.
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
	Offer      string
	Key        string // CONSUMER.RELATION
	Value      Value  // zero once the consumer has left
	Provenance Provenance
}

// Received is what a relation has from its offer: relation.NAME.data and .reply.
type Received struct {
	Relation string
	// Offer is the offer that the relation block named when the values came. They count only while the
	// block still names it.
	Offer       string
	Data, Reply Value  // zero while unknown
	Reason      string // why one of them is unknown, in plain words
	Expected    bool   // the unknown one is expected to arrive, so the release keeps waiting for it
	Provenance  Provenance
	Listening   bool // the offering side is reachable, so a request would soon get its Verdict
	Verdict     Verdict
}

// Verdict says whether an offer accepted the last request that reached it.
type Verdict struct {
	Request Digest `json:"request"`
	Refusal string `json:"refusal,omitempty"`
}

// NewVerdict returns the verdict on a request. An empty refusal means that it was accepted.
func NewVerdict(request Value, refusal string) Verdict {
	return Verdict{DigestOf(request, request.Type), refusal}
}

// IsOn reports whether the verdict is about this request.
func (v Verdict) IsOn(request Value) bool { return v.Request == NewVerdict(request, "").Request }

// Exchange holds the values that an environment has from others: all of them, or only those that changed.
type Exchange struct {
	Requests []OfferRequest
	Received []Received
}
