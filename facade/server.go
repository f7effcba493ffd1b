// Package facade serves Reeve's versioned APIs, and holds the clients with which agents and other
// controllers call them. It is the only place where the model is converted to and from protobuf.
//
// Other programs use package client and the generated messages. The constructors
// here take internal types, and may change.
package facade

import (
	"cmp"
	"crypto/tls"
	"net"
	"net/http"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade/internal/admin"
	"github.com/reeve/reeve/facade/internal/agent"
	"github.com/reeve/reeve/facade/internal/gate"
	"github.com/reeve/reeve/facade/internal/httpserver"
	"github.com/reeve/reeve/facade/internal/relations"
	"github.com/reeve/reeve/internal/service"
)

// Config says where the facades are served, and from what.
type Config struct {
	// Listener belongs to the server from then on, even if NewServer fails.
	Listener net.Listener
	TLS      *tls.Config
	Service  *service.Service
	Router   *Router     // optional; without it no other controller can forward to this one
	Logger   *zap.Logger // optional
}

// NewServer starts a worker that serves the admin, agent and relations APIs over TLS.
// Killing it ends its calls and streams, and Wait returns when their handlers have.
func NewServer(config Config) (catacomb.Worker, error) {
	if config.Listener == nil || config.TLS == nil || config.Service == nil {
		return nil, refuseConfig(config.Listener, "a server needs a Listener, TLS and a Service")
	}
	g := gate.New(config.Service, cmp.Or(config.Logger, zap.NewNop()))
	mux := http.NewServeMux()
	admin.Register(mux, g)
	agent.Register(mux, g)
	if config.Router != nil {
		config.Router.Register(mux)
	}
	relations.Register(mux, g)
	return httpserver.Start(httpserver.NewAcceptQueue(httpserver.WithQuota(config.Listener, g.Logger), config.Service.Gate.Busy), config.TLS, mux, g.Logger), nil
}

func refuseConfig(listener net.Listener, why string) error {
	if listener != nil {
		listener.Close()
	}
	return errors.NewNotValid(nil, why)
}
