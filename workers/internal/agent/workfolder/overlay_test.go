package workfolder

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/reeve/reeve/internal/model"
)

func TestAnOverlayIsMadeOnlyWhereProgramsCouldTell(t *testing.T) {
	live := release(".", "data=1", "main.tf=1", "old.tofu=1")
	w := reopen(t, t.TempDir())
	dir := apply(t, w, live)
	wantOverlay := func(why string, draft model.WorkFiles, coming []model.File, want bool) {
		t.Helper()
		view, err := w.View(t.Context(), draft, coming)
		check(t, err)
		if view.IsOverlay() != want || !want && view.Dir != dir {
			t.Errorf("%s: %+v", why, view)
		}
		check(t, view.Close())
	}
	wantOverlay("no files", release("."), nil, false)
	wantOverlay("configuration", release(".", "data=1", "main.tf=2", "new.tf.json=1"), live.Files, false)
	wantOverlay("changed", release(".", "data=2"), nil, true)
	wantOverlay("added", release(".", "data=1", "more=1"), nil, true)
	wantOverlay("removed", release(".", "main.tf=1"), nil, true)
	wantOverlay("a new module", release(".", "data=1", "m/main.tf=1"), nil, true)
	wantOverlay("about to change", live, release(".", "data=2").Files, true)
	check(t, os.WriteFile(filepath.Join(dir, "data"), []byte("edited"), 0o600))
	wantOverlay("generated", live, nil, false)
	wantFiles(t, dir, "data=edited", "main.tf=1", "old.tofu=1")
	check(t, os.Remove(filepath.Join(dir, "data")))
	wantOverlay("deleted", live, nil, true)
}

func TestOverlay(t *testing.T) {
	data := t.TempDir()
	w := reopen(t, data)
	dir := apply(t, w, release("app", "app/m/main.tf=1", "app/same=1", "gone/file=1", "upper=1", "was=a file"))
	check(t, os.Mkdir(filepath.Join(dir, "out"), 0o700))
	for _, name := range []string{"out/made", "m/made", "../gone/made"} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte("made"), 0o600))
	}
	view, err := w.View(t.Context(), release("app", "app/m/main.tf=1", "app/same=1", "upper=2", "was/now=a folder"), nil)
	check(t, err)
	for name, want := range map[string]string{
		"m/../../upper": "2", "../was/now": "a folder", "../gone/file": "", "out/made": "made", "m/made": "made", "../gone/made": "made",
	} {
		if got, _ := os.ReadFile(view.Dir + "/" + name); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
	check(t, os.WriteFile(filepath.Join(view.Dir, "same"), []byte("by a data source"), 0o600))

	reopen(t, data) // as after a crash
	if _, err := os.Stat(view.overlay); !os.IsNotExist(err) {
		t.Errorf("the overlay stays: %v", err)
	}
	wantFiles(t, filepath.Dir(dir), "app/m/made=made", "app/m/main.tf=1", "app/out/made=made", "app/same=1",
		"gone/file=1", "gone/made=made", "upper=1", "was=a file")
}

func TestNoWriteInAPrivateViewReachesTheWorkFolder(t *testing.T) {
	w := reopen(t, t.TempDir())
	live := release(".", "data=1", "main.tf=1")
	dir := apply(t, w, live)
	check(t, os.MkdirAll(filepath.Join(dir, "out/deep"), 0o700))
	made := []string{"app.zip", "out/deep/app.zip"}
	for _, name := range made {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte("released"), 0o600))
	}
	for _, draft := range []model.WorkFiles{live, release(".")} { // an agent other than the default one gets no files
		view, err := w.PrivateView(t.Context(), draft, nil)
		check(t, err)
		for _, name := range made {
			if got, _ := os.ReadFile(filepath.Join(view.Dir, name)); string(got) != "released" {
				t.Errorf("%s holds %q", name, got)
			}
			check(t, os.WriteFile(filepath.Join(view.Dir, name), []byte("a draft's"), 0o600))
		}
		check(t, view.Close())
	}
	wantFiles(t, dir, "app.zip=released", "data=1", "main.tf=1", "out/deep/app.zip=released")
}
