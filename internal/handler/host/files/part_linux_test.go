package files_test

import (
	"os"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
)

// set changes a variable for the length of a test.
func set[T any](t *testing.T, variable *T, value T) {
	old := *variable
	*variable = value
	t.Cleanup(func() { *variable = old })
}

func TestAnEditKeepsTheAccessOfTheFile(t *testing.T) {
	l, path, at := newPart(t, "host_line", "theirs\n")
	_ = os.Chown(path, 12345, 54321) // which only root can
	hosttest.Must(t, unix.Setxattr(path, files.ACLName, aclWith(6), 0))
	hosttest.Must(t, unix.Setxattr(path, "user.note", []byte("kept"), 0))
	before := statOf(t, path)
	l.Deploy(at + `line = "own"`).Did(model.Created)
	if after := statOf(t, path); after.Uid != before.Uid || after.Gid != before.Gid || after.Mode != before.Mode || after.Nlink != 1 {
		t.Fatalf("%+v became %+v", before, after)
	}
	wantXattr(t, path, files.ACLName, aclWith(6))
	wantXattr(t, path, "user.note", []byte("kept"))
}

func TestAWriteAtTheLastMomentIsKept(t *testing.T) {
	for script, want := range map[string]string{
		"echo theirs >>$f":                      "first\nown\ntheirs\n",
		"echo theirs >$f":                       "theirs\nown\n",
		"echo theirs >$f.new; mv $f.new $f":     "theirs\nown\n",
		"rm $f; echo theirs >$f; echo too >>$f": "theirs\ntoo\nown\n",
	} {
		l, path, at := newPart(t, "host_line", "first\n")
		set(t, files.BeforeExchange, sync.OnceFunc(func() { hosttest.Shell(t, "f="+path+"; "+script) }))
		l.Deploy(at + `line = "own"`).Did(model.Created)
		hosttest.Holds(t, path, want)
		beside(t, path, "file")
	}
}

func TestAnEditWaitsForOtherWriters(t *testing.T) {
	l, path, at := newPart(t, "host_line", "")
	set(t, files.WriterTimeout, 10*time.Millisecond)
	writer, err := os.OpenFile(path, os.O_WRONLY, 0)
	hosttest.Must(t, err)
	l.Deploy(at+`line = "own"`).Is(model.Errored, model.Unchanged).Shows("open for writing")
	_, err = writer.WriteString("theirs\n")
	hosttest.Must(t, err)
	hosttest.Must(t, writer.Close())

	publish, discard, err := files.WriteDraft(path, "theirs\nof another agent\n")
	hosttest.Must(t, err)
	l.Deploy(at+`line = "own"`).Is(model.Errored, model.Unchanged).Shows("another agent")
	hosttest.Must(t, publish(path))
	discard()
	l.Deploy(at + `line = "own"`).Did(model.Created)
	hosttest.Holds(t, path, "theirs\nof another agent\nown\n")
}

func TestABindMountedFileIsEditedInPlace(t *testing.T) {
	if !hosttest.Sandboxed(t) {
		return
	}
	hosttest.Write(t, "/home/source", "theirs\n")
	hosttest.Write(t, "/opt/file", "")
	hosttest.Must(t, syscall.Mount("/home/source", "/opt/file", "", syscall.MS_BIND, ""))
	l := hosttest.New(t, "host_line")
	l.Deploy(`path = "/opt/file", line = "a long one", validate = "grep theirs"`).Did(model.Created).Shows("written in place")
	hosttest.Must(t, syscall.Mount("", "/opt", "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	l.Deploy(`path = "/opt/file", line = "short"`).Did(model.Updated)
	hosttest.Holds(t, "/home/source", "theirs\nshort\n")
	beside(t, "/opt/file", "file")
}
