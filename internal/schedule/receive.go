package schedule

import (
	"cmp"
	"maps"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// inbox tracks what comes from other environments, and what it sets going here.
type inbox struct {
	// self is this environment. Its turn ends with each release and each request, so
	// an operator's word gives a loop a new start.
	self model.Hop
	// These are kept from the evaluator until the turn ends.
	loopingRequests map[config.Topic]model.OfferRequest
	loopingAnswers  map[string]model.Received
	// cause is the trail of what is being evaluated. Each node and publication that
	// changes because of it takes it over, and so it reaches the values that go out.
	cause model.Provenance
}

// hearing is what an offer last said of a relation's request.
type hearing struct {
	offer     string
	listening bool
	verdict   model.Verdict
}

// wish is what the release, on today's values, asks of a node.
type wish struct {
	inputs   model.Digest
	declared bool
}

func (n *node) wished() wish {
	if n.want != nil {
		return wish{n.want.Inputs, true}
	}
	return wish{"gone", n.absence.Undecided}
}

// Receive takes values from other environments. The release's approval does not cover what they change.
func (s *Scheduler) Receive(exchange model.Exchange) {
	s.actFor(aRelation)
	s.takeExchange(exchange)
	if s.loaded {
		s.reconcileReceived()
	}
}

var aRelation = model.Asker{Kind: model.ByRelation}

// reconcileReceived puts all that has yet to be evaluated down to other environments.
func (s *Scheduler) reconcileReceived() {
	s.asker, s.reconsidered, s.outputs.stale = aRelation, true, true
	s.actFor(theRelease)
}

func (s *Scheduler) takeExchange(exchange model.Exchange) {
	for _, request := range exchange.Requests {
		// One that was on its way when its offer was removed must not outlive that.
		if _, offered := s.outbox.shown[config.Topic{Name: request.Offer}]; offered {
			s.takeOfferRequest(request)
		}
	}
	for _, received := range exchange.Received {
		if _, related := s.outbox.shown[config.Topic{Relation: true, Name: received.Relation}]; related {
			s.takeAnswer(received)
		}
	}
}

func (s *Scheduler) takeOfferRequest(request model.OfferRequest) {
	topic, given := config.Topic{Name: request.Offer, Key: request.Key}, config.Given{Value: request.Value}
	delete(s.inbox.loopingRequests, topic)
	if lack, loops := s.follow(request.Provenance); loops && !request.Value.IsZero() {
		s.inbox.loopingRequests[topic], given = request, config.Given{Lack: lack}
	}
	s.evaluator.SetRequest(request.Offer, request.Key, given)
}

func (s *Scheduler) takeAnswer(received model.Received) {
	delete(s.inbox.loopingAnswers, received.Relation)
	s.outbox.heard[received.Relation] = hearing{received.Offer, received.Listening, received.Verdict}
	s.outbox.due[config.Topic{Relation: true, Name: received.Relation}] = true
	lack := config.Lack{Reason: cmp.Or(received.Reason, "it has not come yet"), Kind: config.Missing}
	if received.Expected {
		lack.Kind = config.Expected
	}
	answer := config.Answer{
		Offer: received.Offer, Data: config.Given{Value: received.Data, Lack: lack}, Reply: config.Given{Value: received.Reply, Lack: lack},
	}
	if lack, loops := s.follow(received.Provenance); loops {
		s.inbox.loopingAnswers[received.Relation] = received
		answer.Data, answer.Reply = config.Given{Lack: lack}, config.Given{Lack: lack}
	}
	s.evaluator.SetAnswer(received.Relation, answer)
}

// follow makes a trail the cause of what is evaluated next, unless it goes round in a loop.
func (s *Scheduler) follow(trail model.Provenance) (config.Lack, bool) {
	trail = trail.Since(s.inbox.self)
	if loop := trail.Loop(s.inbox.self.ID); loop != "" {
		return config.Lack{Reason: describeLoop(loop) + "; mend that in a release, or let it go on with `reeve deploy`", Kind: config.Looping}, true
	}
	s.inbox.cause = longer(s.inbox.cause, trail)
	return config.Lack{}, false
}

func describeLoop(loop string) string {
	return "environments keep changing each other's inputs (" + loop + ")"
}

func longer(a, b model.Provenance) model.Provenance {
	if len(b) > len(a) {
		return b
	}
	return a
}

// takeTurn lets in what was looping, if a release or a request has come since.
func (s *Scheduler) takeTurn() {
	in := &s.inbox
	turn := int64(s.release.Number) + s.progress.request
	if turn == in.self.Intervention {
		return
	}
	if in.self.Intervention = turn; len(in.loopingRequests)+len(in.loopingAnswers) == 0 {
		return
	}
	s.actFor(aRelation)
	for _, request := range maps.Clone(in.loopingRequests) {
		s.takeOfferRequest(request)
	}
	for _, received := range maps.Clone(in.loopingAnswers) {
		s.takeAnswer(received)
	}
	s.reconcileReceived()
}

// noteWish records the cause if something new is asked of a node.
func (s *Scheduler) noteWish(n *node) {
	now := n.wished()
	if now == n.wish || !s.loaded {
		return
	}
	n.wish, n.trail = now, longer(n.trail, s.inbox.cause)
	s.noteAsker(n)
}

// forgetReceived drops what came for an offer or a relation that has ended, so that a
// new one of the same name starts with nothing.
func (s *Scheduler) forgetReceived(block config.Topic) {
	if block.Relation {
		delete(s.inbox.loopingAnswers, block.Name)
		delete(s.outbox.heard, block.Name)
		s.evaluator.SetAnswer(block.Name, config.Answer{})
		return
	}
	for _, key := range s.evaluator.RequestKeys(block.Name) {
		s.takeOfferRequest(model.OfferRequest{Offer: block.Name, Key: key})
	}
}
