package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/reeve/reeve/e2e/internal/rig"
)

// receiver is the endpoint of a webhook. It verifies each post as a user's service would.
type receiver struct {
	url    string
	key    string
	answer atomic.Int32 // a status, or 0 to give none

	mu       sync.Mutex
	verifier *standardwebhooks.Webhook
	attempts int
	bodies   map[string]string // by id
	taken    []string          // the type and subject of each event in the messages that got a 200
}

// addReceiver starts a receiver, and adds it as the webhook "pager".
func (s *site) addReceiver() *receiver {
	r := &receiver{bodies: map[string]string{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		answer := int(r.answer.Load())
		if err := r.record(s.t, request, answer == http.StatusOK); err != nil {
			s.t.Errorf("a post to the webhook: %v", err)
		}
		if answer == 0 {
			<-request.Context().Done()
			return
		}
		w.WriteHeader(answer)
	}))
	s.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	r.url = server.URL + "/T0PSECRET"
	r.key = strings.TrimSpace(s.Run("webhook", "add", "pager", r.url))
	r.mu.Lock()
	defer r.mu.Unlock()
	var err error
	r.verifier, err = standardwebhooks.NewWebhook(r.key)
	check(s.t, err)
	return r
}

func (r *receiver) record(t *testing.T, request *http.Request, takes bool) error {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return err
	}
	var message struct {
		Data struct {
			Events []struct{ Type, Subject string }
		}
	}
	if err := json.Unmarshal(body, &message); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	id := request.Header.Get("webhook-id")
	if before, repeated := r.bodies[id]; repeated && before != string(body) {
		t.Errorf("a repeat differs:\n%s\n%s", before, body)
	}
	r.attempts, r.bodies[id] = r.attempts+1, string(body)
	for _, event := range message.Data.Events {
		if takes {
			r.taken = append(r.taken, event.Type+" "+event.Subject)
		}
	}
	return r.verifier.Verify(body, request.Header)
}

// seen returns how many posts have come, their distinct bodies, and the events that were taken.
func (r *receiver) seen() (attempts int, bodies, taken []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, body := range r.bodies {
		bodies = append(bodies, body)
	}
	return r.attempts, bodies, slices.Clone(r.taken)
}

// awaitEvent waits until the receiver has taken an event, and the controller knows that.
func (s *site) awaitEvent(r *receiver, event string) {
	s.t.Helper()
	s.Eventually("the webhook has taken "+event, func() bool {
		_, _, taken := r.seen()
		return slices.Contains(taken, event) && rig.JSON[[]struct{ Waiting int }](s.Rig, "webhook", "list")[0].Waiting == 0
	})
}

func TestAKilledControllerLosesNoNotificationAndRepeatsOnlyByID(t *testing.T) {
	s := newSite(t)
	server := s.dev()
	r := s.addReceiver()
	s.declare(managedFile + `
variable "password" { sensitive = true }
resource "terraform_data" "db" {
  input = var.password
  reeve { disposable = false }
}`)
	s.apply("--var", "password=hunter2-hunter2").Exits(0)

	// It dies while the endpoint has the message, and has not answered.
	s.Eventually("the first post has come", func() bool { attempts, _, _ := r.seen(); return attempts > 0 })
	server.Kill()
	r.answer.Store(http.StatusServiceUnavailable)
	server.Restart()
	s.Eventually("the webhook is listed as failing", func() bool { return strings.Contains(s.Run("webhook", "list"), "failing since") })
	wantMatch(t, "the status", s.Run("status"), `Failing webhooks:\n +pager +1 event undelivered +since .*: it answered 503 Service Unavailable`)
	_, bodies, _ := r.seen()
	same(t, "the ids so far", len(bodies), 1)
	wantMatch(t, "a test", s.Exits(1, "webhook", "test", "pager").Stderr, "did not take the message: it answered 503")

	// It dies with events that are in no message yet. Leaving out the variable holds the destroy.
	s.declare(managedFile + `
variable "password" { default = "" }`)
	s.apply().Exits(3)
	server.Kill()
	r.answer.Store(http.StatusOK)
	server.Restart()
	s.Run("webhook", "test", "pager")
	s.awaitEvent(r, "release.waiting 2")

	s.Run("deploy", "--yes")
	check(t, os.Remove(s.Path("out/etc/conf")))
	s.awaitEvent(r, "resource.repaired host_file.conf")
	_, bodies, taken := r.seen()
	same(t, "the events", taken, []string{
		"release.deployed 1", "resource.held terraform_data.db", "release.waiting 2", "release.deployed 2", "resource.repaired host_file.conf",
	}, anyOrder)
	if strings.Contains(s.Run("status"), "Failing") {
		t.Error("the status still shows the webhook as failing")
	}

	wantMatch(t, "a URL in place of the name", s.Exits(1, "webhook", "remove", r.url).Stderr, "cannot name a webhook")
	same(t, "its worker", s.Workers()["env/default/webhook/pager"].State, "running")
	s.Run("webhook", "list", "--json")
	s.Run("webhook", "remove", "pager")
	s.Eventually("its worker has gone", func() bool { return s.Workers()["env/default/webhook/pager"].State == "" })
	wantMatch(t, "the audit trail", s.Run("audit"), `AddWebhook +ok +format=standard name=pager`)
	everything := s.Transcript() + strings.Join(bodies, "")
	for secret, times := range map[string]int{"T0PSECRET": 0, "hunter2": 0, r.key: 1} {
		same(t, "how often "+secret+" is shown", strings.Count(everything, secret), times)
	}
}
