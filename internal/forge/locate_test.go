package forge

import (
	"strings"
	"testing"
)

func TestTheAPIIsFoundFromTheAddress(t *testing.T) {
	for _, c := range []struct {
		kind          Kind
		address, want string
	}{
		{GitHub, "https://GitHub.com/acme/infra.git", "https://api.github.com acme/infra"},
		{GitHub, "https://acme.ghe.com/acme/infra/", "https://api.acme.ghe.com acme/infra"},
		{GitHub, "https://me@git.example.com:8443/acme/infra", "https://git.example.com:8443/api/v3 acme/infra"},
		{GitLab, "https://gitlab.com/acme/ops/infra.git", "https://gitlab.com acme/ops/infra"},
		{Gitea, "https://example.com/git/acme/infra.git", "https://example.com/git/api/v1 acme/infra"},
		{GitHub, "git@github.com:acme/infra.git", "need the repository's https:// address"},
		{GitHub, "https://github.com/acme/infra/tree/main", "names no repository"},
		{Gitea, "https://example.com/infra.git", "names no repository"},
		{Gitea, "https://example.com/acme/in%3Ffra", "names no repository"},
		{"svn", "https://example.com/acme/infra", "must be github, gitlab or gitea"},
	} {
		api, name, err := locate(c.kind, c.address)
		if got := api + " " + name; err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s on %s gave %q and %v; want %q", c.address, c.kind, got, err, c.want)
		}
	}
}
