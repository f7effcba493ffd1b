package provider

import (
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/model"
)

func TestOnlyALocalProviderCollectsLessOftenAndTheUsersSettingWins(t *testing.T) {
	for _, c := range []struct {
		source    model.ProviderSource
		set, want string
	}{{"hashicorp/local", "", "GOGC=400"}, {"hashicorp/local", "50", "GOGC=50"}, {"hashicorp/aws", "", "GOGC="}} {
		t.Setenv("GOGC", c.set)
		settings := slices.DeleteFunc(newChild(Binary{Source: c.source}, "", nil).cmd.Env, func(entry string) bool { return !strings.HasPrefix(entry, "GOGC=") })
		if got := settings[len(settings)-1]; got != c.want {
			t.Errorf("%s with %q: got %s, want %s", c.source, c.set, got, c.want)
		}
	}
}
