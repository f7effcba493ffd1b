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

// An offer or a relation block makes several symbols. The block's own, such as "offer.db", is the one that
// references name, and its value has only what comes in ("offer.db.requests"). What goes out
// ("offer.db.replies") is in separate symbols, so that it can depend on what came in without making a
// cycle.
const (
	OfferPrefix    = "offer."
	RelationPrefix = "relation."

	maxExchangeName = 128
)

var (
	offerSchema    = schemaOf([]string{"data", "request_type", "replies"})
	relationSchema = schemaOf([]string{"offer", "request"})
)

// IsExchange reports whether a symbol's name is that of an offer or a relation, or of a part of one.
func IsExchange(name string) bool {
	return strings.HasPrefix(name, OfferPrefix) || strings.HasPrefix(name, RelationPrefix)
}

// IncomingParts returns the attributes that a reference to an offer or a relation can read.
func IncomingParts(block string) []string {
	if strings.HasPrefix(block, OfferPrefix) {
		return []string{"requests"}
	}
	return []string{"data", "reply"}
}

func (l *loader) declareExchange(m *Module, s *Symbol, block *hcl.Block) {
	s.Kind = ExchangeSymbol
	if m.Caller != nil {
		l.problems.Add(s.At, "Invalid "+block.Type+" block",
			"It belongs to the whole environment, so it must stand in the root module. Pass its values in and out of this one.")
	}
	if len(s.Label()) > maxExchangeName {
		l.problems.Add(block.LabelRanges[0], "Invalid name", fmt.Sprintf("It may be at most %d bytes long.", maxExchangeName))
	}
	goesOut := func(name string, attribute *hcl.Attribute, otherwise cty.Value) {
		part := &Symbol{Kind: OutgoingSymbol, Name: s.Name + "." + name, At: s.At, Fingerprint: s.Fingerprint}
		part.Value = l.optional(attribute)
		if attribute == nil {
			part.Value = l.analyse(&hclsyntax.LiteralValueExpr{Val: otherwise, SrcRange: s.At})
		}
		m.add(part)
	}
	null := cty.NullVal(cty.DynamicPseudoType)
	if block.Type == "relation" {
		content := l.content(block.Body, relationSchema, "offer")
		s.Value = l.optional(content.Attributes["offer"])
		goesOut("request", content.Attributes["request"], null)
	} else {
		content := l.content(block.Body, offerSchema)
		s.Variable = &Variable{Type: cty.DynamicPseudoType}
		if attribute, ok := content.Attributes["request_type"]; ok {
			var diags hcl.Diagnostics
			s.Variable.Type, s.Variable.defaults, diags = typeexpr.TypeConstraintWithDefaults(attribute.Expr)
			l.problems.AddDiagnostics(diags)
		}
		goesOut("data", content.Attributes["data"], null)
		goesOut("replies", content.Attributes["replies"], cty.EmptyObjectVal)
	}
	for _, name := range IncomingParts(s.Name) {
		m.add(&Symbol{Kind: IncomingSymbol, Name: s.Name + "." + name, At: s.At, Fingerprint: s.Fingerprint})
	}
}

// ExchangeName returns the name of the offer or relation that a part belongs to.
func (s *Symbol) ExchangeName() string { return strings.TrimSuffix(s.Name, "."+s.Label()) }

func (l *loader) checkExchangeReference(ref Reference, where Site) {
	parts := IncomingParts(ref.Name)
	switch {
	case where.Ordering:
		l.problems.Add(ref.at, "Invalid reference to "+ref.Name, fmt.Sprintf(
			"It is no resource. Use its value in an argument, or name a terraform_data whose input is %s.%s.", ref.Name, parts[len(parts)-1]))
	case len(ref.Steps) > 0 && ref.Steps[0].Key == nil && !slices.Contains(parts, ref.Steps[0].Literal):
		l.problems.Add(ref.at, "Unsupported attribute", fmt.Sprintf("%s has only %s.", ref.Name, strings.Join(parts, " and ")))
	}
}
