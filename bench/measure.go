package main

import (
	"context"
	stderrors "errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/juju/errors"
)

// result has the times of one row's commands.
type result struct {
	workload
	work work
	// times holds Reeve's, the peer's and, for some first deploys, the provider's alone.
	times [3][]time.Duration
}

// These index result.times.
const (
	ofReeve = iota
	ofPeer
	ofProvider
)

func (r result) ratio(slower, faster int) float64 {
	return float64(median(r.times[slower])) / float64(median(r.times[faster]))
}

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// comparison runs one workload with Reeve and with its peer.
type comparison struct {
	workload
	options  options
	progress io.Writer
	dir      string
	sides    [2]*side // Reeve's and the peer's latest deployments
}

// measure times a workload's rows, and reports each as it ends.
func measure(ctx context.Context, o options, w workload, progress io.Writer, report func(result) error) (err error) {
	c := &comparison{workload: w, options: o, progress: progress}
	if c.dir, err = os.MkdirTemp(o.work, "bench"); err != nil {
		return errors.Trace(err)
	}
	defer func() {
		err = stderrors.Join(err, c.sides[ofReeve].close(), c.sides[ofPeer].close(), os.RemoveAll(c.dir))
	}()
	if !slices.Contains(w.works, firstDeploy) {
		fmt.Fprintf(progress, "%s, not timed\n", w.name(firstDeploy))
		for who := range c.sides {
			if _, err := c.once(ctx, who, firstDeploy, 0); err != nil {
				return errors.Annotate(err, w.name(firstDeploy))
			}
		}
	}
	for _, what := range w.works {
		measured, err := c.row(ctx, what)
		if err == nil {
			err = report(measured)
		}
		if err != nil {
			return errors.Annotate(err, w.name(what))
		}
	}
	return nil
}

func (c *comparison) row(ctx context.Context, what work) (result, error) {
	measured := result{workload: c.workload, work: what}
	order, names := []int{ofReeve, ofPeer}, []string{reeve.name, c.peer.name, "the provider alone"}
	if c.alone && what == firstDeploy {
		order = append(order, ofProvider)
	}
	for run := range c.options.runs {
		for _, who := range order {
			if who == ofPeer && run >= c.options.peerRuns {
				continue
			}
			took, err := c.once(ctx, who, what, run)
			if err != nil {
				return result{}, err
			}
			measured.times[who] = append(measured.times[who], took)
			fmt.Fprintf(c.progress, "%s, run %d: %s %s\n", c.name(what), run+1, names[who], show(took))
		}
		slices.Reverse(order) // so that none always inherits another's disk writes
	}
	return measured, nil
}

func (c *comparison) once(ctx context.Context, who int, what work, run int) (took time.Duration, err error) {
	dir := filepath.Join(c.dir, fmt.Sprintf("%d-%d", who, run))
	if who == ofProvider {
		return providerAlone(ctx, c.options, dir, firstContents(c.size))
	}
	t := [...]tool{reeve, c.peer}[who]
	switch what {
	case firstDeploy:
		if err := c.sides[who].close(); err != nil {
			return 0, err
		}
		if c.sides[who], err = t.start(ctx, c.options, dir); err != nil {
			return 0, err
		}
		c.sides[who].contents = firstContents(c.size)
	case oneChange, planAndApply:
		changeOne(c.sides[who].contents, c.sides[who].edits)
		c.sides[who].edits++
	}
	s, declare := c.sides[who], c.module
	if t.declare != nil {
		declare = t.declare
	}
	return s.time(ctx, declare(s.contents), s.contents, t.commands[what]...)
}
