package remotestate_test

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/reeve/reeve/internal/model/limit/limittest"
	"github.com/reeve/reeve/internal/security/auth"
)

func serve(t *testing.T, handle http.HandlerFunc) string {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

func TestHTTPCredentials(t *testing.T) {
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		if user == "ann" && password == "hunter2" || r.Header.Get("X-Key") == "hunter2" || r.URL.Query().Get("key") == "hunter2" {
			fmt.Fprint(w, stateOf("let in"))
			return
		}
		http.Error(w, "no such password: "+password, http.StatusUnauthorized)
	})
	const block = `backend = "http", config = {address = %q, %s}`
	read(t, block, address, `username = "ann", password = "hunter2", lock_method = "PUT"`).gives("let in").masks("config.password")
	read(t, block, address, `headers = {X-Key = "hunter2"}`).gives("let in").masks("config.headers")
	read(t, block, address+"?key=hunter2", ``).gives("let in").masks("config.address")
	read(t, block, strings.Replace(address, "//", "//ann:hunter2@", 1), ``).gives("let in").masks("config.address")
	read(t, block, address+"/a?key=wrong1", `username = "ann", password = "wrong2"`).fails("/a: the server answered 401").Hides("wrong")
	read(t, block, address, `username = "ann", headers = {authorization = "Bearer x"}`).fails("cannot both be set")
	read(t, block, "ftp://ann:hunter2@127.0.0.1", ``).fails(`"address" is not an http or https URL`).Hides("hunter2")

	read(t, `backend = "http"`).fails(`"address" is required`, "TF_HTTP_ADDRESS")
	t.Setenv("TF_HTTP_ADDRESS", address)
	t.Setenv("TF_HTTP_USERNAME", "ann")
	t.Setenv("TF_HTTP_PASSWORD", "hunter2")
	read(t, `backend = "http"`).gives("let in")
	read(t, `backend = "http", config = {password = "wrong"}`).fails("401")
	t.Setenv("TF_HTTP_RETRY_MAX", "often")
	read(t, `backend = "http"`).fails("TF_HTTP_RETRY_MAX in the agent's environment must be a number")
}

func TestHTTPAnswers(t *testing.T) {
	var calls atomic.Int32
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		code, _ := strconv.Atoi(r.URL.Path[1:])
		if calls.Add(1) > 3 {
			code = http.StatusOK
		}
		w.WriteHeader(code)
		fmt.Fprint(w, stateOf(strings.Repeat("x", 2000)))
	})
	const block = `backend = "http", defaults = {id = "default"}, config = {address = "%s/%d", retry_wait_min = 0, %s}`
	for _, c := range []struct {
		code  int
		want  string
		calls int32
	}{
		{http.StatusNotFound, "no stored state was found at " + address + "/404", 1},
		{http.StatusNoContent, "no stored state was found", 1},
		{http.StatusForbidden, "403 Forbidden", 1},
		{http.StatusBadGateway, "502 Bad Gateway", 3},
	} {
		read(t, block, address, c.code, "").fails(c.want)
		if got := calls.Swap(0); got != c.calls {
			t.Errorf("%d was asked for %d times, want %d", c.code, got, c.calls)
		}
	}
	read(t, block, address, http.StatusBadGateway, "retry_max = 3").gives(strings.Repeat("x", 2000))
	limittest.Set(t, "release-size=1KiB")
	read(t, block, address, http.StatusOK, "").fails("the state is too large")
}

// serveTLS serves as a controller does off loopback, with a certificate from an authority of its own.
func serveTLS(t *testing.T, config *tls.Config, handle http.HandlerFunc) string {
	server := httptest.NewUnstartedServer(handle)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	certificate, err := config.GetCertificate(nil)
	check(t, err)
	config.Certificates, config.NextProtos, server.TLS = []tls.Certificate{*certificate}, nil, config
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.URL
}

func newCA(t *testing.T) *auth.CA {
	ca, err := auth.NewCA()
	check(t, err)
	return ca
}

func TestHTTPS(t *testing.T) {
	ca, client := newCA(t), newCA(t)
	config := ca.ServerTLS()
	config.ClientAuth, config.ClientCAs = tls.VerifyClientCertIfGiven, x509.NewCertPool()
	config.ClientCAs.AppendCertsFromPEM(client.CertificatePEM())
	address := serveTLS(t, config, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, stateOf(fmt.Sprintf("shown %d", len(r.TLS.PeerCertificates))))
	})
	key, err := client.Marshal()
	check(t, err)

	const block = `backend = "http", config = {address = %q, `
	read(t, block+`}`, address).fails("unknown authority", "client_ca_certificate_pem")
	read(t, block+`skip_cert_verification = true}`, address).gives("shown 0")
	const trusting = block + `client_ca_certificate_pem = %q, `
	read(t, trusting+`}`, address, client.CertificatePEM()).fails("unknown authority")
	read(t, trusting+`}`, address, "ca.crt").fails("holds no certificate")
	read(t, trusting+`}`, address, ca.CertificatePEM()).gives("shown 0")
	const showing = trusting + `client_certificate_pem = %q, client_private_key_pem = %q}`
	read(t, showing, address, ca.CertificatePEM(), client.CertificatePEM(), "").fails("are not a pair")
	read(t, showing, address, ca.CertificatePEM(), client.CertificatePEM(), key).gives("shown 1")
}
