package model

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"
)

func TestAKeyGivesItsValueBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("$%{}~a\\\"]\n\x00é\ufeff"))).Draw(t, "text")
		if got := StringKey(text).Value(); !got.RawEquals(cty.StringVal(text)) {
			t.Fatalf("%s gives %#v", StringKey(text), got)
		}
	})
}
