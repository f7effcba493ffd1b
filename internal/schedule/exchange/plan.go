package exchange

import (
	"fmt"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// AddToPlan adds the offers and relations that begin, change or end to a plan. It is for a
// dry run, which never calls Publish.
func (e *Exchange) AddToPlan(plan *model.Plan) {
	for _, topic := range e.due.sorted() {
		p := e.wanted[topic]
		last, existed := e.published[topic]
		if !topic.Relation && p != nil {
			e.addOffered(plan, p, last.value)
		}
		if topic.Key != "" || p == nil && !existed {
			continue
		}
		change := model.PlannedChange{Address: model.Address(topic.Block()), Intent: model.IntentCreate}
		change.Type = change.Address.Type()
		if existed {
			change.Intent, change.Before = model.IntentUpdate, asArguments(topic, last.terms, last.value)
		}
		if p == nil {
			change.Intent, change.Destroys, change.Reason = model.IntentDestroy, true, e.describeEnd(topic, last)
			plan.Changes = append(plan.Changes, change)
			continue
		}
		value, sure := p.Value, !e.signals(p.Needs...).Has(signal.ValueUnsure)
		if p.Err != "" && sure {
			plan.Faults = append(plan.Faults, p.Err)
		} else if !sure {
			value = model.Value{}
		}
		if existed && p.Relation && p.Terms != last.terms {
			change.Intent, change.Destroys, change.Reason = model.IntentReplace, true, e.describeEnd(topic, last)
		}
		change.After = asArguments(topic, p.Terms, value)
		if !change.After.Equal(change.Before) {
			plan.Changes = append(plan.Changes, change)
		}
	}
}

// addOffered adds an offer's data, or one of its replies, to a plan, unless its consumers have that value already.
func (e *Exchange) addOffered(plan *model.Plan, p *eval.Publication, last model.Value) {
	value := p.Value
	if e.signals(p.Needs...).Has(signal.ValueUnsure) {
		value = model.Value{}
	}
	if !value.Equal(last) {
		plan.Offered = append(plan.Offered, model.Offered{Offer: p.Name, Key: p.Key, Value: value})
	}
}

func (e *Exchange) describeEnd(topic eval.Topic, last published) string {
	if topic.Relation {
		return "it leaves " + last.terms + ", which then destroys what it made for this relation"
	}
	return fmt.Sprintf("its relations, of which there are %d, are terminated", len(e.evaluator.RequestKeys(topic.Name)))
}

// asArguments returns a block as a plan shows it. A zero value stands for an unknown one.
func asArguments(topic eval.Topic, terms string, value model.Value) model.Value {
	decoded, err := codec.DecodeMarked(value)
	if value.IsZero() || err != nil {
		decoded = cty.DynamicVal
	}
	arguments := map[string]cty.Value{"offer": cty.StringVal(terms), "request": decoded}
	if !topic.Relation {
		if ty, err := ctyjson.UnmarshalType([]byte(terms)); err == nil {
			terms = typeexpr.TypeString(ty)
		}
		arguments = map[string]cty.Value{"request_type": cty.StringVal(terms), "data": decoded}
	}
	encoded, _ := codec.Encode(cty.ObjectVal(arguments)) // its parts were encoded before
	return encoded
}
