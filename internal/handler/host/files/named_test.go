package files_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
)

// newAt is newFile for any type, at a path whose parent is missing.
func newAt(t *testing.T, typeName string) (*handlertest.Resource, string, string) {
	dir := t.TempDir()
	path := filepath.Join(dir, "parent", "thing")
	return handlertest.New(t, hosttest.NewHandler(t, dir), typeName), path, fmt.Sprintf("path = %q, ", path)
}

func TestDirectory(t *testing.T) {
	d, path, at := newAt(t, "host_directory")
	d.Deploy(at+`mode = "0999"`).Is(model.Errored, model.Unchanged).Shows("mode: must be")
	d.Plan(at + `mode = unknown`).Did(model.Unchanged)
	d.Deploy(at + `mode = "2750"`).Did(model.Created)
	hasMode(t, path, 0o2750)
	d.Plan(at + `mode = "02750"`).Same()
	hosttest.Must(t, os.Chmod(path, 0o700))
	d.Deploy(at + `mode = "2750"`).Did(model.Updated).Shows(`mode: "0700" -> "2750"`)
	hosttest.Must(t, os.Remove(path))
	d.Deploy(at).Did(model.Created)
	hasMode(t, path, 0o755)
	d.Deploy(`path = "/elsewhere"`).Is(model.MustReplace, model.Unchanged)

	made := d.Task.Prior
	hosttest.Write(t, filepath.Join(path, "file"), "kept")
	d.Deploy(at+`present = false`).Is(model.Errored, model.Unchanged).Shows("not empty")
	d.Destroy().Did(model.Destroyed).Shows("not empty")
	hosttest.Must(t, os.Remove(filepath.Join(path, "file")))
	d.Task.Prior = made
	d.Destroy().Did(model.Destroyed)
	hosttest.WantThere(t, path, false)
}

func TestWhatWasThereBeforeStays(t *testing.T) {
	d, path, at := newAt(t, "host_directory")
	d.Import(path, "").Is(model.Errored, model.Unchanged).Shows("there is no host_directory")
	d.Import("relative", "").Is(model.Errored, model.Unchanged).Shows("is its path, which: must be an absolute path")
	hosttest.Must(t, os.MkdirAll(path, 0o700))
	d.Deploy(at).Did(model.Unchanged)
	d.Destroy()
	d.Import(path, "").Did(model.Unchanged)
	d.Plan(at + `mode = "0700"`).Same()
	d.Destroy().Shows("did not create")
	hosttest.WantThere(t, path, true)

	d.Deploy(at + `present = false`).Did(model.Created)
	hosttest.WantThere(t, path, false)
	d.Plan(at + `present = false`).Same()
	hosttest.Must(t, os.Mkdir(path, 0o700))
	d.Deploy(at + `present = false`).Did(model.Updated).Shows("present: true -> false")
	hosttest.WantThere(t, path, false)
}

func TestCutOffCreateKeepsItsClaim(t *testing.T) {
	d, path, at := newAt(t, "host_directory")
	d.Deploy(at).Did(model.Created)
	d.Task.Prior, d.Task.Memo = nil, d.Intents[0].Memo
	d.Deploy(at).Did(model.Created)
	d.Destroy().Did(model.Destroyed)
	hosttest.WantThere(t, path, false)
}

func TestSymlink(t *testing.T) {
	l, path, at := newAt(t, "host_symlink")
	l.Deploy(at).Is(model.Errored, model.Unchanged).Shows("set target")
	l.Deploy(at + `target = "a"`).Did(model.Created)
	l.Plan(at + `target = "a"`).Same()
	hosttest.Write(t, filepath.Join(filepath.Dir(path), "b"), "content")
	l.Deploy(at + `target = "b"`).Did(model.Updated)
	hosttest.Holds(t, path, "content")
	l.Destroy().Did(model.Destroyed)
	beside(t, path, "b")

	l.Deploy(at + `target = "b"`).Did(model.Created)
	hosttest.Must(t, os.Remove(path))
	hosttest.Write(t, path, "someone's")
	linked := l.Task.Prior
	if l.Plan(at+`target = "b"`).Did(model.Unchanged).Difference() == "" {
		t.Fatal("a file in its place is no drift")
	}
	l.Deploy(at+`target = "b"`).Is(model.Errored, model.Unchanged).Shows("is a file, not a symbolic link")
	l.Task.Prior = linked
	l.Destroy().Did(model.Unchanged)
	hosttest.Holds(t, path, "someone's")
}

func TestASymlinkToItselfIsRefused(t *testing.T) {
	l, path, at := newAt(t, "host_symlink")
	parent := filepath.Dir(path)
	l.Deploy(at+`target = "thing"`).Is(model.Errored, model.Unchanged).Shows("point at itself")
	hosttest.Must(t, os.Mkdir(parent, 0o700))
	hosttest.Write(t, filepath.Join(parent, "real"), "works")
	for link, target := range map[string]string{path: "real", parent + "2": "parent", parent + "/back": path} {
		hosttest.Must(t, os.Symlink(target, link))
	}
	for _, target := range []string{path, parent + "2/thing", "../parent2/./thing", "back", "thing/below"} {
		config := at + fmt.Sprintf("target = %q", target)
		l.Plan(config).Is(model.Errored, model.Unchanged).Shows("point at itself")
		l.Deploy(config).Is(model.Errored, model.Unchanged)
		hosttest.Holds(t, path, "works")
	}
	l.Deploy(at + `target = "../parent2/real"`).Did(model.Created)
	hosttest.Holds(t, path, "works")
}
