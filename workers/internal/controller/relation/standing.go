package relation

import (
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

// troubled returns a relation's state after a failure to reach its offer.
func troubled(last model.RelationState, trouble error) model.RelationState {
	next := last
	next.Reason, next.Expected = trouble.Error(), false
	switch {
	case errors.Is(trouble, state.ErrStale):
		return last // a registration met a change, and the next will see that
	case errors.Is(trouble, errors.NotFound):
		return model.RelationState{Status: model.Terminated, Reason: next.Reason}
	case errors.Is(trouble, errors.AlreadyExists), errors.Is(trouble, errors.Forbidden),
		errors.Is(trouble, errors.NotValid), errors.Is(trouble, errors.QuotaLimitExceeded):
		return model.RelationState{Status: model.Joining, Reason: next.Reason}
	}
	next.Status = model.Unreachable
	return next
}

// withheld returns a relation's state while its own environment keeps it from its offer.
func withheld(last model.RelationState) model.RelationState {
	next := last
	next.Status, next.Expected = model.Suspended, false
	next.Reason = "this environment is halted, since it was restored to an earlier state; it joins again after `reeve env resume`"
	return next
}

// seen returns a relation's state after a view of its offer. While it is patient, a
// value that the offer may yet send is expected.
func seen(last model.RelationState, view model.OfferView, patient bool) model.RelationState {
	if view.Suspension != "" {
		next := last
		next.Status, next.Reason, next.Expected = model.Suspended, view.Suspension, false
		if view.Health.Status != "" {
			next.Health = view.Health
		}
		return next
	}
	next := model.RelationState{
		Status: model.Joined, Reason: view.Refusal, Health: view.Health, Data: view.Data, Reply: view.Reply,
		Provenance: last.Provenance, Verdict: last.Verdict, Receipt: last.Receipt,
	}
	lacking := next.Data.IsZero() || next.Reply.IsZero()
	next.Expected = lacking && patient && view.Refusal == "" && view.Health.Status != model.ReleaseFailed
	newData, newReply := !next.Data.Equal(last.Data), !next.Reply.Equal(last.Reply)
	if newData || newReply {
		next.Receipt = view.Receipt
	}
	if newReply {
		next.Provenance = view.ReplyProvenance
	}
	if newData && (!newReply || len(view.DataProvenance) > len(view.ReplyProvenance)) {
		next.Provenance = view.DataProvenance
	}
	return next
}

// same ignores the trail and the receipt, which change only with a value.
func same(a, b model.RelationState) bool {
	return a.Status == b.Status && a.Reason == b.Reason && a.Expected == b.Expected && a.Health == b.Health &&
		a.Verdict == b.Verdict && a.Data.Equal(b.Data) && a.Reply.Equal(b.Reply)
}
