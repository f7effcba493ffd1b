//go:build cloud

package cloud

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/spawn"
)

// machine is a real sshd with one user, guest, whose home is a folder of the test.
type machine struct {
	t    testing.TB
	rig  *rig.Rig
	name string
	port int32
	// Each of these is the path of a private key. It has its public half beside it, in a .pub file.
	hostKey, userKey, authority string
}

var sshPorts atomic.Int32

// sshProgram returns the path of one of OpenSSH's programs.
func sshProgram(t testing.TB, name string) string { return tool(t, "conda", "sshd", "bin", name) }

func sshKeygen(t testing.TB, args ...string) {
	t.Helper()
	if out, err := exec.Command(sshProgram(t, "ssh-keygen"), append([]string{"-q"}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("ssh-keygen: %v: %s", err, out)
	}
}

// newMachine returns one that does not listen yet. It lets in userKey, and whatever authority has signed.
func newMachine(t testing.TB, r *rig.Rig, name string) *machine {
	t.Helper()
	m := &machine{t: t, rig: r, name: name, port: 2200 + sshPorts.Add(1)}
	r.Write(name+"/passwd", "guest:x:1000:1000::"+m.path("home")+":/bin/sh\n")
	r.Write(name+"/group", "guest:x:1000:\n")
	check(t, os.Mkdir(m.path("home"), 0o700))
	m.hostKey, m.userKey, m.authority = m.path("host"), m.path("user"), m.path("authority")
	for _, key := range []string{m.hostKey, m.userKey, m.authority} {
		sshKeygen(t, "-N", "", "-t", "ed25519", "-f", key)
	}
	sshKeygen(t, "-N", "", "-t", "ecdsa", "-f", m.path("other-host"))
	return m
}

func (m *machine) path(name string) string { return m.rig.Path(filepath.Join(m.name, name)) }

func (m *machine) address() string { return fmt.Sprintf("127.0.0.1:%d", m.port) }

// start runs sshd until the test ends. It gets namespaces in which guest is the only user, and is whoever runs the
// tests. So it needs no account on this machine, and can let nobody into one.
func (m *machine) start(options ...string) {
	m.t.Helper()
	const enter = `mount --bind passwd /etc/passwd && mount --bind group /etc/group &&
		mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts && mount --bind /dev/pts/ptmx /dev/ptmx &&
		exec unshare --map-user=1000 --map-group=1000 "$@"`
	cmd := exec.Command("unshare", "--map-root-user", "--mount", "sh", "-c", enter, "sh", sshProgram(m.t, "sshd"), "-D", "-E", m.path("log"), "-f", os.DevNull)
	for _, option := range append(options,
		"ListenAddress="+m.address(), "HostKey="+m.path("other-host"), "HostKey="+m.hostKey, "AuthorizedKeysFile="+m.userKey+".pub",
		"TrustedUserCAKeys="+m.authority+".pub", "StrictModes=no", "PidFile=none", "PerSourcePenalties=no",
		"SetEnv=PATH="+filepath.Dir(sshProgram(m.t, "scp"))+":/usr/bin:/bin",
	) {
		cmd.Args = append(cmd.Args, "-o", option)
	}
	cmd.Dir, cmd.Stderr = m.path("."), os.Stderr
	check(m.t, spawn.Start(cmd))
	m.t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails only if it is gone
		_ = cmd.Wait()
	})
	m.rig.Eventually("sshd listens", func() bool {
		conn, err := net.Dial("tcp", m.address())
		return err == nil && conn.Close() == nil
	})
}

// holds returns each file in guest's home as "path mode content".
func (m *machine) holds() (files []string) {
	m.t.Helper()
	home := m.path("home")
	check(m.t, filepath.Walk(home, func(name string, info os.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			content, _ := os.ReadFile(name)
			files = append(files, fmt.Sprintf("%s %o %s", strings.TrimPrefix(name, home+"/"), info.Mode().Perm(), content))
		}
		return err
	}))
	return files
}

// login returns the arguments of a connection block that lead to the machine, but for its key.
func (m *machine) login() string {
	return fmt.Sprintf("host = \"127.0.0.1\"\nport = %d\nuser = \"guest\"\nscript_path = %q\n", m.port, m.path("script-%RAND%"))
}
