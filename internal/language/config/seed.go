package config

import (
	"crypto/sha256"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/language/funcs"
)

// seeder fixes the random functions of one evaluation per release, instance and call site.
type seeder struct {
	library funcs.Env
	seed    string
	names   []string
	draws   map[hcl.Range]int
}

func (e *Evaluator) seeder(sc scope, r *reads) *seeder {
	s := &seeder{
		library: e.library, draws: map[hcl.Range]int{},
		seed: fmt.Sprintf("%x %s", e.inputs.Release.Seed, sc.module.address(sc.owner.name, sc.key.key())),
	}
	for _, call := range r.calls {
		if funcs.IsSeeded(call.Name) {
			s.names = append(s.names, call.Name)
		}
	}
	return s
}

func (s *seeder) expression(expr hcl.Expression) hcl.Expression { return seededExpression{expr, s} }

// seededExpression counts its own draws, so the order in which a block's arguments
// are evaluated does not matter.
type seededExpression struct {
	hcl.Expression
	seeder *seeder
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
		ctx.Functions[name], _ = x.seeder.library.Seeded(name, next)
	}
	return x.Expression.Value(ctx)
}

func (x seededExpression) UnwrapExpression() hcl.Expression { return x.Expression }

type seededBody struct {
	hcl.Body
	seeder *seeder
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
		attribute.Expr = b.seeder.expression(attribute.Expr)
		seeded.Attributes[name] = &attribute
	}
	for _, block := range content.Blocks {
		block := *block
		block.Body = seededBody{block.Body, b.seeder}
		seeded.Blocks = append(seeded.Blocks, &block)
	}
	return seeded
}
