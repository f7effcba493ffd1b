package postgres

import (
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/juju/errors"
	"golang.org/x/sys/unix"
)

// account is the user that PostgreSQL runs as. It refuses to run as root, but an ordinary user cannot
// reach a data folder that lies below a private folder of root's. When this process is root, the modes
// inNamespace and asOtherUser each get around both.
type account struct {
	mode     accountMode
	uid, gid int
}

type accountMode int

const (
	// asCaller is for a process that is not root.
	asCaller accountMode = iota
	// inNamespace shows root under another id, and without capabilities, in a user
	// namespace. The files stay root's.
	inNamespace
	// asOtherUser really runs as another user, with the capability to pass through root's folders. It is
	// for hosts that have no user namespaces, as in most containers.
	asOtherUser
)

func chooseAccount(f *folder, installed installation) (account, error) {
	if os.Geteuid() != 0 {
		return account{mode: asCaller}, nil
	}
	return chooseForRoot(f, installed, inNamespace, asOtherUser)
}

// chooseForRoot takes the first mode that works here, and gives the data to its user.
func chooseForRoot(f *folder, installed installation, modes ...accountMode) (account, error) {
	// initdb insists on an id that has a name.
	named, err := user.Lookup("postgres")
	if err != nil {
		named, err = user.Lookup("nobody")
	}
	if err == nil {
		var a account
		a.uid, _ = strconv.Atoi(named.Uid)
		a.gid, _ = strconv.Atoi(named.Gid)
		for _, a.mode = range modes {
			probe := exec.Command(installed.program("postgres"), "--version")
			probe.Dir, probe.SysProcAttr = "/", a.attributes()
			if err = probe.Run(); err == nil {
				return a, errors.Annotate(a.own(f.data()), "handing the database to its user")
			}
		}
	}
	return account{}, errors.NewNotSupported(err, "PostgreSQL does not run as root, and cannot be started as another user here "+
		"(run this as an ordinary user, or name a server with --database)")
}

func (a account) attributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Pdeathsig: syscall.SIGINT} // a clean shutdown
	switch a.mode {
	case inNamespace:
		attributes.Cloneflags = syscall.CLONE_NEWUSER
		attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: a.uid, HostID: 0, Size: 1}}
		attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: a.gid, HostID: os.Getegid(), Size: 1}}
	case asOtherUser:
		attributes.Credential = &syscall.Credential{Uid: uint32(a.uid), Gid: uint32(a.gid)}
		attributes.AmbientCaps = []uintptr{unix.CAP_DAC_OVERRIDE}
	}
	return attributes
}

// own changes the owner of the data, so that what was made in one mode can be used in the other. The top
// folder changes last, so that an interrupted change is done again.
func (a account) own(data string) error {
	uid, gid := a.uid, a.gid
	if a.mode == inNamespace {
		uid, gid = 0, os.Getegid()
	}
	data, err := filepath.EvalSymlinks(data)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	info, err := os.Stat(data)
	if err != nil || int(info.Sys().(*syscall.Stat_t).Uid) == uid {
		return err
	}
	err = filepath.WalkDir(data, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || path == data {
			return err
		}
		return os.Lchown(path, uid, gid)
	})
	if err != nil {
		return err
	}
	return os.Lchown(data, uid, gid)
}
