package process

import (
	"context"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/system/procgroup"
)

const (
	// stopGrace is how long a process has between SIGTERM and SIGKILL.
	stopGrace = 10 * time.Second
	// strayGrace is the same for the processes that one leaves behind when it exits by itself.
	strayGrace = time.Second
)

// child is one run of a process, with its process group. It implements command.Run.
type child struct {
	*output
	cmd    *exec.Cmd
	cancel context.CancelFunc
	exited chan struct{} // the process itself is gone
	ended  chan struct{} // so are its group, whatever else it started, and this child's goroutines
}

func startChild(ctx context.Context, process command.Process, files store) (*child, error) {
	cmd, err := process.Command()
	if err != nil {
		return nil, err
	}
	lock, err := files.lock(ctx, process.Resource)
	if err != nil {
		return nil, err
	}
	defer lock.Close() // the child's copy holds it from here on
	if process.Sensitive {
		files.sealLogs(process.Resource)
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, errors.Trace(err)
	}
	defer writer.Close()
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = writer, writer, []*os.File{lock}
	group, err := procgroup.Start(cmd, "")
	if err != nil {
		reader.Close()
		return nil, err
	}
	life, cancel := context.WithCancel(context.Background())
	c := &child{
		output: &output{files: files, id: process.Resource, sealed: process.Sensitive},
		cmd:    cmd, cancel: cancel, exited: make(chan struct{}), ended: make(chan struct{}),
	}
	go c.monitor(life, group, reader)
	return c, nil
}

// monitor copies the process's output until it exits or ctx ends, and then ends all that it started.
func (c *child) monitor(ctx context.Context, group *procgroup.Group, pipe *os.File) {
	defer close(c.ended)
	defer c.cancel()
	// A shell may exit at once on SIGTERM, while the server that it started is still
	// finishing. The pipe closes when both have gone.
	gone := make(chan struct{})
	go func() {
		defer close(c.exited)
		_ = c.cmd.Wait() // Exit tells how it ended
	}()
	go func() {
		defer close(gone)
		_, _ = io.Copy(c.output, pipe) // only the deadline below fails it
		c.close()
		<-c.exited
	}()

	grace := stopGrace
	select {
	case <-ctx.Done():
	case <-c.exited:
		grace = strayGrace
	}
	group.Signal(syscall.SIGTERM)
	select {
	case <-gone:
	case <-time.After(grace):
	}
	group.Signal(syscall.SIGKILL)
	_ = c.cmd.Process.Kill() // it may have left the group
	_ = pipe.SetReadDeadline(time.Now().Add(strayGrace))
	<-gone
	pipe.Close()
	group.Release()
	c.files.endStrays(c.id)
}

// stop returns when the child has ended.
func (c *child) stop() {
	c.cancel()
	<-c.ended
}

func (c *child) Ended() <-chan struct{} { return c.ended }

func (c *child) Exit() string {
	select {
	case <-c.exited:
		return c.cmd.ProcessState.String()
	default:
		return ""
	}
}
