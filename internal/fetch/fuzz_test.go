package fetch_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
)

// archiveOf makes an archive from lines: NAME=CONTENT, NAME>TARGET for a link, or NAME/.
// Checksums would keep a fuzzer that only changes bytes from getting this far.
func archiveOf(format fetch.Format, script string) []byte {
	var archive bytes.Buffer
	tarred, zipped := tar.NewWriter(&archive), zip.NewWriter(&archive)
	for line := range strings.SplitSeq(script, "\n") {
		name, content, _ := strings.Cut(line, "=")
		header := &tar.Header{Name: name, Mode: 0o644, Size: int64(len(content))}
		if name, target, ok := strings.Cut(line, ">"); ok {
			header, content = &tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target}, target
		} else if name, target, ok := strings.Cut(line, "<"); ok {
			header = &tar.Header{Name: name, Typeflag: tar.TypeLink, Linkname: target}
		}
		// What a writer refuses is left out.
		if format == fetch.Zip {
			entry := &zip.FileHeader{Name: header.Name}
			entry.SetMode(header.FileInfo().Mode())
			if w, err := zipped.CreateHeader(entry); err == nil {
				_, _ = w.Write([]byte(content))
			}
		} else if tarred.WriteHeader(header) == nil {
			_, _ = tarred.Write([]byte(content))
		}
	}
	if format == fetch.Zip {
		zipped.Close()
	} else {
		tarred.Close()
	}
	return archive.Bytes()
}

// FuzzUnpack holds that no archive writes outside its folder or past its limits, and that
// nothing outside can be read through one that is accepted. The damage is laid over its start.
func FuzzUnpack(f *testing.F) {
	for _, script := range []string{
		"main.tf=x\nm/\nm/a.tf=y\nl>m/a.tf\nh<main.tf", "../outside=x", "l>..\nl/outside=x", "d/up>..\nl>d/up/../outside", "h<../outside",
		"l>../outside\nl=x", "a>b\nb>a", "\xff/a=b", "l>missing/../../outside", "big=" + strings.Repeat("x", 300),
	} {
		f.Add(script, true, []byte(nil))
		f.Add(script, false, []byte(nil))
	}
	f.Add("a=b", true, []byte("PK\x05\x06"))
	f.Fuzz(func(t *testing.T, script string, zipped bool, damage []byte) {
		format, around := fetch.Tar, t.TempDir()
		if zipped {
			format = fetch.Zip
		}
		content := archiveOf(format, script)
		copy(content, damage)
		const secret = "\nnot in any archive\n"
		archive, outside, dir := filepath.Join(around, "archive"), filepath.Join(around, "outside"), filepath.Join(around, "dir")
		if os.WriteFile(archive, content, 0o600) != nil || os.WriteFile(outside, []byte(secret), 0o600) != nil {
			t.Fatal("cannot write the files")
		}
		refusal := fetch.Unpack(archive, format, dir, fetch.Limits{Entries: 8, Bytes: 256})
		if refusal != nil && !errors.Is(refusal, errors.NotValid) {
			t.Errorf("the refusal is of no kind: %v", refusal)
		}
		beside, _ := os.ReadDir(around)
		if kept, _ := os.ReadFile(outside); len(beside) != 3 || string(kept) != secret {
			t.Fatalf("beside the folder are %v, and %q", beside, kept)
		}
		size := 0
		_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			if real, err := filepath.EvalSymlinks(name); err == nil && refusal == nil && !strings.Contains(real+"/", "/dir/") {
				t.Errorf("%s leads to %s", name, real)
			}
			if info, err := entry.Info(); err == nil && entry.Type().IsRegular() {
				size += int(info.Size())
			}
			return nil
		})
		if size > 256+1 { // it takes one more byte to see that there are more
			t.Errorf("%d bytes were written", size)
		}
	})
}
