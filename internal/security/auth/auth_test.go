package auth

import (
	"crypto/tls"
	"net"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/juju/errors"
)

func TestTokenSurvivesCopying(t *testing.T) {
	for _, want := range []Token{
		{Kind: KindUser, Secret: NewSecret(), Fingerprint: "f", Addresses: []string{"a:1", "[::1]:2"}},
		{Kind: KindJoin, Agent: "web_1.example", Secret: NewSecret(), Fingerprint: "f", Addresses: []string{"a:1"}},
		{Kind: KindAgent, Agent: "default", Secret: NewSecret()},
	} {
		for _, text := range []string{want.String(), "\ufeff" + want.String() + "\r\n", " \t" + want.String() + "\n\n"} {
			got, err := ParseToken(text)
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("ParseToken(%q): %v\n%s", text, err, diff)
			}
		}
	}
}

func TestBadTokensAreExplainedAndNeverQuoted(t *testing.T) {
	good := Token{Kind: KindJoin, Secret: NewSecret(), Fingerprint: "f", Addresses: []string{"a:1"}}.String()
	payload := strings.TrimPrefix(good, "reeve1_join_")
	cases := map[string]string{
		"":                        "empty",
		payload:                   "not one of Reeve's",
		"reeve2_join_" + payload:  "another version",
		"reeve1_user_" + payload:  "damaged",
		"reeve1_other_" + payload: "damaged",
		good + " " + good:         "damaged",
		"\xff\xfe" + good:         "UTF-16",
	}
	for end := len("reeve1_join_"); end < len(good); end++ {
		cases[good[:end]] = "cut short"
	}
	for text, want := range cases {
		_, err := ParseToken(text)
		if !errors.Is(err, errors.NotValid) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), payload[:8]) {
			t.Errorf("ParseToken(%q) = %v, want an error that says %q", text, err, want)
		}
	}
}

func newCA(t *testing.T) *CA {
	t.Helper()
	ca, err := NewCA()
	if err != nil {
		t.Fatal(err)
	}
	return ca
}

// handshake returns the client's verdict on the server.
func handshake(t *testing.T, server, client *tls.Config) error {
	t.Helper()
	listener, err := tls.Listen("tcp", "127.0.0.1:0", server)
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		if conn, err := listener.Accept(); err == nil {
			_ = conn.(*tls.Conn).Handshake()
			conn.Close()
		}
	}()
	defer func() { listener.Close(); <-done }()
	conn, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	client.ServerName = "any.name.example"
	return tls.Client(conn, client).Handshake()
}

func TestClientTrustsOnlyThePinnedAuthority(t *testing.T) {
	ca, other := newCA(t), newCA(t)
	stored, err := ca.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	restored, err := ParseCA(stored)
	if err != nil {
		t.Fatal(err)
	}
	if err := handshake(t, restored.ServerTLS("reeve.example", "10.0.0.1"), ClientTLS(ca.Fingerprint())); err != nil {
		t.Errorf("the right server: %v", err)
	}

	mixed, err := other.issue(nil)
	if err != nil {
		t.Fatal(err)
	}
	mixed.Certificate[1] = ca.certificate.Raw
	for name, server := range map[string]*tls.Config{
		"another authority":                     other.ServerTLS(),
		"another's leaf beside the pinned root": {Certificates: []tls.Certificate{*mixed}},
	} {
		if err := handshake(t, server, ClientTLS(ca.Fingerprint())); !errors.Is(err, ErrUntrusted) {
			t.Errorf("%s: got %v, want ErrUntrusted", name, err)
		}
	}
	if err := handshake(t, ca.ServerTLS(), ClientTLS("")); !errors.Is(err, ErrUntrusted) {
		t.Errorf("no fingerprint: got %v, want ErrUntrusted", err)
	}
}

func TestParseCARefusesOtherData(t *testing.T) {
	if _, err := ParseCA(newCA(t).CertificatePEM()); !errors.Is(err, errors.NotValid) {
		t.Errorf("a certificate without its key: got %v", err)
	}
}
