package pg

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"io"
	"math"
	"strconv"
	"sync"

	"github.com/fxamacker/cbor/v2"
	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/security/seal"
)

// UnsealOptional is UnsealValue that reads NULL as the zero value.
func UnsealOptional[T any](db DB, blob []byte, at seal.Place) (value T, err error) {
	if blob == nil {
		return value, nil
	}
	return UnsealValue[T](db, blob, at)
}

// The first byte of stored data says how the rest is written. A change to the
// model's tags that older data cannot follow takes a new one.
const (
	formatPlain        = 1 // bytes, or a value in JSON
	formatDeflated     = 2
	formatCBOR         = 3 // a value, whose fields have the numbers in their tags, or else their JSON names
	formatDeflatedCBOR = 4

	// Below this size compression saves too little to pay for its time.
	deflateAbove = 8 << 10
)

var deflaters = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only on an unknown level
	return writer
}}

// deflate returns data that starts with formatPlain or formatCBOR in its smaller form.
func deflate(data []byte) []byte {
	if len(data) <= deflateAbove {
		return data
	}
	packed := bytes.NewBuffer([]byte{data[0] + formatDeflated - formatPlain})
	writer := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(writer)
	writer.Reset(packed)
	if _, err := writer.Write(data[1:]); err != nil || writer.Close() != nil || packed.Len() >= len(data) {
		return data
	}
	return packed.Bytes()
}

// Pack puts the byte that names its format in front of data, and compresses it if that pays.
func Pack(data []byte) []byte { return deflate(append([]byte{formatPlain}, data...)) }

// Unpack undoes Pack.
func Unpack(packed []byte) ([]byte, error) {
	if len(packed) > 0 {
		switch packed[0] {
		case formatPlain, formatCBOR:
			return packed[1:], nil
		case formatDeflated, formatDeflatedCBOR:
			return io.ReadAll(flate.NewReader(bytes.NewReader(packed[1:])))
		}
	}
	return nil, errors.NewNotSupported(nil, "it is stored in a format that needs a newer Reeve")
}

// Place names a row of one environment. Sealed data is bound to its place, and cannot be opened at another.
func Place[E ~int64](table string, env E, key string) seal.Place {
	return seal.Place{table, strconv.FormatInt(int64(env), 10), key}
}

// Seal packs data, and encrypts it for one place.
func Seal(db DB, data []byte, at seal.Place) []byte {
	return db.conn().keys.Chain().AppendSealed(nil, Pack(data), at)
}

// Unseal undoes Seal.
func Unseal(db DB, blob []byte, at seal.Place) ([]byte, error) {
	data, _, err := unsealFormat(db, blob, at)
	return data, err
}

func unsealFormat(db DB, blob []byte, at seal.Place) (data []byte, format byte, _ error) {
	packed, err := db.conn().keys.Chain().Open(blob, at)
	if err == nil {
		data, err = Unpack(packed)
	}
	if err != nil {
		return nil, 0, errors.Annotatef(err, "reading the row %q", at)
	}
	return data, packed[0], nil
}

// SealJSON is Seal for a value, which it encodes as JSON.
func SealJSON[T any](db DB, value T, at seal.Place) ([]byte, error) {
	return sealEncoded(db, formatPlain, json.Marshal, value, at)
}

// SealCBOR is SealJSON for the kinds of row that there are many of. CBOR is smaller
// and quicker than JSON, but does not call a type's MarshalJSON.
func SealCBOR[T any](db DB, value *T, at seal.Place) ([]byte, error) {
	return sealEncoded(db, formatCBOR, cborWriter.Marshal, value, at)
}

func sealEncoded(db DB, format byte, encode func(any) ([]byte, error), value any, at seal.Place) ([]byte, error) {
	data, err := encode(value)
	if err != nil {
		return nil, errors.Annotatef(err, "encoding the row %q", at)
	}
	return db.conn().keys.Chain().AppendSealed(nil, deflate(append([]byte{format}, data...)), at), nil
}

// UnsealValue reads what SealJSON or SealCBOR made.
func UnsealValue[T any](db DB, blob []byte, at seal.Place) (value T, err error) {
	data, format, err := unsealFormat(db, blob, at)
	if err != nil {
		return value, err
	}
	if format == formatCBOR || format == formatDeflatedCBOR {
		err = decodeCBOR(data, &value)
	} else {
		err = json.Unmarshal(data, &value)
	}
	return value, errors.Annotatef(err, "decoding the row %q", at)
}

// ScanSealed reads rows of two columns: the key of a Place in a table, and the value that is sealed for that place.
func ScanSealed[T any, E ~int64](db DB, table string, env E) pgx.RowToFunc[T] {
	return func(row pgx.CollectableRow) (value T, err error) {
		var key, sealed []byte
		if err := row.Scan(&key, &sealed); err != nil {
			return value, err
		}
		return UnsealOptional[T](db, sealed, Place(table, env, string(key)))
	}
}

// These fail only on options that are out of range. The readers set no limits
// on size, since they read only what a controller has sealed.
var (
	cborWriter, _        = cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode()
	cborReader, _        = cbor.DecOptions{MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32}.DecMode()
	lenientCBORReader, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
)

// decodeCBOR replaces text that is not UTF-8 as JSON does, since no API could send it on.
func decodeCBOR[T any](data []byte, value *T) error {
	if cborReader.Unmarshal(data, value) == nil {
		return nil
	}
	var odd, zero T
	err := lenientCBORReader.Unmarshal(data, &odd)
	if err == nil {
		data, err = json.Marshal(odd)
	}
	*value = zero
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}
