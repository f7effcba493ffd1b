package host

import (
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/spawn"
)

// pipe carries one stream of a command. A daemon that the command starts inherits the
// writing end, and would be killed by its next write if the reading end were simply closed.
type pipe struct {
	reader, writer *os.File
	copied         chan error
}

// openPipe copies all that is written to it, until finish.
func openPipe(to io.Writer) (*pipe, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, errors.Trace(err)
	}
	p := &pipe{reader: reader, writer: writer, copied: make(chan error, 1)}
	go func() {
		_, err := io.Copy(to, reader)
		p.copied <- err
	}()
	return p, nil
}

// finish waits for the end of the stream until the deadline. If something still has the pipe
// open then, it is left to a process that discards the rest, and that ends when that closes it.
func (p *pipe) finish(deadline time.Time) {
	defer p.reader.Close()
	p.writer.Close()
	_ = p.reader.SetReadDeadline(deadline) // a pipe takes one
	if err := <-p.copied; !errors.Is(err, os.ErrDeadlineExceeded) {
		return
	}
	// The shell exits at once, so its child outlives the agent as the daemon does.
	shell := exec.Command("/bin/sh", "-c", "cat <&3 3<&- >/dev/null &")
	shell.Dir, shell.Env, shell.ExtraFiles = "/", []string{"PATH=/usr/bin:/bin"}, []*os.File{p.reader}
	if spawn.Start(shell) == nil { // a host without a shell has only the closed pipe to offer
		_ = shell.Wait()
	}
}
