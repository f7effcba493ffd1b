package eval

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Lack says why a value from another environment is unknown. The zero Lack says nothing.
type Lack struct {
	Reason string
	Kind   LackKind
}

// LackKind classifies a Lack. A higher one needs more help from an operator.
type LackKind uint8

// The kinds of Lack.
const (
	Expected LackKind = iota + 1 // the value is on its way
	Missing                      // it will not come as things stand
	Looping                      // it is withheld, since environments keep changing each other's inputs
)

// worse returns the more serious of two lacks. The order of the two makes no difference.
func (l Lack) worse(other Lack) Lack {
	if cmp.Or(cmp.Compare(other.Kind, l.Kind), cmp.Compare(l.Reason, other.Reason)) > 0 {
		return other
	}
	return l
}

// Incoming is a value from another environment, or else why there is none.
type Incoming struct {
	Value model.Value
	Lack  Lack
}

// Answer holds the values that a relation has received from its offer.
type Answer struct {
	// Offer names the offer that they came from. They count only while the relation block names it.
	Offer       string
	Data, Reply Incoming
}

// SetRequest sets one element of offer.NAME.requests, or removes it if given is zero. Unless that adds or
// removes a key, only what reads this element is evaluated again.
func (e *Evaluator) SetRequest(offer, key string, given Incoming) {
	name := config.OfferPrefix + offer + ".requests"
	_, had := e.requests[name][key]
	has := !given.Value.IsZero() || given.Lack != Lack{}
	if has {
		if e.requests[name] == nil {
			e.requests[name] = map[string]Incoming{}
		}
		e.requests[name][key] = given
	} else {
		delete(e.requests[name], key)
		if len(e.requests[name]) == 0 {
			delete(e.requests, name)
		}
	}
	if had != has {
		e.invalidate(cell{kind: keysCell, module: rootInstance, name: name})
	}
	e.invalidate(cell{elementCell, rootInstance, name, instanceKey{text: key}})
}

// RequestKeys returns the keys of offer.NAME.requests.
func (e *Evaluator) RequestKeys(offer string) []string {
	return slices.Sorted(maps.Keys(e.requests[config.OfferPrefix+offer+".requests"]))
}

// SetAnswer sets the value of relation.NAME. An Answer that names no offer clears it.
func (e *Evaluator) SetAnswer(relation string, answer Answer) {
	name := config.RelationPrefix + relation
	e.answers[name] = answer
	if answer.Offer == "" {
		delete(e.answers, name)
	}
	for _, part := range config.IncomingParts(name) {
		e.invalidate(cell{kind: valueCell, module: rootInstance, name: name + "." + part})
	}
}

// exchangeValue returns all that a reference to an offer or a relation can read.
func (e *Evaluator) exchangeValue(s *config.Symbol, t *trace) cty.Value {
	parts := map[string]cty.Value{}
	for _, part := range config.IncomingParts(s.Name) {
		parts[part] = e.readValue(cell{kind: valueCell, module: rootInstance, name: s.Name + "." + part}, t)
	}
	return cty.ObjectVal(parts)
}

// incomingValue returns offer.NAME.requests, relation.NAME.data or relation.NAME.reply.
func (e *Evaluator) incomingValue(s *config.Symbol, t *trace) cty.Value {
	if e.mode != liveMode {
		return cty.DynamicVal
	}
	if s.Label() == "requests" {
		requests := map[string]cty.Value{}
		for _, key := range e.readCollection(cell{kind: keysCell, module: rootInstance, name: s.Name}, t).keys {
			requests[key] = e.readValue(cell{elementCell, rootInstance, s.Name, instanceKey{text: key}}, t)
		}
		return cty.ObjectVal(requests)
	}
	answer := e.answers[s.ExchangeName()]
	given := answer.Data
	if s.Label() == "reply" {
		given = answer.Reply
	}
	if offer := e.offerOf(e.symbol(rootInstance, s.ExchangeName()), t); answer.Offer == "" || answer.Offer != offer {
		given = Incoming{Lack: Lack{"it has yet to join " + cmp.Or(offer, "its offer"), Expected}}
	}
	return given.decode(s.Name, t)
}

// decode returns the value. If there is none, it returns an unknown one and notes in t why the named value
// is lacking.
func (g Incoming) decode(name string, t *trace) cty.Value {
	lack := g.Lack
	if !g.Value.IsZero() {
		value, err := codec.DecodeMarked(g.Value)
		if err == nil && value.IsWhollyKnown() {
			return value
		}
		lack = Lack{"what came cannot be read", Missing}
	}
	t.addLack(name, lack)
	return cty.DynamicVal
}

// offerOf returns the offer that a relation names, or "" if that is not known.
func (e *Evaluator) offerOf(relation *config.Symbol, t *trace) string {
	if relation == nil {
		return ""
	}
	var own trace
	value := e.metaArgument(scope{module: rootInstance, owner: relation}, relation.Value, "offer", cty.String, &own)
	t.problems = append(t.problems, own.problems...)
	at := relation.Value.Syntax.Range()
	mustBeKnown := e.mode == trialMode && !e.inputs.Lenient
	switch {
	case own.failed():
	case len(own.needs) > 0 || mustBeKnown && !value.IsKnown():
		t.problems.Add(at, "Invalid offer", "It must be known at release time, so it cannot depend on a resource or a relation.")
	case !value.IsKnown():
	case value.IsNull() || !isOfferName(value.AsString()):
		t.problems.Add(at, "Invalid offer", `It must be ENV.NAME, such as "platform.db", or the name that a foreign offer was accepted as.`)
	default:
		return value.AsString()
	}
	return ""
}

func isOfferName(name string) bool {
	const longest = 200 // of an accepted name, and more than ENV.NAME needs
	return len(name) <= longest && !slices.Contains(strings.Split(name, "."), "") && !strings.ContainsAny(name, " \t\r\n/\x00")
}

func (e *Evaluator) incomingKeys(s *config.Symbol) *collection {
	if e.mode != liveMode || s.Kind != config.IncomingSymbol || s.Label() != "requests" {
		return unknownCollection
	}
	return &collection{shape: config.ByKey, keys: slices.Sorted(maps.Keys(e.requests[s.Name]))}
}

// request returns one consumer's request, converted to the offer's request_type. One that no longer fits
// the type is unknown but keeps its key, so that the resources which were made for it stay.
func (e *Evaluator) request(s *config.Symbol, key string, t *trace) cty.Value {
	given, ok := e.requests[s.Name][key]
	offer := e.symbol(rootInstance, s.ExchangeName())
	if !ok || offer == nil {
		return cty.NilVal
	}
	name, ty := s.Name+string(model.StringKey(key)), offer.Variable.Type
	value := given.decode(name, t)
	if value.IsNull() && ty.IsObjectType() {
		value = cty.EmptyObjectVal // so that defaults apply
	}
	converted, err := offer.Variable.Convert(value)
	if err == nil {
		return converted
	}
	reason := "it does not fit request_type"
	if !value.ContainsMarked() {
		reason = fmt.Sprintf("%s (%s)", reason, config.DescribeConversion(err))
	}
	t.addLack(name, Lack{reason, Missing})
	return cty.UnknownVal(ty.WithoutOptionalAttributesDeep())
}
