package render_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"google.golang.org/protobuf/encoding/prototext"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/service/diff"
)

var update = flag.Bool("update", false, "rewrite the last section of each file in testdata")

// TestPlans shows the plan of each testdata/*.txtar, and compares that with its last
// section. The section "plan" is the message as text. The first change's attributes
// are the difference of the expressions "before" and "after", if either is there.
func TestPlans(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			check(t, err)
			sections := map[string][]byte{}
			for _, file := range archive.Files {
				sections[file.Name] = file.Data
			}
			plan := &adminv1.Plan{}
			check(t, prototext.Unmarshal(sections["plan"], plan))
			if sections["before"] != nil || sections["after"] != nil {
				pair, err := diff.NewPair(evaluate(t, sections["before"]), evaluate(t, sections["after"]), schema)
				check(t, err)
				plan.Changes[0].Attributes = messages(pair.Attributes(schema, plan.Changes[0].ReplacePaths))
			}

			got, want := string(render.Palette(false).Plan(plan)), &archive.Files[len(archive.Files)-1].Data
			if *update {
				*want = []byte(got)
				check(t, os.WriteFile(path, txtar.Format(archive), 0o644))
			}
			if d := cmp.Diff(string(*want), got); d != "" {
				t.Errorf("(-want +got):\n%s", d)
			}
			if coloured := string(render.Palette(true).Plan(plan)); coloured == got || styles.ReplaceAllString(coloured, "") != got {
				t.Errorf("with colour it is\n%q", coloured)
			}
		})
	}
}

var styles = regexp.MustCompile("\x1b\\[[0-9;]+m")

func TestAPlanLetsNoControlThrough(t *testing.T) {
	leaf := &adminv1.Difference{Name: hostile, Op: "change", Shape: "leaf", Before: hostile, After: hostile + "!"}
	var all []*adminv1.Difference
	for _, shape := range []string{"leaf", "object", "list", "block", "text", "json"} {
		all = append(all, &adminv1.Difference{Name: hostile, Op: "change", Shape: shape, Parts: []*adminv1.Difference{leaf}})
	}
	plan := &adminv1.Plan{Outputs: all, Warnings: []string{hostile}}
	for _, intent := range []string{"update", "keep", "unplanned", hostile} {
		for _, id := range []string{"", hostile} {
			plan.Changes = append(plan.Changes, &adminv1.PlannedChange{
				Address: hostile, Agent: hostile, Intent: intent, Reason: hostile, MovedFrom: hostile, ImportId: id, Attributes: all,
			})
		}
	}
	if got := styles.ReplaceAllString(string(render.Palette(true).Plan(plan)), ""); strings.ContainsAny(got, "\x1b\r\a\u009b\u202e\x7f") {
		t.Errorf("got %q", got)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var schema = &model.Block{
	Attributes: map[string]*model.Attribute{"password": {Type: cty.String, Sensitive: true}},
	Blocks: map[string]*model.NestedBlock{
		"rule":     {Nesting: model.NestList, Block: &model.Block{Blocks: map[string]*model.NestedBlock{"match": {Nesting: model.NestSingle}}}},
		"peer":     {Nesting: model.NestSet},
		"zone":     {Nesting: model.NestMap},
		"timeouts": {Nesting: model.NestSingle},
	},
}

var scope = &hcl.EvalContext{
	Variables: map[string]cty.Value{"unknown": cty.UnknownVal(cty.String)},
	Functions: map[string]function.Function{
		"toset":      stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
		"tomap":      stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
		"jsonencode": stdlib.JSONEncodeFunc,
		"sensitive": function.New(&function.Spec{
			Params: []function.Parameter{{Type: cty.DynamicPseudoType}},
			Type:   func(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil },
			Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return args[0].Mark(model.Sensitive), nil },
		}),
	},
}

func evaluate(t *testing.T, source []byte) model.Value {
	t.Helper()
	if source == nil {
		return model.Value{}
	}
	expression, diags := hclsyntax.ParseExpression(source, "", hcl.InitialPos)
	value, more := expression.Value(scope)
	if diags = diags.Extend(more); diags.HasErrors() {
		t.Fatal(diags)
	}
	encoded, err := codec.Encode(value)
	check(t, err)
	return encoded
}

func messages(nodes []diff.Node) (all []*adminv1.Difference) {
	for _, n := range nodes {
		all = append(all, &adminv1.Difference{
			Name: n.Name, Op: string(n.Op), Shape: string(n.Shape), Before: n.Before, After: n.After,
			Sensitive: n.Sensitive, Unknown: n.Unknown, Replaces: n.Replaces, Parts: messages(n.Parts),
		})
	}
	return all
}
