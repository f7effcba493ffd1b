package wire

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

func encodeFunction(f *model.Function) (_ *agentv1.Function, failure error) {
	spell := func(ty cty.Type) string {
		text, err := ctyjson.MarshalType(ty)
		failure = cmp.Or(failure, err)
		return string(text)
	}
	parameter := func(p model.Parameter) *agentv1.Parameter {
		return &agentv1.Parameter{Name: p.Name, Type: spell(p.Type), AllowNull: p.AllowNull}
	}
	encoded := &agentv1.Function{Parameters: each(f.Parameters, parameter), Result: spell(f.Result)}
	if f.Variadic != nil {
		encoded.Variadic = parameter(*f.Variadic)
	}
	return encoded, failure
}

func decodeFunction(f *agentv1.Function) (_ *model.Function, failure error) {
	parse := func(text string) cty.Type {
		ty, err := codec.TypeOf(model.Value{Type: text})
		failure = cmp.Or(failure, err)
		return ty
	}
	parameter := func(p *agentv1.Parameter) model.Parameter {
		return model.Parameter{Name: p.GetName(), Type: parse(p.GetType()), AllowNull: p.GetAllowNull()}
	}
	decoded := &model.Function{Parameters: each(f.GetParameters(), parameter), Result: parse(f.GetResult())}
	if f.GetVariadic() != nil {
		decoded.Variadic = new(parameter(f.GetVariadic()))
	}
	return decoded, failure
}
