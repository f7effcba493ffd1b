package modules

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"strings"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

// cache keeps each package in one file, which is replaced atomically, so commands
// share it without a lock. It only saves time: no fault in it fails a fetch.
type cache struct {
	dir  string
	warn func(string)
}

type cacheEntry struct {
	Package fetched
	Digest  string
}

func (c cache) file(key []string) string {
	return filepath.Join(c.dir, bundle.Sum([]byte(strings.Join(key, "\x00"))))
}

// get checks every byte, since a module that lost a part would destroy what that declares.
func (c cache) get(key ...string) (fetched, bool) {
	if c.dir == "" {
		return fetched{}, false
	}
	content, err := os.ReadFile(c.file(key))
	var entry cacheEntry
	if err != nil || gob.NewDecoder(bytes.NewReader(content)).Decode(&entry) != nil || entry.Package.Files == nil {
		return fetched{}, false
	}
	files, err := bundle.New(entry.Package.Files.Manifest, entry.Package.Files.Contents)
	return entry.Package, err == nil && files.Digest() == entry.Digest
}

func (c cache) put(p fetched, key ...string) {
	if c.dir == "" {
		return
	}
	var content bytes.Buffer
	err := gob.NewEncoder(&content).Encode(cacheEntry{p, p.Files.Digest()})
	if err == nil {
		err = os.MkdirAll(c.dir, 0o700)
	}
	if err == nil {
		err = atomicfile.Write(c.file(key), content.Bytes())
	}
	if err != nil {
		c.warn("Warning: " + p.Description + " is not cached: " + err.Error())
	}
}
