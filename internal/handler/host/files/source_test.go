package files_test

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
)

func TestAFileTakesItsContentFromItsSource(t *testing.T) {
	f, path, at := newFile(t)
	config := at + `source = "motd", validate = "grep -q e"`
	f.SetSource(map[string]string{"": "one"})
	f.Plan(config).Shows("size: null -> 3")
	if created := f.Deploy(config).Did(model.Created); !created.Attr("content").IsNull() {
		t.Error("the state holds the content")
	}
	hosttest.Holds(t, path, "one")
	f.Plan(config).Same()

	hosttest.Write(t, path, "an edit")
	f.Deploy(config).Did(model.Updated).Shows(`"an edit"`, "size: 7 -> 3", "the old content is kept")
	hosttest.Holds(t, path, "one")

	f.SetSource(map[string]string{"": "two"})
	f.Deploy(config).Is(model.Errored, model.Unchanged).Shows("validate did not accept")
	f.SetSource(map[string]string{"": "three"})
	f.Task.Ignore = []model.Path{{"source"}}
	f.Deploy(config + `, mode = "0600"`).Did(model.Updated)
	hosttest.Holds(t, path, "one")
	f.Task.Ignore = nil
	f.Deploy(config).Did(model.Updated)
	hosttest.Holds(t, path, "three")

	f.Deploy(config+`, content = "x"`).Is(model.Errored, model.Unchanged).Shows("source: cannot be set together")
	f.Task.Source = nil
	f.Deploy(at + `content = "three"`).Did(model.Unchanged)
}

func TestASensitiveSourceIsASecret(t *testing.T) {
	f, path, at := newFile(t)
	config := at + `source = sensitive("key")`
	f.SetSource(map[string]string{"": "hunter2"})
	created := f.Deploy(config + `, validate = "cat"`).Did(model.Created).Hides("hunter2")
	if !created.Attr("sha256").IsMarked() || !created.Attr("size").IsMarked() {
		t.Error("the hash or the size is not sensitive")
	}
	hasMode(t, path, 0o600)
	hosttest.Write(t, path, "hunter3")
	f.Deploy(config).Did(model.Updated).Hides("hunter")
}

// directory is a host_directory, with the copies that it keeps.
type directory struct {
	*handlertest.Resource
	t       *testing.T
	dir, at string
	copies  *files.Copies
}

func newDirectory(t *testing.T) directory {
	dir, copies := filepath.Join(t.TempDir(), "site"), newCopies(t)
	return directory{handlertest.New(t, host.New("/", nil, copies), "host_directory"), t, dir, fmt.Sprintf("path = %q, ", dir), copies}
}

func (d directory) put(name, content string) {
	d.t.Helper()
	hosttest.Must(d.t, os.MkdirAll(filepath.Dir(filepath.Join(d.dir, name)), 0o700))
	hosttest.Write(d.t, filepath.Join(d.dir, name), content)
}

// holds checks all that it holds: "name=content" for a file, and else the name alone.
func (d directory) holds(want string) {
	d.t.Helper()
	var got []string
	hosttest.Must(d.t, filepath.WalkDir(d.dir, func(path string, entry fs.DirEntry, err error) error {
		if name, inside := strings.CutPrefix(path, d.dir+"/"); inside && entry.Type().IsRegular() {
			content, _ := os.ReadFile(path)
			got = append(got, name+"="+string(content))
		} else if inside {
			got = append(got, name)
		}
		return err
	}))
	if strings.Join(got, " ") != want {
		d.t.Fatalf("it holds %q, want %q", strings.Join(got, " "), want)
	}
}

func TestATreeFollowsItsSource(t *testing.T) {
	d := newDirectory(t)
	config := d.at + `source = "site", mode = "0750"`
	d.SetSource(map[string]string{"a": "1", "bin/run": "#!", "old/deep/b": "2", "shape": "3"})
	d.Deploy(config).Did(model.Created)
	d.holds("a=1 bin bin/run=#! old old/deep old/deep/b=2 shape=3")
	for name, mode := range map[string]int{"": 0o750, "a": 0o644, "bin": 0o755, "bin/run": 0o755} {
		hasMode(t, filepath.Join(d.dir, name), mode)
	}
	d.Plan(config).Same()

	d.put("a", "an edit")
	d.put("theirs", "4")
	hosttest.Must(t, os.Chmod(filepath.Join(d.dir, "bin/run"), 0o640))
	hosttest.Must(t, os.Remove(filepath.Join(d.dir, "shape")))
	d.Plan(config).Shows("content that Reeve did not write (a)", `files["bin/run"].executable: false -> true`)
	d.Deploy(config).Did(model.Updated)
	d.holds("a=1 bin bin/run=#! old old/deep old/deep/b=2 shape=3 theirs=4")
	hasMode(t, filepath.Join(d.dir, "bin/run"), 0o750)
	wantCopies(t, d.copies, "an edit")

	d.SetSource(map[string]string{"a": "5", "bin": "6", "shape/c": "7"})
	d.Deploy(config).Did(model.Updated)
	d.holds("a=5 bin=6 shape shape/c=7 theirs=4")
	d.Plan(config).Same()
	d.Destroy().Did(model.Destroyed)
	d.holds("theirs=4")
	wantCopies(t, d.copies, "an edit")
}

func TestATreeKeepsTheSpellingOfNames(t *testing.T) {
	d := newDirectory(t)
	config := d.at + `source = "site", purge = true`
	d.SetSource(map[string]string{"e\u0301": "1", `"a"`: "2"})
	d.Deploy(config).Did(model.Created)
	d.Plan(config).Same()
	d.holds("\"a\"=2 e\u0301=1")
}

func TestATreeLeavesWhatItDidNotMake(t *testing.T) {
	d := newDirectory(t)
	d.put("same", "1")
	d.put("private/other", "theirs")
	d.SetSource(map[string]string{"same": "1", "private/other": "2", "private/new": "3", "taken": "4"})
	config := d.at + `source = "site"`
	d.Plan(config).Shows("content that Reeve did not write (private/other)").Hides("theirs")
	d.Deploy(config).Did(model.Created)
	hasMode(t, filepath.Join(d.dir, "private"), 0o700)
	hasMode(t, filepath.Join(d.dir, "private/other"), 0o600)
	wantCopies(t, d.copies, "theirs")

	d.Task.Neighbours = []string{filepath.Join(d.dir, "taken")}
	d.put("taken", "another's")
	d.Deploy(config).Did(model.Unchanged)
	d.Plan(config).Same()
	d.Destroy().Did(model.Destroyed)
	d.holds("private private/other=2 same=1 taken=another's")
}

func TestATreeFollowsNoLink(t *testing.T) {
	d, outside := newDirectory(t), t.TempDir()
	hosttest.Write(t, filepath.Join(outside, "a"), "outside")
	d.SetSource(map[string]string{"sub/a": "1", "b": "2"})
	config := d.at + `source = "site"`
	d.Deploy(config).Did(model.Created)
	hosttest.Must(t, os.RemoveAll(filepath.Join(d.dir, "sub")))
	hosttest.Must(t, os.Remove(filepath.Join(d.dir, "b")))
	hosttest.Must(t, os.Symlink(outside, filepath.Join(d.dir, "sub")))
	hosttest.Must(t, os.Symlink(filepath.Join(outside, "a"), filepath.Join(d.dir, "b")))
	d.Deploy(config).Is(model.Errored, model.Unchanged).Shows("sub is a symbolic link, not a directory")
	d.Deploy(config + `, purge = true`).Did(model.Updated)
	d.holds("b=2 sub sub/a=1")
	hosttest.Holds(t, filepath.Join(outside, "a"), "outside")
}

func TestPurgeRemovesOnlyWhatNothingManages(t *testing.T) {
	d, outside := newDirectory(t), t.TempDir()
	for _, name := range []string{"stray", "junk/deep/\xff", "managed", "sub/managed", "sub/stray", "theirs/any", "aliased", "data/journal.db"} {
		d.put(name, "x")
	}
	hosttest.Write(t, filepath.Join(outside, "a"), "outside")
	hosttest.Must(t, os.Symlink(outside, filepath.Join(d.dir, "link")))
	hosttest.Must(t, os.Symlink(outside, filepath.Join(d.dir, "way")))
	hosttest.Must(t, os.Symlink(d.dir, filepath.Join(outside, "alias")))
	t.Chdir(d.dir) // a socket's path must be short
	socket, err := net.Listen("unix", "socket")
	hosttest.Must(t, err)
	defer socket.Close()
	d.Task.Neighbours = []string{d.dir + "/managed", d.dir + "/sub/managed", d.dir + "/theirs", d.dir + "/way/a", outside + "/alias/aliased"}

	config := d.at + `purge = true`
	d.Plan(config).Shows("it removes what nothing manages (junk, junk/deep, junk/deep/\uFFFD, link, stray, sub/stray)")
	d.Deploy(config).Did(model.Created).Shows("the old content of 3 of its files is kept")
	const left = "aliased=x data data/journal.db=x managed=x socket sub sub/managed=x theirs theirs/any=x way"
	d.holds(left)
	hosttest.Holds(t, filepath.Join(outside, "a"), "outside")
	d.Plan(config).Same()

	d.put("late", "x")
	d.Plan(config).Shows(`unmanaged[0]: "late" -> null`)
	d.Deploy(config).Did(model.Updated)
	d.Task.Neighbours = nil
	d.Destroy().Did(model.Destroyed)
	d.holds(left)
	d.Plan(`path = "/", purge = true`).Is(model.Errored, model.Unchanged).Shows("cannot be set for the root directory")
}
