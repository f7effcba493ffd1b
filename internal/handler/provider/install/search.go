package install

import (
	"context"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/fetch/constraint"
	"github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/model"
)

// catalog is what a registry or a network mirror has of one provider.
type catalog interface {
	versions(ctx context.Context) ([]string, error)
	// locate finds this platform's package of one of those versions, with the hashes
	// of which it must have one, if there are any.
	locate(ctx context.Context, version string) (*url.URL, []string, error)
}

// search is one attempt to get a provider by the methods that apply to it.
type search struct {
	*Installer
	address fetch.ProviderAddress
	locked  []string

	local     localPackages  // what the filesystem mirrors have
	remote    []fetch.Method // the other methods
	downloads string         // the provider's folder in the cache; empty if no method is remote

	offers []offer  // empty until the remote methods have been asked
	misses []string // a reason for each method that does not have the provider
}

// offer is a version that a catalog lists.
type offer struct {
	catalog catalog
	version *version.Version
}

func (i *Installer) newSearch(requirement model.Requirement) (*search, error) {
	address, err := fetch.ParseProviderAddress(string(requirement.Source))
	if err != nil {
		return nil, err
	}
	methods, err := i.config.methods(address)
	if err != nil {
		return nil, err
	}
	s := &search{Installer: i, address: address, locked: requirement.Hashes, local: localPackages{}}
	for _, method := range methods {
		if method.Kind != fetch.FilesystemMirror {
			s.remote = append(s.remote, method)
		} else if err := s.local.addMirror(method.Path, address); err != nil {
			return nil, err
		} else if len(s.local) == 0 {
			s.misses = append(s.misses, "the filesystem_mirror "+method.Path+" has no package of it for "+provider.Platform)
		}
	}
	if len(s.remote) > 0 {
		s.downloads, err = i.folder("downloads", address.Host, address.Namespace, address.Name)
	}
	return s, err
}

// choose takes the newest version that meets a constraint, among those of all methods. It does not ask
// the network if an installed version will do, or if the only version that will do is on disk.
func (s *search) choose(ctx context.Context, wanted constraint.Constraint) (*version.Version, error) {
	numbers, installed := slices.Collect(maps.Keys(s.local)), s.installed()
	if _, err := wanted.Newest(installed); err == nil {
		return wanted.Newest(append(numbers, installed...))
	}
	if chosen, err := wanted.Newest(numbers); err == nil && wanted.Exact() != nil {
		return chosen, nil
	}
	if err := s.listOffers(ctx); err != nil {
		return nil, err
	}
	for _, o := range s.offers {
		numbers = append(numbers, o.version.Original())
	}
	if len(numbers) == 0 && len(s.misses) > 0 {
		return nil, errors.NewNotFound(nil, strings.Join(s.misses, "; "))
	}
	return wanted.Newest(numbers)
}

// installed lists the versions in the cache. One stays the choice even if its files are damaged.
func (s *search) installed() []string {
	return slices.DeleteFunc(provider.Names(s.downloads), func(number string) bool { return len(entries(s.versionDir(number))) == 0 })
}

func (s *search) versionDir(number string) string {
	return filepath.Join(s.downloads, number, provider.Platform)
}

// listOffers asks each remote method for its versions. One that fails ends the search, since the
// others alone could lead to another version than the next attempt would choose.
func (s *search) listOffers(ctx context.Context) error {
	for _, method := range s.remote {
		var numbers []string
		c, err := s.open(ctx, method)
		if err == nil {
			numbers, err = c.versions(ctx)
		}
		if errors.Is(err, errors.NotFound) {
			s.misses = append(s.misses, err.Error())
		} else if err != nil {
			return err
		}
		for _, number := range numbers {
			if v, err := version.NewSemver(number); err == nil {
				s.offers = append(s.offers, offer{c, v})
			}
		}
	}
	return nil
}

func (s *search) open(ctx context.Context, method fetch.Method) (catalog, error) {
	if method.Kind == fetch.NetworkMirror {
		service, err := s.config.Client.ServiceAt(method.URL)
		return &mirror{service: service, address: s.address}, err
	}
	service, err := s.config.Client.Discover(ctx, s.address.Host, "providers.v1")
	return &registry{client: s.config.Client, service: service, address: s.address, logger: s.logger}, err
}

// locate finds a version's package by the first method that has one for this platform.
func (s *search) locate(ctx context.Context, chosen *version.Version) (*url.URL, []string, error) {
	if len(s.offers) == 0 { // The version was chosen for being in the cache, but that copy will not do.
		if err := s.listOffers(ctx); err != nil {
			return nil, nil, err
		}
	}
	var reasons []string
	for _, o := range s.offers {
		if !o.version.Equal(chosen) {
			continue
		}
		location, published, err := o.catalog.locate(ctx, o.version.Original())
		if !errors.Is(err, errors.NotFound) {
			return location, published, err
		}
		reasons = append(reasons, err.Error())
	}
	if len(reasons) == 0 {
		reasons = append([]string{chosen.String() + " is no longer published"}, s.misses...)
	}
	return nil, nil, errors.NewNotFound(nil, strings.Join(reasons, "; "))
}
