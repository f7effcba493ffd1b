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
func (l *loader) declareRepeatable(s *Symbol, content *hcl.BodyContent, lifecycleSchema *hcl.BodySchema) *hcl.BodyContent {
	lifecycle := l.atMostOne(content.Blocks, "lifecycle", lifecycleSchema)
	s.Count = l.optional(content.Attributes["count"])
	s.ForEach = l.optional(content.Attributes["for_each"])
	s.Enabled = l.optional(lifecycle.Attributes["enabled"])
	s.DependsOn = l.referenceList(content.Attributes["depends_on"])
	countAndForEach := s.Count != nil && s.ForEach != nil
	enabledAndRepeated := s.Enabled != nil && s.Shape() != Single
	if countAndForEach || enabledAndRepeated {
		l.problems.Add(s.At, "Invalid combination of arguments", "Only one of count, for_each and enabled may be set.")
	}
	reeve := l.atMostOne(content.Blocks, "reeve", optionsSchema).Attributes
	s.Options = Options{
		Agent: l.optional(reeve["agent"]), MaxParallel: l.optional(reeve["max_parallel"]),
		Drift: l.optional(reeve["drift"]), OnInterrupt: l.optional(reeve["on_interrupt"]),
		Disposable: l.optional(reeve["disposable"]), Subscribe: l.referenceList(reeve["subscribe"]),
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
		l.problems.Add(extra.DefRange, "Duplicate "+kind+" block", "There may be only one.")
	}
	return l.content(blocks[0].Body, schema)
}

func (l *loader) declareResource(s *Symbol, block *hcl.Block) {
	content, rest, diags := block.Body.PartialContent(resourceSchema)
	l.problems.AddDiagnostics(diags)
	body, known := l.bodies[block]
	if !known {
		body = *l.analyseBody(rest, resourceSchema)
		l.bodies[block] = body
	}
	r := &Resource{IsData: block.Type == "data", TypeName: block.Labels[0], Body: &body}
	s.Kind, s.Resource, s.Ephemeral = ResourceSymbol, r, block.Type == "ephemeral"
	r.providerRef.name, _, _ = strings.Cut(r.TypeName, "_")
	if r.IsData && r.TypeName == model.AgentListType {
		r.providerRef.name = "host" // which has its schema
	} else if attribute, ok := content.Attributes["provider"]; ok {
		r.providerRef = l.providerReference(attribute.Expr)
	}
	if block.Type == "resource" && (isReservedRoot(r.TypeName) || slices.Contains([]string{"output", "provider", "import", "check"}, r.TypeName)) {
		l.problems.Add(block.LabelRanges[0], "Invalid resource type", "That word has a meaning of its own in references.")
	}
	r.Provisioners = l.provisioners(content.Blocks)
	schema := objectLifecycle
	if block.Type != "resource" {
		schema = dataLifecycle
		if len(r.Provisioners) > 0 {
			l.problems.Add(s.At, "Invalid provisioner", "Only a resource block can have one.")
		}
	}
	lifecycle := l.declareRepeatable(s, content, schema)
	s.Conditions = l.conditions(lifecycle.Blocks, "precondition", "Resource precondition failed")
	r.Postconditions = l.conditions(lifecycle.Blocks, "postcondition", "Resource postcondition failed")
	r.CreateBeforeDestroy = l.constantBool(lifecycle.Attributes["create_before_destroy"])
	r.SkipDestroy = l.constant(lifecycle.Attributes["destroy"], cty.Bool).RawEquals(cty.False)
	if !r.SkipDestroy { // where nothing is destroyed, there is nothing to prevent
		r.PreventDestroy = l.optional(lifecycle.Attributes["prevent_destroy"])
	}
	r.Ignore = l.ignoreChanges(lifecycle.Attributes["ignore_changes"])
	r.Triggers = l.referenceList(lifecycle.Attributes["replace_triggered_by"])
	for _, trigger := range r.Triggers {
		if isReservedRoot(trigger.Plain.Root) && trigger.Plain.Root != "resource" {
			l.problems.Add(trigger.Plain.at, "Invalid replace_triggered_by", "It may name only resources and their attributes.")
		}
	}
}

func (l *loader) ignoreChanges(attribute *hcl.Attribute) []IgnoredPath {
	if attribute == nil {
		return nil
	}
	if hcl.ExprAsKeyword(attribute.Expr) == "all" {
		return []IgnoredPath{{Path: model.Path{}}}
	}
	items, diags := hcl.ExprList(attribute.Expr)
	l.problems.AddDiagnostics(diags)
	var list []IgnoredPath
	for _, item := range items {
		traversal, diags := hcl.RelTraversalForExpr(l.unquoted(item))
		if !l.problems.AddDiagnostics(diags) {
			continue
		}
		steps, _ := literalSteps(traversal)
		entry := IgnoredPath{At: item.Range()}
		for _, step := range steps {
			entry.Path = append(entry.Path, step.Literal)
		}
		list = append(list, entry)
	}
	return list
}

func (l *loader) declareCall(s *Symbol, block *hcl.Block) {
	content, rest, diags := block.Body.PartialContent(callSchema)
	l.problems.AddDiagnostics(diags)
	l.require(content, "source")
	c := &Call{Version: content.Attributes["version"], Arguments: l.arguments(rest)}
	s.Kind, s.Call = CallSymbol, c
	l.declareRepeatable(s, content, callLifecycle)
	if attribute, ok := content.Attributes["source"]; ok {
		c.Source, c.SourceAt = attribute.Expr, attribute.Expr.Range()
	}
	if attribute, ok := content.Attributes["providers"]; ok {
		pairs, diags := hcl.ExprMap(attribute.Expr)
		l.problems.AddDiagnostics(diags)
		for _, pair := range pairs {
			c.providers = append(c.providers, passedProvider{l.providerReference(pair.Key), l.providerReference(pair.Value)})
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
