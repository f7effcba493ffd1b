package workfolder

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/juju/errors"
	"go.uber.org/goleak"

	"github.com/reeve/reeve/internal/model"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// release takes files as path=content. Those named *.sh are executable.
func release(root string, files ...string) model.WorkFiles {
	work := model.WorkFiles{Root: root, Contents: map[string][]byte{}}
	for _, file := range files {
		path, content, _ := strings.Cut(file, "=")
		sum := fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
		work.Files = append(work.Files, model.File{Path: path, SHA256: sum, Executable: strings.HasSuffix(path, ".sh")})
		work.Contents[sum] = []byte(content)
	}
	return work
}

func reopen(t *testing.T, dataDir string) *Folder {
	t.Helper()
	w, err := Open(dataDir, nil)
	check(t, err)
	return w
}

func apply(t *testing.T, w *Folder, files model.WorkFiles) string {
	t.Helper()
	w.Want(files)
	dir, err := w.Prepare(t.Context())
	check(t, err)
	return dir
}

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	var got []string
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			content, _ := os.ReadFile(filepath.Join(dir, path))
			got = append(got, path+"="+string(content))
		}
		return err
	}))
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestOnlyAReleasesOwnFilesChange(t *testing.T) {
	data := t.TempDir()
	top := filepath.Join(data, workName)
	dir := apply(t, reopen(t, data), release("app", "app/edited=1", "app/main.tf=1", "app/run.sh=same", "lib/old/x=1"))
	check(t, os.WriteFile(filepath.Join(dir, "made"), []byte("by a provider"), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "edited"), []byte("by a provider"), 0o600))
	before, err := os.Stat(filepath.Join(dir, "run.sh"))
	check(t, err)

	w := reopen(t, data)
	if again, err := w.Prepare(t.Context()); again != filepath.Join(top, "app") || err != nil {
		t.Errorf("after a restart programs run in %s (%v)", again, err)
	}
	apply(t, w, release("app", "app/main.tf=2", "app/run.sh=same", "lib=was a folder"))
	wantFiles(t, top, "app/edited=by a provider", "app/made=by a provider", "app/main.tf=2", "app/run.sh=same", "lib=was a folder")
	if after, err := os.Stat(filepath.Join(dir, "run.sh")); err != nil || !os.SameFile(before, after) || after.Mode().Perm() != 0o755 {
		t.Errorf("an unchanged script was rewritten, or is not executable (%v)", err)
	}

	renamed := release("app", "app/other.tf=2")
	renamed.Contents = nil
	apply(t, w, renamed)
	wantFiles(t, top, "app/edited=by a provider", "app/made=by a provider", "app/other.tf=2")

	if last := apply(t, w, release(".")); last != dir {
		t.Errorf("destroys run in %s", last)
	}
	wantFiles(t, top, "app/edited=by a provider", "app/made=by a provider", "app/other.tf=2")
}

func TestWhatAProgramBuiltOutlastsTheReleasesOldCopy(t *testing.T) {
	data := t.TempDir()
	dir := apply(t, reopen(t, data), release(".", "app.zip=old", "main.tf=1"))
	check(t, os.WriteFile(filepath.Join(dir, "app.zip"), []byte("built"), 0o600))

	w, next := reopen(t, data), release(".", "app.zip=old", "main.tf=2", "more=1")
	view, err := w.View(t.Context(), next, nil)
	check(t, err)
	wantFiles(t, view.Dir, "app.zip=built", "main.tf=2", "more=1")
	apply(t, w, next)
	wantFiles(t, dir, "app.zip=built", "main.tf=2", "more=1")

	apply(t, w, release(".", "app.zip=newer", "main.tf=2"))
	wantFiles(t, dir, "app.zip=newer", "main.tf=2")
}

func TestAFileThatACutOffReleaseNeverWroteIsWrittenLater(t *testing.T) {
	data := t.TempDir()
	w := reopen(t, data)
	dir := apply(t, w, release(".", "main.tf=1"))
	check(t, os.WriteFile(filepath.Join(dir, "a"), []byte("in the way"), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "z"), []byte("built"), 0o600))
	next := release(".", "a/b=1", "main.tf=1", "z=released")
	w.Want(next)
	if _, err := w.Prepare(t.Context()); err == nil {
		t.Fatal("a file was taken for a folder")
	}
	check(t, os.Remove(filepath.Join(dir, "a")))
	apply(t, reopen(t, data), next)
	wantFiles(t, dir, "a/b=1", "main.tf=1", "z=released")
}

func TestBadFilesChangeNothing(t *testing.T) {
	damaged := release(".", "b=1")
	damaged.Contents[damaged.Files[0].SHA256] = []byte("2")
	for _, files := range []model.WorkFiles{
		release(".", "../journal.db=x"), release(".", "/tmp/x=x"), release(".", "a/../b=x"), release(".", ".=x"), release("..", "b=x"), damaged,
	} {
		data := t.TempDir()
		w := reopen(t, data)
		dir := apply(t, w, release(".", "a=kept"))
		w.Want(files)
		if _, err := w.Prepare(t.Context()); err == nil {
			t.Errorf("%+v was accepted", files)
		}
		wantFiles(t, dir, "a=kept")
	}
}

func TestSymlinksLeadNowhereAndAFailureIsRetried(t *testing.T) {
	w, outside := reopen(t, t.TempDir()), t.TempDir()
	dir := apply(t, w, release("."))
	check(t, os.WriteFile(filepath.Join(outside, "target"), []byte("kept"), 0o600))
	check(t, os.Symlink(filepath.Join(outside, "target"), filepath.Join(dir, "a")))
	check(t, os.Symlink(outside, filepath.Join(dir, "sub")))

	w.Want(release(".", "a=1", "sub/b=2"))
	if _, err := w.Prepare(t.Context()); err == nil || !strings.Contains(err.Error(), "sub/b") {
		t.Errorf("got %v", err)
	}
	wantFiles(t, outside, "target=kept")

	check(t, os.Remove(filepath.Join(dir, "sub")))
	_, err := w.Prepare(t.Context())
	check(t, err)
	wantFiles(t, dir, "a=1", "sub/b=2")
}

func TestANewerAgentsManifestIsRefused(t *testing.T) {
	data := t.TempDir()
	apply(t, reopen(t, data), release(".", "main.tf=1"))
	path := filepath.Join(data, manifestName)
	written, err := os.ReadFile(path)
	check(t, err)
	newer := strings.Replace(string(written), `"version":1,"root":"."`, `"version":2,"root":["."]`, 1)
	check(t, os.WriteFile(path, []byte(newer), 0o600))
	if _, err := Open(data, nil); !errors.Is(err, errors.NotSupported) || !strings.Contains(err.Error(), "work.json has format 2") {
		t.Errorf("opening %s: %v", newer, err)
	}
}
