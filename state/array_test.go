package state

import (
	"bytes"
	"testing"

	"github.com/jackc/pgx/v5/pgtype"
)

func TestArraysAreWrittenAsTheDriverWritesThem(t *testing.T) {
	plain, quick := pgtype.NewMap(), pgtype.NewMap()
	registerArrays(quick)
	for _, oid := range []uint32{pgtype.ByteaArrayOID, pgtype.JSONBArrayOID, pgtype.TextArrayOID} {
		values := []any{[][]byte(nil), [][]byte{}, [][]byte{[]byte(`"é"`), nil, {}}}
		if oid != pgtype.ByteaArrayOID {
			values = append(values, []string(nil), []string{}, []string{"[1]", ""})
		}
		for _, value := range values {
			want, wantErr := plain.Encode(oid, pgtype.BinaryFormatCode, value, []byte("before"))
			got, err := quick.Encode(oid, pgtype.BinaryFormatCode, value, []byte("before"))
			if err != nil || wantErr != nil || !bytes.Equal(got, want) {
				t.Errorf("%#v as type %d: got %q (%v), want %q (%v)", value, oid, got, err, want, wantErr)
			}
		}
	}
}
