package bundle

import (
	"bytes"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/juju/errors"
)

// FuzzManifest holds that a manifest which is accepted is one tree, in which a walk finds
// each file once, with its content.
func FuzzManifest(f *testing.F) {
	for _, paths := range []string{"a\na.b/c\nb/c/d", "a\na/b", "../a", "a//b", "m/main.tf\nm-2/x\nm/é", "a\\b\n\xff"} {
		f.Add(".", paths)
		f.Add("m", paths)
	}
	f.Fuzz(func(t *testing.T, root, paths string) {
		files := map[string]string{}
		for name := range strings.SplitSeq(paths, "\n") {
			files[name] = "in " + name
		}
		unchecked := FromFiles(root, files)
		b, err := New(unchecked.Manifest, unchecked.Contents)
		if err != nil {
			if !errors.Is(err, errors.NotValid) {
				t.Errorf("the refusal is of no kind: %v", err)
			}
			return
		}
		var found []string
		err = fs.WalkDir(b.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			found = append(found, name)
			if content, err := fs.ReadFile(b.FS(), name); string(content) != files[name] || !filepath.IsLocal(name) {
				t.Errorf("%q holds %q (%v)", name, content, err)
			}
			return nil
		})
		if slices.Sort(found); err != nil || !slices.Equal(found, slices.Sorted(maps.Keys(files))) {
			t.Errorf("the walk found %q and %v", found, err)
		}
	})
}

// FuzzText holds that a file means the same with a byte order mark and CRLF.
func FuzzText(f *testing.F) {
	for _, seed := range []string{"a = 1\n", "é\n\n", "\xff\xfea\x00", "a\xe9", "a\rb"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		text, err := Text("f", content)
		if err != nil || !utf8.Valid(content) || bytes.ContainsAny(content, "\r\ufeff") {
			return
		}
		windows := append([]byte("\ufeff"), bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n"))...)
		if again, err := Text("f", windows); err != nil || !bytes.Equal(text, content) || !bytes.Equal(again, content) {
			t.Errorf("got %q, and from Windows %q and %v", text, again, err)
		}
	})
}

// FuzzIgnore holds that a name which is quoted hides itself and nothing else, and that
// the last rule wins, whatever comes before it.
func FuzzIgnore(f *testing.F) {
	f.Add("*.pem\n!keep/**\n[[:alpha:]]{a,b}\\ \n", "keep/{a}[1].pem")
	f.Add("/**/a/\n#\n", "#x /!")
	f.Fuzz(func(t *testing.T, before, name string) {
		if !validPath(name) || strings.ContainsAny(name, "\r\n") || strings.Count(before, "*") > 8 {
			return
		}
		rule := "/"
		for _, r := range name {
			if strings.ContainsRune(`*?[]\ :`, r) {
				rule += `\`
			}
			rule += string(r)
		}
		alone, err := parseRules("f", []byte(rule))
		if _, other := alone.hiding(name+"x", false); err != nil && !strings.Contains(name, "\x00") || other {
			t.Fatalf("%q gave %v, and hides another: %v", rule, err, other)
		}
		for prefix, want := range map[string]bool{"": true, "!": false} {
			if parsed, err := parseRules("f", []byte(before+"\n"+prefix+rule)); err == nil {
				if _, hidden := parsed.hiding(name, false); hidden != want {
					t.Errorf("after %q, %q is hidden: %v", prefix+rule, name, hidden)
				}
			}
		}
	})
}
