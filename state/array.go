package state

import (
	"encoding/binary"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"
)

// registerArrays makes a connection quick to send the arrays that hold most of a commit.
// The driver's own way grows its buffer by steps, and allocates for each element.
func registerArrays(types *pgtype.Map) {
	for _, oid := range []uint32{pgtype.ByteaArrayOID, pgtype.JSONBArrayOID, pgtype.TextArrayOID, pgtype.UUIDArrayOID} {
		if known, ok := types.TypeForOID(oid); ok {
			if codec, ok := known.Codec.(*pgtype.ArrayCodec); ok {
				types.RegisterType(&pgtype.Type{Name: known.Name, OID: oid, Codec: arrayCodec{codec}})
			}
		}
	}
}

type arrayCodec struct{ *pgtype.ArrayCodec }

func (c arrayCodec) PlanEncode(m *pgtype.Map, oid uint32, format int16, value any) pgtype.EncodePlan {
	_, isBytes := value.([][]byte) // a UUID may also be given as its text
	if format == pgtype.BinaryFormatCode && (oid != pgtype.UUIDArrayOID || isBytes) {
		switch value.(type) {
		case [][]byte:
			return arrayPlan[[]byte]{c.ElementType.OID, func(element []byte) bool { return element == nil }}
		case []string:
			return arrayPlan[string]{c.ElementType.OID, func(string) bool { return false }}
		}
	}
	return c.ArrayCodec.PlanEncode(m, oid, format, value)
}

// arrayPlan writes an array of one dimension in PostgreSQL's binary form.
type arrayPlan[E string | []byte] struct {
	element uint32
	isNull  func(E) bool
}

func (p arrayPlan[E]) Encode(value any, buf []byte) ([]byte, error) {
	elements := value.([]E)
	if elements == nil {
		return nil, nil
	}
	var prefix string
	if p.element == pgtype.JSONBOID {
		prefix = "\x01" // its version
	}
	const null, headerSize = ^uint32(0), 20
	size, hasNull := headerSize, uint32(0)
	for _, element := range elements {
		if size += 4 + len(prefix) + len(element); p.isNull(element) {
			hasNull = 1
		}
	}
	buf = slices.Grow(buf, size)
	const dimensions, firstIndex = 1, 1
	for _, word := range []uint32{dimensions, hasNull, p.element, uint32(len(elements)), firstIndex} {
		buf = binary.BigEndian.AppendUint32(buf, word)
	}
	for _, element := range elements {
		if p.isNull(element) {
			buf = binary.BigEndian.AppendUint32(buf, null)
			continue
		}
		buf = binary.BigEndian.AppendUint32(buf, uint32(len(prefix)+len(element)))
		buf = append(append(buf, prefix...), element...)
	}
	return buf, nil
}
