//go:build cloud

package cloud

import (
	"net"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/juju/errors"
	"golang.org/x/sys/unix"

	"github.com/reeve/reeve/internal/system/spawn"
)

// insideVariable tells the second run of the test binary that it has its namespace.
const insideVariable = "REEVE_TEST_IN_NAMESPACE"

// isolated calls run in a new network namespace, so that no provider can reach a real
// cloud, and returns an exit code. A namespace can be had only at a process's start, so
// it starts this program again.
func isolated(run func() int) (int, error) {
	if os.Getenv(insideVariable) != "" {
		if err := raiseLoopback(); err != nil {
			return 1, errors.Annotate(err, "bringing up loopback in the network namespace")
		}
		return run(), nil
	}
	cmd := exec.Command("/proc/self/exe", os.Args[1:]...)
	cmd.Env = append(os.Environ(), insideVariable+"=1")
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if uid, gid := os.Geteuid(), os.Getegid(); uid != 0 {
		// An ordinary user may configure a network only inside a user namespace.
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{ContainerID: uid, HostID: uid, Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{ContainerID: gid, HostID: gid, Size: 1}}
		cmd.SysProcAttr.AmbientCaps = []uintptr{unix.CAP_NET_ADMIN}
	}
	if err := spawn.Start(cmd); err != nil {
		return 1, errors.Annotate(err, "making a network namespace, which takes root or unprivileged user namespaces")
	}
	if err := cmd.Wait(); err != nil {
		return 1, errors.Annotate(err, "the tests")
	}
	return 0, nil
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

func TestOnlyLoopbackIsUp(t *testing.T) {
	interfaces, err := net.Interfaces()
	check(t, err)
	var up []string
	for _, found := range interfaces {
		if found.Flags&net.FlagUp != 0 {
			up = append(up, found.Name)
		}
	}
	same(t, "the interfaces that are up", up, []string{"lo"})
}
