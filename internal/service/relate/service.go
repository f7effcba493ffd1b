// Package relate holds the use cases of offers and relations. Service is for the users of either
// side. ConsumerService is what a consumer's controller calls on the offering side.
package relate

import "github.com/reeve/reeve/state"

// Service has a method for each use case. It is safe for concurrent use.
type Service struct {
	db        *state.DB
	addresses []string
}

// New returns a Service. See service.Config for its arguments.
func New(db *state.DB, addresses []string) *Service {
	return &Service{db: db, addresses: addresses}
}
