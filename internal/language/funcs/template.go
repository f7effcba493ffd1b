package funcs

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/language/guard"
)

// maxTemplateDepth bounds templates that render templates, as in OpenTofu.
const maxTemplateDepth = 1024

const secretName = "(sensitive value)"

const errTooDeep = errors.ConstError("templates are nested too deeply; one of them renders itself without end")

// templateFileFunc gives a sensitive result if any variable is, used or not.
func templateFileFunc(s scope) function.Function {
	return s.templateFunc("path", cty.Value.UnmarkDeep, func(arg cty.Value) (string, string, error) {
		if s.asksAgent(arg) {
			return s.loadFromAgent(arg)
		}
		content, err := s.readFile(arg)
		if err != nil {
			return "", "", err
		}
		if !utf8.Valid(content) {
			return "", "", function.NewArgErrorf(0, "%s is not UTF-8 text; save it as UTF-8", quoted(arg))
		}
		return plainString(arg), string(content), nil
	})
}

// templateStringFunc gives a sensitive result only if it uses a variable that is.
func templateStringFunc(s scope) function.Function {
	return s.templateFunc("template", cty.Value.Unmark, func(arg cty.Value) (string, string, error) {
		return "template", plainString(arg), nil
	})
}

// templateFunc makes a function that renders the template which load finds from its
// first argument. The marks that lift takes from the variables go on the result.
//
// The result has no fixed type, since a template that is a single interpolation gives
// that value; and to learn the type by rendering would draw on the randomness twice.
func (s scope) templateFunc(
	param string,
	lift func(cty.Value) (cty.Value, cty.ValueMarks),
	load func(cty.Value) (name, source string, err error),
) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{
			pathParam(param),
			{Name: "vars", Type: cty.DynamicPseudoType, AllowMarked: true, AllowUnknown: true},
		},
		Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			vars, varMarks := lift(args[1])
			if !args[0].IsKnown() || !vars.IsKnown() {
				return cty.DynamicVal.WithMarks(args[0].Marks(), varMarks), nil
			}
			name, source, err := load(args[0])
			if errors.Is(err, errUnanswered) {
				return cty.DynamicVal.WithMarks(args[0].Marks(), varMarks), nil
			} else if err != nil {
				return cty.NilVal, err
			}
			t := template{name: name, secret: args[0].IsMarked(), secretVars: args[1].ContainsMarked()}
			result, err := t.render(s, source, vars)
			if err != nil {
				return cty.NilVal, err
			}
			return result.WithMarks(args[0].Marks(), varMarks), nil
		},
	})
}

// template is one rendering, and says how much its errors may tell.
type template struct {
	name       string
	secret     bool // its name or its text
	secretVars bool
}

func (t template) render(s scope, source string, vars cty.Value) (cty.Value, error) {
	s.depth++
	if s.depth > maxTemplateDepth {
		return cty.NilVal, errTooDeep
	}
	if ty := vars.Type(); !ty.IsMapType() && !ty.IsObjectType() {
		return cty.NilVal, function.NewArgErrorf(1, "a map or an object is required, not %s", ty.FriendlyName())
	}
	if s.Meter == nil {
		s.Meter = guard.NewMeter(1)
	}
	name := t.name
	if t.secret {
		name = secretName // a refusal by a limit is shown as it is
	}
	expr, diags := s.Meter.Template(source, name)
	if diags.HasErrors() {
		return cty.NilVal, t.failure(diags, false)
	}
	ctx := s.Meter.NewContext()
	ctx.Variables, ctx.Functions = vars.AsValueMap(), s.calledBy(expr)
	for name := range ctx.Variables {
		if !hclsyntax.ValidIdentifier(name) {
			return cty.NilVal, function.NewArgErrorf(1,
				"each key must start with a letter or an underscore, and hold only those, digits and dashes")
		}
	}
	// A variable must be given even if only a branch that is not taken reads it.
	for _, reference := range expr.Variables() {
		if _, ok := ctx.Variables[reference.RootName()]; !ok {
			return cty.NilVal, t.failure(hcl.Diagnostics{{
				Severity: hcl.DiagError,
				Summary:  "Missing template variable",
				Detail:   fmt.Sprintf("The vars argument has no key %q.", reference.RootName()),
				Subject:  reference.SourceRange().Ptr(),
			}}, false)
		}
	}
	result, diags := expr.Value(ctx)
	if diags.HasErrors() {
		return cty.NilVal, t.failure(diags, t.secretVars)
	}
	return result, nil
}

// calledBy returns the functions that an expression calls. Most templates call few,
// and are rendered once for each instance.
func (s scope) calledBy(expr hclsyntax.Expression) map[string]function.Function {
	functions := map[string]function.Function{}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			if f, ok := s.function(call.Name); ok {
				functions[call.Name] = f
			}
		}
		return nil
	})
	return functions
}

// failure reports the first error. A summary is fixed text, but a detail may quote
// the template or the values that it was given.
func (t template) failure(diags hcl.Diagnostics, hideDetail bool) error {
	first := diags[slices.IndexFunc(diags, func(d *hcl.Diagnostic) bool { return d.Severity == hcl.DiagError })]
	if call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](first); ok && errors.Is(call.FunctionCallError(), errTooDeep) {
		return errTooDeep // once, rather than wrapped at every level
	}
	place, detail := t.name, first.Detail
	if t.secret {
		place = secretName
	}
	if first.Subject != nil {
		place += fmt.Sprintf(":%d:%d", first.Subject.Start.Line, first.Subject.Start.Column)
	}
	if t.secret || hideDetail {
		detail = Withheld
	}
	// HCL ends the message with a full stop of its own.
	return errors.Errorf("%s: %s: %s", place, first.Summary, strings.TrimSuffix(detail, "."))
}
