package daemon

import (
	"net/netip"
	"strings"
	"testing"
)

func TestAdminURL(t *testing.T) {
	for _, c := range []struct{ given, listen, bound, want string }{
		{"", "127.0.0.1:0", "127.0.0.1:4000", "http://127.0.0.1:4000"},
		{"", "[::1]:7421", "[::1]:7421", "http://[::1]:7421"},
		{"", ":7421", "[::]:7421", "https://ctl.example:7421"},
		{"", "inner.example:7421", "192.0.2.1:7421", "https://inner.example:7421"},
		{"https://reeve.example/", "127.0.0.1:7421", "127.0.0.1:7421", "https://reeve.example"},
		{"reeve.example", "127.0.0.1:7421", "127.0.0.1:7421", ""},
		{"https://ops.example/reeve", "127.0.0.1:7421", "127.0.0.1:7421", ""},
	} {
		got, err := adminURL(c.given, c.listen, &socket{address: netip.MustParseAddrPort(c.bound)}, []string{"ctl.example:7420"})
		refused := err != nil && strings.Contains(err.Error(), "--admin-url")
		if refused != (c.want == "") || !refused && got.String() != c.want {
			t.Errorf("%+v: %v, %v", c, got, err)
		}
	}
}
