// Package install gets an agent the binaries of providers: from its folders, from
// its cache, or else from a network mirror or the provider's registry.
//
// Whatever is at hand and meets a requirement is used without asking the network, so
// no provider is ever upgraded unasked.
package install

import (
	"cmp"
	"context"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	tfaddr "github.com/hashicorp/terraform-registry-address"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/fetch/constraint"
	"github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/model"
)

// Config says where providers come from. With the zero value there are none.
type Config struct {
	Dirs []string // see provider.Find
	// Mirror is the URL of a network mirror, for what Dirs lack.
	Mirror string
	// Registries lets each provider's own registry take the place of a Mirror that is not set.
	Registries bool
	// Cache is the folder for what is downloaded or unpacked. Any number of processes
	// may share it. It is made when it is first needed.
	Cache  string
	Client *fetch.Client // optional
}

// Validate refuses, as errors.NotValid, a mirror that could never be used.
func (c Config) Validate() error {
	_, err := c.mirrorURL()
	return err
}

func (c Config) mirrorURL() (*url.URL, error) {
	if c.Mirror == "" {
		return nil, nil
	}
	u, err := url.Parse(c.Mirror)
	if err != nil {
		return nil, fetch.Invalidf("the mirror's URL is not valid")
	}
	return u, fetch.CheckPrivate(u)
}

// Installer is safe for concurrent use.
type Installer struct {
	config Config
	logger *zap.Logger
	cache  cache
	// refused holds an error by download.refusalKey, so that each retry of each
	// resource does not download a package again only to refuse it.
	refused sync.Map
}

// New returns an Installer. It touches neither the disk nor the network. Logger may be nil.
func New(config Config, logger *zap.Logger) *Installer {
	config.Client = cmp.Or(config.Client, &fetch.Client{})
	logger = cmp.Or(logger, zap.NewNop())
	return &Installer{config: config, logger: logger, cache: cache{logger: logger}}
}

// Binary returns the newest binary in the folders that meets a requirement. Failing that it takes the
// current version, else the newest in the cache, else the newest that is published. The error is errors.NotFound if there is none, and
// errors.NotValid if a package fails a check.
//
// A binary that lies unpacked in one of the folders is not held against the
// requirement's hashes: the operator put it there, and distributions rebuild them.
func (i *Installer) Binary(ctx context.Context, requirement model.Requirement) (provider.Binary, error) {
	found, err := provider.Find(i.config.Dirs, requirement)
	switch {
	case err == nil && !found.Packed():
		return found, nil
	case err == nil:
		binary, err := i.unpack(ctx, found, requirement.Hashes)
		return binary, errors.Annotatef(err, "provider %s in %s", found, found.Path)
	case !errors.Is(err, errors.NotFound) || i.config.Mirror == "" && !i.config.Registries:
		return provider.Binary{}, err
	}
	binary, err := i.installCurrent(ctx, requirement)
	if errors.Is(err, errors.NotFound) {
		binary, err = i.install(ctx, requirement)
	}
	return binary, errors.Annotatef(err, "installing provider %s", strings.TrimSpace(string(requirement.Source)+" "+requirement.Constraint))
}

// installCurrent is errors.NotFound unless the requirement's current version is still allowed, and can be had.
func (i *Installer) installCurrent(ctx context.Context, requirement model.Requirement) (provider.Binary, error) {
	if !constraint.ProviderAccepts(requirement.Constraint, requirement.Current) {
		return provider.Binary{}, errors.NotFoundf("a current version")
	}
	requirement.Constraint = requirement.Current
	return i.install(ctx, requirement)
}

// folder returns a place in the cache.
func (i *Installer) folder(parts ...string) (string, error) {
	if i.config.Cache == "" {
		return "", errors.New("there is no folder to unpack it in; name one with --provider-cache")
	}
	return filepath.Abs(filepath.Join(append([]string{i.config.Cache}, parts...)...))
}

// unpack puts an archive from a provider folder into the cache, apart from the downloads. It may be
// someone's own build, which another agent with the same cache must not take for the published one.
func (i *Installer) unpack(ctx context.Context, packed provider.Binary, locked []string) (provider.Binary, error) {
	sum, err := packed.Build()
	if err != nil {
		return provider.Binary{}, err
	}
	versionDir, err := i.folder("unpacked", sum)
	if err != nil {
		return provider.Binary{}, err
	}
	binary := provider.Binary{Source: packed.Source, Version: packed.Version}
	binary.Path, err = i.cache.ensure(ctx, versionDir, locked, func(string) (archive, error) { return archive{path: packed.Path}, nil })
	return binary, err
}

func (i *Installer) install(ctx context.Context, requirement model.Requirement) (provider.Binary, error) {
	wanted, err := constraint.ParseProvider(requirement.Constraint)
	if err != nil {
		return provider.Binary{}, err
	}
	address, err := parseAddress(requirement.Source)
	if err != nil {
		return provider.Binary{}, err
	}
	versions, err := i.folder("downloads", address.host, address.namespace, address.name)
	if err != nil {
		return provider.Binary{}, err
	}
	// A version that was installed stays the choice even if its files are damaged.
	installed := slices.DeleteFunc(provider.Names(versions), func(number string) bool {
		return len(entries(filepath.Join(versions, number, provider.Platform))) == 0
	})
	d := &download{Installer: i, address: address, locked: requirement.Hashes}
	if d.version, err = wanted.Newest(installed); err != nil {
		if err := d.choose(ctx, wanted); err != nil {
			return provider.Binary{}, err
		}
	}
	binary := provider.Binary{Source: requirement.Source, Version: d.version.String()}
	binary.Path, err = i.cache.ensure(ctx, filepath.Join(versions, binary.Version, provider.Platform), d.locked,
		func(scratch string) (archive, error) { return d.get(ctx, scratch) })
	if errors.Is(err, errNotLocked) && d.refusalKey != "" {
		i.refused.Store(d.refusalKey, err)
	}
	return binary, err
}

// address is a source whose parts are fit for paths and URLs.
type address struct{ host, namespace, name string }

func parseAddress(source model.ProviderSource) (address, error) {
	text := string(source)
	if strings.Count(text, "/") == 1 {
		text = fetch.DefaultRegistry + "/" + text
	}
	parsed, err := tfaddr.ParseProviderSource(text)
	if err != nil || strings.Count(text, "/") != 2 {
		return address{}, fetch.Invalidf("%q is not a provider's source", source)
	}
	return address{parsed.Hostname.String(), parsed.Namespace, parsed.Type}, nil
}
