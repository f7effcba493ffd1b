package state

import (
	"bytes"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgtype"
)

func TestArraysAreWrittenAsTheDriverWritesThem(t *testing.T) {
	id, early := uuid.New(), time.Date(1999, time.March, 4, 1, 2, 3, 4000, time.UTC)
	var a array
	for _, c := range []struct {
		element, oid uint32
		write        func()
		want         any
	}{
		{ofBigint, pgtype.Int8ArrayOID, func() { a.bigint(-1); a.null() }, []*int64{new(int64(-1)), nil}},
		{ofBoolean, pgtype.BoolArrayOID, func() { a.boolean(true); a.boolean(false) }, []bool{true, false}},
		{ofBytes, pgtype.ByteaArrayOID, func() { a.bytes([]byte{0, 1}); a.bytes(nil) }, [][]byte{{0, 1}, {}}},
		{ofJSON, pgtype.JSONBArrayOID, func() { addJSON(&a, []int{1}); addJSON[int](&a, nil) }, [][]byte{[]byte("[1]"), nil}},
		{ofText, pgtype.TextArrayOID, func() { a.text("é"); a.text("") }, []string{"é", ""}},
		{ofTime, pgtype.TimestamptzArrayOID, func() { a.time(early); a.time(time.Time{}); a.time(latestTime) }, []time.Time{early, {}, latestTime}},
		{ofUUID, pgtype.UUIDArrayOID, func() { a.uuid(id.String()) }, [][16]byte{id}},
	} {
		a.reset(c.element)
		c.write()
		if want := must(pgtype.NewMap().Encode(c.oid, pgtype.BinaryFormatCode, c.want, nil)); a.err != nil || !bytes.Equal(a.data, want) {
			t.Errorf("%v: got %q (%v), want %q", c.want, a.data, a.err, want)
		}
	}
	if a.uuid("junk"); a.err == nil {
		t.Error("an id that is no UUID was taken")
	}
}
