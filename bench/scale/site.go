package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade/client"
	"github.com/reeve/reeve/internal/system/postgres"
	"github.com/reeve/reeve/internal/system/spawn"
)

// timeout only turns a hang into a failure.
const timeout = 20 * time.Minute

// site is a new PostgreSQL server, a controller and simulated agents, in one folder.
type site struct {
	*bench
	dir           string
	database      *postgres.Server
	url           string    // by which the controller reaches it
	sql           *pgx.Conn // for looking, and for the baselines
	listen, admin string
	controller    *exec.Cmd
	token         string
	api           *client.Client
	fleet         *fleet
}

// onSite runs work on a new site, whose controller has yet to be started.
func (b *bench) onSite(ctx context.Context, work func(context.Context, *site) error) (err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	s := &site{bench: b}
	if s.dir, err = os.MkdirTemp(b.work, "scale"); err != nil {
		return errors.Trace(err)
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(s.dir)) }()
	if s.database, err = postgres.Start(ctx, postgres.Config{Dir: s.path("postgres")}); err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, catacomb.Stop(s.database)) }()
	s.url = postgres.URL(s.path("postgres"))
	if s.sql, err = pgx.Connect(ctx, s.url); err != nil {
		return errors.Trace(err)
	}
	defer s.sql.Close(ctx)
	for _, address := range []*string{&s.listen, &s.admin} {
		if *address, err = freeAddress(); err != nil {
			return err
		}
	}
	s.fleet = newFleet(ctx)
	defer func() {
		s.fleet.cancel()
		s.kill()
		s.fleet.running.Wait()
	}()
	if err := work(s.fleet.ctx, s); err != nil {
		return cmp.Or(context.Cause(s.fleet.ctx), err)
	}
	return nil
}

// freeAddress is for a listener that must be at the same place after a restart.
func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", errors.Trace(err)
	}
	return listener.Addr().String(), listener.Close()
}

func (s *site) path(name string) string { return filepath.Join(s.dir, name) }

func (s *site) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.reeve, args...)
	cmd.Dir, cmd.Env = s.dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.dir}
	return cmd
}

// start runs the controller with every default, and returns once it is ready.
func (s *site) start(ctx context.Context) error {
	log, err := os.Create(s.path("controller.log"))
	if err != nil {
		return errors.Trace(err)
	}
	defer log.Close()
	cmd := s.command(ctx, "controller", "--data", "controller", "--database", s.url, "--listen", s.listen, "--admin-listen", s.admin)
	cmd.Stderr = log
	if err := spawn.Start(cmd); err != nil {
		return err
	}
	s.controller = cmd
	var said []byte
	err = await(ctx, func() (bool, error) {
		said, err = os.ReadFile(log.Name())
		return strings.Contains(string(said), "the controller is ready"), cmp.Or(err, checkAlive(cmd.Process.Pid))
	})
	if err != nil {
		return errors.Annotatef(err, "starting the controller, which said:\n%s", said)
	}
	token, err := os.ReadFile(s.path("controller/admin.token"))
	if err != nil {
		return errors.Trace(err)
	}
	s.token = strings.TrimSpace(string(token))
	s.api, err = client.New(s.token)
	return err
}

func (s *site) kill() {
	if s.api != nil {
		s.api.Close()
	}
	if s.controller != nil {
		_ = s.controller.Process.Kill() // it may have ended
		_ = s.controller.Wait()
	}
	s.api, s.controller = nil, nil
}

func await(ctx context.Context, done func() (bool, error)) error {
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// count runs a query that returns one number.
func (s *site) count(ctx context.Context, sql string) (n int64, err error) {
	err = s.sql.QueryRow(ctx, sql).Scan(&n)
	return n, errors.Annotate(err, sql)
}

// join starts agents in the default environment, and returns once all have been saved as connected.
func (s *site) join(ctx context.Context, agents int) error {
	if err := s.fleet.add(s.api, "default", agents, s.dir); err != nil {
		return err
	}
	return s.awaitAgents(ctx)
}

func (s *site) awaitAgents(ctx context.Context) error {
	return await(ctx, func() (bool, error) {
		if s.fleet.primaries.Load() < s.fleet.size {
			return false, nil
		}
		connected, err := s.count(ctx, `SELECT count(*) FROM presence WHERE connected`)
		return connected == s.fleet.size, err
	})
}

// apply times the whole of `reeve apply --yes`, which succeeds only if all is deployed.
func (s *site) apply(ctx context.Context, m module, v values) (time.Duration, error) {
	if err := cmp.Or(os.MkdirAll(s.path("module"), 0o755), os.WriteFile(s.path("module/main.tf"), []byte(m.text), 0o644)); err != nil {
		return 0, errors.Trace(err)
	}
	cmd := s.command(ctx, "apply", "module", "--yes", "--var", "value="+v.value, "--var", "wide="+v.wide, "--token-file", "controller/admin.token")
	began := time.Now()
	output, err := cmd.CombinedOutput()
	return time.Since(began), errors.Annotatef(err, "reeve apply ended with:\n%s\n", output[max(0, len(output)-2000):])
}

// verify compares the agents' files with the module's, and what the agents did with what
// the database has: so many actions were each done once and committed, and no others.
func (s *site) verify(ctx context.Context, want map[file]string, actions int) error {
	if err := s.fleet.verify(want, actions); err != nil {
		return err
	}
	for sql, want := range map[string]int{
		`SELECT count(*) FROM actions`:                             actions,
		`SELECT count(*) FROM actions WHERE status = 'deployed'`:   actions,
		`SELECT count(*) FROM versions`:                            actions,
		`SELECT count(*) FROM resources WHERE status = 'deployed'`: len(want),
	} {
		if got, err := s.count(ctx, sql); err != nil || got != int64(want) {
			return cmp.Or(err, fmt.Errorf("%s gives %d, not %d", sql, got, want))
		}
	}
	return nil
}
