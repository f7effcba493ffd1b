package forge_test

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/forge"
	"github.com/reeve/reeve/internal/testkit/testgitea"
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, kind forge.Kind, address, token string) *forge.Repository {
	t.Helper()
	r, err := forge.Open(kind, address, token)
	check(t, err)
	return r
}

func TestOnARealGitea(t *testing.T) {
	g, ctx := testgitea.Start(t), t.Context()
	for name, permission := range map[string]string{"bot": "admin", "writer": "write", "reader": "read", "outsider": ""} {
		g.AddUser(name, permission)
	}
	r := open(t, forge.Gitea, g.CloneURL(), g.Token("bot"))
	own := g.Commit("writer", testgitea.Repository, "own", "a", "a")
	g.OpenPull("writer", "own", "From a branch")
	fork := g.Fork("outsider")
	forked := g.Commit("outsider", fork, "theirs", "b", "b")
	g.OpenPull("outsider", "outsider:theirs", "From a fork")
	g.Call("writer", "POST", testgitea.Repository+"/branches", testgitea.Fields{"new_branch_name": "other"}, nil)
	g.Call("writer", "POST", testgitea.Repository+"/pulls", testgitea.Fields{"head": "own", "base": "other", "title": "Elsewhere"}, nil)

	t.Log("the open pull requests are on two pages")
	pulls, err := r.OpenPulls(ctx, "main")
	check(t, err)
	same(t, "the pull requests", pulls, []forge.Pull{
		{Number: 2, Title: "From a fork", Author: "outsider", Branch: "theirs", Base: "main", Head: forked, Fork: true, Open: true},
		{Number: 1, Title: "From a branch", Author: "writer", Branch: "own", Base: "main", Head: own, Open: true},
	})

	for user, want := range map[string]bool{"acme": true, "writer": true, "reader": false, "outsider": false, "nobody": false} {
		got, err := r.MayPush(ctx, user)
		check(t, err)
		same(t, "whether "+user+" may push", got, want)
	}
	_, err = open(t, forge.Gitea, g.CloneURL(), g.Token("writer")).MayPush(ctx, "reader")
	same(t, "whether only an admin may ask that", errors.Is(err, errors.Forbidden), true)

	t.Log("each key has one comment, and another user's copy is left alone")
	const copied, comments = "<!-- reeve prod -->\ncopied", testgitea.Repository + "/issues/1/comments"
	g.Call("outsider", "POST", comments, testgitea.Fields{"body": copied}, nil)
	for _, c := range []forge.Comment{
		{Key: "prod", Markdown: "first"}, {Key: "prod-2", Markdown: "other"}, {Key: "prod", Markdown: "second"}, {Key: "test", Markdown: "none", OnlyEdit: true},
	} {
		check(t, r.SetComment(ctx, 1, c))
	}
	g.Call("bot", "POST", comments, testgitea.Fields{"body": "<!-- reeve prod -->\nfrom a killed controller"}, nil)
	check(t, r.SetComment(ctx, 1, forge.Comment{Key: "prod", Markdown: "third", OnlyEdit: true}))
	same(t, "the comments", g.Comments(1), []string{copied, "<!-- reeve prod -->\nthird", "<!-- reeve prod-2 -->\nother"})

	for state, want := range map[forge.State]string{forge.Pending: "pending: why", forge.Success: "success: why", forge.Failure: "failure: why"} {
		check(t, r.SetStatus(ctx, pulls[0], forge.Status{Name: "reeve/prod", State: state, Description: "why"}))
		same(t, "the status", g.Status(forked, "reeve/prod"), want)
	}

	t.Log("text stays text")
	const text = "```\n@writer #1 <img src=x> [a](http://example.com)\n~~~\n</code></pre></details>\n/merge\n ```\n# heading"
	block, _ := forge.CodeBlock(text, 1000)
	shown := html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(g.HTML(block), ""))
	same(t, "what is shown", strings.TrimSpace(strings.ReplaceAll(shown, "\n    ", "\n")), text)

	t.Log("a pull request can still be read after its merge, and without its fork")
	g.Merge(1, "squash")
	left, err := r.OpenPulls(ctx, "main")
	check(t, err)
	same(t, "those that are still open", left, pulls[:1])
	g.Call("outsider", "DELETE", fork, nil, nil)
	merged, err := r.Pull(ctx, 1)
	check(t, err)
	same(t, "the merged one", fmt.Sprint(merged.Open, merged.Merged, merged.Head), fmt.Sprint(false, true, own))
	orphan, err := r.Pull(ctx, 2)
	check(t, err)
	same(t, "whether the other is still a fork's", orphan.Fork, true)
	_, err = r.Pull(ctx, 99)
	same(t, "whether a missing one is not found", errors.Is(err, errors.NotFound), true)

	_, err = open(t, forge.Gitea, g.CloneURL(), "wrong").OpenPulls(ctx, "main")
	if want := "listing the pull requests of acme/infra: the forge answered 401 Unauthorized: "; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Fatalf("a wrong token gave %v", err)
	}
}
