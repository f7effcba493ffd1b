package rig

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/gofrs/flock"
)

// Server is a controller or an agent that can be started again. Its Process is the latest run.
type Server struct {
	*Process
	args  []string
	ready func(*Process)
}

// Dev starts `reeve dev` with more arguments, and waits until it is ready.
func (r *Rig) Dev(args ...string) *Server {
	r.t.Helper()
	return r.controller(append([]string{"dev"}, args...))
}

// Controller starts `reeve controller` with more arguments, and waits until it is ready.
func (r *Rig) Controller(args ...string) *Server {
	r.t.Helper()
	return r.controller(append([]string{"controller"}, args...))
}

func (r *Rig) controller(args []string) *Server {
	r.t.Helper()
	r.t.Cleanup(r.awaitDatabaseEnd)
	return r.serve(args, func(p *Process) {
		r.t.Helper()
		p.await("is ready", r.Ready)
	})
}

// Agent joins a new `reeve agent run`, with more arguments and a data folder of its
// own, and waits until it has a link. A second one of the same name stands by.
func (r *Rig) Agent(name string, args ...string) *Server {
	r.t.Helper()
	r.agents++
	data := fmt.Sprintf("agent%d-%s", r.agents, name)
	// A file keeps the token out of the command line, which a failure shows.
	r.Write(data+".token", r.Run("agent", "token", name))
	return r.serve(append([]string{"agent", "run", "--data", data, "--token-file", data + ".token"}, args...), func(p *Process) {
		r.t.Helper()
		p.AwaitLog("connected to")
		p.await("is listed as connected", func() bool { return r.Connected(name) })
	})
}

func (r *Rig) serve(args []string, ready func(*Process)) *Server {
	r.t.Helper()
	s := &Server{Process: r.Start(args...), args: args, ready: ready}
	ready(s.Process)
	return s
}

// Restart starts a server that has ended, on the same data, and waits as at first.
func (s *Server) Restart() {
	s.rig.t.Helper()
	s.Process = s.rig.Start(s.args...)
	s.ready(s.Process)
}

// Token returns the admin's token, which commands find by themselves.
func (r *Rig) Token() string {
	r.t.Helper()
	return strings.TrimSpace(r.Read("data/admin.token"))
}

// Ready reports whether /readyz answers 200.
func (r *Rig) Ready() bool {
	code, _, err := r.call("data", "/readyz", "", "")
	return err == nil && code == http.StatusOK
}

// HTTP calls the admin listener: a GET, or a POST if there is a JSON body. The token may be empty.
func (r *Rig) HTTP(path, token, body string) (code int, answer string) {
	r.t.Helper()
	code, answer, err := r.call("data", path, token, body)
	r.check(err)
	return code, answer
}

// adminAddress returns that of the admin listener of the controller with a data folder.
func (r *Rig) adminAddress(folder string) (string, error) {
	var endpoints struct {
		Admin string `json:"admin_listen"`
	}
	data, err := os.ReadFile(r.Path(folder + "/endpoints.json"))
	if err == nil {
		err = json.Unmarshal(data, &endpoints)
	}
	return endpoints.Admin, err
}

func (r *Rig) call(folder, path, token, body string) (int, string, error) {
	address, err := r.adminAddress(folder)
	if err != nil {
		return 0, "", err
	}
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequest(method, "http://"+address+path, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	request.Close = true
	request.Header.Set("Content-Type", "application/json")
	if strings.HasPrefix(body, "\x1f\x8b") {
		request.Header.Set("Content-Encoding", "gzip")
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := (&http.Client{Timeout: timeout}).Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return response.StatusCode, string(answer), err
}

// KillDatabase is kill -9 of the private PostgreSQL server in a folder, which for
// the controller's own is "data/postgres".
func (r *Rig) KillDatabase(dir string) {
	r.t.Helper()
	line, _, _ := strings.Cut(r.Read(dir+"/data/postmaster.pid"), "\n")
	pid, err := strconv.Atoi(line)
	if err != nil || pid <= 1 {
		r.t.Fatalf("postmaster.pid starts with %q", line)
	}
	r.check(syscall.Kill(pid, syscall.SIGKILL))
}

// awaitDatabaseEnd waits for the private server of a controller that was killed,
// which shuts down by itself. Each of its processes holds the lock.
func (r *Rig) awaitDatabaseEnd() {
	const name = "data/postgres/server.lock"
	if !r.Exists(name) {
		return
	}
	lock := flock.New(r.Path(name))
	defer lock.Close()
	r.Eventually("PostgreSQL has ended", func() bool {
		locked, err := lock.TryLock()
		r.check(err)
		return locked
	})
}
