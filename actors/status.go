package actors

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

// State says what a node is doing.
type State string

// The states of a node.
const (
	Starting   State = "starting" // Start has not returned
	Running    State = "running"
	BackingOff State = "backoff" // the worker failed, and its restart is waiting
	Stopping   State = "stopping"
)

// Status describes one node. Its counts begin anew when the node's parent restarts.
type Status struct {
	Path  string `json:"path"`
	State State  `json:"state"`
	// Restarts rises as soon as a restart is due, not when it has happened.
	Restarts int `json:"restarts"`
	// LastError stays after the worker has recovered.
	LastError string    `json:"last_error"`
	Since     time.Time `json:"since"` // when State began
}

// registry is where actors post their status, so that a report costs no messages.
type registry struct {
	mu         sync.Mutex
	entries    map[*entry]Status
	stragglers map[string]straggler
}

// entry identifies a node. A path does not: a/b may be a's child or its sibling.
type entry struct {
	path, name string
	parent     address
}

// straggler is a worker that did not stop within StopTimeout. The tree goes on without it, but starts no
// other worker at its path until it has ended.
type straggler struct {
	status Status
	ended  <-chan struct{}
}

func newRegistry() *registry {
	return &registry{entries: map[*entry]Status{}, stragglers: map[string]straggler{}}
}

func (r *registry) enter(parentPath, name string, parent address) *entry {
	e := &entry{path: join(parentPath, name), name: name, parent: parent}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.entries[e] = Status{Path: e.path, State: Starting, Since: time.Now()}
	return e
}

func (r *registry) leave(e *entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.entries, e)
}

func (r *registry) update(e *entry, state State, cause error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	status, ok := r.entries[e]
	if !ok {
		return
	}
	if status.State != state {
		status.State, status.Since = state, time.Now()
	}
	if cause != nil {
		status.Restarts++
		status.LastError = cause.Error()
	}
	r.entries[e] = status
}

func (r *registry) set(e *entry, state State)    { r.update(e, state, nil) }
func (r *registry) failed(e *entry, cause error) { r.update(e, Stopping, cause) }

func (r *registry) find(path string) *entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	for e := range r.entries {
		if e.path == path {
			return e
		}
	}
	return nil
}

func (r *registry) abandon(path string, ended <-chan struct{}, why string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stragglers[path] = straggler{Status{Path: path, State: Stopping, LastError: why, Since: time.Now()}, ended}
}

// straggler returns what the next worker of e must wait for, or nil.
func (r *registry) straggler(e *entry) <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stragglers[e.path].ended
}

func (r *registry) stragglerPaths() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.forgetEndedStragglers()
	return slices.Sorted(maps.Keys(r.stragglers))
}

func (r *registry) forgetEndedStragglers() {
	for path, s := range r.stragglers {
		select {
		case <-s.ended:
			delete(r.stragglers, path)
		default:
		}
	}
}

// report shows a straggler in place of the node that is waiting for it.
func (r *registry) report() []Status {
	r.mu.Lock()
	r.forgetEndedStragglers()
	stragglers := maps.Clone(r.stragglers)
	report := slices.AppendSeq(make([]Status, 0, len(r.entries)), maps.Values(r.entries))
	r.mu.Unlock()

	for i, status := range report {
		if s, ok := stragglers[status.Path]; ok {
			report[i] = s.status
			report[i].Restarts = status.Restarts
			delete(stragglers, status.Path)
		}
	}
	for _, s := range stragglers {
		report = append(report, s.status)
	}
	slices.SortFunc(report, func(a, b Status) int { return comparePaths(a.Path, b.Path) })
	return report
}

// comparePaths goes name by name, which keeps env/a/x next to env/a and before env/a-b.
func comparePaths(a, b string) int {
	return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/"))
}
