//go:build cloud

package cloud

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testgitea"
)

const (
	opaURL = "http://127.0.0.1:8181"

	teamPolicy = `package main

deny_unowned contains msg if {
	some r in input.resource_changes
	r.type == "aws_s3_bucket"
	not r.change.after.tags.owner
	msg := sprintf("%s has no owner", [r.address])
}`

	teamBase = `
provider "aws" { s3_use_path_style = true }
variable "password" { sensitive = true }
`
	teamChange = teamBase + `
resource "aws_s3_bucket" "logs" {
  bucket = "team-logs"
  tags   = { %s = "ada" }
}
resource "aws_ssm_parameter" "password" {
  name        = "/team/password"
  type        = "SecureString"
  value       = "x"
  description = var.password
}`
	teamPassword = "correct-horse-battery"
)

var opaServer = &server{
	program: "opa",
	args:    []string{"run", "--server", "--addr", opaURL, "--skip-version-check", "main.rego"},
	files:   func() (map[string]string, error) { return map[string]string{"main.rego": teamPolicy}, nil },
	ready:   request{method: http.MethodGet, url: opaURL + "/health"},
}

// The controller is killed at each step, after the other side has acted and before the controller learns so.
func TestATeamTakesAPullRequestToTheCloudThoughItsControllerIsKilled(t *testing.T) {
	t.Parallel()
	opaServer.need(t)
	aws, g := newAccount(t), testgitea.Start(t)
	s := newStack(t, aws.env())
	tripwire := newTripwire(s)
	g.OnAnswer(tripwire.pass)
	events := receiveEvents(s, tripwire)

	g.AddUser("bot", "admin")
	for _, name := range []string{"ada", "bob"} {
		g.AddUser(name, "write")
		s.Write(name+".token", s.Run("user", "add", name))
		s.Run("user", "grant", name, "operator")
	}
	g.Commit("ada", testgitea.Repository, "main", "main.tf", teamBase)
	s.Run("var", "set", "password="+teamPassword)
	set, input := s.StartWithInput("source", "set", g.CloneURL(), "--branch", "main", "--forge", "gitea", "--credential", "--interval", "1s")
	fmt.Fprintln(input, g.Token("bot"))
	set.Exits(0)
	s.Eventually("the branch is proposed", func() bool { return len(rig.JSON[[]struct{}](s.Rig, "proposal", "list")) == 1 })
	s.Run("proposal", "approve", "1", "--yes")
	s.Run("env", "set", "policy_url="+opaURL+"/v1/data/main", "approvals=1")

	var head string
	awaitStatus := func(want string) string {
		t.Helper()
		s.Eventually("the commit's status is "+want, func() bool { return g.Status(head, "reeve/default") == want })
		same(t, "the number of comments", len(g.Comments(1)), 1)
		lacks(t, g.Comments(1)[0], teamPassword)
		return g.Comments(1)[0]
	}

	t.Log("a pull request gets its plan, which the policy denies")
	tripwire.killAt("POST /api/v1/repos/acme/infra/issues/1/comments", func() {
		head = g.Commit("ada", testgitea.Repository, "logs", "main.tf", fmt.Sprintf(teamChange, "author"))
		g.OpenPull("ada", "logs", "Keep the logs")
	})
	s.dev.Restart()
	contains(t, awaitStatus("failure: Cannot be released"),
		"aws_s3_bucket.logs will be created", "(sensitive", "deny_unowned: aws_s3_bucket.logs has no owner")

	t.Log("a fix passes")
	tripwire.killAt("POST /api/v1/repos/acme/infra/statuses/", func() {
		head = g.Commit("ada", testgitea.Repository, "logs", "main.tf", fmt.Sprintf(teamChange, "owner"))
	})
	s.dev.Restart()
	comment := awaitStatus("pending: Has 0 of 1 approvals")
	contains(t, comment, "2 to add, 0 to change, 0 to destroy", "reeve proposal approve 2 -e default")
	lacks(t, comment, "has no owner")

	t.Log("a second person approves, which releases nothing yet")
	contains(t, s.Exits(1, "proposal", "approve", "2", "--yes", "--token-file", "ada.token").Stderr, "ada is the author")
	tripwire.killAt("PATCH /api/v1/repos/acme/infra/issues/comments/", func() {
		contains(t, s.Run("proposal", "approve", "2", "--yes", "--token-file", "bob.token"), "pull request 1 is merged")
	})
	s.dev.Restart()
	awaitStatus("success: Ready to merge")
	same(t, "the newest release", s.newestRelease(), "1")

	t.Log("the merge deploys, though it comes while no controller runs")
	s.dev.Kill()
	g.Merge(1, "squash")
	tripwire.killAt("POST /acme/infra.git/git-upload-pack", s.dev.Restart)

	t.Log("a webhook reports it")
	tripwire.killAt("POST /events", s.dev.Restart)
	same(t, "whether the bucket is there", aws.hasBucket("team-logs"), true)
	s.dev.Restart()
	s.Eventually("the pull request is done with", func() bool { return len(rig.JSON[[]struct{}](s.Rig, "pull", "list")) == 0 })
	s.Eventually("the outbox is empty", func() bool { return rig.JSON[[]struct{ Waiting int }](s.Rig, "webhook", "list")[0].Waiting == 0 })
	contains(t, awaitStatus("success: Ready to merge"), "Released as release 2")

	type release struct{ Author, Message string }
	same(t, "what was released", rig.JSON[[]release](s.Rig, "release", "list")[0], release{"ada", "proposal 2: pull request 1: Keep the logs"})
	same(t, "the newest release", s.newestRelease(), "2")
	type proposal struct{ Status string }
	same(t, "the proposals", rig.JSON[[]proposal](s.Rig, "proposal", "list", "--all"), []proposal{{"applied"}, {"applied"}})
	reported := slices.DeleteFunc(events(), func(event string) bool { return !strings.HasPrefix(event, "release.") })
	same(t, "the releases that were reported", reported, []string{"release.deployed 1", "release.deployed 2"})
}

// tripwire kills a stack's controller while it waits for the answer to a request.
type tripwire struct {
	s       *stack
	mu      sync.Mutex
	at      string // the start of the request's method and path, or empty
	tripped chan chan struct{}
}

func newTripwire(s *stack) *tripwire { return &tripwire{s: s, tripped: make(chan chan struct{}, 1)} }

// pass is called for each request that a server has carried out. It holds back the answer to the awaited one.
func (w *tripwire) pass(r *http.Request) {
	w.mu.Lock()
	awaited := w.at != "" && strings.HasPrefix(r.Method+" "+r.URL.Path, w.at)
	if awaited {
		w.at = ""
	}
	w.mu.Unlock()
	if awaited {
		killed := make(chan struct{})
		w.tripped <- killed
		select {
		case <-killed:
		case <-w.s.t.Context().Done():
		}
	}
}

// killAt does something that leads to a request, and kills the controller there.
func (w *tripwire) killAt(request string, cause func()) {
	w.s.t.Helper()
	w.mu.Lock()
	w.at = request
	w.mu.Unlock()
	cause()
	w.s.Eventually("the controller sends "+request, func() bool { return len(w.tripped) > 0 })
	w.s.dev.Kill()
	close(<-w.tripped)
}

// receiveEvents adds a webhook, and returns a function that lists the type and subject of each event in its
// messages. Like a user's service, it verifies a message and drops one whose id it has seen.
// The tripwire learns of the messages from the merge's release on.
func receiveEvents(s *stack, w *tripwire) func() []string {
	var mu sync.Mutex
	var key string
	var ids, events []string
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		var message struct {
			Data struct {
				Events []struct{ Type, Subject string }
			}
		}
		body, _ := io.ReadAll(r.Body) // one that was cut off does not verify
		verifier, err := standardwebhooks.NewWebhook(key)
		if err != nil || verifier.Verify(body, r.Header) != nil || json.Unmarshal(body, &message) != nil || slices.Contains(ids, r.Header.Get("webhook-id")) {
			return
		}
		ids = append(ids, r.Header.Get("webhook-id"))
		for _, event := range message.Data.Events {
			events = append(events, event.Type+" "+event.Subject)
		}
		if slices.Contains(events, "release.deployed 2") {
			w.pass(r)
		}
	}))
	s.t.Cleanup(receiver.Close)
	mu.Lock()
	defer mu.Unlock()
	key = strings.TrimSpace(s.Run("webhook", "add", "team", receiver.URL+"/events"))
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(events)
	}
}
