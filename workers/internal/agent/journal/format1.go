package journal

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"

	"github.com/juju/errors"
	bolt "go.etcd.io/bbolt"

	"github.com/reeve/reeve/internal/model"
)

// plainFormat is the format whose records were not sealed. A result began with a checksum instead.
const plainFormat = "1"

// refusedBucket is where that format kept the refusals.
var refusedBucket = []byte("refused")

// sealPlainRecords converts a file of the plainFormat. The compaction that follows every
// start then removes the pages that held the plain text.
func (s *store) sealPlainRecords(tx *bolt.Tx) error {
	results := map[string][]byte{} // a bucket must not change while it is walked
	err := tx.Bucket(actionsBucket).ForEach(func(id, stored []byte) (err error) {
		results[string(id)], err = withoutChecksum(id, stored)
		return err
	})
	for id, result := range results {
		err = cmp.Or(err, s.put(tx, []byte(id), result))
	}
	if err == nil {
		err = tx.Bucket(refusedBucket).ForEach(func(id, data []byte) error { return s.saveRefusal(model.ActionID(id), data) })
	}
	if err != nil {
		return err
	}
	return cmp.Or(tx.DeleteBucket(refusedBucket), tx.Bucket(metaBucket).Put(formatKey, []byte(format)))
}

func withoutChecksum(id, stored []byte) ([]byte, error) {
	if len(stored) < crc32.Size ||
		binary.BigEndian.Uint32(stored) != crc32.Update(crc32.ChecksumIEEE(id), crc32.IEEETable, stored[crc32.Size:]) {
		return nil, errors.Annotatef(errDamaged, "the record of action %.64q", id)
	}
	return stored[crc32.Size:], nil
}
