package modules

import (
	"context"
	"net/url"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/model/limit"
)

// hostedOrigin is an archive that a registry serves itself, which it signals with
// use_registry_credentials. Its location is a plain URL and not a source, so it has no //folder and
// no parameters for Reeve, and its name need not tell its format.
type hostedOrigin struct {
	registry        *fetch.Service
	url             url.URL
	withCredentials bool
}

func (o hostedOrigin) String() string { return fetch.Shown(&o.url) }

func parseHosted(registry *fetch.Service, from *url.URL, location, useCredentials string) (origin, error) {
	if useCredentials != "true" && useCredentials != "false" {
		return nil, fetch.Invalidf("in %s, use_registry_credentials is neither true nor false", fetch.Shown(from))
	}
	u, err := from.Parse(location)
	if err != nil || location == "" || u.Scheme != "https" && u.Scheme != "http" || u.Fragment != "" {
		return nil, fetch.Invalidf("%s has use_registry_credentials, so its location must be an http or https URL with no fragment", fetch.Shown(from))
	}
	return hostedOrigin{registry: registry, url: *u, withCredentials: useCredentials == "true"}, nil
}

func (o hostedOrigin) fetch(ctx context.Context, f *Fetcher) (fetched, error) {
	f.progress("Fetching " + o.String())
	files, err := collectFrom(func(dir string) error {
		archive := dir + ".archive"
		if err := o.registry.Download(ctx, &o.url, o.withCredentials, archive, limit.ReleaseSize.Get()); err != nil {
			return err
		}
		format, err := fetch.DetectFormat(archive)
		if err != nil {
			return errors.Annotatef(err, "reading %s", o)
		}
		return unpack(archive, format, dir)
	})
	return fetched{files, o.String()}, err
}
