package pg

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// Clean replaces what PostgreSQL refuses in text: NUL and invalid UTF-8.
func Clean[S ~string](text S) string {
	return strings.ReplaceAll(strings.ToValidUTF8(string(text), "\uFFFD"), "\x00", "\uFFFD")
}

// Clip is Clean that also cuts the text short enough for a column with an index.
func Clip(text string) string {
	const longest = 1024
	return Clean(text[:min(len(text), longest)])
}

var latestTime = time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)

// Clamp brings a time into the range that both JSON and PostgreSQL can hold. An agent's clock may be anywhere.
func Clamp(t time.Time) time.Time {
	switch {
	case t.Before(time.Time{}):
		return time.Time{}
	case t.After(latestTime):
		return latestTime
	}
	return t.UTC()
}

// ParseID parses a UUID. It accepts only lower case with hyphens, which is how the id will be read back.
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

// KeyPrefix returns the start of the sort key of every address that starts with
// a text. It puts the count of digits before each index, so that [2] sorts
// before [10]. The result never holds the byte 0xff.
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
