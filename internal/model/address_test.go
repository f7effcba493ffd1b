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

// Addresses are stored, so a new version of HCL must not change how a key is spelled.
func TestAStringKeyKeepsItsSpelling(t *testing.T) {
	for text, want := range map[string]Key{
		"":                 `[""]`,
		"a \"b\" \\ é":     `["a \"b\" \\ é"]`,
		"\n\r\t":           `["\n\r\t"]`,
		"$ ${a} % %{b}":    `["$ $${a} % %%{b}"]`,
		"\x00\U000e0001 ]": `["\u0000\U000e0001 ]"]`,
	} {
		if got := StringKey(text); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
