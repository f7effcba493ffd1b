package origin

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/juju/errors"
)

func TestCheck(t *testing.T) {
	policy := Policy{Hosts: []string{"ctl-1.example"}, Public: &url.URL{Scheme: "https", Host: "reeve.example"}}
	const get, post, local = http.MethodGet, http.MethodPost, "127.0.0.1:7421"
	for name, c := range map[string]struct {
		method, host, origin, site, destination string
		allowed                                 bool
	}{
		"a program":                     {post, local, "", "", "", true},
		"through a tunnel":              {post, "localhost:9000", "http://localhost:9000", "same-origin", "empty", true},
		"by IPv6":                       {get, "[::1]:7421", "", "none", "document", true},
		"by its own name":               {get, "CTL-1.example.:7421", "", "", "", true},
		"behind a proxy":                {post, "reeve.example", "https://reeve.example", "same-origin", "empty", true},
		"behind one that rewrites Host": {post, local, "https://reeve.example", "same-origin", "empty", true},
		"a link in an alert":            {get, local, "", "cross-site", "document", true},

		"a name that was pointed here": {get, "other.example:7421", "", "same-origin", "empty", false},
		"one that only starts alike":   {get, "localhost.other.example", "", "", "", false},
		"one that starts as an IP":     {get, "127.0.0.1.other.example", "", "", "", false},
		"a foreign form":               {post, local, "", "cross-site", "document", false},
		"one in an old browser":        {post, local, "https://other.example", "", "", false},
		"another port":                 {post, local, "http://127.0.0.1:3000", "same-site", "empty", false},
		"a sandboxed page":             {post, local, "null", "", "", false},
		"a foreign script's read":      {get, local, "https://other.example", "", "", false},
		"a foreign image":              {get, local, "", "same-site", "image", false},
		"a foreign frame":              {get, local, "", "cross-site", "iframe", false},
	} {
		err := policy.Check(&http.Request{Method: c.method, Host: c.host, Header: http.Header{
			"Origin": {c.origin}, "Sec-Fetch-Site": {c.site}, "Sec-Fetch-Dest": {c.destination},
		}})
		if c.allowed && err != nil || !c.allowed && !errors.Is(err, errors.Forbidden) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
