package provider

import (
	"slices"
	"strings"
	"testing"
)

func TestAProviderGetsTheUsersGOGCAndNotTheAgentsMemoryLimit(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "1GiB")
	for _, set := range []string{"", "50"} {
		t.Setenv("GOGC", set)
		got := slices.DeleteFunc(newChild(Binary{Source: "hashicorp/local"}, "", nil).cmd.Env, func(entry string) bool {
			return !strings.HasPrefix(entry, "GOGC=") && !strings.HasPrefix(entry, "GOMEMLIMIT=")
		})
		if want := []string{"GOGC=" + set}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
