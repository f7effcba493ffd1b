package eval

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// UnsureTrigger is the digest of a trigger that cannot be compared with later ones: its value
// is unknown, its type is only a state file's guess, or its resource has no object.
const UnsureTrigger model.Digest = "?"

// triggers evaluates replace_triggered_by: for each instance that it names, how
// often that has changed, and for each attribute, its value.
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
		if keySteps := min(1, int(instances.shape)); len(ref.Steps) > keySteps {
			value, _ := e.evaluate(sc, expr, t).UnmarkDeep()
			name := []string{string(targets[0])}
			for _, step := range ref.Steps[keySteps:] {
				key, _ := e.stepKey(sc, step, t)
				name = append(name, key)
			}
			if encoded, err := codec.Encode(value); err == nil {
				digest := model.DigestOf(encoded)
				if e.mode == liveMode && (!value.IsWhollyKnown() || e.state(targets[0]).Imported && !value.Type().IsPrimitiveType()) {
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

func (e *Evaluator) computeRevision(address model.Address) cty.Value {
	if revision := e.state(address).Revision; revision > 0 {
		return cty.StringVal(strconv.Itoa(revision))
	}
	return cty.StringVal(string(UnsureTrigger))
}
