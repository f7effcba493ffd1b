package host

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/system/procgroup"
)

const (
	// killDelay is how long a command has between SIGTERM and SIGKILL.
	killDelay = 2 * time.Second
	// outputDelay is how long a finished command's output is waited for, which a
	// daemon that it started may hold open for ever.
	outputDelay = time.Second

	errStopped = errors.ConstError("the command was stopped")
	errNoSuch  = errors.ConstError("no such program")
)

// command is one run of a program.
type command struct {
	words   []string
	dir     string
	env     []string // added to the agent's
	user    string
	timeout time.Duration // 0 for none
	// secrets are the sensitive texts that the command was given. With any, its
	// standard output is not logged.
	secrets []string
	// capture, if set, takes all of standard output, in place of the log and the result.
	capture io.Writer
}

// run returns the start of the command's standard output. An error wraps an
// *exec.ExitError if the command ended by itself, and errStopped if ctx ended it.
func (c command) run(ctx context.Context, log *handler.Log) (string, error) {
	cmd, err := c.prepare()
	if err != nil {
		return "", err
	}
	if cmd.Path, err = findProgram(c.words[0], cmd.Env); err != nil {
		return "", err
	}
	mask := wordMask(log, c.secrets)
	stdout := &output{log: log, name: "stdout", mask: mask, quiet: len(c.secrets) > 0}
	stderr := &output{log: log, name: "stderr", mask: mask}
	err = c.execute(ctx, cmd, cmp.Or[io.Writer](c.capture, stdout), stderr)
	stdout.finish()
	stderr.finish()
	if err != nil && len(stderr.tail) > 0 {
		return "", fmt.Errorf("%w; its last words: %s", err, strings.Join(stderr.tail, "\n"))
	}
	if err == nil && stdout.cut {
		log.Warnf("only the first %d bytes of standard output are kept", maxStdoutBytes)
	}
	return strings.ReplaceAll(strings.ToValidUTF8(string(stdout.head), "\uFFFD"), "\x00", "\uFFFD"), err
}

// execute returns when the command has ended, and nothing more goes to stdout and stderr.
func (c command) execute(ctx context.Context, cmd *exec.Cmd, stdout, stderr io.Writer) error {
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

// prepare leaves it to the caller to find the program.
func (c command) prepare() (*exec.Cmd, error) {
	cmd := &exec.Cmd{
		Args: c.words, Dir: c.dir, Env: procgroup.Environ(),
		SysProcAttr: &syscall.SysProcAttr{},
	}
	if c.dir != "" {
		// A failed chdir in the child would be blamed on the program.
		if info, err := os.Stat(c.dir); err != nil {
			return nil, errors.Annotate(err, "the folder to run in")
		} else if !info.IsDir() {
			return nil, errors.Errorf("cannot run in %s, which is not a folder", c.dir)
		}
		if dir, err := filepath.Abs(c.dir); err == nil {
			cmd.Env = append(cmd.Env, "PWD="+dir)
		}
	}
	if c.user != "" {
		credential, env, err := login(c.user)
		if err != nil {
			return nil, err
		}
		cmd.SysProcAttr.Credential, cmd.Env = credential, append(cmd.Env, env...)
	}
	cmd.Env = append(cmd.Env, c.env...)
	return cmd, nil
}

// findProgram looks in the command's own PATH, where exec.LookPath would use the agent's.
func findProgram(name string, env []string) (string, error) {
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
	return "", fmt.Errorf("%w as %q in PATH; to use a shell, give the command as one string", errNoSuch, name)
}

func (c command) await(ctx context.Context, cmd *exec.Cmd, group *procgroup.Group) error {
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	var expired <-chan time.Time
	if c.timeout > 0 {
		expired = time.After(c.timeout)
	}
	var cause error
	select {
	case err := <-ended:
		if err == nil {
			return nil
		}
		return fmt.Errorf("the command failed with %w", err)
	case <-expired:
		cause = errors.Errorf("the command was killed at its timeout of %s", c.timeout)
	case <-ctx.Done():
		cause = errStopped
	}
	group.Signal(syscall.SIGTERM)
	select {
	case <-ended:
		group.Signal(syscall.SIGKILL) // for what it started
	case <-time.After(killDelay):
		group.Signal(syscall.SIGKILL)
		_ = cmd.Process.Kill() // it may have left the group
		<-ended
	}
	return cause
}
