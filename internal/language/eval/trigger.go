package eval

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// UnsureTrigger stands for the digest of a trigger that cannot be compared with later ones: its value is
// unknown, its type was only guessed from a state file, or its resource has no object.
const UnsureTrigger model.Digest = "?"

// triggers evaluates replace_triggered_by. For a reference to a whole instance, the digest is how often
// its object has changed. For a reference to an attribute, it is that of the value.
func (e *Evaluator) triggers(sc scope, t *trace) map[string]model.Digest {
	if len(sc.owner.Resource.Triggers) == 0 {
		return nil
	}
	triggers := map[string]model.Digest{}
	for _, expr := range sc.owner.Resource.Triggers {
		ref := expr.Plain
		targets := e.targets(sc, expr, t)
		instances := e.expansion(sc.module, ref.Name, t)
		if len(targets) == 0 || instances.shape == config.Unexpanded {
			continue
		}
		keySteps := 1 // the steps that choose the instance; any more lead to an attribute
		if instances.shape == config.Single {
			keySteps = 0
		}
		if len(ref.Steps) > keySteps {
			value, _ := e.evaluate(sc, expr, t).UnmarkDeep()
			name := []string{string(targets[0])}
			for _, step := range ref.Steps[keySteps:] {
				key, _ := e.stepKey(sc, step, t)
				name = append(name, key)
			}
			if encoded, err := codec.Encode(value); err == nil {
				digest := model.DigestOf(encoded)
				if e.mode == liveMode && !e.isComparable(value, targets[0]) {
					digest = UnsureTrigger
				}
				triggers[strings.Join(name, ".")] = digest
			}
			continue
		}
		if targets[0].IsGroup() {
			targets = nil
			for _, key := range instances.keys {
				targets = append(targets, sc.module.address(ref.Name, instanceKey{instances.shape, key}.key()))
			}
		}
		for _, address := range targets {
			if e.mode == liveMode {
				triggers[string(address)] = model.Digest(e.readValue(cell{kind: revisionCell, name: string(address)}, t).AsString())
			}
		}
	}
	return triggers
}

// isComparable reports whether a resource's attribute will have the same digest for as long as it
// does not change. A collection from a state file will not, since its type is only a guess.
func (e *Evaluator) isComparable(attribute cty.Value, resource model.Address) bool {
	return attribute.IsWhollyKnown() && (attribute.Type().IsPrimitiveType() || !e.state(resource).Imported)
}

func (e *Evaluator) computeRevision(address model.Address) cty.Value {
	if revision := e.state(address).Revision; revision > 0 {
		return cty.StringVal(strconv.Itoa(revision))
	}
	return cty.StringVal(string(UnsureTrigger))
}
