package postgres

import (
	"context"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"
)

// leftoverTimeout is how long one start waits for an earlier server's processes.
const leftoverTimeout = time.Minute

// folder is a server's folder, held exclusively.
type folder struct {
	dir string
	// owner is locked by the one process that may run a server here.
	owner *os.File
	// server is locked too, and inherited by every process of PostgreSQL. So its lock
	// is free exactly when all of them have ended, which no process id can tell: ids
	// are reused, and a zombie keeps its own. It holds the id of the last postmaster.
	server *os.File
}

func openFolder(ctx context.Context, dir string, logger *zap.Logger) (*folder, error) {
	if dir == "" {
		return nil, errors.NotValidf("an empty path for the database folder")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, errors.Annotate(err, "finding the database folder")
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, errors.NewNotValid(err, "cannot make the database folder")
	}
	f := &folder{dir: dir}
	if f.owner, err = os.OpenFile(filepath.Join(dir, "owner.lock"), os.O_CREATE|os.O_RDWR, 0o600); err != nil {
		return nil, errors.NewNotValid(err, "cannot use the database folder")
	}
	if locked, err := tryLock(f.owner); !locked {
		f.owner.Close()
		if err != nil {
			return nil, err
		}
		return nil, errors.NewAlreadyExists(nil, fmt.Sprintf(
			"another process is using the database in %s; stop it, or choose another data folder", dir))
	}
	if err := f.takeOver(ctx, logger); err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func tryLock(file *os.File) (bool, error) {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return false, nil
	}
	return err == nil, errors.Annotatef(err, "locking %s", file.Name())
}

func (f *folder) close() {
	if f.server != nil {
		f.server.Close() // without unlocking: its other holders may live on
	}
	if sockets := socketDir(f.dir); filepath.Dir(sockets) != f.dir {
		_ = syscall.Rmdir(sockets) // it stays if it is still in use
	}
	// Closing alone would leave the lock with any child that is between fork and exec.
	_ = syscall.Flock(int(f.owner.Fd()), syscall.LOCK_UN)
	f.owner.Close()
}

func (f *folder) data() string   { return filepath.Join(f.dir, "data") }
func (f *folder) socket() string { return filepath.Join(socketDir(f.dir), socketName) }

// takeOver waits until nothing is left of an earlier server, and clears its traces.
func (f *folder) takeOver(ctx context.Context, logger *zap.Logger) (err error) {
	if err := os.Chmod(f.dir, 0o700); err != nil {
		return errors.NewNotValid(err, "cannot make the database folder private")
	}
	if err := f.makeSocketDir(); err != nil {
		return err
	}
	if f.server, err = os.OpenFile(filepath.Join(f.dir, "server.lock"), os.O_CREATE|os.O_RDWR, 0o600); err != nil {
		return errors.NewNotValid(err, "cannot use the database folder")
	}
	last := pidIn(f.server.Name())
	if err := f.awaitLeftovers(ctx, last, logger); err != nil {
		return err
	}
	// PostgreSQL would refuse to start if the id in these files now named something
	// else. Files with another id are those of a server that was started by hand.
	for _, path := range []string{filepath.Join(f.data(), "postmaster.pid"), f.socket() + ".lock"} {
		if last > 0 && pidIn(path) == last {
			if err := os.Remove(path); err != nil {
				return errors.Annotate(err, "clearing up after an earlier PostgreSQL server")
			}
		}
	}
	return nil
}

func (f *folder) awaitLeftovers(ctx context.Context, postmaster int, logger *zap.Logger) error {
	deadline := time.After(leftoverTimeout)
	for first, asked := true, false; ; first = false {
		if locked, err := tryLock(f.server); locked || err != nil {
			return err
		}
		if first {
			logger.Info("waiting for an earlier PostgreSQL server to end")
		}
		// Only the postmaster listens, so an answer proves that the id is still its own.
		if !asked && postmaster > 0 && f.answers() {
			asked = syscall.Kill(postmaster, syscall.SIGINT) == nil
		}
		select {
		case <-ctx.Done():
			return errors.Annotate(ctx.Err(), "waiting for an earlier PostgreSQL server to end")
		case <-deadline:
			return errors.Errorf("processes of an earlier PostgreSQL server in %s are still running after %s; `fuser %s` lists them",
				f.dir, leftoverTimeout, f.server.Name())
		case <-time.After(pollInterval):
		}
	}
}

func (f *folder) answers() bool {
	conn, err := net.DialTimeout("unix", f.socket(), time.Second)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// recordServer may fail without harm: PostgreSQL's own check of its lock files remains.
func (f *folder) recordServer(pid int) {
	_, _ = f.server.WriteAt(fmt.Appendf(nil, "%-20d\n", pid), 0)
}

// pidIn returns the number on a file's first line, or 0.
func pidIn(path string) int {
	content, _ := os.ReadFile(path)
	line, _, _ := strings.Cut(string(content), "\n")
	pid, _ := strconv.Atoi(strings.TrimSpace(line))
	return pid
}

// makeSocketDir trusts no folder that another user could have planted, for whoever
// reaches the socket is the database's superuser.
func (f *folder) makeSocketDir() error {
	dir := socketDir(f.dir)
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return errors.NewNotValid(err, "cannot make a folder for the database's socket")
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return errors.Trace(err)
	}
	if !info.IsDir() || int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
		return errors.NewNotValid(nil, fmt.Sprintf(
			"%s should hold the database's socket, but is not a folder of this user's; remove it", dir))
	}
	return errors.Trace(os.Chmod(dir, 0o700))
}

// major returns the version of PostgreSQL that made the data, or 0 if there is no data.
func (f *folder) major() (int, error) {
	if _, err := os.Lstat(f.data()); errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	content, err := os.ReadFile(filepath.Join(f.data(), "PG_VERSION"))
	if err != nil {
		return 0, errors.NewNotValid(err, fmt.Sprintf("%s is not a whole PostgreSQL database; restore it, or move it away to start afresh", f.data()))
	}
	text, _, _ := strings.Cut(strings.TrimSpace(string(content)), ".")
	major, err := strconv.Atoi(text)
	if err != nil || major <= 0 {
		return 0, errors.NewNotValid(nil, fmt.Sprintf("%s names no version; restore that folder from a backup", filepath.Join(f.data(), "PG_VERSION")))
	}
	return major, nil
}
