package seal

import (
	"encoding/hex"
	"slices"

	"github.com/juju/errors"
)

// Ring is the master keys of a key file, oldest first. It has at least one.
type Ring []*Key

// Wrap seals a key under the newest one.
func (r Ring) Wrap(inner *Key) []byte { return r[len(r)-1].Wrap(inner) }

// Unwrap opens a wrapped key with whichever of the ring's keys wrapped it.
func (r Ring) Unwrap(wrapped []byte) (*Key, error) {
	for _, master := range r {
		if key, err := master.Unwrap(wrapped); !errors.Is(err, ErrUnreadable) {
			return key, err
		}
	}
	return nil, ErrUnreadable
}

// ID names a key, and gives nothing of it away.
func (k *Key) ID() string { return hex.EncodeToString(k.id) }

// IDs returns the id of each key.
func (r Ring) IDs() []string {
	ids := make([]string, len(r))
	for i, key := range r {
		ids[i] = key.ID()
	}
	return ids
}

// Find returns the key with an id, or nil.
func (r Ring) Find(id string) *Key {
	if i := slices.Index(r.IDs(), id); i >= 0 {
		return r[i]
	}
	return nil
}
