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

// ID is random. It lasts as long as the journal's file, or until ResetID.
func (j *Journal) ID() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.identity.id
}

// Mark returns the last mark that SetMark was given.
func (j *Journal) Mark() model.Mark {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.identity.mark
}

// SetMark notes the mark of a message, before that message is acted on. The mark goes to disk with the
// next write, and so no later than any intent or erasure that the message leads to.
func (j *Journal) SetMark(mark model.Mark) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if mark != (model.Mark{}) {
		j.identity.mark = mark
	}
}

// ResetID gives the journal a new id and no mark, and keeps its results. It is for a database that has
// gone back in time. That database believes actions to be open which this agent has done and forgotten,
// and it does not send those to a journal with another id.
func (j *Journal) ResetID() error {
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
