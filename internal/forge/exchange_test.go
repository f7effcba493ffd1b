package forge_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/reeve/reeve/internal/forge"
)

// GitHub and GitLab cannot be run here. These tests hold the calls to the paths, the fields and the
// answers that their API references describe.

// exchange is a request that a forge expects, and its answer.
type exchange struct {
	request string // the method and the URL
	sends   string // a part of its body
	code    int    // 200 if it is 0
	answer  string
	more    bool // whether the answer names a second page
}

// expect returns a repository on a forge that must get exactly these requests, in this order.
func expect(t *testing.T, kind forge.Kind, name string, exchanges ...exchange) *forge.Repository {
	left := make(chan exchange, len(exchanges))
	for _, e := range exchanges {
		left <- e
	}
	close(left)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		e := <-left
		if got := r.Method + " " + r.RequestURI; got != e.request || !strings.Contains(string(body), e.sends) || r.Header.Get("Authorization") != "Bearer s3cret" {
			t.Errorf("got %s %s\nwant %s %s", got, body, e.request, e.sends)
		}
		if e.more {
			w.Header().Set("Link", `<https://example.com/?page=2>; rel="next", <https://example.com/?page=2>; rel="last"`)
		}
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(max(e.code, http.StatusOK))
		fmt.Fprint(w, e.answer)
	}))
	t.Cleanup(func() {
		server.Close()
		for e := range left {
			t.Errorf("%s never came", e.request)
		}
	})
	return open(t, kind, server.URL+"/"+name+".git", "s3cret")
}

func TestOnGitHub(t *testing.T) {
	const repository, pull = "/api/v3/repos/acme/infra", `{"number": %d, "state": "open", "title": "T", "body": null, "milestone": null, "merged_at": null,
		"user": {"login": "dependabot[bot]"}, "head": {"ref": "b", "sha": "c0ffee", "repo": %s}, "base": {"ref": "main", "repo": {"id": 7}}}`
	self := exchange{request: "GET /api/v3/user", answer: `{"login": "bot"}`}
	r, ctx := expect(t, forge.GitHub, "acme/infra",
		exchange{request: "GET " + repository + "/pulls?state=open&per_page=100&page=1", answer: "[" + fmt.Sprintf(pull, 2, "null") + "]", more: true},
		exchange{request: "GET " + repository + "/pulls?state=open&per_page=100&page=2", answer: "[" + fmt.Sprintf(pull, 1, `{"id": 7}`) + "]"},
		exchange{request: "GET " + repository + "/collaborators/dependabot%5Bbot%5D/permission", answer: `{"permission": "none"}`},
		self, exchange{request: "GET " + repository + "/issues/1/comments?page=1&per_page=100", answer: `[{"id": 1, "user": null, "body": "hi"}]`},
		exchange{request: "POST " + repository + "/issues/1/comments", sends: `\nfirst"`, code: 201, answer: "{}"},
		self, exchange{request: "GET " + repository + "/issues/1/comments?page=1&per_page=100", answer: "[]", more: true},
		exchange{request: "GET " + repository + "/issues/1/comments?page=2&per_page=100", answer: `[{"id": 5000000000, "user": {"login": "bot"}, "body": "<!-- reeve k -->"}]`},
		exchange{request: "PATCH " + repository + "/issues/comments/5000000000", sends: `\nsecond"`, answer: "{}"},
		exchange{request: "POST " + repository + "/statuses/c0ffee", sends: `"state":"failure"`, code: 201, answer: "{}"},
		exchange{request: "GET " + repository + "/pulls/1", code: 301},
		exchange{request: "GET " + repository + "/pulls/1", code: 403, answer: `{"message": "s3cret is over its limit"}`},
	), t.Context()

	pulls, err := r.OpenPulls(ctx, "main")
	check(t, err)
	same(t, "the pull requests", pulls, []forge.Pull{
		{Number: 2, Title: "T", Author: "dependabot[bot]", Branch: "b", Base: "main", Head: "c0ffee", Fork: true, Open: true},
		{Number: 1, Title: "T", Author: "dependabot[bot]", Branch: "b", Base: "main", Head: "c0ffee", Open: true},
	})
	mayPush, err := r.MayPush(ctx, pulls[1].Author)
	check(t, err)
	same(t, "whether its author may push", mayPush, false)
	check(t, r.SetComment(ctx, 1, forge.Comment{Key: "k", Markdown: "first"}))
	check(t, r.SetComment(ctx, 1, forge.Comment{Key: "k", Markdown: "second"}))
	check(t, r.SetStatus(ctx, pulls[1], forge.Status{Name: "reeve/prod", State: forge.Failure}))
	for _, want := range []string{
		"301 Moved Permanently; if the repository has moved, give the source its new address", "403 Forbidden: (the token) is over its limit",
	} {
		_, err = r.Pull(ctx, 1)
		same(t, "the error", fmt.Sprint(err), "reading the pull request: the forge answered "+want)
	}
}

func TestOnGitLab(t *testing.T) {
	const project, request = "/api/v4/projects/acme%2Fops%2Finfra", `{"id": 900, "iid": 4, "state": %q, "title": "T", "author": {"username": "ada"}, "sha": "c0ffee",
		"source_branch": "b", "target_branch": "main", "source_project_id": %s, "target_project_id": 7}`
	const notes, note = project + "/merge_requests/4/notes", `[{"id": 8, "author": {"username": "bot"}, "body": "<!-- reeve k -->"}]`
	self := exchange{request: "GET /api/v4/user", answer: `{"username": "bot"}`}
	members := exchange{request: "GET " + project + "/members/all?page=1", answer: `[{"username": "ada", "access_level": 30}, {"username": "rey", "access_level": 20}]`}
	r, ctx := expect(t, forge.GitLab, "acme/ops/infra",
		exchange{request: "GET " + project + "/merge_requests?state=opened&per_page=100&page=1", answer: "[" + fmt.Sprintf(request, "opened", "null") + "]"},
		exchange{request: "GET " + project + "/merge_requests/4", answer: fmt.Sprintf(request, "merged", "7")},
		members, members,
		self, exchange{request: "GET " + notes + "?page=1&per_page=100", answer: "[]"},
		exchange{request: "POST " + notes, sends: `\nfirst"`, code: 201},
		// A newer note has pushed ours onto the second page too.
		self, exchange{request: "GET " + notes + "?page=1&per_page=100", answer: note, more: true},
		exchange{request: "GET " + notes + "?page=2&per_page=100", answer: note},
		exchange{request: "PUT " + notes + "/8", sends: `\nsecond"`, answer: "{}"},
		exchange{request: "POST " + project + "/statuses/c0ffee", sends: `{"description":"why","name":"reeve/prod","ref":"b","state":"failed"}`, code: 201},
		exchange{request: "POST " + project + "/statuses/c0ffee", sends: `"state":"pending"`, code: 400, answer: `{"message": "Cannot transition status via :enqueue from :pending"}`},
	), t.Context()

	pulls, err := r.OpenPulls(ctx, "main")
	check(t, err)
	want := forge.Pull{Number: 4, Title: "T", Author: "ada", Branch: "b", Base: "main", Head: "c0ffee", Fork: true, Open: true}
	same(t, "the merge requests", pulls, []forge.Pull{want})
	merged, err := r.Pull(ctx, 4)
	check(t, err)
	want.Fork, want.Open, want.Merged = false, false, true
	same(t, "the merged one", merged, want)
	for _, user := range []string{"ada", "rey"} {
		mayPush, err := r.MayPush(ctx, user)
		check(t, err)
		same(t, "whether "+user+" may push", mayPush, user == "ada")
	}
	check(t, r.SetComment(ctx, 4, forge.Comment{Key: "k", Markdown: "first"}))
	check(t, r.SetComment(ctx, 4, forge.Comment{Key: "k", Markdown: "second"}))
	check(t, r.SetStatus(ctx, merged, forge.Status{Name: "reeve/prod", State: forge.Failure, Description: "why"}))
	check(t, r.SetStatus(ctx, merged, forge.Status{Name: "reeve/prod", State: forge.Pending}))
}

func TestACodeBlockFitsItsRoom(t *testing.T) {
	const text = "é\r/merge\n```\nééé\n/close"
	for room := range 50 {
		block, cut := forge.CodeBlock(text, room)
		if !utf8.ValidString(block) || len(block) > room+len("```\n\n```\n") || strings.Count(block, "\n```") != 1 ||
			strings.Contains(block, "\n/") || strings.Contains(block, "\r") || cut == strings.Contains(block, "/close") {
			t.Errorf("in %d bytes it is %q, and cut is %v", room, block, cut)
		}
	}
}
