package rig

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/reeve/reeve/internal/system/spawn"
)

// Process is one run of reeve.
type Process struct {
	rig            *Rig
	cmd            *exec.Cmd
	stdout, stderr output
	ended          chan struct{}
	collected      bool // the test has seen how it ended
}

// Result is how a process ended.
type Result struct {
	Stdout, Stderr string
	Code           int // -1 if a signal ended it
}

// Start runs reeve in the background.
func (r *Rig) Start(args ...string) *Process {
	r.t.Helper()
	return r.start(nil, args)
}

// StartWithInput is Start that also returns the process's standard input.
func (r *Rig) StartWithInput(args ...string) (*Process, io.Writer) {
	r.t.Helper()
	stdin, input, err := os.Pipe()
	r.check(err)
	defer stdin.Close()
	r.t.Cleanup(func() { input.Close() })
	return r.start(stdin, args), input
}

func (r *Rig) start(stdin io.Reader, args []string) *Process {
	r.t.Helper()
	p := &Process{rig: r, cmd: exec.Command(r.binary, args...), ended: make(chan struct{})}
	p.cmd.Stdin = stdin
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = r.Dir, r.env, &p.stdout, &p.stderr
	r.check(spawn.Start(p.cmd))
	go func() {
		defer close(p.ended)
		_ = p.cmd.Wait() // ProcessState tells it better
	}()
	r.processes = append(r.processes, p)
	// Cleanups run in reverse, so a process ends before whatever it was started with.
	r.t.Cleanup(p.finish)
	return p
}

// Try runs a command to its end, whatever that is.
func (r *Rig) Try(args ...string) Result {
	r.t.Helper()
	return r.Start(args...).Wait()
}

// Exits runs a command, which must exit with the given code.
func (r *Rig) Exits(code int, args ...string) Result {
	r.t.Helper()
	return r.Start(args...).Exits(code)
}

// Run runs a command that must succeed, and returns its standard output.
func (r *Rig) Run(args ...string) string {
	r.t.Helper()
	return r.Exits(0, args...).Stdout
}

func (p *Process) String() string { return "`reeve " + strings.Join(p.cmd.Args[1:], " ") + "`" }

// Log returns what the process has printed so far: standard error, then standard output.
func (p *Process) Log() string { return p.stderr.String() + p.stdout.String() }

// AwaitLog waits until Log matches a regular expression.
func (p *Process) AwaitLog(pattern string) {
	p.rig.t.Helper()
	wanted := regexp.MustCompile(pattern)
	p.await("prints "+pattern, func() bool { return wanted.MatchString(p.Log()) })
}

// await fails at once if the process ends without the condition.
func (p *Process) await(what string, holds func() bool) {
	p.rig.t.Helper()
	p.rig.Eventually(p.String()+" "+what, func() bool {
		running := p.Running()
		if holds() {
			return true
		} else if !running {
			p.rig.t.Fatalf("%s ended (%s) while waiting until it %s", p, p.cmd.ProcessState, what)
		}
		return false
	})
}

// Running reports whether the process has yet to end.
func (p *Process) Running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// Signal signals the process, and none of its children.
func (p *Process) Signal(signal syscall.Signal) {
	p.rig.t.Helper()
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.rig.t.Fatalf("signalling %s: %v", p, err)
	}
}

// Kill is kill -9, and returns when the process is gone.
func (p *Process) Kill() {
	p.rig.t.Helper()
	p.Signal(syscall.SIGKILL)
	p.Wait()
}

// Stop sends SIGTERM, upon which the process must exit with 0.
func (p *Process) Stop() {
	p.rig.t.Helper()
	p.Signal(syscall.SIGTERM)
	p.Exits(0)
}

// Wait returns when the process has ended.
func (p *Process) Wait() Result {
	p.rig.t.Helper()
	p.collected = true
	if !p.endsWithin(timeout) {
		p.abort()
		p.rig.t.Fatalf("%s did not end", p)
	}
	return Result{Stdout: p.stdout.String(), Stderr: p.stderr.String(), Code: p.cmd.ProcessState.ExitCode()}
}

// Exits waits for the process, which must exit with the given code.
func (p *Process) Exits(code int) Result {
	p.rig.t.Helper()
	result := p.Wait()
	if result.Code != code {
		p.rig.t.Fatalf("%s ended with %s, want exit status %d:\n%s", p, p.cmd.ProcessState, code, p.Log())
	}
	return result
}

func (p *Process) endsWithin(limit time.Duration) bool {
	select {
	case <-p.ended:
		return true
	case <-time.After(limit):
		return false
	}
}

// abort ends a process that hangs, with its goroutines' stacks in its log.
func (p *Process) abort() {
	_ = p.cmd.Process.Signal(syscall.SIGQUIT) // these fail only if it is gone
	if !p.endsWithin(5 * time.Second) {
		_ = p.cmd.Process.Kill()
		<-p.ended
	}
}

var crash = regexp.MustCompile(`(?m)^(WARNING: DATA RACE|panic: |fatal error: )`)

// finish ends the process with the test, and judges how it ran.
func (p *Process) finish() {
	t := p.rig.t
	if p.Running() {
		// A server takes the second signal to mean that it must not wait for its actions.
		_ = p.cmd.Process.Signal(syscall.SIGTERM)
		_ = p.cmd.Process.Signal(syscall.SIGINT)
		if !p.endsWithin(timeout) {
			p.abort()
			t.Errorf("%s did not stop", p)
		}
	} else if !p.collected && !p.cmd.ProcessState.Success() {
		t.Errorf("%s ended unnoticed, with %s", p, p.cmd.ProcessState)
	}
	if found := crash.FindString(p.Log()); found != "" {
		t.Errorf("%s printed %q", p, found)
	}
}

// output can be read while a process writes to it.
type output struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.String()
}
