package webhook

import (
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

var (
	noon    = time.Date(2030, time.March, 4, 13, 0, 0, 0, time.FixedZone("CET", 3600))
	origin  = Origin{Environment: "prod", Console: &url.URL{Scheme: "https", Host: "reeve.example"}}
	message = Message{
		ID: "msg_1", Time: noon, Counts: map[EventType]int{ResourceRepaired: 3, ReleaseFailed: 1},
		Events: []Event{
			{Type: ResourceRepaired, Subject: `a.b["<@U1>"]`, Detail: "updated mode", Times: 2, Time: noon},
			{Type: ReleaseFailed, Subject: "7", Detail: "<!channel> R&D\r\n• <https://x.example|y>", Times: 1, Time: noon},
		},
	}
)

// posted returns what an endpoint of a format gets, and its key.
func posted(t *testing.T, format Format) (header http.Header, body []byte, key string) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		header, body = r.Header, must(io.ReadAll(r.Body))
	}))
	endpoint := must(NewEndpoint(format, "\ufeff"+server.URL+"/hook\r\n"))
	must(0, endpoint.Post(t.Context(), origin, message))
	server.Close()
	return header, body, endpoint.Key
}

func TestAStandardMessageVerifiesWithItsKeyAlone(t *testing.T) {
	header, body, key := posted(t, Standard)
	if err := must(standardwebhooks.NewWebhook(key)).Verify(body, header); err != nil {
		t.Error(err)
	}
	if _, _, other := posted(t, Standard); must(standardwebhooks.NewWebhook(other)).Verify(body, header) == nil {
		t.Error("the key of another webhook verifies it")
	}
	equal(t, "the id", header.Get("webhook-id"), "msg_1")
	var got, want any
	must(0, json.Unmarshal(body, &got))
	must(0, json.Unmarshal([]byte(`{"type": "reeve.events", "timestamp": "2030-03-04T12:00:00Z", "data": {
		"environment": "prod", "summary": "release 7 failed, 3 resources repaired", "url": "https://reeve.example/env/prod/",
		"counts": {"release.failed": 1, "resource.repaired": 3},
		"events": [
			{"type": "resource.repaired", "subject": "a.b[\"<@U1>\"]", "detail": "updated mode", "times": 2, "time": "2030-03-04T12:00:00Z"},
			{"type": "release.failed", "subject": "7", "detail": "<!channel> R&D\r\n• <https://x.example|y>", "times": 1, "time": "2030-03-04T12:00:00Z"}
		]}}`), &want))
	equal(t, "the body", got, want)
}

func TestUsersTextStaysTextInSlack(t *testing.T) {
	_, body, key := posted(t, Slack)
	var got map[string]any
	must(0, json.Unmarshal(body, &got))
	equal(t, "the key", key, "")
	equal(t, "the body", got, map[string]any{"mrkdwn": false, "unfurl_links": false, "text": `Reeve, in prod: release 7 failed, 3 resources repaired
• resource a.b["&lt;@U1&gt;"] repaired (2 times): updated mode
• release 7 failed: &lt;!channel&gt; R&amp;D • &lt;https://x.example|y&gt;
… and 2 more
<https://reeve.example/env/prod/>`})
}

func TestAFailureSaysWhyAndQuotesNothingOfTheURL(t *testing.T) {
	plain := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/moved":
			http.Redirect(w, r, "/fine", http.StatusTemporaryRedirect)
		case "/gone":
			http.Error(w, r.URL.String(), http.StatusGone)
		case "/cut":
			panic(http.ErrAbortHandler)
		}
	}))
	defer plain.Close()
	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	closed := httptest.NewServer(nil)
	closed.Close()

	for address, want := range map[string]string{
		plain.URL + "/moved": "it answered 307 Temporary Redirect, and redirects are not followed",
		plain.URL + "/gone":  "it answered 410 Gone",
		plain.URL + "/cut":   "the connection ended without an answer in HTTP",
		untrusted.URL:        "its TLS certificate is not trusted, has expired or is for another name",
		closed.URL:           "it cannot be reached: connection refused",

		strings.Replace(plain.URL, "http", "https", 1): "its URL says https, and it speaks plain HTTP",
	} {
		if err := must(NewEndpoint(Standard, address)).Post(t.Context(), origin, message); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", address, err, want)
		}
	}
}

// This asks only the check. Nothing is dialled.
func TestLinkLocalAddressesAreRefused(t *testing.T) {
	for address, refused := range map[string]bool{
		"169.254.1.1:80": true, "[::ffff:169.254.1.1]:80": true, "[fe80::1%lo]:80": true, "127.0.0.1:80": false, "192.0.2.1:443": false,
	} {
		equal(t, address, checkAddress(address) != nil, refused)
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for _, address := range []string{"", "hunter2", "ftp://hunter2", "https:///hunter2", "https://a.example/hunter2 x", "https://a.example/%hunter2", "https://a.example/" + strings.Repeat("hunter2", 600)} {
		if _, err := NewEndpoint(Standard, address); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.40q: %v", address, err)
		}
	}
	if _, err := NewEndpoint("teams", "https://a.example"); err == nil {
		t.Error("an unknown format is accepted")
	}
	if _, err := ParseEventTypes([]string{"held"}); err == nil || !strings.Contains(err.Error(), "resource.held") {
		t.Errorf("an unknown type: %v", err)
	}
	equal(t, "the types", must(ParseEventTypes([]string{"agent.lost", "release", "release.failed"})),
		[]EventType{ReleaseFailed, ReleaseWaiting, ReleaseDeployed, AgentLost})
}
