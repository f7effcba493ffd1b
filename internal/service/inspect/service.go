// Package inspect holds the use cases that read where environments stand and how they got there:
// status, resources, actions, outputs and history, once or as a stream. They change nothing, and mask
// every sensitive value unless an operator asks for an output.
package inspect

import (
	"context"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

// Controller is what these use cases need of the running tree of workers.
type Controller interface {
	// LiveLogs returns the last lines of open actions, which must not be changed. It does not wait.
	LiveLogs(env state.EnvironmentID) map[model.ActionID][]model.LogLine
	// Faults says why nothing can be deployed for now in each of the environments of which that is
	// so. The entry of any other is empty or missing. It makes no query while all is well.
	Faults(ctx context.Context, environments []state.EnvironmentID) map[state.EnvironmentID]string
	// Report describes every worker.
	Report() []actors.Status
}

// Service has a method for each use case. It is safe for concurrent use.
type Service struct {
	db         *state.DB
	controller Controller
}

// New returns a Service. See service.Config for its arguments.
func New(db *state.DB, controller Controller) *Service {
	return &Service{db: db, controller: controller}
}
