package exchange

import (
	"cmp"
	"maps"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// Receive hands values from other environments to the evaluator. It drops those for an offer or
// a relation that was removed while they were on their way.
func (e *Exchange) Receive(values model.Exchange) {
	for _, request := range values.Requests {
		if _, offered := e.published[config.Topic{Name: request.Offer}]; offered {
			e.receiveRequest(request)
		}
	}
	for _, received := range values.Received {
		if _, related := e.published[config.Topic{Relation: true, Name: received.Relation}]; related {
			e.receiveAnswer(received)
		}
	}
}

func (e *Exchange) receiveRequest(request model.OfferRequest) {
	topic, given := config.Topic{Name: request.Offer, Key: request.Key}, config.Given{Value: request.Value}
	delete(e.loopingRequests, topic)
	lack, loops := e.follow(request.Provenance)
	if loops && !request.Value.IsZero() {
		e.loopingRequests[topic], given = request, config.Given{Lack: lack}
	}
	e.evaluator.SetRequest(request.Offer, request.Key, given)
}

func (e *Exchange) receiveAnswer(received model.Received) {
	delete(e.loopingAnswers, received.Relation)
	e.responses[received.Relation] = response{received.Offer, received.Listening, received.Verdict}
	e.due[config.Topic{Relation: true, Name: received.Relation}] = true
	lack := config.Lack{Reason: cmp.Or(received.Reason, "it has not come yet"), Kind: config.Missing}
	if received.Expected {
		lack.Kind = config.Expected
	}
	answer := config.Answer{
		Offer: received.Offer, Data: config.Given{Value: received.Data, Lack: lack}, Reply: config.Given{Value: received.Reply, Lack: lack},
	}
	lack, loops := e.follow(received.Provenance)
	if loops {
		e.loopingAnswers[received.Relation] = received
		answer.Data, answer.Reply = config.Given{Lack: lack}, config.Given{Lack: lack}
	}
	e.evaluator.SetAnswer(received.Relation, answer)
}

// follow makes a provenance the cause of what is evaluated next. If the provenance is a loop, it says so instead.
func (e *Exchange) follow(provenance model.Provenance) (lack config.Lack, loops bool) {
	provenance = provenance.Since(e.self)
	if loop := provenance.Loop(e.self.ID); loop != "" {
		return config.Lack{Reason: describeLoop(loop) + "; mend that in a release, or let it go on with `reeve deploy`", Kind: config.Looping}, true
	}
	e.Cause = Longer(e.Cause, provenance)
	return config.Lack{}, false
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
func (e *Exchange) forgetReceived(block config.Topic) {
	if block.Relation {
		delete(e.loopingAnswers, block.Name)
		delete(e.responses, block.Name)
		e.evaluator.SetAnswer(block.Name, config.Answer{})
		return
	}
	for _, key := range e.evaluator.RequestKeys(block.Name) {
		e.receiveRequest(model.OfferRequest{Offer: block.Name, Key: key})
	}
}
