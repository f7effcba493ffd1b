// Package auth makes and reads the things by which Reeve's parts recognise each
// other: tokens, the secrets in them, and a controller's certificate authority.
// It stores nothing and decides nothing about who may do what.
package auth

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/juju/errors"
)

// Kind says what a token is for.
type Kind string

// The kinds of token.
const (
	KindUser  Kind = "user"  // calls the admin facade
	KindJoin  Kind = "join"  // is traded for an agent's own token, and expires
	KindAgent Kind = "agent" // connects one agent
	KindOffer Kind = "offer" // lets another controller's environment relate to one offer; its secret is a macaroon
)

// Token is all that a caller needs to find a controller, to trust it and to be
// trusted by it. A controller believes only Secret; the rest informs the holder.
type Token struct {
	Kind Kind
	// Agent is the name of an agent token's agent, or the one name that a join token
	// is for. It is empty if a join token is for a glob.
	Agent       string
	Addresses   []string // host:port of each controller
	Fingerprint string   // of the controller's CA
	Secret      string
}

const (
	tokenFamily  = "reeve"
	tokenVersion = "1"
	checksumSize = 4
)

// String returns the token as one word, secret included: reeve1_KIND_PAYLOAD. The
// payload ends in a checksum, so a token that was cut short in copying is told
// from one that is refused. A token without a kind is a user's.
func (t Token) String() string {
	kind := cmp.Or(t.Kind, KindUser)
	var payload []byte
	for _, field := range append([]string{t.Secret, t.Fingerprint, t.Agent}, t.Addresses...) {
		payload = binary.AppendUvarint(payload, uint64(len(field)))
		payload = append(payload, field...)
	}
	payload = binary.BigEndian.AppendUint32(payload, checksum(kind, payload))
	return tokenFamily + tokenVersion + "_" + string(kind) + "_" + base64.RawURLEncoding.EncodeToString(payload)
}

func checksum(kind Kind, payload []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(kind)), crc32.IEEETable, payload)
}

// ParseToken reads what String wrote, ignoring a byte order mark and white space
// around it. Its errors are errors.NotValid, and never quote the text.
func ParseToken(text string) (Token, error) {
	text = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), "\ufeff"))
	if text == "" {
		return Token{}, invalidToken("is empty")
	}
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return Token{}, invalidToken("is saved as UTF-16; save it as UTF-8")
	}
	parts := strings.SplitN(text, "_", 3)
	version, ok := strings.CutPrefix(parts[0], tokenFamily)
	if !ok || len(parts) != 3 || version == "" || strings.Trim(version, "0123456789") != "" {
		return Token{}, invalidToken("is not one of Reeve's, which start with " + tokenFamily + tokenVersion + "_")
	}
	if version != tokenVersion {
		return Token{}, invalidToken("was made by another version of Reeve; upgrade this one")
	}
	kind := Kind(parts[1])
	fields, ok := tokenFields(kind, parts[2])
	if !ok || kind != KindUser && kind != KindJoin && kind != KindAgent && kind != KindOffer {
		return Token{}, invalidToken("is damaged or cut short; copy all of it again")
	}
	token := Token{Kind: kind, Secret: fields[0], Fingerprint: fields[1], Agent: fields[2]}
	token.Addresses = append(token.Addresses, fields[3:]...)
	return token, nil
}

func tokenFields(kind Kind, encoded string) (fields []string, ok bool) {
	data, err := base64.RawURLEncoding.Strict().DecodeString(encoded)
	if err != nil || len(data) < checksumSize {
		return nil, false
	}
	payload, sum := data[:len(data)-checksumSize], data[len(data)-checksumSize:]
	if binary.BigEndian.Uint32(sum) != checksum(kind, payload) {
		return nil, false
	}
	for len(payload) > 0 {
		length, n := binary.Uvarint(payload)
		if n <= 0 || length > uint64(len(payload)-n) {
			return nil, false
		}
		end := n + int(length)
		fields, payload = append(fields, string(payload[n:end])), payload[end:]
	}
	return fields, len(fields) >= 3
}

func invalidToken(why string) error {
	return errors.NewNotValid(nil, fmt.Sprintf("the token %s", why))
}

// NewSecret returns a fresh secret with at least 128 random bits.
func NewSecret() string { return rand.Text() }

// Hash is what a controller keeps of a secret.
type Hash [sha256.Size]byte

// HashSecret returns the hash under which a secret is stored and looked up.
// Secrets are random and long, so it needs neither a salt nor slowness.
func HashSecret(secret string) Hash {
	return sha256.Sum256([]byte("reeve secret\x00" + secret))
}

// ID names a token in lists and in the audit trail. It opens nothing.
func (h Hash) ID() string { return hex.EncodeToString(h[:6]) }
