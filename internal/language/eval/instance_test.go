package eval

import (
	"reflect"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
)

func TestAnObjectIsCollectedAsAMapIs(t *testing.T) {
	elements := map[string]cty.Value{"b": cty.StringVal("1").Mark(model.Sensitive), "": cty.UnknownVal(cty.String), "é": cty.NullVal(cty.String)}
	if got, want := literalCollection(cty.ObjectVal(elements), false), literalCollection(cty.MapVal(elements), false); !got.same(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryFieldTellsInstancesApart(t *testing.T) {
	instance := Instance{Provider: &model.Provider{}}
	var vary func(name string, field reflect.Value)
	vary = func(name string, field reflect.Value) {
		switch field.Kind() {
		case reflect.Struct:
			if field.Type() == reflect.TypeFor[packed.Data]() {
				field.Set(reflect.ValueOf(packed.New([]byte{1})))
				break
			}
			for i := range field.NumField() {
				vary(name+"."+field.Type().Field(i).Name, field.Field(i))
			}
			return
		case reflect.Pointer:
			if !field.IsNil() {
				vary(name, field.Elem())
				return
			}
			field.Set(reflect.New(field.Type().Elem()))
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
