package facade

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade/internal/admin"
	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/console"
	"github.com/reeve/reeve/facade/internal/gate"
	"github.com/reeve/reeve/facade/internal/httpserver"
	"github.com/reeve/reeve/facade/internal/origin"
	"github.com/reeve/reeve/internal/service"
)

// AdminConfig says where the admin listener is, and what it answers from.
type AdminConfig struct {
	// Listener belongs to the server from then on, even if NewAdminServer fails.
	Listener net.Listener
	// TLS is used, and needed, unless Listener is on a loopback address.
	TLS *tls.Config
	// URL, if set, is where browsers reach the listener. Hosts holds its other names, apart from localhost
	// and IP addresses. A request for any other host name is refused.
	URL   *url.URL
	Hosts []string
	// Service returns nil until there is one, so that health is reported while the
	// controller still waits for its database.
	Service func() *service.Service
	// Ready returns nil, or why the controller is not ready. Anyone may read that.
	Ready  func(context.Context) error
	Logger *zap.Logger // optional
}

// NewAdminServer starts a worker that serves the console, the admin API, GET /status and /state/ENV, and
// without a token only /healthz, /readyz, the ways to sign in and a repository's signed posts. It stops as NewServer's does.
func NewAdminServer(config AdminConfig) (catacomb.Worker, error) {
	if config.Listener == nil || config.Service == nil || config.Ready == nil {
		return nil, refuseConfig(config.Listener, "an admin server needs a Listener, a Service and Ready")
	}
	if address, ok := config.Listener.Addr().(*net.TCPAddr); ok && address.IP.IsLoopback() {
		config.TLS = nil
	} else if config.TLS == nil {
		return nil, refuseConfig(config.Listener, "an admin server that is not on a loopback address needs TLS")
	}
	logger := cmp.Or(config.Logger, zap.NewNop())

	guarded := sync.OnceValue(func() http.Handler {
		g := gate.New(config.Service(), logger)
		mux := http.NewServeMux()
		admin.Register(mux, g)
		admin.RegisterBackend(mux, g)
		console.Register(mux, g)
		admin.RegisterMonitoring(mux, g)
		mux.Handle("GET /status", admin.Status(g))
		return mux
	})
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if config.Service() == nil {
			apierror.Write(w, r, errors.NewNotYetAvailable(nil, "the controller is starting"))
			return
		}
		guarded().ServeHTTP(w, r)
	})
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if err := config.Ready(r.Context()); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	known := origin.Policy{Hosts: config.Hosts, Public: config.URL}
	return httpserver.Start(httpserver.WithQuota(config.Listener, logger), config.TLS, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := known.Check(r); err != nil {
			apierror.Write(w, r, err)
			return
		}
		mux.ServeHTTP(w, r)
	}), logger), nil
}
