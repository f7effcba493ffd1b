package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"
)

// sharedTextRow is like sharedFileRow for content = file(...), which is a value in each plan, task and state.
func (b *bench) sharedTextRow(ctx context.Context) error {
	agents := b.agents / 2
	var text strings.Builder
	for text.Len() < 220_000 {
		text.WriteString(rand.Text() + "\n")
	}
	return b.onSite(ctx, func(ctx context.Context, s *site) error {
		err := s.writeModule([]byte(text.String()), fmt.Sprintf(`
resource "host_file" "copy" {
  count   = %d
  path    = "/srv/copy"
  content = file("source.bin")
  reeve { agent = "host-${count.index}" }
}`, agents))
		if err := cmp.Or(err, s.start(ctx)); err != nil {
			return err
		} else if err := s.join(ctx, agents); err != nil {
			return err
		}
		before, err := s.count(ctx, databaseSize)
		if err != nil {
			return err
		}
		began := time.Now()
		if _, err := s.run(ctx, "plan", "module", "--out", "saved.plan"); err != nil {
			return err
		}
		planned := time.Now()
		if _, err := s.run(ctx, "apply", "saved.plan"); err != nil {
			return err
		}
		b.print(fmt.Sprintf("a text of 220 kB on %d agents", agents), "`reeve plan`; `reeve apply`", "%.0f s; %.0f s",
			planned.Sub(began).Seconds(), time.Since(planned).Seconds())
		if _, err := s.run(ctx, "checkpoint", "create"); err != nil {
			return err
		}
		peak, peakErr := s.peakMemory()
		after, err := s.count(ctx, databaseSize)
		if err := cmp.Or(peakErr, err); err != nil {
			return err
		}
		b.print("", "The controller's peak memory, after a checkpoint too", "%.0f MiB", mib(peak))
		b.print("", "The database's growth", "%.0f MiB", mib(after-before))
		return s.reportReturnWith(ctx, b, text.String(), agents)
	})
}

// reportReturnWith kills the controller, and checks that each agent comes back with its one file.
func (s *site) reportReturnWith(ctx context.Context, b *bench, text string, agents int) error {
	back, _, err := s.crash(ctx, 1, "shared-text")
	if err != nil {
		return err
	}
	want := map[file]string{}
	for i, hash := 0, sum(text); i < agents; i++ {
		want[file{"default", agentName(i), "/srv/copy"}] = hash
	}
	peak, err := s.peakMemory()
	if err := cmp.Or(err, s.verify(ctx, want, agents)); err != nil {
		return err
	}
	b.print("", "From a kill until all are back; the peak memory meanwhile", "%.0f s; %.0f MiB", back.Seconds(), mib(peak))
	return nil
}
