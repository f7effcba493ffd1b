package bundle

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/limit/limittest"
)

// makeTree fills a new working directory. An entry is "NAME", which holds its own
// name, "NAME=CONTENT", "NAME->TARGET" for a link, or "NAME|" for a pipe.
func makeTree(t *testing.T, entries ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, entry := range entries {
		name, target, isLink := strings.Cut(entry, "->")
		name, isPipe := strings.CutSuffix(name, "|")
		name, content, hasContent := strings.Cut(name, "=")
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		switch {
		case isLink:
			must(t, os.Symlink(target, name))
		case isPipe:
			must(t, syscall.Mkfifo(name, 0o644))
		case hasContent:
			must(t, os.WriteFile(name, []byte(content), 0o644))
		default:
			must(t, os.WriteFile(name, []byte(name), 0o644))
		}
	}
}

// wantFiles collects a bundle and compares it with "ROOT: PATH PATH...".
func wantFiles(t *testing.T, dir string, extra []string, want string) *Bundle {
	t.Helper()
	b, err := Collect(dir, extra)
	must(t, err)
	_, err = New(b.Manifest, b.Contents)
	must(t, err)
	got := b.Manifest.Root + ":"
	for _, file := range b.Manifest.Files {
		got += " " + file.Path
	}
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	return b
}

func TestCollectLeavesOutWhatNoReleaseHolds(t *testing.T) {
	makeTree(t, "main.tf", ".terraform.lock.hcl", "s3.tfstate.tf", "sub/a.txt", "reeve.lock/not-a-marker",
		".git/config", "sub/.git", ".terraform/x", "terraform.tfstate", "sub/a.tfstate.backup", "terraform.tfstate.d/dev/x",
		"terraform.tfvars", "sub/a.auto.tfvars.json", "data/reeve.lock", "data/master.key", "agent/journal.db", "agent/work/main.tf",
		"pipe|", "to-pipe->pipe", ".#main.tf->user@host.1", "gone->nothing", "self->self", "old.json->terraform.tfstate", "repo->.git")
	const kept = ".: .terraform.lock.hcl main.tf reeve.lock/not-a-marker s3.tfstate.tf sub/a.txt"
	wantFiles(t, ".", nil, kept)
	wantFiles(t, ".", []string{"sub", ".", "none", "../none", "main.tf/none"}, kept)
	wantFiles(t, ".", []string{"terraform.tfvars"}, kept+" terraform.tfvars")
	for extra, want := range map[string]string{
		".git/config":       ".git is git's own data",
		"repo/config":       "repo is git's own data",
		"terraform.tfstate": "terraform.tfstate is state",
		"data/master.key":   "data is a Reeve data folder",
		"pipe":              "pipe is not a regular file",
		"/main.tf":          "name it by a relative path",

		strings.Repeat("../", 99) + "a": "name it by a relative path",
	} {
		_, err := Collect(".", []string{extra})
		wantError(t, err, errors.NotValid, want)
	}
}

func TestCollectKeepsBytesAndModes(t *testing.T) {
	makeTree(t, "main.tf=\uFEFFa\r\n", "run.sh", "empty=")
	must(t, os.Chmod("run.sh", 0o700))
	files := wantFiles(t, ".", nil, ".: empty main.tf run.sh").FS()
	if content, _ := fs.ReadFile(files, "main.tf"); string(content) != "\uFEFFa\r\n" {
		t.Errorf("main.tf holds %q", content)
	}
	for name, want := range map[string]fs.FileMode{"main.tf": 0o644, "run.sh": 0o755} {
		if info, err := fs.Stat(files, name); err != nil || info.Mode() != want {
			t.Errorf("%s: got %v, %v", name, info, err)
		}
	}
}

func TestCollectAboveTheRoot(t *testing.T) {
	makeTree(t, "envs/prod/main.tf", "envs/prod/.terraformignore=.*\n*.pem\n/main.txt", "envs/common.yaml", "envs/dev/main.tf",
		"modules/net/main.tf", "modules/net/key.pem", "modules/net/main.txt", "modules/db/main.tf", "shortcut->envs/prod")
	wantFiles(t, "envs/prod", []string{"../common.yaml"}, "prod: common.yaml prod/main.tf")
	wantFiles(t, "envs/prod", []string{"../prod/main.tf"}, "prod: prod/main.tf")
	wantFiles(t, "envs/prod", []string{".."}, "prod: common.yaml dev/main.tf prod/main.tf")
	wantFiles(t, "envs/prod", []string{"../.."},
		"envs/prod: envs/common.yaml envs/dev/main.tf envs/prod/main.tf modules/db/main.tf modules/net/main.tf modules/net/main.txt shortcut/main.tf")

	extra := []string{"../../modules/net/", "../common.yaml", "./../../modules/net/main.tf"}
	const want = "envs/prod: envs/common.yaml envs/prod/main.tf modules/net/main.tf modules/net/main.txt"
	wantFiles(t, "envs/prod/", extra, want)
	wantFiles(t, "shortcut", extra, want)
	t.Chdir("shortcut")
	wantFiles(t, ".", extra, want)
	wantFiles(t, "../prod", extra, want)
}

func TestCollectFollowsLinksWithoutLooping(t *testing.T) {
	makeTree(t, "common/versions.tf", "common/back->../root", "root/main.tf", "root/versions.tf->../common/versions.tf",
		"root/one->../common", "root/two->../common", "root/here->.")
	wantFiles(t, "root", nil, ".: main.tf one/versions.tf two/versions.tf versions.tf")
}

func TestCollectRefusesToLoseConfiguration(t *testing.T) {
	for _, c := range []struct {
		tree, extra []string
		kind        errors.ConstError
		want        string
	}{
		{[]string{"m/db.tf", "m/.terraformignore=# note\ndb*"}, nil, errors.NotValid, `m/.terraformignore:2: "db*" hides db.tf`},
		{[]string{"m/a.tofu.json", "m/.terraformignore=*.json"}, nil, errors.NotValid, "hides a.tofu.json"},
		{[]string{"m/x/db.tf", "m/.terraformignore=db*"}, []string{"x"}, errors.NotValid, "hides x/db.tf"},
		{[]string{"m/x/y/a", "m/.terraformignore=x/"}, []string{"x/y"}, errors.NotValid, "hides x/y, which the configuration needs"},
		{[]string{"m/.terraformignore=\n[a"}, nil, errors.NotValid, `m/.terraformignore:2: "[a" is not a valid pattern`},
		{[]string{"m/.terraformignore=*\x00"}, nil, errors.NotValid, "m/.terraformignore:1: a pattern cannot hold a zero byte"},
		{[]string{"m/db.tf", "m/.terraformignore=\xff\xfed\x00*\x00"}, nil, errors.NotValid, `"d*" hides db.tf`},
		{[]string{"m/.terraformignore|"}, nil, errors.NotValid, "m/.terraformignore is not a regular file"},
		{[]string{"m/.terraformignore->gone"}, nil, errors.NotFound, "m/.terraformignore is a link to gone"},
		{[]string{"m/db.tf->../gone.tf"}, nil, errors.NotFound, "m/db.tf is a link to ../gone.tf, which does not exist"},
		{[]string{"m/db.tf|"}, nil, errors.NotValid, "m/db.tf is not a regular file"},
		{[]string{"m/reeve.lock"}, nil, errors.NotValid, "m is a Reeve data folder"},
		{[]string{"m"}, nil, errors.NotValid, "m is not a folder"},
		{nil, nil, errors.NotFound, "m does not exist"},
	} {
		makeTree(t, c.tree...)
		_, err := Collect("m", c.extra)
		wantError(t, err, c.kind, c.want)
	}
}

func TestCollectNamesWhatItCannotRead(t *testing.T) {
	// Root may read anything, and nobody else may enter the folder of t.TempDir.
	if os.Geteuid() == 0 {
		must(t, syscall.Seteuid(65534))
		defer func() { must(t, syscall.Seteuid(0)) }()
	}
	dir, err := os.MkdirTemp("/tmp", "bundle")
	must(t, err)
	defer os.RemoveAll(dir)
	must(t, os.WriteFile(filepath.Join(dir, "file"), nil, 0))
	must(t, os.Mkdir(filepath.Join(dir, "folder"), 0))

	ignored := ""
	for _, name := range []string{"folder", "file"} {
		_, err := Collect(dir, nil)
		if want := "cannot read " + filepath.Join(dir, name) + ": permission denied"; !errors.Is(err, fs.ErrPermission) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		ignored += name + "\n"
		must(t, os.WriteFile(filepath.Join(dir, ignoreFile), []byte(ignored), 0o644))
	}
	wantFiles(t, dir, nil, ".: .terraformignore")
}

func TestCollectNamesWhatPassesALimit(t *testing.T) {
	makeTree(t, "m/main.tf=1", "m/a=12", "m/dump.sql="+strings.Repeat("x", 2048), "m/node_modules/a/1=12", "m/node_modules/a/2=12", "up/a=123")
	limittest.Set(t, "release-files=6,release-size=1KiB")
	_, err := Collect("m", []string{"../up"})
	wantError(t, err, errors.NotValid, "m holds 2.0 KiB, and a release may have 1.0 KiB; the biggest parts are "+
		"dump.sql (2.0 KiB), node_modules/ (4 bytes), ../up/ (3 bytes); move what the configuration does not need, or list it in .terraformignore")
	limittest.Set(t, "release-files=4,release-size=1MiB")
	_, err = Collect("m", nil)
	wantError(t, err, errors.NotValid, "more than the 4 files that a release may have; most are in node_modules/ (2), a (1)")
}

func TestCollectGivesUpOnAMazeOfLinks(t *testing.T) {
	var maze []string
	for i := range 30 {
		maze = append(maze, fmt.Sprintf("%d/left->../%d", i, i+1), fmt.Sprintf("%d/right->../%d", i, i+1))
	}
	makeTree(t, maze...)
	limittest.Set(t, "release-files=10,release-size=1MiB")
	_, err := Collect("0", nil)
	wantError(t, err, errors.NotValid, "too many folders")
}

func TestIgnoreRules(t *testing.T) {
	all := []string{"#n", "a.log", "b ", "build/keep", "build/x/a.log", "doc/build", "doc/v1/a.md", "keep.log", "{a,b}"}
	for patterns, hidden := range map[string]string{
		"#n\n\n":                     "",
		`\#n`:                        "#n",
		"*.log\r\n!keep.log\r\n":     "a.log,build/x/a.log",
		"!keep.log\n*.log  ":         "a.log,build/x/a.log,keep.log",
		"/a.log":                     "a.log",
		"build":                      "build/keep,build/x/a.log,doc/build",
		"build/":                     "build/keep,build/x/a.log",
		"build/\n!build/keep":        "build/keep,build/x/a.log",
		"build/*\n!build/keep":       "build/x/a.log",
		"build/**\n!build/keep":      "build/x/a.log",
		"doc/build/**":               "",
		"x/a.log":                    "",
		"**/x/a.log":                 "build/x/a.log",
		"doc/**/build\ndoc/*.md":     "doc/build",
		"v[[:digit:]]\n[!b-z].l?g":   "a.log,build/x/a.log,doc/v1/a.md",
		`b\ `:                        "b ",
		"{a,b}":                      "{a,b}",
		"/*\n!/doc\n!.terraformi*\n": "#n,a.log,b ,build/keep,build/x/a.log,keep.log,{a,b}",
	} {
		makeTree(t, append(all, ignoreFile+"="+patterns)...)
		b, err := Collect(".", nil)
		must(t, err)
		var got []string
		for _, name := range all {
			if _, err := fs.Stat(b.FS(), name); err != nil {
				got = append(got, name)
			}
		}
		if strings.Join(got, ",") != hidden {
			t.Errorf("%q hides %q, want %q", patterns, got, hidden)
		}
	}
}
