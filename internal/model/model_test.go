package model

import (
	"fmt"
	"slices"
	"testing"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"
)

func TestAnyKeySurvivesAnAddress(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune(`${}%"\].*a`+"\n\x00")))).Draw(t, "key")
		key := StringKey(cty.NormalizeString(text))
		address := Address("").Child("module.m", key).Child("data.x.y", key)
		if steps := address.Steps(); !slices.Equal(steps, []Step{{"module.m", key}, {"data.x.y", key}}) {
			t.Fatalf("%s has the steps %q", address, steps)
		}
		if parsed, err := ParseAddress(string(address)); err != nil || parsed != address {
			t.Fatalf("%s was read as %s: %v", address, parsed, err)
		}
	})
}

func TestParseAddressRefusesWhatIsNone(t *testing.T) {
	for _, text := range []string{"", "a", "a.b.c", "data.a", "a.b[x]", "a.b[1.5]", "a[0].b", "a.b[0][1]", "a.b.module.m"} {
		if address, err := ParseAddress(text); !errors.Is(err, errors.NotValid) {
			t.Errorf("%q gave %s, %v", text, address, err)
		}
	}
}

func TestNamesAndOrder(t *testing.T) {
	if got := fmt.Sprint(Address(`module.m["a"].x.y[1]`).Names()); got != `[module.m["a"].x.y[1] module.m["a"].x.y[*] module.m[*].x.y[*]]` {
		t.Errorf("the names are %s", got)
	}
	want := []Address{"x.a", "x.a[2]", "x.a[10]", "x.a[11]", "x.b"}
	if got := slices.SortedFunc(slices.Values([]Address{"x.b", "x.a[11]", "x.a[10]", "x.a", "x.a[2]"}), Address.Compare); !slices.Equal(got, want) {
		t.Errorf("the order is %s", got)
	}
	if !Address("x.a").Contains("x.a[0]") || Address("x.a").Contains("x.ab") {
		t.Error("x.a should contain its instances and no other block")
	}
}

func TestSettingsAreChecked(t *testing.T) {
	for _, given := range []map[string]string{{"parallelism": "0"}, {"drift": "fix"}, {"repair_interval": "10"}, {"nope": "1"}} {
		if _, err := ParseSettings(given); !errors.Is(err, errors.NotValid) {
			t.Errorf("%v gave %v", given, err)
		}
	}
	if settings, err := ParseSettings(map[string]string{"destroy_limit": "0"}); err != nil || settings.DestroyLimit != 0 || settings.Parallelism != 10 {
		t.Errorf("got %+v, %v", settings, err)
	}
}
