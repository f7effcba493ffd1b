package codec

import (
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
)

// DecodeForeign is Decode for a value that came from another controller. It refuses one that has unknown
// parts, which no scheduler publishes, or that takes more than room bytes in memory. Its errors quote
// nothing of the value.
func DecodeForeign(v model.Value, room int64) (cty.Value, error) {
	const malformed = errors.ConstError("it is malformed")
	if _, err := limit.CheckJSON(v.Type); err != nil {
		return cty.NilVal, malformed
	}
	value, err := Decode(v)
	if err != nil {
		return cty.NilVal, malformed
	}
	if _, err := limit.Measure(value, room); err != nil {
		return cty.NilVal, errors.New("it has too many parts, is nested too deeply, or holds too long a number")
	}
	if !value.IsWhollyKnown() {
		return cty.NilVal, malformed
	}
	return value, nil
}
