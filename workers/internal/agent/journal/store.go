package journal

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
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
	format = 2
	// settledFormat is that of a file which names no tail, as after a pause or a clean stop.
	settledFormat = 1
	// lockPatience covers a predecessor that was killed a moment ago.
	lockPatience = 500 * time.Millisecond
)

var (
	metaBucket = []byte("meta")
	formatKey  = []byte("format")
	saltKey    = []byte("tail")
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
	if err := meta.Put(formatKey, []byte(strconv.Itoa(settledFormat))); err != nil {
		return err
	}
	return meta.Put(idKey, []byte(rand.Text()))
}

func load(tx *bolt.Tx, path string) (contents, error) {
	meta := tx.Bucket(metaBucket)
	switch found := string(meta.Get(formatKey)); found {
	case strconv.Itoa(settledFormat):
	case strconv.Itoa(format):
		if err := takeInTail(tx, filepath.Dir(path)); err != nil {
			return contents{}, err
		}
	default:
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

// disk is the journal's two files. It belongs to the writer.
type disk struct {
	db   *bolt.DB
	tail tail
	// inTail holds the writes that only the tail has.
	inTail map[model.ActionID]write
	// unsettled says that bbolt's file may name a tail.
	unsettled bool
}

// store makes writes durable. With settle it leaves all in bbolt's file, and otherwise
// it expects more to follow soon.
func (d *disk) store(self identity, writes map[model.ActionID]write, settle bool) error {
	mark, err := json.Marshal(self.mark)
	if err != nil {
		return err
	}
	if !settle && d.tail.add(entryOf(self.id, mark, writes)) {
		maps.Copy(d.inTail, writes)
		return nil
	}
	d.tail.salt = nil // after a failure, nobody knows which one the file names
	var salt []byte
	if !settle && d.tail.prepare(filepath.Dir(d.db.Path())) == nil { // or else bbolt alone will do
		salt, d.unsettled = []byte(rand.Text()), true
	}
	err = d.db.Update(func(tx *bolt.Tx) error {
		for _, writes := range []map[model.ActionID]write{d.inTail, writes} {
			if err := apply(tx, entryOf(self.id, mark, writes)); err != nil {
				return err
			}
		}
		return nameTail(tx.Bucket(metaBucket), salt)
	})
	if err == nil {
		d.tail.salt, d.tail.end, d.inTail, d.unsettled = salt, 0, map[model.ActionID]write{}, salt != nil
	}
	return err
}

// entryOf returns the fields of one commit: the journal's id and mark, and then for each
// write the action's id, its result and its refusal.
func entryOf(id string, mark []byte, writes map[model.ActionID]write) [][]byte {
	fields := append(make([][]byte, 0, 2+3*len(writes)), []byte(id), mark)
	for action, w := range writes {
		fields = append(fields, []byte(action), w.result, w.refusal)
	}
	return fields
}

// apply carries out an entry.
func apply(tx *bolt.Tx, fields [][]byte) error {
	if len(fields)%3 != 2 {
		return errDamaged
	}
	meta, actions, refused := tx.Bucket(metaBucket), tx.Bucket(actionsBucket), tx.Bucket(refusedBucket)
	for w := range slices.Chunk(fields[2:], 3) {
		var err error
		id, result, refusal := w[0], w[1], w[2]
		if result != nil {
			err = actions.Put(id, withChecksum(id, result))
		} else {
			err = actions.Delete(id)
		}
		if err == nil && refusal != nil {
			err = refused.Put(id, refusal)
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(meta.Put(idKey, fields[0]), meta.Put(markKey, fields[1]))
}

// nameTail says which entries count from now on: none, if salt is nil.
func nameTail(meta *bolt.Bucket, salt []byte) error {
	if salt == nil {
		return cmp.Or(meta.Put(formatKey, []byte(strconv.Itoa(settledFormat))), meta.Delete(saltKey))
	}
	return cmp.Or(meta.Put(formatKey, []byte(strconv.Itoa(format))), meta.Put(saltKey, salt))
}

// takeInTail settles a journal whose agent was killed while it was busy.
func takeInTail(tx *bolt.Tx, dir string) error {
	meta := tx.Bucket(metaBucket)
	entries, err := readTail(dir, meta.Get(saltKey))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := apply(tx, entry); err != nil {
			return err
		}
	}
	return nameTail(meta, nil)
}
