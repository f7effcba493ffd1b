package files_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
)

type entries = fetchtest.Files

// wantEntries checks the files, links and empty folders below a folder. The name of such a folder ends in a slash.
func wantEntries(t *testing.T, dir string, want entries) {
	t.Helper()
	got := entries{}
	hosttest.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		if target, err := os.Readlink(path); err == nil {
			got[name] = "-> " + target
		} else if content, err := os.ReadFile(path); err == nil {
			got[name] = string(content)
		} else if held, _ := os.ReadDir(path); len(held) == 0 && name != "." {
			got[name+"/"] = ""
		}
		return err
	}))
	if !maps.Equal(got, want) {
		t.Fatalf("the folder holds %q, want %q", got, want)
	}
}

// newArchive is newAt for an archive whose source has some entries.
func newArchive(t *testing.T, content entries) (*handlertest.Resource, string, string) {
	a, dir, at := newAt(t, "host_archive")
	pack(t, a, content)
	return a, dir, at + `source = "a.tgz", `
}

func pack(t *testing.T, a *handlertest.Resource, content entries) {
	a.SetSource(map[string]string{"": string(content.TarGz(t))})
}

func TestArchiveLifecycle(t *testing.T) {
	a, dir, at := newAt(t, "host_archive")
	copies := newCopies(t)
	a.Handler = host.New("/", nil, copies)
	at += `strip_components = 1, `
	one := at + serve(t, string(entries{"v1/bin/run": "#!1", "v1/run": "-> bin/run", "v1/same": "s", "v1/old/a": "a", "v1/kind": "k", "top": ""}.TarGz(t)))
	two := at + serve(t, string(entries{"v2/bin/run": "#!2", "v2/run": "-> same", "v2/same": "s", "v2/old": "file", "v2/kind/a": "a"}.Zip(t)))
	a.Plan(at + `url = unknown, sha256 = unknown`).Did(model.Unchanged)
	a.Plan(one).Shows("would be created")
	hosttest.WantThere(t, dir, false)
	a.Deploy(one).Did(model.Created)
	wantEntries(t, dir, entries{"bin/run": "#!1", "run": "-> bin/run", "same": "s", "old/a": "a", "kind": "k"})
	for name, mode := range map[string]int{".": 0o755, "bin": 0o755, "bin/run": 0o755, "same": 0o644} {
		hasMode(t, filepath.Join(dir, name), mode)
	}
	a.Plan(one).Same()

	before := statOf(t, dir+"/same")
	a.Deploy(two).Did(model.Updated).Shows("sha256: ")
	second := entries{"bin/run": "#!2", "run": "-> same", "same": "s", "old": "file", "kind/a": "a"}
	wantEntries(t, dir, second)
	if statOf(t, dir+"/same").Ino != before.Ino {
		t.Error("a file that did not change was written again")
	}
	wantCopies(t, copies)

	hosttest.Shell(t, "cd "+dir+"; printf edited >same; rm -r kind; chmod 600 old; ln -sf old run")
	a.Plan(two).Shows(`differing: ["kind", "kind/a", "old", "run", "same"] -> []`)
	a.Deploy(two).Did(model.Updated)
	wantEntries(t, dir, second)
	hasMode(t, dir+"/old", 0o644)
	wantCopies(t, copies, "edited")
	hosttest.Must(t, os.RemoveAll(dir))
	a.Deploy(two).Did(model.Created)
	a.Deploy(strings.Replace(two, dir, "/elsewhere", 1)).Is(model.MustReplace, model.Unchanged)

	a.Deploy(two + `present = false`).Did(model.Updated)
	hosttest.WantThere(t, dir, false)
	a.Plan(two + `present = false`).Same()
	a.Deploy(two).Did(model.Updated)
	a.Destroy().Did(model.Destroyed)
	hosttest.WantThere(t, dir, false)
	beside(t, filepath.Join(copies.Dir(), "../archives/x"))
}

func TestAnArchiveDeletesOnlyWhatItPutThere(t *testing.T) {
	a, dir, at := newArchive(t, entries{"same": "s", "other": "new", "shared/own": "o", "edited": "e", "data/own": "o", "moved/own": "o"})
	copies := newCopies(t)
	a.Handler = host.New("/", nil, copies)
	entries{"same": "s", "other": "theirs", "shared/theirs": "t"}.Write(t, dir)
	a.Plan(at).Shows("it overwrites any file")
	a.Deploy(at).Did(model.Created)
	wantCopies(t, copies, "theirs")
	hasMode(t, dir+"/shared", 0o700)

	hosttest.Shell(t, "cd "+dir+"; printf theirs >edited; printf t >data/theirs; mv moved kept; ln -s kept moved")
	pack(t, a, entries{"next": "n"})
	a.Deploy(at).Did(model.Updated).Shows("edited in place, because it has been changed")
	a.Destroy().Did(model.Destroyed)
	wantEntries(t, dir, entries{
		"same": "s", "other": "new", "shared/theirs": "t", "edited": "theirs", "data/theirs": "t", "kept/own": "o", "moved": "-> kept",
	})
}

func TestArchivesShareAFolder(t *testing.T) {
	a, dir, at := newArchive(t, entries{"bin/a": "a", "conf/x.xml": "x", "docs/deep/y": "y", "abs": "-> /etc"})
	b := handlertest.New(t, a.Handler, "host_archive")
	pack(t, b, entries{"bin/b": "b"})
	a.Deploy(at + `exclude = ["conf/*.xml", "docs/", "abs"]`).Did(model.Created)
	b.Deploy(at).Did(model.Created)
	wantEntries(t, dir, entries{"bin/a": "a", "bin/b": "b"})
	a.Destroy().Did(model.Destroyed)
	b.Plan(at).Same()
	wantEntries(t, dir, entries{"bin/b": "b"})

	// An agent that has lost its data folder takes the files for somebody else's.
	b.Handler = hosttest.NewHandler(t, "/")
	b.Deploy(at).Did(model.Updated).Shows(`differing: ["."]`)
	b.Destroy().Did(model.Destroyed)
	wantEntries(t, dir, entries{"bin/b": "b"})
}

func TestAnUnpackingThatWasCutOffKeepsItsClaim(t *testing.T) {
	a, dir, at := newArchive(t, entries{"a": "1"})
	a.Deploy(at).Did(model.Created)
	a.Task.Prior, a.Task.Memo = nil, a.Intents[0].Memo
	pack(t, a, entries{"b": "2"})
	a.Deploy(at).Did(model.Created)
	wantEntries(t, dir, entries{"b": "2"})
	a.Destroy().Did(model.Destroyed)
	hosttest.WantThere(t, dir, false)
}

func TestABadArchiveChangesNothing(t *testing.T) {
	a, dir, at := newArchive(t, entries{"v/good": "1"})
	at += `strip_components = 1, `
	a.Deploy(at).Did(model.Created)
	outside := t.TempDir()
	theirs := entries{"good": "1", "folder/theirs": "t", "file": "t", "link": "-> " + outside}
	entries{"folder/theirs": "t", "file": "t", "link": "-> " + outside}.Write(t, dir)
	for _, c := range []struct {
		bad  entries
		want string
	}{
		{entries{"../escaped": "x"}, "leads out of the folder"},
		{entries{"v/../escaped": "x"}, "leads out of the folder"},
		{entries{outside + "/escaped": "x"}, "leads out of the folder"},
		{entries{"v/a": "-> ../v/good"}, `the link "a" does not lead`},
		{entries{"v/a": "-> folder/../../escaped"}, `the link "a" does not lead`},
		{entries{"v/a": "-> " + outside, "v/a/escaped": "x"}, "unpacking the tar.gz archive"},
		{entries{"v/caf\xe9": "x"}, "is not UTF-8"},
		{entries{"v/link/escaped": "x"}, "link is a symbolic link, where the archive has a directory"},
		{entries{"v/folder": "x"}, "folder is a directory, where the archive has a file"},
		{entries{"v/file/a": "x"}, "file is a file, where the archive has a directory"},
	} {
		c.bad["v/good"] = "2"
		pack(t, a, c.bad)
		a.Deploy(at).Is(model.Errored, model.Unchanged).Shows(c.want)
		wantEntries(t, dir, theirs)
	}
	pack(t, a, entries{"flat": "x"})
	a.Deploy(at).Is(model.Errored, model.Unchanged).Shows("leave none")
	a.Deploy(at+`sha256 = "`+strings.Repeat("0", 64)+`"`).Is(model.Errored, model.Unchanged).Shows("not the declared one")
	a.SetSource(map[string]string{"": "<html>"})
	a.Deploy(at).Is(model.Errored, model.Unchanged).Shows("it is not a zip")
	wantEntries(t, dir, theirs)
	wantEntries(t, outside, entries{})
	beside(t, dir, "thing")

	for config, want := range map[string]string{
		``: "set source, or url", `url = "https://a.example"`: "set source, or url", `url = "https://a.example", source = "a"`: "source: cannot",
		`source = "a", strip_components = 0.5`: "strip_components: must", `source = "a", exclude = ["["]`: "exclude: must",
	} {
		a.Plan(`path = "/a", `+config).Is(model.Errored, model.Unchanged).Shows(want)
	}
}

func TestArchivesAsPeopleMakeThem(t *testing.T) {
	a, dir, at := newAt(t, "host_archive")
	at += `source = "a", strip_components = 1`
	a.SetSource(map[string]string{"": hosttest.Shell(t, "cd "+t.TempDir()+`
		mkdir empty closed; printf k >closed/key; printf r >run; ln run hard; printf o >open
		chmod 4750 run; chmod 666 open; chmod 755 empty; tar -cf - .`)})
	a.Deploy(at).Did(model.Created)
	wantEntries(t, dir, entries{"empty/": "", "closed/key": "k", "run": "r", "hard": "r", "open": "o"})
	for name, mode := range map[string]int{"closed": 0o700, "closed/key": 0o600, "run": 0o750, "open": 0o644} {
		hasMode(t, filepath.Join(dir, name), mode)
	}

	var fromWindows bytes.Buffer
	w := zip.NewWriter(&fromWindows)
	for _, name := range []string{`app\empty\`, `app\lib\a.dll`} {
		_, err := w.Create(name)
		hosttest.Must(t, err)
	}
	hosttest.Must(t, w.Close())
	a.SetSource(map[string]string{"": fromWindows.String()})
	a.Deploy(at).Did(model.Updated)
	wantEntries(t, dir, entries{"empty/": "", "lib/a.dll": ""})
	hasMode(t, dir+"/lib/a.dll", 0o644)
}

func TestPurgeSparesTheFolderOfAnArchive(t *testing.T) {
	a, dir, at := newArchive(t, entries{"a": "1"})
	a.Deploy(at).Did(model.Created)
	d := handlertest.New(t, a.Handler, "host_directory")
	d.Task.Neighbours = []string{dir}
	d.Deploy(`path = "` + dir + `", purge = true`).Did(model.Unchanged)
	wantEntries(t, dir, entries{"a": "1"})
}
