package modules

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"io"
	"net/url"
	"os"
	"path"
	"strings"

	"github.com/juju/errors"
	"golang.org/x/net/html"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
)

const maxReferrals = 10

// archiveOrigin is an archive on a web server or on disk.
type archiveOrigin struct {
	url      url.URL
	format   fetch.Format
	checksum checksum
}

func (o archiveOrigin) String() string { return fetch.Shown(&o.url) }

// pageOrigin is a URL that answers with another source.
type pageOrigin struct{ url url.URL }

func (o pageOrigin) String() string { return fetch.Shown(&o.url) }

func parseURL(address, rawQuery string) (origin, error) {
	u, err := url.Parse(address)
	if path.IsAbs(address) {
		u, err = &url.URL{Scheme: "file", Path: address}, nil
	}
	if err != nil || u.Scheme == "file" && (u.Host != "" || !path.IsAbs(u.Path)) || u.Scheme != "file" && u.Host == "" {
		return nil, fetch.Invalidf("the source is not a valid URL")
	}
	// The server's own parameters stay as they are written, as they may be signed.
	var kept []string
	archive := archiveOrigin{format: fetch.FormatOf(u.Path)}
	for parameter := range strings.SplitSeq(rawQuery, "&") {
		name, escaped, _ := strings.Cut(parameter, "=")
		value, _ := url.QueryUnescape(escaped) // what is wrong is refused below, as empty
		switch name {
		case "":
		case "archive":
			archive.format = fetch.FormatOf("." + value)
			if archive.format == "" {
				return nil, fetch.Invalidf("archive=%s is not one of zip, tar, tar.gz, tar.bz2 and tar.xz", escaped)
			}
		case "checksum":
			if archive.checksum, err = parseChecksum(value); err != nil {
				return nil, err
			}
		default:
			kept = append(kept, parameter)
		}
	}
	u.RawQuery = strings.Join(kept, "&")
	switch {
	case archive.format != "":
		archive.url = *u
		return archive, nil
	case archive.checksum != checksum{}:
		return nil, fetch.Invalidf("only an archive can have a checksum; name its format, as in archive=zip")
	case u.Scheme == "file":
		return folderOrigin(u.Path), nil
	}
	u.RawQuery = strings.Join(append(kept, "terraform-get=1"), "&")
	return pageOrigin{*u}, nil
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

func (o archiveOrigin) fetch(ctx context.Context, f *Fetcher) (fetched, error) {
	pinned := o.checksum != checksum{}
	key := []string{"archive", o.String(), string(o.format), o.checksum.hex}
	if pinned {
		if p, ok := f.cache.get(key...); ok {
			return p, nil
		}
	}
	files, err := collectFrom(func(dir string) error {
		archive := o.url.Path
		if o.url.Scheme != "file" {
			f.progress("Fetching " + o.String())
			archive = dir + ".archive"
			if err := f.client.Download(ctx, &o.url, archive, limit.ReleaseSize.Get()); err != nil {
				return err
			}
		}
		if pinned {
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
	if pinned {
		f.cache.put(p, key...)
	}
	return p, nil
}

func unpack(archive string, format fetch.Format, dir string) error {
	// Folders are entries too.
	return fetch.Unpack(archive, format, dir, fetch.Limits{Entries: 2 * limit.ReleaseFiles.Int(), Bytes: limit.ReleaseSize.Get()})
}

func (o pageOrigin) fetch(ctx context.Context, f *Fetcher) (fetched, error) {
	f.referrals++
	defer func() { f.referrals-- }()
	if f.referrals > maxReferrals {
		return fetched{}, fetch.Invalidf("%s is reached through more than %d pages that each name another", o, maxReferrals)
	}
	document, err := f.client.Get(ctx, &o.url)
	if err != nil {
		return fetched{}, err
	}
	source := cmp.Or(document.Header.Get(locationHeader), metaSource(document.Body))
	if source == "" {
		return fetched{}, fetch.Invalidf("%s names no module, in an %s header or a terraform-get meta tag; if it is an archive, add ?archive=FORMAT",
			o, locationHeader)
	}
	next, folder, err := parseReferral(document.URL, source)
	if err != nil {
		return fetched{}, err
	}
	p, err := f.fetch(ctx, next, folder)
	if err != nil || p.Files.Manifest.Root == "." {
		return p, err
	}
	// As in OpenTofu, the folder that a page names becomes the whole package.
	inner := model.Manifest{Root: "."}
	for _, file := range p.Files.Manifest.Files {
		if name, ok := strings.CutPrefix(file.Path, p.Files.Manifest.Root+"/"); ok {
			file.Path = name
			inner.Files = append(inner.Files, file)
		}
	}
	p.Files, err = bundle.New(inner, p.Files.Contents)
	return p, errors.Trace(err)
}

// metaSource returns the content of a page's <meta name="terraform-get">, or "".
func metaSource(page []byte) string {
	for tokens := html.NewTokenizer(bytes.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		attributes := map[string]string{}
		for _, attribute := range token.Attr {
			attributes[attribute.Key] = attribute.Val
		}
		if token.Data == "meta" && attributes["name"] == "terraform-get" {
			return attributes["content"]
		}
	}
	return ""
}
