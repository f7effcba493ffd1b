package funcs

import (
	"slices"
	"strconv"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

var sensitiveFunc = markingFunc(func(v cty.Value) cty.Value { return v.Mark(model.Sensitive) })

var nonsensitiveFunc = markingFunc(func(v cty.Value) cty.Value {
	v, marks := v.Unmark()
	for mark := range marks {
		if mark != model.Sensitive && mark != model.Copied {
			v = v.Mark(mark)
		}
	}
	return v
})

// An ephemeral value that is unknown gives null too, since the evaluator sees most of them only so.
var ephemeralAsNullFunc = markingFunc(func(v cty.Value) cty.Value {
	return codec.ReplaceEphemeral(v, func(part cty.Value, otherMarks cty.ValueMarks) cty.Value {
		return cty.NullVal(part.Type()).WithMarks(otherMarks)
	})
})

// markingFunc makes a function that changes its argument according to its marks, and keeps its type.
func markingFunc(change func(cty.Value) cty.Value) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{anyValue("value")},
		Type:   func(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil },
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return change(args[0]), nil },
	})
}

var isSensitiveFunc = typed(cty.Bool, []function.Parameter{anyValue("value")}, func(args []cty.Value) (cty.Value, error) {
	if !args[0].IsKnown() {
		return cty.UnknownVal(cty.Bool), nil // its marks arrive with its value
	}
	return cty.BoolVal(args[0].HasMark(model.Sensitive)), nil
})

// Withheld takes the place of an error's text.
const Withheld = "the reason is not shown, because it could reveal a sensitive value"

// withPrivateErrors wraps a function whose errors may quote its arguments, and withholds their text when
// an argument is sensitive. The wrapper walks each argument once more, so functions on large collections,
// whose errors quote nothing, go without it.
func withPrivateErrors(f function.Function) function.Function {
	params, rest := f.Params(), f.VarParam()
	passThrough := func(p *function.Parameter) { p.AllowUnknown, p.AllowDynamicType, p.AllowMarked = true, true, true }
	for i := range params {
		passThrough(&params[i])
	}
	if rest != nil {
		passThrough(rest)
	}
	return function.New(&function.Spec{
		Params:   params,
		VarParam: rest,
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			result, err := f.Call(args)
			if err == nil {
				return result, nil
			}
			if slices.ContainsFunc(args, cty.Value.ContainsMarked) {
				if argErr, ok := errors.AsType[function.ArgError](err); ok {
					return cty.NilVal, function.NewArgErrorf(argErr.Index, Withheld)
				}
				return cty.NilVal, errors.New(Withheld)
			}
			// go-cty meets some bad input, as in log(-1, 2), with a panic and its stack.
			if panicErr, ok := errors.AsType[function.PanicError](err); ok {
				return cty.NilVal, errors.Errorf("there is no result for these arguments (%v)", panicErr.Value)
			}
			return cty.NilVal, err
		},
	})
}

// quoted spells a known string for an error message.
func quoted(v cty.Value) string {
	if v.IsMarked() {
		return "(sensitive value)"
	}
	return strconv.Quote(v.AsString())
}

// plainString returns the text of a known string that may be marked.
func plainString(v cty.Value) string {
	v, _ = v.Unmark()
	return v.AsString()
}
