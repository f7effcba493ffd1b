package exchange

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// Want notes what the evaluator now has for a topic. It is nil if the block is gone.
func (e *Exchange) Want(topic eval.Topic, p *eval.Publication) {
	e.due[topic] = true
	if p == nil {
		delete(e.wanted, topic)
		return
	}
	e.wanted[topic] = p
	if len(e.Cause) > len(e.causes[topic]) {
		e.causes[topic] = e.Cause
	}
}

// Deployed notes that all which goes by an address is deployed.
func (e *Exchange) Deployed(address model.Address) {
	maps.Copy(e.due, e.waiting[address])
	delete(e.waiting, address)
}

// Publish brings what other environments see in line with the evaluator. A value goes out once
// it is known and all that it needs is deployed. Until then the last one stays.
//
// A relation whose block is gone ends only when mayLeave says so. If that names the resource in
// the way, so do the warnings.
func (e *Exchange) Publish(mayLeave func() (ok bool, obstacle model.Address)) {
	if len(e.due) == 0 {
		return
	}
	due := e.due.sorted()
	e.due = topicSet{}
	for _, topic := range due {
		delete(e.problems, topic)
		delete(e.awaitingVerdict, topic)
		switch p := e.wanted[topic]; {
		case p != nil:
			e.publish(p)
		case topic.Relation:
			e.leave(topic, mayLeave)
		default:
			e.withdraw(topic)
		}
	}
}

func (e *Exchange) leave(relation eval.Topic, mayLeave func() (bool, model.Address)) {
	ok, obstacle := mayLeave()
	if ok {
		e.withdraw(relation)
		return
	}
	e.due[relation] = true
	if obstacle != "" {
		e.problems[relation] = problem{text: fmt.Sprintf("%s is left once %s is destroyed or forgotten", relation.Block(), obstacle)}
	}
}

// IsCurrent reports whether all that the published values come from is deployed.
func (e *Exchange) IsCurrent() bool {
	for topic, last := range e.published {
		if p := e.wanted[topic]; p != nil && !last.value.IsZero() && e.signals(p.Needs...).Has(signal.NotDeployed) {
			return false
		}
	}
	return true
}

func (e *Exchange) publish(p *eval.Publication) {
	if p.Relation && p.Terms == "" {
		e.problems[p.Topic] = problem{p.Block() + " names no offer. " + p.Err, true}
		return
	}
	if last, ok := e.published[p.Topic]; ok && p.Relation && last.terms != p.Terms {
		e.withdraw(p.Topic) // it names another offer now
	}
	last, existed := e.published[p.Topic]
	next := e.nextOf(p, last)
	if loop := next.provenance.Since(e.self).Loop(e.self.ID); loop != "" && e.problems[p.Topic].text == "" {
		e.problems[p.Topic] = problem{text: strings.TrimSuffix(p.Block()+" for "+p.Key, " for ") + " is held at its other end: " + describeLoop(loop)}
	}
	switch isEmptyReply := p.Key != "" && next.value.IsZero(); {
	case isEmptyReply && existed:
		e.withdraw(p.Topic)
	case isEmptyReply:
	case !existed || next.terms != last.terms || !next.value.Equal(last.value):
		e.published[p.Topic], e.unsaved[p.Topic] = next, true
	}
	if p.Relation && !next.value.IsZero() && e.problems[p.Topic].text == "" {
		e.noteVerdict(p.Topic, next)
	}
}

// nextOf returns what can be published of a topic now, and notes why if that is not the wanted value.
func (e *Exchange) nextOf(p *eval.Publication, last published) published {
	next := published{p.Terms, last.value, last.provenance}
	for _, need := range p.Needs {
		if e.signals(need).Has(signal.NotDeployed) {
			if e.waiting[need] == nil {
				e.waiting[need] = topicSet{}
			}
			e.waiting[need][p.Topic] = true
			return next
		}
	}
	if p.Known && !p.Value.Equal(last.value) {
		next.value, next.provenance = p.Value, e.causes[p.Topic].Since(e.self).Through(e.self)
	}
	if p.Known {
		delete(e.causes, p.Topic)
	}
	switch {
	case p.Err != "" && p.Key != "":
		// One consumer's request must not fail the release for all.
		e.problems[p.Topic] = problem{text: fmt.Sprintf("%s cannot reply to %s: %s", p.Block(), p.Key, p.Err)}
	case p.Err != "":
		e.problems[p.Topic] = problem{p.Err, true}
	case p.Lack.Kind == eval.Looping:
		e.problems[p.Topic] = problem{text: p.Block() + " is held, as " + p.Lack.Reason}
	}
	return next
}

// noteVerdict has the release wait until an offer that listens has judged a request, and fail if it refuses that.
func (e *Exchange) noteVerdict(relation eval.Topic, request published) {
	last := e.responses[relation.Name]
	judged := last.verdict.IsOn(request.value)
	switch {
	case last.offer != request.terms, !judged && last.listening:
		e.awaitingVerdict[relation] = true
	case judged && last.verdict.Refusal != "":
		e.problems[relation] = problem{relation.Block() + ": " + last.verdict.Refusal, true}
	case !judged:
		e.problems[relation] = problem{text: fmt.Sprintf("the request of %s has not reached %s; `reeve relation list` says why", relation.Block(), request.terms)}
	}
}

func (e *Exchange) withdraw(topic eval.Topic) {
	delete(e.causes, topic)
	if _, ok := e.published[topic]; !ok {
		return
	}
	delete(e.published, topic)
	e.unsaved[topic] = true
	if isBlock := topic.Key == ""; isBlock {
		e.removed[topic] = true
		e.forgetReceived(topic)
	}
}

// Take returns what has changed since the last call, to be committed.
func (e *Exchange) Take() (p model.Published) {
	for _, topic := range e.removed.sorted() {
		if topic.Relation {
			p.RemovedRelations = append(p.RemovedRelations, topic.Name)
		} else {
			p.RemovedOffers = append(p.RemovedOffers, topic.Name)
		}
	}
	for _, topic := range e.unsaved.sorted() {
		now := e.published[topic]
		switch _, blockExists := e.published[eval.Topic{Relation: topic.Relation, Name: topic.Name}]; {
		case !blockExists:
		case topic.Relation:
			p.Relations = append(p.Relations, model.Relation{Name: topic.Name, Offer: now.terms, Request: now.value, Provenance: now.provenance})
		case topic.Key == "":
			p.Offers = append(p.Offers, model.Offer{Name: topic.Name, RequestType: now.terms, Data: now.value, Provenance: now.provenance})
		default:
			p.Replies = append(p.Replies, model.Reply{Offer: topic.Name, Key: topic.Key, Value: now.value, Provenance: now.provenance})
		}
	}
	if e.HasUnsaved() {
		e.unsaved, e.removed = topicSet{}, topicSet{}
	}
	return p
}

// maxWarnings is how many problems the warnings name.
const maxWarnings = 10

// Problems returns the first problem that fails the release, and the others as warnings.
func (e *Exchange) Problems() (failure string, warnings []string) {
	for _, topic := range slices.SortedFunc(maps.Keys(e.problems), eval.Topic.Compare) {
		if p := e.problems[topic]; p.failsRelease && failure == "" {
			failure = p.text
		} else {
			warnings = append(warnings, p.text)
		}
	}
	if more := len(warnings) - maxWarnings; more > 0 {
		warnings = append(warnings[:maxWarnings], fmt.Sprintf("... and %d more in offers and relations", more))
	}
	return failure, warnings
}
