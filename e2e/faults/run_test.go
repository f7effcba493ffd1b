//go:build linux

package faults

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/juju/errors"
	"golang.org/x/sync/errgroup"

	"github.com/reeve/reeve/e2e/internal/history"
)

// run alternates storms of work, rests, and storms with nobody there, until the plan is done or a promise is broken.
func run(p plan) (r report, err error) {
	events, err := os.Create(filepath.Join(p.Dir, "events.log"))
	if err != nil {
		return r, err
	}
	defer events.Close()
	log.SetOutput(events)
	log.SetFlags(log.Ltime | log.Lmicroseconds)

	c := &cluster{plan: p}
	defer func() { r.Crashes = c.close() }()
	if err := c.start(); err != nil {
		return r, errors.Annotate(err, "starting the cluster")
	}
	if p.FullDatabase {
		r.Answers, err = c.fillDatabase()
		return r, err
	}
	storm, err := newStorm(c)
	if err != nil {
		return r, err
	}
	began := time.Now()
	for done := 0; done < p.Faults && len(r.Violations) == 0; {
		count := min(p.Round, p.Faults-done)
		if err := c.endure(storm, count); err != nil {
			return r, err
		}
		done += count
		calmed := time.Now()
		histories, err := c.rest()
		if err != nil {
			return r, errors.Annotate(err, "resting")
		}
		rested := time.Since(calmed)
		r.SlowestRest, r.Work = max(r.SlowestRest, rested), map[string]int{}
		if !slices.ContainsFunc(histories, func(h history.History) bool { return len(history.Check(h)) > 0 }) {
			if err := c.leaveAlone(storm, max(2, count/10)); err != nil {
				return r, errors.Annotate(err, "leaving it alone")
			}
			if histories, err = c.rest(); err != nil {
				return r, errors.Annotate(err, "resting")
			}
		}
		for i, h := range histories {
			name := c.environments[i].name
			for _, violation := range history.Check(h) {
				violation.Detail = name + ": " + violation.Detail
				r.Violations = append(r.Violations, violation)
			}
			tally(r.Work, h)
			if err := writeJSON(filepath.Join(p.Dir, name+".history.json"), h); err != nil {
				return r, err
			}
		}
		fmt.Printf("%d faults, %d violations; the rest took %s\n", done, len(r.Violations), rested.Round(time.Second))
	}
	r.Faults, r.Took = storm.injected, time.Since(began)
	return r, nil
}

// endure sends releases for as long as a storm lasts.
func (c *cluster) endure(storm *storm, faults int) error {
	ctx, calm := context.WithCancel(context.Background())
	var releasers sync.WaitGroup
	defer releasers.Wait()
	defer calm()
	for _, e := range c.environments {
		releasers.Go(func() { e.keepReleasing(ctx) })
	}
	return storm.rage(faults)
}

// rest returns each environment's history, once it has converged or has had its time.
func (c *cluster) rest() ([]history.History, error) {
	log.Print("all faults are over")
	histories := make([]history.History, len(c.environments))
	var group errgroup.Group
	for i, e := range c.environments {
		group.Go(func() (err error) {
			histories[i], err = e.rest(c.Timeout)
			return errors.Annotate(err, e.name)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	rested := map[*environment]history.History{}
	for i, e := range c.environments {
		rested[e] = histories[i]
	}
	for i, e := range c.environments {
		histories[i].Host = e.lookAtHost(c.Timeout/3, rested)
	}
	return histories, nil
}

func tally(work map[string]int, h history.History) {
	work["releases: sent"] += len(h.Releases)
	work["releases: committed"] += len(h.Listed)
	for _, release := range h.Releases {
		if release.Number != 0 {
			work["releases: acknowledged"]++
		}
	}
	work["snapshots of the database"] += len(h.Views)
	for _, action := range h.Actions {
		work["actions: "+action.Status]++
	}
	work["jobs that ran on hosts"] += len(h.Host.Jobs)
	for _, received := range h.Host.Received {
		work["values that came over relations"] += len(received.Serials)
	}
	for _, effect := range h.Effects {
		work["objects: "+string(effect.Op)]++
	}
}

// dice gives each of the run's actors a stream of its own, so that none depends on another's timing.
func (p plan) dice(stream int) *rand.Rand { return rand.New(rand.NewPCG(p.Seed, uint64(stream))) }

func between(dice *rand.Rand, least, most time.Duration) time.Duration {
	return least + time.Duration(dice.Int64N(int64(most-least)+1))
}

func pick[T any](dice *rand.Rand, all []T) T { return all[dice.IntN(len(all))] }

// sleep returns false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// persist repeats a step until it succeeds, and returns its last error if that takes too long.
func persist(timeout time.Duration, step func(context.Context) error) error {
	for deadline := time.Now().Add(timeout); ; time.Sleep(100 * time.Millisecond) {
		ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
		err := step(ctx)
		cancel()
		if err == nil || time.Now().After(deadline) {
			return err
		}
	}
}
