package hosttest

import (
	"bufio"
	"io"
	"os"
	"syscall"
	"testing"
	"time"
)

// FIFO tells a test when a command has got somewhere, and when it has died.
type FIFO struct {
	t              *testing.T
	reader, Writer *os.File
}

// NewFIFO makes a FIFO at a path, and opens both of its ends.
func NewFIFO(t *testing.T, path string) FIFO {
	Must(t, syscall.Mkfifo(path, 0o600))
	reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	Must(t, err)
	writer, err := os.OpenFile(path, os.O_WRONLY, 0)
	Must(t, err)
	t.Cleanup(func() { _, _ = reader.Close(), writer.Close() })
	Must(t, reader.SetReadDeadline(time.Now().Add(time.Minute)))
	return FIFO{t, reader, writer}
}

// AwaitLine waits until a command has written a line.
func (f FIFO) AwaitLine() {
	f.t.Helper()
	_, err := bufio.NewReader(f.reader).ReadString('\n')
	Must(f.t, err)
}

// AwaitClose waits until no command has the FIFO open any more.
func (f FIFO) AwaitClose() {
	f.t.Helper()
	Must(f.t, f.Writer.Close())
	_, err := io.Copy(io.Discard, f.reader)
	Must(f.t, err)
}
