package modules_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/fetch/modules"
)

// follow opens a repository of a server, as a controller that trusts that would.
func follow(t *testing.T, s *fetchtest.Server, url, token string) *modules.Repository {
	t.Helper()
	t.Setenv("GIT_SSL_CAINFO", s.CertificateFile)
	r, err := modules.OpenRepository(url, token)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantRefusal(t *testing.T, what string, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("%s: got %v, want an error with %q", what, err, text)
	}
}

func TestARepositoryIsOnlyAWebAddress(t *testing.T) {
	for address, want := range map[string]string{
		t.TempDir():                               "https://HOST/PATH",
		"file://" + t.TempDir():                   "https://HOST/PATH",
		"git@git.example:ops/infra.git":           "https://HOST/PATH",
		"ssh://git.example/infra.git":             "https://HOST/PATH",
		"https://git.example":                     "https://HOST/PATH",
		"https://me:hunter2@git.example/infra":    "no user, password or query",
		"https://git.example/infra?token=hunter2": "no user, password or query",
		"http://git.example/infra.git":            "only over https",
	} {
		_, err := modules.OpenRepository(address, "a token")
		if wantRefusal(t, address, err, want); err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the error shows the secret: %v", err)
		}
	}
}

func TestACheckOutNamesItsAuthorsAndKeepsToItself(t *testing.T) {
	s := fetchtest.NewServer(t)
	served := s.NewRepository("infra")
	r := follow(t, s, served.URL, "")
	first := served.Commit(fetchtest.Files{"main.tf": "", "same.tf": "-> main.tf"})
	served.Git("switch", "--create", "topic")
	served.Git("commit", "--allow-empty", "--message=Work", "--author=Alice <alice@example.com>")
	served.Git("switch", "main")
	served.Git("merge", "--no-ff", "--message=Merge it\n\nWith a body.", "topic")

	dir := t.TempDir()
	commit, err := r.CheckOut(t.Context(), modules.Wanted{Ref: "refs/heads/main", Since: first}, dir)
	head, _ := r.Head(t.Context(), "main")
	if err != nil || commit.ID != head || commit.Subject != "Merge it" || commit.Author.String() != "Test <test@example.com>" ||
		!slices.Equal(commit.Authors, []modules.Person{{Name: "Alice", Email: "alice@example.com"}}) {
		t.Errorf("got %+v and %v for the merge %s", commit, err, head)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("the checkout has %v", entries)
	}

	commit, err = r.CheckOut(t.Context(), modules.Wanted{Ref: "refs/heads/main", Since: strings.Repeat("1", len(first))}, t.TempDir())
	if err != nil || len(commit.Authors) != 2 {
		t.Errorf("after a forced push, got the authors %v and %v", commit.Authors, err)
	}

	own := fetchtest.Files{"own.txt": "the controller's"}.Write(t, t.TempDir())
	for want, files := range map[string]fetchtest.Files{
		`the link "absolute"`: {"absolute": "-> " + filepath.Join(own, "own.txt")},
		`the link "a/up"`:     {"a/up": "-> ../.."},
		"has submodules":      {".gitmodules": "[submodule \"own\"]\npath = own\nurl = " + own},
	} {
		served.Git("reset", "--hard", first)
		served.Commit(files)
		_, err := r.CheckOut(t.Context(), modules.Wanted{Ref: "refs/heads/main"}, t.TempDir())
		wantRefusal(t, "a checkout", err, want)
	}
}

func TestACommitCallsNoModuleThroughTheControllersMeans(t *testing.T) {
	s := fetchtest.NewServer(t)
	served := s.NewRepository("infra")
	served.Commit(fetchtest.Files{"main.tf": ""})
	fetcher := follow(t, s, served.URL, "").Modules()
	if _, _, err := fetcher.Fetch(t.Context(), "git::"+served.URL, ""); err != nil {
		t.Error(err)
	}
	other := fetchtest.NewServer(t)
	for _, source := range []string{
		served.Dir, "file://" + served.Dir, "file://" + served.Dir + "/module.zip", "git::" + served.Dir, "git::file://" + served.Dir,
		"git::ssh://" + other.Host + "/infra.git", "git::helper::" + other.URL, "s3::" + other.URL + "/bucket/module.zip",
		"s3::" + other.URL + "/bucket/module", "git::http://" + other.Host + "/infra.git", "http://" + other.Host + "/module.zip",
		"http://" + other.Host + "/page",
	} {
		_, _, err := fetcher.Fetch(t.Context(), source, "")
		wantRefusal(t, source, err, "a commit's modules come from")
	}
}

func TestOnlyTheRepositoryGetsItsTokenAndNoneGetsTheControllers(t *testing.T) {
	s := fetchtest.NewServer(t)
	home := fetchtest.Files{
		".netrc":     "machine 127.0.0.1 login controller password own\n",
		".gitconfig": "[http]\nextraHeader = Authorization: Bearer own\n",
	}.Write(t, t.TempDir())
	t.Setenv("HOME", home)
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, ".gitconfig"))
	var got atomic.Value
	s.Handle("/", func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		if header := r.Header.Get("Authorization"); password == "" {
			password = header
		}
		got.Store(r.URL.Path + " " + password)
		if strings.HasPrefix(r.URL.Path, "/moved.git") {
			http.Redirect(w, r, "/other.git/info/refs?"+r.URL.RawQuery, http.StatusMovedPermanently)
			return
		}
		w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
		w.WriteHeader(http.StatusUnauthorized)
	})
	for _, c := range []struct{ repository, module, want string }{
		{"/infra.git", "/infra.git", "/infra.git/info/refs hunter2"},
		{"/infra.git", "/other.git", "/other.git/info/refs "},
		{"/infra", "/infra-secrets", "/infra-secrets/info/refs "},
		{"/infra.git", "/infra.git/../other.git", "/other.git/info/refs "},
		{"/moved.git", "/moved.git", "/moved.git/info/refs hunter2"},
	} {
		_, _, err := follow(t, s, s.URL+c.repository, "hunter2").Modules().Fetch(t.Context(), "git::"+s.URL+c.module, "")
		if err == nil || strings.Contains(err.Error(), "hunter2") || got.Load() != c.want {
			t.Errorf("%+v: the last request was %q, and the error %v", c, got.Load(), err)
		}
	}
}
