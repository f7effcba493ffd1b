package main

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

// chainAgents is how many agents the chains are spread over.
const chainAgents = 100

// firstValues is what a first deploy is given.
var firstValues = values{value: "first"}

// deploy is the cost of a first deploy.
type deploy struct {
	whole time.Duration // of the command
	span  time.Duration // from the first task to the last acknowledgement
	usage
	memory int64
	bare   time.Duration // PostgreSQL alone, writing the same rows; 0 if that was not timed

	failure error // for the next row that asks for it
}

// firstDeploy starts the controller and agents, deploys a module, and checks the result.
func (s *site) firstDeploy(ctx context.Context, name string, m module, agents int) (d deploy, err error) {
	if err := s.start(ctx); err != nil {
		return d, err
	}
	if err := s.join(ctx, agents); err != nil {
		return d, err
	}
	d.usage, err = s.measure(ctx, name, func() (err error) {
		if d.whole, err = s.apply(ctx, m, firstValues); err == nil {
			d.span, err = s.fleet.awaitAcks()
		}
		return err
	})
	if err != nil {
		return d, err
	}
	want := m.files(firstValues)
	d.memory, err = s.peakMemory()
	return d, cmp.Or(err, s.verify(ctx, want, len(want)))
}

func (b *bench) deployChains(ctx context.Context, resources int) (d deploy, err error) {
	if d, ok := b.deploys[resources]; ok {
		return d, d.failure
	}
	err = b.onSite(ctx, func(ctx context.Context, s *site) (err error) {
		agents := min(chainAgents, b.resources/chainLength)
		if d, err = s.firstDeploy(ctx, fmt.Sprint("chains-", resources), chains(resources/chainLength, agents), agents); err != nil {
			return err
		}
		s.kill()
		d.bare, err = s.copyRows(ctx)
		return err
	})
	d.failure = err
	b.deploys[resources] = d
	return d, err
}

func (b *bench) chainsRow(ctx context.Context) error {
	d, err := b.deployChains(ctx, b.resources)
	if err != nil {
		return err
	}
	name, n := fmt.Sprintf("%d resources in chains of %d", b.resources, chainLength), float64(b.resources)
	rate := n / d.span.Seconds()
	b.print(name, "results committed a second", "%.0f", rate)
	b.print(name, "the whole `reeve apply`", "%.1f s, or %.0f a second", d.whole.Seconds(), n/d.whole.Seconds())
	b.print(name, "PostgreSQL alone, results a second", "%.0f", n/d.bare.Seconds())
	b.print(name, "processor time for a result", "controller %.0f µs, PostgreSQL %.0f µs, agents and command %.0f µs",
		1000*ms(d.controller)/n, 1000*ms(d.database)/n, 1000*ms(d.load)/n)
	return nil
}

func (b *bench) hopsRow(ctx context.Context) error {
	return b.onSite(ctx, func(ctx context.Context, s *site) error {
		d, err := s.firstDeploy(ctx, "hops", blocks(b.hops, b.hops, 2), 2)
		if err != nil {
			return err
		}
		bare, err := s.bareHops(ctx)
		if err != nil {
			return err
		}
		name, n := fmt.Sprintf("A chain of %d across two agents", b.hops), float64(b.hops)
		b.print(name, "a hop, of the whole `reeve apply`", "%.2f ms", ms(d.whole)/n)
		b.print(name, "a bare commit and round trip", "%.2f ms", ms(bare)/n)
		b.print(name, "processor time for a hop", "controller %.2f ms, PostgreSQL %.2f ms", ms(d.controller)/n, ms(d.database)/n)
		return nil
	})
}

// tenfold prints how a time and the controller's memory grew with ten times something.
func (b *bench) tenfold(name, what string, small, large time.Duration, smallMemory, largeMemory int64) {
	times, memory := large.Seconds()/small.Seconds(), float64(largeMemory)/float64(smallMemory)
	b.print(name, what, "%.2f s and %.2f s: %.1f times", small.Seconds(), large.Seconds(), times)
	b.print(name, "peak memory", "%.0f and %.0f MiB: %.1f times", mib(smallMemory), mib(largeMemory), memory)
}

func (b *bench) moreResources(ctx context.Context) error {
	small, err := b.deployChains(ctx, b.resources/10)
	if err != nil {
		return err
	}
	large, err := b.deployChains(ctx, b.resources)
	if err != nil {
		return err
	}
	b.tenfold(fmt.Sprintf("%d and %d resources", b.resources/10, b.resources), "first deploy", small.whole, large.whole, small.memory, large.memory)
	return nil
}

func (b *bench) moreBlocks(ctx context.Context) error {
	var costs [2]deploy
	for i, n := range []int{b.blocks / 10, b.blocks} {
		err := b.onSite(ctx, func(ctx context.Context, s *site) (err error) {
			agents := min(chainAgents, b.blocks)
			costs[i], err = s.firstDeploy(ctx, fmt.Sprint("blocks-", n), blocks(n, chainLength, agents), agents)
			return err
		})
		if err != nil {
			return err
		}
	}
	b.tenfold(fmt.Sprintf("%d and %d blocks", b.blocks/10, b.blocks), "first deploy", costs[0].whole, costs[1].whole, costs[0].memory, costs[1].memory)
	return nil
}
