package files_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
)

// newPart is newFile for a part of a file, which is private and has some content.
func newPart(t *testing.T, typeName, content string) (*handlertest.Resource, string, string) {
	f, path, at := newFile(t)
	f.Task.Type = typeName
	hosttest.Write(t, path, content)
	return f, path, at
}

func publish(t *testing.T, path string) {
	for name, mode := range map[string]os.FileMode{path: 0o644, filepath.Dir(path): 0o755, filepath.Dir(filepath.Dir(path)): 0o755} {
		hosttest.Must(t, os.Chmod(name, mode))
	}
}

func TestLineLifecycle(t *testing.T) {
	l, path, at := newPart(t, "host_line", "first\n")
	l.Plan(at + `line = unknown`).Did(model.Unchanged)
	l.Plan(at + `line = "a"`).Shows(`line: null -> "a"`).Hides("first")
	l.Deploy(at + `line = "a"`).Did(model.Created)
	l.Plan(at + `line = "a\n"`).Same()
	hosttest.Write(t, path, "first\na\nlast\n")
	l.Deploy(at + `line = "b"`).Did(model.Updated).Shows(`line: "a" -> "b"`)
	hosttest.Holds(t, path, "first\nb\nlast\n")
	hosttest.Write(t, path, "first\nlast\n")
	l.Deploy(at + `line = "b"`).Did(model.Created)
	l.Deploy(`path = "/elsewhere", line = "b"`).Is(model.MustReplace, model.Unchanged)
	hosttest.Write(t, path, "b\nfirst\nlast\nb\n")
	l.Destroy().Did(model.Destroyed)
	hosttest.Holds(t, path, "b\nfirst\nlast\n")
	beside(t, path, "file")
}

func TestALineThatWasThereStays(t *testing.T) {
	l, path, at := newPart(t, "host_line", "theirs\n")
	l.Deploy(at + `line = "theirs"`).Did(model.Unchanged)
	l.Destroy().Shows("did not add")

	l.Deploy(at + `line = "own"`).Did(model.Created)
	l.Deploy(at + `line = "theirs"`).Did(model.Updated)
	l.Destroy().Shows("did not add")
	hosttest.Holds(t, path, "theirs\n")

	l.Deploy(at + `line = "own"`).Did(model.Created)
	l.Task.Prior, l.Task.Memo = nil, l.Intents[0].Memo // it was cut off
	l.Deploy(at + `line = "own"`).Did(model.Created)
	l.Destroy().Did(model.Destroyed)
	hosttest.Holds(t, path, "theirs\n")
}

func TestLineWithMatch(t *testing.T) {
	l, path, at := newPart(t, "host_line", "a\n#Port 22\nz\n")
	copies := newCopies(t)
	l.Handler = host.New("/", nil, copies)
	publish(t, path)
	at += `match = "^#?Port ", `
	if plan := l.Plan(at + `line = "Port 1"`).Shows("a sealed copy"); plan.Overwritten.IsZero() {
		t.Fatal("the plan does not warn")
	}
	l.Deploy(at + `line = "Port 1"`).Did(model.Created)
	l.Deploy(at + `line = "Port 2"`).Did(model.Updated)
	hosttest.Holds(t, path, "a\nPort 2\nz\n")
	hosttest.Write(t, path, "a\nPort 3\nz\n")
	l.Deploy(at + `line = "Port 2"`).Did(model.Updated).Shows(`line: "Port 3" -> "Port 2"`)
	wantCopies(t, copies, "a\n#Port 22\nz\n", "a\nPort 3\nz\n")

	hosttest.Write(t, path, "Port 4\nPort 2\n")
	l.Plan(at + `line = "Port 2"`).Did(model.Unchanged).Shows("editable: false -> true")
	l.Deploy(at+`line = "Port 2"`).Is(model.Errored, model.Unchanged).Shows("lines 1 and 2 differ")
	hosttest.Holds(t, path, "Port 4\nPort 2\n")

	l.Deploy(at + `present = false`).Did(model.Updated)
	hosttest.Holds(t, path, "")
	l.Plan(at + `present = false`).Same()
	hosttest.Write(t, path, "Port 5\nz\n")
	l.Deploy(at + `present = false`).Did(model.Updated).Shows("present: true -> false")
	hosttest.Holds(t, path, "z\n")

	l.Deploy(at + `line = "Port 2"`).Did(model.Updated)
	hosttest.Write(t, path, "z\nPort 6\n")
	l.Destroy().Did(model.Destroyed)
	hosttest.Holds(t, path, "z\nPort 6\n")
}

func TestBlockLifecycle(t *testing.T) {
	b, path, at := newPart(t, "host_block", "first\n")
	publish(t, path)
	at += `marker = "web", `
	b.Deploy(at + `content = "a\nb"`).Did(model.Created)
	hosttest.Holds(t, path, "first\n# BEGIN web\na\nb\n# END web\n")
	b.Plan(at + `content = "a\r\nb\r\n"`).Same()
	hosttest.Write(t, path, "  # BEGIN web \nedited\n# END web\nfirst\n")
	b.Deploy(at+`content = "a\n"`).Did(model.Updated).Shows(`content: "edited\n" -> "a\n"`, "unseal")
	b.Deploy(at + `content = ""`).Did(model.Updated).Hides("unseal")
	hosttest.Holds(t, path, "  # BEGIN web \n# END web\nfirst\n")
	b.Plan(at + `content = ""`).Same()
	b.Destroy().Did(model.Destroyed)
	hosttest.Holds(t, path, "first\n")

	at = fmt.Sprintf(`path = %q, marker = "<!-- {mark} -->", `, path)
	hosttest.Write(t, path, "<!-- BEGIN -->\na\n<!-- END -->\n")
	b.Deploy(at + `content = "a"`).Did(model.Unchanged)
	b.Deploy(fmt.Sprintf(`path = %q, marker = "other", content = "a"`, path)).Is(model.MustReplace, model.Unchanged)
	b.Destroy().Shows("did not add")
	b.Deploy(at + `present = false`).Did(model.Created)
	hosttest.Holds(t, path, "")
}

func TestDamagedMarkersAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		"x\n# BEGIN a\ny\n":                        `line 2 is "# BEGIN a", and no "# END a" comes after it`,
		"x\n# END a\n":                             `line 2 is "# END a", and no "# BEGIN a" comes before it`,
		"# END a\nx\n# BEGIN a\n":                  `line 1 is "# END a", and no "# BEGIN a" comes before it`,
		"# BEGIN a\nx\n# BEGIN a\n# END a\n":       `lines 1 and 3 are both "# BEGIN a"`,
		"# BEGIN a\n# END a\nx\n# END a\n":         `lines 2 and 4 are both "# END a"`,
		"# BEGIN a\n# END a\n# BEGIN a\n# END a\n": `lines 1 and 3 are both "# BEGIN a"`,
	} {
		b, path, at := newPart(t, "host_block", "")
		at += `marker = "a", content = "own"`
		b.Deploy(at).Did(model.Created)
		hosttest.Write(t, path, content)
		if b.Plan(at).Did(model.Unchanged).Shows(want).Difference() == "" {
			t.Errorf("%q is no drift", content)
		}
		b.Deploy(at).Is(model.Errored, model.Unchanged).Shows(path, want)
		b.Destroy().Is(model.Errored, model.Unchanged).Shows(want)
		hosttest.Holds(t, path, content)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for before, after := range map[string]string{
		"":                     "k=2\n# BEGIN m\nx\n# END m\n",
		"k=1\r\nz\r\n":         "k=2\r\nz\r\n# BEGIN m\r\nx\r\n# END m\r\n",
		"k=1\rz\r":             "k=2\rz\r# BEGIN m\rx\r# END m\r",
		"\uFEFFk=1\n":          "\uFEFFk=2\n# BEGIN m\nx\n# END m\n",
		"a\r\nz":               "a\r\nz\r\nk=2\r\n# BEGIN m\r\nx\r\n# END m\r\n",
		"caf\xe9\r\nk=1\n\n":   "caf\xe9\r\nk=2\n\n# BEGIN m\nx\n# END m\n",
		"# BEGIN m\n# END m":   "# BEGIN m\nx\n# END m\nk=2\n",
		"e\u0301 \t\nk=1":      "e\u0301 \t\nk=2\n# BEGIN m\nx\n# END m\n",
		"k=1\nk=1\n# END mm\n": "k=2\nk=2\n# END mm\n# BEGIN m\nx\n# END m\n",
	} {
		l, path, at := newPart(t, "host_line", before)
		b := hosttest.New(t, "host_block")
		line, block := at+`match = "^k=\\d$", line = "k=2"`, at+`marker = "m", content = "x"`
		l.Deploy(line).Did(model.Created)
		b.Deploy(block).Did(model.Created)
		hosttest.Holds(t, path, after)
		l.Plan(line).Same()
		b.Plan(block).Same()
	}
}

func TestWhatCannotBeEdited(t *testing.T) {
	l, path, at := newPart(t, "host_line", "\xff\xfea\x00\n\x00")
	l.Deploy(at+`line = "a"`).Is(model.Errored, model.Unchanged).Shows("UTF-16")
	hosttest.Must(t, os.Remove(path))
	hosttest.Must(t, os.Symlink("target", path))
	l.Deploy(at+`line = "a", create = true`).Is(model.Errored, model.Unchanged).Shows("symbolic link", "/target")
	hosttest.Must(t, os.Remove(path))

	l.Plan(at + `line = "a"`).Did(model.Unchanged).Shows("no such file yet")
	l.Deploy(at+`line = "a"`).Is(model.Errored, model.Unchanged).Shows("create = true")
	l.Deploy(at + `line = "a", present = false, create = true`).Did(model.Unchanged)
	beside(t, path)
	l.Deploy(at + `line = sensitive("a"), create = true`).Did(model.Updated)
	hasMode(t, path, 0o600)
	l.Destroy().Did(model.Destroyed)
	hosttest.Holds(t, path, "")
	beside(t, path, "file")

	for config, want := range map[string]string{
		``: "set line", `match = "a"`: "set line", `present = false`: "set line", `line = ""`: "line: must not be empty",
		`line = "a\nb"`: "line: must be one line", `line = "a", match = "(?=a)"`: "match: must be a regular expression",
	} {
		l.Plan(at+config).Is(model.Errored, model.Unchanged).Shows(want)
	}
	for config, want := range map[string]string{
		`marker = "a"`: "set content", `marker = " ", content = ""`: "marker: must not be empty",
		`marker = "a", content = "x\n# END a"`: "content: must not hold",
	} {
		hosttest.New(t, "host_block").Plan(at+config).Is(model.Errored, model.Unchanged).Shows(want)
	}
}

func TestNoSecretOfASharedFileIsShown(t *testing.T) {
	for content, public := range map[string]bool{"db hunter\npin 7!x\n": false, "db password=hunter\npin 7!x\n": true} {
		l, path, at := newPart(t, "host_line", content)
		if public {
			publish(t, path)
		}
		at += `match = "^db", line = "db none", `
		l.Deploy(at+`validate = "cat %s `+path+` | tee /dev/stderr; false"`).Is(model.Errored, model.Unchanged).Shows("did not accept").Hides("hunter", "7!x")
		hosttest.Holds(t, path, content)
		results := []handlertest.Result{l.Plan(at), l.Deploy(at).Did(model.Created)}
		hosttest.Write(t, path, content)
		for _, result := range append(results, l.Plan(at).Shows(`line: null -> "db none"`)) {
			if values := fmt.Sprintf("%s %s", result.Overwritten.Data.Bytes(), l.Task.Prior.Value.Data.Bytes()); strings.Contains(values, "hunter") {
				t.Errorf("the secret is in %q", values)
			}
			result.Hides("hunter", "7!x")
		}

		l.Task.Ignore = []model.Path{{"line"}}
		l.Deploy(at).Did(model.Unchanged)
		hosttest.Holds(t, path, content)
	}
}

func TestAnEditDuringValidateIsKept(t *testing.T) {
	l, path, at := newPart(t, "host_line", "first\n")
	l.Deploy(at + `line = "own", validate = "grep -q own %s && { grep -q theirs %s || echo theirs >>` + path + `; }"`).Did(model.Created)
	hosttest.Holds(t, path, "first\ntheirs\nown\n")
}

func TestManyResourcesShareAFile(t *testing.T) {
	_, path, at := newPart(t, "host_line", "")
	var want []string
	var edits sync.WaitGroup
	results := make([]handlertest.Result, 20)
	for i := range results {
		line := fmt.Sprintf("line %02d", i)
		want = append(want, line)
		edits.Go(func() { results[i] = hosttest.New(t, "host_line").Deploy(at + fmt.Sprintf("line = %q", line)) })
	}
	edits.Wait()
	for _, result := range results {
		result.Did(model.Created)
	}
	content, err := os.ReadFile(path)
	if got := slices.Sorted(strings.SplitSeq(strings.TrimSpace(string(content)), "\n")); err != nil || !slices.Equal(got, want) {
		t.Fatalf("the file holds %q; %v", content, err)
	}
}
