package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

var (
	resourceSchema = func() *hcl.BodySchema {
		schema := schemaOf([]string{"count", "for_each", "depends_on", "provider"}, "lifecycle", "reeve", "connection")
		schema.Blocks = append(schema.Blocks, provisionerHeader)
		return schema
	}()
	callSchema      = schemaOf([]string{"count", "for_each", "depends_on", "source", "version", "providers"}, "lifecycle", "reeve")
	optionsSchema   = schemaOf([]string{"agent", "subscribe", "max_parallel", "drift", "on_interrupt", "disposable"})
	callLifecycle   = schemaOf([]string{"enabled"})
	dataLifecycle   = schemaOf([]string{"enabled"}, "precondition", "postcondition")
	objectLifecycle = schemaOf(
		[]string{"enabled", "create_before_destroy", "prevent_destroy", "destroy", "ignore_changes", "replace_triggered_by"},
		"precondition", "postcondition")
)

// declareRepeatable reads what resources and module calls share, and returns the
// content of the lifecycle block.
func (l *loader) declareRepeatable(s *symbol, content *hcl.BodyContent, lifecycleSchema *hcl.BodySchema) *hcl.BodyContent {
	lifecycle := l.atMostOne(content.Blocks, "lifecycle", lifecycleSchema)
	s.count = l.optional(content.Attributes["count"])
	s.forEach = l.optional(content.Attributes["for_each"])
	s.enabled = l.optional(lifecycle.Attributes["enabled"])
	s.dependsOn = l.referenceList(content.Attributes["depends_on"])
	if s.count != nil && s.forEach != nil || s.enabled != nil && s.shape() != single {
		l.problems.add(s.at, "Invalid combination of arguments", "Only one of count, for_each and enabled may be set.")
	}
	reeve := l.atMostOne(content.Blocks, "reeve", optionsSchema).Attributes
	s.options = options{
		agent: l.optional(reeve["agent"]), maxParallel: l.optional(reeve["max_parallel"]),
		drift: l.optional(reeve["drift"]), onInterrupt: l.optional(reeve["on_interrupt"]),
		disposable: l.optional(reeve["disposable"]), subscribe: l.referenceList(reeve["subscribe"]),
	}
	return lifecycle
}

// atMostOne returns the content of a block that may be absent.
func (l *loader) atMostOne(blocks hcl.Blocks, kind string, schema *hcl.BodySchema) *hcl.BodyContent {
	blocks = blocks.OfType(kind)
	if len(blocks) == 0 {
		return &hcl.BodyContent{}
	}
	for _, extra := range blocks[1:] {
		l.problems.add(extra.DefRange, "Duplicate "+kind+" block", "There may be only one.")
	}
	return l.content(blocks[0].Body, schema)
}

func (l *loader) declareResource(s *symbol, block *hcl.Block) {
	content, rest, diags := block.Body.PartialContent(resourceSchema)
	l.problems.take(diags)
	r := &resource{data: block.Type == "data", typeName: block.Labels[0], body: l.analyseBody(rest, resourceSchema)}
	s.kind, s.resource = resourceSymbol, r
	r.providerRef, _, _ = strings.Cut(r.typeName, "_")
	if attribute, ok := content.Attributes["provider"]; ok {
		r.providerRef = l.providerReference(attribute.Expr)
	}
	if r.data && r.typeName == "terraform_remote_state" {
		l.unsupported(s.at, "reading terraform_remote_state", "Use a relation, pass the value in as a variable, or look the object up with a data source.")
	}
	if !r.data && (isReservedRoot(r.typeName) || slices.Contains([]string{"output", "provider", "import", "check"}, r.typeName)) {
		l.problems.add(block.LabelRanges[0], "Invalid resource type", "That word has a meaning of its own in references.")
	}
	if r.provisioners = l.provisioners(content.Blocks); r.data && len(r.provisioners) > 0 {
		l.problems.add(s.at, "Invalid provisioner", "A data source can have none.")
	}

	schema := objectLifecycle
	if r.data {
		schema = dataLifecycle
	}
	lifecycle := l.declareRepeatable(s, content, schema)
	s.conditions = l.conditions(lifecycle.Blocks, "precondition", "Resource precondition failed")
	r.postconditions = l.conditions(lifecycle.Blocks, "postcondition", "Resource postcondition failed")
	r.createBeforeDestroy = l.constantBool(lifecycle.Attributes["create_before_destroy"])
	r.skipDestroy = l.constant(lifecycle.Attributes["destroy"], cty.Bool).RawEquals(cty.False)
	// Where nothing is destroyed, there is nothing to prevent.
	r.preventDestroy = l.constantBool(lifecycle.Attributes["prevent_destroy"]) && !r.skipDestroy
	r.ignore = l.ignoreChanges(lifecycle.Attributes["ignore_changes"])
	r.triggers = l.referenceList(lifecycle.Attributes["replace_triggered_by"])
	for _, trigger := range r.triggers {
		if isReservedRoot(trigger.plain.root) && trigger.plain.root != "resource" {
			l.problems.add(trigger.plain.at, "Invalid replace_triggered_by", "It may name only resources and their attributes.")
		}
	}
}

func (l *loader) ignoreChanges(attribute *hcl.Attribute) []ignored {
	if attribute == nil {
		return nil
	}
	if hcl.ExprAsKeyword(attribute.Expr) == "all" {
		return []ignored{{path: model.Path{}}}
	}
	items, diags := hcl.ExprList(attribute.Expr)
	l.problems.take(diags)
	var list []ignored
	for _, item := range items {
		traversal, diags := hcl.RelTraversalForExpr(l.bare(item))
		if !l.problems.take(diags) {
			continue
		}
		steps, _ := literalSteps(traversal)
		entry := ignored{at: item.Range()}
		for _, step := range steps {
			entry.path = append(entry.path, step.literal)
		}
		list = append(list, entry)
	}
	return list
}

func (l *loader) declareCall(s *symbol, block *hcl.Block) {
	content, rest, diags := block.Body.PartialContent(callSchema)
	l.problems.take(diags)
	l.require(content, "source")
	c := &call{version: content.Attributes["version"], arguments: l.arguments(rest), providers: map[string]string{}}
	s.kind, s.call = callSymbol, c
	l.declareRepeatable(s, content, callLifecycle)
	if attribute, ok := content.Attributes["source"]; ok {
		c.source, c.sourceAt = attribute.Expr, attribute.Expr.Range()
	}
	if attribute, ok := content.Attributes["providers"]; ok {
		pairs, diags := hcl.ExprMap(attribute.Expr)
		l.problems.take(diags)
		for _, pair := range pairs {
			c.providers[l.providerReference(pair.Key)] = l.providerReference(pair.Value)
		}
	}
}

// arguments returns what is left of a module block. HCL's JustAttributes objects
// even to the blocks that were taken out before, so those complaints are dropped.
func (l *loader) arguments(rest hcl.Body) hcl.Attributes {
	attributes, _ := rest.JustAttributes()
	var names []string
	for name := range attributes {
		names = append(names, name)
	}
	return l.content(rest, schemaOf(names)).Attributes
}
