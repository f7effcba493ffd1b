package fetch_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/juju/errors"
	"go.uber.org/goleak"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/fetch/fetchtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("got the error %v\nwant %q, and no secret", err, want)
	}
}

func parse(t *testing.T, text string) *url.URL {
	u, err := url.Parse(text)
	must(t, err)
	return u
}

func TestDownloadOutlastsPassingFaults(t *testing.T) {
	s := fetchtest.NewServer(t)
	var tries atomic.Int32
	s.Handle("/file", func(w http.ResponseWriter, _ *http.Request) {
		switch tries.Add(1) {
		case 1:
			w.WriteHeader(http.StatusTooManyRequests)
		case 2:
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, "a long beginning, cut off")
		default:
			fmt.Fprint(w, "whole")
		}
	})
	file := filepath.Join(t.TempDir(), "file")
	must(t, s.Client().Download(t.Context(), parse(t, s.URL+"/file"), file, 100))
	if content, _ := os.ReadFile(file); string(content) != "whole" {
		t.Errorf("got %q", content)
	}
	fails(t, s.Client().Download(t.Context(), parse(t, s.URL+"/file"), file, 4), "bigger than")
}

func TestErrors(t *testing.T) {
	s := fetchtest.NewServer(t)
	s.Handle("/down", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	s.Handle("/plain", http.RedirectHandler("http://"+s.Host+"/x?key=s3cret", http.StatusFound).ServeHTTP)
	s.Handle("/round", http.RedirectHandler("/round", http.StatusFound).ServeHTTP)
	for path, want := range map[string]string{
		"/down":    "/down (4 tries): 502 Bad Gateway",
		"/nothing": "/nothing: 404 Not Found",
		"/plain":   "/plain: it redirects from https",
		"/round":   "/round: it redirects more than",
	} {
		_, err := s.Client().Get(t.Context(), parse(t, "https://me:s3cret@"+s.Host+path+"?key=s3cret"))
		fails(t, err, want)
		if errors.Is(err, errors.NotFound) != (path == "/nothing") {
			t.Errorf("%s: the wrong kind: %v", path, err)
		}
	}
	_, err := new(fetch.Client).Get(t.Context(), parse(t, s.URL+"/down"))
	fails(t, err, "/down: tls: failed to verify certificate")
}

func TestASilentServerIsGivenUp(t *testing.T) {
	s := fetchtest.NewServer(t)
	s.Handle("/slow", func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	client := s.Client()
	client.Timeout = 50 * time.Millisecond
	_, err := client.Get(t.Context(), parse(t, s.URL+"/slow"))
	fails(t, err, "(4 tries): the server sent nothing")

	ctx, cancel := context.WithCancel(t.Context())
	s.Handle("/slow", func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := s.Client().Get(ctx, parse(t, s.URL+"/slow")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func echoAuthorization(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, r.Header.Get("Authorization"))
}

func TestCredentials(t *testing.T) {
	s := fetchtest.NewServer(t)
	s.Handle("/modules/who", echoAuthorization)
	// The host block leads my-corp.example to the server. A quoted key is only valid in the first HCL.
	host := fmt.Sprintf("host \"my-corp.example\" { services = { \"modules.v1\" = \"%s/modules/\" } }\n"+
		"provider_installation { dev_overrides { \"a/b\" = \"/c\" } }\n", s.URL)
	block := `credentials "My-Corp.example" { token = "block" }` + "\n" + `credentials "other.example" { token = "other" }`
	login := `{"credentials": {"my-corp.example": {"token": "login"}, "other.example": {"token": "other"}}}`
	for _, c := range []struct {
		want    string
		files   fetchtest.Files
		environ string
	}{
		{"", fetchtest.Files{".terraformrc": host}, "TF_TOKEN_other_example=other"},
		{"Bearer block", fetchtest.Files{".tofurc": host + block, ".terraformrc": "not read {"}, ""},
		{"Bearer block", fetchtest.Files{"own": host + block, ".terraform.d/credentials.tfrc.json": login}, "TF_CLI_CONFIG_FILE=~/own"},
		{"Bearer login", fetchtest.Files{".terraformrc": host, ".terraform.d/credentials.tfrc.json": login}, ""},
		{"Bearer login", fetchtest.Files{"x/opentofu/tofurc": host, "x/opentofu/credentials.tfrc.json": login}, "XDG_CONFIG_HOME=~/x"},
		{"Bearer variable", fetchtest.Files{".terraformrc": host + block}, "TF_TOKEN_my__corp_example=variable"},
	} {
		home := c.files.Write(t, t.TempDir())
		service, err := s.Client("HOME="+home, strings.Replace(c.environ, "~", home, 1)).Discover(t.Context(), "my-corp.example", "modules.v1")
		must(t, err)
		document, err := service.Get(t.Context(), "who")
		must(t, err)
		if string(document.Body) != c.want {
			t.Errorf("%v %s: sent %q, want %q", c.files, c.environ, document.Body, c.want)
		}
	}

	home := fetchtest.Files{".terraformrc": `credentials "a.example" { token = s3cret }`}.Write(t, t.TempDir())
	_, err := s.Client("HOME="+home).Discover(t.Context(), s.Host, "modules.v1")
	fails(t, err, ".terraformrc: it does not parse (At 1:")
}

func TestATokenStaysWithItsService(t *testing.T) {
	s, other := fetchtest.NewServer(t), fetchtest.NewServer(t)
	s.Handle("/modules/who", echoAuthorization)
	s.Handle("/modules/away", http.RedirectHandler(other.URL+"/who", http.StatusFound).ServeHTTP)
	s.Handle("/modules/closed", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
	other.Handle("/who", echoAuthorization)
	client := s.Client("HOME=" + fetchtest.Files{
		".tofurc": fmt.Sprintf("credentials %q { token = \"s3cret\" }", s.Host),
		".netrc":  "# a comment\nmachine a.example login x password y\nmachine " + other.Host + "\n login me\n password pw\ndefault login x password y",
	}.Write(t, t.TempDir()))
	service, err := client.Discover(t.Context(), s.Host, "modules.v1")
	must(t, err)
	sent := func(document *fetch.Document, err error) string {
		must(t, err)
		return string(document.Body)
	}
	got := fmt.Sprintf("%q", []string{
		sent(service.Get(t.Context(), "who")), sent(service.Get(t.Context(), "away")),
		sent(client.Get(t.Context(), parse(t, s.URL+"/modules/who"))), sent(client.Get(t.Context(), parse(t, other.URL+"/who"))),
	})
	if got != `["Bearer s3cret" "" "" "Basic bWU6cHc="]` {
		t.Errorf("sent %s", got)
	}
	_, err = service.Get(t.Context(), "closed")
	fails(t, err, "the token for "+s.Host+" was refused")
}

func TestDiscoveryRefusals(t *testing.T) {
	s := fetchtest.NewServer(t)
	for document, want := range map[string]string{
		`{"providers.v1": "/p/"}`:                 "does not offer the service modules.v1",
		`{"modules.v1": "http://corp.example/m"}`: "plain http is only for loopback",
		`<html>`: "is not the JSON",
	} {
		s.Serve("/.well-known/terraform.json", []byte(document))
		_, err := s.Client().Discover(t.Context(), s.Host, "modules.v1")
		fails(t, err, want)
	}
}
