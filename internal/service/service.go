// Package service puts together the use cases that the facades offer. Each feature has a
// package below this one, and package access decides who may do what.
//
// A use case is a method of a feature's service. It takes the access.Caller that the Gate returned,
// and checks that caller first; access_test.go fails for a method that it has no row for. An empty
// environment name means the default one. Errors are of the kinds of juju/errors or of errkind.
package service

import (
	"net/url"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/accounts"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/notify"
	"github.com/reeve/reeve/internal/service/operate"
	"github.com/reeve/reeve/internal/service/relate"
	"github.com/reeve/reeve/state"
)

// Controller is the running tree of workers.
type Controller interface {
	deploy.Controller
	inspect.Controller
	operate.Controller
}

// Config holds what a Service needs. All but ID and ConsoleURL is required.
type Config struct {
	ID         string // this controller's, among those that share the database
	DB         *state.DB
	Controller Controller
	// Loader is best shared with the schedulers, so that a release is parsed once.
	Loader *config.Loader
	// Addresses are where this controller's facades are reached. They go into tokens.
	Addresses []string
	// ConsoleURL is where browsers reach the web console. Without it no link is made.
	ConsoleURL *url.URL
}

// Service holds every use case. It is safe for concurrent use, and keeps no goroutine
// between calls, nor any state that an answer depends on.
type Service struct {
	Gate      *access.Gate
	Accounts  *accounts.Service
	Deploy    *deploy.Service
	Inspect   *inspect.Service
	Notify    *notify.Service
	Operate   *operate.Service
	Relate    *relate.Service
	Consumers *relate.ConsumerService
}

// New returns a Service.
func New(c Config) (*Service, error) {
	if c.DB == nil || c.Controller == nil || c.Loader == nil || len(c.Addresses) == 0 {
		return nil, errkind.Invalidf("a service needs a DB, a Controller, a Loader and Addresses")
	}
	return &Service{
		Gate:      access.NewGate(c.DB, c.Addresses),
		Accounts:  accounts.New(c.DB, c.ID, c.Addresses, c.ConsoleURL),
		Deploy:    deploy.New(c.DB, c.Controller, c.Loader),
		Inspect:   inspect.New(c.DB, c.Controller),
		Notify:    notify.New(c.DB, c.ConsoleURL),
		Operate:   operate.New(c.DB, c.Controller),
		Relate:    relate.New(c.DB, c.Addresses),
		Consumers: relate.NewConsumerService(c.DB),
	}, nil
}
