package files

import (
	"bytes"
	"encoding/binary"
	"os"
	"slices"
	"strings"

	"github.com/juju/errors"
	"golang.org/x/sys/unix"
)

const aclName = "system.posix_acl_access"

// integrityXattrs hold a hash or a signature of the old content, so they are not copied. The kernel makes
// new ones.
var integrityXattrs = []string{"security.ima", "security.evm"}

// xattrs holds a file's extended attributes by name. On Linux its ACL and its security label are among them.
type xattrs map[string][]byte

func xattrsAt(path string) (xattrs, error) {
	file, _, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return xattrsOf(file)
}

func xattrsOf(file *os.File) (xattrs, error) {
	fd, found := int(file.Fd()), xattrs{}
	names, err := readSized(func(into []byte) (int, error) { return unix.Flistxattr(fd, into) })
	if errors.Is(err, unix.ENOTSUP) {
		return found, nil
	} else if err != nil {
		return nil, errors.Annotate(err, "listing the extended attributes")
	}
	for name := range strings.SplitSeq(string(names), "\x00") {
		if name == "" || slices.Contains(integrityXattrs, name) {
			continue
		}
		if found[name], err = readSized(func(into []byte) (int, error) { return unix.Fgetxattr(fd, name, into) }); err != nil {
			return nil, errors.Annotatef(err, "reading the extended attribute %s", name)
		}
	}
	return found, nil
}

// readSized makes a system call twice: with no buffer to learn the size of its answer, and then to get
// that.
func readSized(call func(into []byte) (int, error)) ([]byte, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return nil, err
	}
	answer := make([]byte, size)
	if size, err = call(answer); err != nil {
		return nil, err
	}
	return answer[:size], nil
}

// applyTo gives a draft these extended attributes. An ACL is set with private permissions, and takes
// effect only when the mode is set afterwards.
func (x xattrs) applyTo(file *os.File) error {
	has, err := xattrsOf(file)
	if err != nil {
		return err
	}
	if has[aclName] != nil && x[aclName] == nil { // it is inherited from the folder
		if err := unix.Fremovexattr(int(file.Fd()), aclName); err != nil {
			return errors.Annotate(err, "removing the folder's default ACL from the new content")
		}
	}
	for name, value := range x {
		if name == aclName {
			value = withPrivateMode(value)
		}
		if own, ok := has[name]; ok && bytes.Equal(own, value) {
			continue // to set a label takes a privilege, even if it is the same
		}
		if err := unix.Fsetxattr(int(file.Fd()), name, value, 0); err != nil {
			return errors.Annotatef(err, "keeping the extended attribute %s", name)
		}
	}
	return nil
}

// withPrivateMode returns an ACL as `chmod 600` would leave it. Linux stores one as a version
// number and then entries, each of which begins with its tag and its rights.
func withPrivateMode(acl []byte) []byte {
	const versionSize, entrySize = 4, 8
	const ownerTag, maskTag, otherTag = 0x01, 0x10, 0x20
	acl = slices.Clone(acl)
	for at := versionSize; at+entrySize <= len(acl); at += entrySize {
		switch binary.LittleEndian.Uint16(acl[at:]) {
		case ownerTag:
			binary.LittleEndian.PutUint16(acl[at+2:], 0o6)
		case maskTag, otherTag:
			binary.LittleEndian.PutUint16(acl[at+2:], 0)
		}
	}
	return acl
}
