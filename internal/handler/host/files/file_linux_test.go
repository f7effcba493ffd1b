package files_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
)

// aclWith is user::rw-, user:12345:rw-, group::---, other::--- and a mask.
func aclWith(mask uint32) []byte {
	const noID = 1<<32 - 1
	acl, _ := binary.Append(nil, binary.LittleEndian, []uint32{
		2, 6<<16 | 0x01, noID, 6<<16 | 0x02, 12345, 0x04, noID, mask<<16 | 0x10, noID, 0x20, noID,
	})
	return acl
}

func wantXattr(t *testing.T, path, name string, want []byte) {
	t.Helper()
	got := make([]byte, 256)
	size, _ := unix.Getxattr(path, name, got)
	if got = got[:max(0, size)]; !bytes.Equal(got, want) {
		t.Fatalf("%s is %x, want %x", name, got, want)
	}
}

func TestARewriteKeepsTheACLAndExtendedAttributes(t *testing.T) {
	f, path, at := newFile(t)
	hosttest.Write(t, path, "theirs")
	hosttest.Must(t, unix.Setxattr(path, files.ACLName, aclWith(6), 0))
	hosttest.Must(t, unix.Setxattr(path, "user.note", []byte("kept"), 0))
	f.Deploy(at + `content = "1"`).Did(model.Created)
	wantXattr(t, path, files.ACLName, aclWith(6))
	f.Deploy(at + `content = "2", mode = "0640"`).Did(model.Updated)
	wantXattr(t, path, files.ACLName, aclWith(4))
	wantXattr(t, path, "user.note", []byte("kept"))

	// The folder's default is for new files alone.
	hosttest.Must(t, unix.Removexattr(path, files.ACLName))
	hosttest.Must(t, unix.Setxattr(filepath.Dir(path), "system.posix_acl_default", aclWith(6), 0))
	f.Deploy(at + `content = "3"`).Did(model.Updated)
	wantXattr(t, path, files.ACLName, nil)
	hosttest.Must(t, os.Remove(path))
	f.Deploy(at + `content = "3"`).Did(model.Created)
	wantXattr(t, path, "user.note", nil)
	if _, err := unix.Getxattr(path, files.ACLName, nil); err != nil {
		t.Fatalf("a new file has no ACL: %v", err)
	}
}

func TestABindMountedFileIsWrittenInPlace(t *testing.T) {
	if !hosttest.Sandboxed(t) {
		return
	}
	hosttest.Write(t, "/home/source", "what was there")
	hosttest.Write(t, "/opt/file", "")
	hosttest.Must(t, syscall.Mount("/home/source", "/opt/file", "", syscall.MS_BIND, ""))
	f := hosttest.New(t, "host_file")
	f.Deploy(`path = "/opt/file", content = "bad", validate = "grep good"`).Is(model.Errored, model.Unchanged)
	f.Deploy(`path = "/opt/file", content = "good", validate = "grep good"`).Did(model.Created).Shows("written in place")
	hosttest.Holds(t, "/home/source", "good")
	beside(t, "/opt/file", "file")

	hosttest.Must(t, syscall.Mount("", "/opt", "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	f.Deploy(`path = "/opt/file", content = "and longer", mode = "0644"`).Did(model.Updated)
	hosttest.Holds(t, "/home/source", "and longer")
	hasMode(t, "/home/source", 0o644)
}
