package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/juju/errors"
)

// side is one tool, with a folder of its own that holds "module" and "out".
type side struct {
	name, program, dir string
	env                []string
	source             string          // the name of the file that declares
	stop               func() error    // nil if nothing stays running
	contents           []string        // that are declared
	edits              int             // of those, so far
	files              map[string]file // as the last command left them
}

type file struct {
	content  string
	modified time.Time
}

func newSide(name, program, dir string) (*side, error) {
	s := &side{name: name, program: program, dir: dir, source: "main.tf", env: []string{
		"PATH=" + os.Getenv("PATH"),
		"HOME=" + dir,
		"TF_VAR_out=" + filepath.Join(dir, "out"),
		// A provider that logs takes twice the CPU time.
		"TF_LOG_SDK=off",
		"TF_LOG_PROVIDER_LOCAL=off",
	}}
	if err := os.MkdirAll(filepath.Join(dir, "module"), 0o755); err != nil {
		return nil, errors.Trace(err)
	}
	return s, s.write(preamble)
}

// close may be called on nil, and more than once.
func (s *side) close() error {
	if s == nil || s.stop == nil {
		return nil
	}
	stop := s.stop
	s.stop = nil
	return stop()
}

func (s *side) write(module string) error {
	return errors.Trace(os.WriteFile(filepath.Join(s.dir, "module", s.source), []byte(module), 0o644))
}

// command is asked to stop when ctx ends, and killed if it does not.
func (s *side) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.program, args...)
	cmd.Dir, cmd.Env = filepath.Join(s.dir, "module"), s.env
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, time.Minute
	return cmd
}

func (s *side) run(ctx context.Context, args ...string) error {
	output, err := s.command(ctx, args...).CombinedOutput()
	if err != nil {
		const shown = 4 << 10
		return errors.Errorf("%s %s: %v\n%s", s.name, args[0], err, output[max(0, len(output)-shown):])
	}
	return nil
}

// time returns how long the commands took, from the first one's start to the last one's exit.
func (s *side) time(ctx context.Context, module string, contents []string, commands ...string) (time.Duration, error) {
	if err := s.write(module); err != nil {
		return 0, err
	}
	start := time.Now()
	for _, command := range commands {
		if err := s.run(ctx, strings.Fields(command)...); err != nil {
			return 0, err
		}
	}
	took := time.Since(start)
	return took, errors.Annotatef(s.verify(contents), "the result of %s is wrong", s.name)
}

// verify holds both sides to the same result: exactly the declared files, of which
// only those that had to change were written.
func (s *side) verify(contents []string) error {
	out := filepath.Join(s.dir, "out")
	entries, err := os.ReadDir(out)
	if err != nil {
		return errors.Trace(err)
	}
	if len(entries) != len(contents) {
		return errors.Errorf("there are %d files, and %d are declared", len(entries), len(contents))
	}
	files := make(map[string]file, len(contents))
	for i, want := range contents {
		path := filepath.Join(out, strconv.Itoa(i))
		info, err := os.Stat(path)
		if err != nil {
			return errors.Trace(err)
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return errors.Trace(err)
		}
		if string(content) != want {
			return errors.Errorf("file %d holds %q, not %q", i, content, want)
		}
		if before, ok := s.files[path]; ok && before.content == want && !before.modified.Equal(info.ModTime()) {
			return errors.Errorf("file %d was written again, though it did not change", i)
		}
		files[path] = file{want, info.ModTime()}
	}
	s.files = files
	return nil
}
