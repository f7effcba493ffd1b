package journal

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/juju/errors"
	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/reeve/reeve/internal/atomicfile"
	"github.com/reeve/reeve/internal/model"
)

const (
	fileName = "journal.db"
	// format rises whenever an older agent would misread the file.
	format = 1
	// lockPatience covers a predecessor that was killed a moment ago.
	lockPatience = 500 * time.Millisecond
)

var (
	metaBucket = []byte("meta")
	formatKey  = []byte("format")
	idKey      = []byte("id")
	// actionsBucket maps an action's id to a checksum and the model.Result to report for it. An
	// intent is such a result, so a crash needs no recovery beyond reading them.
	actionsBucket = []byte("actions")
	// refusedBucket maps an action's id to a refusal.
	refusedBucket = []byte("refused")
)

// refusal keeps a result that may be the only record of a real object.
type refusal struct {
	Reason string       `json:"reason"`
	Result model.Result `json:"result"`
}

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

func openStore(dir string) (db *bolt.DB, held contents, err error) {
	path := filepath.Join(dir, fileName)
	defer func() {
		if damage := recover(); damage != nil { // as bbolt does on a bad page
			err = errors.Errorf("%v", damage)
		}
		if err == nil {
			return
		}
		if db != nil {
			db.Close()
		}
		if !errors.Is(err, errors.AlreadyExists) && !errors.Is(err, errors.NotSupported) {
			err = errors.Annotatef(err, "opening the agent's journal %s", path)
		}
	}()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, held, err
	}
	db, err = openSound(path, &bolt.Options{Timeout: lockPatience, NoFreelistSync: true, FreelistType: bolt.FreelistMapType})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, held, errors.NewAlreadyExists(nil, fmt.Sprintf(
			"another agent is running on %s; stop it, or give this one a data folder of its own", dir))
	} else if err != nil {
		return nil, held, err
	}
	err = db.Update(func(tx *bolt.Tx) (err error) {
		if tx.Bucket(metaBucket) == nil {
			if err := create(tx); err != nil {
				return err
			}
		}
		held, err = load(tx, path)
		return err
	})
	if err == nil {
		err = os.Chmod(path, 0o600) // results hold secrets, and a copy may have lost its mode
	}
	if err == nil {
		err = atomicfile.SyncFolder(dir)
	}
	return db, held, err
}

func create(tx *bolt.Tx) error {
	for _, name := range [][]byte{metaBucket, actionsBucket, refusedBucket} {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	meta := tx.Bucket(metaBucket)
	if err := meta.Put(formatKey, []byte(strconv.Itoa(format))); err != nil {
		return err
	}
	return meta.Put(idKey, []byte(rand.Text()))
}

func load(tx *bolt.Tx, path string) (contents, error) {
	meta := tx.Bucket(metaBucket)
	if found := string(meta.Get(formatKey)); found != strconv.Itoa(format) {
		return contents{}, errors.NewNotSupported(nil, fmt.Sprintf(
			"the journal %s has format %s, and this agent reads format %d; run the newer agent that wrote it", path, found, format))
	}
	self, err := loadIdentity(meta)
	if err != nil {
		return contents{}, err
	}
	held := contents{identity: self}
	err = tx.Bucket(actionsBucket).ForEach(func(id, data []byte) error {
		data, err := withoutChecksum(id, data)
		if err != nil {
			return err
		}
		r := &record{size: len(data)}
		held.results = append(held.results, r)
		return errors.Annotatef(json.Unmarshal(data, &r.result), "the record of action %s", id)
	})
	if err != nil {
		return contents{}, err
	}
	err = tx.Bucket(refusedBucket).ForEach(func(id, _ []byte) error {
		held.refused = append(held.refused, model.ActionID(id))
		return nil
	})
	return held, err
}

func store(db *bolt.DB, self identity, writes map[model.ActionID]write) error {
	return db.Update(func(tx *bolt.Tx) error {
		actions, refused := tx.Bucket(actionsBucket), tx.Bucket(refusedBucket)
		for id, w := range writes {
			var err error
			if w.result != nil {
				err = actions.Put([]byte(id), withChecksum([]byte(id), w.result))
			} else {
				err = actions.Delete([]byte(id))
			}
			if err == nil && w.refusal != nil {
				err = refused.Put([]byte(id), w.refusal)
			}
			if err != nil {
				return err
			}
		}
		return self.store(tx.Bucket(metaBucket))
	})
}
