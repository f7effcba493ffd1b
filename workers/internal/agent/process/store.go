package process

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/atomicfile"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/workers/internal/agent/format"
)

const (
	recordSuffix = ".json"
	lockSuffix   = ".lock"
	logSuffix    = ".log"
	olderSuffix  = ".1"

	// lockPatience covers a predecessor's group, which is being killed.
	lockPatience = 5 * time.Second
	lockPause    = 5 * time.Millisecond
)

var recordFormat = format.Header{Version: 1}

// record is what a file with the recordSuffix holds.
type record struct {
	format.Header
	host.Process
}

// store is the folder of the processes' files, which are named for their resources' ids.
type store string

func storeIn(dataDir string) store { return store(filepath.Join(dataDir, "processes")) }

var plainID = regexp.MustCompile(`^[\w-]+$`)

func checkID(id model.ResourceID) error {
	if !plainID.MatchString(string(id)) {
		return errors.NotValidf("resource id %q", id)
	}
	return nil
}

func (s store) path(id model.ResourceID, suffix string) string {
	return filepath.Join(string(s), string(id)+suffix)
}

// load passes over a damaged record: a repair starts that process again.
func (s store) load(logger *zap.Logger) ([]host.Process, error) {
	files, err := os.ReadDir(string(s))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var processes []host.Process
	for _, file := range files {
		name, ok := strings.CutSuffix(file.Name(), recordSuffix)
		if !ok {
			continue
		}
		id := model.ResourceID(name)
		data, err := os.ReadFile(s.path(id, recordSuffix))
		if err != nil {
			return nil, err
		}
		if err := recordFormat.Check(s.path(id, recordSuffix), data); err != nil {
			return nil, err
		}
		var process host.Process
		if json.Unmarshal(data, &process) != nil || process.Resource != id || process.Object == "" {
			logger.Error("ignoring the damaged record of a process", zap.String("file", s.path(id, recordSuffix)))
			continue
		}
		processes = append(processes, process)
	}
	return processes, nil
}

func (s store) save(process host.Process) error {
	data, err := json.Marshal(record{recordFormat, process})
	if err != nil {
		return err
	}
	return atomicfile.Write(s.path(process.Resource, recordSuffix), data)
}

// erase durably removes a record, if there is one.
func (s store) erase(id model.ResourceID) error {
	if err := os.Remove(s.path(id, recordSuffix)); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return atomicfile.SyncFolder(string(s))
}

// sweep removes a process's other files. A lock that is still held stays, to keep a second copy from starting.
func (s store) sweep(id model.ResourceID) {
	_ = os.Remove(s.path(id, logSuffix))
	_ = os.Remove(s.path(id, logSuffix+olderSuffix))
	if lock, err := s.tryLock(id); err == nil {
		_ = os.Remove(lock.Name())
		lock.Close()
	}
}

// lock returns the file that a process inherits, and so holds locked for as long as it
// or anything that it started lives. Unlike a process id, that outlasts the agent and
// can never stand for a stranger.
func (s store) lock(ctx context.Context, id model.ResourceID) (*os.File, error) {
	if err := os.MkdirAll(string(s), 0o700); err != nil {
		return nil, err
	}
	for expired := time.After(lockPatience); ; {
		lock, err := s.tryLock(id)
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			return lock, err
		}
		select {
		case <-time.After(lockPause):
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-expired:
			return nil, errors.Errorf("an earlier copy has left its process group and still runs; end it, and keep the command in the "+
				"foreground (or, to start another copy anyway, delete %s)", s.path(id, lockSuffix))
		}
	}
}

func (s store) tryLock(id model.ResourceID) (*os.File, error) {
	lock, err := os.OpenFile(s.path(id, lockSuffix), os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		lock.Close()
		return nil, err
	}
	return lock, nil
}
