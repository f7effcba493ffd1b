package config

import (
	"slices"
	"sync"
	"time"

	"github.com/reeve/reeve/internal/model/limit"
)

// These bound what a Checker keeps beside the evaluation that it made last.
const (
	maxKept          = 64
	maxKeptInstances = 20_000
	maxKeptSize      = 64 << 20
)

// Checker is Check for releases that follow each other. It keeps the evaluation of the
// last one of a series, such as an environment's, and evaluates only what differs in
// the next. The zero Checker is ready, and safe for concurrent use.
type Checker[Series comparable] struct {
	mu   sync.Mutex
	kept []*keptCheck[Series] // newest first
}

type keptCheck[Series comparable] struct {
	series Series
	*Evaluator
	// spent is the time of all its checks, and so no less than that of one from nothing.
	spent time.Duration
}

// Check gives the same answer as the function of that name.
func (c *Checker[Series]) Check(series Series, config *Config, inputs Inputs) (Report, error) {
	if inputs.Lenient { // which no cell notices a change of
		return Check(config, inputs)
	}
	// Where a limit is met depends on the order of evaluation. So a kept evaluation may
	// only accept, and only what is within the limits as a whole.
	if k := c.take(series); k != nil {
		if report, err := k.timed(config, inputs); err == nil && k.withinLimits() {
			c.keep(k)
			return report, nil
		}
	}
	k := &keptCheck[Series]{series: series, Evaluator: newEvaluator(checking, nil)}
	report, err := k.timed(config, inputs)
	if err == nil {
		c.keep(k)
	}
	return report, err
}

func (k *keptCheck[Series]) timed(config *Config, inputs Inputs) (Report, error) {
	started := time.Now()
	defer func() { k.spent += time.Since(started) }()
	return k.check(config, inputs)
}

func (k *keptCheck[Series]) withinLimits() bool {
	return k.spent <= limit.EvaluationTime.Duration() && k.instances <= limit.Instances.Get() && k.meter.Held <= limit.EvaluationMemory.Get()
}

// take hands a series' evaluation, if there is one, to its caller alone.
func (c *Checker[Series]) take(series Series) *keptCheck[Series] {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, k := range c.kept {
		if k.series == series {
			c.kept = slices.Delete(c.kept, i, i+1)
			return k
		}
	}
	return nil
}

func (c *Checker[Series]) keep(newest *keptCheck[Series]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	kept := []*keptCheck[Series]{newest}
	var instances, size int64
	for _, k := range c.kept {
		if k.series != newest.series && len(kept) <= maxKept && instances+k.instances <= maxKeptInstances && size+k.meter.Held <= maxKeptSize {
			kept, instances, size = append(kept, k), instances+k.instances, size+k.meter.Held
		}
	}
	c.kept = kept
}
