package seal

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/atomicfile"
)

// A key file is text with a key on each line, so that it survives a secret store or a
// paste. Other lines are passed over: comments, and what a crash left of an addition.
const keyFilePrefix = "reeve-key-1:"

func (k *Key) line() string {
	return fmt.Sprintf("%s%s # id %s\n", keyFilePrefix, base64.StdEncoding.EncodeToString(k.secret), k.ID())
}

// LoadKeyFile reads a key file. The error is errors.NotFound if there is none, and
// errors.NotValid if it holds no key.
func LoadKeyFile(path string) (Ring, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.NewNotFound(nil, fmt.Sprintf("the key file %s does not exist", path))
	} else if err != nil {
		return nil, errors.Annotate(err, "reading the key file")
	}
	var ring Ring
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		line, _, _ = strings.Cut(line, "#")
		encoded, ok := strings.CutPrefix(strings.TrimSpace(line), keyFilePrefix)
		secret, err := base64.StdEncoding.DecodeString(encoded)
		if !ok || err != nil || len(secret) != keySize {
			continue
		}
		key, err := keyFrom(secret)
		if err != nil {
			return nil, err
		}
		ring = append(ring, key)
	}
	if len(ring) == 0 {
		return nil, errors.NewNotValid(nil, fmt.Sprintf(
			"%s is not a key file, which holds %s and then %d bytes in base64", path, keyFilePrefix, keySize))
	}
	return ring, nil
}

// EnsureKeyFile reads a key file, first creating it with mode 0600 if there is
// none. The file appears whole, is on disk before this returns, and is never
// replaced: processes that race all get the same key.
func EnsureKeyFile(path string) (Ring, error) {
	ring, err := LoadKeyFile(path)
	if !errors.Is(err, errors.NotFound) {
		return ring, err
	}
	key, err := NewKey()
	if err != nil {
		return nil, err
	}
	if err := createFile(path, key.line()); err != nil {
		return nil, errors.Annotatef(err, "creating the key file %s", path)
	}
	return LoadKeyFile(path)
}

// AddKey appends a new key to a key file, and returns it once it is on disk. Appending
// loses no key to a crash or to another writer, and keeps the file's owner, mode and links.
func AddKey(path string) (*Key, error) {
	if _, err := LoadKeyFile(path); err != nil {
		return nil, err
	}
	key, err := NewKey()
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		_, err = file.WriteString("\n" + key.line()) // the last line may not have been ended
		err = cmp.Or(err, file.Sync(), file.Close())
	}
	if err != nil {
		return nil, errors.Annotate(err, "adding a key")
	}
	return key, nil
}

// createFile writes a file atomically, unless it exists already.
func createFile(path, content string) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	temporary, err := os.CreateTemp(dir, ".key-*")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.WriteString(content)
	if err := cmp.Or(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link does not replace its target.
	if err := os.Link(temporary.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return atomicfile.SyncFolder(dir)
}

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
