package funcs

import (
	"crypto/sha256"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Seeder makes the random functions of one evaluation repeatable. Each result is derived from a
// seed, the place of the expression in its file, and the number of results drawn there before.
// Stored releases are evaluated again, so that derivation must never change.
type Seeder struct {
	env   Env
	seed  string
	names []string // of the random functions that are called
	draws map[hcl.Range]int
}

// NewSeeder returns a Seeder for expressions that make the given calls.
func (e Env) NewSeeder(seed string, calls []*hclsyntax.FunctionCallExpr) *Seeder {
	s := &Seeder{env: e, seed: seed, draws: map[hcl.Range]int{}}
	for _, call := range calls {
		if IsSeeded(call.Name) {
			s.names = append(s.names, call.Name)
		}
	}
	return s
}

// Expression returns an expression whose random functions draw from s.
func (s *Seeder) Expression(expr hcl.Expression) hcl.Expression { return seededExpression{expr, s} }

// Body returns a body in all of whose expressions the random functions draw from s.
func (s *Seeder) Body(body hcl.Body) hcl.Body { return seededBody{body, s} }

// seededExpression counts its own draws, so the order in which a block's arguments
// are evaluated does not matter.
type seededExpression struct {
	hcl.Expression
	seeder *Seeder
}

func (x seededExpression) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	at := x.Range()
	next := func() [32]byte {
		x.seeder.draws[at]++
		return sha256.Sum256(fmt.Appendf(nil, "%s %s %d %d", x.seeder.seed, at.Filename, at.Start.Byte, x.seeder.draws[at]))
	}
	ctx = ctx.NewChild()
	ctx.Functions = map[string]function.Function{}
	for _, name := range x.seeder.names {
		ctx.Functions[name], _ = x.seeder.env.Seeded(name, next)
	}
	return x.Expression.Value(ctx)
}

func (x seededExpression) UnwrapExpression() hcl.Expression { return x.Expression }

type seededBody struct {
	hcl.Body
	seeder *Seeder
}

func (b seededBody) Content(schema *hcl.BodySchema) (*hcl.BodyContent, hcl.Diagnostics) {
	content, diags := b.Body.Content(schema)
	return b.seeded(content), diags
}

func (b seededBody) PartialContent(schema *hcl.BodySchema) (*hcl.BodyContent, hcl.Body, hcl.Diagnostics) {
	content, rest, diags := b.Body.PartialContent(schema)
	return b.seeded(content), seededBody{rest, b.seeder}, diags
}

func (b seededBody) seeded(content *hcl.BodyContent) *hcl.BodyContent {
	seeded := &hcl.BodyContent{Attributes: hcl.Attributes{}, MissingItemRange: content.MissingItemRange}
	for name, attribute := range content.Attributes {
		attribute := *attribute
		attribute.Expr = b.seeder.Expression(attribute.Expr)
		seeded.Attributes[name] = &attribute
	}
	for _, block := range content.Blocks {
		block := *block
		block.Body = seededBody{block.Body, b.seeder}
		seeded.Blocks = append(seeded.Blocks, &block)
	}
	return seeded
}
