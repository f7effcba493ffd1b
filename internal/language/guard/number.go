package guard

import (
	"math/big"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// SpellWhole returns a small whole number as the string that it converts to, and any other value as it is.
// cty's conversion takes longer than all the rest of a typical "web-${count.index}", since it searches for
// the shortest decimal of a 512-bit fraction.
func SpellWhole(value cty.Value) cty.Value {
	if value.Type() != cty.Number || value.IsMarked() || !value.IsKnown() || value.IsNull() {
		return value
	}
	number := value.AsBigFloat()
	whole, accuracy := number.Int64()
	// A number that is larger than its precision has a shorter spelling, and zero may have a sign.
	if accuracy != big.Exact || number.MantExp(nil) > int(number.Prec()) || whole == 0 && number.Signbit() {
		return value
	}
	return cty.StringVal(strconv.FormatInt(whole, 10))
}
