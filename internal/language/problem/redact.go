package problem

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// The errors with these summaries quote the keys of values, which may have been made from
// a secret. That of try includes the errors of its arguments.
var (
	quoteKeys = []string{
		"Inconsistent conditional result types", "Invalid function argument", "Error in function call",
		"Incorrect attribute value type",
	}
	quotedKey = regexp.MustCompile(`(object attribute|element|key) "(?:[^"\\]|\\.)*"`)
)

// AddRedacted is AddDiagnostics for an evaluation in ctx that made the given calls. It takes the sensitive
// values out of the messages. HCL quotes values in some of them, and a for expression's variables lose
// their marks, so that not even a function can tell that its argument is sensitive.
func (ps *List) AddRedacted(diags hcl.Diagnostics, calls []*hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) bool {
	if !diags.HasErrors() {
		return true
	}
	variables := cty.ObjectVal(ctx.Variables)
	secrets := slices.DeleteFunc(model.Strings(variables), func(s model.String) bool { return !s.Marked })
	slices.SortFunc(secrets, func(a, b model.String) int { return len(b.Value) - len(a.Value) })
	sensitive := variables.ContainsMarked() ||
		slices.ContainsFunc(calls, func(call *hclsyntax.FunctionCallExpr) bool { return strings.HasSuffix(call.Name, "sensitive") })
	for _, diag := range diags {
		inLoop := diag.EvalContext != nil && diag.EvalContext != ctx && len(diag.EvalContext.Variables) > 0
		if sensitive && inLoop && !strings.HasPrefix(diag.Summary, "Unsupported") {
			diag.Detail = "The detail is withheld, since it could show a sensitive value."
		}
		if sensitive && slices.Contains(quoteKeys, diag.Summary) {
			diag.Detail = quotedKey.ReplaceAllString(diag.Detail, "$1 (sensitive)")
		}
		for _, secret := range secrets {
			diag.Detail = strings.ReplaceAll(diag.Detail, strconv.Quote(secret.Value), "(sensitive)")
		}
	}
	return ps.AddDiagnostics(diags)
}
