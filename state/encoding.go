package state

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/seal"
)

// The first byte of stored data says how the rest is written. A change to the
// model's JSON that older data cannot follow takes a new one.
const (
	formatPlain    = 1
	formatDeflated = 2

	// Below this size compression saves too little to pay for its time.
	deflateAbove = 8 << 10
)

var deflaters = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only on an unknown level
	return writer
}}

func pack(data []byte) []byte {
	if len(data) > deflateAbove {
		packed := bytes.NewBuffer([]byte{formatDeflated})
		writer := deflaters.Get().(*flate.Writer)
		defer deflaters.Put(writer)
		writer.Reset(packed)
		if _, err := writer.Write(data); err == nil && writer.Close() == nil && packed.Len() < len(data) {
			return packed.Bytes()
		}
	}
	return append([]byte{formatPlain}, data...)
}

func unpack(packed []byte) ([]byte, error) {
	switch {
	case len(packed) > 0 && packed[0] == formatPlain:
		return packed[1:], nil
	case len(packed) > 0 && packed[0] == formatDeflated:
		return io.ReadAll(flate.NewReader(bytes.NewReader(packed[1:])))
	}
	return nil, errors.NewNotSupported(nil, "it is stored in a format that needs a newer Reeve")
}

// place names a row of one environment.
func place(table string, env EnvironmentID, key string) seal.Place {
	return seal.Place{table, strconv.FormatInt(int64(env), 10), key}
}

func (db *DB) seal(data []byte, at seal.Place) []byte { return db.key.Seal(pack(data), at) }

func (db *DB) unseal(blob []byte, at seal.Place) ([]byte, error) {
	data, err := db.key.Open(blob, at)
	if err == nil {
		data, err = unpack(data)
	}
	if err != nil {
		return nil, errors.Annotatef(err, "reading the row %q", at)
	}
	return data, nil
}

// encodings spares each small row two copies.
var encodings = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func sealJSON[T any](db *DB, value T, at seal.Place) ([]byte, error) {
	buffer := encodings.Get().(*bytes.Buffer)
	buffer.Reset()
	buffer.WriteByte(formatPlain)
	if err := json.NewEncoder(buffer).Encode(value); err != nil {
		return nil, errors.Annotatef(err, "encoding the row %q", at)
	}
	if buffer.Len() > deflateAbove {
		return db.seal(buffer.Bytes()[1:], at), nil
	}
	defer encodings.Put(buffer)
	return db.key.Seal(buffer.Bytes(), at), nil
}

func unsealJSON[T any](db *DB, blob []byte, at seal.Place) (value T, err error) {
	data, err := db.unseal(blob, at)
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return value, errors.Annotatef(err, "decoding the row %q", at)
	}
	return value, nil
}

// clean replaces what PostgreSQL refuses in text: NUL and invalid UTF-8.
func clean[S ~string](text S) string {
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

// idBytes is parseID for an array that is quick to send.
func idBytes[S ~string](id S) ([]byte, error) {
	parsed, err := parseID(id)
	return parsed[:], err
}
