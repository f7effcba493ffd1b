package files_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
)

// wantCopies checks what the copies hold, oldest first, and that only the key opens them.
func wantCopies(t *testing.T, copies *files.Copies, want ...string) {
	t.Helper()
	var got []string
	names, _ := filepath.Glob(filepath.Join(copies.Dir(), "*"))
	for _, name := range names {
		sealed, err := os.ReadFile(name)
		hosttest.Must(t, err)
		var opened strings.Builder
		hosttest.Must(t, copies.Key().OpenStream(&opened, strings.NewReader(string(sealed))))
		if got = append(got, opened.String()); strings.Contains(string(sealed), opened.String()) {
			t.Fatalf("%s is readable", name)
		}
		hasMode(t, name, 0o600)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the copies hold %q, want %q", got, want)
	}
}

func TestWhatReeveDidNotWriteIsKept(t *testing.T) {
	f, path, at := newFile(t)
	copies := newCopies(t)
	f.Handler = host.New("/", nil, copies)
	hosttest.Write(t, path, "the original")
	f.Plan(at+`content = "1"`).Shows("it overwrites a file", copies.Dir()).Hides("the original")
	f.Plan(at + `content = unknown`).Shows("it overwrites a file")
	f.Deploy(at+`content = "1", validate = "false"`).Is(model.Errored, model.Unchanged)
	wantCopies(t, copies)
	f.Deploy(at + `content = "1"`).Did(model.Created).Shows("reeve agent unseal " + copies.Dir())

	secret := at + `content = sensitive("password")`
	f.Plan(secret).Hides("overwrites")
	f.Deploy(secret).Did(model.Updated)
	wantCopies(t, copies, "the original")

	// The plan records the edit in the state, which does not make it Reeve's.
	hosttest.Write(t, path, "an edit")
	f.Plan(secret).Shows("it overwrites a file").Hides("an edit")
	f.Deploy(secret).Did(model.Updated).Hides("an edit")
	f.Deploy(at + `content = "2"`).Did(model.Updated)
	wantCopies(t, copies, "the original", "an edit")

	want := []string{"the original"}
	for i := range files.MaxCopies - 1 {
		want = append(want, fmt.Sprint("edit ", i))
		hosttest.Write(t, path, want[i+1])
		f.Deploy(secret).Did(model.Updated)
	}
	copies.ExpireOnce(time.Now().Add(6 * 24 * time.Hour))
	wantCopies(t, copies, want...)
	copies.ExpireOnce(time.Now().Add(8 * 24 * time.Hour))
	wantCopies(t, copies)
}

func TestADestroyKeepsAnEdit(t *testing.T) {
	f, path, at := newFile(t)
	copies := newCopies(t)
	f.Handler, f.Task.Ignore = host.New("/", nil, copies), []model.Path{{"content"}}
	f.Deploy(at + `content = "seed"`).Did(model.Created)
	f.Destroy().Did(model.Destroyed)
	f.Deploy(at + `content = "seed"`).Did(model.Created)
	hosttest.Write(t, path, "an edit")
	f.Deploy(at + `content = "seed", mode = "0640"`).Did(model.Updated)
	f.Destroy().Did(model.Destroyed)
	beside(t, path)
	wantCopies(t, copies, "an edit")
}

func TestNothingIsOverwrittenWithoutACopy(t *testing.T) {
	f, path, at := newFile(t)
	copies := newCopies(t)
	f.Handler = host.New("/", nil, copies)
	hosttest.Write(t, copies.Dir(), "in the way")
	hosttest.Write(t, path, "the original")
	f.Deploy(at+`content = "1"`).Is(model.Errored, model.Unchanged).Shows("no copy")
	hosttest.Holds(t, path, "the original")
	beside(t, path, "file")
}

func newCopies(t *testing.T) *files.Copies {
	key, err := seal.NewKey()
	hosttest.Must(t, err)
	return files.NewCopies(t.TempDir(), key)
}
