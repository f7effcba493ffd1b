package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/spawn"
)

const databaseSize = `SELECT pg_database_size(current_database())`

// writeSource writes a module whose resources have a source of random bytes, and returns those.
func (s *site) writeSource(size int, resources string) ([]byte, error) {
	content := make([]byte, size)
	rand.Read(content)
	return content, s.writeModule(content, resources)
}

// writeModule writes a module with one file beside its configuration, source.bin.
func (s *site) writeModule(content []byte, resources string) error {
	return cmp.Or(os.MkdirAll(s.path("module"), 0o755),
		os.WriteFile(s.path("module/source.bin"), content, 0o644), os.WriteFile(s.path("module/main.tf"), []byte(resources), 0o644))
}

// run runs a command as the admin, and returns its standard output.
func (s *site) run(ctx context.Context, args ...string) (string, error) {
	var said bytes.Buffer
	cmd := s.command(ctx, append(args, "--token-file", "controller/admin.token")...)
	cmd.Stderr = &said
	output, err := cmd.Output()
	return strings.TrimSpace(string(output)), errors.Annotatef(err, "reeve %s ended with:\n%s\n", args[0], said.Bytes()[max(0, said.Len()-2000):])
}

// largeFileRow puts one large file at three paths through a real agent, which is killed during the transfer.
func (b *bench) largeFileRow(ctx context.Context) error {
	row := fmt.Sprintf("a file of %d MiB at three paths", b.fileMiB)
	return b.onSite(ctx, func(ctx context.Context, s *site) error {
		content, err := s.writeSource(b.fileMiB<<20, fmt.Sprintf(`
resource "host_file" "copy" {
  count  = 3
  path   = "%s/${count.index}"
  source = "source.bin"
  reeve { agent = "host" }
}`, s.path("out")))
		if err := cmp.Or(err, s.start(ctx)); err != nil {
			return err
		}
		before, err := s.count(ctx, databaseSize)
		if err != nil {
			return err
		}
		began := time.Now()
		cutAt, resumedAt, err := s.deployWithACut(ctx, bundle.Sum(content), int64(len(content)))
		if err != nil {
			return err
		}
		b.print(row, "The plan, the upload and the deploy", "%.1f s", time.Since(began).Seconds())
		b.print("", "The link was cut at; the transfer went on from", "%.0f MiB; %.0f MiB", mib(cutAt), mib(resumedAt))
		for i := range 3 {
			if got, err := os.ReadFile(s.path(fmt.Sprint("out/", i))); err != nil || !bytes.Equal(got, content) {
				return cmp.Or(err, errors.Errorf("copy %d differs from the source", i))
			}
		}
		peak, err := s.peakMemory()
		if err != nil {
			return err
		}
		b.print("", "The controller's peak memory", "%.0f MiB", mib(peak))
		if err := s.saveAndRestore(ctx); err != nil {
			return err
		}
		after, sizeErr := s.count(ctx, databaseSize)
		if peak, err = s.peakMemory(); err != nil || sizeErr != nil {
			return cmp.Or(err, sizeErr)
		}
		b.print("", "The same after a checkpoint, its download and restore, and a backup", "%.0f MiB", mib(peak))
		b.print("", "The database's growth by all of that", "%.0f MiB", mib(after-before))
		return nil
	})
}

// deployWithACut returns how much the agent had fetched when it was killed, and the least that it had afterwards.
func (s *site) deployWithACut(ctx context.Context, sum string, size int64) (cutAt, resumedAt int64, err error) {
	token, err := s.run(ctx, "agent", "token", "host")
	if err := cmp.Or(err, os.WriteFile(s.path("join.token"), []byte(token), 0o600)); err != nil {
		return 0, 0, err
	}
	var agent *exec.Cmd
	start := func() error {
		agent = s.command(ctx, "agent", "run", "--data", "host", "--token-file", "join.token", "--provider-dir", s.path("module"))
		return spawn.Start(agent)
	}
	kill := func() { _, _ = agent.Process.Kill(), agent.Wait() } // it may have ended
	if err := start(); err != nil {
		return 0, 0, err
	}
	defer kill()
	fetched := func() int64 {
		for _, name := range []string{sum + ".partial", sum} {
			if info, err := os.Stat(s.path("host/content/" + name)); err == nil {
				return info.Size()
			}
		}
		return 0
	}
	err = await(ctx, func() (bool, error) {
		connected, err := s.count(ctx, `SELECT count(*) FROM presence WHERE connected`)
		return connected == 1, err
	})
	for _, args := range [][]string{{"plan", "module"}, {"apply", "module", "--yes", "--no-wait"}} {
		if err == nil {
			_, err = s.run(ctx, args...)
		}
	}
	if err == nil {
		err = await(ctx, func() (bool, error) { return fetched() >= size/3, nil })
	}
	if err != nil {
		return 0, 0, err
	}
	kill()
	cutAt, resumedAt = fetched(), fetched()
	if err := start(); err != nil {
		return 0, 0, err
	}
	err = s.awaitDeployed(ctx, 3, func() { resumedAt = min(resumedAt, fetched()) })
	return cutAt, resumedAt, err
}

// awaitDeployed calls look again and again until so many resources are deployed.
func (s *site) awaitDeployed(ctx context.Context, resources int, look func()) error {
	return await(ctx, func() (bool, error) {
		look()
		deployed, err := s.count(ctx, `SELECT count(*) FROM resources WHERE status = 'deployed'`)
		return deployed == int64(resources), err
	})
}

func (s *site) saveAndRestore(ctx context.Context) error {
	id, err := s.run(ctx, "checkpoint", "create")
	for _, args := range [][]string{
		{"checkpoint", "download", id, "saved.tar.gz"}, {"checkpoint", "restore", "saved.tar.gz", "-e", "restored"}, {"backup", "saved.backup"},
	} {
		if err == nil {
			_, err = s.run(ctx, args...)
		}
	}
	return err
}

// sharedFileRow puts one small file on half as many agents as the fleet has.
func (b *bench) sharedFileRow(ctx context.Context) error {
	agents := b.agents / 2
	return b.onSite(ctx, func(ctx context.Context, s *site) error {
		content, err := s.writeSource(220_000, fmt.Sprintf(`
resource "host_file" "copy" {
  count  = %d
  path   = "/srv/copy"
  source = "source.bin"
  reeve { agent = "host-${count.index}" }
}`, agents))
		if err := cmp.Or(err, s.start(ctx)); err != nil {
			return err
		} else if err := s.join(ctx, agents); err != nil {
			return err
		}
		began, links := time.Now(), s.fleet.links.Load()
		if _, err := s.run(ctx, "apply", "module", "--yes", "--no-wait"); err != nil {
			return err
		} else if err := s.awaitDeployed(ctx, agents, func() {}); err != nil {
			return err
		}
		took, want := time.Since(began), map[file]string{}
		for i := range agents {
			want[file{"default", agentName(i), "/srv/copy"}] = bundle.Sum(content)
		}
		peak, err := s.peakMemory()
		if err := cmp.Or(err, s.verify(ctx, want, agents)); err != nil {
			return err
		}
		b.print(fmt.Sprintf("a file of 220 kB on %d agents", agents), "From `reeve apply` until all have it", "%.1f s", took.Seconds())
		b.print("", "Links that were lost meanwhile", "%d", s.fleet.links.Load()-links)
		b.print("", "The controller's peak memory", "%.0f MiB", mib(peak))
		return nil
	})
}

// transfer is a simulated agent's fetching of the source of its one task, which must have one piece.
type transfer struct {
	task    model.Task
	content []byte
}

// follow holds a message's task back if that has a source, and adds it to the message that brings the last
// of the content. It then returns the hash of what has come.
func (t *transfer) follow(message *model.ControllerMessage, journal map[model.ActionID]model.Result, out *sender) (sum string) {
	if len(message.Tasks) == 1 && message.Tasks[0].Source != nil {
		task := message.Tasks[0]
		if _, done := journal[task.Action]; !done && task.Action != t.task.Action {
			t.task = task
			out.send(model.AgentMessage{ContentRequests: []model.ContentRequest{{SHA256: task.Source.Files[0].SHA256}}})
		}
		message.Tasks = nil
	}
	for _, chunk := range message.Chunks {
		if chunk.Error != "" { // the link has lost its place as the primary, and is about to end
			continue
		}
		if t.content = append(t.content, chunk.Data...); !chunk.More {
			sum, t.content, message.Tasks = bundle.Sum(t.content), nil, append(message.Tasks, t.task)
		}
	}
	return sum
}
