package files_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// overwrittenText returns a string attribute of what a plan would overwrite, or "" for a null.
func overwrittenText(t *testing.T, plan handlertest.Result, name string) string {
	t.Helper()
	if plan.Overwritten.IsZero() {
		t.Fatalf("the plan overwrites nothing\n%s", plan.Shown())
	}
	value, err := codec.Decode(plan.Overwritten)
	hosttest.Must(t, err)
	return resource.Text(value, name)
}

func overwritesNothing(t *testing.T, plan handlertest.Result) {
	t.Helper()
	if plan.Hides("overwrites"); !plan.Overwritten.IsZero() {
		t.Fatalf("the plan overwrites something\n%s", plan.Shown())
	}
}

func TestAPlanShowsOldContentUnlessItMayBeSecret(t *testing.T) {
	const plain = `content = "new"`
	for name, c := range map[string]struct {
		old, config  string
		file, folder os.FileMode
		shown        bool
	}{
		"a public file":          {"port 80\n", plain, 0o644, 0o755, true},
		"a private file":         {"port 80\n", plain, 0o640, 0o755, false},
		"a private folder":       {"port 80\n", plain, 0o644, 0o750, false},
		"a private mode to come": {"port 80\n", plain + `, mode = "0600"`, 0o644, 0o755, false},
		"a sensitive content":    {"port 80\n", `content = sensitive("new")`, 0o644, 0o755, false},
		"an unknown content":     {"port 80\n", `content = unknown`, 0o644, 0o755, false},
		"a password":             {"db_password: x\n", plain, 0o644, 0o755, false},
		"a password in a URL":    {"db postgres://app:x@db\n", plain, 0o644, 0o755, false},
		"a token":                {"ghx_aB3dE5gH7jK9mN1pQ3sT5\n", plain, 0o644, 0o755, false},
		"a long file":            {strings.Repeat("a\n", files.MaxShownContent), plain, 0o644, 0o755, false},
	} {
		t.Run(name, func(t *testing.T) {
			dir, err := os.MkdirTemp("/tmp", "") // t.TempDir is inside a private one
			hosttest.Must(t, err)
			t.Cleanup(func() { os.RemoveAll(dir) })
			path := filepath.Join(dir, "file")
			hosttest.Write(t, path, c.old)
			hosttest.Must(t, os.Chmod(path, c.file))
			hosttest.Must(t, os.Chmod(dir, c.folder))
			plan := handlertest.New(t, hosttest.NewHandler(t, dir), "host_file").Plan(fmt.Sprintf("path = %q, %s", path, c.config))
			plan.Hides(c.old) // the rest of a result may be stored, and seen by viewers
			content, sum := overwrittenText(t, plan, "content"), overwrittenText(t, plan, "sha256")
			if c.shown && content != c.old || !c.shown && content+sum != "" {
				t.Fatalf("the old content is %q, and its hash %q", content, sum)
			}
			if !c.shown {
				plan.Shows("may be secret")
			}
		})
	}
}

func TestWhichPlansOfAFileOverwrite(t *testing.T) {
	f, path, at := newFile(t)
	overwritesNothing(t, f.Plan(at+`content = "1"`))
	overwritesNothing(t, f.Plan(at+`present = false`))
	hosttest.Write(t, path, "1")
	overwritesNothing(t, f.Plan(at+`content = "1"`))
	if mode := overwrittenText(t, f.Plan(at+`content = "1", mode = "0640"`), "mode"); mode != "0600" {
		t.Fatalf("the old mode is %q", mode)
	}
	if old, _ := codec.Decode(f.Plan(at + `present = false`).Shows("keeps no copy").Overwritten); !old.GetAttr("present").RawEquals(cty.True) {
		t.Fatalf("the file to remove is %#v", old)
	}

	secret := at + `content = sensitive("password")`
	f.Deploy(secret).Did(model.Created)
	overwritesNothing(t, f.Plan(at+`content = "2"`))
	overwritesNothing(t, f.Plan(at+`present = false`))
	f.Task.Replace = true
	overwritesNothing(t, f.Plan(at+`content = "2"`).Is(model.MustReplace, model.Unchanged))
	f.Task.Replace = false

	hosttest.Write(t, path+"2", "another")
	overwrittenText(t, f.Plan(fmt.Sprintf(`path = %q, content = "2"`, path+"2")).Is(model.MustReplace, model.Unchanged), "content")
	hosttest.Write(t, path, "an edit")
	if content := overwrittenText(t, f.Plan(secret), "content"); content != "" {
		t.Fatalf("the edit of a sensitive file is %q", content)
	}
}

func TestAPlanShowsTheLinkOrDirectoryThatItOverwrites(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "link")
	hosttest.Must(t, os.Symlink("old", path))
	link, at := handlertest.New(t, hosttest.NewHandler(t, dir), "host_symlink"), fmt.Sprintf("path = %q, ", path)
	overwritesNothing(t, link.Plan(at+`target = "old"`))
	for _, config := range []string{`target = "new"`, `target = unknown`} {
		if target := overwrittenText(t, link.Plan(at+config), "target"); target != "old" {
			t.Fatalf("with %s the old target is %q", config, target)
		}
	}
	overwrittenText(t, link.Plan(at+`present = false`), "path")

	directory := handlertest.New(t, hosttest.NewHandler(t, dir), "host_directory")
	overwritesNothing(t, directory.Plan(fmt.Sprintf("path = %q", dir)))
	if mode := overwrittenText(t, directory.Plan(fmt.Sprintf(`path = %q, mode = "0711"`, dir)), "mode"); mode != "0700" {
		t.Fatalf("the old mode is %q", mode)
	}
}
