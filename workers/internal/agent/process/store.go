package process

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/atomicfile"
	"github.com/reeve/reeve/workers/internal/agent/format"
)

const (
	recordSuffix = ".json"
	lockSuffix   = ".lock"
	logSuffix    = ".log"
	olderSuffix  = ".1"

	sealedLogSuffix = logSuffix + seal.StreamSuffix
)

// In version 1 a record had the fields of its command.Process, unsealed.
var recordFormat = format.Header{Version: 2}

// record is what a file with the recordSuffix holds.
type record struct {
	format.Header
	Address model.Address `json:"address"` // for a person who looks for the file
	Sealed  []byte        `json:"sealed"`  // the command.Process, as JSON
}

var recordPlace = seal.Place{"process"} // what is sealed names its own resource

// store is the folder of the processes' files, which are named for their resources' ids.
type store struct {
	dir string
	key *seal.Key
}

func storeIn(dataDir string, key *seal.Key) store {
	return store{filepath.Join(dataDir, "processes"), key}
}

var plainID = regexp.MustCompile(`^[\w-]+$`)

func checkID(id model.ResourceID) error {
	if !plainID.MatchString(string(id)) {
		return errors.NotValidf("resource id %q", id)
	}
	return nil
}

func (s store) path(id model.ResourceID, suffix string) string {
	return filepath.Join(s.dir, string(id)+suffix)
}

// load passes over a record that is damaged, or sealed under a key that was lost: a repair
// starts that process again. It seals whatever may hold a secret and is still plain.
func (s store) load(logger *zap.Logger) ([]command.Process, error) {
	files, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var processes []command.Process
	notSensitive := map[model.ResourceID]bool{}
	for _, file := range files {
		name, ok := strings.CutSuffix(file.Name(), recordSuffix)
		if !ok {
			continue
		}
		id := model.ResourceID(name)
		process, err := s.read(id)
		if errors.Is(err, seal.ErrUnreadable) {
			logger.Error("ignoring the record of a process", zap.String("file", s.path(id, recordSuffix)), zap.Error(err))
			continue
		} else if err != nil {
			return nil, err
		}
		processes, notSensitive[id] = append(processes, process), !process.Sensitive
	}
	for _, file := range files {
		if name, ok := strings.CutSuffix(file.Name(), logSuffix); ok && !notSensitive[model.ResourceID(name)] {
			s.sealLogs(model.ResourceID(name))
		}
	}
	return processes, nil
}

func (s store) read(id model.ResourceID) (process command.Process, err error) {
	data, err := os.ReadFile(s.path(id, recordSuffix))
	if err != nil {
		return process, err
	}
	if err := recordFormat.Check(s.path(id, recordSuffix), data); err != nil {
		return process, err
	}
	var found record
	if json.Unmarshal(data, &found) == nil && found.Header == recordFormat {
		if data, err = s.key.Open(found.Sealed, recordPlace); err != nil {
			return process, err
		}
	}
	if json.Unmarshal(data, &process) != nil || process.Resource != id || process.Object == "" {
		return process, seal.ErrUnreadable
	}
	if found.Header != recordFormat {
		err = s.save(process)
	}
	return process, err
}

func (s store) save(process command.Process) error {
	plain, err := json.Marshal(process)
	if err != nil {
		return err
	}
	data, err := json.Marshal(record{recordFormat, process.Address, s.key.Seal(plain, recordPlace)})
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
	return atomicfile.SyncFolder(s.dir)
}

// removeFiles removes a process's logs and lock file. A lock that is still held stays, to keep a second
// copy from starting.
func (s store) removeFiles(id model.ResourceID) {
	for _, suffix := range []string{logSuffix, sealedLogSuffix} {
		_ = os.Remove(s.path(id, suffix))
		_ = os.Remove(s.path(id, suffix+olderSuffix))
	}
	if lock, err := s.tryLock(id); err == nil {
		_ = os.Remove(lock.Name())
		lock.Close()
	}
}

// sealLogs moves a process's plain output, if there is any, to its sealed files. Like all
// output, what cannot be written is dropped.
func (s store) sealLogs(id model.ResourceID) {
	for _, age := range []string{olderSuffix, ""} {
		plain, err := os.ReadFile(s.path(id, logSuffix+age))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if sealed, err := os.OpenFile(s.path(id, sealedLogSuffix+age), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
			_, _ = s.key.SealStream(sealed).Write(plain)
			sealed.Close()
		}
		_ = os.Remove(s.path(id, logSuffix+age))
	}
}
