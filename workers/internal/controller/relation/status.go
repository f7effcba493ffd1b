package relation

import (
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

// afterFailure returns a relation's state after a failure to reach its offer.
func afterFailure(last model.RelationState, remoteErr error) model.RelationState {
	next := last
	next.Reason, next.Expected = remoteErr.Error(), false
	switch {
	case errors.Is(remoteErr, state.ErrStale):
		return last // a registration met a change, and the next will see that
	case errors.Is(remoteErr, errors.NotFound):
		return model.RelationState{Status: model.Terminated, Reason: next.Reason}
	case errors.Is(remoteErr, errors.AlreadyExists), errors.Is(remoteErr, errors.Forbidden),
		errors.Is(remoteErr, errors.NotValid), errors.Is(remoteErr, errors.QuotaLimitExceeded):
		return model.RelationState{Status: model.Joining, Reason: next.Reason}
	}
	next.Status = model.Unreachable
	return next
}

// whileHalted returns a relation's state while its own environment is halted after a restore.
func whileHalted(last model.RelationState) model.RelationState {
	next := last
	next.Status, next.Expected = model.Suspended, false
	next.Reason = "this environment is halted, since it was restored to an earlier state; it joins again after `reeve env resume`"
	return next
}

// afterView returns a relation's state after a view of its offer. While mayWait holds, a value that the
// offer has not sent yet is still expected.
func afterView(last model.RelationState, view model.OfferView, mayWait bool) model.RelationState {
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
	next.Expected = lacking && mayWait && view.Refusal == "" && view.Health.Status != model.ReleaseFailed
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

// sameState ignores the provenance and the receipt, which change only with a value.
func sameState(a, b model.RelationState) bool {
	return a.Status == b.Status && a.Reason == b.Reason && a.Expected == b.Expected && a.Health == b.Health &&
		a.Verdict == b.Verdict && a.Data.Equal(b.Data) && a.Reply.Equal(b.Reply)
}
