package facade_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service"
)

func (w *world) adminListener() string {
	listener := w.listen()
	w.own(facade.NewAdminServer(facade.AdminConfig{
		Listener: listener, Service: func() *service.Service { return w.service }, Ready: func(context.Context) error { return nil },
	}))
	return "http://" + listener.Addr().String()
}

func TestPlainRoutesServeOnlyTheirAudience(t *testing.T) {
	w := newWorld(t)
	base := w.adminListener()
	codes := map[string]int{
		"code_0": http.StatusOK, "unauthenticated": http.StatusUnauthorized, "permission_denied": http.StatusForbidden, "not_found": http.StatusNotFound,
	}
	for route, audience := range map[string]audience{
		"/status": anyUser, "/metrics": anyUser, "/state/$ENV": operators, "/debug/pprof/": adminsOverAll,
		"/state/$ENV/outputs": viewers, "/state/$ENV/outputs?sensitive=true": operators,
	} {
		for _, p := range personas {
			token := strings.TrimPrefix(w.credentials(p).Get("Authorization"), "Bearer ")
			code, body := w.request(w.transport, http.MethodGet, base+w.things.fill(route), token, nil)
			if want := codes[verdict(p, audience).String()]; code != want {
				t.Errorf("%s answers %s with %d, want %d", route, p.name, code, want)
			}
			if p.credential != userToken || max(p.here, p.overAll) != auth.NoRole {
				continue
			}
			_, other := w.request(w.transport, http.MethodGet, base+missing.fill(route), token, nil)
			if code == http.StatusOK && w.things.inEnvironment(body) || code != http.StatusOK && w.things.blank(body) != missing.blank(other) {
				t.Errorf("%s tells %s of what is hidden: %s", route, p.name, body)
			}
		}
	}
}

func TestOnlyAgentsGetALink(t *testing.T) {
	w := newWorld(t)
	for _, p := range personas {
		token := strings.TrimPrefix(w.credentials(p).Get("Authorization"), "Bearer ")
		want := http.StatusUnauthorized
		if p.credential == agentToken {
			want = http.StatusBadRequest // it is let in, and asks for no upgrade
		}
		if code, body := w.request(w.transport, http.MethodGet, "https://"+w.address+"/reeve.agent.v1/Link", token, nil); code != want {
			t.Errorf("%s got %d, want %d: %s", p.name, code, want, body)
		}
	}
}

func TestOnlyControllersMayCallTheirPeers(t *testing.T) {
	w := newWorld(t)
	router := must(facade.NewRouter(facade.RouterConfig{DB: w.db, ID: "test", Local: w, Loader: config.NewLoader()}))(t)
	defer router.Close()
	listener := w.listen()
	w.own(facade.NewServer(facade.Config{Listener: listener, TLS: w.db.CA().ServerTLS(), Service: w.service, Router: router}))
	paths := []string{"/reeve.peer.v1/Link/1/web"}
	for name, method := range everyMethod(t) {
		if isPeerMethod(name, method) {
			paths = append(paths, "/reeve.peer.v1.PeerService/"+string(method.Name()))
		}
	}
	for _, p := range personas {
		token := strings.TrimPrefix(w.credentials(p).Get("Authorization"), "Bearer ")
		for _, path := range paths {
			if code, body := w.request(w.transport, http.MethodPost, "https://"+listener.Addr().String()+path, token, nil); code != http.StatusUnauthorized {
				t.Errorf("%s got %d for %s: %s", p.name, code, path, body)
			}
		}
	}
}
