package funcs

import (
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

func timestampFunc(s scope) function.Function {
	return typed(cty.String, nil, func([]cty.Value) (cty.Value, error) {
		return cty.StringVal(s.Now.UTC().Format(time.RFC3339)), nil
	})
}

var timeCmpFunc = typed(cty.Number, stringParams("timestamp_a", "timestamp_b"), func(args []cty.Value) (cty.Value, error) {
	var times [2]time.Time
	for i, arg := range args {
		var err error
		if times[i], err = time.Parse(time.RFC3339, arg.AsString()); err != nil {
			return cty.NilVal, function.NewArgErrorf(i, `an RFC 3339 timestamp is required, such as "2006-01-02T15:04:05Z"`)
		}
	}
	return cty.NumberIntVal(int64(times[0].Compare(times[1]))), nil
})
