package constraint_test

import (
	"strings"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch/constraint"
)

// The versions that are wanted follow the rules of `tofu init`.
func TestNewest(t *testing.T) {
	numbers := []string{"1.10.0", "1.2.0", "1.2.5", "v2.0.0", "2.0.0-beta1", "3.0.0-rc1", "latest"}
	const none = "no version meets the constraint; the latest are 3.0.0-rc1, 2.0.0, 2.0.0-beta1"
	for _, c := range []struct{ text, provider, module string }{
		{"", "2.0.0", "2.0.0"},
		{"~> 1", "1.10.0", "2.0.0"},
		{"~> 1.2.0", "1.2.5", "1.2.5"},
		{">= 1.2, != 2.0.0", "1.10.0", "1.10.0"},
		{"1.2", "1.2.0", "1.2.0"},
		{"~> 1.0, = 1.2.5", "1.2.5", "1.2.5"},
		{"3.0.0-rc1", "3.0.0-rc1", "3.0.0-rc1"},
		{">= 2, 3.0.0-rc1", "3.0.0-rc1", none},
		{"~> 2.0.0-beta1", "2.0.0", none},
		{">= 3.0.0-rc1", none, none},
		{">= 2, 1.2.0", none, none},
		{">=  v1.2, <v1.3", "1.2.5", "1.2.5"},
	} {
		try := func(kind string, parse func(string) (constraint.Constraint, error), want string) {
			parsed, err := parse(c.text)
			if err != nil {
				t.Fatal(err)
			}
			v, err := parsed.Newest(numbers)
			if err == nil && v.String() != want || err != nil && (!errors.Is(err, errors.NotFound) || !strings.HasPrefix(err.Error(), want)) {
				t.Errorf("%q chose %v, %v for a %s; want %s", c.text, v, err, kind, want)
			}
		}
		try("provider", constraint.ParseProvider, c.provider)
		try("module", constraint.ParseModule, c.module)
	}
	for _, parse := range []func(string) (constraint.Constraint, error){constraint.ParseProvider, constraint.ParseModule} {
		if _, err := parse("new"); !errors.Is(err, errors.NotValid) {
			t.Errorf("got %v", err)
		}
	}
}
