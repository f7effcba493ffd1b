package exchange

import (
	"cmp"
	"maps"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
)

// Receive hands values from other environments to the evaluator. It drops those for an offer or
// a relation that was removed while they were on their way.
func (e *Exchange) Receive(values model.Exchange) {
	for _, request := range values.Requests {
		if _, offered := e.published[eval.Topic{Name: request.Offer}]; offered {
			e.receiveRequest(request)
		}
	}
	for _, received := range values.Received {
		if _, related := e.published[eval.Topic{Relation: true, Name: received.Relation}]; related {
			e.receiveAnswer(received)
		}
	}
}

func (e *Exchange) receiveRequest(request model.OfferRequest) {
	topic, given := eval.Topic{Name: request.Offer, Key: request.Key}, eval.Incoming{Value: request.Value}
	delete(e.loopingRequests, topic)
	lack, loops := e.follow(request.Provenance)
	if loops && !request.Value.IsZero() {
		e.loopingRequests[topic], given = request, eval.Incoming{Lack: lack}
	}
	e.evaluator.SetRequest(request.Offer, request.Key, given)
}

func (e *Exchange) receiveAnswer(received model.Received) {
	delete(e.loopingAnswers, received.Relation)
	e.responses[received.Relation] = response{received.Offer, received.Listening, received.Verdict}
	e.due[eval.Topic{Relation: true, Name: received.Relation}] = true
	lack := eval.Lack{Reason: cmp.Or(received.Reason, "it has not come yet"), Kind: eval.Missing}
	if received.Expected {
		lack.Kind = eval.Expected
	}
	answer := eval.Answer{
		Offer: received.Offer, Data: eval.Incoming{Value: received.Data, Lack: lack}, Reply: eval.Incoming{Value: received.Reply, Lack: lack},
	}
	lack, loops := e.follow(received.Provenance)
	if loops {
		e.loopingAnswers[received.Relation] = received
		answer.Data, answer.Reply = eval.Incoming{Lack: lack}, eval.Incoming{Lack: lack}
	}
	e.evaluator.SetAnswer(received.Relation, answer)
}

// follow makes a provenance the cause of what is evaluated next. If the provenance is a loop, it says so instead.
func (e *Exchange) follow(provenance model.Provenance) (lack eval.Lack, loops bool) {
	provenance = provenance.Since(e.self)
	if loop := provenance.Loop(e.self.ID); loop != "" {
		return eval.Lack{Reason: describeLoop(loop) + "; mend that in a release, or let it go on with `reeve deploy`", Kind: eval.Looping}, true
	}
	e.Cause = Longer(e.Cause, provenance)
	return eval.Lack{}, false
}

func describeLoop(loop string) string {
	return "environments keep changing each other's inputs (" + loop + ")"
}

// CountInterventions says how many releases and operators' requests there have been. Each gives a loop
// a new start. It reports whether there is anything for ReceiveLooping to let in.
func (e *Exchange) CountInterventions(count int64) bool {
	isNew := count != e.self.Intervention
	e.self.Intervention = count
	return isNew && len(e.loopingRequests)+len(e.loopingAnswers) > 0
}

// ReceiveLooping hands the values that were held back to the evaluator after all.
func (e *Exchange) ReceiveLooping() {
	for _, request := range maps.Clone(e.loopingRequests) {
		e.receiveRequest(request)
	}
	for _, received := range maps.Clone(e.loopingAnswers) {
		e.receiveAnswer(received)
	}
}

// forgetReceived drops what came for an offer or a relation that has ended, so that a
// new one of the same name starts with nothing.
func (e *Exchange) forgetReceived(block eval.Topic) {
	if block.Relation {
		delete(e.loopingAnswers, block.Name)
		delete(e.responses, block.Name)
		e.evaluator.SetAnswer(block.Name, eval.Answer{})
		return
	}
	for _, key := range e.evaluator.RequestKeys(block.Name) {
		e.receiveRequest(model.OfferRequest{Offer: block.Name, Key: key})
	}
}
