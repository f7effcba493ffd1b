// Package httpserver runs the HTTP servers behind a controller's listeners. It knows no API.
// It lets connections in no faster than they can be served, drops callers who stall, and
// owns the connections that are upgraded to another protocol.
package httpserver

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade/internal/apierror"
)

const (
	// timeout bounds a handshake, the headers of a request, and the answer to a ping.
	timeout     = 10 * time.Second
	idleTimeout = time.Minute
	// shutdownGrace is how long a stopping server lets its calls send their errors.
	shutdownGrace  = 500 * time.Millisecond
	maxHeaderBytes = 128 << 10
)

var errStopping = errors.NewNotYetAvailable(nil, "the controller is stopping or restarting")

// Start starts a worker that serves on a listener, with TLS unless config is nil. Killing the worker
// ends its calls and upgraded connections, and Wait returns when their handlers have.
func Start(listener net.Listener, config *tls.Config, handler http.Handler, logger *zap.Logger) catacomb.Worker {
	if config != nil {
		listener = tls.NewListener(listener, config)
	}
	// What net/http logs is mostly strangers' failed handshakes.
	errorLog, _ := zap.NewStdLogAt(logger, zap.DebugLevel) // it fails only for an unknown level
	return catacomb.Go(func(ctx context.Context) error {
		ctx, cancel := context.WithCancel(ctx)
		upgraded := &upgrades{life: ctx, logger: logger}
		ctx = context.WithValue(ctx, upgradesKey{}, upgraded)
		// Each call holds this for reading. Stopping takes it for writing, which waits for the calls, and never unlocks it.
		var calls sync.RWMutex
		server := &http.Server{
			Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if !calls.TryRLock() {
					apierror.Write(w, r, errStopping)
					return
				}
				defer calls.RUnlock()
				handler.ServeHTTP(w, r)
			}),
			BaseContext:       func(net.Listener) context.Context { return ctx },
			ConnState:         endHandshake,
			MaxHeaderBytes:    maxHeaderBytes,
			ReadHeaderTimeout: timeout,
			IdleTimeout:       idleTimeout,
			HTTP2:             &http.HTTP2Config{SendPingTimeout: idleTimeout, PingTimeout: timeout},
			ErrorLog:          errorLog,
		}
		dropStalledCallers(server)
		var serving sync.WaitGroup
		var failure error
		serving.Go(func() {
			defer cancel()
			if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				failure = errors.Annotatef(err, "serving on %s", listener.Addr())
			}
		})
		<-ctx.Done()

		brief, done := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer done()
		if server.Shutdown(brief) != nil {
			server.Close()
		}
		serving.Wait()
		calls.Lock()
		upgraded.serving.Wait()
		return failure
	})
}
