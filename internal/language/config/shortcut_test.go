package config

import (
	"reflect"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/guard"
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
		expr, _ := new(guard.Parser).Expression([]byte(source), "main.tf", hcl.InitialPos)
		if plain {
			slow.scanAny(&want, expr, []string{"it"})
		}
		if quick.scanPlain(&got, expr, []string{"it"}) != plain || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(quick.problems, slow.problems) {
			t.Errorf("%s: got %v and %v, want %v and %v", source, got, quick.problems, want, slow.problems)
		}
	}
}

func TestAFlatBodyIsDecodedAsAnyOther(t *testing.T) {
	for _, body := range []string{
		`name = "a${count.index}"`, `name = 1.50`, `name = null`, `name = ["a"]`, `name = 1 + "x"`, `value = "no name"`,
		"name = sensitive(\"a\")\ntags = { a = 1, b = x_t.b.key }", "name = x_t.b.id\nroutes = [{ to = 1, via = null }]",
		"name = \"a\"\nid = \"computed\"", "name = \"a\"\nrule = []", "name = \"a\"\nnone = 1", "name = {}\ntags = x_t.b.nothing",
	} {
		var got [2]Changes
		for i, flat := range []bool{true, false} {
			cfg := mustLoad(t, mainFile("resource \"x_t\" \"b\" { name = \"b\" }\nresource \"x_t\" \"a\" {\ncount = 1\nreeve {}\n"+body+"\n}"))
			b := cfg.root.symbols["x_t.a"].resource.body
			if !b.flat {
				t.Fatalf("%s is not flat", body)
			}
			b.flat = flat
			e := NewEvaluator(func(model.Address) Known { return Known{} })
			e.SetRelease(cfg, testInputs(nil))
			got[i] = e.Changes()
		}
		if !reflect.DeepEqual(got[0], got[1]) {
			t.Errorf("%s gives %+v, want %+v", body, got[0].Instances[0], got[1].Instances[0])
		}
	}
}

func TestAFlatBodyKeepsWhatItsSchemaCallsSensitive(t *testing.T) {
	secret := &model.Attribute{Type: cty.String, Optional: true, Sensitive: true}
	inputs := testInputs(nil)
	inputs.Builds["hashicorp/x"].Schema.Resources["x_vault"] = &model.Schema{Block: &model.Block{Attributes: map[string]*model.Attribute{
		"token": secret,
		"users": {Optional: true, Nested: &model.Nested{Nesting: model.NestList, Attributes: map[string]*model.Attribute{"password": secret}}},
	}}}
	for body, want := range map[string][]model.Path{
		`token = "a"`:                  {{"token"}},
		`users = [{ password = "a" }]`: {{"token"}, {"users", "0", "password"}},
	} {
		e := NewEvaluator(func(model.Address) Known { return Known{} })
		e.SetRelease(mustLoad(t, mainFile(`resource "x_vault" "a" { `+body+` }`)), inputs)
		if got := e.Changes().Instances[0]; !reflect.DeepEqual(got.Config.Sensitive, want) {
			t.Errorf("%s gives %+v, want the sensitive paths %v", body, got, want)
		}
	}
}

func TestEveryFieldTellsInstancesApart(t *testing.T) {
	instance := Instance{Provider: &model.Provider{}}
	var vary func(name string, field reflect.Value)
	vary = func(name string, field reflect.Value) {
		switch field.Kind() {
		case reflect.Struct:
			for i := range field.NumField() {
				vary(name+"."+field.Type().Field(i).Name, field.Field(i))
			}
			return
		case reflect.Pointer:
			vary(name, field.Elem())
			return
		case reflect.Bool:
			field.SetBool(true)
		case reflect.String:
			field.SetString("other")
		case reflect.Slice:
			field.Set(reflect.MakeSlice(field.Type(), 1, 1))
		case reflect.Map:
			field.Set(reflect.ValueOf(map[string]model.Digest{"a": "b"}))
		default:
			field.SetUint(1)
		}
		if twin := instance; instance.same(&Instance{Provider: &noProvider.Provider}) || !instance.same(&twin) {
			t.Errorf("%s is not compared", name)
		}
		field.SetZero()
	}
	vary("Instance", reflect.ValueOf(&instance).Elem())
}

func TestAFlatBodyReadsWhatAnyOtherWould(t *testing.T) {
	cfg := mustLoad(t, mainFile(`resource "x_t" "a" {
		count     = length(path.root)
		value     = upper(path.module)
		name      = "${count.index}${terraform.workspace}"
		lifecycle = path.cwd
		reeve { agent = path.root }
	}`))
	got := cfg.root.symbols["x_t.a"].resource.body
	want := &body{syntax: got.syntax}
	if new(loader).scanRest(want, resourceSchema); !got.flat || !reflect.DeepEqual(got.reads, want.reads) {
		t.Errorf("got %+v, want %+v", got.reads, want.reads)
	}
}
