package pass_test

import (
	"encoding/base64"
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"
	"gopkg.in/macaroon.v2"

	"github.com/reeve/reeve/internal/security/auth/pass"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// withCaveat adds a caveat, as any holder can.
func withCaveat(text, caveat string) string {
	var m macaroon.Macaroon
	must(0, m.UnmarshalBinary(must(base64.RawURLEncoding.DecodeString(text))))
	must(0, m.AddFirstPartyCaveat([]byte(caveat)))
	return base64.RawURLEncoding.EncodeToString(must(m.MarshalBinary()))
}

func TestAMacaroonCanOnlyBeNarrowed(t *testing.T) {
	key := []byte("key")
	wide := pass.Pass{Grant: uuid.NewString(), Generation: 2, Offer: "platform.db", Consumer: "shop"}
	narrow := wide
	narrow.Relation, narrow.Session, narrow.Expires = uuid.NewString(), 3, time.UnixMilli(5000)
	sooner := narrow
	sooner.Expires = time.UnixMilli(4000)
	granted, text := must(wide.Mint(key)), must(narrow.Mint(key))

	for text, want := range map[string]pass.Pass{
		granted: wide, text: narrow, withCaveat(text, "before 9000"): narrow, withCaveat(text, "before 4000"): sooner,
	} {
		if got, err := pass.Verify(key, text); err != nil || got != want {
			t.Errorf("got %+v and %v, want %+v", got, err, want)
		}
	}
	if got := must(pass.Read(text)); got != wide {
		t.Errorf("without the key: got %+v, want %+v", got, wide)
	}
	for name, text := range map[string]string{
		"empty":            "",
		"cut short":        text[:len(text)-8],
		"another key":      must(narrow.Mint([]byte("other"))),
		"another relation": withCaveat(text, fmt.Sprintf("relation %s 3", uuid.NewString())),
		"another session":  withCaveat(text, fmt.Sprintf("relation %s 4", narrow.Relation)),
		"without an end":   withCaveat(granted, fmt.Sprintf("relation %s 3", narrow.Relation)),
		"unknown caveat":   withCaveat(text, "admin 1"),
	} {
		if _, err := pass.Verify(key, text); !errors.Is(err, errors.Unauthorized) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
