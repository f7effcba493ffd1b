package funcs

import (
	"cmp"
	"math/big"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/gocty"
)

func wholeArg[T int | big.Int](args []cty.Value, i int) (*T, error) {
	n := new(T)
	if args[i].AsBigFloat().IsInf() || gocty.FromCtyValue(args[i], n) != nil {
		return nil, function.NewArgErrorf(i, "a whole number is required")
	}
	return n, nil
}

// signumFunc refuses fractions, which go-cty's has come to accept.
var signumFunc = typed(cty.Number, []function.Parameter{{Name: "num", Type: cty.Number}}, func(args []cty.Value) (cty.Value, error) {
	n, err := wholeArg[int](args, 0)
	if err != nil {
		return cty.NilVal, err
	}
	return cty.NumberIntVal(int64(cmp.Compare(*n, 0))), nil
})

var sumFunc = typed(cty.Number, []function.Parameter{{Name: "list", Type: cty.DynamicPseudoType}},
	func(args []cty.Value) (cty.Value, error) {
		list, ty := args[0], args[0].Type()
		switch {
		case !ty.IsListType() && !ty.IsSetType() && !ty.IsTupleType():
			return cty.NilVal, function.NewArgErrorf(0, "a list, set or tuple is required, not %s", ty.FriendlyName())
		case list.LengthInt() == 0:
			return cty.NilVal, function.NewArgErrorf(0, "cannot sum an empty list")
		case !list.IsWhollyKnown():
			return cty.UnknownVal(cty.Number), nil
		}
		var total cty.Value
		for i, element := range list.AsValueSlice() {
			n, err := convert.Convert(element, cty.Number)
			switch {
			case err != nil || n.IsNull():
				return cty.NilVal, function.NewArgErrorf(0, "element %d is not a number", i)
			case i == 0:
				total = n
			case n.AsBigFloat().IsInf() && n.Negate().RawEquals(total):
				return cty.NilVal, function.NewArgErrorf(0, "opposite infinities have no sum")
			default:
				total = total.Add(n)
			}
		}
		return total, nil
	})
