// Package accounts holds the use cases that manage who may call: users with their tokens, grants
// and console sessions, single sign-on, the joining of agents, and the reading of the audit trail.
package accounts

import (
	"net/url"

	"github.com/reeve/reeve/internal/security/sso"
	"github.com/reeve/reeve/state"
)

// Service has a method for each use case. It is safe for concurrent use.
type Service struct {
	db         *state.DB
	id         string
	addresses  []string
	consoleURL *url.URL
	sso        sso.Client
}

// New returns a Service. See service.Config for its arguments.
func New(db *state.DB, id string, addresses []string, consoleURL *url.URL) *Service {
	return &Service{db: db, id: id, addresses: addresses, consoleURL: consoleURL}
}
