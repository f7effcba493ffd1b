package provider

import (
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin/runner"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/procgroup"
)

// pipeDelay is how long the output of an ended provider is waited for, which
// something that it started may hold open.
const pipeDelay = 500 * time.Millisecond

// child is a provider's operating system process, in the form that go-plugin can run.
type child struct {
	cmd    *exec.Cmd
	stderr *stderrTail

	socketDir string
	stdout    *os.File
	// exited is closed once the process has ended and all that it wrote is in stderr.
	exited chan struct{}
	// cutOff says that one of its calls was told to stop. Then nothing that it started may outlive it.
	// Otherwise a daemon may, such as a tunnel that a data source has opened on purpose.
	cutOff atomic.Bool

	mu     sync.Mutex // orders a kill with the start
	group  *procgroup.Group
	killed bool
}

func newChild(binary Binary, workDir string, stderr *stderrTail) *child {
	// GOMEMLIMIT is meant for the agent. A provider that needs more would spend its time collecting garbage.
	env := slices.DeleteFunc(procgroup.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GOMEMLIMIT=") })
	if !wantsLogs() {
		// Unless told not to, the SDKs trace every call, which doubles their CPU time.
		name := strings.ToUpper(strings.ReplaceAll(binary.Source.Type(), "-", "_"))
		env = append(env, "TF_LOG_SDK=off", "TF_LOG_PROVIDER_"+name+"=off")
	}
	return &child{
		cmd:    &exec.Cmd{Path: binary.Path, Args: []string{binary.Path}, Dir: workDir, Env: env, Stderr: stderr, WaitDelay: pipeDelay},
		stderr: stderr,
		exited: make(chan struct{}),
	}
}

func wantsLogs() bool {
	return slices.ContainsFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "TF_LOG") && !strings.HasSuffix(entry, "=")
	})
}

// socketRoot returns a folder in which a socket's path stays under the limit of about 100 bytes.
func socketRoot() string {
	if dir := os.TempDir(); len(dir) <= 50 && strings.HasPrefix(dir, "/") {
		return dir
	}
	return "/tmp"
}

// asRunner is go-plugin's RunnerFunc. The spec holds the handshake's variables.
func (c *child) asRunner(_ hclog.Logger, spec *exec.Cmd, socketDir string) (runner.Runner, error) {
	c.cmd.Env, c.socketDir = append(c.cmd.Env, spec.Env...), socketDir
	return c, nil
}

func (c *child) Start(context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.killed {
		return context.Canceled
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return errors.Trace(err)
	}
	defer writer.Close()
	c.cmd.Stdout = writer
	if c.group, err = procgroup.Start(c.cmd, c.socketDir); err != nil {
		reader.Close()
		return err
	}
	c.stdout = reader
	go func() {
		defer close(c.exited)
		if err := c.cmd.Wait(); err != nil && !errors.Is(err, exec.ErrWaitDelay) || c.cutOff.Load() {
			c.group.Signal(syscall.SIGKILL) // to end the programs that it started
		}
		_ = os.RemoveAll(c.socketDir)
		c.group.Release()
		_ = reader.SetReadDeadline(time.Now().Add(pipeDelay))
	}()
	return nil
}

func (c *child) Wait(context.Context) error {
	<-c.exited
	return c.stdout.Close()
}

func (c *child) Kill(context.Context) error {
	c.kill()
	return nil
}

func (c *child) kill() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.killed = true
	if c.group != nil {
		c.group.Signal(syscall.SIGKILL)
		_ = c.cmd.Process.Kill() // it may have left the group
	}
}

func (c *child) ID() string {
	if c.cmd.Process == nil {
		return ""
	}
	return strconv.Itoa(c.cmd.Process.Pid)
}

func (c *child) Name() string                    { return c.cmd.Path }
func (c *child) Diagnose(context.Context) string { return "" }
func (c *child) Stdout() io.ReadCloser           { return c.stdout }

// Stderr is empty, because the real stream goes to c.stderr without being parsed.
func (c *child) Stderr() io.ReadCloser { return io.NopCloser(strings.NewReader("")) }

func (c *child) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (c *child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}

// resident returns the bytes of memory that the process holds, or 0 where that cannot be learned.
func (c *child) resident() int64 {
	statm, _ := os.ReadFile("/proc/" + c.ID() + "/statm")
	fields := strings.Fields(string(statm))
	if len(fields) < 2 {
		return 0
	}
	pages, _ := strconv.ParseInt(fields[1], 10, 64)
	return pages * int64(os.Getpagesize())
}
