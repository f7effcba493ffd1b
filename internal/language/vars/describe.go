package vars

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/language/guard"
)

const unexpectedBlock = "Unexpected block"

// advice stands in for the details of HCL's commonest errors, by their summaries.
// A summary is fixed text, but a detail may quote the input.
var advice = map[string]string{
	unexpectedBlock:                         "write NAME = VALUE, with an = also before a {; variable blocks belong in .tf files",
	"Argument or block definition required": "write NAME = VALUE, or give a JSON file a name that ends in .json",
	"Attribute redefined":                   "set each variable once in a file",
	"Duplicate attribute definition":        "set each variable once in a file",
	"Function calls not allowed":            "only constants can be given here",
	"Invalid argument name":                 "write the name without quotes",
	"Invalid character":                     `strings take straight double quotes ("), and only plain spaces may separate words`,
	"Invalid escape sequence":               `write \\ for a backslash`,
	"Invalid multi-line string":             `close the quotes on this line, and write \n or use a heredoc for several lines`,
	"Missing newline after argument":        "put each variable on a line of its own, and a string in double quotes",
	"Unexpected comma after argument":       "put each variable on a line of its own, with no comma",
	"Unterminated template string":          "close the quotes, or end the heredoc with its marker and a line break",
	"Variables not allowed":                 "put a string in double quotes, and write $${ for ${ inside one",
}

// describe reports the first error; the others mostly follow from it.
func describe(source string, diags hcl.Diagnostics) string {
	first := diags[slices.IndexFunc(diags, func(d *hcl.Diagnostic) bool { return d.Severity == hcl.DiagError })]
	text := position(source, first.Subject) + ": " + first.Summary
	if more, ok := advice[first.Summary]; ok {
		text += "; " + more
	} else if first.Summary == guard.RefusalSummary {
		text += ": " + first.Detail
	}
	return text
}

func position(source string, at *hcl.Range) string {
	if at == nil {
		return source
	}
	return fmt.Sprintf("%s:%d:%d", source, at.Start.Line, at.Start.Column)
}
