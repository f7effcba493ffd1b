package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// An offer or a relation is several symbols. The block's own, such as "offer.db", is
// what references name, and holds only what comes in ("offer.db.requests"). What goes
// out ("offer.db.replies") is apart, so that it may depend on what came in.
const (
	offerPrefix    = "offer."
	relationPrefix = "relation."

	maxExchangeName = 128
)

var (
	offerSchema    = schemaOf([]string{"data", "request_type", "replies"})
	relationSchema = schemaOf([]string{"offer", "request"})
)

func isExchanged(name string) bool {
	return strings.HasPrefix(name, offerPrefix) || strings.HasPrefix(name, relationPrefix)
}

// incoming returns the attributes that a reference to an offer or a relation can read.
func incoming(block string) []string {
	if strings.HasPrefix(block, offerPrefix) {
		return []string{"requests"}
	}
	return []string{"data", "reply"}
}

func (l *loader) declareExchange(m *module, s *symbol, block *hcl.Block) {
	if s.kind = exchangeSymbol; m.call != nil {
		l.problems.add(s.at, "Invalid "+block.Type+" block",
			"It belongs to the whole environment, so it must stand in the root module. Pass its values in and out of this one.")
	}
	if len(s.label()) > maxExchangeName {
		l.problems.add(block.LabelRanges[0], "Invalid name", fmt.Sprintf("It may be at most %d bytes long.", maxExchangeName))
	}
	goesOut := func(name string, attribute *hcl.Attribute, otherwise cty.Value) {
		part := &symbol{kind: outgoingSymbol, name: s.name + "." + name, at: s.at, text: s.text}
		if part.value = l.optional(attribute); attribute == nil {
			part.value = l.analyse(&hclsyntax.LiteralValueExpr{Val: otherwise, SrcRange: s.at})
		}
		m.add(part)
	}
	null := cty.NullVal(cty.DynamicPseudoType)
	if block.Type == "relation" {
		content := l.content(block.Body, relationSchema, "offer")
		s.value = l.optional(content.Attributes["offer"])
		goesOut("request", content.Attributes["request"], null)
	} else {
		content := l.content(block.Body, offerSchema)
		s.variable = &variable{ty: cty.DynamicPseudoType}
		if attribute, ok := content.Attributes["request_type"]; ok {
			var diags hcl.Diagnostics
			s.variable.ty, s.variable.defaults, diags = typeexpr.TypeConstraintWithDefaults(attribute.Expr)
			l.problems.take(diags)
		}
		goesOut("data", content.Attributes["data"], null)
		goesOut("replies", content.Attributes["replies"], cty.EmptyObjectVal)
	}
	for _, name := range incoming(s.name) {
		m.add(&symbol{kind: incomingSymbol, name: s.name + "." + name, at: s.at, text: s.text})
	}
}

// block returns the name of the offer or relation that a part belongs to.
func (s *symbol) block() string { return strings.TrimSuffix(s.name, "."+s.label()) }

func (l *loader) checkExchangeReference(ref reference, where site) {
	parts := incoming(ref.name)
	switch {
	case where.ordering:
		l.problems.add(ref.at, "Invalid reference to "+ref.name, fmt.Sprintf(
			"It is no resource. Use its value in an argument, or name a terraform_data whose input is %s.%s.", ref.name, parts[len(parts)-1]))
	case len(ref.steps) > 0 && ref.steps[0].key == nil && !slices.Contains(parts, ref.steps[0].literal):
		l.problems.add(ref.at, "Unsupported attribute", fmt.Sprintf("%s has only %s.", ref.name, strings.Join(parts, " and ")))
	}
}
