package journal

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"runtime/debug"

	"github.com/juju/errors"
	bolt "go.etcd.io/bbolt"
)

const errDamaged = errors.ConstError("the file is damaged")

// bbolt has checksums only for its own two headers. A result that changed on disk would
// be committed as the state of a real object.
func checksum(id, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(id), crc32.IEEETable, data)
}

func withChecksum(id, data []byte) []byte {
	return append(binary.BigEndian.AppendUint32(make([]byte, 0, crc32.Size+len(data)), checksum(id, data)), data...)
}

func withoutChecksum(id, stored []byte) ([]byte, error) {
	if len(stored) < crc32.Size || binary.BigEndian.Uint32(stored) != checksum(id, stored[crc32.Size:]) {
		return nil, errors.Annotatef(errDamaged, "the record of action %.64q", id)
	}
	return stored[crc32.Size:], nil
}

// openSound is bolt.Open for a file that may be damaged. To open one for writing, bbolt
// walks it in a goroutine of its own, whose panic nothing could catch. So this one walks it first.
func openSound(path string, options *bolt.Options) (*bolt.DB, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		if err := inspect(path, options); err != nil {
			return nil, err
		}
	}
	return bolt.Open(path, 0o600, options)
}

func inspect(path string, options *bolt.Options) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // the file is mapped, and an offset may lead out of it
	defer func() {
		if damage := recover(); damage != nil {
			err = errors.Annotatef(errDamaged, "%v", damage)
		}
	}()
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: options.Timeout, ReadOnly: true})
	if err != nil {
		return err
	}
	defer db.Close()
	return db.View(func(tx *bolt.Tx) error {
		if info, err := os.Stat(path); err != nil || info.Size() < tx.Size() {
			return errors.Annotate(errDamaged, "it is cut short")
		}
		return inspectBucket(tx.Cursor().Bucket(), tx.Size(), true)
	})
}

// inspectBucket reads every byte of a bucket, and checks that its keys are in order and can be found.
func inspectBucket(bucket *bolt.Bucket, size int64, root bool) error {
	var last []byte
	cursor := bucket.Cursor()
	for key, value := cursor.First(); key != nil; key, value = cursor.Next() {
		if found, _ := bucket.Cursor().Seek(key); int64(len(key)+len(value)) > size || bytes.Compare(last, key) >= 0 || !bytes.Equal(found, key) {
			return errDamaged
		}
		last = key
		checksum(key, value)
		if inner := bucket.Bucket(key); inner != nil != root { // the root holds buckets, and they hold none
			return errDamaged
		} else if root {
			if err := inspectBucket(inner, size, false); err != nil {
				return err
			}
		}
	}
	if stats := bucket.Stats(); int64(stats.BranchAlloc+stats.LeafAlloc) > size {
		return errDamaged
	}
	return nil
}
