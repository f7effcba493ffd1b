// Package operate holds the use cases that look after the installation itself: agents, workers,
// controllers, metrics, keys and backups.
package operate

import (
	"context"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

// Controller is what these use cases need of the running tree of workers.
type Controller interface {
	// Attach serves an agent process's link, and blocks until that ends.
	Attach(ctx context.Context, env state.EnvironmentID, agent string, hello model.Hello, link model.AgentLink) error
	// SendRequest returns an agent's reply to a request. If the agent cannot give one, the reply's Error says why.
	SendRequest(ctx context.Context, env state.EnvironmentID, agent string, request model.AgentRequest) (model.AgentReply, error)
	// Report describes every worker.
	Report() []actors.Status
	// Restart kills a worker with a cause, for its supervisor to start again.
	Restart(path string, cause error) error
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
