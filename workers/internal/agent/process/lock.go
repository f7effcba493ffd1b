package process

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// A process inherits a locked file, and so holds the lock for as long as it or anything that it started
// lives. Unlike a process id, the lock outlasts the agent and cannot come to mean an unrelated process.
// Whatever still holds it after the process's group has ended is called a stray.

const lockPause = 5 * time.Millisecond

// straySignals says how long to wait for the lock, and which signal to send its holders after each wait.
// The first wait allows for a group that is being killed.
var straySignals = []struct {
	wait   time.Duration
	signal syscall.Signal
}{{200 * time.Millisecond, syscall.SIGTERM}, {strayGrace, syscall.SIGKILL}, {time.Second, syscall.SIGKILL}, {3 * time.Second, syscall.SIGKILL}}

// lock returns the file for a process to inherit, once it has ended the strays of the one before.
func (s store) lock(ctx context.Context, id model.ResourceID) (*os.File, error) {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return nil, err
	}
	for _, step := range straySignals {
		for deadline := time.Now().Add(step.wait); time.Now().Before(deadline); {
			if lock, err := s.tryLock(id); !errors.Is(err, syscall.EWOULDBLOCK) {
				return lock, err
			}
			if !wakeup.Await(ctx, time.After(lockPause)) {
				return nil, ctx.Err()
			}
		}
		signalHolders(s.path(id, lockSuffix), step.signal)
	}
	return nil, errors.Errorf("something that an earlier copy started still runs, and the agent cannot end it; end it "+
		"(or, to start another copy anyway, delete %s)", s.path(id, lockSuffix))
}

// endStrays leaves what it cannot end for the next start to report.
func (s store) endStrays(id model.ResourceID) {
	if lock, err := s.lock(context.Background(), id); err == nil {
		lock.Close()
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

// signalHolders finds none on a system without Linux's /proc.
func signalHolders(lock string, signal syscall.Signal) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil || pid == os.Getpid() {
			continue
		}
		// The handle comes first, so that the signal cannot reach a later process with the same id.
		if process, err := os.FindProcess(pid); err == nil {
			if holdsLock(filepath.Join("/proc", entry.Name()), lock) {
				_ = process.Signal(signal) // the lock shows whether it has ended
			}
			_ = process.Release()
		}
	}
}

// holdsLock is false for a process that only has the file open, such as a backup.
func holdsLock(process, lock string) bool {
	descriptors, _ := os.ReadDir(filepath.Join(process, "fd"))
	for _, descriptor := range descriptors {
		// The name is compared first, since a stat of any other file might hang on its file system.
		link := filepath.Join(process, "fd", descriptor.Name())
		if name, _ := os.Readlink(link); filepath.Base(name) != filepath.Base(lock) {
			continue
		}
		theirs, _ := os.Stat(link)
		ours, _ := os.Stat(lock)
		info, _ := os.ReadFile(filepath.Join(process, "fdinfo", descriptor.Name()))
		if os.SameFile(theirs, ours) && bytes.Contains(info, []byte("FLOCK")) {
			return true
		}
	}
	return false
}
