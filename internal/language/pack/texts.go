package pack

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
)

// A provider reads files by path, and no schema says which argument is one. So packing looks at every text
// that it can work out, and takes it for a path if it is written like one or stands where one belongs.

// role says what the name of an argument or a key suggests about its texts.
type role int

const (
	anyText role = iota
	// pathText may hold a path as one word among others, or one that has neither a slash nor a dot.
	pathText
	// contentText is a pathText that stands for a folder's whole content, even if that is a module's own
	// folder.
	contentText
)

var pathArgument = regexp.MustCompile(`(?i)dir|folder|path|file|source|src|command|program|script|args`)

func roleOf(name string) role {
	switch {
	case name == "source_dir" || name == "chart" || name == "context":
		return contentText
	case pathArgument.MatchString(name) && !strings.Contains(name, "description"):
		return pathText
	}
	return anyText
}

// unknownPart stands, in a text, for a part that packing cannot work out. No path has this character.
const unknownPart = "\x00"

// findTexts returns the texts of a configuration, and for each whether it is given to a resource or a provider,
// or to a module that may pass it on. It walks the files' syntax, since symbols do not keep the names of arguments.
func findTexts(cfg *config.Config, e *earlyEvaluator) map[foundText]bool {
	n := &pathFinder{early: e, texts: map[foundText]bool{}}
	cfg.Root.Walk(func(m *config.Module) {
		n.module = m
		for _, body := range cfg.Bodies(m) {
			n.file(body)
		}
	})
	return n.texts
}

// foundText is a string that was found in the configuration.
type foundText struct {
	text string
	role role
}

// paths returns the relative paths that the text may hold.
func (f foundText) paths() []string {
	var paths []string
	if f.role != anyText || strings.ContainsAny(f.text, "/.") && !strings.Contains(f.text, "\n") {
		paths = append(paths, f.text)
	}
	if f.role != anyText && strings.ContainsFunc(f.text, config.EndsPath) {
		paths = slices.AppendSeq(paths, strings.FieldsFuncSeq(strings.ReplaceAll(f.text, "file://", " "), config.EndsPath))
	}
	return slices.DeleteFunc(paths, func(name string) bool {
		first, _, _ := strings.Cut(name, "/")
		return first == "" || strings.Contains(first, unknownPart)
	})
}

// pathFinder gathers the texts of a configuration, as far as they can be worked out early.
type pathFinder struct {
	early  *earlyEvaluator
	module *config.Module
	texts  map[foundText]bool
	given  bool // the texts that it is at are arguments
}

func (n *pathFinder) add(text string, r role) {
	found := foundText{text, r}
	n.texts[found] = n.texts[found] || n.given
}

// block walks one of the blocks at the top of a file.
func (n *pathFinder) block(kind string, walk func()) {
	n.given = slices.Contains([]string{"resource", "data", "ephemeral", "provider", "module"}, kind)
	if kind != "variable" { // its value counts where it is used
		walk()
	}
}

func (n *pathFinder) file(body hcl.Body) {
	native, ok := body.(*hclsyntax.Body)
	if !ok {
		attributes, _ := body.JustAttributes() // in JSON these are the kinds of block
		for name, attribute := range attributes {
			n.block(name, func() { n.expression(config.NativeSyntax(attribute.Expr), anyText) })
		}
		return
	}
	for _, block := range native.Blocks {
		body := *block.Body
		if block.Type == "module" { // its source is no path from the root module's folder
			body.Attributes = maps.Clone(body.Attributes)
			delete(body.Attributes, "source")
		}
		n.block(block.Type, func() { n.body(&body) })
	}
}

func (n *pathFinder) body(native *hclsyntax.Body) {
	for name, attribute := range native.Attributes {
		n.expression(attribute.Expr, roleOf(name))
	}
	for _, block := range native.Blocks {
		n.body(block.Body)
	}
}

// expression gathers the texts of an expression's value or, if that is not known, of its parts.
func (n *pathFinder) expression(expr hclsyntax.Expression, r role) {
	value, _ := n.early.evaluate(n.module, expr)
	n.value(value, r)
	if value.IsWhollyKnown() {
		return
	}
	switch expr := config.Unwrap(expr).(type) {
	case *hclsyntax.TemplateExpr:
		var text strings.Builder
		for _, part := range expr.Parts {
			text.WriteString(n.text(part))
		}
		n.add(text.String(), r)
	case *hclsyntax.ObjectConsExpr:
		for _, item := range expr.Items {
			n.expression(item.ValueExpr, roleOf(n.text(item.KeyExpr)))
		}
	default:
		for _, part := range partsOf(expr) {
			n.expression(part, r)
		}
	}
}

func (n *pathFinder) text(expr hclsyntax.Expression) string {
	value, _ := n.early.evaluate(n.module, expr)
	value, _ = value.Unmark()
	if value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
		return value.AsString()
	}
	return unknownPart
}

func (n *pathFinder) value(value cty.Value, r role) {
	value, _ = value.Unmark()
	switch {
	case !value.IsKnown() || value.IsNull():
	case value.Type() == cty.String:
		n.add(value.AsString(), r)
	case value.Type().IsObjectType() || value.Type().IsMapType():
		for key, part := range value.AsValueMap() {
			n.value(part, roleOf(key))
		}
	case value.CanIterateElements():
		for _, part := range value.Elements() {
			n.value(part, r)
		}
	}
}

// partsOf returns the expressions that an expression's value may come from.
func partsOf(expr hclsyntax.Expression) []hclsyntax.Expression {
	switch expr := expr.(type) {
	case *hclsyntax.FunctionCallExpr:
		return expr.Args
	case *hclsyntax.TupleConsExpr:
		return expr.Exprs
	case *hclsyntax.ConditionalExpr:
		return []hclsyntax.Expression{expr.TrueResult, expr.FalseResult}
	case *hclsyntax.ForExpr:
		return []hclsyntax.Expression{expr.CollExpr, expr.ValExpr}
	case *hclsyntax.IndexExpr:
		return []hclsyntax.Expression{expr.Collection}
	case *hclsyntax.RelativeTraversalExpr:
		return []hclsyntax.Expression{expr.Source}
	}
	return nil
}
