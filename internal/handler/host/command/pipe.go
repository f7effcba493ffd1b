package command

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

// openPipe returns a pipe whose content is copied to a writer until finish is called.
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

// finish waits for the end of the stream, until the deadline. If a daemon still has the pipe open then,
// the reading end is handed to a `cat` that discards the rest and exits when the daemon closes it.
func (p *pipe) finish(deadline time.Time) {
	defer p.reader.Close()
	p.writer.Close()
	_ = p.reader.SetReadDeadline(deadline) // pipes support deadlines
	if err := <-p.copied; !errors.Is(err, os.ErrDeadlineExceeded) {
		return
	}
	// The shell exits at once and leaves cat in the background, so that cat outlives the agent as the
	// daemon does.
	shell := exec.Command("/bin/sh", "-c", "cat <&3 3<&- >/dev/null &")
	shell.Dir, shell.Env, shell.ExtraFiles = "/", []string{"PATH=/usr/bin:/bin"}, []*os.File{p.reader}
	if spawn.Start(shell) == nil { // without a shell, the pipe is simply closed
		_ = shell.Wait()
	}
}
