package modules

import (
	"cmp"
	"context"
	"encoding/base64"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
)

// Repository is a git repository that a controller follows. Whoever can commit to it must gain nothing of the
// controller's. So it is fetched, like the modules that it calls, with none of this process's settings or
// credentials, and never from this machine's disk.
type Repository struct {
	url     *url.URL
	fetcher *Fetcher
}

// OpenRepository checks a repository's URL, and makes no request. The token, if any, is sent only to that URL.
func OpenRepository(address, token string) (*Repository, error) {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" || strings.HasPrefix(u.Host, "-") || strings.Trim(u.Path, "/") == "":
		return nil, fetch.Invalidf("write the repository as https://HOST/PATH; a controller does not fetch over ssh, or from its own disk")
	case u.User != nil || strings.ContainsAny(address, "?#"):
		return nil, fetch.Invalidf("the repository's URL is shown, so it may have no user, password or query; give a token with --credential")
	case token != "" && u.Scheme == "http" && !isLoopback(u.Hostname()):
		return nil, fetch.Invalidf("a token is sent only over https, or to a loopback address")
	}
	// git and the HTTP client look for credentials under HOME.
	environ := []string{"HOME=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0", "GIT_ALLOW_PROTOCOL=https:" + u.Scheme}
	for _, name := range sharedVariables {
		if value, ok := os.LookupEnv(name); ok {
			environ = append(environ, name+"="+value)
		}
	}
	settings := [][2]string{{"http.lowSpeedLimit", "1"}, {"http.lowSpeedTime", strconv.Itoa(int(fetch.DefaultTimeout.Seconds()))}}
	if token != "" {
		// After a redirect, git would send the header to the new place. Forges take any user's name with a token.
		login := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + token))
		settings = append(settings,
			[2]string{"http." + u.String() + ".extraHeader", "Authorization: Basic " + login},
			[2]string{"http." + u.String() + ".followRedirects", "false"})
	}
	// Unlike arguments, the environment is hidden from the machine's other users.
	environ = append(environ, "GIT_CONFIG_COUNT="+strconv.Itoa(len(settings)))
	for i, setting := range settings {
		environ = append(environ, "GIT_CONFIG_KEY_"+strconv.Itoa(i)+"="+setting[0], "GIT_CONFIG_VALUE_"+strconv.Itoa(i)+"="+setting[1])
	}
	r := &Repository{url: u}
	r.fetcher = NewFetcher(&fetch.Client{Environ: environ, Transport: guardedTransport{r}}, "", func(string) {})
	r.fetcher.follows = r
	return r, nil
}

// sharedVariables is all that git gets of this process's environment: how to find programs, proxies and certificates.
var sharedVariables = []string{
	"PATH", "http_proxy", "https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR", "GIT_SSL_CAINFO",
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// Modules returns the Fetcher for the modules that one commit calls.
func (r *Repository) Modules() *Fetcher { return r.fetcher }

var errNotForCommits = fetch.Invalidf("a commit's modules come from its repository, a registry or an https URL; " +
	"a controller uses neither its own disk, nor ssh, S3 or plain http for them")

// mayReach reports whether a commit may name a URL.
func (r *Repository) mayReach(u *url.URL) bool {
	return u.Scheme == "https" && u.Host != "" || u.Scheme == r.url.Scheme && u.Host == r.url.Host
}

// mayCall reports whether a commit may call a module from an origin. What a page or a registry refers to is judged in its turn.
func (r *Repository) mayCall(o origin) bool {
	switch o := o.(type) {
	case registryOrigin, pageOrigin:
		return true
	case archiveOrigin:
		file, ok := o.file.(urlFile)
		return ok && r.mayReach(&file.url)
	case gitOrigin:
		u, err := url.Parse(o.repository)
		return err == nil && r.mayReach(u)
	}
	return false
}

// guardedTransport holds every request, and so every redirect, to mayReach.
type guardedTransport struct{ *Repository }

func (t guardedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if !t.mayReach(request.URL) {
		return nil, errNotForCommits
	}
	return fetch.DefaultTransport.RoundTrip(request)
}

func (r *Repository) git(ctx context.Context, dir string, args ...string) (string, error) {
	return r.fetcher.git(ctx, gitOrigin{shown: r.url.String()}, dir, args...)
}

// Head returns the commit at which a branch stands.
func (r *Repository) Head(ctx context.Context, branch string) (string, error) {
	ref := "refs/heads/" + branch
	listing, err := r.git(ctx, "/", "ls-remote", "--", r.url.String(), ref)
	for line := range strings.Lines(listing) {
		if commit, name, _ := strings.Cut(strings.TrimSpace(line), "\t"); name == ref {
			return commit, nil
		}
	}
	return "", cmp.Or(err, errors.NewNotFound(nil, r.url.String()+" has no branch "+strconv.Quote(branch)))
}

// Commit describes a commit. All but its ID is whatever its maker wrote.
type Commit struct {
	ID      string
	Author  Person
	Subject string
	// Authors holds those of the commits that led up to it, newest first and each once. Merges do not count.
	Authors []Person
}

// Person is the author of a commit.
type Person struct{ Name, Email string }

func (p Person) String() string { return p.Name + " <" + p.Email + ">" }

// historyDepth is how far back Commit.Authors goes at most.
const historyDepth = 50

// Wanted says what to check out.
type Wanted struct {
	Ref string // a full ref, or a commit
	// Since is the commit after which Commit.Authors begins. If it is empty, that covers only this commit.
	Since string
	// Merged asks for the files that merging Ref into Since would give, if there is a Since.
	Merged bool
}

// CheckOut puts the files of a commit into the empty folder dir. No link among them leads out of it.
func (r *Repository) CheckOut(ctx context.Context, w Wanted, dir string) (Commit, error) {
	depth := 1
	if w.Since != "" {
		depth = historyDepth
	}
	if _, err := r.git(ctx, dir, "init", "--quiet", "--template="); err != nil {
		return Commit{}, err
	}
	if err := r.fetch(ctx, dir, "--depth="+strconv.Itoa(depth), w.Ref); err != nil {
		return Commit{}, err
	}
	if _, err := r.git(ctx, dir, "checkout", "--quiet", "--force", "--detach", "FETCH_HEAD"); err != nil {
		return Commit{}, err
	}
	if w.Merged && w.Since != "" {
		if err := r.merge(ctx, dir, w.Ref, w.Since); err != nil {
			return Commit{}, err
		}
	}
	commit, err := r.describe(ctx, dir, w.Since)
	if err != nil {
		return Commit{}, err
	}
	if hasSubmodules(dir) {
		return commit, errSubmodules
	}
	if err := os.RemoveAll(filepath.Join(dir, ".git")); err != nil {
		return commit, errors.Trace(err)
	}
	return commit, fetch.CheckLinks(dir)
}

// fetch fetches refs or commits into dir. An option says how much of their history.
func (r *Repository) fetch(ctx context.Context, dir, history string, refs ...string) error {
	_, err := r.git(ctx, dir, append([]string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", history, "--", r.url.String()}, refs...)...)
	return err
}

// Leaving a submodule's folder empty could destroy what its files declare.
var errSubmodules = fetch.Invalidf("the repository has submodules, which a controller does not fetch; call them as git:: modules")

func hasSubmodules(dir string) bool {
	info, err := os.Lstat(filepath.Join(dir, ".gitmodules"))
	return err == nil && info.Size() > 0
}

// describe describes the commit that is checked out in dir.
func (r *Repository) describe(ctx context.Context, dir, since string) (Commit, error) {
	head, err := r.log(ctx, dir, "--max-count=1", "HEAD")
	if err != nil || len(head) == 0 {
		return Commit{}, cmp.Or(err, errors.New("git does not describe the commit"))
	}
	commit, earlier := head[0], head
	if since != "" {
		// If since was not fetched, as after a forced push, any of the commits that were may be new.
		if earlier, err = r.log(ctx, dir, "--no-merges", "--ignore-missing", "HEAD", "^"+since); err != nil {
			return Commit{}, err
		}
	}
	for _, c := range earlier {
		if !slices.Contains(commit.Authors, c.Author) {
			commit.Authors = append(commit.Authors, c.Author)
		}
	}
	return commit, nil
}

func (r *Repository) log(ctx context.Context, dir string, args ...string) (commits []Commit, _ error) {
	const longest = 200 // characters of a name, an address or a subject
	cut := func(text string) string {
		characters := []rune(text) // which also replaces what is not UTF-8
		return string(characters[:min(len(characters), longest)])
	}
	listing, err := r.git(ctx, dir, slices.Concat([]string{"log", "--format=%H%x00%an%x00%ae%x00%s"}, args, []string{"--"})...)
	for line := range strings.SplitSeq(listing, "\n") {
		if f := strings.SplitN(line, "\x00", 4); len(f) == 4 {
			commits = append(commits, Commit{ID: f[0], Author: Person{cut(f[1]), cut(f[2])}, Subject: cut(f[3])})
		}
	}
	return commits, err
}
