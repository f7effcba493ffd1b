package metrics

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/reeve/reeve/internal/model"
)

// endings holds the statuses with which an action can end.
var endings = [...]model.Status{model.Deployed, model.Failed, model.Unavailable, model.Uncertain, model.Pending}

// Meter counts what one controller does. It is safe for concurrent use.
type Meter struct {
	// These have no label for the environment, which would multiply their buckets.
	actionTime     *prometheus.HistogramVec
	commitTime     prometheus.Histogram
	commitFailures prometheus.Counter
	wide           []prometheus.Collector // those, and the process's own

	mu       sync.Mutex
	tallies  map[int64]tally // by environment
	restarts restarts
}

type tally struct {
	ended                   [len(endings)]int
	repairs, durableRepairs int
	lastDurableRepair       time.Time
	touched                 time.Time
}

// NewMeter returns a meter that has counted nothing.
func NewMeter() *Meter {
	m := &Meter{
		actionTime: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "reeve_action_duration_seconds", Help: "Time from an action's start to its end, by kind.",
			Buckets: []float64{.01, .025, .1, .25, 1, 2.5, 10, 30, 60, 300, 900, 3600},
		}, []string{"kind"}),
		commitTime: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "reeve_commit_duration_seconds", Help: "Time that a scheduler's commit took, whether or not it succeeded.",
			Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10, 30},
		}),
		commitFailures: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "reeve_commit_failures_total", Help: "Commits of schedulers that failed.",
		}),
		tallies: map[int64]tally{},
	}
	m.wide = []prometheus.Collector{
		m.actionTime, m.commitTime, m.commitFailures,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	}
	return m
}

// Commit counts one commit of an environment's scheduler. The actions of one that
// failed are not counted, since they come again.
func (m *Meter) Commit(env int64, c *model.Commit, took time.Duration, err error) {
	m.commitTime.Observe(took.Seconds())
	if err != nil {
		m.commitFailures.Inc()
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	t := m.tallies[env]
	t.touched = time.Now()
	for i := range c.Ended {
		action := &c.Ended[i]
		// The two times are read from different clocks.
		m.actionTime.WithLabelValues(string(action.Kind)).Observe(max(0, action.Ended.Sub(action.Started)).Seconds())
		if ending := slices.Index(endings[:], action.Status); ending >= 0 {
			t.ended[ending]++
		}
		if action.IsRepair() {
			t.repairs++
			if action.Durable {
				t.durableRepairs, t.lastDurableRepair = t.durableRepairs+1, t.touched
			}
		}
	}
	m.tallies[env] = t
}

// missingGrace is how long the counts of an environment are kept although a view lacks it.
// The environment may have been created after the view was taken.
const missingGrace = time.Minute

// collectActions adds the counts of actions and repairs. It gives zeros for an environment that has
// had none under this controller, so that its first failure shows as an increase.
func (m *Meter) collectActions(out samples, view View) {
	m.mu.Lock()
	tallies := maps.Clone(m.tallies)
	if view.Whole {
		exists := make(map[int64]bool, len(view.Environments))
		for _, env := range view.Environments {
			exists[env.ID] = true
		}
		maps.DeleteFunc(m.tallies, func(id int64, t tally) bool { return !exists[id] && time.Since(t.touched) > missingGrace })
	}
	m.mu.Unlock()
	for _, env := range view.Environments {
		t := tallies[env.ID]
		for i, status := range endings {
			out.add(actionsTotal, t.ended[i], env.Name, string(status))
		}
		out.add(repairsTotal, t.repairs, env.Name)
		out.add(durableRepairsTotal, t.durableRepairs, env.Name)
		out.add(lastDurableRepair, int(max(0, t.lastDurableRepair.Unix())), env.Name)
	}
}
