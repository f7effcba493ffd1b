//go:build cloud

package cloud

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/system/spawn"
)

const provisioned = `
resource "terraform_data" "server" {
  input = "from self"
  connection {
    %s
    private_key = file(%q)
  }
  provisioner "remote-exec" { inline = ["mkdir 'a b' flat", "false", "test -t 0 && echo ${self.output} >inline", "echo heard"] }
  provisioner "file" {
    source      = "conf"
    destination = "a b"
  }
  provisioner "file" {
    source      = "${path.module}/conf/"
    destination = "flat"
  }
  provisioner "file" {
    source      = "conf/app"
    destination = "it's $HOME"
  }
  provisioner "file" {
    content     = ""
    destination = "empty"
  }
  provisioner "remote-exec" { scripts = ["one.sh", "two.sh"] }
  provisioner "remote-exec" {
    inline     = ["echo never >never"]
    on_failure = continue
    connection {
      user    = "stranger"
      timeout = "1s"
    }
  }
  provisioner "remote-exec" {
    when   = destroy
    inline = ["echo bye ${self.output} >destroyed"]
  }
}`

func TestRemoteProvisionersDoWhatOpenTofusDo(t *testing.T) {
	takeTurn(t)
	s := newStack(t)
	ours, theirs := newMachine(t, s.Rig, "ours"), newMachine(t, s.Rig, "theirs")
	for folder, m := range map[string]*machine{"site": ours, "tofu": theirs} {
		m.start()
		s.Write(folder+"/id", s.Read(m.name+"/user"))
		s.Write(folder+"/main.tf", fmt.Sprintf(provisioned, m.login(), "id"))
		s.Write(folder+"/conf/app", "a file")
		s.Write(folder+"/conf/deep/er", "another")
		s.Write(folder+"/one.sh", "echo one >scripts")
		s.Write(folder+"/two.sh", "#!/bin/sh -e\necho two >>scripts")
	}
	tofu := s.tofu("tofu")
	tofu.Run("init")
	tofu.Run("apply", "-auto-approve")
	s.apply()
	same(t, "the number of files", len(ours.holds()), 8)
	same(t, "the machine", ours.holds(), theirs.holds())
	contains(t, s.Run("resource", "logs", "terraform_data.server"), "remote-exec: heard")
	scripts, _ := filepath.Glob(ours.path("script-*"))
	for _, name := range scripts {
		same(t, "what is left of a script", s.Read("ours/"+filepath.Base(name)), "")
	}

	tofu.Run("destroy", "-auto-approve")
	s.Run("destroy", "--yes")
	same(t, "the number of files", len(ours.holds()), 9)
	same(t, "the machine after a destroy", ours.holds(), theirs.holds())
}

// visit returns a resource that leaves a file with its name on a machine.
func visit(name string, m *machine, arguments ...string) string {
	return fmt.Sprintf(`
resource "terraform_data" %q {
  provisioner "remote-exec" {
    inline = ["echo -n $${SSH_AUTH_SOCK:+forwarded} >%[1]s"]
    connection {
      %s%s
    }
  }
}`, name, m.login(), strings.Join(arguments, "\n"))
}

func keyArgument(t testing.TB, name, file string) string {
	text, err := os.ReadFile(file)
	check(t, err)
	return fmt.Sprintf("%s = sensitive(%q)", name, text)
}

// connectProxy returns the port of an HTTP proxy that takes the user "gate" with the password "keeper", and counts its tunnels.
func connectProxy(t testing.TB, tunnels *atomic.Int32) int {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") != "Basic Z2F0ZTprZWVwZXI=" {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		far, err := net.Dial("tcp", r.Host)
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		defer far.Close()
		near, _, _ := http.NewResponseController(w).Hijack()
		defer near.Close()
		tunnels.Add(1)
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(near, far) }()
		_, _ = io.Copy(far, near)
	}))
	t.Cleanup(proxy.Close)
	return proxy.Listener.Addr().(*net.TCPAddr).Port
}

func TestTheWaysToLogIn(t *testing.T) {
	takeTurn(t)
	s := prepareStack(t)
	m, bastion := newMachine(t, s.Rig, "target"), newMachine(t, s.Rig, "bastion")
	sshKeygen(t, "-s", m.authority, "-I", "guest", "-n", "guest", bastion.userKey+".pub")
	sshKeygen(t, "-s", m.authority, "-I", "host", "-n", "127.0.0.1", "-h", m.hostKey+".pub")
	m.start("HostCertificate=" + m.hostKey + "-cert.pub")
	bastion.start()

	socket := filepath.Join(t.TempDir(), "s")
	keyAgent := exec.Command(sshProgram(t, "ssh-agent"), "-D", "-a", socket)
	check(t, spawn.Start(keyAgent))
	defer func() { _, _ = keyAgent.Process.Kill(), keyAgent.Wait() }()
	s.Eventually("ssh-agent has the key", func() bool {
		add := exec.Command(sshProgram(t, "ssh-add"), m.userKey)
		add.Env = []string{"SSH_AUTH_SOCK=" + socket}
		return add.Run() == nil
	})
	s.Setenv("SSH_AUTH_SOCK", socket)
	s.Dev("--database", postgrestest.URL(t))

	var tunnels atomic.Int32
	key := "agent = false\n" + keyArgument(t, "private_key", m.userKey)
	s.release(visit("agent", m) +
		visit("authority", m, key, keyArgument(t, "host_key", m.authority+".pub")) +
		visit("bastion", m, key, `bastion_host = "127.0.0.1"`, fmt.Sprint("bastion_port = ", bastion.port),
			keyArgument(t, "bastion_private_key", bastion.userKey), keyArgument(t, "bastion_host_key", bastion.hostKey+".pub")) +
		visit("certificate", m, "agent = false", keyArgument(t, "private_key", bastion.userKey), keyArgument(t, "certificate", bastion.userKey+"-cert.pub")) +
		visit("host_key", m, key, keyArgument(t, "host_key", m.hostKey+".pub")) +
		visit("proxy", m, key, `proxy_host = "127.0.0.1"`, fmt.Sprint("proxy_port = ", connectProxy(t, &tunnels)),
			`proxy_user_name = "gate"`, `proxy_user_password = "keeper"`))
	same(t, "the visits", m.holds(), []string{"agent 644 forwarded", "authority 644 ", "bastion 644 ", "certificate 644 ", "host_key 644 ", "proxy 644 "})
	same(t, "the proxy's tunnels", tunnels.Load(), 1)
	contains(t, s.Read("bastion/log"), "Accepted publickey for guest")

	for want, config := range map[string]string{
		"and not the one that is expected": visit("impostor", bastion, `timeout = "3s"`, keyArgument(t, "private_key", bastion.userKey), keyArgument(t, "host_key", m.hostKey+".pub")),
		"the key's text, and not its path": visit("path", bastion, `private_key = "~/.ssh/id_rsa"`),
		`connects only with "ssh"`:         visit("windows", bastion, `type = "winrm"`),
	} {
		s.Write("site/main.tf", config)
		result := s.Exits(1, "apply", "site", "--yes")
		contains(t, result.Stdout+result.Stderr, want)
	}
	same(t, "the visits that were refused", bastion.holds(), nil)
}

func TestAProvisionerWaitsForItsMachineThroughARestartOfTheController(t *testing.T) {
	takeTurn(t)
	s := prepareStack(t)
	m := newMachine(t, s.Rig, "late")
	controller := s.Controller("--database", postgrestest.URL(t))
	s.Agent("default")
	s.Write("site/main.tf", visit("once", m, keyArgument(t, "private_key", m.userKey)))
	s.Run("apply", "site", "--yes", "--no-wait")
	s.Eventually("it has tried", func() bool { return strings.Contains(s.Run("resource", "list"), "deploying") })
	controller.Kill()
	controller.Restart()
	m.start()
	s.Run("wait")
	same(t, "the visits", m.holds(), []string{"once 644 "})
	same(t, "the logins", strings.Count(s.Read("late/log"), "Accepted"), 1)
}
