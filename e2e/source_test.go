package e2e

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// repository serves an empty repository that a controller trusts, if that is started afterwards.
func (s *site) repository() *fetchtest.Repository {
	server := fetchtest.NewServer(s.t)
	s.Setenv("GIT_SSL_CAINFO", server.CertificateFile)
	return server.NewRepository("infra")
}

// push commits prod/main.tf in an author's name. It can use the test provider.
func (s *site) push(r *fetchtest.Repository, author, main string) (commit string) {
	fetchtest.Files{"prod/main.tf": main, "prod/setup.tf": fmt.Sprintf(`
terraform {
  required_providers { test = { source = "reeve/test" } }
}
provider "test" { ledger = %q }`, s.ledger.Dir)}.Write(s.t, r.Dir)
	r.Git("add", "--all")
	r.Git("commit", "--allow-empty", "--message=A change", "--author="+strings.ToUpper(author)+" Smith <"+author+"@example.com>")
	return r.Git("rev-parse", "HEAD")
}

type shownSource struct {
	Commit, Error     string
	Proposal, Release int
	Due               bool
}

func (s *site) source() shownSource {
	return rig.JSON[struct{ Source shownSource }](s.Rig, "source", "show").Source
}

// awaitAnswer waits until a commit has been dealt with, and checks what it became.
func (s *site) awaitAnswer(commit string, proposal, release int) {
	s.t.Helper()
	var got shownSource
	s.Eventually("the commit is dealt with", func() bool { got = s.source(); return got.Commit == commit && !got.Due && got.Error == "" })
	same(s.t, "the source", got, shownSource{Commit: commit, Proposal: proposal, Release: release})
}

func (s *site) awaitSourceError(text string) {
	s.t.Helper()
	s.Eventually("the source fails with "+text, func() bool { return strings.Contains(s.source().Error, text) })
}

// deliver posts as a repository's webhook does, and returns the status.
func (s *site) deliver(environment, header, value string) int {
	var endpoints struct {
		Admin string `json:"admin_listen"`
	}
	check(s.t, json.Unmarshal([]byte(s.Read("data/endpoints.json")), &endpoints))
	request, err := http.NewRequest(http.MethodPost, "http://"+endpoints.Admin+"/hooks/"+environment, strings.NewReader("any payload"))
	check(s.t, err)
	request.Close = true
	request.Header.Set(header, value)
	response, err := http.DefaultClient.Do(request)
	check(s.t, err)
	check(s.t, response.Body.Close())
	return response.StatusCode
}

func signature(secret string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte("any payload"))
	return "sha256=" + hex.EncodeToString(mac.Sum(nil))
}

func TestASourceReleasesWhatIsSafeAndProposesTheRest(t *testing.T) {
	s := newSite(t)
	r := s.repository()
	server := s.dev()
	const kept = `
variable "size" { type = number }
variable "password" { sensitive = true }
variable "out" { default = "not from TF_VAR_out" }
output "given" { value = "${var.size} ${nonsensitive(length(var.password))} ${var.out}" }
`
	const database, scratch = `resource "test_object" "db" { name = "db" }` + "\n", `resource "terraform_data" "scratch" {}` + "\n"
	r.Commit(fetchtest.Files{"values/prod.tfvars": "size = 1\npassword = \"overridden\"\n"})
	first := s.push(r, "alice", kept+database+scratch)
	s.Run("var", "set", "password=hunter2-hunter2")
	s.Run("var", "set", "undeclared=1")
	set, input := s.StartWithInput("source", "set", r.URL, "--branch", "main", "--dir", "prod", "--var-file", "../values/prod.tfvars",
		"--auto", "--interval", "24h", "--credential")
	fmt.Fprintln(input, "T0PSECRET")
	secret := strings.TrimSpace(set.Exits(0).Stdout)
	wake := func() {
		same(t, "a signed post", s.deliver("default", "X-Hub-Signature-256", signature(secret)), http.StatusAccepted)
	}
	s.awaitAnswer(first, 0, 1)
	s.Run("wait")
	wantMatch(t, "the output", s.Run("output"), `1 15 not from TF_VAR_out`)
	wantMatch(t, "the release", s.Run("release", "show", "1"), first+" by ALICE Smith <alice@example.com>")

	for _, refused := range [][3]string{
		{"default", "X-Hub-Signature-256", signature("wrong")}, {"default", "X-Gitlab-Token", "wrong"}, {"default", "X-Other", secret},
		{"absent", "X-Hub-Signature-256", signature("")},
	} {
		same(t, fmt.Sprint("the post ", refused), s.deliver(refused[0], refused[1], refused[2]), http.StatusUnauthorized)
	}

	// What is sealed still opens after a rotation. A disposable object may go.
	s.Run("key", "rotate")
	second := s.push(r, "alice", kept+database)
	same(t, "GitLab's post", s.deliver("default", "X-Gitlab-Token", secret), http.StatusAccepted)
	s.awaitAnswer(second, 0, 2)
	s.Run("wait")

	s.push(r, "alice", `resource "test_object" {`)
	wake()
	s.awaitSourceError("main.tf")
	wantMatch(t, "the status", s.Run("status"), `Source:\n +main of https://.*: failing since .*\n +commit \w{10}: `)
	s.push(r, "alice", `variable "region" {}`)
	wake()
	s.awaitSourceError("`reeve var set region`")
	r.Git("branch", "--move", "main", "gone")
	wake()
	s.awaitSourceError(`has no branch "main"`)
	r.Git("branch", "--move", "gone", "main")

	// The controller dies while it plans a commit, and again once it has proposed it.
	third := s.push(r, "alice", kept+`resource "test_object" "slow" { name = "slow" }`)
	s.ledger.Inject(testprovider.All, testprovider.HangConfigure)
	wake()
	s.ledger.Await(testprovider.Hang, testprovider.All, 1)
	server.Kill()
	s.ledger.Clear(testprovider.All, testprovider.HangConfigure)
	server.Restart()
	s.awaitAnswer(third, 1, 0)
	server.Kill()
	server.Restart()
	elsewhere := r.Commit(fetchtest.Files{"README.md": "This changes no configuration."})
	wake()
	s.awaitAnswer(elsewhere, 1, 0)
	wantMatch(t, "the proposal", s.Run("proposal", "show", "1"), "not released by itself: it may destroy test_object.db, which is durable")
	s.object("db")
	s.Run("proposal", "approve", "1", "--yes")
	wantMatch(t, "its release", s.Run("release", "show", "3"), third)
	same(t, "the releases", len(rig.JSON[[]struct{}](s.Rig, "release", "list")), 3)
	same(t, "the proposals", len(rig.JSON[[]struct{}](s.Rig, "proposal", "list", "--all")), 1)

	wantMatch(t, "the variables", s.Run("var", "list"), `password .* admin\nundeclared `)
	wantMatch(t, "the source", s.Run("source", "show"), `Credential: +set`)
	s.Run("source", "set", r.URL+"/other", "--branch", "main")
	wantMatch(t, "a source with another URL", s.Run("source", "show"), `Credential: +none`)
	s.awaitSourceError("if the repository is private")
	s.Run("source", "remove")
	s.Eventually("its worker has gone", func() bool { return s.Workers()["env/default/source"].State == "" })
	s.object("slow")
	wantMatch(t, "the audit trail", s.Run("audit"), `SetSource +ok +auto=true branch=main dir=prod .*repository=https`)
	for secret, times := range map[string]int{"T0PSECRET": 0, "hunter2": 0, secret: 1} {
		same(t, "how often "+secret+" is shown", strings.Count(s.Transcript(), secret), times)
	}
}

func TestASourceIsNoWayRoundApprovals(t *testing.T) {
	s := newSite(t)
	r := s.repository()
	s.dev()
	for _, user := range []string{"alice", "bob"} {
		s.Write(user+".token", s.Run("user", "add", user))
		s.Run("user", "grant", user, "operator", "-e", "default")
	}
	approve := func(user string, proposal int) string {
		result := s.Try("proposal", "approve", fmt.Sprint(proposal), "--yes", "--token-file", user+".token")
		return result.Stdout + result.Stderr
	}
	s.Write("admin.token", s.Token())
	s.Run("env", "set", "approvals=1")
	declare := func(suffix string) string {
		return `variable "size" { default = "1" }` + "\n" + `output "size" { value = "${var.size}` + suffix + `" }`
	}

	// Whoever sets the source is an author, even if a commit bears another's name.
	commit := s.push(r, "stranger", declare("a"))
	s.Run("source", "set", r.URL, "--branch", "main", "--dir", "prod", "--auto", "--interval", "1s")
	s.awaitAnswer(commit, 1, 0)
	wantMatch(t, "its approval by who set it", approve("admin", 1), "1 of 2|waits for 1")
	wantMatch(t, "another's", approve("bob", 1), "applied as release 1")

	commit = s.push(r, "alice", declare("b"))
	s.awaitAnswer(commit, 2, 0)
	wantMatch(t, "an approval by the commit's author", approve("alice", 2), "alice is the author")

	// A later commit supersedes the proposal, and has both authors' work in it.
	commit = s.push(r, "bob", declare("c"))
	s.awaitAnswer(commit, 3, 0)
	wantMatch(t, "the earlier proposal", s.Run("proposal", "show", "2"), "superseded by commit "+commit[:10])
	wantMatch(t, "one author's approval", approve("alice", 3), "1 of 2|waits for 1")
	wantMatch(t, "the other's", approve("bob", 3), "applied as release 2")

	s.Run("var", "set", "size=9", "--token-file", "alice.token")
	s.awaitAnswer(commit, 4, 0)
	wantMatch(t, "an approval by who set the variable", approve("alice", 4), "alice is the author")
	wantMatch(t, "the output", s.Run("output"), `"1c"`)

	// Undoing the change withdraws its proposal.
	s.Run("var", "unset", "size", "--token-file", "alice.token")
	s.awaitAnswer(commit, 0, 0)
	same(t, "the open proposals", len(rig.JSON[[]struct{}](s.Rig, "proposal", "list")), 0)
}
