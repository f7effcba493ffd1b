package model

import "slices"

// Offered is a new value that a plan would have an offer send: its data, or its reply to one consumer.
type Offered struct {
	Offer string `json:"offer"`
	Key   string `json:"key,omitempty"` // of the consumer; empty for the data
	// Value may be sensitive. It is zero if only the deploy will bring a part of it, or if a reply is withdrawn.
	Value Value `json:"value,omitzero"`
}

func (o Offered) equal(other Offered) bool {
	return o.Offer == other.Offer && o.Key == other.Key && o.Value.Equal(other.Value)
}

// Assumed is a value that a dry run takes a relation to have received, in the place of the one that it has.
type Assumed struct {
	Relation string
	IsReply  bool  // and not the offer's data
	Value    Value // zero for one that is not known
}

// Assume puts assumed values in the place of those that were received.
func (e Exchange) Assume(assumed []Assumed) {
	for _, a := range assumed {
		i := slices.IndexFunc(e.Received, func(r Received) bool { return r.Relation == a.Relation })
		if i < 0 {
			continue
		}
		r := &e.Received[i]
		if a.IsReply {
			r.Reply = a.Value
		} else {
			r.Data = a.Value
		}
		if a.Value.IsZero() {
			r.Reason = "only the deploy on the offering side will tell"
		}
	}
}
