package actors

import (
	"cmp"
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

type straggler struct {
	status Status
	ended  <-chan struct{}
}

func newRegistry() *registry {
	return &registry{entries: map[*entry]Status{}, stragglers: map[string]straggler{}}
}

func (b *registry) enter(parentPath, name string, parent address) *entry {
	e := &entry{path: join(parentPath, name), name: name, parent: parent}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.entries[e] = Status{Path: e.path, State: Starting, Since: time.Now()}
	return e
}

func (b *registry) leave(e *entry) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.entries, e)
}

func (b *registry) update(e *entry, state State, cause error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	status, ok := b.entries[e]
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
	b.entries[e] = status
}

func (b *registry) set(e *entry, state State)    { b.update(e, state, nil) }
func (b *registry) failed(e *entry, cause error) { b.update(e, Stopping, cause) }

func (b *registry) find(path string) *entry {
	b.mu.Lock()
	defer b.mu.Unlock()
	for e := range b.entries {
		if e.path == path {
			return e
		}
	}
	return nil
}

func (b *registry) abandon(path string, ended <-chan struct{}, why string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stragglers[path] = straggler{Status{Path: path, State: Stopping, LastError: why, Since: time.Now()}, ended}
}

// straggler returns what the next worker of e must wait for, or nil.
func (b *registry) straggler(e *entry) <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.stragglers[e.path].ended
}

func (b *registry) stragglerPaths() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.forgetEndedStragglers()
	return slices.Sorted(maps.Keys(b.stragglers))
}

func (b *registry) forgetEndedStragglers() {
	for path, s := range b.stragglers {
		select {
		case <-s.ended:
			delete(b.stragglers, path)
		default:
		}
	}
}

// report shows a straggler in place of the node that is waiting for it.
func (b *registry) report() []Status {
	b.mu.Lock()
	b.forgetEndedStragglers()
	stragglers := maps.Clone(b.stragglers)
	report := slices.AppendSeq(make([]Status, 0, len(b.entries)), maps.Values(b.entries))
	b.mu.Unlock()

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
	for a != "" || b != "" {
		var x, y string
		x, a, _ = strings.Cut(a, "/")
		y, b, _ = strings.Cut(b, "/")
		if x != y {
			return cmp.Compare(x, y)
		}
	}
	return 0
}
