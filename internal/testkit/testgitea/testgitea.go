// Package testgitea runs a real Gitea on loopback for one test, and acts there as its users would.
package testgitea

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/system/spawn"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

const (
	// Owner is the user who owns the repository, and administers the site.
	Owner = "acme"
	// Repository is the path of the one repository below the API's root. It is public, and has the branch main.
	Repository = "/repos/acme/infra"

	password = "a-password-for-tests"
	// timeout only turns a hang into a failure.
	timeout = 2 * time.Minute
)

const settings = `
RUN_USER = %s
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
PROTOCOL = http+unix
HTTP_ADDR = %s
ROOT_URL = %s/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$2$50
[api]
DEFAULT_PAGING_NUM = 2
[webhook]
ALLOWED_HOST_LIST = loopback
[indexer]
ISSUE_INDEXER_TYPE = db
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`

// Gitea is a running Gitea. Its lists have two items a page.
type Gitea struct {
	t        testing.TB
	URL      string
	answered atomic.Pointer[func(*http.Request)]
}

// Fields is the body of a request.
type Fields map[string]any

// Start returns a Gitea that ends with the test.
func Start(t testing.TB) *Gitea {
	t.Helper()
	g, program := &Gitea{t: t}, testenv.Program(t, "gitea")
	dir, err := os.MkdirTemp("", "gitea") // the path of t.TempDir may be too long for a socket
	g.check(err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	self, err := user.Current()
	g.check(err)
	config, socket := filepath.Join(dir, "app.ini"), filepath.Join(dir, "socket")
	g.serve(socket)
	g.check(os.WriteFile(config, fmt.Appendf(nil, settings, self.Username, socket, g.URL), 0o600))
	log, err := os.Create(filepath.Join(dir, "printed"))
	g.check(err)
	defer log.Close()
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command(program, append([]string{"--work-path", dir, "--config", config}, args...)...)
		cmd.Env, cmd.Stdout, cmd.Stderr = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "USER=" + self.Username}, log, log
		return cmd
	}
	var web *exec.Cmd
	t.Cleanup(func() {
		if web != nil {
			_ = syscall.Kill(-web.Process.Pid, syscall.SIGKILL) // fails only if it is gone
			_ = web.Wait()
		}
		if printed, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("Gitea printed:\n%s", printed)
		}
	})
	g.check(command("migrate").Run())
	g.check(command("admin", "user", "create", "--admin", "--username", Owner, "--password", password, "--email", "acme@example.com").Run())
	cmd := command("web")
	g.check(spawn.Start(cmd))
	web = cmd
	g.until(http.StatusBadGateway, "GET", "/version", nil)
	g.Call(Owner, "POST", "/user/repos", Fields{"name": "infra", "auto_init": true, "default_branch": "main"}, nil)
	return g
}

// serve puts a proxy in front of Gitea's socket. So nobody has to guess a free port, and a test can come between.
func (g *Gitea) serve(socket string) {
	server := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", r.In.Host },
		Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		}},
		ModifyResponse: func(r *http.Response) error {
			if answered := g.answered.Load(); answered != nil {
				(*answered)(r.Request)
			}
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, err.Error(), http.StatusBadGateway)
		},
	})
	g.t.Cleanup(server.Close)
	g.URL = server.URL
}

// OnAnswer has a function called for each request that Gitea has carried out, before its sender learns so.
func (g *Gitea) OnAnswer(answered func(*http.Request)) { g.answered.Store(&answered) }

func (g *Gitea) check(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatalf("Gitea: %v", err)
	}
}

// CloneURL is the repository's address.
func (g *Gitea) CloneURL() string { return g.URL + "/acme/infra.git" }

func (g *Gitea) send(as, method, path string, body Fields) (int, []byte) {
	g.t.Helper()
	var encoded bytes.Buffer
	if body != nil {
		g.check(json.NewEncoder(&encoded).Encode(body))
	}
	request, err := http.NewRequest(method, g.URL+"/api/v1"+path, &encoded)
	g.check(err)
	request.SetBasicAuth(as, password)
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: timeout}).Do(request)
	g.check(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	g.check(err)
	return response.StatusCode, answer
}

// Call calls the API as a user, and decodes the answer unless into is nil. A refusal fails the test.
func (g *Gitea) Call(as, method, path string, body Fields, into any) {
	g.t.Helper()
	code, answer := g.send(as, method, path, body)
	if code >= http.StatusMultipleChoices {
		g.t.Fatalf("Gitea answered %s %s with %d %s", method, path, code, answer)
	}
	if into != nil {
		g.check(json.Unmarshal(answer, into))
	}
}

// AddUser adds a user with a permission in the repository: read, write, admin, or "" for an outsider.
func (g *Gitea) AddUser(name, permission string) {
	g.t.Helper()
	g.Call(Owner, "POST", "/admin/users", Fields{"username": name, "password": password, "email": name + "@example.com", "must_change_password": false}, nil)
	if permission != "" {
		g.Call(Owner, "PUT", Repository+"/collaborators/"+name, Fields{"permission": permission}, nil)
	}
}

// Token returns a token of a user's, with the scopes that the manual names.
func (g *Gitea) Token(name string) string {
	g.t.Helper()
	var token struct{ SHA1 string }
	g.Call(name, "POST", "/users/"+name+"/tokens", Fields{"name": "reeve", "scopes": []string{"write:repository", "write:issue", "read:user"}}, &token)
	return token.SHA1
}

// Commit writes one file on a branch of a repository, and returns the commit's id. A new branch starts from main.
func (g *Gitea) Commit(as, repository, branch, file, content string) string {
	g.t.Helper()
	method, from := "POST", branch
	body := Fields{"content": base64.StdEncoding.EncodeToString([]byte(content)), "message": "Write " + file}
	if code, _ := g.send(as, "GET", repository+"/git/refs/heads/"+branch, nil); code == http.StatusNotFound {
		from, body["new_branch"] = "main", branch
	}
	if code, answer := g.send(as, "GET", repository+"/contents/"+file+"?ref="+from, nil); code == http.StatusOK {
		var old struct{ SHA string }
		g.check(json.Unmarshal(answer, &old))
		method, body["sha"] = "PUT", old.SHA
	}
	body["branch"] = from
	var written struct{ Commit struct{ SHA string } }
	g.Call(as, method, repository+"/contents/"+file, body, &written)
	return written.Commit.SHA
}

// Fork returns the path of a user's new fork.
func (g *Gitea) Fork(as string) string {
	g.t.Helper()
	g.Call(as, "POST", Repository+"/forks", Fields{}, nil)
	return "/repos/" + as + "/infra"
}

// OpenPull asks for a branch to be merged into main, and returns the pull request's number. A fork's branch is USER:BRANCH.
func (g *Gitea) OpenPull(as, branch, title string) int {
	g.t.Helper()
	var pull struct{ Number int }
	g.Call(as, "POST", Repository+"/pulls", Fields{"head": branch, "base": "main", "title": title}, &pull)
	return pull.Number
}

// Merge merges a pull request in a style, such as merge or squash. It waits until Gitea has checked that it can.
func (g *Gitea) Merge(number int, style string) {
	g.t.Helper()
	g.until(http.StatusMethodNotAllowed, "POST", fmt.Sprintf("%s/pulls/%d/merge", Repository, number), Fields{"Do": style})
}

// until repeats a call of the owner's until it succeeds, for as long as its answer has the code that means "not yet".
func (g *Gitea) until(notYet int, method, path string, body Fields) {
	g.t.Helper()
	for deadline := time.Now().Add(timeout); ; time.Sleep(100 * time.Millisecond) {
		code, answer := g.send(Owner, method, path, body)
		if code == http.StatusOK {
			return
		} else if code != notYet || time.Now().After(deadline) {
			g.t.Fatalf("Gitea answered %s %s with %d %s", method, path, code, answer)
		}
	}
}

// Comments returns the texts of a pull request's comments, oldest first.
func (g *Gitea) Comments(number int) (texts []string) {
	g.t.Helper()
	var comments []struct{ Body string }
	g.Call(Owner, "GET", fmt.Sprintf("%s/issues/%d/comments", Repository, number), nil, &comments)
	for _, comment := range comments {
		texts = append(texts, comment.Body)
	}
	return texts
}

// Status returns a commit's latest status of a name as "STATE: DESCRIPTION", or "".
func (g *Gitea) Status(commit, name string) string {
	g.t.Helper()
	var combined struct {
		Statuses []struct{ Context, Status, Description string }
	}
	g.Call(Owner, "GET", Repository+"/commits/"+commit+"/status?limit=50", nil, &combined)
	for _, status := range combined.Statuses {
		if status.Context == name {
			return status.Status + ": " + status.Description
		}
	}
	return ""
}

// HTML returns Markdown as Gitea would show it in a comment.
func (g *Gitea) HTML(markdown string) string {
	g.t.Helper()
	code, answer := g.send(Owner, "POST", Repository+"/markdown", Fields{"Text": markdown, "Mode": "comment"})
	if code != http.StatusOK {
		g.t.Fatalf("Gitea answered the Markdown with %d %s", code, answer)
	}
	return string(answer)
}
