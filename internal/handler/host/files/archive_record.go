package files

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/atomicfile"
)

// member is one entry of an archive.
type member struct {
	Name    string      `json:"name"`
	Mode    fs.FileMode `json:"mode"`              // its type and permissions
	Content string      `json:"content,omitempty"` // a file's hash, or a link's target
	// Created says that nothing had this name before Reeve put the member there. Only then may Reeve remove it.
	Created bool `json:"created,omitempty"`
	// Changed is the changeTime of a file when it was last known to have this content, or 0.
	Changed int64 `json:"changed,omitempty"`
}

// is reports whether two members have the same type and content.
func (m member) is(other member) bool {
	return m.Mode.Type() == other.Mode.Type() && m.Content == other.Content
}

// archiveRecord is what an agent remembers of a host_archive. It is as long as the archive, and so is kept in
// the agent's data folder and not in the state. Without it, Reeve takes every file for somebody else's.
type archiveRecord struct {
	file string

	// Unpacked is the unpackedAs of the last action that came to its end, and "" once another has begun.
	Unpacked string `json:"unpacked,omitempty"`
	// Members has a folder before what it holds. It is saved before they are put in place, and so until
	// the action's end also has the members of earlier archives, which may still be there.
	Members       []member `json:"members"`
	CreatedFolder bool     `json:"created_folder,omitempty"`
}

// loadRecord returns the record that an object's private data names, or an empty one.
func loadRecord(dir string, private []byte) (*archiveRecord, error) {
	record := &archiveRecord{file: filepath.Join(dir, fmt.Sprintf("%x.json", sha256.Sum256(private)))}
	data, err := os.ReadFile(record.file)
	if errors.Is(err, fs.ErrNotExist) {
		return record, nil
	} else if err == nil {
		err = json.Unmarshal(data, record)
	}
	return record, errors.Annotatef(err, "reading %s, the list of what was unpacked", record.file)
}

func (r *archiveRecord) save() error {
	return atomicfile.Fill(r.file, func(to io.Writer) error { return json.NewEncoder(to).Encode(r) })
}

// scratch names a folder for the archive while it is unpacked. The next action removes one that was left.
func (r *archiveRecord) scratch() string { return r.file + ".tmp" }

func (r *archiveRecord) remove() error {
	if err := os.RemoveAll(r.scratch()); err != nil {
		return err
	}
	return unlink(r.file)
}

// byName returns each name's members, of which there are several only after an action that did not end.
func (r *archiveRecord) byName() map[string]versions {
	named := map[string]versions{}
	for _, m := range r.Members {
		named[m.Name] = append(named[m.Name], m)
	}
	return named
}

// versions is what Reeve may have put under one name.
type versions []member

func (v versions) include(found member) bool { return slices.ContainsFunc(v, found.is) }

func (v versions) wereCreated() bool {
	return slices.ContainsFunc(v, func(m member) bool { return m.Created })
}
