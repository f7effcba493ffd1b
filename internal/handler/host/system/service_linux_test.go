package system_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/handler/host/system"
	"github.com/reeve/reeve/internal/model"
)

// daemon is a unit that notes its starts and reloads in /run/events. A start has ended only once it is noted.
const daemon = `[Service]
ExecStartPre=sh -c "echo start %N >>/run/events"
ExecStart=sleep infinity
ExecReload=sh -c "echo reload %N >>/run/events"
[Install]
WantedBy=multi-user.target
`

func writeUnit(t *testing.T, name, text string) {
	hosttest.Write(t, "/etc/systemd/system/"+name, text)
}

// wantEvents checks what units have noted since the last check.
func wantEvents(t *testing.T, want ...string) {
	t.Helper()
	noted, _ := os.ReadFile("/run/events")
	if got := strings.TrimSpace(string(noted)); got != strings.Join(want, "\n") {
		t.Fatalf("the events were\n%s\nwant %q", got, want)
	}
	hosttest.Write(t, "/run/events", "")
}

// wantUnit checks what systemd says of a unit, such as "active enabled".
func wantUnit(t *testing.T, name, want string) {
	t.Helper()
	if got := hosttest.Shell(t, "echo $(systemctl is-active "+name+") $(systemctl is-enabled "+name+" 2>/dev/null)"); got != want+"\n" {
		t.Fatalf("%s is %s, want %s", name, strings.TrimSpace(got), want)
	}
}

func TestService(t *testing.T) {
	if !hosttest.Booted(t) {
		return
	}
	web := hosttest.New(t, "host_service")
	const config = `name = "web", enabled = true, `
	web.Deploy(config).Is(model.Errored, model.Unchanged).Shows("systemd has no unit web.service")
	writeUnit(t, "web.service", daemon)
	web.Plan(config).Did(model.Unchanged)
	wantUnit(t, "web", "inactive disabled")
	web.Deploy(config).Did(model.Created)
	web.Deploy(`name = "web.service", enabled = true`).Did(model.Unchanged)
	wantUnit(t, "web", "active enabled")
	wantEvents(t, "start web")

	hosttest.Shell(t, `systemctl stop web`)
	web.Deploy(config).Did(model.Updated).Shows("active: false -> true")
	web.Plan(config).Same()
	hosttest.Shell(t, `rm /etc/systemd/system/multi-user.target.wants/web.service`)
	web.Deploy(config).Did(model.Updated).Shows("enabled: false -> true")
	wantEvents(t, "start web")

	web.Task.Triggered = true
	web.Deploy(config).Did(model.Updated)
	web.Deploy(config + `reload = true`).Did(model.Updated)
	wantEvents(t, "start web", "reload web")
	web.Destroy().Did(model.Destroyed)
	wantUnit(t, "web", "inactive disabled")
}

func TestAChangedUnitIsRestartedAndNotReloaded(t *testing.T) {
	if !hosttest.Booted(t) {
		return
	}
	writeUnit(t, "web.service", daemon)
	web := hosttest.New(t, "host_service")
	const config = `name = "web", reload = true, ready = "true"`
	web.Deploy(config).Did(model.Created)
	web.Task.Triggered = true
	// Another service's action, or a package, may have told systemd of the change already.
	for _, script := range []string{
		`sed -i s/infinity/1001d/ web.service`,
		`sed -i s/1001d/1002d/ web.service; systemctl daemon-reload`,
		`mkdir web.service.d; printf '[Service]\nNice=1\n' >'web.service.d/a b.conf'; systemctl daemon-reload`,
	} {
		hosttest.Write(t, "/run/events", "")
		hosttest.Shell(t, "cd /etc/systemd/system; "+script)
		web.Deploy(config).Did(model.Updated)
		web.Deploy(config).Did(model.Updated)
		wantEvents(t, "start web", "reload web")
	}
}

func TestServiceThatRanBefore(t *testing.T) {
	if !hosttest.Booted(t) {
		return
	}
	writeUnit(t, "web.service", daemon)
	writeUnit(t, "off.service", daemon)
	writeUnit(t, "each@.service", daemon)
	hosttest.Shell(t, `systemctl enable --now web; mkdir -p /var/lib/dpkg`)
	wantAdoptable(t, "group nogroup", "group root", "service off.service", "service web.service", "user nobody", "user root")
	web := hosttest.New(t, "host_service")
	web.Deploy(`name = "web", enabled = true`).Did(model.Unchanged)
	wantEvents(t, "start web")
	hosttest.Shell(t, `systemctl stop web`)
	web.Deploy(`name = "web", enabled = true`).Did(model.Updated)
	web.Destroy().Did(model.Destroyed)
	wantUnit(t, "web", "active enabled")
	web.Deploy(`name = "web", present = false`).Did(model.Created)
	web.Plan(`name = "web", present = false`).Same()
	wantUnit(t, "web", "inactive disabled")
	hosttest.New(t, "host_service").Deploy(`name = "missing", present = false`).Did(model.Unchanged)
}

func TestOneshotServiceRunsOnce(t *testing.T) {
	if !hosttest.Booted(t) {
		return
	}
	writeUnit(t, "job.service", strings.Replace(daemon, "ExecStart=sleep infinity", "Type=oneshot\nExecStart=test ! -e /run/fail", 1))
	job := hosttest.New(t, "host_service")
	job.Deploy(`name = "job"`).Did(model.Created)
	job.Plan(`name = "job"`).Same()
	job.Deploy(`name = "job", enabled = true`).Did(model.Updated)
	wantEvents(t, "start job")

	hosttest.Shell(t, `touch /run/fail; systemctl start job || rm /run/fail /run/events`)
	job.Deploy(`name = "job"`).Did(model.Updated)
	job.Task.Triggered = true
	job.Deploy(`name = "job", reload = true`).Did(model.Updated)
	job.Task.Triggered = false
	wantEvents(t, "start job", "start job")
	job.Deploy(`name = "job", running = false`).Did(model.Unchanged)
	job.Deploy(`name = "job"`).Did(model.Updated)
	wantEvents(t, "start job")
}

// writeScript installs a SysV script that does nothing.
func writeScript(t *testing.T, name string) {
	t.Helper()
	hosttest.Shell(t, `printf '%s\n' '#!/bin/sh' '### BEGIN INIT INFO' '# Provides: `+name+`' '# Default-Start: 2 3 4 5' \
		'# Default-Stop: 0 1 6' '### END INIT INFO' >/etc/init.d/`+name+`; chmod +x /etc/init.d/`+name)
}

func TestEnablingUnitsOfEveryKind(t *testing.T) {
	if !hosttest.Booted(t) {
		return
	}
	writeUnit(t, "each@.service", daemon)
	writeUnit(t, "lazy.service", "[Service]\nExecStart=sleep infinity\n[Install]\nAlso=%p.socket\n")
	writeUnit(t, "lazy.socket", "[Socket]\nListenStream=/run/lazy\n[Install]\nWantedBy=sockets.target\n")
	writeUnit(t, "real.service", daemon)
	hosttest.Shell(t, `systemctl enable each@other; ln -s real.service /etc/systemd/system/alias.service`)
	writeScript(t, "new")
	writeScript(t, "old")
	// systemd has no unit for a script until a daemon-reload, which the first of these deploys brings.
	for _, c := range []struct{ name, enables string }{{"new", "new"}, {"old", "old"}, {"each@1", "each@1"}, {"lazy", "lazy.socket"}, {"alias", "real"}} {
		name, enables := c.name, c.enables
		service, at := hosttest.New(t, "host_service"), `name = "`+name+`", ready = "true", `
		service.Deploy(at + `enabled = true`).Did(model.Created)
		hosttest.Shell(t, "systemctl is-enabled "+enables+" | grep -x enabled")
		service.Plan(at + `enabled = true`).Same()
		service.Plan(at + `enabled = false`).Shows("enabled: true -> false")
		service.Destroy().Did(model.Destroyed)
		wantUnit(t, enables, "inactive disabled")
	}

	// A script that was enabled before stays so, also if systemd has not seen it yet.
	writeScript(t, "early")
	hosttest.Shell(t, `ln -s ../init.d/early /etc/rc5.d/S01early`)
	early := hosttest.New(t, "host_service")
	early.Deploy(`name = "early", ready = "true", enabled = true`).Did(model.Created)
	early.Destroy().Did(model.Destroyed)
	wantUnit(t, "early", "inactive enabled")

	// The first release took a unit that is enabled elsewhere for disabled, and did not enable it.
	hosttest.Shell(t, `systemctl enable --now lazy`)
	lazy := hosttest.New(t, "host_service")
	lazy.Deploy(`name = "lazy", enabled = true`).Did(model.Unchanged)
	lazy.Task.Prior.Private = []byte(`{"path":"lazy.service","disabled":true,"enabled":true}`)
	lazy.Destroy().Did(model.Destroyed)
	wantUnit(t, "lazy.socket", "inactive enabled")
}

func TestServiceThatDoesNotComeUp(t *testing.T) {
	if !hosttest.Booted(t) {
		return
	}
	writeUnit(t, "web.service", daemon)
	web := hosttest.New(t, "host_service")
	const bad = `name = "web", enabled = true, ready = "exit 1", ready_timeout = "50ms"`
	web.Deploy(bad).Is(model.Errored, model.Unchanged).Leaves(nil).Shows("ready did not pass")
	wantUnit(t, "web", "inactive disabled")
	web.Deploy(`name = "web", ready = "exit 0"`).Did(model.Created)
	web.Deploy(bad).Is(model.Errored, model.Unchanged).Shows("ready did not pass")

	*system.SettleTime = time.Minute
	for _, restart := range []string{"no", "always"} {
		writeUnit(t, "dies.service", "[Unit]\nStartLimitIntervalSec=0\n[Service]\nExecStart=timeout 0.1 sleep 1\nRestartSec=0\nRestart="+restart+"\n")
		hosttest.New(t, "host_service").Deploy(`name = "dies"`).Is(model.Errored, model.Unchanged).Shows("journalctl -u dies.service")
	}
	hosttest.Shell(t, `systemctl mask masked`)
	hosttest.New(t, "host_service").Deploy(`name = "masked"`).Is(model.Errored, model.Unchanged).Shows("is masked")
}

func TestAServiceBetweenCrashes(t *testing.T) {
	if !hosttest.Booted(t) {
		return
	}
	writeUnit(t, "web.service", "[Service]\nExecStart=false\nRestart=always\nRestartSec=1h\n")
	const crash = `systemctl start web; until systemctl show -P SubState web | grep -q auto-restart; do :; done`
	web := hosttest.New(t, "host_service")
	for _, change := range []model.Change{model.Created, model.Updated} {
		hosttest.Shell(t, crash)
		web.Deploy(`name = "web", running = false`).Did(change)
		hosttest.Shell(t, `systemctl show -P ActiveState web | grep -Ex 'inactive|failed'`)
		web.Plan(`name = "web", running = false`).Same()
	}

	hosttest.Shell(t, crash+`; sed -i 's/=false/=sleep infinity/' /etc/systemd/system/web.service`)
	web.Deploy(`name = "web"`).Did(model.Updated)
	wantUnit(t, "web", "active static")
}

func TestTheStartLimitHoldsUpNoAction(t *testing.T) {
	if !hosttest.Booted(t) {
		return
	}
	writeUnit(t, "web.service", "[Unit]\nStartLimitIntervalSec=1h\nStartLimitBurst=1\n"+daemon)
	hosttest.Shell(t, `systemctl start web; systemctl restart web || true`)
	web := hosttest.New(t, "host_service")
	web.Deploy(`name = "web", ready = "true"`).Did(model.Created)
	web.Task.Triggered = true
	web.Deploy(`name = "web", ready = "true"`).Did(model.Updated)
	wantEvents(t, "start web", "start web", "start web")
}
