package journal

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"runtime/debug"
	"syscall"

	"github.com/juju/errors"
	bolt "go.etcd.io/bbolt"

	"github.com/reeve/reeve/internal/security/seal"
)

const errDamaged = errors.ConstError("the file is damaged")

// withRemedy adds advice to the error of a journal that cannot be read. A system error, such as a full
// disk, needs none.
func withRemedy(err error) error {
	const startAnew = "move the journal aside, and start the agent again: it keeps its name, " +
		"its open actions run again, and the creates among them become uncertain"
	switch {
	case errors.HasType[syscall.Errno](err):
		return err
	case errors.Is(err, seal.ErrUnreadable):
		return fmt.Errorf("%w. Put the agent's key back, or name its file with --seal-key-file. Failing that, %s", err, startAnew)
	}
	return fmt.Errorf("%w. To go on, %s", err, startAnew)
}

// openChecked is bolt.Open for a file that may be damaged. When bbolt opens a file for writing, it walks
// it in a goroutine of its own, whose panic nothing could catch. So the file is first walked here,
// read-only.
func openChecked(path string, options *bolt.Options) (*bolt.DB, error) {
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
		found, _ := bucket.Cursor().Seek(key)
		tooLarge := int64(len(key)+len(value)) > size
		if tooLarge || bytes.Compare(last, key) >= 0 || !bytes.Equal(found, key) {
			return errDamaged
		}
		last = key
		crc32.ChecksumIEEE(value)                              // which faults if the value lies outside the file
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
