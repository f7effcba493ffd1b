package checkpoint

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
)

// An archive is a gzipped tar file: headerFile, then headerSumFile, then each file
// that the header lists and that is not deleted, in that order, and nothing else.
const (
	archiveFormat = 2 // in format 1, the rows in StateFile have their long strings inside
	headerFile    = "checkpoint.json"
	headerSumFile = "checkpoint.sha256"
)

// The limits of an archive. A controller holds all but its large files in memory.
const (
	MaxArchiveBytes = 1 << 30 // compressed
	maxContentBytes = 2 << 30 // of its files together
	maxHeaderBytes  = 64 << 20
)

type header struct {
	Format int `json:"format"`
	Origin
	Root  string `json:"root"`
	Files []File `json:"files"`
}

func sumLine(header []byte) []byte { return []byte(bundle.Sum(header) + "  " + headerFile + "\n") }

// WriteArchive writes the checkpoint, with its secrets in the clear.
func (c *Checkpoint) WriteArchive(w io.Writer) error {
	h := header{Format: archiveFormat, Origin: c.Origin, Root: c.Root, Files: slices.Clone(c.Files)}
	for i := range h.Files {
		h.Files[i].Parts = nil
	}
	head, err := json.MarshalIndent(h, "", "  ")
	if err != nil {
		return errors.Trace(err)
	}
	zipped := gzip.NewWriter(w)
	archive, buffer := tar.NewWriter(zipped), make([]byte, 32<<10)
	add := func(path string, content bundle.Large, executable bool) error {
		entry := &tar.Header{Typeflag: tar.TypeReg, Name: path, Size: content.Size, Mode: 0o600, ModTime: c.Created}
		if executable {
			entry.Mode = 0o700
		}
		if err := archive.WriteHeader(entry); err != nil {
			return err
		}
		_, err := io.CopyBuffer(archive, content.Reader(), buffer)
		return err
	}
	if err := cmp.Or(add(headerFile, bundle.InMemory(head), false), add(headerSumFile, bundle.InMemory(sumLine(head)), false)); err != nil {
		return err
	}
	for _, file := range c.Files {
		if file.Deleted {
			continue
		}
		content := bundle.InMemory(c.Contents[file.Path])
		if c.isLarge(file) {
			content = c.Large[file.SHA256]
		}
		if err := add(file.Path, content, file.Executable); err != nil {
			return err
		}
	}
	return cmp.Or(archive.Close(), zipped.Close())
}

// ReadArchive reads all of an archive, and checks every byte of its content. One that is not exactly what
// WriteArchive wrote is errors.NotValid. The release's large files go to keep, and all others into memory.
// Before that, admit may refuse the files that the archive lists.
func ReadArchive(from io.Reader, admit func(Listing) error, keep Keep) (*Checkpoint, error) {
	bounded := &io.LimitedReader{R: from, N: MaxArchiveBytes + 1}
	c, err := readArchive(bufio.NewReader(bounded), admit, keep)
	if bounded.N == 0 {
		return nil, invalid("the archive is larger than the %d MiB that one may have", MaxArchiveBytes>>20)
	}
	return c, err
}

func readArchive(source *bufio.Reader, admit func(Listing) error, keep Keep) (*Checkpoint, error) {
	zipped, err := gzip.NewReader(source)
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.EOF) {
		return nil, errNoArchive
	} else if err != nil {
		return nil, damaged(err)
	}
	zipped.Multistream(false)
	archive := reader{tar.NewReader(zipped)}
	h, err := archive.header()
	if err != nil {
		return nil, err
	}
	c := &Checkpoint{Origin: h.Origin, Listing: Listing{Root: h.Root, Files: h.Files}, Contents: map[string][]byte{}}
	if err := admit(c.Listing); err != nil {
		return nil, err
	}
	var release bundle.Bundle
	for _, file := range h.Files {
		if file.Deleted {
			continue
		}
		size, err := archive.begin(file.Path, file.Size)
		if err != nil {
			return nil, err
		}
		hash := sha256.New()
		if content := io.TeeReader(archive, hash); IsConfiguration(file.Path) && size > bundle.PieceSize {
			var large bundle.Large
			large, err = keep(content, size)
			release.AddLarge(file.SHA256, large)
		} else {
			c.Contents[file.Path], err = io.ReadAll(content)
		}
		if err != nil {
			return nil, err
		}
		if size != file.Size || hex.EncodeToString(hash.Sum(nil)) != file.SHA256 {
			return nil, invalid("the archive was altered: %s does not have the checksum that %s gives", file.Path, headerFile)
		}
	}
	c.Large = release.Large
	if err := archive.end(zipped); err != nil {
		return nil, err
	}
	if rest, err := io.Copy(io.Discard, source); err != nil {
		return nil, damaged(err)
	} else if rest > 0 {
		return nil, invalid("the archive was altered: %d bytes follow its end", rest)
	}
	if content, ok := c.Contents[MetadataFile]; ok && json.Unmarshal(content, &c.Metadata) != nil {
		return nil, invalid("%s is not a JSON object of strings", MetadataFile)
	}
	return c, nil
}

var errNoArchive = invalid("this is not an archive that `reeve checkpoint download` wrote")

func damaged(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return invalid("the archive is cut short")
	}
	return invalid("the archive is damaged: %v", err)
}

type reader struct{ *tar.Reader }

// Read reads the content of the current entry.
func (r reader) Read(to []byte) (int, error) {
	n, err := r.Reader.Read(to)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(err)
	}
	return n, err
}

// entry returns the next entry's header. It refuses one that is not a plain file, or that would be
// unpacked outside the archive's folder.
func (r reader) entry() (*tar.Header, error) {
	entry, err := r.Next()
	switch {
	case err != nil && !errors.Is(err, tar.ErrInsecurePath):
		return nil, err
	case !fs.ValidPath(strings.TrimSuffix(strings.TrimPrefix(entry.Name, "./"), "/")) && entry.Name != "./":
		return nil, unsafePath(entry.Name)
	case entry.Typeflag != tar.TypeReg:
		return nil, invalid("the archive was altered: %.200q is not a plain file", entry.Name)
	}
	return entry, nil
}

func unsafePath(path string) error {
	return invalid("the archive holds the path %.200q, which is not a clean one within its folder", path)
}

// begin moves to the next entry, which must be the given file and no larger than limit, and returns its size.
func (r reader) begin(path string, limit int64) (int64, error) {
	entry, err := r.entry()
	switch {
	case errors.Is(err, errors.NotValid):
		return 0, err
	case errors.Is(err, io.EOF):
		return 0, invalid("the archive lacks %s", path)
	case err != nil:
		return 0, damaged(err)
	case entry.Name != path && path == headerFile:
		return 0, errNoArchive
	case entry.Name != path:
		return 0, invalid("the archive was altered: it has %.200q where %s belongs", entry.Name, path)
	case entry.Size > limit:
		return 0, invalid("the archive was altered: %s has %d bytes, and may have %d", path, entry.Size, limit)
	}
	return entry.Size, nil
}

// next is begin, and returns the entry's content.
func (r reader) next(path string, limit int64) ([]byte, error) {
	if _, err := r.begin(path, limit); err != nil {
		return nil, err
	}
	return io.ReadAll(r) // whose buffer grows as content arrives, since the entry's size may be a lie
}

// end reads to the end of the stream, which is where gzip checks its sum.
func (r reader) end(stream io.Reader) error {
	switch entry, err := r.entry(); {
	case err == nil:
		return invalid("the archive was altered: it holds %.200q, which %s does not list", entry.Name, headerFile)
	case errors.Is(err, errors.NotValid):
		return err
	case !errors.Is(err, io.EOF):
		return damaged(err)
	}
	rest, err := io.ReadAll(io.LimitReader(stream, 1))
	if err != nil {
		return damaged(err)
	} else if len(rest) > 0 {
		return invalid("the archive was altered: data follows its last file")
	}
	return nil
}

func (r reader) header() (h header, err error) {
	content, err := r.next(headerFile, maxHeaderBytes)
	if err != nil {
		return header{}, err
	}
	// The format is read alone, since a later one may differ in all the rest.
	var version struct {
		Format int `json:"format"`
	}
	if json.Unmarshal(content, &version) == nil && version.Format > archiveFormat {
		return header{}, invalid("the archive has format %d, and this Reeve reads only up to format %d; use a newer one", version.Format, archiveFormat)
	}
	sum, err := r.next(headerSumFile, int64(len(sumLine(nil))))
	if err != nil {
		return header{}, err
	}
	if !bytes.Equal(sum, sumLine(content)) {
		return header{}, invalid("the archive was altered: %s does not have the checksum that %s gives", headerFile, headerSumFile)
	}
	if json.Unmarshal(content, &h) != nil || h.Format < 1 {
		return header{}, errNoArchive
	}
	return h, h.check()
}

var ownFiles = []string{VariablesFile, StateFile, SchemasFile, ActionsFile, MetadataFile}

func (h header) check() error {
	if !idPattern.MatchString(h.ID) || model.CheckEnvironmentName(h.Environment) != nil {
		return invalid("%s does not say which checkpoint it is of", headerFile)
	}
	if err := bundle.CheckSize(len(h.Files)-len(ownFiles), 0); err != nil {
		return err
	}
	room, previous := int64(maxContentBytes), ""
	for _, file := range h.Files {
		switch {
		case !fs.ValidPath(file.Path) || strings.ContainsRune(file.Path, 0):
			return unsafePath(file.Path)
		case !IsConfiguration(file.Path) && !slices.Contains(ownFiles, file.Path):
			return invalid("the archive lists %.200q, which no checkpoint has", file.Path)
		case file.Path <= previous || len(file.Parts) > 0 || file.Size < 0:
			return invalid("%s lists %.200q twice, out of order, or wrongly", headerFile, file.Path)
		case file.Size > room:
			return invalid("the archive's files are larger than the %d MiB that they may have together", maxContentBytes>>20)
		}
		room, previous = room-file.Size, file.Path
	}
	return nil
}
