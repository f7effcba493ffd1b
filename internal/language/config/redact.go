package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/security/mask"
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

// takeRedacted adds the errors among diags, without the sensitive values that r read.
// HCL quotes the odd value, and a for expression's variables lose their marks, so
// that not even a function can tell.
func (t *trail) takeRedacted(diags hcl.Diagnostics, r *reads, ctx *hcl.EvalContext) bool {
	if !diags.HasErrors() {
		return true
	}
	var secrets []string
	for _, value := range ctx.Variables {
		gatherSecrets(value, false, &secrets)
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	sensitive := cty.ObjectVal(ctx.Variables).ContainsMarked() ||
		slices.ContainsFunc(r.calls, func(call *hclsyntax.FunctionCallExpr) bool { return strings.HasSuffix(call.Name, "sensitive") })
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
	return t.problems.take(diags)
}

// quotedArgument matches a name, or a call of sensitive, with the plain text that is given to it.
var quotedArgument = regexp.MustCompile(`(?:([\w-]+)"?\s*[=:]|\bsensitive\()\s*"((?:[^"\\$]|\\.|\$[^{"])*)`)

// withoutInlineSecrets stars out what looks like a secret in a line of source, which an error is
// about to show, perhaps in a pipeline's log. Each character keeps its column.
func withoutInlineSecrets(line string) string {
	for _, at := range slices.Backward(quotedArgument.FindAllStringSubmatchIndex(line, -1)) {
		if at[2] < 0 || mask.IsCredentialName(line[at[2]:at[3]]) {
			line = line[:at[4]] + strings.Repeat("*", utf8.RuneCountInString(line[at[4]:at[5]])) + line[at[5]:]
		}
	}
	return line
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
