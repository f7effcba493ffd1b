// Package seal encrypts what a controller or an agent stores.
//
// A controller's data is sealed under a data key, which is itself stored wrapped under the master
// key in the key file. A rotation replaces both, and keeps the earlier data keys in a Chain under
// the new one. An agent keeps little, and seals that under the key in its own key file.
package seal

import (
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/juju/errors"
	"golang.org/x/crypto/chacha20poly1305"
)

// ErrUnreadable means that a blob was sealed under another key or for another
// place, or was altered since. The three cannot be told apart.
const ErrUnreadable = errors.ConstError("it was sealed under another key, or is damaged")

// A blob is a format byte, a nonce, and XChaCha20-Poly1305's output. Random nonces
// of 192 bits do not collide however many blobs one key seals, so controllers that
// share a key need not coordinate.
const (
	format     = 1
	headerSize = 1 + chacha20poly1305.NonceSizeX
	keySize    = 32
	idSize     = 4
)

// Place says where a blob belongs, such as a table and the key of a row. A blob
// that is copied to another place does not open.
type Place []string

func (p Place) appendTo(data []byte) []byte {
	for _, part := range p {
		data = binary.AppendUvarint(data, uint64(len(part)))
		data = append(data, part...)
	}
	return data
}

// bound returns the associated data that ties a blob to its format and place.
func (p Place) bound() []byte {
	const usualSize = 80
	return p.appendTo(append(make([]byte, 0, usualSize), format))
}

// Key seals, opens and hashes. It is safe for concurrent use.
type Key struct {
	secret  []byte
	id      []byte
	aead    cipher.AEAD
	hashKey []byte
}

// NewKey generates a key.
func NewKey() (*Key, error) {
	secret := make([]byte, keySize)
	rand.Read(secret)
	return keyFrom(secret)
}

func keyFrom(secret []byte) (*Key, error) {
	derived, err := hkdf.Expand(sha256.New, secret, "reeve seal and hash keys", 2*keySize)
	if err != nil {
		return nil, errors.Annotate(err, "deriving keys")
	}
	aead, err := chacha20poly1305.NewX(derived[:keySize])
	if err != nil {
		return nil, errors.Annotate(err, "setting up the cipher")
	}
	key := &Key{secret: secret, aead: aead, hashKey: derived[keySize:]}
	key.id = key.Hash("key id", nil)[:idSize]
	return key, nil
}

// String keeps the key out of logs.
func (k *Key) String() string { return "(key)" }

// Seal encrypts data for one place.
func (k *Key) Seal(data []byte, place Place) []byte { return k.AppendSealed(nil, data, place) }

// AppendSealed is Seal that appends the blob.
func (k *Key) AppendSealed(to, data []byte, place Place) []byte {
	to = append(slices.Grow(to, headerSize+len(data)+k.aead.Overhead()), format)
	nonce := to[len(to) : len(to)+chacha20poly1305.NonceSizeX]
	rand.Read(nonce)
	return k.aead.Seal(to[:len(to)+len(nonce)], nonce, data, place.bound())
}

// Open decrypts what Seal made for the same place.
func (k *Key) Open(blob []byte, place Place) ([]byte, error) {
	if len(blob) < headerSize {
		return nil, ErrUnreadable
	}
	if blob[0] != format {
		return nil, errors.NewNotSupported(nil, fmt.Sprintf("it is sealed in format %d, which needs a newer Reeve", blob[0]))
	}
	data, err := k.aead.Open(nil, blob[1:headerSize], blob[headerSize:], place.bound())
	if err != nil {
		return nil, ErrUnreadable
	}
	return data, nil
}

// Hash returns a keyed hash, by which content can be found but not guessed. Each
// domain has hashes of its own.
func (k *Key) Hash(domain string, data []byte) []byte {
	mac := hmac.New(sha256.New, k.hashKey)
	mac.Write(Place{domain}.appendTo(nil))
	mac.Write(data)
	return mac.Sum(nil)
}

var wrappedKey = Place{"data key"}

// Wrap seals another key under this one.
func (k *Key) Wrap(inner *Key) []byte { return k.Seal(inner.secret, wrappedKey) }

// Unwrap returns the key that Wrap sealed.
func (k *Key) Unwrap(wrapped []byte) (*Key, error) {
	secret, err := k.Open(wrapped, wrappedKey)
	if err != nil {
		return nil, err
	}
	return keyFrom(secret)
}
