package cli_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
	"github.com/hinshun/vt10x"
	"github.com/rogpeppe/go-internal/testscript"
)

// The commands of scripts that need a terminal:
//
//	tty NAME COLUMNS ROWS ARG...  as start, on a pseudo-terminal; NAME.log gets the raw bytes
//	shows NAME REGEXP             wait until its screen matches; the screen is then stdout
//	hides NAME REGEXP             its screen must not match now
//	resize NAME COLUMNS ROWS
//	press NAME TEXT               type text that is written as in a Go string, such as \x03

// terminal is a pseudo-terminal with an emulator at its other end.
type terminal struct {
	file   *os.File
	screen vt10x.Terminal
}

func size(ts *testscript.TestScript, args []string) *pty.Winsize {
	columns, err := strconv.ParseUint(args[1], 10, 16)
	ts.Check(err)
	rows, err := strconv.ParseUint(args[2], 10, 16)
	ts.Check(err)
	return &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)}
}

func startOnTerminal(ts *testscript.TestScript, s *script, args []string) {
	window := size(ts, args)
	outer, inner, err := pty.Open()
	ts.Check(err)
	defer inner.Close()
	ts.Check(pty.Setsize(outer, window))
	p := &process{
		Cmd: exec.Command("reeve", args[3:]...), logFile: ts.MkAbs(args[0] + ".log"),
		tty: &terminal{outer, vt10x.New(vt10x.WithSize(int(window.Cols), int(window.Rows)))},
	}
	raw, err := os.Create(p.logFile)
	ts.Check(err)
	p.Dir, p.Stdin, p.Stdout, p.Stderr = ts.MkAbs("."), inner, inner, inner
	p.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	launch(ts, s, args[0], p)

	var reader sync.WaitGroup
	reader.Go(func() {
		defer raw.Close()
		defer outer.Close()
		// Parse, unlike Write, copes with a character that is split between two reads.
		for in := bufio.NewReader(io.TeeReader(outer, raw)); p.tty.screen.Parse(in) == nil; {
		}
	})
	exited := p.wait
	p.wait = func() error {
		defer reader.Wait()
		return exited()
	}
}

var padding = regexp.MustCompile(`(?m) +$`)

func (t *terminal) text() string {
	return strings.TrimRight(padding.ReplaceAllString(t.screen.String(), ""), "\n") + "\n"
}

func shows(ts *testscript.TestScript, s *script, args []string) {
	pattern := regexp.MustCompile("(?m)" + args[1])
	for deadline := time.Now().Add(timeout); ; time.Sleep(20 * time.Millisecond) {
		text := s.processes[args[0]].tty.text()
		if pattern.MatchString(text) {
			_, _ = io.WriteString(ts.Stdout(), text)
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("the screen shows:\n%s", text)
		}
	}
}

func hides(ts *testscript.TestScript, s *script, args []string) {
	if text := s.processes[args[0]].tty.text(); regexp.MustCompile("(?m)" + args[1]).MatchString(text) {
		ts.Fatalf("the screen shows:\n%s", text)
	}
}

func resize(ts *testscript.TestScript, s *script, args []string) {
	t, window := s.processes[args[0]].tty, size(ts, args)
	t.screen.Resize(int(window.Cols), int(window.Rows))
	ts.Check(pty.Setsize(t.file, window))
}

func press(ts *testscript.TestScript, s *script, args []string) {
	keys, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	_, err = s.processes[args[0]].tty.file.WriteString(keys)
	ts.Check(err)
}
