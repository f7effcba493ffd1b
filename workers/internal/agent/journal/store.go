package journal

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/juju/errors"
	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

const (
	fileName = "journal.db"
	// lockName is a file of its own, because a compaction replaces the journal's.
	lockName = "journal.lock"
	// format rises whenever an older agent would misread the file.
	format = "2"
	// lockTimeout covers a predecessor that was killed a moment ago.
	lockTimeout = 500 * time.Millisecond
)

var boltOptions = &bolt.Options{Timeout: lockTimeout, NoFreelistSync: true, FreelistType: bolt.FreelistMapType}

var (
	metaBucket = []byte("meta")
	formatKey  = []byte("format")
	idKey      = []byte("id")
	// actionsBucket maps an action's id to the sealed model.Result to report for it. An
	// intent is such a result, so a crash needs no recovery beyond reading them.
	actionsBucket = []byte("actions")
)

// write is the next state of one action on disk. With neither field it is erased.
type write struct {
	result  []byte
	refusal []byte
}

// contents is what a journal held when it was opened.
type contents struct {
	identity identity
	results  []*record
	refused  []model.ActionID
}

// store is the journal's file. Once it is open, only the journal's writer uses it.
type store struct {
	path string
	key  *seal.Key
	lock *flock.Flock
	db   *bolt.DB
	// holdsErased says that free pages of the file may still hold records that were erased.
	holdsErased bool
	// nameSynced says that the folder's entry for the file is on disk. Until then, no write to the file is
	// durable.
	nameSynced bool
}

func openStore(dir string, key *seal.Key) (*store, contents, error) {
	s := &store{path: filepath.Join(dir, fileName), key: key, lock: flock.New(filepath.Join(dir, lockName))}
	held, err := s.open()
	if err == nil {
		return s, held, nil
	}
	_ = s.close() // the first error is the one to tell
	switch {
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, bolterrors.ErrTimeout):
		err = errors.NewAlreadyExists(nil, fmt.Sprintf("another agent is running on %s; stop it, or give this one a data folder of its own", dir))
	case !errors.Is(err, errors.NotSupported):
		err = errors.Annotatef(withRemedy(err), "opening the agent's journal %s", s.path)
	}
	return nil, contents{}, err
}

func (s *store) open() (held contents, err error) {
	defer func() {
		if damage := recover(); damage != nil { // as bbolt does on a bad page
			err = errors.Annotatef(errDamaged, "%v", damage)
		}
	}()
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return held, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	if _, err := s.lock.TryLockContext(ctx, lockTimeout/20); err != nil {
		return held, err
	}
	if s.db, err = openChecked(s.path, boltOptions); err != nil {
		return held, err
	}
	if err := os.Chmod(s.path, 0o600); err != nil { // a copy may have lost its mode
		return held, err
	}
	err = s.update(func(tx *bolt.Tx) (err error) {
		if err := s.bringUpToDate(tx); err != nil {
			return err
		}
		held, err = s.load(tx)
		return err
	})
	return held, err
}

func (s *store) close() (err error) {
	if s.db != nil {
		err = s.db.Close()
	}
	return cmp.Or(err, s.lock.Close())
}

func (s *store) update(change func(*bolt.Tx) error) error {
	if !s.nameSynced {
		if err := atomicfile.SyncFolder(filepath.Dir(s.path)); err != nil {
			return err
		}
		s.nameSynced = true
	}
	return s.db.Update(change)
}

// bringUpToDate gives a new or an older file today's format.
func (s *store) bringUpToDate(tx *bolt.Tx) error {
	if tx.Bucket(metaBucket) == nil {
		return create(tx)
	}
	s.holdsErased = true // its last process may have been killed
	switch found := string(tx.Bucket(metaBucket).Get(formatKey)); found {
	case format:
		return nil
	case plainFormat:
		return s.sealPlainRecords(tx)
	default:
		return errors.NewNotSupported(nil, fmt.Sprintf(
			"the journal %s has format %s, and this agent reads format %s; run the newer agent that wrote it", s.path, found, format))
	}
}

func create(tx *bolt.Tx) error {
	for _, name := range [][]byte{metaBucket, actionsBucket} {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	meta := tx.Bucket(metaBucket)
	return cmp.Or(meta.Put(formatKey, []byte(format)), meta.Put(idKey, []byte(rand.Text())))
}

func (s *store) load(tx *bolt.Tx) (held contents, err error) {
	if held.identity, err = loadIdentity(tx.Bucket(metaBucket)); err != nil {
		return held, err
	}
	if held.refused, err = s.listRefused(); err != nil {
		return held, err
	}
	err = tx.Bucket(actionsBucket).ForEach(func(id, sealed []byte) error {
		// This also finds a record that changed on disk, which would be committed as the state of a real object.
		data, err := s.key.Open(sealed, placeOf(id))
		if err != nil {
			return errors.Annotatef(seal.ErrUnreadable, "the record of action %.64q", id)
		}
		r := &record{size: len(data)}
		held.results = append(held.results, r)
		return errors.Annotatef(json.Unmarshal(data, &r.result), "the record of action %s", id)
	})
	return held, err
}

func (s *store) put(tx *bolt.Tx, id, result []byte) error {
	return tx.Bucket(actionsBucket).Put(id, s.key.Seal(result, placeOf(id)))
}

func placeOf(id []byte) seal.Place { return seal.Place{"journal", string(actionsBucket), string(id)} }

func (s *store) save(self identity, writes map[model.ActionID]write) error {
	s.holdsErased = true
	return s.update(func(tx *bolt.Tx) error {
		for action, w := range writes {
			var err error
			if w.result != nil {
				err = s.put(tx, []byte(action), w.result)
			} else {
				err = tx.Bucket(actionsBucket).Delete([]byte(action))
			}
			if err == nil && w.refusal != nil {
				err = s.saveRefusal(action, w.refusal)
			}
			if err != nil {
				return err
			}
		}
		return self.store(tx.Bucket(metaBucket))
	})
}
