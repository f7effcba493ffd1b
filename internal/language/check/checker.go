package check

import (
	"slices"
	"sync"
	"time"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/system/memory"
)

// These bound what a Checker keeps beside the evaluation that it made last, and maxNewestSize bounds that one.
const (
	maxKept          = 64
	maxKeptInstances = 20_000
	maxKeptSize      = 64 << 20
	maxNewestSize    = 2 << 30
)

// Checker checks releases that follow each other in a series, such as an environment's. It keeps the
// evaluation of each series' last release, and evaluates only what differs in the next. The zero Checker
// is ready, and safe for concurrent use.
type Checker[Series comparable] struct {
	mu   sync.Mutex
	kept []*keptCheck[Series] // newest first
}

type keptCheck[Series comparable] struct {
	series Series
	trial  *eval.Trial
	config *config.Config // the trial's
	// spent is the time that all its checks took together, which is at least that of one from scratch.
	spent time.Duration
}

// Check gives the same answer as Release.
func (c *Checker[Series]) Check(series Series, cfg *config.Config, inputs eval.Inputs) (Report, error) {
	if inputs.Lenient { // a Trial would not notice that this has changed
		return Release(cfg, inputs)
	}
	// Where exactly a limit is met depends on the order of evaluation. So a kept evaluation is trusted
	// only if it accepts the release, and is within the limits as a whole.
	if k := c.take(series); k != nil {
		if report, err := k.timed(cfg, inputs); err == nil && k.withinLimits() {
			c.keep(k)
			return report, nil
		}
	}
	k := &keptCheck[Series]{series: series, trial: eval.NewTrial()}
	report, err := k.timed(cfg, inputs)
	if err == nil {
		c.keep(k)
	}
	return report, err
}

func (k *keptCheck[Series]) timed(cfg *config.Config, inputs eval.Inputs) (Report, error) {
	k.config = cfg
	started := time.Now()
	defer func() { k.spent += time.Since(started) }()
	return judge(k.trial, cfg, inputs)
}

func (k *keptCheck[Series]) withinLimits() bool {
	instances, size := k.trial.Size()
	return k.spent <= limit.EvaluationTime.Duration() && instances <= limit.Instances.Get() && size <= limit.EvaluationMemory.Get()
}

// size returns all that k keeps in memory.
func (k *keptCheck[Series]) size() (instances, bytes int64) {
	instances, bytes = k.trial.Size()
	return instances, bytes + k.config.Memory()
}

// take removes a series' evaluation from the Checker and returns it, so that the caller has it alone. It
// returns nil if there is none.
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

// keep adds an evaluation, and drops the older ones for which there is no room.
func (c *Checker[Series]) keep(newest *keptCheck[Series]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var kept []*keptCheck[Series]
	if _, size := newest.size(); size <= memory.Process().CacheSize(maxNewestSize) {
		kept = append(kept, newest)
	}
	var instances, size int64
	for _, k := range c.kept {
		moreInstances, moreSize := k.size()
		fits := len(kept) <= maxKept && instances+moreInstances <= maxKeptInstances && size+moreSize <= memory.Process().CacheSize(maxKeptSize)
		if fits && k.series != newest.series {
			kept, instances, size = append(kept, k), instances+moreInstances, size+moreSize
		}
	}
	c.kept = kept
}
