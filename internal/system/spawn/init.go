package spawn

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/juju/errors"
	"golang.org/x/sys/unix"
)

// RunAsInit is for process 1, as in a container, which inherits every orphan and must reap it. It
// runs this program again as its child, passes signals on, and returns that child's exit status.
//
// The program cannot reap orphans itself: a wait for any child would take the statuses that its own waits need.
func RunAsInit() (int, error) {
	self, err := os.Executable()
	if err != nil {
		self = os.Args[0] // there is no /proc
	}
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM)
	defer signal.Stop(signals)
	exits := make(chan os.Signal, 1)
	signal.Notify(exits, syscall.SIGCHLD)
	defer signal.Stop(exits)

	// In a group of its own, the child gets a terminal's Ctrl-C once, and not again from here.
	_, notTerminal := unix.IoctlGetInt(0, unix.TIOCGPGRP)
	child := exec.Command(self, os.Args[1:]...)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Foreground: notTerminal == nil}
	if err := child.Start(); err != nil {
		return 0, errors.Annotate(err, "starting below process 1")
	}
	for {
		select {
		case received := <-signals:
			_ = child.Process.Signal(received) // it fails only if the child has ended
		case <-exits:
			if status, ended := reap(child.Process.Pid); ended {
				return status, nil
			}
		}
	}
}

// reap collects every child that has ended. If the given one is among them, it returns its status as a shell would.
func reap(wanted int) (code int, ended bool) {
	for {
		var status syscall.WaitStatus
		switch pid, _ := syscall.Wait4(-1, &status, syscall.WNOHANG, nil); {
		case pid <= 0:
			return 0, false
		case pid == wanted && status.Signaled():
			return 128 + int(status.Signal()), true
		case pid == wanted:
			return status.ExitStatus(), true
		}
	}
}
