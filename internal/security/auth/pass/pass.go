// Package pass mints and reads the macaroons by which a consumer reaches an offer.
//
// A macaroon's identifier names a grant. Caveats narrow it to one registration of one
// relation, until some time. Anyone can add caveats and nobody can take one away, so a
// narrowed macaroon never leads back to the grant's, or to another relation's.
package pass

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"
	"gopkg.in/macaroon.v2"
)

const (
	format = "1"
	// maxText is far above any macaroon that Mint makes.
	maxText = 4 << 10
)

// Pass is what a macaroon says.
type Pass struct {
	Grant      string // a UUID
	Generation int64  // of the grant's tokens
	Offer      string // ENV.NAME
	Consumer   string

	// These are zero unless it is narrowed.
	Relation string // a UUID
	Session  int64
	Expires  time.Time
}

// Narrowed reports whether the pass is for one relation, and not for all of its grant.
func (p Pass) Narrowed() bool { return p.Relation != "" }

// Mint returns the macaroon of a pass, as one word.
func (p Pass) Mint(key []byte) (string, error) {
	id := strings.Join([]string{format, p.Grant, strconv.FormatInt(p.Generation, 10), p.Offer, p.Consumer}, " ")
	m, err := macaroon.New(key, []byte(id), "", macaroon.V2)
	if err != nil {
		return "", errors.Annotate(err, "minting a macaroon")
	}
	if p.Narrowed() {
		for _, caveat := range []string{fmt.Sprintf("relation %s %d", p.Relation, p.Session), fmt.Sprint("before ", p.Expires.UnixMilli())} {
			if err := m.AddFirstPartyCaveat([]byte(caveat)); err != nil {
				return "", errors.Annotate(err, "narrowing a macaroon")
			}
		}
	}
	data, err := m.MarshalBinary()
	return base64.RawURLEncoding.EncodeToString(data), errors.Annotate(err, "encoding a macaroon")
}

var errForeign = errors.NewUnauthorized(nil, "the macaroon is damaged, or was not made by this controller")

// Verify returns the pass of a macaroon that was minted with the key, or errors.Unauthorized.
// Whether it has expired or was revoked is for the caller to judge.
func Verify(key []byte, text string) (Pass, error) {
	m, p, ok := decode(text)
	if !ok || m.Verify(key, p.narrow, nil) != nil || p.Narrowed() == p.Expires.IsZero() {
		return Pass{}, errForeign
	}
	return p, nil
}

// Read returns the grant that a macaroon claims to be for, as its holder can without the key.
func Read(text string) (Pass, error) {
	_, p, ok := decode(text)
	if !ok {
		return Pass{}, errors.NewNotValid(nil, "the token's macaroon is damaged, or needs a newer Reeve")
	}
	return p, nil
}

func decode(text string) (m *macaroon.Macaroon, p Pass, ok bool) {
	data, err := base64.RawURLEncoding.DecodeString(text)
	m = new(macaroon.Macaroon)
	if err != nil || len(text) > maxText || len(data) == 0 || data[0] != byte(macaroon.V2) || m.UnmarshalBinary(data) != nil {
		return nil, p, false
	}
	fields := strings.Split(string(m.Id()), " ")
	if len(fields) != 5 || fields[0] != format || !IsID(fields[1]) {
		return nil, p, false
	}
	p = Pass{Grant: fields[1], Offer: fields[3], Consumer: fields[4]}
	p.Generation, err = strconv.ParseInt(fields[2], 10, 64)
	return m, p, err == nil
}

// narrow applies a caveat. One that is unknown, or contradicts an earlier one, is refused.
func (p *Pass) narrow(caveat string) error {
	words := strings.Split(caveat, " ")
	number, err := strconv.ParseInt(words[len(words)-1], 10, 64)
	switch {
	case err != nil:
	case len(words) == 3 && words[0] == "relation" && IsID(words[1]) && (!p.Narrowed() || p.Relation == words[1] && p.Session == number):
		p.Relation, p.Session = words[1], number
		return nil
	case len(words) == 2 && words[0] == "before" && number > 0:
		if at := time.UnixMilli(number); p.Expires.IsZero() || at.Before(p.Expires) {
			p.Expires = at
		}
		return nil
	}
	return errForeign
}

// IsID reports whether a text is a UUID in its usual spelling.
func IsID(text string) bool {
	id, err := uuid.Parse(text)
	return err == nil && id.String() == text
}
