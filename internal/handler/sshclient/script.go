package sshclient

import (
	"bytes"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"

	"github.com/juju/errors"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
)

// RunScript copies a script to the machine, runs it there, and then empties the copy, which may hold secrets.
func (c *Client) RunScript(script []byte, out io.Writer) error {
	name := strings.ReplaceAll(c.settings.ScriptPath, "%RAND%", strconv.Itoa(int(rand.Int32())))
	if !c.settings.Windows && !bytes.HasPrefix(script, []byte("#!")) {
		script = append([]byte("#!/bin/sh\n"), script...)
	}
	if err := c.write(name, script, scriptMode); err != nil {
		return errors.Annotate(err, "copying the script")
	}
	err := c.run(name, out)
	_ = c.write(name, nil, scriptMode) // the script may have ended the connection, as a reboot does
	return err
}

// run runs a program on a terminal, which sudo may insist on, and which ends it if the connection is lost.
func (c *Client) run(program string, out io.Writer) error {
	session, err := c.ssh.NewSession()
	if err != nil {
		return err
	}
	defer session.Close()
	both := &lockedWriter{out: out}
	session.Stdout, session.Stderr = both, both
	if c.keys != nil {
		_ = agent.RequestAgentForwarding(session) // a server may forbid it, and few scripts need it
	}
	if !c.settings.Windows {
		if err := session.RequestPty("xterm", 80, 40, ssh.TerminalModes{ssh.ECHO: 0}); err != nil {
			return errors.Annotate(err, "asking for a terminal")
		}
		if !strings.Contains(program, "/") {
			program = "./" + program
		}
		program = c.quote(program)
	}
	err = session.Run(program)
	if exit, ok := errors.AsType[*ssh.ExitError](err); ok {
		return errors.Errorf("exit status %d", exit.ExitStatus())
	}
	return errors.Annotate(err, "the connection was lost while the script ran")
}

// quote makes a path one word for the machine's shell. A Windows path cannot hold a double quote.
func (c *Client) quote(name string) string {
	if c.settings.Windows {
		return `"` + strings.ReplaceAll(name, `"`, "") + `"`
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}

// lockedWriter takes a session's two streams, which are copied by a goroutine each.
type lockedWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *lockedWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(data)
}
