package handler

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"
)

func TestClippingLongStringsChangesNothingThatIsShown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := rapid.Custom(func(t *rapid.T) string {
			return strings.Repeat(rapid.SampledFrom([]string{"a", "bc\n", "é"}).Draw(t, "part"), rapid.SampledFrom([]int{0, 1, 100, 3000, 20_000}).Draw(t, "count"))
		})
		start := run.Draw(t, "start")
		before, after := cty.StringVal(start+run.Draw(t, "old")), cty.StringVal(start+run.Draw(t, "new")+".")
		if rapid.Bool().Draw(t, "created") {
			before = cty.NullVal(cty.String)
		}
		d := differ{log: new(Log)}
		shown := func(before, after cty.Value) [2]string {
			was, is := shortenPair(d.format(before, false), d.format(after, false))
			return [2]string{was, is}
		}
		if got, want := shown(d.clip(before, after)), shown(before, after); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
