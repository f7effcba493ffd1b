// Package spawn starts child processes that a terminal's Ctrl-C does not reach and that, on Linux, do not
// outlive this process. It also reaps orphans when this program is process 1.
package spawn

import (
	"os/exec"
	"syscall"
)

// Start is cmd.Start, with the child in a process group of its own, whose id is
// the child's. On Linux the child gets SIGKILL when this process dies, unless
// cmd.SysProcAttr names another Pdeathsig.
func Start(cmd *exec.Cmd) error {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	// A new session has its own group already, and refuses setpgid.
	cmd.SysProcAttr.Setpgid = !cmd.SysProcAttr.Setsid
	return start(cmd)
}
