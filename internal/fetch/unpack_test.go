package fetch_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/fetch/fetchtest"
)

// unpack returns a folder that should hold only the archive and, in "out", its content.
func unpack(t *testing.T, format fetch.Format, content []byte) (string, error) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "archive"), content, 0o600))
	return dir, fetch.Unpack(filepath.Join(dir, "archive"), format, filepath.Join(dir, "out"), fetch.Limits{Entries: 3, Bytes: 1 << 20})
}

func TestUnpack(t *testing.T) {
	files := fetchtest.Files{"sub/run": "#!/bin/sh", "link": "-> sub/run"}
	archives := map[string][]byte{"a.zip": files.Zip(t), "a.tgz": files.TarGz(t)}
	// In these, the link is a hard one, and the file is setuid.
	for _, name := range []string{"testdata/sample.tar.bz2", "testdata/sample.tar.xz"} {
		var err error
		archives[name], err = os.ReadFile(name)
		must(t, err)
	}
	for name, archive := range archives {
		dir, err := unpack(t, fetch.FormatOf(name), archive)
		must(t, err)
		if format, err := fetch.DetectFormat(filepath.Join(dir, "archive")); format != fetch.FormatOf(name) {
			t.Errorf("%s is taken for %q, %v", name, format, err)
		}
		content, _ := os.ReadFile(filepath.Join(dir, "out/link"))
		info, err := os.Stat(filepath.Join(dir, "out/sub/run"))
		must(t, err)
		if string(content) != "#!/bin/sh" || info.Mode()&(os.ModeSetuid|0o100) != 0o100 {
			t.Errorf("%s: got %q with the mode %v", name, content, info.Mode())
		}
		_, err = unpack(t, fetch.FormatOf(name), archive[:len(archive)-5])
		if !errors.Is(err, errors.NotValid) {
			t.Errorf("%s without its end: %v", name, err)
		}
	}
}

func TestUnpackRefusals(t *testing.T) {
	half := strings.Repeat("0", 600<<10)
	for _, c := range []struct {
		files fetchtest.Files
		want  string
	}{
		{fetchtest.Files{"../escaped": "x"}, "leads out of the folder"},
		{fetchtest.Files{"a/../../escaped": "x"}, "leads out of the folder"},
		{fetchtest.Files{filepath.Join(t.TempDir(), "escaped"): "x"}, "leads out of the folder"},
		{fetchtest.Files{"a": "-> ..", "a/escaped": "x"}, "unpacking the"},
		{fetchtest.Files{"a": "-> ../archive"}, `the link "a" does not lead`},
		{fetchtest.Files{"a": "-> .", "b": "-> a/../archive"}, `the link "b" does not lead`},
		{fetchtest.Files{"a": "-> " + t.TempDir()}, `the link "a" does not lead`},
		{fetchtest.Files{"a": "-> missing/../../archive"}, `the link "a" does not lead`},
		{fetchtest.Files{"a": half, "b": half}, "more than 1 MiB"},
		{fetchtest.Files{"a": "", "b": "", "c": "", "d": ""}, "more than 3 entries"},
	} {
		for format, archive := range map[fetch.Format][]byte{fetch.Zip: c.files.Zip(t), fetch.TarGz: c.files.TarGz(t)} {
			dir, err := unpack(t, format, archive)
			fails(t, err, c.want)
			if entries, _ := os.ReadDir(dir); len(entries) != 2 || !errors.Is(err, errors.NotValid) {
				t.Errorf("%s: %v left %v", format, err, entries)
			}
		}
	}
}
