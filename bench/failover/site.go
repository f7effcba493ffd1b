package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/system/postgres"
	"github.com/reeve/reeve/internal/system/spawn"
)

// timeout only turns a hang into a failure.
const timeout = time.Minute

// site is PostgreSQL, two controllers and an agent, in one folder.
type site struct {
	reeve, dir  string
	resources   int
	changes     int
	database    *postgres.Server
	controllers [2]*server
	agent       *server
}

// server is a process that can be started again.
type server struct {
	data  string
	args  []string
	ready string // in its log
	cmd   *exec.Cmd
}

func (p *server) kill() {
	if p != nil && p.cmd != nil {
		_ = p.cmd.Process.Kill() // it may have ended
		_ = p.cmd.Wait()
		p.cmd = nil
	}
}

func (s *site) open(ctx context.Context, reeve, work string) (err error) {
	if s.reeve, err = filepath.Abs(reeve); err != nil {
		return errors.Trace(err)
	}
	if work, err = filepath.Abs(work); err != nil {
		return errors.Trace(err)
	}
	if s.dir, err = os.MkdirTemp(work, "failover"); err != nil {
		return errors.Trace(err)
	}
	if s.database, err = postgres.Start(ctx, postgres.Config{Dir: s.path("postgres")}); err != nil {
		return err
	}
	for i := range s.controllers {
		s.controllers[i] = &server{data: fmt.Sprint("controller", i), ready: "the controller is ready", args: []string{
			"controller", "--database", postgres.URL(s.path("postgres")), "--key-file", "key",
			"--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0",
		}}
		if err := s.start(ctx, s.controllers[i]); err != nil {
			return err
		}
	}
	token, err := s.call(ctx, s.controllers[0], "agent", "token", "default")
	if err != nil {
		return err
	}
	s.agent = &server{data: "agent", ready: "connected to", args: []string{"agent", "run", "--token", strings.TrimSpace(token)}}
	if err := s.start(ctx, s.agent); err != nil {
		return err
	}
	err = cmp.Or(os.Mkdir(s.path("module"), 0o755), os.WriteFile(s.path("module/main.tf"), fmt.Appendf(nil, `
variable "change" {}
resource "host_file" "all" {
  count   = %d
  path    = "%s/${count.index}"
  content = count.index == 0 ? var.change : "fixed"
}`, s.resources, s.path("out")), 0o644))
	if err != nil {
		return errors.Trace(err)
	}
	return s.change(ctx, s.controllers[0], false)
}

func (s *site) close() (err error) {
	for _, p := range append(s.controllers[:], s.agent) {
		p.kill()
	}
	if s.database != nil {
		err = catacomb.Stop(s.database)
	}
	return cmp.Or(err, os.RemoveAll(s.dir))
}

func (s *site) path(name string) string { return filepath.Join(s.dir, name) }

func (s *site) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.reeve, args...)
	cmd.Dir, cmd.Env = s.dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.dir}
	return cmd
}

func (s *site) start(ctx context.Context, p *server) error {
	log, err := os.Create(s.path(p.data + ".log"))
	if err != nil {
		return errors.Trace(err)
	}
	defer log.Close()
	cmd := s.command(ctx, append(p.args, "--data", p.data)...)
	cmd.Stderr = log
	if err := spawn.Start(cmd); err != nil {
		return err
	}
	p.cmd = cmd
	return s.awaitLog(ctx, p, p.ready)
}

func (s *site) awaitLog(ctx context.Context, p *server, text string) error {
	for deadline := time.Now().Add(timeout); ; time.Sleep(time.Millisecond) {
		log, err := os.ReadFile(s.path(p.data + ".log"))
		switch {
		case err != nil, strings.Contains(string(log), text), ctx.Err() != nil:
			return cmp.Or(err, ctx.Err())
		case time.Now().After(deadline):
			return errors.Errorf("%s did not say %q:\n%s", p.data, text, log)
		}
	}
}

// call runs a command with a token that leads to one controller first.
func (s *site) call(ctx context.Context, via *server, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var stderr strings.Builder
	cmd := s.command(ctx, append(args, "--token-file", via.data+"/admin.token")...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	return string(output), errors.Annotatef(err, "reeve %s: %s", args[0], &stderr)
}

// change deploys a new value, and checks it on the disk. A controller that is stopping
// must not be the one to deploy it, or there would be no hand-over to time.
func (s *site) change(ctx context.Context, via *server, stopping bool) error {
	if stopping {
		if err := s.awaitLog(ctx, via, "stopping once"); err != nil {
			return err
		}
	}
	s.changes++
	want := strconv.Itoa(s.changes)
	if _, err := s.call(ctx, via, "apply", "module", "--yes", "--var", "change="+want); err != nil {
		return err
	}
	if got, err := os.ReadFile(s.path("out/0")); err != nil || string(got) != want {
		return errors.Errorf("the file holds %q (%v), not %q", got, err, want)
	}
	return nil
}

// owner returns the controller of the one environment.
func (s *site) owner(ctx context.Context) (*server, error) {
	output, err := s.call(ctx, s.controllers[0], "controllers", "--json")
	if err != nil {
		return nil, err
	}
	var listed []struct {
		ID           string
		Environments []string
	}
	if err := json.Unmarshal([]byte(output), &listed); err != nil {
		return nil, errors.Trace(err)
	}
	for _, c := range listed {
		for _, p := range s.controllers {
			if id, _ := os.ReadFile(s.path(p.data + "/controller.id")); len(c.Environments) > 0 && strings.TrimSpace(string(id)) == c.ID {
				return p, nil
			}
		}
	}
	return nil, errors.Errorf("no controller owns the environment:\n%s", output)
}
