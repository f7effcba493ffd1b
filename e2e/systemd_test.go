package e2e

import (
	"net"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/testkit/testenv"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// An upgrade of the package restarts the unit, which is SIGTERM and then a time limit.
func TestAnUpgradeLetsALongCreateFinish(t *testing.T) {
	s := newSite(t)
	s.controller()
	systemd := try(net.ListenPacket("unixgram", s.Path("notify"))).in(t)
	defer systemd.Close()
	s.Setenv("NOTIFY_SOCKET", s.Path("notify"))
	agent := s.Agent("default")
	s.declare(pair)
	s.applyUntilHang("first", testprovider.HangAfter, "--no-wait").Exits(0)
	terminate(agent)

	check(t, systemd.SetReadDeadline(time.Now().Add(time.Minute)))
	var asked string
	for buffer := make([]byte, 256); asked == ""; {
		n, _, err := systemd.ReadFrom(buffer)
		check(t, err)
		_, asked, _ = strings.Cut(string(buffer[:n]), "EXTEND_TIMEOUT_USEC=")
	}
	if limit := time.Duration(try(strconv.Atoi(asked)).in(t)) * time.Microsecond; limit < time.Hour {
		t.Errorf("the agent asks systemd for only %s", limit)
	}
	s.ledger.Clear("first", testprovider.HangAfter)
	agent.Exits(0)
	agent.Restart()
	s.Run("wait")
	wantPair(s)

	wantMatch(t, "the agent's unit", s.Read(filepath.Join(testenv.Root(), "packaging/reeve-agent.service")),
		`(?m)^Type=notify$`, `(?m)^KillMode=process$`, `(?m)^OOMPolicy=continue$`)
}
