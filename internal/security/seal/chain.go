package seal

import (
	"bytes"
	"slices"
)

// A chain's first key makes the plain blobs of Key.Seal. A later key puts one of these format bytes and
// its id before such a blob, so that the blobs which are not under that key yet can be found.
const (
	// formatNamed is followed by the key's id and a blob of Key.Seal.
	formatNamed = 2
	// formatResealed is followed by the key's id, and a blob whose content is another key's whole blob.
	// That way a blob can be put under a new key by code that does not know its Place.
	formatResealed = 3

	// PrefixSize is the length of what Chain.Prefixes returns.
	PrefixSize = 1 + idSize
)

var (
	resealedPlace = Place{"resealed"}
	chainPlace    = Place{"data keys"}
)

// Chain is all the data keys that a database has had. One of them seals, and any may open.
// It never changes, and so is safe for concurrent use.
type Chain struct {
	keys    []*Key // oldest first
	current *Key
}

// OpenChain returns the chain that Chain.Export gave while current was the key that seals.
// With nil, the chain has only that key.
func OpenChain(current *Key, exported []byte) (Chain, error) {
	if exported == nil {
		return Chain{[]*Key{current}, current}, nil
	}
	secrets, err := current.Open(exported, chainPlace)
	if err != nil {
		return Chain{}, err
	}
	chain := Chain{current: current}
	for secret := range slices.Chunk(secrets, keySize) {
		key, err := keyFrom(secret)
		if err != nil {
			return Chain{}, err
		}
		chain.keys = append(chain.keys, key)
	}
	return chain, nil
}

// Export returns all keys, sealed under the current one.
func (c Chain) Export() []byte {
	var secrets []byte
	for _, key := range c.keys {
		secrets = append(secrets, key.secret...)
	}
	return c.current.Seal(secrets, chainPlace)
}

// Keys returns the keys, oldest first. The caller must not change the slice.
func (c Chain) Keys() []*Key { return c.keys }

// Current returns the key that seals.
func (c Chain) Current() *Key { return c.current }

// Opening returns a chain that also opens what some more keys have sealed.
func (c Chain) Opening(keys ...*Key) Chain {
	for _, key := range keys {
		if c.find(key.id) == nil {
			c.keys = append(slices.Clip(c.keys), key)
		}
	}
	return c
}

// Sealing returns a chain that seals under a new key.
func (c Chain) Sealing(key *Key) Chain {
	c = c.Opening(key)
	c.current = key
	return c
}

func (c Chain) find(id []byte) *Key {
	for _, key := range c.keys {
		if bytes.Equal(key.id, id) {
			return key
		}
	}
	return nil
}

// AppendSealed is Key.AppendSealed under the current key.
func (c Chain) AppendSealed(to, data []byte, place Place) []byte {
	if !bytes.Equal(c.current.id, c.keys[0].id) {
		to = append(append(to, formatNamed), c.current.id...)
	}
	return c.current.AppendSealed(to, data, place)
}

// Open decrypts what any of the keys has sealed for the same place.
func (c Chain) Open(blob []byte, place Place) ([]byte, error) {
	blob = c.peel(blob)
	if len(blob) < PrefixSize || blob[0] != formatNamed && blob[0] != formatResealed {
		return c.keys[0].Open(blob, place)
	}
	if key := c.find(blob[1:PrefixSize]); key != nil {
		return key.Open(blob[PrefixSize:], place)
	}
	return nil, ErrUnreadable
}

// peel removes the layers that Reseal added, as far as the chain's keys open them.
func (c Chain) peel(blob []byte) []byte {
	for len(blob) >= PrefixSize && blob[0] == formatResealed {
		key := c.find(blob[1:PrefixSize])
		if key == nil {
			break
		}
		inner, err := key.Open(blob[PrefixSize:], resealedPlace)
		if err != nil {
			break
		}
		blob = inner
	}
	return blob
}

// Reseal returns a blob with the same content and place, which can be opened only with the current key.
func (c Chain) Reseal(blob []byte) []byte {
	return c.current.AppendSealed(append([]byte{formatResealed}, c.current.id...), c.peel(blob), resealedPlace)
}

// Prefixes returns the ways in which a blob under the current key starts, unless that is the first key.
func (c Chain) Prefixes() [][]byte {
	return [][]byte{append([]byte{formatNamed}, c.current.id...), append([]byte{formatResealed}, c.current.id...)}
}
