package modules

import (
	"context"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"net/url"
	"os"
	"strings"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/model/limit"
)

// archiveOrigin is an archive on a web server, in a bucket or on disk.
type archiveOrigin struct {
	file     archiveFile
	format   fetch.Format
	checksum checksum
	pinned   bool // the source names content that cannot change
}

func (o archiveOrigin) String() string { return o.file.String() }

// archiveFile is where an archive lies. Like an origin, it is comparable and shows no secret.
type archiveFile interface {
	fmt.Stringer
	// get returns the archive's path on this machine. If it must download it, that is scratch.
	get(ctx context.Context, f *Fetcher, scratch string) (string, error)
}

// parseArchive reads what a source's path and query say about an archive, and returns the other
// parameters as they are written, as they may be signed. The format is empty if it is no archive.
func parseArchive(path, rawQuery string) (archive archiveOrigin, others []string, err error) {
	archive.format = fetch.FormatOf(path)
	for parameter := range strings.SplitSeq(rawQuery, "&") {
		name, escaped, _ := strings.Cut(parameter, "=")
		value, _ := url.QueryUnescape(escaped) // what is wrong is refused below, as empty
		switch name {
		case "":
		case "archive":
			archive.format = fetch.FormatOf("." + value)
			if archive.format == "" {
				return archive, nil, fetch.Invalidf("archive=%s is not one of zip, tar, tar.gz, tar.bz2 and tar.xz", escaped)
			}
		case "checksum":
			if archive.checksum, err = parseChecksum(value); err != nil {
				return archive, nil, err
			}
			archive.pinned = true
		default:
			others = append(others, parameter)
		}
	}
	if archive.format == "" && archive.pinned {
		return archive, nil, fetch.Invalidf("only an archive can have a checksum; name its format, as in archive=zip")
	}
	return archive, others, nil
}

func (o archiveOrigin) fetch(ctx context.Context, f *Fetcher) (fetched, error) {
	key := []string{"archive", o.String(), string(o.format), o.checksum.hex}
	if o.pinned {
		if p, ok := f.cache.get(key...); ok {
			return p, nil
		}
	}
	files, err := collectFrom(func(dir string) error {
		archive, err := o.file.get(ctx, f, dir+".archive")
		if err != nil {
			return err
		}
		if o.checksum != (checksum{}) {
			if err := o.checksum.check(archive); err != nil {
				return err
			}
		}
		return unpack(archive, o.format, dir)
	})
	if err != nil {
		return fetched{}, err
	}
	p := fetched{files, o.String()}
	if o.pinned {
		f.cache.put(p, key...)
	}
	return p, nil
}

func unpack(archive string, format fetch.Format, dir string) error {
	// Folders are entries too.
	return fetch.Unpack(archive, format, dir, fetch.Limits{Entries: 2 * limit.ReleaseFiles.Int(), Bytes: limit.ReleaseSize.Get()})
}

type checksum struct{ algorithm, hex string }

var algorithms = map[string]func() hash.Hash{"md5": md5.New, "sha1": sha1.New, "sha256": sha256.New, "sha512": sha512.New}

// parseChecksum reads ALGORITHM:HEX, or HEX alone, whose length tells the algorithm.
func parseChecksum(text string) (checksum, error) {
	for name, algorithm := range algorithms {
		if sum, err := hex.DecodeString(strings.TrimPrefix(text, name+":")); err == nil && len(sum) == algorithm().Size() {
			return checksum{name, hex.EncodeToString(sum)}, nil
		}
	}
	return checksum{}, fetch.Invalidf("write the checksum as sha256:HEX; md5, sha1 and sha512 work too, but file: does not")
}

func (c checksum) check(name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := algorithms[c.algorithm]()
	if _, err := io.Copy(sum, file); err != nil {
		return err
	}
	if got := hex.EncodeToString(sum.Sum(nil)); got != c.hex {
		return fetch.Invalidf("the archive's checksum is %s:%s, and not the one in the source", c.algorithm, got)
	}
	return nil
}
