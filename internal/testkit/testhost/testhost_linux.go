package testhost

import (
	"bytes"
	"context"
	_ "embed"
	stderrors "errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/juju/errors"
	"github.com/moby/sys/mountinfo"

	"github.com/reeve/reeve/internal/system/spawn"
)

//go:embed boot.sh
var boot string

// Run boots the host, runs a shell script there as root, and returns what that printed. The host ends with the
// script, with ctx, or with this process. Unless that runs as root, the host can have no other user.
func (h Host) Run(ctx context.Context, script string) (printed []byte, err error) {
	cgroup, err := newCgroup()
	if err != nil {
		return nil, errors.Annotate(err, "making a cgroup for systemd (run as root, or under `systemd-run --user --scope -p Delegate=yes`)")
	}
	defer func() { err = stderrors.Join(err, cgroup.Close(), removeCgroup(cgroup.Name())) }()
	if err := os.WriteFile(filepath.Join(h.Root, "script"), []byte(script), 0o600); err != nil {
		return nil, err
	}
	ids := 1
	if os.Geteuid() == 0 {
		ids = 1 << 16
	}
	var names []string
	for _, variable := range h.Env {
		name, _, _ := strings.Cut(variable, "=")
		names = append(names, name)
	}
	var console bytes.Buffer
	cmd := exec.CommandContext(ctx, "/bin/sh", slices.Concat([]string{"-euc", boot, "boot.sh", strings.Join(names, " ")}, h.Visible)...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = h.Root, append([]string{"PATH=/usr/sbin:/usr/bin:/sbin:/bin"}, h.Env...), &console, &console
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWUSER | syscall.CLONE_NEWPID | syscall.CLONE_NEWNS | syscall.CLONE_NEWNET |
			syscall.CLONE_NEWIPC | syscall.CLONE_NEWUTS,
		// This comes after the move into the cgroup, which so becomes the top of all that systemd sees.
		Unshareflags: syscall.CLONE_NEWCGROUP, UseCgroupFD: true, CgroupFD: int(cgroup.Fd()),
		UidMappings:                []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: ids}},
		GidMappings:                []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: ids}},
		GidMappingsEnableSetgroups: ids > 1, Setsid: true,
	}
	if err = spawn.Start(cmd); err == nil {
		err = cmd.Wait()
	}
	printed, notRun := os.ReadFile(filepath.Join(h.Root, "output"))
	if notRun != nil {
		said, _ := os.ReadFile(filepath.Join(h.Root, "console")) // there is none if it failed earlier
		return nil, errors.Errorf("systemd did not come up in namespaces of its own (%v):\n%s%s", err, &console, said)
	}
	return printed, err
}

// newCgroup makes an empty cgroup below that of this process, and opens it.
func newCgroup() (*os.File, error) {
	mounts, err := mountinfo.GetMounts(mountinfo.FSTypeFilter("cgroup2"))
	if err != nil || len(mounts) == 0 {
		return nil, errors.NewNotFound(err, "no cgroup2 is mounted")
	}
	listed, err := os.ReadFile("/proc/self/cgroup")
	if err != nil {
		return nil, err
	}
	_, own, _ := strings.Cut("\n"+string(listed), "\n0::")
	own, _, _ = strings.Cut(own, "\n")
	dir, err := os.MkdirTemp(filepath.Join(mounts[0].Mountpoint, own), "reeve-testhost-")
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(dir, 0o755); err != nil {
		return nil, stderrors.Join(err, os.Remove(dir))
	}
	return os.Open(dir)
}

// removeCgroup removes a cgroup and those below it. Their files go with them.
func removeCgroup(top string) error {
	var dirs []string
	err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			dirs = append(dirs, path)
		}
		return err
	})
	for _, dir := range slices.Backward(dirs) {
		err = stderrors.Join(err, os.Remove(dir))
	}
	return err
}
