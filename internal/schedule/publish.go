package schedule

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// outbox brings what other environments are shown in line with the evaluator. A value
// goes out once it is known and all that it needs is deployed; until then the last stays.
type outbox struct {
	wanted map[config.Topic]*config.Publication
	shown  map[config.Topic]shown
	causes map[config.Topic]model.Provenance // of changes that have not gone out yet

	// due holds the topics to look at, and parked those that wait for a hub to settle.
	due    topicSet
	parked map[model.Address]topicSet

	troubles map[config.Topic]trouble
	// unjudged holds the relations whose offer is about to take or refuse their request.
	unjudged topicSet
	heard    map[string]hearing // by relation
	// unsaved and removed are what the next commit must say.
	unsaved, removed topicSet
}

type topicSet map[config.Topic]bool

func (set topicSet) sorted() []config.Topic {
	return slices.SortedFunc(maps.Keys(set), config.Topic.Compare)
}

// shown is a topic as other environments have it.
type shown struct {
	terms string
	value model.Value
	trail model.Provenance
}

// trouble is why a topic is not shown as it is wanted.
type trouble struct {
	text  string
	fault bool // of the release
}

func newOutbox(saved model.Published) outbox {
	o := outbox{
		wanted: map[config.Topic]*config.Publication{}, shown: map[config.Topic]shown{}, causes: map[config.Topic]model.Provenance{},
		due: topicSet{}, parked: map[model.Address]topicSet{}, troubles: map[config.Topic]trouble{},
		heard: map[string]hearing{}, unjudged: topicSet{}, unsaved: topicSet{}, removed: topicSet{},
	}
	for _, offer := range saved.Offers {
		o.shown[config.Topic{Name: offer.Name}] = shown{offer.RequestType, offer.Data, offer.Provenance}
	}
	for _, reply := range saved.Replies {
		if !reply.Value.IsZero() {
			o.shown[config.Topic{Name: reply.Offer, Key: reply.Key}] = shown{"", reply.Value, reply.Provenance}
		}
	}
	for _, relation := range saved.Relations {
		o.shown[config.Topic{Relation: true, Name: relation.Name}] = shown{relation.Offer, relation.Request, relation.Provenance}
	}
	for topic := range o.shown {
		o.due[topic] = true
	}
	return o
}

func (o *outbox) want(topic config.Topic, p *config.Publication, cause model.Provenance) {
	if o.due[topic] = true; p == nil {
		delete(o.wanted, topic)
		return
	}
	if o.wanted[topic] = p; len(cause) > len(o.causes[topic]) {
		o.causes[topic] = cause
	}
}

// settled notes that all which goes by an address is deployed.
func (o *outbox) settled(address model.Address) {
	if topics, ok := o.parked[address]; ok {
		maps.Copy(o.due, topics)
		delete(o.parked, address)
	}
}

// publish looks at the topics that are due. A halted environment shows nothing new,
// since that would set others going.
func (s *Scheduler) publish() {
	o := &s.outbox
	if len(o.due) == 0 || s.controls.Halted || s.dryRun != nil {
		return
	}
	due := o.due.sorted()
	o.due = topicSet{}
	for _, topic := range due {
		delete(o.troubles, topic)
		delete(o.unjudged, topic)
		if p := o.wanted[topic]; p != nil {
			s.show(p)
		} else if !topic.Relation || s.mayLeave(topic) {
			s.withdraw(topic)
		} else {
			o.due[topic] = true
		}
	}
}

// HasCaughtUp reports whether an environment that is catching up may stop: nothing that it has
// shown to others waits to be brought up to date.
func (s *Scheduler) HasCaughtUp() bool {
	if !s.controls.CatchingUp || s.controls.Halted {
		return false
	}
	for topic, last := range s.outbox.shown {
		if p := s.outbox.wanted[topic]; p != nil && !last.value.IsZero() {
			if _, waits := s.firstUnsettled(p.Needs); waits {
				return false
			}
		}
	}
	return true
}

func (s *Scheduler) show(p *config.Publication) {
	o := &s.outbox
	if p.Relation && p.Terms == "" {
		o.troubles[p.Topic] = trouble{p.Block() + " names no offer. " + p.Err, true}
		return
	}
	if last, ok := o.shown[p.Topic]; ok && p.Relation && last.terms != p.Terms {
		s.withdraw(p.Topic)
	}
	last, existed := o.shown[p.Topic]
	next := shown{p.Terms, last.value, last.trail}
	if need, waits := s.firstUnsettled(p.Needs); waits {
		if o.parked[need] == nil {
			o.parked[need] = topicSet{}
		}
		o.parked[need][p.Topic] = true
	} else {
		if p.Known && !p.Value.Equal(last.value) {
			next.value, next.trail = p.Value, o.causes[p.Topic].Since(s.inbox.self).Through(s.inbox.self)
		}
		if p.Known {
			delete(o.causes, p.Topic)
		}
		s.noteTrouble(p)
	}
	if loop := next.trail.Since(s.inbox.self).Loop(s.inbox.self.ID); loop != "" && o.troubles[p.Topic].text == "" {
		o.troubles[p.Topic] = trouble{text: strings.TrimSuffix(p.Block()+" for "+p.Key, " for ") + " is held at its other end: " + describeLoop(loop)}
	}
	if p.Key != "" && next.value.IsZero() {
		if existed {
			s.withdraw(p.Topic)
		}
	} else if !existed || next.terms != last.terms || !next.value.Equal(last.value) {
		o.shown[p.Topic], o.unsaved[p.Topic] = next, true
	}
	if p.Relation && !next.value.IsZero() && o.troubles[p.Topic].text == "" {
		s.noteVerdict(p.Topic, next)
	}
}

// noteVerdict has the release wait until an offer that listens has judged a request, and fail if it refuses that.
func (s *Scheduler) noteVerdict(relation config.Topic, request shown) {
	o, last := &s.outbox, s.outbox.heard[relation.Name]
	judged := last.verdict.IsOn(request.value)
	switch {
	case last.offer != request.terms, !judged && last.listening:
		o.unjudged[relation] = true
	case judged && last.verdict.Refusal != "":
		o.troubles[relation] = trouble{relation.Block() + ": " + last.verdict.Refusal, true}
	case !judged:
		o.troubles[relation] = trouble{text: fmt.Sprintf("the request of %s has not reached %s; `reeve relation list` says why", relation.Block(), request.terms)}
	}
}

func (s *Scheduler) noteTrouble(p *config.Publication) {
	switch {
	case p.Err != "" && p.Key != "":
		// One consumer's request must not fail the release for all.
		s.outbox.troubles[p.Topic] = trouble{text: fmt.Sprintf("%s cannot reply to %s: %s", p.Block(), p.Key, p.Err)}
	case p.Err != "":
		s.outbox.troubles[p.Topic] = trouble{p.Err, true}
	case p.Lack.Kind == config.Looping:
		s.outbox.troubles[p.Topic] = trouble{text: p.Block() + " is held, as " + p.Lack.Reason}
	}
}

func (s *Scheduler) firstUnsettled(needs []model.Address) (model.Address, bool) {
	for _, need := range needs {
		if h := s.hubs[hubKey{address: need}]; h != nil && h.signals.has(unsettled) {
			return need, true
		}
	}
	return "", false
}

// mayLeave reports whether a relation whose block is gone may end. What it granted, such
// as a provider's credentials, may be needed to destroy the resources that went with it.
func (s *Scheduler) mayLeave(relation config.Topic) bool {
	if s.progress.active > 0 {
		return false
	}
	doomed := slices.DeleteFunc(slices.Clone(s.undeclared.sorted()), func(n *node) bool {
		return n.status == model.Orphaned || n.absence.Undecided || n.isData()
	})
	if len(doomed) == 0 {
		return true
	}
	cause := doomed[max(0, slices.IndexFunc(doomed, func(n *node) bool { return n.status != model.Pending }))]
	s.outbox.troubles[relation] = trouble{text: fmt.Sprintf("%s is left once %s is destroyed or forgotten", relation.Block(), cause.row.Address)}
	return false
}

func (s *Scheduler) withdraw(topic config.Topic) {
	o := &s.outbox
	delete(o.causes, topic)
	if _, ok := o.shown[topic]; !ok {
		return
	}
	delete(o.shown, topic)
	if o.unsaved[topic] = true; topic.Key == "" {
		o.removed[topic] = true
		s.forgetReceived(topic)
	}
}

// take returns what changed since the last call.
func (o *outbox) take() (p model.Published) {
	for _, topic := range o.removed.sorted() {
		if topic.Relation {
			p.RemovedRelations = append(p.RemovedRelations, topic.Name)
		} else {
			p.RemovedOffers = append(p.RemovedOffers, topic.Name)
		}
	}
	for _, topic := range o.unsaved.sorted() {
		now := o.shown[topic]
		switch _, exists := o.shown[config.Topic{Relation: topic.Relation, Name: topic.Name}]; {
		case !exists:
		case topic.Relation:
			p.Relations = append(p.Relations, model.Relation{Name: topic.Name, Offer: now.terms, Request: now.value, Provenance: now.trail})
		case topic.Key == "":
			p.Offers = append(p.Offers, model.Offer{Name: topic.Name, RequestType: now.terms, Data: now.value, Provenance: now.trail})
		default:
			p.Replies = append(p.Replies, model.Reply{Offer: topic.Name, Key: topic.Key, Value: now.value, Provenance: now.trail})
		}
	}
	if !p.IsEmpty() || len(o.unsaved) > 0 {
		o.unsaved, o.removed = topicSet{}, topicSet{}
	}
	return p
}

// maxTroubles is how many of them the warnings name.
const maxTroubles = 10

// complaints returns the first trouble that fails the release, and the other ones.
func (o *outbox) complaints() (fault string, warnings []string) {
	for _, topic := range slices.SortedFunc(maps.Keys(o.troubles), config.Topic.Compare) {
		if t := o.troubles[topic]; t.fault && fault == "" {
			fault = t.text
		} else {
			warnings = append(warnings, t.text)
		}
	}
	if more := len(warnings) - maxTroubles; more > 0 {
		warnings = append(warnings[:maxTroubles], fmt.Sprintf("... and %d more in offers and relations", more))
	}
	return fault, warnings
}
