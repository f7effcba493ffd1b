package install

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"

	"github.com/hashicorp/go-version"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/fetch/constraint"
)

// catalog is what a registry or a mirror has of one provider.
type catalog interface {
	versions(ctx context.Context) ([]string, error)
	// locate finds this platform's package of one of those versions, with the hashes
	// of which it must have one, if there are any.
	locate(ctx context.Context, version string) (*url.URL, []string, error)
}

// download is one attempt to get a provider over the network.
type download struct {
	*Installer
	address address
	locked  []string

	version *version.Version
	catalog catalog // nil while the version is only the cache's choice
	// refusalKey is made of the published and the locked hashes, which decide whether the package is
	// accepted. It is empty if none are published.
	refusalKey string
}

// choose takes the newest version that the registry or the mirror has, and that meets a constraint.
func (d *download) choose(ctx context.Context, wanted constraint.Constraint) (err error) {
	if d.catalog, err = d.open(ctx); err != nil {
		return err
	}
	numbers, err := d.catalog.versions(ctx)
	if err != nil {
		return err
	}
	d.version, err = wanted.Newest(numbers)
	return err
}

func (d *download) open(ctx context.Context) (catalog, error) {
	base, err := d.config.mirrorURL()
	if err != nil {
		return nil, err
	}
	if base != nil {
		service, err := d.config.Client.ServiceAt(base)
		return &mirror{service: service, address: d.address}, err
	}
	service, err := d.config.Client.Discover(ctx, d.address.host, "providers.v1")
	return &registry{client: d.config.Client, service: service, address: d.address, logger: d.logger}, err
}

// get downloads the chosen version into a folder.
func (d *download) get(ctx context.Context, dir string) (archive, error) {
	if d.catalog == nil {
		same, err := constraint.ParseProvider(d.version.String())
		if err == nil {
			err = d.choose(ctx, same)
		}
		if err != nil {
			return archive{}, err
		}
	}
	location, published, err := d.catalog.locate(ctx, d.version.Original())
	if err != nil {
		return archive{}, err
	}
	if len(published) > 0 {
		d.refusalKey = fmt.Sprint(published, d.locked)
	}
	if refusal, ok := d.refused.Load(d.refusalKey); ok {
		return archive{}, refusal.(error)
	}
	d.logger.Info("downloading a provider", zap.String("name", d.address.namespace+"/"+d.address.name),
		zap.Stringer("version", d.version), zap.String("from", fetch.Shown(location)))
	a := archive{path: filepath.Join(dir, "package.zip"), published: published}
	return a, d.config.Client.Download(ctx, location, a.path, limits.Bytes)
}
