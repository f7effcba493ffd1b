// Package procgroup runs a child process so that neither it nor what it starts
// outlives the agent, even after kill -9.
//
// The kernel's parent-death signal reaches only the child, and only on Linux. So
// the child joins a process group whose leader is a small shell that waits on a
// pipe from the agent, and kills the group when that pipe closes.
package procgroup

import (
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/spawn"
)

// leaderScript waits for its input to close, removes the folder $1 if one is named, and kills its group.
const leaderScript = `trap '' HUP INT TERM; read _; [ -z "$1" ] || rm -rf -- "$1"; kill -s KILL 0`

// Group is a child and its descendants.
type Group struct {
	leader *exec.Cmd // nil on a host without a shell

	mu sync.Mutex
	id int // 0 once released, when the number may be someone else's
}

// Start starts cmd in a new group. If the agent dies, the folder tempDir, if set, is removed too. The
// caller must wait for cmd, and then call Release.
func Start(cmd *exec.Cmd, tempDir string) (*Group, error) {
	leader := &exec.Cmd{
		Path: "/bin/sh", Args: []string{"sh", "-c", leaderScript, "reeve-tether", tempDir},
		Dir: "/", Env: []string{"PATH=/usr/bin:/bin"}, SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
	}
	// The Cmd holds the pipe's end open until its Wait.
	if _, err := leader.StdinPipe(); err != nil {
		return nil, errors.Trace(err)
	}
	group := &Group{}
	if err := leader.Start(); err == nil {
		group.leader, group.id = leader, leader.Process.Pid
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.Annotate(err, "starting a shell")
	}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Pgid = group.id
	if err := spawn.Start(cmd); err != nil {
		group.Release()
		return nil, err
	}
	if group.leader == nil {
		group.id = cmd.Process.Pid
	}
	return group, nil
}

// Signal sends a signal to all of the group. After Release it does nothing.
func (g *Group) Signal(signal syscall.Signal) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.id != 0 {
		_ = syscall.Kill(-g.id, signal) // fails only if none is left
	}
}

// Release lets what remains of the group, such as a daemon that the child started
// on purpose, live on by itself.
func (g *Group) Release() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.leader != nil {
		_ = g.leader.Process.Kill()
		_ = g.leader.Wait()
	}
	g.leader, g.id = nil, 0
}

// Environ returns the agent's environment without its own REEVE_* settings, which
// hold its token.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "REEVE_") })
}
