// Package metrics names a controller's Prometheus metrics and works out their values.
//
// A Meter counts what happens in this process. All else is read from a View, which is
// taken for one scrape and one caller. No label names a resource or an agent, so the
// number of series grows with environments alone.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/model"
)

// View is what one caller may see at one moment.
type View struct {
	// Whole says that the caller may see the whole controller: every environment is
	// here, and so is what belongs to none.
	Whole        bool
	Environments []Environment
	Workers      []actors.Status // all of them; those that the caller may not see are left out here
	Connections  Connections
	// These are in bytes, as package memory counts them.
	MemoryUsed, MemoryCap int64
}

// Environment is where one environment stands.
type Environment struct {
	ID       int64
	Name     string
	Halted   bool
	Progress model.Progress
	// The newest that were committed, which Progress may not have reached.
	LastRelease int
	LastRequest int64
	Agents      Agents
	Relations   map[model.RelationStatus]int // its own, as a consumer
}

// Agents counts an environment's agents that have joined. One that is paused is also in
// one of the other counts.
type Agents struct{ Connected, Disconnected, Paused int }

// Connections describes the pool of connections to the database.
type Connections struct {
	Used, Most    int
	WaitedSeconds float64
}

// family is a metric whose samples are worked out for each scrape.
type family struct {
	desc *prometheus.Desc
	kind prometheus.ValueType
}

func gauge(name, help string, labels ...string) family {
	return family{prometheus.NewDesc(name, help, labels, nil), prometheus.GaugeValue}
}

func counter(name, help string, labels ...string) family {
	return family{prometheus.NewDesc(name, help, labels, nil), prometheus.CounterValue}
}

var (
	resources     = gauge("reeve_resources", "Resources, by status.", "environment", "status")
	release       = gauge("reeve_release", "The number of the newest release that was taken up.", "environment")
	releaseStatus = gauge("reeve_release_status", "1 for the status of that release, and 0 for the others.", "environment", "status")
	halted        = gauge("reeve_environment_halted", "1 while the environment is halted.", "environment")
	failingChecks = gauge("reeve_failing_checks", "Check blocks that fail.", "environment")
	queueDepth    = gauge("reeve_queue_depth", "Resources that are due, and releases and requests that no scheduler has taken up.", "environment", "queue")
	agents        = gauge("reeve_agents", "Agents that have joined and are not revoked, by state.", "environment", "state")
	pausedAgents  = gauge("reeve_agents_paused", "Those of the agents that are paused.", "environment")
	relations     = gauge("reeve_relations", "The environment's relations to offers, by status.", "environment", "status")

	actionsTotal = counter("reeve_actions_total", "Actions that ended under this controller, by status.", "environment", "status")
	repairsTotal = counter("reeve_drift_repairs_total", "Actions under this controller that changed an object to undo drift.", "environment")

	durableRepairsTotal = counter("reeve_durable_repairs_total", "Those of the repairs that changed a durable object.", "environment")
	// An increase of a counter cannot show a repair that came before the process was
	// first scraped, as when it repairs drift from an outage at once.
	lastDurableRepair = gauge("reeve_last_durable_repair_timestamp_seconds", "When this controller last repaired a durable object, or 0.", "environment")

	restartsTotal = counter("reeve_worker_restarts_total", "Restarts of this controller's workers, by kind of worker.", "environment", "worker")
	workers       = gauge("reeve_workers", "This controller's workers, by state.", "state")

	estimatedMemory = gauge("reeve_memory_estimated_bytes", "What this controller's environments and work are estimated to need.")
	memoryCap       = gauge("reeve_memory_cap_bytes", "This controller's memory cap.")

	usedConnections = gauge("reeve_database_connections", "Connections to the database that are in use.")
	mostConnections = gauge("reeve_database_connections_limit", "The most connections that the pool opens.")
	connectionWait  = counter("reeve_database_wait_seconds_total", "Time that calls have waited for a connection.")
)

var releaseStatuses = []model.ReleaseStatus{model.ReleaseDeploying, model.ReleaseDeployed, model.ReleaseFailed, model.ReleaseWaiting}

var relationStatuses = []model.RelationStatus{
	model.Joining, model.Joined, model.Unreachable, model.Suspended, model.Dying, model.Terminated,
}

// Gatherer returns the metrics of a view, with what the meter has counted for it.
func (m *Meter) Gatherer(view View) prometheus.Gatherer {
	registry := prometheus.NewRegistry()
	registry.MustRegister(scrape{m, view})
	if view.Whole {
		registry.MustRegister(m.wide...)
	}
	return registry
}

type scrape struct {
	meter *Meter
	view  View
}

// Describe describes nothing, which spares the registry a check of each sample.
func (scrape) Describe(chan<- *prometheus.Desc) {}

func (s scrape) Collect(metrics chan<- prometheus.Metric) {
	out := samples(metrics)
	for _, env := range s.view.Environments {
		out.environment(env)
	}
	s.meter.collectActions(out, s.view)
	s.meter.collectWorkers(out, s.view)
	if s.view.Whole {
		out.add(usedConnections, s.view.Connections.Used)
		out.add(mostConnections, s.view.Connections.Most)
		out.add(estimatedMemory, int(s.view.MemoryUsed))
		out.add(memoryCap, int(s.view.MemoryCap))
		out <- prometheus.MustNewConstMetric(connectionWait.desc, connectionWait.kind, s.view.Connections.WaitedSeconds)
	}
}

type samples chan<- prometheus.Metric

func (out samples) add(f family, value int, labels ...string) {
	metric, err := prometheus.NewConstMetric(f.desc, f.kind, float64(value), labels...)
	if err != nil {
		metric = prometheus.NewInvalidMetric(f.desc, err)
	}
	out <- metric
}

// environment adds one environment's samples. It includes zeros, so that a
// series does not vanish when its count drops to zero.
func (out samples) environment(env Environment) {
	progress := env.Progress
	for _, status := range model.Statuses() {
		out.add(resources, progress.Counts[status], env.Name, string(status))
	}
	out.add(release, progress.Release, env.Name)
	for _, status := range releaseStatuses {
		out.add(releaseStatus, one(progress.Release > 0 && progress.Status == status), env.Name, string(status))
	}
	out.add(halted, one(env.Halted), env.Name)
	out.add(failingChecks, len(progress.Warnings), env.Name)
	out.add(queueDepth, progress.Counts[model.Pending], env.Name, "resources")
	out.add(queueDepth, env.LastRelease-progress.Release, env.Name, "releases")
	out.add(queueDepth, int(env.LastRequest-progress.Request), env.Name, "requests")
	out.add(agents, env.Agents.Connected, env.Name, "connected")
	out.add(agents, env.Agents.Disconnected, env.Name, "disconnected")
	out.add(pausedAgents, env.Agents.Paused, env.Name)
	if len(env.Relations) > 0 { // most have none
		for _, status := range relationStatuses {
			out.add(relations, env.Relations[status], env.Name, string(status))
		}
	}
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
