package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/juju/errors"
)

// changes is how often one change is timed.
const changes = 5

// returnTimeout is how long a fleet may take to return before its row fails.
const returnTimeout = 3 * time.Minute

// fleetCost is what a fleet with a chain for each agent costs its controller.
type fleetCost struct {
	deploy
	back     time.Duration // from the kill until every agent is primary and has its watches
	restart  usage
	restored int64 // the peak memory of the second controller
}

// runFleet prints the figures of the full size as they come.
func (b *bench) runFleet(ctx context.Context, agents int) (c fleetCost, err error) {
	if c, ok := b.fleets[agents]; ok {
		return c, c.failure
	}
	title := fmt.Sprintf("%d agents with %d resources", agents, agents*chainLength)
	show := func(figure, format string, args ...any) {
		if agents == b.agents {
			b.print(title, figure, format, args...)
		}
	}
	err = b.onSite(ctx, func(ctx context.Context, s *site) (err error) {
		m, name := chains(agents, agents), fmt.Sprint("fleet-", agents)
		if c.deploy, err = s.firstDeploy(ctx, name+"-deploy", m, agents); err != nil {
			return err
		}
		show("first deploy", "%.1f s; %d links lost", c.whole.Seconds(), s.fleet.links.Load()-int64(agents))
		if agents == b.agents {
			idle, err := s.watchIdle(ctx, name+"-idle")
			if err != nil {
				return err
			}
			show("idle", "%.1f%% of a core", 100*idle)
		}
		v := firstValues
		for _, kind := range []struct {
			name, figure string
			variable     *string
		}{
			{"change", "one change", &v.value},
			{"wide", fmt.Sprintf("one change, by a variable that %d instances read", agents-1), &v.wide},
		} {
			times, err := s.timeChanges(ctx, name+"-"+kind.name, m, func(value string) values { *kind.variable = value; return v })
			if err != nil {
				return err
			}
			show(kind.figure,
				"%.0f ms; the slowest of %d, %.0f ms", ms(median(times)), changes, ms(slices.Max(times)))
		}
		if c.memory, err = s.peakMemory(); err != nil {
			return err
		}
		show("the controller's peak memory", "%.0f MiB", mib(c.memory))
		if c.back, c.restart, err = s.crash(ctx, chainLength, name+"-restart"); err != nil {
			return err
		}
		// A release that is deployed shows that the new scheduler has judged every resource.
		v.value = "last"
		if _, err := s.apply(ctx, m, v); err != nil {
			return err
		}
		if c.restored, err = s.peakMemory(); err != nil {
			return err
		}
		return s.verify(ctx, m.files(v), agents*chainLength+2*changes+1)
	})
	c.failure = err
	b.fleets[agents] = c
	return c, err
}

// timeChanges times the whole `reeve apply` of one new value after another.
func (s *site) timeChanges(ctx context.Context, name string, m module, with func(string) values) (times []time.Duration, err error) {
	_, err = s.measure(ctx, name, func() error {
		for i := range changes {
			took, err := s.apply(ctx, m, with(fmt.Sprint("change ", i)))
			if times = append(times, took); err != nil {
				return err
			}
		}
		return nil
	})
	return times, err
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// awaitActionLog waits until the action log, which follows the commits, has caught up.
func (s *site) awaitActionLog(ctx context.Context) error {
	return await(ctx, func() (bool, error) {
		behind, err := s.count(ctx, `
			SELECT count(*) FROM environments e LEFT JOIN log_marks m ON m.environment = e.id WHERE coalesce(position, 0) < last_position`)
		return behind == 0, err
	})
}

// watchIdle returns the share of a core that the controller takes with nothing to do.
func (s *site) watchIdle(ctx context.Context, name string) (float64, error) {
	if err := s.awaitActionLog(ctx); err != nil {
		return 0, err
	}
	used, err := s.measure(ctx, name, func() error { return sleep(ctx, s.idle) })
	return used.controller.Seconds() / s.idle.Seconds(), err
}

// crash kills the controller, starts another at once, and times the agents' return.
func (s *site) crash(ctx context.Context, watchesEach int64, name string) (back time.Duration, used usage, err error) {
	ctx, cancel := context.WithTimeout(ctx, returnTimeout)
	defer cancel()
	killed, links := time.Now(), s.fleet.links.Load()
	s.kill()
	if err := s.start(s.fleet.ctx); err != nil {
		return 0, used, err
	}
	used, err = s.measure(ctx, name, func() error {
		defer func() { back = time.Since(killed) }()
		return await(ctx, func() (bool, error) {
			f := s.fleet
			return f.links.Load() >= links+f.size && f.primaries.Load() == f.size && f.watches.Load() == f.size*watchesEach, nil
		})
	})
	return back, used, errors.Annotatef(err, "%d agents were back, with %d watches", s.fleet.primaries.Load(), s.fleet.watches.Load())
}

func (b *bench) fleetRow(ctx context.Context) error {
	c, err := b.runFleet(ctx, b.agents)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%d agents with %d resources", b.agents, b.agents*chainLength)
	b.print(name, "the next controller's peak memory", "%.0f MiB", mib(c.restored))
	b.print(name, "from a kill until all are back, with nothing applied again",
		"%.1f s; processor time: controller %.1f s, PostgreSQL %.1f s, agents %.1f s",
		c.back.Seconds(), c.restart.controller.Seconds(), c.restart.database.Seconds(), c.restart.load.Seconds())
	return nil
}

func (b *bench) moreAgents(ctx context.Context) error {
	small, err := b.runFleet(ctx, b.agents/10)
	if err != nil {
		return err
	}
	large, err := b.runFleet(ctx, b.agents)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%d and %d agents", b.agents/10, b.agents)
	b.tenfold(name, "first deploy and return after a kill", small.whole+small.back, large.whole+large.back, small.memory, large.memory)
	return nil
}
