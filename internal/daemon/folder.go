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

// write makes a file hold one line. It does not touch a file that holds that line already.
func (f *folder) write(name, line string) error {
	if old, err := f.read(name); err == nil && old == line {
		return nil
	}
	return atomicfile.Write(f.path(name), []byte(line+"\n"))
}

// controllerID returns the id in the folder, and makes one if there is none. With the same id, a
// controller that restarts takes its environments back without waiting for its old lease to run out.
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
