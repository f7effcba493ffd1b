package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// SecretSpans says where the secrets are in the planned content of a host resource. It returns none unless that
// is sensitive, its argument is a template with some text that is not, and the template gives just that content.
func (e *Evaluator) SecretSpans(i *Instance, planned model.Value) (spans []model.SecretSpan) {
	const name = "content"
	isContent := func(path model.Path) bool { return slices.Equal(path, model.Path{name}) }
	if i.Provider.Source != model.HostProvider || !slices.ContainsFunc(i.Config.Sensitive, isContent) {
		return nil
	}
	sc := e.scopeAt(i.Address)
	if sc.owner == nil || planned.IsZero() {
		return nil
	}
	object, err := codec.Decode(planned)
	content, _ := model.Child(object, name)
	body := sc.owner.Resource.Body
	found, _, _ := body.Syntax.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: name}}})
	if err != nil || content.Type() != cty.String || content.IsNull() || !content.IsKnown() || found.Attributes[name] == nil {
		return nil
	}
	expr, native := found.Attributes[name].Expr.(hclsyntax.Expression)
	var t trace
	ctx := e.evalContext(sc, &body.Reads, &t)
	if !native || t.failed() {
		return nil
	}
	var parts []funcs.TemplatePart
	var whole bool
	_, diags := e.meter.Run(expr.Range(), func() (cty.Value, hcl.Diagnostics) {
		parts, whole = e.library.TemplateParts(expr, ctx)
		return cty.DynamicVal, nil
	})
	var text strings.Builder
	for _, part := range parts {
		if part.Secret {
			spans = append(spans, model.SecretSpan{Attribute: name, Start: text.Len(), End: text.Len() + len(part.Text)})
		}
		text.WriteString(part.Text)
	}
	if !whole || diags.HasErrors() || text.String() != content.AsString() || len(spans) == len(parts) {
		return nil
	}
	return spans
}
