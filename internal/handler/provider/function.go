package provider

import (
	"cmp"
	"context"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

func (t typeTable) functions(wire map[string]wireFunction) (map[string]*model.Function, error) {
	functions := make(map[string]*model.Function, len(wire))
	for name, signature := range wire {
		result, err := t.parse(signature.Return.Type)
		parameter := func(p wireParameter) model.Parameter {
			ty, failure := t.parse(p.Type)
			err = cmp.Or(err, failure)
			return model.Parameter{Name: p.Name, Type: ty, AllowNull: p.AllowNull}
		}
		f := &model.Function{Result: result}
		for _, p := range signature.Parameters {
			f.Parameters = append(f.Parameters, parameter(p))
		}
		if signature.Variadic != nil {
			f.Variadic = new(parameter(*signature.Variadic))
		}
		if err != nil {
			return nil, errors.Annotatef(err, "the signature of %s", name)
		}
		functions[name] = f
	}
	return functions, nil
}

// CallFunction implements handler.Caller.
func (w *Worker) CallFunction(ctx context.Context, call handler.Call, name string, arguments []cty.Value) (cty.Value, error) {
	f := w.Schema().Provider().Functions[name]
	if f == nil || len(arguments) < len(f.Parameters) || len(arguments) > len(f.Parameters) && f.Variadic == nil {
		return cty.NilVal, errors.Errorf("this agent's build of the provider has no such function of %d arguments", len(arguments))
	}
	request := callRequest{Name: name, Arguments: make([]wireValue, len(arguments))}
	for i, argument := range arguments {
		parameter := f.Variadic
		if i < len(f.Parameters) {
			parameter = &f.Parameters[i]
		}
		encoder, err := codec.NewEncoder(parameter.Type)
		if err == nil {
			request.Arguments[i], err = encode(encoder, argument)
		}
		if err != nil {
			return cty.NilVal, err
		}
	}
	if err := w.enter(ctx, call.Log); err != nil {
		return cty.NilVal, err
	}
	defer w.process.leave(call.Log)
	answer, err := callFunction.invoke(ctx, w.process.link, request)
	switch {
	case err != nil:
		w.process.noteCutOff(ctx)
		return cty.NilVal, w.process.explain(ctx, err)
	case answer.Error != nil:
		return cty.NilVal, errors.NewNotValid(nil, answer.Error.Text)
	}
	encoder, err := codec.NewEncoder(f.Result)
	if err != nil {
		return cty.NilVal, err
	}
	return answer.Result.decode(encoder)
}
