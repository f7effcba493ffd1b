package config

import (
	"reflect"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

func TestSameValueIsRawEquality(t *testing.T) {
	text := cty.StringVal("1")
	values := []cty.Value{
		text, cty.StringVal("2"), cty.NumberIntVal(1), text.Mark(model.Sensitive), cty.NullVal(cty.String), cty.NullVal(cty.Number),
		cty.UnknownVal(cty.String), cty.UnknownVal(cty.String).RefineNotNull(), cty.DynamicVal, cty.EmptyObjectVal,
		cty.NullVal(cty.EmptyObject), cty.UnknownVal(cty.EmptyObject), cty.EmptyObjectVal.Mark(model.Sensitive),
		cty.MapVal(map[string]cty.Value{"a": text}), cty.ListValEmpty(cty.String), cty.ListValEmpty(cty.Number),
	}
	for _, v := range values {
		values = append(values, cty.ObjectVal(map[string]cty.Value{"a": v}), cty.ObjectVal(map[string]cty.Value{"b": v}),
			cty.ObjectVal(map[string]cty.Value{"a": v, "b": cty.ObjectVal(map[string]cty.Value{"a": v})}))
	}
	for _, a := range values {
		for _, b := range values {
			if got := sameValue(a, b); got != a.RawEquals(b) {
				t.Errorf("got %t for %#v and %#v", got, a, b)
			}
		}
	}
}

func TestAnObjectIsCollectedAsAMapIs(t *testing.T) {
	elements := map[string]cty.Value{"b": cty.StringVal("1").Mark(model.Sensitive), "": cty.UnknownVal(cty.String), "é": cty.NullVal(cty.String)}
	if got, want := literalCollection(cty.ObjectVal(elements), false), literalCollection(cty.MapVal(elements), false); !got.same(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPlainExpressionReadsWhatAWalkFinds(t *testing.T) {
	for source, plain := range map[string]bool{
		`1`: true, `"a"`: true, `a.b["k"][0].c.d.e`: true, `word`: true, `it.value`: true,
		`"${var.a}/${1}${terraform.workspace}${it.key}${word}"`: true, `"${var.a}/${f(1)}"`: false, `a.b[var.k]`: false,
	} {
		var got, want reads
		quick, slow := &loader{}, &loader{}
		expr, _ := quick.parser.Expression([]byte(source), "main.tf", hcl.InitialPos)
		if plain {
			slow.scanAny(&want, expr, []string{"it"})
		}
		if quick.scanPlain(&got, expr, []string{"it"}) != plain || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(quick.problems, slow.problems) {
			t.Errorf("%s: got %v and %v, want %v and %v", source, got, quick.problems, want, slow.problems)
		}
	}
}
