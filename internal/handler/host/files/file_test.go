package files_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
)

// newFile returns a resource, its path, and the start of its configuration.
func newFile(t *testing.T) (*handlertest.Resource, string, string) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	return handlertest.New(t, hosttest.NewHandler(t, dir), "host_file"), path, fmt.Sprintf("path = %q, ", path)
}

func statOf(t *testing.T, path string) (stat syscall.Stat_t) {
	t.Helper()
	hosttest.Must(t, syscall.Lstat(path, &stat))
	return stat
}

func hasMode(t *testing.T, path string, want int) {
	t.Helper()
	if mode := int(statOf(t, path).Mode & 0o7777); mode != want {
		t.Fatalf("%s has mode %04o, want %04o", path, mode, want)
	}
}

// beside checks the names in the folder of a path.
func beside(t *testing.T, path string, want ...string) {
	t.Helper()
	names, err := fs.Glob(os.DirFS(filepath.Dir(path)), "*")
	if err != nil || fmt.Sprint(names) != fmt.Sprint(want) {
		t.Fatalf("the folder holds %q, want %q; %v", names, want, err)
	}
}

func TestFileLifecycle(t *testing.T) {
	f, parent, _ := newFile(t)
	path := filepath.Join(parent, "a", "file")
	at := fmt.Sprintf("path = %q, ", path)
	f.Plan(at + `content = "1"`).Did(model.Unchanged).Leaves(nil)
	beside(t, parent)
	f.Deploy(at + `content = "1"`).Did(model.Created).Shows("6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b")
	hasMode(t, path, 0o644)
	hasMode(t, parent, 0o755)
	f.Deploy(at + `content = "1"`).Did(model.Unchanged)
	f.Deploy(at + `content_base64 = "MQ==", mode = 644, validate = "false"`).Did(model.Unchanged)
	f.Deploy(at + `content_base64 = "AP8="`).Did(model.Updated)
	hosttest.Holds(t, path, "\x00\xff")
	f.Plan(at + `content = unknown`).Did(model.Unchanged).Shows("(known after apply)")
	f.Plan(`path = unknown, content = ""`).Is(model.MustReplace, model.Unchanged)

	moved := fmt.Sprintf(`path = "%s2", content = ""`, path)
	f.Deploy(moved).Is(model.MustReplace, model.Unchanged)
	f.Task.MayReplace, f.Task.Triggered = true, true
	f.Deploy(fmt.Sprintf(`path = %q, content = ""`, parent)).Is(model.Errored, model.Unchanged)
	f.Deploy(moved).Did(model.Replaced)
	f.Deploy(moved).Did(model.Unchanged)
	beside(t, path, "file2")
	f.Destroy().Did(model.Destroyed)
	beside(t, path)
}

func TestFileModes(t *testing.T) {
	f, path, at := newFile(t)
	for _, c := range []struct {
		mode string
		bits int
	}{{`644`, 0o644}, {`"0640"`, 0o640}, {`"2755"`, 0o2755}} {
		f.Deploy(at + `content = "", mode = ` + c.mode)
		hasMode(t, path, c.bits)
		f.Deploy(at + `content = "", mode = ` + c.mode).Did(model.Unchanged)
	}
	f.Deploy(at+`content = "", mode = "0999"`).Is(model.Errored, model.Unchanged).Shows("mode: must be three or four octal")
	f.Deploy(at+`content = "", owner = "no-such-user"`).Is(model.Errored, model.Unchanged).Shows(`"no-such-user"`)

	owned := f.Deploy(at + `content = "", mode = "2755", owner = 12345, group = 12346`)
	if os.Geteuid() != 0 {
		owned.Is(model.Errored, model.Unchanged).Shows("giving the file to")
		return
	}
	owned.Did(model.Updated)
	f.Deploy(at + `content = "what is not managed is kept"`).Did(model.Updated)
	if found := statOf(t, path); found.Mode&0o7777 != 0o2755 || found.Uid != 12345 || found.Gid != 12346 {
		t.Fatalf("access: %+v", found)
	}
	f.Deploy(at + `content = "", owner = "root"`).Did(model.Updated)
	hosttest.Must(t, os.Chown(path, 12345, -1))
	f.Deploy(at + `content = "", owner = "root"`).Did(model.Updated).Shows(`owner: "12345" -> "root"`)
}

func TestANewSensitiveFileIsPrivate(t *testing.T) {
	for config, mode := range map[string]int{
		`content = sensitive("x")`: 0o600, `content_base64 = sensitive("eA==")`: 0o600, `content = sensitive("x"), mode = "0640"`: 0o640,
	} {
		f, path, at := newFile(t)
		f.Deploy(at + config).Did(model.Created)
		hasMode(t, path, mode)
	}
}

func TestANewModeKeepsAHardLink(t *testing.T) {
	f, path, at := newFile(t)
	hosttest.Write(t, path, "same")
	hosttest.Must(t, os.Link(path, path+"2"))
	f.Deploy(at + `content = "same", mode = "0640"`).Did(model.Created)
	hasMode(t, path+"2", 0o640)
	f.Deploy(at + `content = "same", mode = "0604"`).Did(model.Updated)
	hasMode(t, path+"2", 0o604)
	f.Deploy(at + `content = "other"`).Did(model.Updated).Shows("other hard links")
	hosttest.Holds(t, path+"2", "same")
}

func TestFileDrift(t *testing.T) {
	f, path, at := newFile(t)
	config := at + `content = "é", mode = "600"`
	f.Deploy(config)
	hosttest.Write(t, path, "theirs")
	hosttest.Must(t, os.Chmod(path, 0o666))
	f.Deploy(config).Did(model.Updated).Shows(`content: "theirs" -> "é"`, `mode: "0666" -> "600"`)
	for _, content := range []string{"\xff", "e\u0301", strings.Repeat("x", files.MaxKeptContent+1)} {
		hosttest.Write(t, path, content)
		f.Deploy(config).Did(model.Updated)
		hosttest.Holds(t, path, "é")
	}
	hosttest.Must(t, os.Chmod(path, 0))
	f.Deploy(config).Did(model.Updated)
	hosttest.Must(t, os.RemoveAll(filepath.Dir(path)))
	f.Deploy(config).Did(model.Created)

	secret := at + `content = sensitive("password")`
	sum := f.Deploy(secret).Text("sha256")
	hosttest.Write(t, path, "leaked")
	f.Deploy(secret).Did(model.Updated).Shows("content: (sensitive) -> (sensitive)").Hides("leaked", "password", sum)
	hosttest.Write(t, path, "leaked")
	f.Deploy(at+`content_base64 = "MQ=="`).Did(model.Updated).Hides("leaked", "bGVha2Vk")
}

func TestFileWithIgnoredContent(t *testing.T) {
	for _, content := range []string{"edited", "\xff"} {
		f, path, at := newFile(t)
		f.Task.Ignore = []model.Path{{"content"}}
		f.Deploy(at + `content = "seed"`).Did(model.Created)
		hosttest.Write(t, path, content)
		f.Deploy(at + `content = "seed"`).Did(model.Unchanged)
		f.Deploy(at + `content = "seed", mode = "0640"`).Did(model.Updated)
		hosttest.Holds(t, path, content)
	}
}

func TestFileThatWasThereIsLeft(t *testing.T) {
	for content, change := range map[string]model.Change{"mine": model.Unchanged, "theirs": model.Created} {
		f, path, at := newFile(t)
		hosttest.Write(t, path, content)
		f.Deploy(at + `content = "mine"`).Did(change)
		hasMode(t, path, 0o600)
		hosttest.Must(t, os.Remove(path))
		f.Deploy(at + `content = "mine"`).Did(model.Created)
		f.Destroy().Did(model.Destroyed).Shows("did not create it")
		hosttest.Holds(t, path, "mine")
	}
}

func TestFileCreateThatWasCutOff(t *testing.T) {
	for _, existed := range []bool{false, true} {
		f, path, at := newFile(t)
		if existed {
			hosttest.Write(t, path, "theirs")
		}
		f.Deploy(at + `content = "mine"`)
		f.Task.Prior, f.Task.Memo = nil, f.Intents[0].Memo
		f.Deploy(at+`content = "other", validate = "false"`).Is(model.Errored, model.Unchanged)
		f.Deploy(at + `content = "mine"`).Did(model.Created)
		f.Destroy().Did(model.Destroyed)
		if _, err := os.Lstat(path); (err == nil) != existed {
			t.Fatalf("existed before: %v, and after: %v", existed, err == nil)
		}
	}
}

// The scheduler makes such an object of a cut-off create that no retry will follow.
func TestDestroyOfWhatACutOffCreateMayHaveMade(t *testing.T) {
	for _, existed := range []bool{false, true} {
		f, path, at := newFile(t)
		if existed {
			hosttest.Write(t, path, "theirs")
		}
		f.Deploy(at + `content = "mine"`)
		f.Task.Prior = &model.State{Value: handlertest.Value(t, at+`content = "mine"`), Private: f.Intents[0].Memo, Tainted: true}
		f.Destroy().Did(model.Destroyed)
		if _, err := os.Lstat(path); (err == nil) != existed {
			t.Fatalf("existed before: %v, and after: %v", existed, err == nil)
		}
	}
}

func TestFileOverOtherThings(t *testing.T) {
	for _, dangling := range []bool{false, true} {
		f, path, at := newFile(t)
		target := filepath.Join(t.TempDir(), "target")
		if !dangling {
			hosttest.Write(t, target, "mine")
		}
		hosttest.Must(t, os.Symlink(target, path))
		f.Deploy(at + `content = "mine", mode = "0666"`).Did(model.Created).Shows("was a symbolic link")
		hosttest.Must(t, os.Remove(path))
		hosttest.Must(t, os.Symlink(target, path))
		f.Deploy(at + `content = "mine", mode = "0666"`).Did(model.Updated)
		hasMode(t, path, 0o666)
		if dangling {
			beside(t, target)
		} else {
			hasMode(t, target, 0o600)
		}
	}
	for kind, makeIt := range map[string]func(string) error{
		"a FIFO":      func(path string) error { return syscall.Mkfifo(path, 0o600) },
		"a directory": func(path string) error { return os.Mkdir(path, 0o700) },
	} {
		f, path, at := newFile(t)
		f.Deploy(at + `content = ""`)
		hosttest.Must(t, os.Remove(path))
		hosttest.Must(t, makeIt(path))
		f.Deploy(at+`content = ""`).Is(model.Errored, model.Unchanged).Shows(kind)
		f.Destroy().Did(model.Destroyed).Shows("it is now " + kind)
		f.Deploy(at+`content = ""`).Is(model.Errored, model.Unchanged).Shows(kind)
		f.Deploy(at+`present = false`).Is(model.Errored, model.Unchanged).Shows(kind)
		beside(t, path, "file")
	}
}

func TestFileAbsent(t *testing.T) {
	f, path, at := newFile(t)
	f.Deploy(at + `present = false`).Did(model.Unchanged)
	hosttest.Write(t, path, "private")
	f.Deploy(at + `present = false`).Did(model.Updated).Shows("present: true -> false").Hides("private")
	beside(t, path)
	f.Deploy(at + `content = ""`).Did(model.Updated)
	f.Deploy(at + `content = "", present = false`).Did(model.Updated)
	hosttest.Write(t, path, "theirs")
	f.Destroy().Did(model.Destroyed)
	hosttest.Holds(t, path, "theirs")
}

func TestFileValidate(t *testing.T) {
	for _, validate := range []string{`"grep -q good"`, `"grep -q good < %s"`, `["grep", "good"]`, `["grep", "good", "%s"]`} {
		f, parent, _ := newFile(t)
		path := filepath.Join(parent+" it's", "file")
		at := fmt.Sprintf("path = %q, validate = %s, ", path, validate)
		f.Deploy(at+`content = "bad"`).Is(model.Errored, model.Unchanged).Shows("validate", "exit status 1").Leaves(nil)
		state := f.Deploy(at + `content = "good"`).Did(model.Created).State
		f.Deploy(at+`content = "bad"`).Is(model.Errored, model.Unchanged).Leaves(state)
		hosttest.Holds(t, path, "good")
		beside(t, path, "file")
	}
	f, _, at := newFile(t)
	f.Deploy(at+`content_base64 = sensitive("a2V5PXRvcHNlY3JldAo="), validate = "cut -d= -f2 %s >&2; false"`).
		Is(model.Errored, model.Unchanged).Shows("stderr: (sensitive)").Hides("topsecret")
}

func TestDraftOfAnotherWriterIsLeft(t *testing.T) {
	f, path, at := newFile(t)
	publish, discard, err := files.WriteDraft(path, "theirs")
	hosttest.Must(t, err)
	defer discard()
	f.Deploy(at+`content = "mine"`).Is(model.Errored, model.Unchanged).Shows("writing the same file")
	hosttest.Must(t, publish(path))
	hosttest.Holds(t, path, "theirs")
}

func TestKilledWriterLeavesOnlyWholeVersions(t *testing.T) {
	versions := []string{strings.Repeat("a", 20_000), strings.Repeat("b", 10_000)}
	config := func(dir string, n int) string {
		return fmt.Sprintf(`path = "%s/etc/file", content = %q`, dir, versions[n%2])
	}
	const rounds = 20
	dir := t.TempDir()
	path := filepath.Join(dir, "etc", "file")
	fifo := hosttest.NewFIFO(t, filepath.Join(dir, "trace"))
	kill := hosttest.StartAgent(t, dir, func(dir string) {
		f := handlertest.New(t, hosttest.NewHandler(t, dir), "host_file")
		for n := range rounds {
			f.Deploy(config(dir, n))
		}
		f.Deploy(config(dir, rounds) + `, validate = "exec > trace; echo %s; sleep 600"`)
	})
	if kill == nil {
		return
	}
	var reading sync.WaitGroup
	defer reading.Wait()
	stop := make(chan struct{})
	defer close(stop)
	reading.Go(func() {
		for seen := false; ; {
			content, err := os.ReadFile(path)
			if seen = seen || err == nil; seen && string(content) != versions[0] && string(content) != versions[1] {
				t.Errorf("a reader saw %d bytes, %v", len(content), err)
				return
			}
			select {
			case <-stop:
				return
			default:
			}
		}
	})
	fifo.AwaitLine()
	kill()
	beside(t, path, filepath.Base(files.DraftName(path)), "file")

	// Even a retry that has nothing to write removes the draft.
	handlertest.New(t, hosttest.NewHandler(t, dir), "host_file").Deploy(config(dir, rounds-1)).Did(model.Unchanged)
	beside(t, path, "file")
}

func TestMain(m *testing.M) { hosttest.Main(m) }

func TestImport(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "f")
	at := fmt.Sprintf("path = %q, ", path)
	file := func() *handlertest.Resource { return handlertest.New(t, hosttest.NewHandler(t, dir), "host_file") }
	file().Import(path, ``).Is(model.Errored, model.Unchanged).Shows("no host_file with the id").Leaves(nil)
	file().Import(dir, ``).Is(model.Errored, model.Unchanged).Shows("a directory")
	file().Import("f", ``).Is(model.Errored, model.Unchanged).Shows("absolute")
	handlertest.New(t, hosttest.NewHandler(t, dir), "host_exec").Import("x", ``).Is(model.Errored, model.Unchanged).Shows("host_exec cannot be imported")

	hosttest.Write(t, path, "theirs")
	f := file()
	if !f.Import(path, ``).Did(model.Unchanged).Attr("content").IsNull() {
		t.Fatal("a content that may be a secret was kept in the open")
	}
	f.Plan(at + `content = "theirs"`).Same()

	secret := file().Import(path, at+`content = sensitive("mine")`).Did(model.Unchanged)
	if !secret.Attr("content").IsMarked() || !secret.Attr("sha256").IsMarked() {
		t.Fatalf("sensitive: %v", secret.State.Value.Sensitive)
	}

	f = file()
	f.Import(path, at+`content = "mine"`).Did(model.Unchanged)
	f.Plan(at + `content = "mine"`).Shows(`content: "theirs" -> "mine"`)
	f.Deploy(at + `content = "mine"`).Did(model.Updated)
	f.Destroy().Did(model.Destroyed)
	hosttest.Holds(t, path, "mine")
}

func TestAPlanHasADiffExactlyWhenSomethingWouldChange(t *testing.T) {
	e, trace := hosttest.New(t, "host_exec"), filepath.Join(t.TempDir(), "trace")
	e.Deploy(`command = "true"`)
	e.Plan(`command = sensitive("true"), timeout = "1m"`).Same()
	e.Task.Triggered = true
	e.Plan(`command = "true"`).Did(model.Unchanged).Shows(`stdout: "" -> (known after apply)`)

	f := handlertest.New(t, hosttest.NewHandler(t, ""), "host_file")
	config := fmt.Sprintf(`path = %q, content = "x", `, trace)
	f.Deploy(config)
	f.Plan(config + `mode = "644", validate = "true"`).Same()
	f.Plan(config + `mode = "600"`).Shows(`mode: null -> "600"`)
	f.Task.Replace = true
	f.Plan(config).Is(model.MustReplace, model.Unchanged).Shows("(the object): (as it is) -> (made anew)!")

	// A real action may be writing this draft, and not have locked it yet.
	hosttest.Write(t, files.DraftName(trace), "")
	f.Plan(config)
	if _, err := os.Stat(files.DraftName(trace)); err != nil {
		t.Fatal(err)
	}
}
