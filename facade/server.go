// Package facade serves Reeve's versioned APIs, and gives an agent its way to them.
// It is the only place where the model meets protobuf.
//
// Other programs use package client and the generated messages. The constructors
// here take internal types, and may change.
package facade

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade/internal/admin"
	"github.com/reeve/reeve/facade/internal/agent"
	"github.com/reeve/reeve/facade/internal/gate"
	"github.com/reeve/reeve/facade/internal/relations"
	"github.com/reeve/reeve/internal/service"
)

const (
	// patience bounds a handshake, the headers of a request, and the answer to a ping.
	timeout = 10 * time.Second
	idle    = time.Minute
	// lastWords is how long a stopping server lets its calls send their errors.
	lastWords = 500 * time.Millisecond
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
	g := gate.Gate{Service: config.Service, Logger: cmp.Or(config.Logger, zap.NewNop())}
	mux := http.NewServeMux()
	admin.Register(mux, g)
	agent.Register(mux, g)
	if config.Router != nil {
		config.Router.Register(mux)
	}
	relations.Register(mux, g)
	return serve(gate.Line(config.Listener, config.Service.Busy), config.TLS, mux, g.Logger), nil
}

func refuseConfig(listener net.Listener, why string) error {
	if listener != nil {
		listener.Close()
	}
	return errors.NewNotValid(nil, why)
}

var errStopping = errors.NewNotYetAvailable(nil, "the controller is stopping or restarting")

func serve(listener net.Listener, config *tls.Config, handler http.Handler, logger *zap.Logger) catacomb.Worker {
	if config != nil {
		listener = tls.NewListener(listener, config)
	}
	// What net/http logs is mostly strangers' failed handshakes.
	errorLog, _ := zap.NewStdLogAt(logger, zap.DebugLevel) // it fails only for an unknown level
	return catacomb.Go(func(ctx context.Context) error {
		ctx, cancel := context.WithCancel(ctx)
		ctx, awaitUpgraded := gate.AllowUpgrades(ctx, logger)
		// Each call holds this for reading. The stop takes it, and never gives it back.
		var calls sync.RWMutex
		server := &http.Server{
			Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if !calls.TryRLock() {
					gate.Refuse(w, r, errStopping)
					return
				}
				defer calls.RUnlock()
				handler.ServeHTTP(w, r)
			}),
			BaseContext:       func(net.Listener) context.Context { return ctx },
			ReadHeaderTimeout: timeout,
			IdleTimeout:       idle,
			HTTP2:             &http.HTTP2Config{SendPingTimeout: idle, PingTimeout: timeout},
			ErrorLog:          errorLog,
		}
		gate.Protect(server)
		var serving sync.WaitGroup
		var failure error
		serving.Go(func() {
			defer cancel()
			if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				failure = errors.Annotatef(err, "serving on %s", listener.Addr())
			}
		})
		<-ctx.Done()

		brief, done := context.WithTimeout(context.WithoutCancel(ctx), lastWords)
		defer done()
		if server.Shutdown(brief) != nil {
			server.Close()
		}
		serving.Wait()
		calls.Lock()
		awaitUpgraded()
		return failure
	})
}
