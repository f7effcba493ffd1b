package config

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/model"
)

// Provisioner is a provisioner block.
type Provisioner struct {
	Type string // model.LocalExec, RemoteExec or FileUpload
	Body *Body
	// Connection is the resource's connection block with the provisioner's own laid over it. It is nil if there
	// is neither.
	Connection *Body
	OnDestroy  bool
	MayFail    bool
	At         hcl.Range
}

// Bodies returns the bodies whose references the provisioner depends on.
func (p Provisioner) Bodies() []*Body {
	if p.Connection == nil {
		return []*Body{p.Body}
	}
	return []*Body{p.Body, p.Connection}
}

func (l *loader) provisioners(blocks hcl.Blocks) []Provisioner {
	var list []Provisioner
	shared := l.connection(blocks, nil)
	for _, block := range blocks.OfType("provisioner") {
		content, rest, diags := block.Body.PartialContent(provisionerSchema)
		l.problems.AddDiagnostics(diags)
		p := Provisioner{
			Type: block.Labels[0], Body: l.analyseBody(rest, provisionerSchema), At: block.DefRange,
			OnDestroy: l.isSecondKeyword(content.Attributes["when"], "create", "destroy"),
			MayFail:   l.isSecondKeyword(content.Attributes["on_failure"], "fail", "continue"),
		}
		if connection := l.connection(content.Blocks, shared); connection != nil {
			p.Connection = l.analyseBody(connection, &hcl.BodySchema{})
		}
		if !slices.Contains([]string{model.LocalExec, model.RemoteExec, model.FileUpload}, p.Type) {
			l.problems.Add(block.LabelRanges[0], "Unknown provisioner", "It must be local-exec, remote-exec or file.")
			continue
		}
		if p.OnDestroy {
			l.checkDestroyProvisioner(p)
		}
		list = append(list, p)
	}
	return list
}

// connection returns the body of the connection block among some blocks, laid over an outer one. Either may be absent.
func (l *loader) connection(blocks hcl.Blocks, outer hcl.Body) hcl.Body {
	blocks = blocks.OfType("connection")
	if len(blocks) == 0 {
		return outer
	}
	for _, extra := range blocks[1:] {
		l.problems.Add(extra.DefRange, "Duplicate connection block", "There may be only one.")
	}
	if outer == nil {
		return blocks[0].Body
	}
	return overriddenBody{outer, blocks[0].Body}
}

func (l *loader) checkDestroyProvisioner(p Provisioner) {
	for _, body := range p.Bodies() {
		for _, ref := range body.References {
			if !IsContextual(ref.Root) || ref.Name == "each.value" {
				l.problems.Add(ref.at, "Invalid reference from destroy provisioner",
					"It may refer only to self, count.index and each.key, since all else may be gone by then.")
			}
		}
	}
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
