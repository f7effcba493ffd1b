// Package install gets an agent the binaries of providers: from its folders, from
// its cache, or else from a mirror or the provider's registry.
//
// Whatever is in the folders or the cache and meets a requirement is used without
// asking the network, so no provider is ever upgraded unasked.
package install

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"sync"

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
	// Registries lets each provider's own registry take the place of a Mirror that is not set. If the
	// CLI configuration has a provider_installation block, that says where to look instead.
	Registries bool
	// Cache is the folder for what is downloaded or unpacked. Any number of processes
	// may share it. It is made when it is first needed.
	Cache  string
	Client *fetch.Client // optional
}

// Validate refuses, as errors.NotValid, a mirror that could never be used.
func (c Config) Validate() error {
	if c.Mirror == "" {
		return nil
	}
	_, err := fetch.ParseMirrorURL(c.Mirror)
	return err
}

// methods returns where a provider that Dirs lack may come from.
func (c Config) methods(address fetch.ProviderAddress) ([]fetch.Method, error) {
	if c.Mirror == "" {
		return c.Client.InstallationMethods(address)
	}
	u, err := fetch.ParseMirrorURL(c.Mirror)
	return []fetch.Method{{Kind: fetch.NetworkMirror, URL: u}}, err
}

// Installer is safe for concurrent use.
type Installer struct {
	config Config
	logger *zap.Logger
	cache  cache
	// refused holds an error by the published and the locked hashes, so that each retry of
	// each resource does not download a package again only to refuse it.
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
	case err == nil:
		return i.ready(ctx, found, requirement.Hashes)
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

// ready returns a binary that can be run, for one that was found in a folder.
func (i *Installer) ready(ctx context.Context, found provider.Binary, locked []string) (provider.Binary, error) {
	if !found.Packed() {
		return found, nil
	}
	binary, err := i.unpack(ctx, found, locked)
	return binary, errors.Annotatef(err, "provider %s in %s", found, found.Path)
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
	s, err := i.newSearch(requirement)
	if err != nil {
		return provider.Binary{}, err
	}
	chosen, err := s.choose(ctx, wanted)
	if err != nil {
		return provider.Binary{}, err
	}
	binary := provider.Binary{Source: requirement.Source, Version: chosen.String(), Path: s.local[chosen.String()]}
	if binary.Path != "" {
		return i.ready(ctx, binary, requirement.Hashes)
	}
	binary.Path, err = s.download(ctx, chosen)
	return binary, err
}
