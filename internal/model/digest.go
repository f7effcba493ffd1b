package model

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// Digest identifies content, so that it can be compared without being kept. A
// digest of a secret helps to guess it, so digests are stored sealed.
type Digest string

// DigestOf returns the digest of a value together with some words. Digests are stored and compared across
// upgrades, so the way in which they are computed must never change.
func DigestOf(v Value, words ...string) Digest {
	text := make([]byte, 0, 512)
	add := func(part string) { text = append(binary.AppendUvarint(text, uint64(len(part))), part...) }
	hash := sha256.New()
	hash.Write(binary.AppendUvarint(text, uint64(v.Data.Len())))
	v.Data.CopyTo(hash)
	for _, path := range v.Sensitive {
		add(path.String())
	}
	add("")
	for _, word := range words {
		add(word)
	}
	hash.Write(text)
	return Digest(hex.EncodeToString(hash.Sum(text[:0])[:16]))
}
