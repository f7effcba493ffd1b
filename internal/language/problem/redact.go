package problem

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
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
	var secrets []string
	for _, value := range ctx.Variables {
		gatherSecrets(value, false, &secrets)
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	sensitive := cty.ObjectVal(ctx.Variables).ContainsMarked() ||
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
			diag.Detail = strings.ReplaceAll(diag.Detail, fmt.Sprintf("%q", secret), "(sensitive)")
		}
	}
	return ps.AddDiagnostics(diags)
}

func gatherSecrets(value cty.Value, sensitive bool, secrets *[]string) {
	value, marks := value.Unmark()
	sensitive = sensitive || len(marks) > 0
	switch {
	case !value.IsKnown() || value.IsNull():
	case value.Type() == cty.String && sensitive:
		*secrets = append(*secrets, value.AsString())
	case value.CanIterateElements():
		for _, element := range value.Elements() {
			gatherSecrets(element, sensitive, secrets)
		}
	}
}
