package modules

import (
	"bytes"
	"cmp"
	"context"
	"net/url"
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

// urlFile is an archive on a web server or on disk.
type urlFile struct{ url url.URL }

func (a urlFile) String() string { return fetch.Shown(&a.url) }

func (a urlFile) get(ctx context.Context, f *Fetcher, scratch string) (string, error) {
	if a.url.Scheme == "file" {
		return a.url.Path, nil
	}
	f.progress("Fetching " + a.String())
	return scratch, f.client.Download(ctx, &a.url, scratch, limit.ReleaseSize.Get())
}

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
	archive, others, err := parseArchive(u.Path, rawQuery)
	if err != nil {
		return nil, err
	}
	u.RawQuery = strings.Join(others, "&")
	switch {
	case archive.format != "":
		archive.file = urlFile{*u}
		return archive, nil
	case u.Scheme == "file":
		return folderOrigin(u.Path), nil
	}
	u.RawQuery = strings.Join(append(others, "terraform-get=1"), "&")
	return pageOrigin{*u}, nil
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
