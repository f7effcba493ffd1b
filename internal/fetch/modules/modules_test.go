package modules_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/fetch/modules"
	"github.com/reeve/reeve/internal/format/bundle"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type files = fetchtest.Files

// rig is one user: each fetch is a new command, with the same cache.
type rig struct {
	*testing.T
	*fetchtest.Server
	client *fetch.Client
	cache  string
	said   []string // by the last command
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	s := fetchtest.NewServer(t)
	return &rig{T: t, Server: s, client: s.Client(), cache: t.TempDir()}
}

func (r *rig) fetcher() *modules.Fetcher {
	r.said = nil
	r.Requests()
	return modules.NewFetcher(r.client, r.cache, func(text string) { r.said = append(r.said, text) })
}

// gives checks the content of the module's main.tf.
func (r *rig) gives(source, version, want string) *bundle.Bundle {
	r.Helper()
	b, _, err := r.fetcher().Fetch(r.Context(), source, version)
	if err != nil {
		r.Fatalf("%s: %v", source, err)
	}
	if got, err := fs.ReadFile(b.FS(), path.Join(b.Manifest.Root, "main.tf")); string(got) != want {
		r.Errorf("%s gave %q, %v; want %q", source, got, err, want)
	}
	return b
}

func (r *rig) givesOffline(source, version, want string) {
	r.Helper()
	r.gives(source, version, want)
	if requests := r.Requests(); len(requests) > 0 {
		r.Errorf("%s asked for %v", source, requests)
	}
}

func (r *rig) refuses(source, version, want string) {
	r.Helper()
	_, _, err := r.fetcher().Fetch(r.Context(), source, version)
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
		r.Errorf("%s\n  got  %v\n  want %s", source, err, want)
	}
}

func (r *rig) holds(b *bundle.Bundle, want string) {
	r.Helper()
	var names []string
	for _, file := range b.Manifest.Files {
		names = append(names, file.Path+map[bool]string{true: "*"}[file.Executable])
	}
	if got := strings.Join(names, " "); got != want {
		r.Errorf("the package holds %s, want %s", got, want)
	}
}

func TestGitRevisions(t *testing.T) {
	r := newRig(t)
	repo := r.NewRepository("net")
	first := repo.Commit(files{"main.tf": "one", "sub/main.tf": "-> ../main.tf", "run": "#!/bin/sh"})
	repo.Git("tag", "--annotate", "--message=v1", "v1")
	repo.Git("branch", "fix/old")
	repo.Commit(files{"main.tf": "two"})
	source := "git::" + repo.URL

	r.holds(r.gives(source, "", "two"), "main.tf run* sub/main.tf")
	r.gives(source+"?ref=fix/old&depth=1", "", "one")
	for _, pinned := range []string{"//sub?ref=v1", "?ref=refs/tags/v1", "?ref=" + first[:8], "?depth=1&ref=" + first} {
		r.gives(source+pinned, "", "one")
		r.givesOffline(source+pinned, "", "one")
	}
	if r.gives(source+"?ref=main", "", "two"); len(r.said) > 0 {
		t.Errorf("a branch that has not moved: %v", r.said)
	}
	repo.Commit(files{"main.tf": "three"})
	r.gives(source+"?ref=main", "", "three")
	r.gives("git::"+repo.Dir, "", "three")

	r.refuses(source+"?ref=v9", "", `has no branch, tag or commit "v9"`)
	r.refuses(source+"//none?ref=v1", "", first+` has no folder "none"`)
	r.refuses("git::https://me:s3cret@"+r.Host+"/none.git", "", "git ls-remote of "+r.URL+"/none.git: ")
	// What a branch once was must not stand in for what it is.
	r.Handle("/net.git/", http.NotFound)
	r.refuses(source+"?ref=main", "", "git ls-remote")
}

func TestGitSubmodulesAndLinks(t *testing.T) {
	r := newRig(t)
	inner, outer := r.NewRepository("inner"), r.NewRepository("outer")
	outer.Git("update-index", "--add", "--cacheinfo", "160000,"+inner.Commit(files{"main.tf": "inner"})+",lib")
	outer.Commit(files{".gitmodules": "[submodule \"lib\"]\npath = lib\nurl = ../inner.git\n"})
	r.holds(r.gives("git::"+outer.URL+"//lib", "", "inner"), ".gitmodules lib/main.tf")

	inner.Commit(files{"key": "-> " + r.CertificateFile})
	r.refuses("git::"+inner.URL, "", `the link "key" does not lead to a place inside`)
}

func TestGitLeavesTheRepositoryOfAHookAlone(t *testing.T) {
	r := newRig(t)
	remote, own := r.NewRepository("remote"), r.NewRepository("own")
	remote.Commit(files{"main.tf": "remote"})
	own.Commit(files{"mine.tf": "own"})
	r.client = r.Client("GIT_DIR="+own.Dir+"/.git", "GIT_INDEX_FILE="+own.Dir+"/.git/index", "GIT_WORK_TREE="+own.Dir)
	r.gives("git::"+remote.URL, "", "remote")
	if status := own.Git("status", "--short", "--branch"); status != "## main" {
		t.Errorf("the user's repository is now at %q", status)
	}
}

func TestGitRewritesAnScpLikeAddressByARuleForSSH(t *testing.T) {
	r := newRig(t)
	r.NewRepository("net").Commit(files{"sub/main.tf": "net"})
	settings := fmt.Sprintf("[url %q]\ninsteadOf = ssh://git@corp.example/acme/\n", r.URL+"/")
	// If the rule is missed, git must not reach for the host.
	r.client = r.Client("HOME="+files{".gitconfig": settings}.Write(t, t.TempDir()), "GIT_SSH_COMMAND=false")
	r.gives("git@corp.example:acme/net.git//sub", "", "net")
	r.gives("git::git@corp.example:/acme/net.git//sub?ref=main", "", "net")
}

func TestGitRemoteHelpers(t *testing.T) {
	r := newRig(t)
	repo := r.NewRepository("net")
	repo.Commit(files{"sub/main.tf": "net"})
	repo.Git("tag", "v1")
	// Like the real one, this helper works out an https URL and hands over to git's own.
	helper := fmt.Sprintf("#!/bin/sh\nexec git remote-https \"$1\" \"%s/${2##*[/@]}.git\"\n", r.URL)
	r.client = r.Client("PATH=" + files{"git-remote-codecommit": helper}.Write(t, t.TempDir()) + ":" + os.Getenv("PATH"))
	r.gives("git::codecommit://net//sub", "", "net")
	r.gives("git::codecommit::eu-west-1://profile@net//sub?ref=v1", "", "net")
	r.gives(r.PublishModule("acme/net/any", "1.0.0", "git::codecommit::eu-west-1://net//sub"), "", "net")
	r.refuses("git::missing://me:s3cret@net", "", "remote-missing")
	r.refuses("git::missing::me:s3cret@net", "", "git ls-remote of missing::net: ")
	for _, local := range []string{repo.Dir, "../net", "file://" + repo.Dir} {
		r.refuses(r.Refer("/local", "git::codecommit::"+local), "", "may not name a path on this machine")
	}
}

func TestArchives(t *testing.T) {
	r := newRig(t)
	one := files{"net-1/main.tf": "one", "net-1/a.tfvars": "", ".terraformignore": "*.tf", "x.tfstate": ""}.TarGz(t)
	source := r.Serve("/net", one) + "//*?archive=tar.gz"
	pinned := source + "&checksum=sha256:" + bundle.Sum(one)
	r.holds(r.gives(source, "", "one"), "net-1/a.tfvars net-1/main.tf")
	r.gives(pinned, "", "one")

	r.Serve("/net", files{"net-2/main.tf": "two"}.TarGz(t))
	r.gives(source, "", "two")
	r.givesOffline(pinned, "", "one")
	r.refuses(source+"&checksum="+strings.Repeat("0", 40), "", "the archive's checksum is sha1:")
	r.refuses(r.Serve("/two.zip", files{"a/main.tf": "", "b/main.tf": ""}.Zip(t))+"//*", "", "matches both a and b")
	r.refuses(r.Serve("/out.zip", files{"../main.tf": ""}.Zip(t)), "", "leads out of the folder")
	r.refuses(r.Serve("/page.zip", []byte("<html>"))+"?key=s3cret", "", "not a valid zip file")
}

func TestPages(t *testing.T) {
	r := newRig(t)
	archive := r.Serve("/net.zip", files{"main.tf": "top", "sub/main.tf": "sub"}.Zip(t))
	r.gives(r.Refer("/header", "./net.zip")+"//sub", "", "sub")
	r.holds(r.gives(r.Serve("/meta", []byte(`<html><meta content="`+archive+`//sub" name="terraform-get"/>`)), "", "sub"), "main.tf")
	r.refuses(r.Refer("/round", "/round"), "", "more than 10 pages")
	r.refuses(r.Serve("/plain", []byte("hello")), "", "names no module")
	for _, local := range []string{"file://" + t.TempDir(), "git::" + t.TempDir(), "file::" + t.TempDir() + "/a.zip"} {
		r.refuses(r.Refer("/local", local), "", "may not name a path on this machine")
	}
}

func TestRegistry(t *testing.T) {
	r := newRig(t)
	publish := func(version string) string {
		r.Serve("/"+version+".zip", files{"src/main.tf": version, "src/sub/main.tf": "sub " + version}.Zip(t))
		return r.PublishModule("acme/net/any", version, "/"+version+".zip//src")
	}
	source := publish("1.0.0")
	publish("2.0.0")
	publish("3.0.0-rc1")
	r.gives(source, "", "2.0.0")
	r.gives(source, "3.0.0-rc1", "3.0.0-rc1")
	r.gives(source, "~> 1.0", "1.0.0")
	r.givesOffline(source+"//sub", "1.0.0", "sub 1.0.0")

	publish("1.1.0")
	r.ServeJSON("/modules/acme/net/any/1.1.0/download", map[string]string{"location": r.URL + "/1.1.0.zip//src"})
	r.gives(source, "~> 1.0", "1.1.0")

	f := r.fetcher()
	for range 3 {
		if _, description, err := f.Fetch(t.Context(), source, "~> 1.0"); err != nil || description != source+" 1.1.0" {
			t.Errorf("got %q, %v", description, err)
		}
	}
	if requests := r.Requests(); !slices.Equal(requests, []string{"/.well-known/terraform.json", "/modules/acme/net/any/versions"}) {
		t.Errorf("three calls of a cached version asked for %v", requests)
	}

	r.refuses(source, "> 3", "the latest are 3.0.0-rc1, 2.0.0")
	r.refuses(source, "1.0.0, > 1.0.0", "no version meets")
	r.refuses(source, "newest", "not a version constraint")
	r.refuses(r.Host+"/acme/none/any", "", "has no module acme/none/any")
}

func TestADamagedCacheIsNotBelieved(t *testing.T) {
	r := newRig(t)
	source := r.PublishModule("acme/net/any", "1.0.0", r.Serve("/net.zip", files{"main.tf": "the content"}.Zip(t)))
	r.gives(source, "1.0.0", "the content")
	entries, _ := filepath.Glob(filepath.Join(r.cache, "*"))
	whole, err := os.ReadFile(entries[0])
	if err != nil {
		t.Fatal(err)
	}
	for _, damaged := range [][]byte{
		whole[:len(whole)/2],
		bytes.Replace(whole, []byte("the content"), []byte("the CONTENT"), 1),
		bytes.Replace(whole, []byte("main.tf"), []byte("main.tg"), 1),
	} {
		if err := os.WriteFile(entries[0], damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		r.gives(source, "1.0.0", "the content")
	}

	r.cache = filepath.Join(entries[0], "below a file")
	if r.gives(source, "1.0.0", "the content"); !strings.Contains(fmt.Sprint(r.said), "is not cached") {
		t.Errorf("said %v", r.said)
	}
}

func TestAbsolutePaths(t *testing.T) {
	r := newRig(t)
	dir := files{"net/main.tf": "net", "net/more.tf": "", "net/a.tfvars": ""}.Write(t, t.TempDir())
	r.holds(r.gives(dir+"//net", "", "net"), "net/main.tf net/more.tf")
	files{".terraformignore": "more.tf", "m.zip": string(files{"main.tf": "zip"}.Zip(t))}.Write(t, dir)
	r.refuses(dir+"//net", "", "hides net/more.tf")
	r.gives(dir+"/m.zip", "", "zip")
	r.refuses(dir+"/none", "", "does not exist")
}
