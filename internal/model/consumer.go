package model

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/juju/errors"
)

// RelationStatus says where a relation stands, on either of its sides.
type RelationStatus string

// The statuses of a relation.
const (
	Joining     RelationStatus = "joining"     // not granted, or not yet registered; values are unknown
	Joined      RelationStatus = "joined"      // values flow
	Unreachable RelationStatus = "unreachable" // the other side does not answer; the last values are kept
	Suspended   RelationStatus = "suspended"   // by the offering side, or revoked; the last values are kept
	Dying       RelationStatus = "dying"       // its block is gone, but the offer has yet to drop its request
	Terminated  RelationStatus = "terminated"  // the offer was removed; values are unknown
)

// MaxRequestBytes bounds the Size of a relation's request.
const MaxRequestBytes = 1 << 20

// Health is what consumers are told about the environment that makes an offer. It leaves out the reason
// for the release's status, which could name another consumer.
type Health struct {
	Status  ReleaseStatus
	Message string // the message that the release was made with
}

// Registration is what a consumer sends to join an offer.
type Registration struct {
	ID     string // the relation's UUID, which stays the same while its block names the same offer
	Name   string
	Origin string // the UUID of the consumer's environment
	// Receipt is the one that came with the last values that the consumer received.
	Receipt Receipt
}

// Admission answers a Registration.
type Admission struct {
	Macaroon string // the credential for all further calls, valid for this relation alone
	Lifetime time.Duration
}

// OfferView is all that one consumer may know of an offer.
type OfferView struct {
	// Suspension says why no values are exchanged. If it is set, only Health may be set too.
	Suspension  string
	Health      Health
	RequestType string
	Refusal     string // why the consumer's latest request was refused

	Data, Reply                     Value // zero while unknown
	DataProvenance, ReplyProvenance Provenance

	// Receipt is the offering environment's current one. RequestReceipt is the consumer's, as it came with
	// the last request. Equal ignores both, since they change with every commit.
	Receipt, RequestReceipt Receipt
}

// Equal reports whether two views are the same, their receipts aside.
func (v OfferView) Equal(other OfferView) bool {
	return v.Suspension == other.Suspension && v.Health == other.Health && v.RequestType == other.RequestType &&
		v.Refusal == other.Refusal && v.Data.Equal(other.Data) && v.Reply.Equal(other.Reply) &&
		slices.Equal(v.DataProvenance, other.DataProvenance) && slices.Equal(v.ReplyProvenance, other.ReplyProvenance)
}

// RelationState is what a consumer has learnt of its offer.
type RelationState struct {
	Status      RelationStatus
	Reason      string
	Expected    bool // the values that are unknown are expected to arrive without anybody's help
	Health      Health
	Data, Reply Value      // zero while unknown
	Provenance  Provenance // of Data or Reply, whichever changed last
	Verdict     Verdict
	Receipt     Receipt // likewise
}

// Received converts the state to what the scheduler takes, for the relation with this name and offer.
func (s RelationState) Received(name, offer string) Received {
	r := Received{Relation: name, Offer: offer, Data: s.Data, Reply: s.Reply, Expected: s.Expected, Provenance: s.Provenance, Verdict: s.Verdict}
	r.Listening = s.Status == Joined || s.Status == Joining && s.Expected
	switch {
	case !s.Data.IsZero() && !s.Reply.IsZero():
	case s.Status != Joined:
		r.Reason = fmt.Sprintf("the relation is %s: %s", s.Status, s.Reason)
	case s.Reason != "":
		r.Reason = s.Reason
	case !s.Data.IsZero():
		r.Reason = offer + " has not replied yet"
	case !s.Reply.IsZero():
		r.Reason = offer + " has published no data yet"
	default:
		r.Reason = offer + " has published no data and no reply yet"
	}
	return r
}

var acceptedName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]*$`)

// CheckAcceptedName refuses a name under which another controller's offer cannot be known.
func CheckAcceptedName(name string) error {
	if len(name) > 200 || !acceptedName.MatchString(name) {
		return errors.NewNotValid(nil, fmt.Sprintf(
			"%q cannot name an accepted offer: use up to 200 letters, digits, '.', '-' and '_', starting with a letter or digit", name))
	}
	return nil
}
