package funcs

import (
	"crypto/sha256"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/language/guard"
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
func (s *Seeder) Body(body hcl.Body) hcl.Body {
	return guard.WrappedBody{
		Body:     body,
		Argument: func(a *hcl.Attribute) hcl.Expression { return s.Expression(a.Expr) },
		Block:    func(block *hcl.Block) hcl.Body { return s.Body(block.Body) },
	}
}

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
