package main

import (
	"context"
	"fmt"
	"time"
)

// changes is how often one change is timed.
const changes = 5

// fleetCost is what a fleet with a chain for each agent costs its controller.
type fleetCost struct {
	deploy
	idle     float64 // the share of a core; zero if it was not watched
	change   time.Duration
	slowest  time.Duration // of the changes
	back     time.Duration // from the kill until every agent is primary and has its watches
	restart  usage
	restored int64 // the peak memory of the second controller
	dropped  int64 // links that were lost before the kill
}

func (b *bench) runFleet(ctx context.Context, agents int) (c fleetCost, err error) {
	if c, ok := b.fleets[agents]; ok {
		return c, nil
	}
	err = b.onSite(ctx, func(ctx context.Context, s *site) (err error) {
		m, name := chains(agents, agents), fmt.Sprint("fleet-", agents)
		if c.deploy, err = s.firstDeploy(ctx, name+"-deploy", m, agents); err != nil {
			return err
		}
		if agents == b.agents {
			if c.idle, err = s.watchIdle(ctx, name+"-idle"); err != nil {
				return err
			}
		}
		var times []time.Duration
		_, err = s.measure(ctx, name+"-change", func() error {
			for i := range changes {
				took, err := s.apply(ctx, m, fmt.Sprint("change ", i))
				if times, c.slowest = append(times, took), max(c.slowest, took); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		c.change, c.dropped = median(times), s.fleet.links.Load()-int64(agents)
		if c.memory, err = s.peakMemory(); err != nil {
			return err
		}
		if c.back, c.restart, err = s.crash(ctx, name+"-restart"); err != nil {
			return err
		}
		// A release that is deployed shows that the new scheduler has judged every resource.
		if _, err := s.apply(ctx, m, "last"); err != nil {
			return err
		}
		if c.restored, err = s.peakMemory(); err != nil {
			return err
		}
		return s.verify(ctx, m.files("last"), agents*chainLength+changes+1)
	})
	b.fleets[agents] = c
	return c, err
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// settle waits until the action log, which follows the commits, has caught up.
func (s *site) settle(ctx context.Context) error {
	return await(ctx, func() (bool, error) {
		behind, err := s.count(ctx, `
			SELECT count(*) FROM environments e LEFT JOIN log_marks m ON m.environment = e.id WHERE coalesce(position, 0) < last_position`)
		return behind == 0, err
	})
}

// watchIdle returns the share of a core that the controller takes with nothing to do.
func (s *site) watchIdle(ctx context.Context, name string) (float64, error) {
	if err := s.settle(ctx); err != nil {
		return 0, err
	}
	used, err := s.measure(ctx, name, func() error { return sleep(ctx, s.idle) })
	return used.controller.Seconds() / s.idle.Seconds(), err
}

// crash kills the controller, starts another at once, and times the agents' return.
func (s *site) crash(ctx context.Context, name string) (back time.Duration, used usage, err error) {
	killed, links := time.Now(), s.fleet.links.Load()
	s.kill()
	if err := s.start(ctx); err != nil {
		return 0, used, err
	}
	used, err = s.measure(ctx, name, func() error {
		defer func() { back = time.Since(killed) }()
		return await(ctx, func() (bool, error) {
			f := s.fleet
			return f.links.Load() >= links+f.size && f.primaries.Load() == f.size && f.watches.Load() == f.size*chainLength, nil
		})
	})
	return back, used, err
}

func (b *bench) fleetRow(ctx context.Context) error {
	c, err := b.runFleet(ctx, b.agents)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%d agents with %d resources", b.agents, b.agents*chainLength)
	b.print(name, "first deploy", "", "%.1f s; %d links lost", c.whole.Seconds(), c.dropped)
	b.print(name, "the controller's peak memory", target("under 1,536 MiB", max(c.memory, c.restored) < 1536<<20),
		"%.0f MiB, and %.0f MiB after the kill", mib(c.memory), mib(c.restored))
	b.print(name, "idle", target("under 5% of a core", c.idle < 0.05), "%.1f%% of a core", 100*c.idle)
	b.print(name, "one change, the whole `reeve apply`", target("under 1 s", c.change < time.Second),
		"%.0f ms; the slowest of %d, %.0f ms", ms(c.change), changes, ms(c.slowest))
	b.print(name, "from a kill until all are back, with nothing applied again", target("within 30 s", c.back <= 30*time.Second),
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
