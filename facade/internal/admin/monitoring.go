package admin

import (
	"net/http"
	"net/http/pprof"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/reeve/reeve/facade/internal/gate"
	"github.com/reeve/reeve/internal/security/auth"
)

// RegisterMonitoring adds /metrics and /debug/pprof/ to a mux.
func RegisterMonitoring(mux *http.ServeMux, g gate.Gate) {
	mux.Handle("GET /metrics", g.Admit(auth.KindUser, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		gatherer, err := g.Service.Operate.GetMetrics(r.Context(), gate.Caller(r.Context()))
		if err != nil {
			g.Refuse(w, r, err)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		promhttp.HandlerFor(gatherer, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	})))

	// pprof.Cmdline is left out, since --database may hold a password.
	profiles := http.NewServeMux()
	profiles.HandleFunc("/debug/pprof/", pprof.Index)
	profiles.HandleFunc("/debug/pprof/profile", pprof.Profile)
	profiles.HandleFunc("/debug/pprof/trace", pprof.Trace)
	mux.Handle("GET /debug/pprof/", g.Admit(auth.KindUser, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := g.Service.Operate.CheckProfiling(r.Context(), gate.Caller(r.Context())); err != nil {
			g.Refuse(w, r, err)
			return
		}
		profiles.ServeHTTP(w, r)
	})))
}
