package pg

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// Clean replaces what PostgreSQL refuses in text: NUL and invalid UTF-8.
func Clean[S ~string](text S) string {
	if utf8.ValidString(string(text)) && strings.IndexByte(string(text), 0) < 0 {
		return string(text)
	}
	return strings.ReplaceAll(strings.ToValidUTF8(string(text), "\uFFFD"), "\x00", "\uFFFD")
}

// Clip is clean for a column with an index, which bounds its length.
func Clip(text string) string {
	const longest = 1024
	return Clean(text[:min(len(text), longest)])
}

var latestTime = time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)

// Clamp brings a time from any clock into the range that JSON and PostgreSQL share.
func Clamp(t time.Time) time.Time {
	switch {
	case t.Before(time.Time{}):
		return time.Time{}
	case t.After(latestTime):
		return latestTime
	}
	return t.UTC()
}

// ParseID accepts only the one spelling in which an id is read back.
func ParseID[S ~string](id S) ([16]byte, error) {
	parsed, err := uuid.Parse(string(id))
	if err != nil || len(id) != 36 || strings.ToLower(string(id)) != string(id) {
		return [16]byte{}, errors.NewNotValid(nil, fmt.Sprintf("the id %q is not a UUID in lower case", id))
	}
	return parsed, nil
}

// sortKeyLimit keeps a key well within what an index takes.
const sortKeyLimit = 768

// SortKey returns bytes that sort as Address.Compare does, as far as sortKeyLimit,
// and that no other address has.
func SortKey(address model.Address) []byte {
	key := KeyPrefix(Clean(address))
	if len(key) == sortKeyLimit {
		sum := sha256.Sum256([]byte(Clean(address)))
		key = hex.AppendEncode(key, sum[:16])
	}
	return key
}

// KeyPrefix puts the count of its digits before each index, so that shorter
// numbers come first. It never holds the byte 0xff.
func KeyPrefix(text string) []byte {
	key := make([]byte, 0, len(text)+4)
	for i := 0; i < len(text) && len(key) < sortKeyLimit; i++ {
		key = append(key, text[i])
		if text[i] == '[' {
			rest := text[i+1:]
			key = append(key, byte(min(len(rest)-len(strings.TrimLeft(rest, "0123456789")), 0xfe)))
		}
	}
	return key[:min(len(key), sortKeyLimit)]
}
