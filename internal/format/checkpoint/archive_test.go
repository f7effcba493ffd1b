package checkpoint

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"io/fs"
	"slices"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
)

type entry struct {
	tar.Header
	content []byte
}

func plain(name, content string) entry {
	return entry{tar.Header{Typeflag: tar.TypeReg, Name: name}, []byte(content)}
}

func gunzip(archive []byte) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(archive)))))
}

func zip(data []byte) []byte {
	var zipped bytes.Buffer
	writer := must(gzip.NewWriterLevel(&zipped, gzip.NoCompression))
	must(writer.Write(data))
	must(0, writer.Close())
	return zipped.Bytes()
}

func unpack(archive []byte) (entries []entry) {
	for reader := tar.NewReader(bytes.NewReader(gunzip(archive))); ; {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return entries
		}
		entries = append(entries, entry{*must(header, err), must(io.ReadAll(reader))})
	}
}

func pack(entries []entry) []byte {
	var data bytes.Buffer
	writer := tar.NewWriter(&data)
	for _, e := range entries {
		e.Size = int64(len(e.content))
		must(0, writer.WriteHeader(&e.Header))
		must(writer.Write(e.content))
	}
	must(0, writer.Close())
	return zip(data.Bytes())
}

// withHeader edits the header, and mends its checksum.
func withHeader(edit func(*header)) func([]entry) []entry {
	return func(entries []entry) []entry {
		var h header
		must(0, json.Unmarshal(entries[0].content, &h))
		edit(&h)
		entries[0].content = must(json.Marshal(h))
		entries[1].content = sumLine(entries[0].content)
		return entries
	}
}

func TestAnAlteredArchiveIsRefused(t *testing.T) {
	archive := archiveOf(sampleCheckpoint())
	must(readBytes(pack(unpack(archive))))
	const state = 8
	equal(t, "the entry", unpack(archive)[state].Name, StateFile)
	add := func(at int, e entry) func([]entry) []entry {
		return func(all []entry) []entry { return slices.Insert(all, min(at, len(all)), e) }
	}
	for _, c := range []struct {
		want  string
		alter func([]entry) []entry
	}{
		{"terraform.tfstate does not have the checksum", func(e []entry) []entry { e[state].content[9]++; return e }},
		{"terraform.tfstate does not have the checksum", func(e []entry) []entry { e[state].content = nil; return e }},
		{"terraform.tfstate has", func(e []entry) []entry { e[state].content = append(e[state].content, ' '); return e }},
		{"checkpoint.json does not have the checksum", func(e []entry) []entry {
			e[0].content = bytes.Replace(e[0].content, []byte("prod"), []byte("test"), 1)
			return e
		}},
		{"where terraform.tfstate belongs", func(e []entry) []entry { return slices.Delete(e, state, state+1) }},
		{"lacks variables.json", func(e []entry) []entry { return e[:len(e)-1] }},
		{"does not list", add(99, plain("release/extra.tf", ""))},
		{"does not list", add(99, plain(StateFile, "{}"))},
		{`the path "../evil"`, add(99, plain("../evil", ""))},
		{`the path "/etc/evil"`, add(0, plain("/etc/evil", ""))},
		{`the path "release/../../evil"`, add(4, plain("release/../../evil", ""))},
		{"is not a plain file", add(2, entry{Header: tar.Header{Typeflag: tar.TypeSymlink, Name: ActionsFile, Linkname: "/etc/passwd"}})},
		{"is not an archive", add(0, plain("README", ""))},
		{`the path "release/../../evil"`, withHeader(func(h *header) { h.Files[2].Path = "release/../../evil" })},
		{"which no checkpoint has", withHeader(func(h *header) { h.Files[0].Path = ".profile" })},
		{"twice", withHeader(func(h *header) { h.Files[1] = h.Files[0] })},
		{"larger than", withHeader(func(h *header) { h.Files[0].Size, h.Files[1].Size = maxContentBytes, 1 })},
		{"larger than", withHeader(func(h *header) { h.Files[1].Size = 1<<63 - 1 })},
		{"has format 3", withHeader(func(h *header) { h.Format = 3 })},
		{"which checkpoint", withHeader(func(h *header) { h.Environment = "../x" })},
	} {
		refused(t, errOf(readBytes(pack(c.alter(unpack(archive))))), c.want)
	}
	refused(t, errOf(readBytes(append(slices.Clone(archive), 0))), "follow its end")
	refused(t, errOf(readBytes(zip(append(gunzip(archive), 1)))), "follows its last file")
	refused(t, errOf(readBytes([]byte(`{"version": 4, "resources": []}`))), "is not an archive")
}

func TestEveryCutAndEveryChangedByteIsNoticed(t *testing.T) {
	c := must(New(origin, Environment{}, nil))
	archive := archiveOf(c)
	for i := range archive {
		if _, err := readBytes(archive[:i]); !errors.Is(err, errors.NotValid) {
			t.Fatalf("cut at %d of %d: %v", i, len(archive), err)
		}
		altered := slices.Clone(archive)
		altered[i] ^= 1 << (i % 8)
		// A few of gzip's bits, such as its time, say nothing about the content.
		if read, err := readBytes(altered); err == nil {
			equal(t, "what a harmless change left", read, c)
		} else if !errors.Is(err, errors.NotValid) {
			t.Fatalf("changed at %d: %v", i, err)
		}
	}
}

// replace changes a file as someone would who also mends the checksums.
func replace(c *Checkpoint, path string, content []byte) {
	c.put(File{Path: path, Size: int64(len(content)), SHA256: bundle.Sum(content)})
	c.Contents[path] = content
}

func TestFilesThatDoNotFitTogetherRestoreNothing(t *testing.T) {
	for _, c := range []struct{ path, old, new, want string }{
		{"release/site/main.tf", "main", "else", "not those of the release"},
		{StateFile, `"reeve": {`, `"other": {`, "not the state of a checkpoint"},
		{StateFile, "8000-000000000001", "8000-000000000000", "an id and an address of its own"},
		{StateFile, `"report"`, `"never"`, "drift must be"},
		{StateFile, `"number": 3`, `"number": -3`, "out of range"},
		{StateFile, `{\"id\":\"string\"}]`, `{},[\"absent\"]]`, "terraform.tfstate"},
		{SchemasFile, `"b1"`, `"b2"`, "lacks the schema of reeve/test"},
		{VariablesFile, `"string"`, `"bool"`, `the variable "text"`},
		{ActionsFile, `"id":"0`, `"id":"x`, "line 1"},
	} {
		altered := sampleCheckpoint()
		replace(altered, c.path, bytes.ReplaceAll(altered.Contents[c.path], []byte(c.old), []byte(c.new)))
		refused(t, errOf(must(readBytes(archiveOf(altered))).Restorable()), c.want)
	}
}

// The input is the tar file, since gzip's checksum would stop nearly every mutation.
func FuzzReadArchive(f *testing.F) {
	archive := archiveOf(sampleCheckpoint())
	f.Add(archive)
	f.Add(gunzip(archive))
	f.Add(gunzip(archiveOf(must(New(origin, Environment{}, nil)))))
	f.Add(gunzip(pack([]entry{plain("../evil", "x")})))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, archive := range [][]byte{data, zip(data)} {
			c, err := readBytes(archive)
			if err != nil {
				refused(t, err, "")
				continue
			}
			for path := range c.Contents {
				if !fs.ValidPath(path) {
					t.Errorf("the path %q was accepted", path)
				}
			}
			equal(t, "the checkpoint, written and read again", must(readBytes(archiveOf(c))), c)
		}
	})
}

// The checksums are mended, so that what lies behind them is reached.
func FuzzRestorable(f *testing.F) {
	for i, path := range ownFiles {
		f.Add(uint8(i), sampleCheckpoint().Contents[path])
	}
	f.Fuzz(func(t *testing.T, file uint8, content []byte) {
		c := sampleCheckpoint()
		replace(c, ownFiles[int(file)%len(ownFiles)], content)
		if _, err := c.Restorable(); err != nil {
			refused(t, err, "")
		}
	})
}

func readBytes(archive []byte) (*Checkpoint, error) {
	return ReadArchive(bytes.NewReader(archive), AdmitAll, Discard)
}
