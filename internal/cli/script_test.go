package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reeve/reeve/internal/cli"
	"github.com/reeve/reeve/internal/daemon"
	"github.com/reeve/reeve/internal/testkit/testenv"
	"github.com/reeve/reeve/internal/testkit/testprovider"
	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

// The scripts run this test binary as reeve, so that it has the race detector too.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reeve": func() { os.Exit(cli.Main(os.Args)) }})
}

// timeout only turns a hang into a failure.
const timeout = 2 * time.Minute

// TestScripts runs testdata/*.txtar. Each has a data folder of its own, and its
// servers listen on free loopback ports. Beside testscript's commands they have:
//
//	start NAME ARG...   run reeve in the background, with both outputs in NAME.log
//	signal NAME SIGNAL  send it INT, TERM or KILL
//	ended NAME CODE     wait until it exits, with that code (-1 if a signal ended it)
//	await FILE REGEXP   wait until a file matches
//	ready               wait until /readyz answers 200
//	get PATH CODE       call the admin listener, with $BEARER; the answer is stdout
//	exits CODE ARG...   run reeve, which must exit with that code
//	until REGEXP ARG... run reeve again and again, until its stdout matches
//	capture NAME        set a variable to the last command's stdout
//	fault NAME on|off F switch a fault of the test provider, whose ledger is the folder "ledger"
//	changes LIST        that provider's creates, updates and deletes must be these
//	rundocs FILE        run the shell examples of a page in docs/, and check their answers
//	systemd FILE        listen on NOTIFY_SOCKET for later processes, and append what they say to FILE
//	opa DIR             start a real OPA server, named opa, on the policies in a folder; $OPA is its URL
//
// terminal_test.go has those that run reeve on a pseudo-terminal.
func TestScripts(t *testing.T) {
	tools, providers := filepath.Dir(testenv.Program(t, "postgres")), testenv.Providers(t)
	testProvider := testprovider.Install(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", env.Getenv("PATH")+string(os.PathListSeparator)+tools)
			env.Setenv("PROVIDERS", providers)
			env.Setenv("TESTPROVIDER", testProvider)
			env.Setenv("REEVE_DATA", filepath.Join(env.WorkDir, "data"))
			env.Setenv("REEVE_LISTEN", "127.0.0.1:0")
			env.Setenv("REEVE_ADMIN_LISTEN", "127.0.0.1:0")
			env.Setenv("GORACE", "atexit_sleep_ms=0 halt_on_error=1")
			s := &script{processes: map[string]*process{}, log: env.T().Log}
			env.Values[scriptKey{}] = s
			env.Defer(s.stop)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"start": command(2, start), "signal": command(2, send), "ended": command(2, ended), "await": command(2, await),
			"ready": command(0, ready), "get": command(2, get), "exits": command(2, exits), "capture": command(1, capture),
			"until": command(2, until), "fault": command(3, fault), "changes": command(1, changes),
			"rundocs": command(1, runDocs), "tty": command(4, startOnTerminal), "shows": command(2, shows), "hides": command(2, hides),
			"resize": command(3, resize), "press": command(2, press), "systemd": command(1, playSystemd), "opa": command(1, startOPA),
		},
	})
}

type scriptKey struct{}

type script struct {
	processes map[string]*process
	order     []*process
	log       func(...any)
}

type process struct {
	*exec.Cmd
	logFile string
	wait    func() error
	tty     *terminal // nil unless it has one
}

// stop ends what is left in good order, so that PostgreSQL is gone before its folder.
func (s *script) stop() {
	for i := len(s.order) - 1; i >= 0; i-- {
		p := s.order[i]
		_ = p.Process.Signal(syscall.SIGTERM)
		_ = p.wait()
		output, _ := os.ReadFile(p.logFile)
		s.log(fmt.Sprintf("%s:\n%s", filepath.Base(p.logFile), output))
	}
}

func command(needs int, run func(*testscript.TestScript, *script, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < needs {
			ts.Fatalf("this takes no !, and at least %d arguments", needs)
		}
		run(ts, ts.Value(scriptKey{}).(*script), args)
	}
}

func start(ts *testscript.TestScript, s *script, args []string) {
	startLogged(ts, s, args[0], exec.Command("reeve", args[1:]...))
}

func startLogged(ts *testscript.TestScript, s *script, name string, cmd *exec.Cmd) {
	p := &process{Cmd: cmd, logFile: ts.MkAbs(name + ".log")}
	output, err := os.Create(p.logFile)
	ts.Check(err)
	defer output.Close()
	p.Dir, p.Stdout, p.Stderr = ts.MkAbs("."), output, output
	launch(ts, s, name, p)
}

func launch(ts *testscript.TestScript, s *script, name string, p *process) {
	for _, name := range []string{
		"TERM", "NO_COLOR", "CI", "PATH", "HOME", "TMPDIR", "GORACE", "NOTIFY_SOCKET",
		"REEVE_DATA", "REEVE_LISTEN", "REEVE_ADMIN_LISTEN", "REEVE_TOKEN",
	} {
		p.Env = append(p.Env, name+"="+ts.Getenv(name))
	}
	// An agent with no folder of providers would go to the public registry.
	ts.Check(os.MkdirAll(ts.MkAbs("no-providers"), 0o700))
	p.Env = append(p.Env, "REEVE_PROVIDER_DIR="+ts.MkAbs("no-providers"))
	ts.Check(p.Start())
	p.wait = sync.OnceValue(func() error {
		defer time.AfterFunc(timeout, func() { _ = p.Process.Kill() }).Stop()
		return p.Wait()
	})
	s.processes[name], s.order = p, append(s.order, p)
}

func playSystemd(ts *testscript.TestScript, _ *script, args []string) {
	dir, err := os.MkdirTemp("", "notify") // the work folder's path is too long for a socket
	ts.Check(err)
	socket := filepath.Join(dir, "socket")
	conn, err := net.ListenPacket("unixgram", socket)
	ts.Check(err)
	heard, err := os.Create(ts.MkAbs(args[0]))
	ts.Check(err)
	var copying sync.WaitGroup
	copying.Go(func() { _, _ = io.Copy(heard, conn.(*net.UnixConn)) }) // until it is closed
	ts.Defer(func() {
		conn.Close()
		copying.Wait()
		ts.Check(errors.Join(heard.Close(), os.RemoveAll(dir)))
	})
	ts.Setenv("NOTIFY_SOCKET", socket)
}

func send(ts *testscript.TestScript, s *script, args []string) {
	signals := map[string]syscall.Signal{"INT": syscall.SIGINT, "TERM": syscall.SIGTERM, "KILL": syscall.SIGKILL}
	ts.Check(s.processes[args[0]].Process.Signal(signals[args[1]]))
}

func ended(ts *testscript.TestScript, s *script, args []string) {
	checkExit(ts, s.processes[args[0]].wait(), args[1])
}

func exits(ts *testscript.TestScript, _ *script, args []string) {
	checkExit(ts, ts.Exec("reeve", args[1:]...), args[0])
}

func checkExit(ts *testscript.TestScript, err error, want string) {
	code := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != want {
		ts.Fatalf("the exit code is %d, want %s", code, want)
	}
}

func capture(ts *testscript.TestScript, _ *script, args []string) {
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}

func fault(ts *testscript.TestScript, _ *script, args []string) {
	ts.Check(record.Folder(ts.MkAbs("ledger")).Switch(args[0], record.Fault(args[2]), args[1] == "on"))
}

func changes(ts *testscript.TestScript, _ *script, args []string) {
	calls, err := record.Folder(ts.MkAbs("ledger")).Calls()
	ts.Check(err)
	var made []string
	for _, call := range calls {
		if call.Op == record.Create || call.Op == record.Update || call.Op == record.Delete {
			made = append(made, fmt.Sprint(call.Op, " ", call.Name))
		}
	}
	if got := strings.Join(made, ", "); got != args[0] {
		ts.Fatalf("the changes are %q", got)
	}
}

func eventually(ts *testscript.TestScript, holds func() bool) {
	for deadline := time.Now().Add(timeout); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("this never came true")
		}
	}
}

func await(ts *testscript.TestScript, _ *script, args []string) {
	pattern := regexp.MustCompile("(?m)" + args[1])
	eventually(ts, func() bool {
		data, err := os.ReadFile(ts.MkAbs(args[0]))
		return err == nil && pattern.Match(data)
	})
}

func until(ts *testscript.TestScript, _ *script, args []string) {
	pattern := regexp.MustCompile("(?m)" + args[0])
	eventually(ts, func() bool { return ts.Exec("reeve", args[1:]...) == nil && pattern.MatchString(ts.ReadFile("stdout")) })
}

func ready(ts *testscript.TestScript, _ *script, _ []string) {
	eventually(ts, func() bool {
		code, _, err := call(ts, "/readyz")
		return err == nil && code == http.StatusOK
	})
}

func get(ts *testscript.TestScript, _ *script, args []string) {
	code, body, err := call(ts, args[0])
	ts.Check(err)
	var compact bytes.Buffer
	if json.Compact(&compact, body) == nil {
		body = compact.Bytes()
	}
	fmt.Fprintf(ts.Stdout(), "%s\n", body)
	if strconv.Itoa(code) != args[1] {
		ts.Fatalf("the status is %d, want %s", code, args[1])
	}
}

func call(ts *testscript.TestScript, path string) (int, []byte, error) {
	data, err := os.ReadFile(filepath.Join(ts.Getenv("REEVE_DATA"), "endpoints.json"))
	if err != nil {
		return 0, nil, err
	}
	var endpoints daemon.Endpoints
	ts.Check(json.Unmarshal(data, &endpoints))
	ts.Setenv("LISTEN", endpoints.Listen)
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+endpoints.AdminListen+path, nil)
	ts.Check(err)
	request.Close = true
	request.Header.Set("Authorization", "Bearer "+ts.Getenv("BEARER"))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return response.StatusCode, body, err
}
