package bundle

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, kind errors.ConstError, text string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one that is %s and says %q", err, kind, text)
	}
}

func manifestOf(root string, paths ...string) model.Manifest {
	manifest := model.Manifest{Root: root}
	for _, name := range paths {
		manifest.Files = append(manifest.Files, model.File{Path: name, SHA256: Sum(nil)})
	}
	return manifest
}

func TestCheckManifest(t *testing.T) {
	for _, good := range []model.Manifest{{}, manifestOf("."), manifestOf("a/b", "a.tf", "a/..b", "é ü")} {
		must(t, CheckManifest(good))
	}
	for _, name := range []string{"", ".", "..", "../a", "a/../b", "/a", "a/", "a//b", "./a", "a\x00", "\xff", strings.Repeat("a/", 3000) + "a"} {
		wantError(t, CheckManifest(manifestOf(".", name)), errors.NotValid, "not a clean relative path")
		if name != "." {
			wantError(t, CheckManifest(manifestOf(name, "a")), errors.NotValid, "root folder")
		}
	}
	for _, sum := range []string{"", "abc", strings.ToUpper(Sum(nil)), Sum(nil)[:30] + "/../" + Sum(nil)[:30]} {
		wantError(t, CheckManifest(model.Manifest{Root: ".", Files: []model.File{{Path: "a", SHA256: sum}}}), errors.NotValid, "hex digits")
	}
	for want, manifest := range map[string]model.Manifest{
		`"a" twice`:              manifestOf(".", "a", "a"),
		"not sorted":             manifestOf(".", "b", "a"),
		`"a" both as a file and`: manifestOf(".", "a", "a.tf", "a/b/c"),
		"but its root folder is": manifestOf("a/b", "a"),
		"a release may hold":     {Root: ".", Files: make([]model.File, limit.ReleaseFiles.Int()+1)},
	} {
		wantError(t, CheckManifest(manifest), errors.NotValid, want)
	}
}

func TestNewChecksContent(t *testing.T) {
	good := FromFiles(".", map[string]string{"a": "same", "b": "same"})
	sum := good.Manifest.Files[0].SHA256
	b, err := New(good.Manifest, map[string][]byte{sum: []byte("same"), "unnamed": nil})
	must(t, err)
	if len(b.Contents) != 1 || b.Digest() != good.Digest() {
		t.Errorf("got %v", b)
	}
	_, err = New(good.Manifest, nil)
	wantError(t, err, errors.NotFound, `"a" is missing`)
	_, err = New(good.Manifest, map[string][]byte{sum: []byte("other")})
	wantError(t, err, errors.NotValid, `the content of "a" has SHA-256`)
	_, err = New(manifestOf(".", "../a"), map[string][]byte{Sum(nil): nil})
	wantError(t, err, errors.NotValid, "not a clean relative path")
}

func TestNewCountsEachCopyTowardsTheLimit(t *testing.T) {
	content := make([]byte, 1<<20)
	sum := Sum(content)
	manifest := model.Manifest{Root: "."}
	for i := range limit.ReleaseSize.Int()/len(content) + 1 {
		manifest.Files = append(manifest.Files, model.File{Path: strings.Repeat("a", i+1), SHA256: sum})
	}
	_, err := New(manifest, map[string][]byte{sum: content})
	wantError(t, err, errors.NotValid, "bigger than the 512.0 MiB")
}

func TestDigestCoversEverything(t *testing.T) {
	executable := FromFiles(".", map[string]string{"a/b": "x"})
	executable.Manifest.Files[0].Executable = true
	digests := map[string]bool{}
	for i, b := range []*Bundle{
		executable,
		FromFiles(".", nil),
		FromFiles(".", map[string]string{"a/b": "x"}),
		FromFiles("a", map[string]string{"a/b": "x"}),
		FromFiles(".", map[string]string{"a/c": "x"}),
		FromFiles(".", map[string]string{"a/b": "y"}),
	} {
		if digests[b.Digest()] {
			t.Errorf("bundle %d has the digest of an earlier one", i)
		}
		digests[b.Digest()] = true
	}
}

func TestFS(t *testing.T) {
	files := FromFiles("empty/root", map[string]string{"a.tf": "one", "a/b/c": "two", "a-b": "", "z": "one"}).FS()
	must(t, fstest.TestFS(files, "a.tf", "a/b/c", "a-b", "z", "empty/root"))
	must(t, fstest.TestFS(new(Bundle).FS()))
	if content, err := fs.ReadFile(files, "a/b/c"); err != nil || string(content) != "two" {
		t.Errorf("got %q, %v", content, err)
	}
	if _, err := fs.Stat(files, "a/none"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
	if _, err := fs.ReadFile(files, "a"); err == nil {
		t.Error("read a folder as a file")
	}
	if _, err := fs.ReadDir(files, "z"); err == nil {
		t.Error("read a file as a folder")
	}
}

func TestText(t *testing.T) {
	for content, want := range map[string]string{
		"":                             "",
		"\uFEFF":                       "",
		"\xff\xfe\xe9\x00\r\x00\n\x00": "é\n",
		"\xfe\xff\x00\xe9\x00\r\x00\n": "é\n",
		"\uFEFFa\r\nb\r\n":             "a\nb\n",
		"a\rb\n\\r \uFEFF\uFFFD":       "a\rb\n\\r \uFEFF\uFFFD",
	} {
		if got, err := Text("x.tf", []byte(content)); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
	for content, want := range map[string]string{
		"# note\ra = 1\r\n":          "x.tf:1: the file's lines end in CR alone",
		"\uFEFFa\r\n# é\uFFFD\xe9\n": "x.tf:2:5: the file is not valid UTF-8",
	} {
		_, err := Text("x.tf", []byte(content))
		wantError(t, err, errors.NotValid, want)
	}
}
