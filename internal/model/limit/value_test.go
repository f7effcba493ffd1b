package limit_test

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model/limit"
)

func TestAValueWithSeveralFaultsIsAlwaysRefusedForTheSame(t *testing.T) {
	deep := cty.True
	for range limit.Nesting.Int() + 1 {
		deep = cty.TupleVal([]cty.Value{deep})
	}
	value := cty.ObjectVal(map[string]cty.Value{
		"deep": deep, "digits": cty.MustParseNumberVal("1e100000"), "long": cty.StringVal(strings.Repeat("a", 1<<20)),
	})
	for range 30 {
		for room, want := range map[int64]string{1 << 19: "value-size=", 1 << 30: "nesting="} {
			if _, err := limit.Measure(value, room); err == nil || !strings.Contains(err.Error(), want) {
				t.Fatalf("with room for %d: got %v, want %s", room, err, want)
			}
		}
	}
}
