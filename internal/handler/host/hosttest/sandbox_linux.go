package hosttest

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
)

const outerNamespace = "HOST_TEST_OUTER_NAMESPACE"

// Sandboxed runs the calling test again as root in namespaces of its own, with no network
// and with empty folders for all that accounts and packages change. It returns true there.
func Sandboxed(t *testing.T) bool {
	namespace, err := os.Readlink("/proc/self/ns/mnt")
	Must(t, err)
	outer := os.Getenv(outerNamespace)
	if outer == "" {
		t.Parallel()
		ids := 1
		if os.Geteuid() == 0 {
			ids = 1 << 16
		}
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=2m")
		cmd.Env = []string{outerNamespace + "=" + namespace, "PATH=/usr/sbin:/usr/bin:/sbin:/bin", "TMPDIR=/var/tmp", "GORACE=atexit_sleep_ms=0"}
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:                 syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS | syscall.CLONE_NEWNET,
			UidMappings:                []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: ids}},
			GidMappings:                []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: ids}},
			GidMappingsEnableSetgroups: ids > 1,
		}
		if printed, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("in a user namespace, which this test needs: %v\n%s", err, printed)
		}
		return false
	}
	if outer == namespace {
		t.Fatal("not in a mount namespace of its own")
	}
	Must(t, syscall.Mount("", "/", "", syscall.MS_REC|syscall.MS_PRIVATE, ""))
	for _, dir := range []string{"/etc", "/home", "/opt", "/run", "/var"} {
		Must(t, syscall.Mount("tmpfs", dir, "tmpfs", 0, "mode=0755"))
	}
	syscall.Umask(0o022)
	Shell(t, `mkdir -p /var/tmp /var/log /var/mail /var/lib/dpkg/updates /var/lib/dpkg/info
		touch /var/lib/dpkg/status
		echo root:x:0:0::/root:/bin/sh >/etc/passwd
		echo root:x:0: >/etc/group
		echo USERGROUPS_ENAB yes >/etc/login.defs`)
	return true
}

// Shell runs a script, which must succeed, and returns its output.
func Shell(t *testing.T, script string) string {
	t.Helper()
	printed, err := exec.Command("/bin/sh", "-ec", script).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	return string(printed)
}
