package guard_test

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit/limittest"
)

var functions = funcs.Table(funcs.Env{})

func scope(ctx *hcl.EvalContext) *hcl.EvalContext {
	item := func(n int64) cty.Value { return cty.ObjectVal(map[string]cty.Value{"n": cty.NumberIntVal(n)}) }
	ctx.Functions = functions
	ctx.Variables = map[string]cty.Value{
		"l": cty.ListVal([]cty.Value{item(1), item(2)}),
		"s": cty.SetVal([]cty.Value{cty.StringVal("a"), cty.StringVal("b")}),
		"m": cty.TupleVal([]cty.Value{cty.StringVal("7").Mark(model.Sensitive)}).Mark(model.Sensitive),
		"u": cty.UnknownVal(cty.List(cty.String)),
		"d": cty.DynamicVal,
	}
	return ctx
}

// agree compares an expression's outcome under a meter, and alone, with HCL's own.
func agree(t *testing.T, guarded hcl.Expression, plain func() hcl.Expression) {
	got, diags := guarded.Value(scope(guard.NewMeter(1).NewContext()))
	if len(diags) == 1 && diags[0].Summary == guard.RefusalSummary {
		return
	}
	defer func() {
		if cause := recover(); cause != nil && !diags.HasErrors() {
			t.Errorf("only HCL panics: %v", cause)
		}
	}()
	want, wantDiags := plain().Value(scope(new(hcl.EvalContext)))
	if diags.HasErrors() != wantDiags.HasErrors() || !diags.HasErrors() && !got.RawEquals(want) ||
		diags.HasErrors() && diags[0].Summary == "Evaluation failed" {
		t.Errorf("got %#v and %v, want %#v and %v", got, diags, want, wantDiags)
	}
}

const fuzzLimits = "value-size=256KiB,evaluation-time=200ms,nesting=30,number-digits=100"

// FuzzExpression holds that the guard changes no value and no error: it only refuses.
func FuzzExpression(f *testing.F) {
	limittest.Set(f, fuzzLimits)
	for _, seed := range []string{
		`{ for i, x in l : "k${i}" => x.n * -2 ... if !(x.n > 1) }`, `l[*].n[*]`, `l.*.n`, `u[*]`, `true ? [1, "a"] : []`, `d ? s : u`,
		`"%{for x in s}${x}%{if x == "a"}!%{endif}%{endfor}"`, `try(l[5], can(m[0] + 1))`, `{ (m[0]) = 1, b = [{}] }`,
		`format("%5.2f %[1]v %%", m...)`, `formatlist("%s-%d", s, 1)`, `setproduct(s, l, [1, "2"])`, `join(1, s, m)`, `indent("2", "a\nb")`,
		`replace("aa", "/(a)/", "$1$1")`, `regexall("a", m[0])`, `split("", "ab")`, `yamldecode("a: &a [1]\nb: *a")`, `yamlencode([l, m])`,
		`jsondecode("[1e2]")`, `csvdecode("a\n1")`, `distinct(concat(u, m))`, `lookup(tomap({ a = 1 }), "b", "2")`, `sum(["1", 2]) % 2`,
		`templatestring("$${a}", { a = m })`, `matchkeys(s, s, ["a"])`, `toset([null, d])`, `max(null...)`, `core::parseint("ff", 16)`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if guarded, diags := new(guard.Parser).Expression([]byte(source), "f", hcl.InitialPos); !diags.HasErrors() {
			agree(t, guarded, func() hcl.Expression {
				plain, _ := hclsyntax.ParseExpression([]byte(source), "f", hcl.InitialPos)
				return plain
			})
		}
	})
}

// FuzzJSON holds the same for the JSON syntax, whose expressions the guard rebuilds.
func FuzzJSON(f *testing.F) {
	limittest.Set(f, fuzzLimits)
	for _, seed := range []string{
		`null`, `[1.5, true, "a${l[0].n}"]`, `{"${upper(\"k\")}": {"//": "${s}"}}`, `{"a": 1, "a": 2}`, `{"a": 1, "${\"a\"}": 2}`, `"${"`, `""`,
		`{"${d}": 1}`, `"%{for x in s}${x}%{endfor}"`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		source := []byte(`{"x": ` + text + `}`)
		body, diags := new(guard.Parser).JSON(source, "f")
		if diags.HasErrors() {
			return
		}
		if attributes, _ := body.JustAttributes(); attributes["x"] != nil {
			agree(t, attributes["x"].Expr, func() hcl.Expression {
				file, _ := hcljson.Parse(source, "f")
				attributes, _ := file.Body.JustAttributes()
				return attributes["x"].Expr
			})
		}
	})
}

func TestAPanicFailsOnlyItsExpression(t *testing.T) {
	ctx := guard.NewMeter(1).NewContext()
	ctx.Functions = map[string]function.Function{"broken": {}}
	for source, fails := range map[string]bool{"broken()": true, "[1]": false} {
		expr, _ := new(guard.Parser).Expression([]byte(source), "f", hcl.InitialPos)
		if _, diags := expr.Value(ctx); diags.HasErrors() != fails {
			t.Errorf("%s: %v", source, diags)
		}
	}
}
