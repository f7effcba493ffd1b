package daemon

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/atomicfile"
)

// TokenFile is the file in a controller's data folder that holds an admin's token.
const TokenFile = "admin.token"

// The rest of a data folder.
const (
	lockFile      = "reeve.lock"
	idFile        = "controller.id"
	endpointsFile = "endpoints.json"
	caFile        = "ca.crt"
	keyFile       = "master.key"
	databaseDir   = "postgres"
	agentsDir     = "agents"
	logsDir       = "logs"
)

// HoldsController reports whether a controller has ever run in a data folder.
func HoldsController(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, idFile))
	return err == nil
}

// folder is a data folder that this process has to itself.
type folder struct {
	dir  string // absolute
	lock *flock.Flock
}

func lockFolder(dir string) (*folder, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, errors.Annotate(err, "finding the data folder")
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, errors.Annotate(err, "making the data folder")
	}
	f := &folder{dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, errors.Annotatef(err, "locking the data folder %s", dir)
	}
	if !locked {
		return nil, errors.NewAlreadyExists(nil,
			"another reeve process is using the data folder "+dir+"; stop it, or give this one its own with --data")
	}
	return f, nil
}

func (f *folder) unlock() { _ = f.lock.Unlock() } // the end of the process does it too

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// read returns the text of a small file, which is empty if there is none.
func (f *folder) read(name string) (string, error) {
	data, err := os.ReadFile(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(data)), errors.Trace(err)
}

// write makes a file hold one line, and leaves one alone that does.
func (f *folder) write(name, line string) error {
	if old, err := f.read(name); err == nil && old == line {
		return nil
	}
	return atomicfile.Write(f.path(name), []byte(line+"\n"))
}

// controllerID lasts across restarts, so that a controller that comes back takes up
// its environments without waiting for its own old lease to lapse.
func (f *folder) controllerID() (string, error) {
	id, err := f.read(idFile)
	if err != nil || id != "" {
		return id, err
	}
	id = strings.ToLower(rand.Text())
	return id, f.write(idFile, id)
}

// writeCA saves the certificate by which HTTP clients can check the admin listener.
func (f *folder) writeCA(certificate []byte) error {
	return f.write(caFile, strings.TrimSpace(string(certificate)))
}
