package state

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// array is an argument of one dimension, in PostgreSQL's binary form. Most of a commit is
// such arrays, and the driver would allocate for each element and copy all several times.
type array struct {
	data []byte
	err  error // of the first element that could not be added
}

// The header is five words: the dimensions, whether any element is null, the elements'
// type, their number, and the first index. Each element is its length and its bytes.
const (
	hasNullAt, lengthAt = 4, 12
	nullLength          = ^uint32(0)
)

func (a *array) reset(element uint32) {
	a.data, a.err = a.data[:0], nil
	for _, word := range [...]uint32{1, 0, element, 0, 1} {
		a.data = binary.BigEndian.AppendUint32(a.data, word)
	}
}

func (a *array) begin(length uint32) {
	binary.BigEndian.PutUint32(a.data[lengthAt:], binary.BigEndian.Uint32(a.data[lengthAt:])+1)
	a.data = binary.BigEndian.AppendUint32(a.data, length)
}

func (a *array) null() {
	binary.BigEndian.PutUint32(a.data[hasNullAt:], 1)
	a.begin(nullLength)
}

// add adds the element that write appends.
func (a *array) add(write func(to []byte) ([]byte, error)) {
	a.begin(0)
	start := len(a.data)
	data, err := write(a.data)
	if a.err = cmp.Or(a.err, err); err == nil {
		a.data = data
		binary.BigEndian.PutUint32(data[start-4:], uint32(len(data)-start))
	}
}

func (a *array) bytes(data []byte) {
	a.begin(uint32(len(data)))
	a.data = append(a.data, data...)
}

// text takes only what is clean.
func (a *array) text(text string) {
	a.begin(uint32(len(text)))
	a.data = append(a.data, text...)
}

func (a *array) bigint(n int64) {
	a.begin(8)
	a.data = binary.BigEndian.AppendUint64(a.data, uint64(n))
}

func (a *array) boolean(b bool) {
	if a.begin(1); b {
		a.data = append(a.data, 1)
	} else {
		a.data = append(a.data, 0)
	}
}

var postgresEpoch = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func (a *array) time(t time.Time) { a.bigint(clamp(t).UnixMicro() - postgresEpoch.UnixMicro()) }

func (a *array) uuid(text string) {
	id, err := parseID(text)
	a.bytes(id[:])
	a.err = cmp.Or(a.err, err)
}

// addJSON adds a jsonb element, which is null for no items.
func addJSON[T any](a *array, items []T) {
	if len(items) == 0 {
		a.null()
		return
	}
	const jsonbVersion = 1
	a.add(func(to []byte) ([]byte, error) {
		text, err := json.Marshal(items)
		return append(append(to, jsonbVersion), text...), err
	})
}

// The types of elements.
const (
	ofBigint  = pgtype.Int8OID
	ofBoolean = pgtype.BoolOID
	ofBytes   = pgtype.ByteaOID
	ofJSON    = pgtype.JSONBOID
	ofText    = pgtype.TextOID
	ofTime    = pgtype.TimestamptzOID
	ofUUID    = pgtype.UUIDOID
)
