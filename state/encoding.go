package state

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/juju/errors"
)

// clean replaces what PostgreSQL refuses in text: NUL and invalid UTF-8.
func clean[S ~string](text S) string {
	if utf8.ValidString(string(text)) && strings.IndexByte(string(text), 0) < 0 {
		return string(text)
	}
	return strings.ReplaceAll(strings.ToValidUTF8(string(text), "\uFFFD"), "\x00", "\uFFFD")
}

// clip is clean for a column with an index, which bounds its length.
func clip(text string) string {
	const longest = 1024
	return clean(text[:min(len(text), longest)])
}

var latestTime = time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)

// clamp brings a time from any clock into the range that JSON and PostgreSQL share.
func clamp(t time.Time) time.Time {
	switch {
	case t.Before(time.Time{}):
		return time.Time{}
	case t.After(latestTime):
		return latestTime
	}
	return t.UTC()
}

// parseID accepts only the one spelling in which an id is read back.
func parseID[S ~string](id S) ([16]byte, error) {
	parsed, err := uuid.Parse(string(id))
	if err != nil || len(id) != 36 || strings.ToLower(string(id)) != string(id) {
		return [16]byte{}, errors.NewNotValid(nil, fmt.Sprintf("the id %q is not a UUID in lower case", id))
	}
	return parsed, nil
}
