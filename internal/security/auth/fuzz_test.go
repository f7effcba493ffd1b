package auth

import (
	"reflect"
	"strings"
	"testing"

	"github.com/juju/errors"
)

// FuzzToken holds that any token comes back whole, also from a file as people save it,
// and that none which is cut short is taken for a token.
func FuzzToken(f *testing.F) {
	f.Add("secret", "ab12", "web-1", "[::1]:7420,a:1", uint(9))
	f.Add("", "", "", "", uint(0))
	f.Add(strings.Repeat("\xff", 200), "_", "\n", "_,", uint(300))
	f.Fuzz(func(t *testing.T, secret, fingerprint, agent, addresses string, cut uint) {
		want := Token{Kind: KindJoin, Secret: secret, Fingerprint: fingerprint, Agent: agent, Addresses: strings.Split(addresses, ",")}
		text := want.String()
		if got, err := ParseToken("\ufeff" + text + "\r\n"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v and %v, want %#v", got, err, want)
		}
		if got, err := ParseToken(text[:cut%uint(len(text))]); !errors.Is(err, errors.NotValid) {
			t.Errorf("a part gave %#v and %v", got, err)
		}
	})
}

// FuzzParseToken holds that a refusal never quotes the text, and that what is accepted can be written.
func FuzzParseToken(f *testing.F) {
	f.Add(Token{Kind: KindAgent, Secret: "s", Addresses: []string{"a:1"}}.String())
	f.Add("reeve2_user_AAAA")
	f.Add("reeve1_user_" + strings.Repeat("_", 40))
	f.Fuzz(func(t *testing.T, text string) {
		token, err := ParseToken(text)
		if err != nil {
			const mark = "S3cr3t"
			if _, err := ParseToken(text + mark); err == nil || !errors.Is(err, errors.NotValid) || strings.Contains(err.Error(), mark) {
				t.Errorf("the refusal is %v", err)
			}
		} else if again, err := ParseToken(token.String()); err != nil || !reflect.DeepEqual(again, token) {
			t.Errorf("%#v came back as %#v and %v", token, again, err)
		}
	})
}
