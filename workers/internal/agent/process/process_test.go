package process

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/juju/errors"
	"go.uber.org/goleak"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
)

const agentVariable = "PROCESS_TEST_AGENT"

func TestMain(m *testing.M) {
	if dir := os.Getenv(agentVariable); dir != "" {
		s, _, err := boot(dir, func(model.ResourceID) {})
		if err != nil {
			panic(err)
		}
		s.Deliver(model.ControllerMessage{Role: &model.Role{Primary: true}})
		_, _ = io.Copy(io.Discard, os.Stdin) // until the test kills it
		return
	}
	goleak.VerifyTestMain(m)
}

func boot(dir string, recheck func(model.ResourceID)) (*Supervisor, *actors.Tree, error) {
	keys, err := seal.EnsureKeyFile(filepath.Join(dir, "key"))
	if err != nil {
		return nil, nil, err
	}
	s, err := Open(dir, keys[0], zap.NewNop())
	if err != nil {
		return nil, nil, err
	}
	tree, err := actors.NewTree(actors.Config{Backoff: actors.Backoff{Min: 10 * time.Millisecond}})
	if err == nil {
		s.Resume(tree.Root(), recheck)
	}
	return s, tree, err
}

// rig is one host_process, whose every start writes its process id to a FIFO.
type rig struct {
	*testing.T
	*handlertest.Resource
	dir        string
	supervisor *Supervisor
	tree       *actors.Tree
	starts     *bufio.Reader
	rechecks   chan struct{}
}

// server has a grandchild, and holds the FIFO named alive open if there is one.
const server = `command = "if [ -p alive ]; then exec 9>alive; fi; sleep 3600 & echo $$ >starts; echo up >up; echo serving; wait", ready = "rm up"`

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{T: t, dir: t.TempDir(), rechecks: make(chan struct{}, 1), Resource: handlertest.New(t, nil, "host_process")}
	r.Task.Resource, r.Task.Address = "id", "host_process.a"
	r.must(syscall.Mkfifo(filepath.Join(r.dir, "starts"), 0o600))
	starts, err := os.OpenFile(filepath.Join(r.dir, "starts"), os.O_RDWR, 0)
	r.must(err)
	r.starts = bufio.NewReader(starts)
	r.boot()
	t.Cleanup(func() { r.shutDown(); starts.Close() })
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) boot() {
	r.bootAlone()
	r.tell(model.Role{Primary: true})
}

func (r *rig) tell(role model.Role) { r.supervisor.Deliver(model.ControllerMessage{Role: &role}) }

// bootAlone is boot with no word from a controller.
func (r *rig) bootAlone() {
	var err error
	r.supervisor, r.tree, err = boot(r.dir, func(model.ResourceID) {
		select {
		case r.rechecks <- struct{}{}:
		default:
		}
	})
	r.must(err)
	r.Handler = host.New(r.dir, r.supervisor, nil)
}

func (r *rig) shutDown() {
	r.must(catacomb.Stop(r.tree))
	r.supervisor.Close()
}

func (r *rig) started() int {
	line, err := r.starts.ReadString('\n')
	r.must(err)
	pid, err := strconv.Atoi(strings.TrimSpace(line))
	r.must(err)
	return pid
}

func (r *rig) wantAlive(pid int, want bool) {
	r.Helper()
	if alive := syscall.Kill(pid, 0) == nil; alive != want {
		r.Fatalf("process %d: alive is %t", pid, alive)
	}
}

// awaitNode waits until the tree has that node and no other.
func (r *rig) awaitNode(path string) actors.Status {
	for {
		if report := r.tree.Report(); len(report) == 1 && report[0].Path == path && report[0].State == actors.Running {
			return report[0]
		}
		time.Sleep(time.Millisecond)
	}
}

func TestLifecycle(t *testing.T) {
	r := newRig(t)
	r.Plan(server).Did(model.Unchanged).Leaves(nil)
	r.Deploy(server).Did(model.Created)
	first := r.started()
	r.Plan(server).Same()
	r.Deploy(server + `, ready_timeout = "1m"`).Did(model.Unchanged)
	r.wantAlive(first, true)

	r.Deploy(server + `, environment = {A = "1"}`).Did(model.Updated)
	second := r.started()
	r.wantAlive(first, false)
	r.Task.Triggered = true
	r.Deploy(server + `, environment = {A = "1"}`).Did(model.Updated)
	third := r.started()
	r.wantAlive(second, false)

	r.Deploy(`command = ["no-such-program"]`).Is(model.Errored, model.Unchanged).Shows("no such program")
	r.wantAlive(third, true)
	r.Destroy().Did(model.Destroyed)
	r.wantAlive(third, false)
	if left, _ := filepath.Glob(filepath.Join(r.dir, "processes", "*.json")); len(left) > 0 {
		t.Fatalf("%s is left", left)
	}
}

func TestRestartsAfterItsOwnDeathAndTheAgents(t *testing.T) {
	r := newRig(t)
	r.Deploy(server).Did(model.Created)
	r.must(syscall.Kill(r.started(), syscall.SIGKILL))
	second := r.started()
	if status := r.awaitNode("process/host_process.a"); status.Restarts != 1 || !strings.Contains(status.LastError, "signal: killed") {
		t.Fatalf("%+v", status)
	}
	r.shutDown()
	r.wantAlive(second, false)
	r.boot()
	r.Plan(server).Same()
	r.wantAlive(r.started(), true)
}

func TestRenameKeepsTheProcess(t *testing.T) {
	r := newRig(t)
	r.Deploy(server).Did(model.Created)
	pid := r.started()
	r.awaitNode("process/host_process.a")
	r.Task.Address = "host_process.b"
	r.supervisor.Deliver(model.ControllerMessage{Watches: &model.Watches{Set: []model.Watch{{Task: r.Task}}}})
	r.awaitNode("process/host_process.b")
	r.Deploy(server).Did(model.Unchanged)
	r.wantAlive(pid, true)
	r.shutDown()
	r.boot()
	r.awaitNode("process/host_process.b")
}

func TestNotReady(t *testing.T) {
	r := newRig(t)
	r.Deploy(`command = "echo bad password $P >&2; exit 3", ready = ["false"], environment = {P = sensitive("hunter2")}`).
		Is(model.Errored, model.Unchanged).Leaves(nil).Shows("exit status 3 before it was ready", "last output: bad password").Hides("hunter2")
	r.Deploy(`command = ["sleep", "3600"], ready = ["false"], ready_timeout = "100ms"`).
		Is(model.Errored, model.Unchanged).Leaves(nil).Shows("ready did not pass within 100ms")
	if len(r.supervisor.entries) > 0 {
		t.Fatal("a failed create is still supervised")
	}

	r.Deploy(server).Did(model.Created)
	r.Deploy(`command = "exit 1", ready = ["false"]`).Is(model.Errored, model.Unchanged)
	r.Plan(server).Shows("running: false -> true")
	r.Deploy(server).Did(model.Updated)
	r.Plan(server).Same()
}

func TestDeposedObjectLeavesItsSuccessor(t *testing.T) {
	r := newRig(t)
	deposed := r.Deploy(server).Did(model.Created).State
	first := r.started()
	r.Task.Prior = nil
	r.Deploy(server).Did(model.Created)
	r.wantAlive(first, false)
	r.Task.Prior = deposed
	r.Destroy().Did(model.Destroyed)
	r.wantAlive(r.started(), true)
}

func TestKilledAgentTakesTheGroupAlong(t *testing.T) {
	r := newRig(t)
	r.Deploy(server).Did(model.Created)
	r.started()
	r.shutDown()

	fifo := filepath.Join(r.dir, "alive")
	r.must(syscall.Mkfifo(fifo, 0o600))
	agent := exec.Command(os.Args[0])
	agent.Env = append(os.Environ(), agentVariable+"="+r.dir)
	_, err := agent.StdinPipe()
	r.must(err)
	r.must(agent.Start())
	alive, err := os.Open(fifo)
	r.must(err)
	defer alive.Close()
	r.started()
	r.must(os.Remove(fifo))
	if _, err := r.supervisor.store.tryLock("id"); err == nil {
		t.Fatal("a second copy could start")
	}
	r.must(agent.Process.Kill())
	_ = agent.Wait()

	r.boot()
	r.wantAlive(r.started(), true)
	_, err = io.ReadAll(alive) // ends when the grandchild has
	r.must(err)
}

func TestNoStartWhileACopyHoldsTheLock(t *testing.T) {
	r := newRig(t)
	lock, err := r.supervisor.store.lock(t.Context(), "id")
	r.must(err)
	defer lock.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := startChild(ctx, command.Process{Resource: "id", Words: []string{"true"}}, r.supervisor.store); err == nil {
		t.Fatal("it started")
	}
}

func TestStopLetsAGrandchildFinish(t *testing.T) {
	r := newRig(t)
	r.Deploy(`command = "(trap 'sleep 0.1; touch finished; exit' TERM; sleep 3600 & touch up; wait) & wait", ready = "rm up"`).Did(model.Created)
	r.Destroy().Did(model.Destroyed)
	_, err := os.Stat(filepath.Join(r.dir, "finished"))
	r.must(err)
}

func TestLogIsBounded(t *testing.T) {
	o := &output{files: store{dir: t.TempDir()}, id: "id"}
	for i := range 3 * maxLogBytes / 1000 {
		fmt.Fprintf(o, "%999d\n", i)
	}
	fmt.Fprint(o, "last\nhalf")
	if tail := o.Tail(); len(tail) != 3 || tail[2] != "last" {
		t.Errorf("the tail is %q", tail)
	}
	o.close()
	files, _ := filepath.Glob(o.LogFile() + "*")
	for _, file := range files {
		if info, err := os.Stat(file); err != nil || info.Size() > maxLogBytes || len(files) != 2 {
			t.Errorf("%s of %s is too long (%v)", file, files, err)
		}
	}
}

func TestStopsOnlyWhenAnotherIsPrimary(t *testing.T) {
	r := newRig(t)
	r.Deploy(server).Did(model.Created)
	first := r.started()
	r.tell(model.Role{})
	r.Plan(server).Same()

	// A promotion on the heels of a demotion neither saves the old copy nor harms the new one.
	r.tell(model.Role{Superseded: true})
	r.tell(model.Role{Primary: true})
	r.Deploy(server).Did(model.Updated)
	second := r.started()
	r.supervisor.background.Wait()
	r.wantAlive(first, false)
	r.wantAlive(second, true)

	r.tell(model.Role{Superseded: true})
	r.supervisor.background.Wait()
	r.wantAlive(second, false)
	r.tell(model.Role{})
	r.Deploy(server).Shows(errSuperseded.Error())
	r.shutDown()
	r.boot()
	if report := r.tree.Report(); len(report) > 0 {
		t.Fatalf("it started with the agent: %+v", report)
	}
	r.Deploy(server).Did(model.Updated)
	r.wantAlive(r.started(), true)
}

func TestANewerAgentsRecordIsRefused(t *testing.T) {
	files := storeIn(t.TempDir(), nil)
	if err := cmp.Or(os.Mkdir(files.dir, 0o700), os.WriteFile(files.path("id", recordSuffix), []byte(`{"version":3,"sealed":[]}`), 0o600)); err != nil {
		t.Fatal(err)
	}
	if _, err := files.load(zap.NewNop()); !errors.Is(err, errors.NotSupported) || !strings.Contains(err.Error(), "id.json has format 3") {
		t.Error(err)
	}
}

// wantEnded takes a zombie for ended, since a stray's parent is not the agent.
func (r *rig) wantEnded(pid int) {
	r.Helper()
	if _, err := os.Readlink(fmt.Sprintf("/proc/%d/fd/3", pid)); err == nil {
		r.Fatalf("process %d still runs", pid)
	}
}

func TestAStrayIsEndedAndTheProcessRestarts(t *testing.T) {
	r := newRig(t)
	r.Deploy(`command = "echo $$ >starts; setsid sh -c 'trap \"\" TERM; echo $$ >starts; exec sleep 100' >/dev/null 2>&1 & exec sleep 100"`).Did(model.Created)
	first, stray := r.started(), r.started()
	bystander := exec.Command("sleep", "100")
	lock, err := os.Open(r.supervisor.store.path("id", lockSuffix))
	r.must(err)
	bystander.Stdin = lock
	r.must(cmp.Or(bystander.Start(), lock.Close()))

	r.must(syscall.Kill(first, syscall.SIGKILL))
	r.wantAlive(r.started(), true)
	r.wantEnded(stray)
	stray = r.started()
	r.Destroy().Did(model.Destroyed)
	r.wantEnded(stray)

	r.must(bystander.Process.Signal(syscall.SIGUSR1))
	if err := bystander.Wait(); !strings.Contains(err.Error(), "user defined signal") {
		t.Fatalf("a process that only had the file open ended with %v", err)
	}
}

func TestAProcessThatDoesNotStayUpIsDrift(t *testing.T) {
	r := newRig(t)
	r.Deploy(server).Did(model.Created)
	for range downAfter {
		r.must(syscall.Kill(r.started(), syscall.SIGKILL))
	}
	<-r.rechecks
	r.started()
	r.Plan(server).Shows("running: false -> true")
	r.Deploy(server).Did(model.Updated)
	r.Plan(server).Same()
}

// wantSealed checks that no file shows a text, and that the sealed output is as given.
func (r *rig) wantSealed(secret, output string) {
	r.Helper()
	files := r.supervisor.store
	names, _ := filepath.Glob(filepath.Join(files.dir, "*"))
	for _, name := range names {
		if content, _ := os.ReadFile(name); strings.Contains(string(content), secret) {
			r.Fatalf("%s holds %s", name, content)
		}
	}
	sealed, err := os.Open(files.path("id", sealedLogSuffix))
	r.must(err)
	defer sealed.Close()
	var opened strings.Builder
	if r.must(files.key.OpenStream(&opened, sealed)); opened.String() != output {
		r.Fatalf("the output is %q, want %q", opened.String(), output)
	}
}

func TestNoSecretIsLeftReadable(t *testing.T) {
	r := newRig(t)
	const talker = `command = "echo $P; echo $$ >starts; echo >up; exec sleep 3600", ready = "rm up", `
	r.Deploy(talker + `environment = {P = "hunter2"}`).Did(model.Created)
	pid := r.started()
	r.Deploy(talker + `environment = {P = sensitive("hunter2")}`).Did(model.Unchanged)
	r.wantAlive(pid, true)
	r.shutDown()
	r.wantSealed("hunter2", "hunter2\n")
	r.boot()
	r.started()
	r.shutDown()
	r.wantSealed("hunter2", "hunter2\nhunter2\n")
	r.boot()
}

func TestWhatTheFirstReleaseKeptIsSealed(t *testing.T) {
	r := newRig(t)
	r.shutDown()
	files := r.supervisor.store
	r.must(os.Mkdir(files.dir, 0o700))
	r.must(os.WriteFile(files.path("id", logSuffix), []byte("hunter2\n"), 0o600))
	r.must(os.WriteFile(files.path("id", recordSuffix), fmt.Appendf(nil, `{"version":1,"resource":"id","address":"host_process.a","object":"o",
		"words":["/bin/sh","-c","echo $$ >starts; exec sleep 3600"],"env":["P=hunter2"],"dir":%q,"sensitive":true}`, r.dir), 0o600))
	r.boot()
	r.wantAlive(r.started(), true)
	r.wantSealed("hunter2", "hunter2\n")
}

func TestARecordedProcessWaitsForTheControllersWord(t *testing.T) {
	for name, messages := range map[string][]model.ControllerMessage{
		"superseded": {{Role: &model.Role{}}, {Role: &model.Role{Superseded: true}}},
		"destroyed":  {{Destroyed: []model.ResourceID{"id"}}, {Role: &model.Role{Primary: true}}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.Deploy(server).Did(model.Created)
			r.started()
			r.shutDown()
			r.bootAlone()
			e := r.supervisor.entries["id"]
			select {
			case <-e.tried:
				t.Fatal("it started unasked")
			case <-time.After(100 * time.Millisecond):
			}
			for _, message := range messages {
				r.supervisor.Deliver(message)
			}
			r.supervisor.background.Wait()
			r.must(os.WriteFile(filepath.Join(r.dir, "starts"), []byte("0\n"), 0o600))
			if left, _ := filepath.Glob(filepath.Join(r.dir, "processes", "*.json")); r.started() != 0 || len(left) > 0 {
				t.Fatalf("it has started, or %s is left", left)
			}
		})
	}
}

func TestARecordedProcessStartsWithNoController(t *testing.T) {
	r := newRig(t)
	r.Deploy(server).Did(model.Created)
	r.started()
	r.shutDown()
	r.bootAlone()
	r.wantAlive(r.started(), true)
}
