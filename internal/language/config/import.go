package config

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

var importSchema = schemaOf([]string{"to", "id", "for_each", "provider"})

// importing is the target of an import block, whose id is its symbol's value.
type importing struct {
	to       []importStep
	at       hcl.Range
	provider string // empty unless it names one
}

type importStep struct {
	name string
	key  *step // nil for none
}

func (l *loader) declareImport(m *module, s *symbol, block *hcl.Block) {
	content := l.content(block.Body, importSchema, "to", "id")
	if m.call != nil {
		l.problems.add(s.at, "Invalid import block", "It may stand only in the root module.")
	}
	if content.Attributes["to"] == nil || content.Attributes["id"] == nil {
		return
	}
	to := content.Attributes["to"].Expr
	s.importing = &importing{to: l.importTarget(to), at: to.Range()}
	if s.importing.to == nil {
		l.problems.add(to.Range(), "Invalid import target", "It must be the address of a resource instance.")
		return
	}
	if attribute, ok := content.Attributes["provider"]; ok {
		s.importing.provider = l.providerReference(attribute.Expr)
	}
	s.kind, s.name = importSymbol, fmt.Sprintf("import.%d", len(m.ordered))
	s.value, s.forEach = l.optional(content.Attributes["id"]), l.optional(content.Attributes["for_each"])
}

func (l *loader) importTarget(expr hcl.Expression) []importStep {
	start, after, complete := l.chain(unwrap(l.native(l.bare(expr), nil)), nil, nil)
	if start == nil || !complete {
		return nil
	}
	steps, _ := literalSteps(start.Traversal[1:])
	steps = slices.Concat([]step{{literal: start.Traversal.RootName(), dotted: true}}, steps, after)
	var to []importStep
	for len(steps) >= 2 && steps[0].dotted && steps[1].dotted && steps[0].literal != "data" {
		next := importStep{name: steps[0].literal + "." + steps[1].literal}
		if steps = steps[2:]; len(steps) > 0 && !steps[0].dotted {
			next.key, steps = &steps[0], steps[1:]
		}
		if to = append(to, next); !isCall(next.name) && len(steps) == 0 {
			return to
		} else if !isCall(next.name) {
			break
		}
	}
	return nil
}

// resolveImport ties an import block to the resource block that it fills.
func (l *loader) resolveImport(s *symbol) {
	var target *symbol
	for m, to := s.module, s.importing.to; len(to) > 0; to = to[1:] {
		if target = m.symbols[to[0].name]; target == nil || (to[0].key != nil) != (target.shape() != single) {
			l.problems.add(s.importing.at, "Invalid import target", "The configuration declares no such resource instance.")
			return
		} else if target.kind == callSymbol {
			m = target.call.child
		}
	}
	if provider := s.importing.provider; provider != "" && provider != target.resource.providerRef {
		l.problems.add(s.at, "Invalid import provider", "It must be the one that the resource block has.")
	}
	target.resource.imports = append(target.resource.imports, s)
	target.text = append(target.text, s.name)
}

// importValue maps the addresses that an import block names to their ids.
func (e *Evaluator) importValue(sc scope, t *trail) cty.Value {
	s := sc.owner
	elements := cty.TupleVal([]cty.Value{cty.DynamicVal})
	if s.forEach != nil {
		elements = markElements(e.evaluate(sc, s.forEach, t))
	}
	if !elements.IsKnown() {
		return cty.DynamicVal
	} else if elements.IsMarked() || elements.IsNull() || !elements.CanIterateElements() {
		t.problems.add(s.forEach.syntax.Range(), "Invalid for_each", "It must be a map, a set or a list, and not sensitive.")
		return cty.DynamicVal
	}
	ids := map[string]cty.Value{}
	for key, element := range elements.Elements() {
		sc.each = &[2]cty.Value{key, element}
		address, ok := e.importAddress(sc, t)
		if !ok {
			return cty.DynamicVal
		}
		id := e.setting(sc, s.value, "import id", cty.String, t)
		if _, twice := ids[string(address)]; twice || id.IsNull() || id.RawEquals(cty.StringVal("")) {
			t.problems.add(s.at, "Invalid import", fmt.Sprintf("It must give %s exactly one id that is not empty.", address))
		}
		ids[string(address)] = id
	}
	return cty.ObjectVal(ids)
}

func (e *Evaluator) importAddress(sc scope, t *trail) (model.Address, bool) {
	var address model.Address
	m := sc.owner.module
	e.readRelease() // the target's shape is part of the answer
	for _, to := range sc.owner.importing.to {
		target := m.symbols[to.name]
		key := instanceKey{shape: target.shape()}
		if to.key != nil && to.key.key == nil {
			key.text = to.key.literal
		} else if to.key != nil {
			text := e.setting(sc, to.key.key, "import key", cty.String, t)
			if text.IsNull() {
				t.problems.add(sc.owner.importing.at, "Invalid import key", "It must not be null.")
			}
			if !text.IsKnown() || text.IsNull() {
				return "", false
			}
			key.text = text.AsString()
		}
		if address = address.Child(to.name, key.key()); target.kind == callSymbol {
			m = target.call.child
		}
	}
	return address, true
}

// noteImport gives an instance the id that an import block has for it.
func (e *Evaluator) noteImport(r *resource, i *Instance, t *trail) {
	for _, s := range r.imports {
		ids := e.readValue(s.cell(rootInstance), t)
		if ids.IsKnown() && !ids.Type().HasAttribute(string(i.Address)) {
			continue
		}
		if i.Imports && ids.IsKnown() && i.ImportID != "" {
			t.problems.add(s.at, "Duplicate import", fmt.Sprintf("Another block imports %s too.", i.Address))
		}
		if i.Imports = true; ids.IsKnown() && ids.GetAttr(string(i.Address)).IsKnown() {
			i.ImportID = ids.GetAttr(string(i.Address)).AsString()
		}
	}
}

// checkImportTargets refuses an import into an instance that is not declared.
func (e *Evaluator) checkImportTargets() (faults problems) {
	for _, s := range e.config.root.ordered {
		if s.kind != importSymbol {
			continue
		}
		if ids := e.readValue(s.cell(rootInstance), &trail{}); ids.IsKnown() {
			for address := range ids.Type().AttributeTypes() {
				if absence := e.Absent(model.Address(address)); !absence.Undecided && absence.MovedTo != model.Address(address) {
					faults.add(s.importing.at, "Invalid import target", fmt.Sprintf("The configuration declares no %s.", address))
				}
			}
		}
	}
	return faults
}
