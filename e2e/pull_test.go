package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/browser"
	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testgitea"
)

// forgeSite is a site that follows the folder infra of a repository on a real Gitea, where ada may push.
type forgeSite struct {
	*site
	*testgitea.Gitea
}

func newForgeSite(t *testing.T) *forgeSite {
	s := &forgeSite{site: newSite(t)}
	s.Gitea = testgitea.Start(t)
	s.dev()
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("at the end:\n%s%s%s", s.Try("source", "show").Stdout, s.Try("pull", "list").Stdout, s.Try("proposal", "list", "--all").Stdout)
		}
	})
	s.AddUser("bot", "admin")
	s.AddUser("ada", "write")
	s.push("main", "main.tf", `variable "out" { type = string }`)
	s.Run("var", "set", "out="+s.Path("out"))
	set, input := s.StartWithInput("source", "set", s.CloneURL(), "--branch", "main", "--dir", "infra", "--forge", "gitea", "--credential", "--interval", "1s")
	fmt.Fprintln(input, s.Token("bot"))
	set.Exits(0)
	s.Eventually("the branch is proposed", func() bool { return len(s.proposals()) == 1 })
	s.Run("proposal", "approve", "1", "--yes")
	return s
}

func (s *forgeSite) push(branch, file, content string) string {
	s.t.Helper()
	return s.Commit("ada", testgitea.Repository, branch, "infra/"+file, content)
}

// declaresFile is the block of a file in the folder "out".
func declaresFile(name, content string) string {
	return fmt.Sprintf("resource \"host_file\" %q {\n  path = \"${var.out}/%[1]s\"\n  content = %s\n}\n", name, content)
}

type listedProposal struct {
	Number, Revision int
	Title            string
}

func (s *forgeSite) proposals() []listedProposal {
	return rig.JSON[[]listedProposal](s.Rig, "proposal", "list")
}

func (s *forgeSite) awaitStatus(commit, want string) {
	s.t.Helper()
	s.Eventually("the commit's status is "+want, func() bool { return s.Status(commit, "reeve/default") == want })
}

// awaitComment returns a pull request's only comment, once that has a text.
func (s *forgeSite) awaitComment(pull int, text string) string {
	s.t.Helper()
	s.Eventually(fmt.Sprintf("pull request %d says %q", pull, text), func() bool { return strings.Contains(strings.Join(s.Comments(pull), ""), text) })
	same(s.t, "the number of comments", len(s.Comments(pull)), 1)
	return s.Comments(pull)[0]
}

func TestPullRequests(t *testing.T) {
	s := newForgeSite(t)
	for _, story := range []func(*testing.T, *forgeSite){
		aMergeReleasesThePlanThatWasShown, aPlanThatNoLongerHoldsBecomesAProposal, anOutsidersCommitWaitsForAnOperator, approvalsAreForTheFilesThatWereRead,
	} {
		story(t, s)
	}
}

func aMergeReleasesThePlanThatWasShown(t *testing.T, s *forgeSite) {
	a := s.push("a", "a.tf", `resource "terraform_data" "slow" {
  provisioner "local-exec" { command = "sleep 2" }
}
`+declaresFile("a", `"a"`)+declaresFile("secret", `sensitive("hunter2")`))
	b := s.push("b", "b.tf", declaresFile("b", `"@ada\n`+"```"+`\n/merge\n<b>bold</b>"`)+`resource "terraform_data" "id" { input = uuid() }`)
	notes := s.Commit("ada", testgitea.Repository, "notes", "NOTES.md", "elsewhere")
	first, second, third := s.OpenPull("ada", "a", "Add a"), s.OpenPull("ada", "b", "Add b"), s.OpenPull("ada", "notes", "Take notes")
	s.awaitStatus(a, "success: Ready to merge")
	s.awaitStatus(b, "success: Ready to merge")
	s.awaitStatus(notes, "success: Not affected")
	same(t, "the comments where nothing changes", s.Comments(third), nil)
	if comment := s.awaitComment(first, "host_file.secret will be created"); strings.Contains(comment, "hunter2") {
		t.Errorf("the comment has the secret:\n%s", comment)
	}
	if shown := s.HTML(s.awaitComment(second, "<b>bold</b>")); strings.Contains(shown, "<b>") || strings.Contains(shown, `/ada"`) {
		t.Errorf("the plan's text became markup:\n%s", shown)
	}
	same(t, "whether anything was made", s.Exists("out"), false)

	reviewed := s.proposals()
	s.Merge(first, "merge")
	s.awaitComment(first, "Released as release 2")

	t.Log("the other is now behind, and its plan must neither undo the first nor repeat what that is still deploying")
	s.Eventually("the second is planned again", func() bool { return !strings.Contains(s.Run("proposal", "list"), "outdated") })
	same(t, "its proposal", s.proposals(), slices.DeleteFunc(reviewed, func(p listedProposal) bool { return p.Title != "pull request 2" }))
	s.awaitStatus(b, "success: Ready to merge")
	s.awaitComment(second, "2 to add, 0 to change, 0 to destroy")
	s.Merge(second, "rebase")
	s.awaitComment(second, "Released as release 3")
	s.Run("wait")
	same(t, "whether both were made", s.Exists("out/a") && s.Exists("out/b"), true)
	s.Call("ada", "PATCH", fmt.Sprintf("%s/pulls/%d", testgitea.Repository, third), testgitea.Fields{"state": "closed"}, nil)
}

func aPlanThatNoLongerHoldsBecomesAProposal(t *testing.T, s *forgeSite) {
	head := s.push("c", "c.tf", declaresFile("c", `"c"`))
	pull := s.OpenPull("ada", "c", "Add c")
	s.awaitStatus(head, "success: Ready to merge")
	s.Write("out/c", "somebody else's")
	s.Merge(pull, "squash")
	s.awaitComment(pull, "Merged, and not released")
	same(t, "the file", s.Read("out/c"), "somebody else's")
	open := s.proposals()
	same(t, "the open proposals", len(open), 1)
	number := fmt.Sprint(open[0].Number)
	wantMatch(t, "the proposal", s.Run("proposal", "show", number), `(?s)no longer those that pull request \d showed.*will overwrite`)
	s.Run("proposal", "approve", number, "--yes")
}

func anOutsidersCommitWaitsForAnOperator(t *testing.T, s *forgeSite) {
	const waits = "pending: Not planned until an operator allows it"
	s.AddUser("eve", "read")
	fork := s.Fork("eve")
	first := s.Commit("eve", fork, "d", "infra/d.tf", declaresFile("d", `"first"`))
	pull := s.OpenPull("eve", "eve:d", "Add d")
	number := fmt.Sprint(pull)
	s.awaitStatus(first, waits)
	s.awaitComment(pull, "reeve pull allow "+number+" "+first)
	same(t, "the proposals", s.proposals(), []listedProposal{})
	wantMatch(t, "the list", s.Run("pull", "list"), number+` +eve +`+first+` +untrusted .*Add d +it comes from a fork`)
	wantMatch(t, "a short id", s.Exits(1, "pull", "allow", number, first[:12]).Stderr, "not the whole id of the newest commit")
	wantMatch(t, "a wrong number", s.Exits(1, "pull", "allow", "99", first).Stderr, "no open pull request 99")
	console := browser.New(t)
	console.Open(strings.TrimSpace(s.Run("console")))
	console.Use("a", "Inbox")
	console.Use("main a", "Add d")
	console.Screenshot("pulls")
	console.Use("#pulls button", "Allow")
	s.awaitStatus(first, "success: Ready to merge")
	console.See("tbody tr:first-child", "pull request "+number)
	console.Use("tbody tr:first-child a")
	console.See(`#standing [href$="/pulls/`+number+`"]`, "Pull request "+number)
	console.See(`#standing [href$="/commit/`+first+`"]`, first[:10])
	console.Screenshot("proposal-pull")
	console.Press("gs")
	console.See("#source", s.CloneURL(), "Planned, on gitea")
	console.Screenshot("settings-source")

	t.Log("a later push needs that again")
	second := s.Commit("eve", fork, "d", "infra/d.tf", "resource {")
	s.awaitStatus(second, waits)
	same(t, "the proposals", s.proposals(), []listedProposal{})
	s.Exits(1, "pull", "allow", number, first)
	s.Run("pull", "allow", number, second)
	s.awaitStatus(second, "failure: Cannot be released")
	s.awaitComment(pull, "d.tf")
	s.Call("eve", "PATCH", testgitea.Repository+"/pulls/"+number, testgitea.Fields{"state": "closed"}, nil)
	s.awaitComment(pull, "Closed, and not released")

	t.Log("so does a branch of the repository itself, if a reader asks for its merge")
	unfinished := s.push("e", "e.tf", declaresFile("e", `"e"`))
	s.OpenPull("eve", "e", "Add e")
	s.awaitStatus(unfinished, waits)
}

func approvalsAreForTheFilesThatWereRead(t *testing.T, s *forgeSite) {
	s.Run("env", "set", "approvals=1")
	const config = `resource "terraform_data" "f" {%s}`
	pull := 0
	for _, body := range []string{"", "\n  provisioner \"local-exec\" { command = \"true\" }\n"} { // the plans are the same
		head := s.push("f", "f.tf", fmt.Sprintf(config, body))
		if pull == 0 {
			pull = s.OpenPull("ada", "f", "Add f")
		}
		s.awaitStatus(head, "pending: Has 0 of 1 approvals")
		if body == "" {
			s.Run("proposal", "approve", fmt.Sprint(s.proposals()[0].Number), "--yes")
			s.awaitStatus(head, "success: Ready to merge")
		}
	}
	s.Merge(pull, "merge")
	s.awaitComment(pull, "Merged, and not released")
	wantMatch(t, "the proposal", s.Run("proposal", "show", fmt.Sprint(s.proposals()[0].Number)), "has 0 of 1 approvals")
}
