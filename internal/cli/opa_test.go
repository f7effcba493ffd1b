package cli_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reeve/reeve/internal/testkit/testenv"
)

// startOPA runs the real server. It cannot say which free port it took, so it listens on a socket, to
// which a proxy on a free port leads.
func startOPA(ts *testscript.TestScript, s *script, args []string) {
	dir, err := os.MkdirTemp("", "opa") // the work folder's path is too long for a socket
	ts.Check(err)
	socket := filepath.Join(dir, "socket")
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", "opa" },
		Transport:    &http.Transport{DialContext: dial, DisableKeepAlives: true},
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }, // which hangs up
	})
	ts.Defer(func() {
		proxy.Close()
		ts.Check(os.RemoveAll(dir))
	})
	program := filepath.Join(testenv.Root(), ".tools", "bin", "opa")
	startLogged(ts, s, "opa", exec.Command(program, "run", "--server", "--skip-version-check", "--addr", "unix://"+socket, args[0]))
	eventually(ts, func() bool {
		response, err := proxy.Client().Get(proxy.URL + "/health")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	ts.Setenv("OPA", proxy.URL)
}
