package config

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/reeve/reeve/internal/model"
)

const directNeighbours = `
	variable "text" { default = "e" }
	variable "absent" {}
	variable "secret" {
		default   = "s"
		sensitive = true
	}
	locals {
		yes   = true
		list  = ["a", "\u0301", null]
		keyed = { "0" = "zero", "1" = x_t.one.id, e = { deep = { er = "x" } } }
		ids   = { for k, v in x_t.keyed : k => v.id }
	}
	resource "x_t" "one" { name = "one" }
	resource "x_t" "counted" {
		count = 3
		name  = "counted"
	}
	resource "x_t" "keyed" {
		for_each = toset(["0", "e"])
		name     = "keyed"
	}
	data "x_t" "read" { name = "read" }
	module "m" {
		source = "./m"
		count  = 2
	}
`

func anyWhole(t *rapid.T, depth int) string {
	if depth == 0 || rapid.Bool().Draw(t, "leaf") {
		return rapid.SampledFrom([]string{"count.index", "count.index", "0", "1", "2", "1.5", "1e3", "2147483647", "1e30"}).Draw(t, "number")
	}
	return "(" + anyWhole(t, depth-1) + rapid.SampledFrom([]string{" + ", " - ", " * ", " % ", " / 2 + "}).Draw(t, "operator") + anyWhole(t, depth-1) + ")"
}

func anyExpression(t *rapid.T, depth int) string {
	inner := func() string {
		if rapid.Bool().Draw(t, "whole") {
			return anyWhole(t, 2)
		}
		return anyExpression(t, depth-1)
	}
	switch rapid.IntRange(0, 4*min(depth, 1)).Draw(t, "kind") {
	case 1:
		return fmt.Sprintf(rapid.SampledFrom([]string{
			"x_t.counted[%s].id", "x_t.counted[%s].key", "x_t.counted[%s].tags.a", "x_t.counted[%s].value", "x_t.keyed[%s].id",
			"x_t.keyed[%s].nothing", "local.list[%s]", "local.keyed[%s]", "local.ids[%s]", "module.m[%s].out.id", "x_t.one.tags[%s]",
		}).Draw(t, "chain"), inner())
	case 2:
		return `"a${` + inner() + `}${` + inner() + `}"`
	case 3:
		return `"${` + inner() + `}"`
	case 4:
		test := rapid.SampledFrom([]string{"local.yes", "var.absent", "var.text", "false", " == ", " != ", " < ", " > ", " >= "}).Draw(t, "test")
		if test[0] == ' ' {
			test = anyWhole(t, 1) + test + anyWhole(t, 1)
		}
		return "(" + test + " ? " + inner() + " : " + inner() + ")"
	}
	return rapid.SampledFrom([]string{
		`"e"`, `"0"`, `""`, "null", "true", "var.text", "var.absent", "var.secret", "local.list", "local.list[1]", "local.keyed.e.deep.er",
		"local.ids", "x_t.one.id", "x_t.one.key", "x_t.counted[0].id", "x_t.counted.1.id", "x_t.counted", `x_t.keyed["e"].id`, "x_t.keyed.e.id",
		"data.x_t.read.id", "resource.x_t.one.id", "module.m[1].out.id", "path.module", "terraform.workspace",
	}).Draw(t, "leaf")
}

func TestADirectEvaluationGivesWhatHCLDoes(t *testing.T) {
	objectAt := func(address model.Address) model.Value {
		value, _ := model.NewValue(cty.ObjectVal(map[string]cty.Value{
			"id": cty.StringVal(string(address)), "key": cty.StringVal("k").Mark(model.Sensitive), "value": cty.NullVal(cty.String),
			"tags": cty.MapVal(map[string]cty.Value{"a": cty.StringVal("1"), "0": cty.StringVal("0")}),
		}))
		return value
	}
	direct := 0
	rapid.Check(t, func(r *rapid.T) {
		cfg := mustLoad(t, map[string]string{
			"m/main.tf": "resource \"x_t\" \"in\" { name = \"in\" }\noutput \"out\" { value = x_t.in }",
			"main.tf": directNeighbours + fmt.Sprintf("resource \"x_t\" \"a\" {\ncount = 3\nname = %s\nvalue = %s\nreeve { agent = %s }\n}",
				anyExpression(r, 3), anyExpression(r, 1), rapid.SampledFrom([]string{`"a"`, `"a"`, anyExpression(r, 2)}).Draw(r, "agent")),
		})
		inputs := testInputs(nil)
		inputs.Lenient = true
		deployed := rapid.Bool().Draw(r, "deployed")
		state := func(address model.Address) (known Known) {
			if deployed && address != "x_t.counted[2]" {
				known.Value = objectAt(address)
			}
			return known
		}
		var changes [2]Changes
		var refusals [2]string
		for i, indirect := range []bool{false, true} {
			e, checker := NewEvaluator(state), newEvaluator(checking, nil)
			e.indirect, checker.indirect = indirect, indirect
			e.SetRelease(cfg, inputs)
			changes[i] = e.Changes()
			_, err := checker.check(cfg, inputs)
			refusals[i] = fmt.Sprint(err)

			s := cfg.root.symbols["x_t.a"]
			if _, ok := e.decodeDirectly(scope{module: rootInstance, owner: s, key: instanceKey{byCount, "1"}}, s.resource.body, e.resourceType(s), &trail{}); ok {
				direct++
			}
		}
		if refusals[0] != refusals[1] {
			r.Fatalf("the check says %s, want %s", refusals[0], refusals[1])
		}
		for i, want := range changes[1].Instances {
			if got := changes[0].Instances[i]; !reflect.DeepEqual(got, want) {
				r.Fatalf("got %+v, want %+v", got, want)
			}
		}
	})
	if direct == 0 {
		t.Error("no body was evaluated directly")
	}
}
