package model

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
)

// FuzzParseAddress holds that an address has one spelling, and that its steps make it up.
func FuzzParseAddress(f *testing.F) {
	for _, seed := range []string{
		`a.b`, ` module.m["x.y]"].data.a.b[10] `, `module.m[*].a.b[*]`, `a.b["\u00e9\"$${x}\\"]`, `a.b[1e3]`, `a.b[1e30]`, `a.b.0`, `module.data.a.b`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		address, err := ParseAddress(text)
		if err != nil {
			return
		}
		if again, err := ParseAddress(string(address)); again != address {
			t.Errorf("%s came back as %s and %v", address, again, err)
		}
		var joined Address
		for _, step := range address.Steps() {
			if joined = joined.Child(step.Name, step.Key); !joined.Contains(address) || strings.Count(step.Name, ".") > 2 {
				t.Errorf("%s has the step %q", address, step)
			}
		}
		if joined != address {
			t.Errorf("the steps of %s make %s", address, joined)
		}
	})
}

// FuzzStringKey holds that an instance can be named whatever its key is.
func FuzzStringKey(f *testing.F) {
	for _, seed := range []string{"", `"]\`, "${a}%{b}", "$${a}", "%%{", "$$${", "\x00\n\U000e0001", "\u0600", "[*]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, key string) {
		if !utf8.ValidString(key) || len(key) > 1000 {
			return
		}
		quoted := StringKey(cty.NormalizeString(key))
		address := Address("").Child("module.m", quoted).Child("a.b", quoted)
		if got, err := ParseAddress(string(address)); got != address {
			t.Errorf("%s came back as %s and %v", address, got, err)
		}
		if steps := address.Steps(); len(steps) != 2 || steps[1].Key != quoted || address.IsGroup() {
			t.Errorf("%s has the steps %q", address, steps)
		}
	})
}
