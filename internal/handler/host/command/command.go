package command

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/account"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/system/procgroup"
)

const (
	// killDelay is how long a command has between SIGTERM and SIGKILL.
	killDelay = 2 * time.Second
	// outputDelay is how long to wait for the rest of the output after a command has ended. A daemon that
	// the command started may keep its pipes open for ever.
	outputDelay = time.Second

	// ErrNoProgram says that a command's program is not in its PATH.
	ErrNoProgram = errors.ConstError("no such program")
)

// Command is one run of a program.
type Command struct {
	Words   []string // the program and its arguments
	Dir     string
	Env     []string // added to the agent's environment
	User    string
	Timeout time.Duration // 0 for none
	// Secrets are the sensitive texts that the command was given. If there are any, its standard
	// output is not logged.
	Secrets []string
	// Capture, if set, gets all of standard output, which then goes neither to the log nor into Run's result.
	Capture io.Writer
}

// Run runs the command, logs its output, and returns the start of its standard output. The error wraps an
// *exec.ExitError if the command failed by itself, and resource.ErrStopped if ctx ended it.
func (c Command) Run(ctx context.Context, log *handler.Log) (string, error) {
	cmd, err := c.prepare(FindProgram)
	if err != nil {
		return "", err
	}
	mask := wordMask(log, c.Secrets)
	stdout := &output{log: log, name: "stdout", mask: mask, quiet: len(c.Secrets) > 0}
	stderr := &output{log: log, name: "stderr", mask: mask}
	err = c.execute(ctx, cmd, cmp.Or[io.Writer](c.Capture, stdout), stderr)
	stdout.finish()
	stderr.finish()
	if err != nil {
		return "", stderr.withLastWords(err)
	}
	if stdout.cut {
		log.Warnf("only the first %d bytes of standard output are kept", maxStdoutBytes)
	}
	return strings.ReplaceAll(strings.ToValidUTF8(string(stdout.head), "\uFFFD"), "\x00", "\uFFFD"), nil
}

// execute returns when the command has ended, and nothing more goes to stdout and stderr.
func (c Command) execute(ctx context.Context, cmd *exec.Cmd, stdout, stderr io.Writer) error {
	out, err := openPipe(stdout)
	if err != nil {
		return err
	}
	errs, err := openPipe(stderr)
	if err != nil {
		out.finish(time.Now().Add(outputDelay))
		return err
	}
	defer func() {
		deadline := time.Now().Add(outputDelay)
		out.finish(deadline)
		errs.finish(deadline)
	}()
	cmd.Stdout, cmd.Stderr = out.writer, errs.writer
	group, err := procgroup.Start(cmd, "")
	if err != nil {
		return errors.Annotate(err, "starting the command")
	}
	defer group.Release()
	return c.await(ctx, cmd, group)
}

// prepare returns the exec.Cmd. It asks find for the path of the program, given the command's environment.
func (c Command) prepare(find func(name string, env []string) (string, error)) (_ *exec.Cmd, err error) {
	cmd := &exec.Cmd{Args: c.Words, Dir: c.Dir, Env: procgroup.Environ(), SysProcAttr: &syscall.SysProcAttr{}}
	if c.Dir != "" {
		// A failed chdir in the child would be blamed on the program.
		if info, err := os.Stat(c.Dir); err != nil {
			return nil, errors.Annotate(err, "the folder to run in")
		} else if !info.IsDir() {
			return nil, errors.Errorf("cannot run in %s, which is not a folder", c.Dir)
		}
		if dir, err := filepath.Abs(c.Dir); err == nil {
			cmd.Env = append(cmd.Env, "PWD="+dir)
		}
	}
	if c.User != "" {
		credential, env, err := login(c.User)
		if err != nil {
			return nil, err
		}
		cmd.SysProcAttr.Credential, cmd.Env = credential, append(cmd.Env, env...)
	}
	cmd.Env = append(cmd.Env, c.Env...)
	cmd.Path, err = find(c.Words[0], cmd.Env)
	return cmd, err
}

// FindProgram looks for a program in the PATH of the given environment. exec.LookPath would use the
// agent's.
func FindProgram(name string, env []string) (string, error) {
	if strings.Contains(name, "/") {
		return name, nil
	}
	path := "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
	for _, entry := range env {
		if value, ok := strings.CutPrefix(entry, "PATH="); ok {
			path = value
		}
	}
	for _, dir := range slices.DeleteFunc(filepath.SplitList(path), func(dir string) bool { return !filepath.IsAbs(dir) }) {
		if found, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return found, nil
		}
	}
	return "", fmt.Errorf("%w as %q in PATH; to use a shell, give the command as one string", ErrNoProgram, name)
}

// await waits for a started command. At its timeout, or when ctx ends, it stops the whole process group.
func (c Command) await(ctx context.Context, cmd *exec.Cmd, group *procgroup.Group) error {
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	var expired <-chan time.Time
	if c.Timeout > 0 {
		expired = time.After(c.Timeout)
	}
	var cause error
	select {
	case err := <-ended:
		if err == nil {
			return nil
		}
		return fmt.Errorf("the command failed with %w", err)
	case <-expired:
		cause = errors.Errorf("the command was killed at its timeout of %s", c.Timeout)
	case <-ctx.Done():
		cause = resource.ErrStopped
	}
	group.Signal(syscall.SIGTERM)
	select {
	case <-ended:
		group.Signal(syscall.SIGKILL) // for the programs that it started
	case <-time.After(killDelay):
		group.Signal(syscall.SIGKILL)
		_ = cmd.Process.Kill() // it may have left the group
		<-ended
	}
	return cause
}

// login returns the credential and the environment variables with which a command runs as a user. The
// credential is nil for the agent's own user.
func login(name string) (*syscall.Credential, []string, error) {
	uid, err := account.UserID(name)
	if err != nil {
		return nil, nil, err
	}
	found, err := user.LookupId(strconv.Itoa(uid))
	if err != nil {
		return nil, nil, errors.Annotatef(err, "finding the user %q on this host", name)
	}
	env := []string{"HOME=" + found.HomeDir, "USER=" + found.Username, "LOGNAME=" + found.Username}
	if uid == os.Geteuid() {
		return nil, env, nil
	}
	if os.Geteuid() != 0 {
		return nil, nil, errors.Errorf("only an agent that runs as root can run a command as %q", name)
	}
	groups, err := found.GroupIds()
	if err != nil {
		return nil, nil, errors.Annotatef(err, "finding the groups of %q", name)
	}
	var ids []uint32
	for _, group := range append([]string{found.Gid}, groups...) {
		id, err := account.GroupID(group)
		if err != nil {
			return nil, nil, err
		}
		ids = append(ids, uint32(id))
	}
	return &syscall.Credential{Uid: uint32(uid), Gid: ids[0], Groups: ids[1:]}, env, nil
}
