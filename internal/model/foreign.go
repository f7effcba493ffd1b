package model

import (
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model/limit"
)

// Foreign decodes, without marks, a value that another controller made. It refuses one that no
// scheduler would have published, or that takes more than room in memory. Its errors quote nothing of it.
func (v Value) Foreign(room int64) (cty.Value, error) {
	const malformed = errors.ConstError("it is malformed")
	if _, err := limit.CheckJSON(v.Type); err != nil {
		return cty.NilVal, malformed
	}
	value, err := v.Plain()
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
