package eval

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Topic names one value that an environment shows to others: an offer's data, its
// reply to one consumer, or a relation's request.
type Topic struct {
	Relation bool
	Name     string // of the block
	Key      string // of the consumer; empty unless it is a reply
}

// Block returns the block as the language names it, such as "offer.db".
func (t Topic) Block() string {
	if t.Relation {
		return config.RelationPrefix + t.Name
	}
	return config.OfferPrefix + t.Name
}

// Compare puts an offer before its replies.
func (t Topic) Compare(other Topic) int {
	return cmp.Or(cmp.Compare(t.Block(), other.Block()), cmp.Compare(t.Key, other.Key))
}

func topicOf(c cell) Topic {
	_, name, _ := strings.Cut(c.name, ".")
	return Topic{Relation: strings.HasPrefix(c.name, config.RelationPrefix), Name: name, Key: c.key.text}
}

// Publication is a topic's value, evaluated on the current values. It never changes.
type Publication struct {
	Topic
	// Terms is an offer's request type, in cty's JSON form, or the offer that a relation names.
	Terms string
	// Known says that the value is wholly known. If Value is zero all the same, the offer has no reply for
	// this consumer.
	Known bool
	Value model.Value
	// Until all of Needs is deployed, the value and Err may come from old values.
	Needs []model.Address
	Err   string
	Lack  Lack
}

func (p *Publication) same(other detail) bool { return reflect.DeepEqual(p, other) }

// publishedCells returns the cells that keep what a block publishes up to date.
func publishedCells(s *config.Symbol) []cell {
	cells := []cell{{kind: publishedCell, module: rootInstance, name: s.Name}}
	if strings.HasPrefix(s.Name, config.OfferPrefix) {
		cells = append(cells, cell{kind: consumersCell, module: rootInstance, name: s.Name})
	}
	return cells
}

// computeConsumers lists a reply for each request of an offer.
func (e *Evaluator) computeConsumers(s *config.Symbol, t *trace) cellList {
	if e.mode != liveMode {
		e.replies(s, t)
	}
	cells := cellList{}
	for _, key := range e.readCollection(cell{kind: keysCell, module: rootInstance, name: s.Name + ".requests"}, t).keys {
		cells = append(cells, cell{publishedCell, rootInstance, s.Name, instanceKey{text: key}})
	}
	return cells
}

func (e *Evaluator) computePublished(c cell, s *config.Symbol, t *trace) *Publication {
	p := &Publication{Topic: topicOf(c)}
	var value cty.Value
	switch {
	case p.Relation:
		p.Terms = e.offerOf(s, t)
		value = e.readValue(cell{kind: valueCell, module: rootInstance, name: s.Name + ".request"}, t)
	case p.Key == "":
		text, _ := ctyjson.MarshalType(s.Variable.Type) // only capsules fail
		p.Terms = string(text)
		value = e.readValue(cell{kind: valueCell, module: rootInstance, name: s.Name + ".data"}, t)
	default:
		value = e.reply(s, p.Key, t)
	}
	if t.ephemeral && value.Type() != cty.NilType && len(codec.EphemeralPaths(value)) > 0 {
		t.problems.Add(s.At, "Invalid value in "+s.Name, mustNotBeEphemeral) // an element of its replies is read past declaredEphemeral
	}
	known := value.Type() == cty.NilType || value.IsWhollyKnown()
	if known && value.Type() != cty.NilType && !t.failed() {
		var err error
		if p.Value, err = codec.Encode(value); err != nil {
			t.problems.Add(s.At, "Invalid value in "+s.Name, err.Error()+".")
		}
	}
	t.normalize()
	p.Needs, p.Err = t.needs, t.problems.First()
	p.Known = known && p.Err == ""
	if !p.Known && t.undefined {
		p.Lack = t.lack
	}
	return p
}

// reply returns an offer's reply to one consumer, or cty.NilVal if it has none. Where the
// replies keep the keys of a block, it reads no other consumer's resources.
func (e *Evaluator) reply(offer *config.Symbol, key string, t *trace) cty.Value {
	at, how := e.descend(cell{kind: valueCell, module: rootInstance, name: offer.Name + ".replies"}, key, t)
	switch {
	case how == present:
		return e.readValue(at, t)
	case how == readWhole && !e.replies(offer, t).IsKnown():
		return cty.DynamicVal
	}
	return cty.NilVal
}

// replies returns all of an offer's replies.
func (e *Evaluator) replies(offer *config.Symbol, t *trace) cty.Value {
	name := offer.Name + ".replies"
	value := e.readValue(cell{kind: valueCell, module: rootInstance, name: name}, t)
	if ty := value.Type(); ty != cty.DynamicPseudoType && !ty.IsMapType() && !ty.IsObjectType() {
		t.problems.Add(e.symbol(rootInstance, name).Value.Syntax.Range(), "Invalid replies",
			"It must be a map with the keys of "+offer.Name+".requests, not a "+ty.FriendlyName()+".")
	}
	return value
}
