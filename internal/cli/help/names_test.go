package help

import (
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	names := []string{"list", "logs", "prod", "production-eu", "host_file.conf", `host_file.conf["web-1"]`, `host_file.conf["web-2"]`}
	for given, want := range map[string]string{
		"lsit": "list", "PROD": "prod", "prd": "prod", "product": "production-eu", "conf": "host_file.conf",
		"host_fiel.conf": "host_file.conf", "host_file.conf[web-2]": `host_file.conf["web-2"]`,
		"": "", "x": "", "dev": "", "staging": "", "host_exec.migrate": "",
	} {
		if got := nearest(given, names); got != want {
			t.Errorf("%q is taken for %q, want %q", given, got, want)
		}
	}
}

func TestAddressesCompleteALevelAtATime(t *testing.T) {
	all := []string{"a.one", "a.two[0]", "a.two[1]", `module.m["x.y"].b.c`, `module.m["z"].b.c[0]`, `module.m["z"].b.d`}
	for typed, want := range map[string][]string{
		"":               {"a.one", "a.two", "module.m"},
		"a.o":            {"a.one"},
		"a.t":            {"a.two", "a.two[0]", "a.two[1]"},
		"a.two[":         {"a.two[0]", "a.two[1]"},
		"mod":            {"module.m", `module.m["x.y"]`, `module.m["z"]`},
		`module.m["z"].`: {`module.m["z"].b.c`, `module.m["z"].b.d`},
		"nothing":        nil,
	} {
		if got := nextLevel(typed, startingWith(typed, slices.Clone(all))); !slices.Equal(got, want) {
			t.Errorf("%q completes to %q, want %q", typed, got, want)
		}
	}
}
