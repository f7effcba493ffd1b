package system_test

import (
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/handler/host/system"
	"github.com/reeve/reeve/internal/model"
)

func TestUsersAndGroups(t *testing.T) {
	if !hosttest.Sandboxed(t) {
		return
	}
	group, extra, user := hosttest.New(t, "host_group"), hosttest.New(t, "host_group"), hosttest.New(t, "host_user")
	group.Deploy(`name = "app", gid = 500`).Did(model.Created)
	extra.Deploy(`name = "extra", system = true`).Did(model.Created)
	extra.Plan(`name = "extra", system = true`).Same()
	extra.Deploy(`name = "extra", gid = 600`).Did(model.Updated)

	const app = `name = "app", uid = 400, system = true, home = "/srv/app", shell = "/bin/sh", `
	user.Deploy(app+`groups = ["missing"]`).Is(model.Errored, model.Unchanged).Leaves(nil).Shows("'missing' does not exist")
	user.Deploy(app + `groups = ["extra"]`).Did(model.Created).Shows("gid: null -> 500")
	hosttest.Holds(t, "/etc/passwd", "root:x:0:0::/root:/bin/sh\napp:!:400:500::/srv/app:/bin/sh\n")
	hosttest.Holds(t, "/etc/group", "root:x:0:\napp:x:500:\nextra:x:600:app\n")
	user.Plan(app + `groups = ["extra"]`).Same()
	wantAdoptable(t, "group app", "group extra", "group root", "user app", "user root")

	hosttest.Shell(t, `usermod --shell /bin/false app`)
	user.Deploy(app + `groups = []`).Did(model.Updated).Shows(`shell: "/bin/false" -> "/bin/sh"`)
	user.Destroy().Did(model.Destroyed)
	hosttest.Holds(t, "/etc/passwd", "root:x:0:0::/root:/bin/sh\n")
	hosttest.Holds(t, "/etc/group", "root:x:0:\nextra:x:600:\napp:x:500:\n")
	group.Destroy().Did(model.Destroyed)
	extra.Destroy().Did(model.Destroyed)

	const ann = `name = "ann", home = "/home/ann"`
	if os.Chown("/home", 1000, 1000) != nil { // only root can lend a namespace more ids than one
		hosttest.Shell(t, `mkdir /home/ann`)
	}
	user.Deploy(ann).Did(model.Created)
	user.Destroy().Did(model.Destroyed)
	hosttest.WantThere(t, "/home/ann", true)
	hosttest.Holds(t, "/etc/group", "root:x:0:\n")

	hosttest.Shell(t, `useradd ann`)
	user.Deploy(ann).Did(model.Unchanged)
	user.Destroy().Shows("did not create")
	user.Deploy(`name = "ann", present = false`).Did(model.Created)
	hosttest.New(t, "host_user").Deploy(`name = "root", present = false`).Is(model.Errored, model.Unchanged).Shows("superuser")
	hosttest.Holds(t, "/etc/passwd", "root:x:0:0::/root:/bin/sh\n")
}

// publish builds packages, each given as "NAME VERSION [FIELD]", into apt's only source.
func publish(t *testing.T, packages ...string) {
	script := `mkdir -p /var/repo /etc/apt/apt.conf.d /etc/apt/preferences.d /var/lib/apt/lists/partial /var/cache/apt/archives/partial /var/log/apt
		echo 'deb [trusted=yes] file:/var/repo ./' >/etc/apt/sources.list
		echo 'APT::Sandbox::User "root";' >/etc/apt/apt.conf
		cd /var/repo
		build() {
			mkdir -p $1-$2/DEBIAN $1-$2/opt
			echo $2 >$1-$2/opt/$1
			printf 'Package: %s\nVersion: %s\nArchitecture: all\nMaintainer: test\nDescription: test\n%s\n' $1 $2 "$3" | grep . >$1-$2/DEBIAN/control
			dpkg-deb -Znone --build $1-$2
			cat $1-$2/DEBIAN/control >>Packages
			printf 'Filename: ./%s\nSize: %s\nSHA256: %.64s\n\n' $1-$2.deb $(wc -c <$1-$2.deb) "$(sha256sum $1-$2.deb)" >>Packages
		}`
	for _, p := range packages {
		script += "\nbuild " + p
	}
	hosttest.Shell(t, script)
}

func TestApt(t *testing.T) {
	if !hosttest.Sandboxed(t) {
		return
	}
	publish(t, "tool 1.0", "tool 2.0", "needy 1 'Depends: tool'", "rival 1 'Conflicts: tool'")
	tool, other := hosttest.New(t, "host_package"), hosttest.New(t, "host_package")
	tool.Deploy(`name = "tool"`).Did(model.Created).Shows("apt-get update", `installed_version: null -> "2.0"`)
	tool.Plan(`name = "tool"`).Same()
	tool.Deploy(`name = "tool", version = "1.0"`).Did(model.Updated)
	hosttest.Holds(t, "/opt/tool", "1.0\n")
	tool.Deploy(`name = "tool", version = "3"`).Is(model.Errored, model.Unchanged).Shows("was not found")
	other.Deploy(`name = "too."`).Is(model.Errored, model.Unchanged)
	other.Deploy(`name = "n.edy"`).Is(model.Errored, model.Unchanged).Shows("Unable to locate")
	other.Deploy(`name = "rival"`).Is(model.Errored, model.Unchanged).Shows("remove is disabled")
	other.Deploy(`name = "needy"`).Did(model.Created)
	wantAdoptable(t, "group root", "package needy", "package tool", "user root")
	tool.Destroy().Is(model.Errored, model.Unchanged).Shows("needy depends on tool")
	other.Destroy().Did(model.Destroyed)

	hosttest.Shell(t, `dpkg --remove tool; touch /var/lib/dpkg/updates/0001`) // as a killed dpkg leaves it
	tool.Deploy(`name = "tool"`).Did(model.Created).Shows("--configure")
	other.Deploy(`name = "tool"`).Did(model.Unchanged)
	other.Destroy().Shows("did not create")
	hosttest.Holds(t, "/opt/tool", "2.0\n")
	tool.Destroy().Did(model.Destroyed)
	hosttest.WantThere(t, "/opt/tool", false)
}

func TestHalfInstalledDeb(t *testing.T) {
	if !hosttest.Sandboxed(t) {
		return
	}
	publish(t, "tool 1")
	tool := hosttest.New(t, "host_package")
	for _, status := range []string{"ok half-configured", "reinstreq half-installed"} {
		damage := `sed -i 's/ok installed/` + status + `/; /^Version/p; s/^Version/Config-Version/' /var/lib/dpkg/status`
		tool.Deploy(`name = "tool"`).Did(model.Created)
		hosttest.Shell(t, damage)
		tool.Deploy(`name = "tool"`).Did(model.Updated)
		hosttest.Shell(t, `grep -q 'ok installed' /var/lib/dpkg/status; `+damage)
		tool.Destroy().Did(model.Destroyed)
		hosttest.WantThere(t, "/opt/tool", false)

		hosttest.Shell(t, `apt-get install tool; `+damage)
		hosttest.New(t, "host_package").Deploy(`name = "tool", present = false`).Did(model.Created)
		hosttest.WantThere(t, "/opt/tool", false)
	}
}

func TestPackagesWaitForTheLockAndEachOther(t *testing.T) {
	if !hosttest.Sandboxed(t) {
		return
	}
	var packages []string
	for i := range 20 {
		packages = append(packages, fmt.Sprintf("p%d 1", i))
	}
	publish(t, packages...)
	// Each call goes through a script that notes an overlap, and tells of a failed apt-get.
	hosttest.Shell(t, `apt-get update; mkdir /opt/bin; mkfifo /opt/refused
		for tool in apt-get dpkg-query; do
			cat >/opt/bin/$tool <<-END
			#!/bin/sh
			mkdir /opt/calling || touch /opt/overlap
			PATH=$PATH $tool "\$@"; status=\$?
			rmdir /opt/calling
			[ \$status != 100 ] || echo >/opt/refused
			exit \$status
			END
			chmod +x /opt/bin/$tool
		done`)
	t.Setenv("PATH", "/opt/bin:"+os.Getenv("PATH"))
	refused, err := os.OpenFile("/opt/refused", os.O_RDWR, 0)
	hosttest.Must(t, err)
	defer refused.Close()
	lock, err := os.Create("/var/lib/dpkg/lock-frontend")
	hosttest.Must(t, err)
	hosttest.Must(t, unix.FcntlFlock(lock.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}))

	var installs sync.WaitGroup
	results := make([]handlertest.Result, len(packages))
	for i := range packages {
		installs.Go(func() { results[i] = hosttest.New(t, "host_package").Deploy(fmt.Sprintf(`name = "p%d"`, i)) })
	}
	_, err = io.ReadFull(refused, make([]byte, 2))
	hosttest.Must(t, err)
	hosttest.New(t, "host_package").Plan(`name = "p0"`).Did(model.Unchanged).Shows("would be created")
	lock.Close()
	installs.Wait()
	for i, result := range results {
		result.Did(model.Created)
		hosttest.Holds(t, fmt.Sprint("/opt/p", i), "1\n")
	}
	hosttest.WantThere(t, "/opt/overlap", false)
}

// wantAdoptable checks that just these things are discovered, and that each can be adopted.
func wantAdoptable(t *testing.T, ids ...string) {
	t.Helper()
	found, err := system.Discover(t.Context())
	hosttest.Must(t, err)
	if got := adopt(t, found); !slices.Equal(got, ids) {
		t.Fatalf("discovered %q, want %q", got, ids)
	}
}
