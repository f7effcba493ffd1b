package host

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"go.uber.org/goleak"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
)

func TestMain(m *testing.M) {
	syscall.Umask(0o077)
	goleak.VerifyTestMain(m)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newCopies(t *testing.T) *Copies {
	key, err := seal.NewKey()
	must(t, err)
	return NewCopies(t.TempDir(), key)
}

func newHandler(t *testing.T, workDir string) handler.Handler { return New(workDir, nil, newCopies(t)) }

// newFile returns a resource, its path, and the start of its configuration.
func newFile(t *testing.T) (*handlertest.Resource, string, string) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	return handlertest.New(t, newHandler(t, dir), "host_file"), path, fmt.Sprintf("path = %q, ", path)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(content), 0o600))
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %q, want %q; %v", path, got, want, err)
	}
}

func hasMode(t *testing.T, path string, want int) {
	t.Helper()
	if found, err := glance(path); err != nil || found.mode != want {
		t.Fatalf("%s has mode %04o, want %04o; %v", path, found.mode, want, err)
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
	holds(t, path, "\x00\xff")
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
	if found, _ := glance(path); found.access != (access{0o2755, 12345, 12346}) {
		t.Fatalf("access: %+v", found.access)
	}
	f.Deploy(at + `content = "", owner = "root"`).Did(model.Updated)
	must(t, os.Chown(path, 12345, -1))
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
	write(t, path, "same")
	must(t, os.Link(path, path+"2"))
	f.Deploy(at + `content = "same", mode = "0640"`).Did(model.Created)
	hasMode(t, path+"2", 0o640)
	f.Deploy(at + `content = "same", mode = "0604"`).Did(model.Updated)
	hasMode(t, path+"2", 0o604)
	f.Deploy(at + `content = "other"`).Did(model.Updated).Shows("other hard links")
	holds(t, path+"2", "same")
}

func TestFileDrift(t *testing.T) {
	f, path, at := newFile(t)
	config := at + `content = "é", mode = "600"`
	f.Deploy(config)
	write(t, path, "theirs")
	must(t, os.Chmod(path, 0o666))
	f.Deploy(config).Did(model.Updated).Shows(`content: "theirs" -> "é"`, `mode: "0666" -> "600"`)
	for _, content := range []string{"\xff", "e\u0301", strings.Repeat("x", maxKeptContent+1)} {
		write(t, path, content)
		f.Deploy(config).Did(model.Updated)
		holds(t, path, "é")
	}
	must(t, os.Chmod(path, 0))
	f.Deploy(config).Did(model.Updated)
	must(t, os.RemoveAll(filepath.Dir(path)))
	f.Deploy(config).Did(model.Created)

	secret := at + `content = sensitive("password")`
	sum := f.Deploy(secret).Text("sha256")
	write(t, path, "leaked")
	f.Deploy(secret).Did(model.Updated).Shows("content: (sensitive) -> (sensitive)").Hides("leaked", "password", sum)
	write(t, path, "leaked")
	f.Deploy(at+`content_base64 = "MQ=="`).Did(model.Updated).Hides("leaked", "bGVha2Vk")
}

func TestFileWithIgnoredContent(t *testing.T) {
	for _, content := range []string{"edited", "\xff"} {
		f, path, at := newFile(t)
		f.Task.Ignore = []model.Path{{"content"}}
		f.Deploy(at + `content = "seed"`).Did(model.Created)
		write(t, path, content)
		f.Deploy(at + `content = "seed"`).Did(model.Unchanged)
		f.Deploy(at + `content = "seed", mode = "0640"`).Did(model.Updated)
		holds(t, path, content)
	}
}

func TestFileThatWasThereIsLeft(t *testing.T) {
	for content, change := range map[string]model.Change{"mine": model.Unchanged, "theirs": model.Created} {
		f, path, at := newFile(t)
		write(t, path, content)
		f.Deploy(at + `content = "mine"`).Did(change)
		hasMode(t, path, 0o600)
		must(t, os.Remove(path))
		f.Deploy(at + `content = "mine"`).Did(model.Created)
		f.Destroy().Did(model.Destroyed).Shows("did not create it")
		holds(t, path, "mine")
	}
}

func TestFileCreateThatWasCutOff(t *testing.T) {
	for _, existed := range []bool{false, true} {
		f, path, at := newFile(t)
		if existed {
			write(t, path, "theirs")
		}
		f.Deploy(at + `content = "mine"`)
		f.Task.Prior, f.Task.Memo = nil, f.Intents[0].Memo
		f.Deploy(at+`content = "other", validate = "false"`).Is(model.Errored, model.Unchanged)
		f.Deploy(at + `content = "mine"`).Did(model.Created)
		f.Destroy().Did(model.Destroyed)
		if found, _ := glance(path); found.exists != existed {
			t.Fatalf("existed before: %v, and after: %v", existed, found.exists)
		}
	}
}

// The scheduler makes such an object of a cut-off create that no retry will follow.
func TestDestroyOfWhatACutOffCreateMayHaveMade(t *testing.T) {
	for _, existed := range []bool{false, true} {
		f, path, at := newFile(t)
		if existed {
			write(t, path, "theirs")
		}
		f.Deploy(at + `content = "mine"`)
		f.Task.Prior = &model.State{Value: handlertest.Value(t, at+`content = "mine"`), Private: f.Intents[0].Memo, Tainted: true}
		f.Destroy().Did(model.Destroyed)
		if found, _ := glance(path); found.exists != existed {
			t.Fatalf("existed before: %v, and after: %v", existed, found.exists)
		}
	}
}

func TestFileOverOtherThings(t *testing.T) {
	for _, dangling := range []bool{false, true} {
		f, path, at := newFile(t)
		target := filepath.Join(t.TempDir(), "target")
		if !dangling {
			write(t, target, "mine")
		}
		must(t, os.Symlink(target, path))
		f.Deploy(at + `content = "mine", mode = "0666"`).Did(model.Created).Shows("was a symbolic link")
		must(t, os.Remove(path))
		must(t, os.Symlink(target, path))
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
		must(t, os.Remove(path))
		must(t, makeIt(path))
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
	write(t, path, "private")
	f.Deploy(at + `present = false`).Did(model.Updated).Shows("present: true -> false").Hides("private")
	beside(t, path)
	f.Deploy(at + `content = ""`).Did(model.Updated)
	f.Deploy(at + `content = "", present = false`).Did(model.Updated)
	write(t, path, "theirs")
	f.Destroy().Did(model.Destroyed)
	holds(t, path, "theirs")
}

func TestFileValidate(t *testing.T) {
	for _, validate := range []string{`"grep -q good"`, `"grep -q good < %s"`, `["grep", "good"]`, `["grep", "good", "%s"]`} {
		f, parent, _ := newFile(t)
		path := filepath.Join(parent+" it's", "file")
		at := fmt.Sprintf("path = %q, validate = %s, ", path, validate)
		f.Deploy(at+`content = "bad"`).Is(model.Errored, model.Unchanged).Shows("validate", "exit status 1").Leaves(nil)
		state := f.Deploy(at + `content = "good"`).Did(model.Created).State
		f.Deploy(at+`content = "bad"`).Is(model.Errored, model.Unchanged).Leaves(state)
		holds(t, path, "good")
		beside(t, path, "file")
	}
	f, _, at := newFile(t)
	f.Deploy(at+`content_base64 = sensitive("a2V5PXRvcHNlY3JldAo="), validate = "cut -d= -f2 %s >&2; false"`).
		Is(model.Errored, model.Unchanged).Shows("stderr: (sensitive)").Hides("topsecret")
}

func TestDraftOfAnotherWriterIsLeft(t *testing.T) {
	f, path, at := newFile(t)
	other, err := writeDraft(path, version{content: []byte("theirs"), access: access{anyID, anyID, anyID}})
	must(t, err)
	defer other.discard()
	f.Deploy(at+`content = "mine"`).Is(model.Errored, model.Unchanged).Shows("writing the same file")
	must(t, other.publish(path))
	holds(t, path, "theirs")
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		typeName, config, problem, owns string
		repeatable                      bool
	}{
		{"host_file", `path = "/a//b", content = ""`, "", "path /a/b", true},
		{"host_file", `path = unknown, content = unknown, content_base64 = unknown, mode = unknown, validate = [unknown]`, "", "", true},
		{"host_file", `path = "/a", present = unknown`, "", "path /a", true},
		{"host_file", `path = "a", content = ""`, "path must be an absolute", "path a", true},
		{"host_file", `path = "/a/", content = ""`, "path must name a file", "path /a", true},
		{"host_file", `path = "/a"`, "set content", "path /a", true},
		{"host_file", `path = "/a", content = "", content_base64 = ""`, "content_base64 cannot", "path /a", true},
		{"host_file", `path = "/a", content_base64 = "?"`, "content_base64 must be base64", "path /a", true},
		{"host_file", `path = "/a", content = "", mode = "u+x"`, "mode must be", "path /a", true},
		{"host_exec", `command = unknown, environment = {a = unknown}`, "", "", false},
		{"host_exec", `command = ["sleep", 1], creates = "x", timeout = 5`, "", "", true},
		{"host_exec", `command = " ", unless = "true"`, "command must not be empty", "", true},
		{"host_exec", `command = []`, "command must not be empty", "", false},
		{"host_exec", `command = {a = 1}`, "command must be a string", "", false},
		{"host_exec", `command = ["a", null]`, "command must be a string", "", false},
		{"host_exec", `command = "x", timeout = "soon"`, "timeout must be a duration", "", false},
		{"host_exec", `command = "x", environment = {"a=b" = ""}`, "environment a name", "", false},
	} {
		ty, err := catalog().Resource(c.typeName)
		must(t, err)
		config, err := ty.Decode(handlertest.Value(t, c.config))
		must(t, err)
		rules := Schema().Resources[c.typeName].Rules
		problems := rules.Check(config)
		if (len(problems) == 0) != (c.problem == "") || !strings.Contains(fmt.Sprint(problems), c.problem) ||
			rules.Owns(config) != c.owns || rules.Repeatable(config) != c.repeatable {
			t.Errorf("%s: %v, owns %q, repeatable %v", c.config, problems, rules.Owns(config), rules.Repeatable(config))
		}
	}
}
