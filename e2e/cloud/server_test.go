//go:build cloud

package cloud

import (
	"crypto/tls"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/spawn"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// timeout only turns a hang into a failure.
const timeout = 90 * time.Second

// server is a program that all tests share. The first test that needs it starts it. Its
// port is fixed, since nothing else lives in the namespace.
type server struct {
	program string // in .tools/bin
	args    []string
	env     []string
	files   func() (map[string]string, error) // what it needs in its working directory
	ready   request                           // succeeds once it can be used

	once  sync.Once
	err   error // why it did not start
	dir   string
	cmd   *exec.Cmd
	ended chan struct{}
}

func stopServers() {
	for _, s := range []*server{motoServer, vaultServer, kubeServer, etcdServer, opaServer} {
		s.stop()
	}
}

// need returns once the server is ready.
func (s *server) need(t testing.TB) {
	t.Helper()
	path := tool(t, "bin", s.program)
	s.once.Do(func() { s.err = errors.Annotatef(s.start(path), "starting %s", s.program) })
	check(t, s.err)
}

func (s *server) start(path string) (err error) {
	if s.dir, err = os.MkdirTemp("", s.program); err != nil {
		return err
	}
	if err := s.writeFiles(); err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(path, s.args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, log, log
	cmd.Env = slices.Concat(s.env, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.dir, "TMPDIR=" + s.dir})
	if err := spawn.Start(cmd); err != nil {
		return err
	}
	s.cmd, s.ended = cmd, make(chan struct{})
	go func() {
		defer close(s.ended)
		_ = cmd.Wait() // it is only ever killed, and its log says why if it ends sooner
	}()
	if err := s.awaitReady(); err != nil {
		printed, _ := os.ReadFile(log.Name())
		return errors.Errorf("%v; it printed:\n%s", err, printed)
	}
	return nil
}

func (s *server) writeFiles() error {
	if s.files == nil {
		return nil
	}
	files, err := s.files()
	if err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (s *server) awaitReady() error {
	for timeout := time.After(timeout); ; {
		code, body, err := s.ready.send()
		if err == nil && code < http.StatusMultipleChoices {
			return nil
		}
		select {
		case <-s.ended:
			return errors.Errorf("it ended with %s", s.cmd.ProcessState)
		case <-timeout:
			return errors.Errorf("it is not ready: %d %s (%v)", code, body, err)
		case <-time.After(200 * time.Millisecond):
		}
	}
}

// stop kills the server's process group. Nothing that it holds is worth saving.
func (s *server) stop() {
	if s.cmd != nil {
		_ = syscall.Kill(-s.cmd.Process.Pid, syscall.SIGKILL) // fails only if it is gone
		<-s.ended
	}
	os.RemoveAll(s.dir)
}

// tool returns the path of something in .tools.
func tool(t testing.TB, parts ...string) string {
	t.Helper()
	path := filepath.Join(testenv.Root(), ".tools", filepath.Join(parts...))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v; `make test-cloud` installs it", err)
	}
	return path
}

// request is a call that a test makes to a server itself.
type request struct {
	method, url string
	header      map[string]string
	body        string
}

// client takes any certificate, since kube-apiserver signs its own.
var client = &http.Client{Timeout: timeout, Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}

func (r request) send() (code int, body string, err error) {
	out, err := http.NewRequest(r.method, r.url, strings.NewReader(r.body))
	if err != nil {
		return 0, "", err
	}
	for name, value := range r.header {
		out.Header.Set(name, value)
	}
	response, err := client.Do(out)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return response.StatusCode, string(answer), err
}

// must returns the answer's body, and fails the test if the server refuses.
func (r request) must(t testing.TB) string {
	t.Helper()
	code, body, err := r.send()
	if err != nil || code >= http.StatusMultipleChoices {
		t.Fatalf("%s %s %s: %d %s (%v)", r.method, r.url, r.body, code, body, err)
	}
	return body
}

// found reports whether the server has what is asked for.
func (r request) found(t testing.TB) bool {
	t.Helper()
	code, body, err := r.send()
	if err != nil || code != http.StatusOK && code != http.StatusNotFound {
		t.Fatalf("%s %s: %d %s (%v)", r.method, r.url, code, body, err)
	}
	return code == http.StatusOK
}
