// Package testopa runs a real OPA server for a test.
package testopa

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/system/spawn"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// Server is an OPA behind a proxy on a free port. OPA cannot say which port it took, so it listens on a socket.
type Server struct {
	URL     string
	Command *exec.Cmd
	proxy   *httptest.Server
	dir     string
}

// Prepare returns a server for a file or a folder of policies. The caller starts and ends its Command, and calls Close.
func Prepare(policies string) (*Server, error) {
	dir, err := os.MkdirTemp("", "opa") // the path of a test's own folder is too long for a socket
	if err != nil {
		return nil, err
	}
	socket := filepath.Join(dir, "socket")
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", "opa" },
		Transport:    &http.Transport{DialContext: dial, DisableKeepAlives: true},
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }, // which hangs up
	})
	program := filepath.Join(testenv.Root(), ".tools", "bin", "opa")
	return &Server{proxy.URL, exec.Command(program, "run", "--server", "--skip-version-check", "--addr", "unix://"+socket, policies), proxy, dir}, nil
}

// Ready reports whether OPA answers.
func (s *Server) Ready() bool {
	response, err := s.proxy.Client().Get(s.URL + "/health")
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

// Close ends the proxy.
func (s *Server) Close() error {
	s.proxy.Close()
	return os.RemoveAll(s.dir)
}

// Start serves one policy of the package main until the test ends, and returns its policy_url.
func Start(t testing.TB, policy string) string {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	file := filepath.Join(t.TempDir(), "main.rego")
	check(os.WriteFile(file, []byte(policy), 0o600))
	s, err := Prepare(file)
	check(err)
	t.Cleanup(func() { check(s.Close()) })
	check(spawn.Start(s.Command))
	t.Cleanup(func() {
		check(s.Command.Process.Kill())
		_ = s.Command.Wait() // it was killed
	})
	for deadline := time.Now().Add(time.Minute); !s.Ready(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("OPA does not answer; it may have refused the policy")
		}
	}
	return s.URL + "/v1/data/main"
}

// Set makes data.NAME true in the server of a policy_url that Start returned.
func Set(t testing.TB, policyURL, name string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPut, strings.TrimSuffix(policyURL, "main")+name, strings.NewReader("true"))
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusNoContent {
		t.Fatalf("setting data.%s: OPA answered %s", name, response.Status)
	}
}
