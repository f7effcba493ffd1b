package sshclient

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/juju/errors"
)

// As in OpenTofu, a copy does not have its source's mode.
const (
	fileMode   fs.FileMode = 0o644
	folderMode fs.FileMode = 0o755
	scriptMode fs.FileMode = 0o700
)

// Write makes a file on the machine. Its folder must exist.
func (c *Client) Write(destination string, content []byte) error {
	return c.write(destination, content, fileMode)
}

func (c *Client) write(destination string, content []byte, mode fs.FileMode) error {
	flags := "-dt"
	if mode == scriptMode {
		flags = "-pdt" // which also sets the mode of a file that exists
	}
	return c.scp(flags, path.Dir(destination), func(s sink) error {
		return s.file(path.Base(destination), mode, int64(len(content)), bytes.NewReader(content))
	})
}

// Copy copies a file of this machine to the path destination, or a folder into the folder destination.
// With onlyContents, the folder's entries go there without the folder itself.
func (c *Client) Copy(source, destination string, onlyContents bool) error {
	info, err := os.Stat(source)
	switch {
	case err != nil:
		return err
	case !info.IsDir():
		return c.scp("-dt", path.Dir(destination), func(s sink) error { return s.entry(source, path.Base(destination)) })
	case onlyContents:
		return c.scp("-rdt", destination, func(s sink) error { return s.contents(source) })
	}
	return c.scp("-rt", destination, func(s sink) error { return s.entry(source, filepath.Base(source)) })
}

// scp starts the receiving half of scp on the machine, and has send feed it.
func (c *Client) scp(flags, target string, send func(sink) error) error {
	session, err := c.ssh.NewSession()
	if err != nil {
		return err
	}
	defer session.Close()
	var complaints bytes.Buffer
	session.Stderr = &complaints
	in, _ := session.StdinPipe() // these fail only after Start
	out, _ := session.StdoutPipe()
	if target == "~" || strings.HasPrefix(target, "~/") { // a session starts in the user's home
		target = "." + target[1:]
	}
	if err := session.Start("scp " + flags + " -- " + c.quote(target)); err != nil {
		return err
	}
	s := sink{in, bufio.NewReader(out)}
	if err = s.await(); err == nil {
		err = send(s)
	}
	in.Close()
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if err = cmp.Or(session.Wait(), err); err != nil {
		return errors.Annotate(errors.New(cmp.Or(strings.TrimSpace(complaints.String()), err.Error())), "running scp on the machine")
	}
	return nil
}

// sink is scp's receiving half. It answers each record with a zero, or with another byte and a line that says what is wrong.
type sink struct {
	in  io.Writer
	out *bufio.Reader
}

func (s sink) await() error {
	status, err := s.out.ReadByte()
	if err != nil || status == 0 {
		return err
	}
	line, _ := s.out.ReadString('\n')
	if status > 2 { // the login script has printed something
		return errors.Errorf("the machine said %q where scp should have answered", string(status)+line)
	}
	return errors.New(strings.TrimSpace(line))
}

func (s sink) send(record string) error {
	if _, err := io.WriteString(s.in, record); err != nil {
		return err
	}
	return s.await()
}

// begin announces a file, whose kind is C, or a folder, whose kind is D.
func (s sink) begin(kind rune, mode fs.FileMode, size int64, name string) error {
	if strings.Contains(name, "\n") {
		return errors.Errorf("scp cannot copy %q, whose name has a line break", name)
	}
	return s.send(fmt.Sprintf("%c%04o %d %s\n", kind, uint32(mode), size, name))
}

func (s sink) file(name string, mode fs.FileMode, size int64, content io.Reader) error {
	if err := s.begin('C', mode, size, name); err != nil {
		return err
	}
	if _, err := io.CopyN(s.in, content, size); err != nil {
		return errors.Errorf("copying %s: %v", name, err)
	}
	return s.send("\x00")
}

// entry sends a file or a folder under the given name. It follows symlinks.
func (s sink) entry(source, name string) error {
	info, err := os.Stat(source)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		if err := s.begin('D', folderMode, 0, name); err != nil {
			return err
		}
		if err := s.contents(source); err != nil {
			return err
		}
		return s.send("E\n")
	case !info.Mode().IsRegular():
		return errors.Errorf("%s is neither a file nor a folder", source)
	}
	content, err := os.Open(source)
	if err != nil {
		return err
	}
	defer content.Close()
	return s.file(name, fileMode, info.Size(), content)
}

func (s sink) contents(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := s.entry(filepath.Join(folder, entry.Name()), entry.Name()); err != nil {
			return err
		}
	}
	return nil
}
