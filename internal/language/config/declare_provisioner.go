package config

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
)

// Provisioner is a local-exec block.
type Provisioner struct {
	Body      *Body
	OnDestroy bool
	MayFail   bool
}

func (l *loader) provisioners(blocks hcl.Blocks) []Provisioner {
	const instead = "Use host_exec or host_file, with reeve { agent = ... } to choose the machine."
	var list []Provisioner
	for _, block := range blocks.OfType("connection") {
		l.unsupported(block.DefRange, "connection blocks", instead)
	}
	for _, block := range blocks.OfType("provisioner") {
		if block.Labels[0] != "local-exec" {
			l.unsupported(block.DefRange, "the "+block.Labels[0]+" provisioner", instead)
			continue
		}
		content, rest, diags := block.Body.PartialContent(provisionerSchema)
		l.problems.AddDiagnostics(diags)
		l.provisioners(content.Blocks)
		p := Provisioner{
			Body:      l.analyseBody(rest, provisionerSchema),
			OnDestroy: l.isSecondKeyword(content.Attributes["when"], "create", "destroy"),
			MayFail:   l.isSecondKeyword(content.Attributes["on_failure"], "fail", "continue"),
		}
		for _, ref := range p.Body.References {
			if p.OnDestroy && (!IsContextual(ref.Root) || ref.Name == "each.value") {
				l.problems.Add(ref.at, "Invalid reference from destroy provisioner",
					"It may refer only to self, count.index and each.key, since all else may be gone by then.")
			}
		}
		list = append(list, p)
	}
	return list
}

// isSecondKeyword reports whether an argument is the second of its two keywords.
func (l *loader) isSecondKeyword(attribute *hcl.Attribute, first, second string) bool {
	if attribute == nil {
		return false
	}
	keyword := hcl.ExprAsKeyword(l.unquoted(attribute.Expr))
	if keyword != first && keyword != second {
		l.problems.Add(attribute.Expr.Range(), "Invalid "+attribute.Name, fmt.Sprintf("It must be %s or %s.", first, second))
	}
	return keyword == second
}

var (
	provisionerHeader = hcl.BlockHeaderSchema{Type: "provisioner", LabelNames: []string{"type"}}
	provisionerSchema = schemaOf([]string{"when", "on_failure"}, "connection")
)
