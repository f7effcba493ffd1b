package fetch

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/bzip2"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/juju/errors"
	"github.com/ulikunitz/xz"
)

// Format is a kind of archive, named by its usual ending.
type Format string

// The formats.
const (
	Zip    Format = "zip"
	Tar    Format = "tar"
	TarGz  Format = "tar.gz"
	TarBz2 Format = "tar.bz2"
	TarXz  Format = "tar.xz"
)

var endings = map[string]Format{
	".zip": Zip, ".tar": Tar, ".tar.gz": TarGz, ".tgz": TarGz, ".tar.bz2": TarBz2, ".tbz2": TarBz2, ".tar.xz": TarXz, ".txz": TarXz,
}

// FormatOf returns the format that a name's ending stands for, or "".
func FormatOf(name string) Format {
	for ending, format := range endings {
		if strings.HasSuffix(name, ending) {
			return format
		}
	}
	return ""
}

// signatures holds the bytes that a file of each format starts with. A plain tar file starts with a name.
var signatures = map[Format]string{Zip: "PK", TarGz: "\x1f\x8b", TarBz2: "BZh", TarXz: "\xfd7zXZ\x00"}

// DetectFormat tells an archive's format by its first bytes.
func DetectFormat(archive string) (Format, error) {
	file, err := os.Open(archive)
	if err != nil {
		return "", err
	}
	defer file.Close()
	const tarSignature, tarSignatureAt = "ustar", 257
	start, err := io.ReadAll(io.LimitReader(file, tarSignatureAt+int64(len(tarSignature))))
	if err != nil {
		return "", err
	}
	if len(start) > tarSignatureAt && string(start[tarSignatureAt:]) == tarSignature {
		return Tar, nil
	}
	for format, signature := range signatures {
		if strings.HasPrefix(string(start), signature) {
			return format, nil
		}
	}
	return "", Invalidf("it is not a zip, tar, tar.gz, tar.bz2 or tar.xz archive")
}

// Limits bounds what an archive may unpack to.
type Limits struct {
	Entries int
	Bytes   int64
}

// Unpack unpacks an archive into dir, which it makes. It refuses, as errors.NotValid,
// an archive that is damaged, passes the limits, or has a path or link that leads out
// of dir or an entry that is no file, folder or link. Then dir may hold a part of it.
func Unpack(archive string, format Format, dir string, limits Limits) error {
	return Layout{}.Unpack(archive, format, dir, limits)
}

// Layout says how an archive's entries become files.
type Layout struct {
	// Strip is how many leading parts each name loses, counted as tar does. An entry with no more is left out.
	Strip int
	// Skip, if set, leaves out entries by their clean, stripped names.
	Skip func(name string) bool
	// KeepModes gives each entry its own permissions, whatever the umask, except that its owner can always read
	// it and nobody else write it. Otherwise only the owner's right to execute is kept.
	KeepModes bool
}

// Unpack is the function Unpack, with a layout.
func (l Layout) Unpack(archive string, format Format, dir string, limits Limits) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	// Through a Root, no link that an earlier entry made can lead a later one out.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	u := &unpacker{Layout: l, root: root, limits: limits}
	if format == Zip {
		err = u.zip(archive)
	} else {
		err = u.tar(archive, format)
	}
	if err != nil {
		return errors.NewNotValid(err, "unpacking the "+string(format)+" archive")
	}
	return CheckLinks(dir)
}

type unpacker struct {
	Layout
	root         *os.Root
	limits, used Limits
}

func (u *unpacker) zip(archive string) error {
	const madeOnFAT = 0
	reader, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer reader.Close()
	for _, entry := range reader.File {
		content, err := entry.Open()
		if err != nil {
			return err
		}
		// Some programs for Windows write its backslashes, which no name there can contain.
		if entry.CreatorVersion>>8 == madeOnFAT {
			entry.Name = strings.ReplaceAll(entry.Name, `\`, "/")
		}
		if err := cmp.Or(u.add(entry.Name, entry.Mode(), content), content.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) tar(archive string, format Format) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	var stream io.Reader = file
	switch format {
	case TarGz:
		stream, err = gzip.NewReader(file)
	case TarXz:
		stream, err = xz.NewReader(file)
	case TarBz2:
		stream = bzip2.NewReader(file)
	}
	if err != nil {
		return err
	}
	// Headers and padding can be a bomb as well as content can.
	const perEntry = 4096
	limited := &io.LimitedReader{R: stream, N: 2*u.limits.Bytes + int64(u.limits.Entries)*perEntry}
	for reader := tar.NewReader(limited); ; {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return drain(limited)
		} else if err != nil {
			return err
		}
		if err := u.addFromTar(header, reader); err != nil {
			return err
		}
	}
}

// drain reads a stream to its end, where a compressor's checksum stands.
func drain(stream *io.LimitedReader) error {
	if _, err := io.Copy(io.Discard, stream); err != nil {
		return err
	}
	if stream.N == 0 {
		return errors.New("it unpacks to too much")
	}
	return nil
}

func (u *unpacker) addFromTar(header *tar.Header, content io.Reader) error {
	switch header.Typeflag {
	case tar.TypeXGlobalHeader: // such as the commit that `git archive` notes
		return nil
	case tar.TypeSymlink:
		content = strings.NewReader(header.Linkname)
	case tar.TypeLink:
		original, err := u.root.Open(u.stripped(header.Linkname))
		if err != nil {
			return errors.Annotatef(err, "the hard link %q", header.Name)
		}
		defer original.Close()
		content = original
	}
	return u.add(header.Name, header.FileInfo().Mode(), content)
}

// stripped returns a name without its leading parts, and clean. That is "." if nothing is left of it.
func (u *unpacker) stripped(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
	return path.Clean(path.Join(parts[min(u.Strip, len(parts)):]...))
}

// add makes one entry. A link's content is its target.
func (u *unpacker) add(name string, mode fs.FileMode, content io.Reader) error {
	if !filepath.IsLocal(name) || !filepath.IsLocal(u.stripped(name)) {
		return errors.Errorf("%q leads out of the folder", name)
	}
	u.used.Entries++
	if u.used.Entries > u.limits.Entries {
		return errors.Errorf("it has more than %d entries", u.limits.Entries)
	}
	if name = u.stripped(name); name == "." || u.Skip != nil && u.Skip(name) {
		return nil
	}
	if err := u.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	switch mode.Type() {
	case fs.ModeDir:
		return cmp.Or(u.makeFolder(name), u.keepMode(name, mode|0o700))
	case fs.ModeSymlink:
		target, err := io.ReadAll(io.LimitReader(content, 4096))
		if err != nil {
			return err
		}
		return u.root.Symlink(string(target), name)
	case 0:
		return cmp.Or(u.write(name, mode, content), u.keepMode(name, mode|0o400))
	}
	return errors.Errorf("%q is not a file, folder or link", name)
}

// makeFolder makes a folder and its parents, which an archive need not list.
func (u *unpacker) makeFolder(name string) error {
	if info, err := u.root.Stat(name); err == nil && info.IsDir() || name == "." {
		return err
	}
	if err := u.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	return cmp.Or(u.root.Mkdir(name, 0o755), u.keepMode(name, 0o755))
}

func (u *unpacker) keepMode(name string, mode fs.FileMode) error {
	if !u.KeepModes {
		return nil
	}
	return u.root.Chmod(name, mode&0o755)
}

// write counts what really comes, since a header may lie about the size.
func (u *unpacker) write(name string, mode fs.FileMode, content io.Reader) error {
	permissions := fs.FileMode(0o644)
	if mode&0o100 != 0 {
		permissions = 0o755
	}
	// A name may come twice, and the later wins. It must not be written through the earlier.
	if err := u.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := u.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return err
	}
	n, err := io.Copy(file, io.LimitReader(content, u.limits.Bytes-u.used.Bytes+1))
	u.used.Bytes += n
	if u.used.Bytes > u.limits.Bytes {
		err = errors.Errorf("it unpacks to more than %d MiB", u.limits.Bytes>>20)
	}
	return cmp.Or(err, file.Close())
}

// CheckLinks refuses a tree with a symbolic link that leads out of it, or round in a
// circle. Whoever reads the tree would take in a file of this host's.
func CheckLinks(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && !utf8.ValidString(name) { // which could not be looked into
			return Invalidf("the name of the folder %q is not UTF-8", name)
		}
		if err != nil || entry.Type() != fs.ModeSymlink {
			return err
		}
		_, err = root.Stat(name)
		if errors.Is(err, fs.ErrNotExist) {
			// What is missing may be there once the tree has been put in its place.
			if target, _ := root.Readlink(name); filepath.IsLocal(path.Join(path.Dir(name), target)) {
				return nil
			}
		}
		if err != nil {
			return Invalidf("the link %q does not lead to a place inside the package", name)
		}
		return nil
	})
}
