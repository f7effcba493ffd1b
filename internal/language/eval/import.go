package eval

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
)

// importValue maps the addresses that an import block names to their ids.
func (e *Evaluator) importValue(sc scope, t *trace) cty.Value {
	s := sc.owner
	elements := cty.TupleVal([]cty.Value{cty.DynamicVal})
	if s.ForEach != nil {
		elements = markElements(e.evaluate(sc, s.ForEach, t))
	}
	if !elements.IsKnown() {
		return cty.DynamicVal
	} else if elements.IsMarked() || elements.IsNull() || !elements.CanIterateElements() {
		t.problems.Add(s.ForEach.Syntax.Range(), "Invalid for_each", "It must be a map, a set or a list, and neither sensitive nor ephemeral.")
		return cty.DynamicVal
	}
	ids := map[string]cty.Value{}
	for key, element := range elements.Elements() {
		sc.each = &[2]cty.Value{key, element}
		address, ok := e.importAddress(sc, t)
		if !ok {
			return cty.DynamicVal
		}
		id := e.metaArgument(sc, s.Value, "import id", cty.String, t)
		if _, twice := ids[string(address)]; twice || id.IsNull() || id.RawEquals(cty.StringVal("")) {
			t.problems.Add(s.At, "Invalid import", fmt.Sprintf("It must give %s exactly one id that is not empty.", address))
		}
		ids[string(address)] = id
	}
	return cty.ObjectVal(ids)
}

// importAddress evaluates an import block's target. It returns false if a key is unknown or wrong.
func (e *Evaluator) importAddress(sc scope, t *trace) (model.Address, bool) {
	var address model.Address
	m := sc.owner.Module
	e.readRelease() // the target's shape is part of the answer
	for _, to := range sc.owner.Import.To {
		target := m.Symbols[to.Name]
		key := instanceKey{shape: target.Shape()}
		if to.Key != nil && to.Key.Key == nil {
			key.text = to.Key.Literal
		} else if to.Key != nil {
			text := e.metaArgument(sc, to.Key.Key, "import key", cty.String, t)
			if text.IsNull() {
				t.problems.Add(sc.owner.Import.At, "Invalid import key", "It must not be null.")
			}
			if !text.IsKnown() || text.IsNull() {
				return "", false
			}
			key.text = text.AsString()
		}
		address = address.Child(to.Name, key.key())
		if target.Kind == config.CallSymbol {
			m = target.Call.Child
		}
	}
	return address, true
}

// addImportID gives an instance the id that an import block has for it.
func (e *Evaluator) addImportID(r *config.Resource, i *Instance, t *trace) {
	for _, s := range r.Imports {
		ids := e.readValue(cellOf(rootInstance, s), t)
		if ids.IsKnown() && !ids.Type().HasAttribute(string(i.Address)) {
			continue
		}
		if i.Imports && ids.IsKnown() && i.ImportID != "" {
			t.problems.Add(s.At, "Duplicate import", fmt.Sprintf("Another block imports %s too.", i.Address))
		}
		i.Imports = true
		if ids.IsKnown() && ids.GetAttr(string(i.Address)).IsKnown() {
			i.ImportID = ids.GetAttr(string(i.Address)).AsString()
		}
	}
}

// checkImportTargets refuses an import into an instance that is not declared.
func (e *Evaluator) checkImportTargets() (found problem.List) {
	for _, s := range e.config.Root.Ordered {
		if s.Kind != config.ImportSymbol {
			continue
		}
		if ids := e.readValue(cellOf(rootInstance, s), &trace{}); ids.IsKnown() {
			for address := range ids.Type().AttributeTypes() {
				if absence := e.Absent(model.Address(address)); !absence.Undecided && absence.MovedTo != model.Address(address) {
					found.Add(s.Import.At, "Invalid import target", fmt.Sprintf("The configuration declares no %s.", address))
				}
			}
		}
	}
	return found
}
