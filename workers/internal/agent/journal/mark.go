package journal

import (
	"crypto/rand"
	"encoding/json"

	"github.com/juju/errors"
	bolt "go.etcd.io/bbolt"

	"github.com/reeve/reeve/internal/model"
)

// identity is what the journal tells a controller of itself.
type identity struct {
	id   string
	mark model.Mark
}

var markKey = []byte("mark")

func loadIdentity(meta *bolt.Bucket) (identity, error) {
	held := identity{id: string(meta.Get(idKey))}
	if data := meta.Get(markKey); data != nil {
		return held, errors.Annotate(json.Unmarshal(data, &held.mark), "its mark")
	}
	return held, nil
}

func (i identity) store(meta *bolt.Bucket) error {
	data, err := json.Marshal(i.mark)
	if err == nil {
		err = meta.Put(markKey, data)
	}
	if err == nil {
		err = meta.Put(idKey, []byte(i.id))
	}
	return err
}

// ID is random. It lasts as long as the journal's file, or until BeginAnew.
func (j *Journal) ID() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.identity.id
}

// Mark returns the last that was seen.
func (j *Journal) Mark() model.Mark {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.identity.mark
}

// See notes the mark of a message, before that is acted on. It goes to disk with the next
// write, so no later than an intent or an erasure that the message leads to.
func (j *Journal) See(mark model.Mark) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if mark != (model.Mark{}) {
		j.identity.mark = mark
	}
}

// BeginAnew gives the journal a new id and no mark, and keeps its results. A database that
// went back in time takes actions for open that this journal has done and forgotten; under
// a new id it is not sent those again.
func (j *Journal) BeginAnew() error {
	j.mu.Lock()
	before, b := j.identity, j.next
	if b != nil {
		j.identity, b.needed = identity{id: rand.Text()}, true
	}
	j.mu.Unlock()
	err := j.await(b)
	if err != nil {
		j.mu.Lock()
		j.identity = before
		j.mu.Unlock()
	}
	return err
}
