package metrics

import (
	"strings"

	"github.com/reeve/reeve/actors"
)

// kind identifies the workers that share one series, such as those of one environment's agents.
type kind struct{ environment, worker string }

// kindOf takes a path such as janitor, env/prod, env/prod/agent/web-1, or agents/prod/drift
// for an agent inside the controller's process.
func kindOf(path string) kind {
	parts := strings.SplitN(path, "/", 4)
	switch {
	case len(parts) > 2 && parts[0] == "env":
		return kind{parts[1], parts[2]}
	case len(parts) == 2 && parts[0] == "env":
		return kind{parts[1], "environment"}
	case len(parts) > 1 && parts[0] == "agents":
		return kind{parts[1], "local_agent"}
	}
	return kind{"", parts[0]}
}

// restarts counts restarts by kind of worker. A count never falls while its kind has
// a worker. A plain sum would fall when one worker goes away, and Prometheus would
// take that for a reset and count the rest as new restarts.
type restarts struct {
	byPath map[string]int
	byKind map[kind]int
}

// after returns the counts after a report, and leaves r as it is.
func (r restarts) after(report []actors.Status) restarts {
	next := restarts{make(map[string]int, len(report)), make(map[kind]int, len(r.byKind))}
	for _, worker := range report {
		// A worker that will not stop shares its path with the one that took its place.
		next.byPath[worker.Path] = max(next.byPath[worker.Path], worker.Restarts)
	}
	for path, count := range next.byPath {
		k := kindOf(path)
		if _, seen := next.byKind[k]; !seen {
			next.byKind[k] = r.byKind[k]
		}
		if before := r.byPath[path]; count >= before { // otherwise its parent was restarted, and its count began again at 0
			count -= before
		}
		next.byKind[k] += count
	}
	return next
}

func (m *Meter) collectWorkers(out samples, view View) {
	m.mu.Lock()
	m.restarts = m.restarts.after(view.Workers)
	counts := m.restarts.byKind
	m.mu.Unlock()

	visible := map[string]bool{"": view.Whole}
	for _, env := range view.Environments {
		visible[env.Name] = true
	}
	for k, count := range counts {
		if visible[k.environment] {
			out.add(restartsTotal, count, k.environment, k.worker)
		}
	}
	if !view.Whole {
		return
	}
	byState := map[actors.State]int{}
	for _, worker := range view.Workers {
		byState[worker.State]++
	}
	for _, state := range []actors.State{actors.Starting, actors.Running, actors.BackingOff, actors.Stopping} {
		out.add(workers, byState[state], string(state))
	}
}
