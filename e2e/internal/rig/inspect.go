package rig

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// Resource is an entry of `resource list --json`.
type Resource struct {
	Address, Agent, Status, Reason string
}

// Action is an entry of `action list --json`.
type Action struct {
	ID, Address, Kind, Status, Change string
	Release                           int
}

// Worker is an entry of `workers --json`.
type Worker struct {
	Path, State string
	Since       time.Time
	Restarts    int
	LastError   string `json:"last_error"`
}

// JSON runs a command with --json, and decodes what it prints.
func JSON[T any](r *Rig, args ...string) (value T) {
	r.t.Helper()
	r.check(json.Unmarshal([]byte(r.Run(append(args, "--json")...)), &value))
	return value
}

// Resources returns every resource, by address.
func (r *Rig) Resources() map[string]Resource {
	r.t.Helper()
	resources := map[string]Resource{}
	for _, resource := range JSON[[]Resource](r, "resource", "list") {
		resources[resource.Address] = resource
	}
	return resources
}

// Actions returns every action, newest first.
func (r *Rig) Actions() []Action {
	r.t.Helper()
	return JSON[[]Action](r, "action", "list")
}

// Workers returns the supervisor tree, by path.
func (r *Rig) Workers() map[string]Worker {
	r.t.Helper()
	workers := map[string]Worker{}
	for _, worker := range JSON[[]Worker](r, "workers") {
		workers[worker.Path] = worker
	}
	return workers
}

// Connected reports whether an agent is listed as connected.
func (r *Rig) Connected(name string, flags ...string) bool {
	r.t.Helper()
	type agent struct {
		Name      string
		Connected bool
	}
	return slices.Contains(JSON[[]agent](r, append([]string{"agent", "list"}, flags...)...), agent{name, true})
}

// AwaitStatus waits until a resource has a status, and returns it.
func (r *Rig) AwaitStatus(address, status string) (resource Resource) {
	r.t.Helper()
	defer func() {
		if resource.Status != status {
			r.t.Logf("%s was last seen as %+v", address, resource)
		}
	}()
	r.Eventually(fmt.Sprintf("%s is %s", address, status), func() bool {
		resource = r.Resources()[address]
		return resource.Status == status
	})
	return resource
}
