package postgres

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/atomicfile"
	"github.com/reeve/reeve/internal/system/spawn"
)

// defaults go into a new database's postgresql.conf, where an operator can change them.
const defaults = `
max_connections = 200
jit = off
`

// initialize makes the data folder appear whole or not at all.
func (f *folder) initialize(ctx context.Context, installed installation, account account) error {
	stage := filepath.Join(f.dir, "data.new")
	if err := os.RemoveAll(stage); err != nil {
		return errors.Trace(err)
	}
	cmd := f.command(account, installed.program("initdb"), "--pgdata", stage, "--username", superuser,
		"--auth", "trust", "--encoding", "UTF8", "--locale", "C", "--data-checksums")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	if err := spawn.Start(cmd); err != nil {
		return errors.Annotate(err, "starting initdb")
	}
	disarm := context.AfterFunc(ctx, func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) })
	err := cmd.Wait()
	if !disarm() {
		return ctx.Err()
	}
	if err != nil {
		return errors.Errorf("initdb failed (%v): %s", err, strings.TrimSpace(stderr.String()))
	}
	if err := appendDurably(filepath.Join(stage, "postgresql.conf"), defaults); err != nil {
		return errors.Trace(err)
	}
	if err := os.Rename(stage, f.data()); err != nil {
		return errors.Trace(err)
	}
	// Until the rename is durable, a power cut could turn live data back into data.new, which the next
	// start deletes.
	for _, dir := range []string{f.dir, filepath.Dir(f.dir)} {
		if err := atomicfile.SyncFolder(dir); err != nil {
			return errors.Trace(err)
		}
	}
	return nil
}

func appendDurably(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.WriteString(text); err != nil {
		return err
	}
	return file.Sync()
}

// command prepares one of PostgreSQL's programs to work on this folder.
func (f *folder) command(account account, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = "/"
	// PG* variables are meant for some other server, and REEVE_* ones may be secrets. In the C locale the
	// log is in English, which type output relies on.
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "PG") || strings.HasPrefix(variable, "REEVE_")
	}), "LC_ALL=C")
	cmd.ExtraFiles = []*os.File{f.server}
	cmd.SysProcAttr = account.attributes()
	cmd.WaitDelay = time.Second // a killed postmaster's backends can keep its pipe open
	return cmd
}
