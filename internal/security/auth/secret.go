package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
)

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
