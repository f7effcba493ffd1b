package provider

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/juju/errors"
	"golang.org/x/sync/errgroup"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
)

// Describe identifies the build of a binary, and returns it with its schema unless it is among the known
// builds. The first time, it runs the binary just long enough to get the schema, without configuring it. A
// build's name covers which arguments are required as well as the binary's hash, since the legacy SDK
// calls a required argument optional if an environment variable gives it a default.
func Describe(ctx context.Context, binary Binary, known []string) (model.ProviderBuild, error) {
	var hash string
	var hashing errgroup.Group
	hashing.Go(func() (err error) {
		hash, err = binary.Build()
		return err
	})
	info, err := buildInfoOf(ctx, binary)
	if err := cmp.Or(hashing.Wait(), err); err != nil {
		return model.ProviderBuild{}, err
	}
	build := model.ProviderBuild{Source: binary.Source, Version: binary.Version, Build: hash + "-" + string(info.requiredDigest)}
	if !slices.Contains(known, build.Build) {
		build.Schema = info.catalog.Provider()
	}
	return build, nil
}

// describing lets one caller at a time start a provider for its schema, so that the others find that cached.
var describing limit.Turns[model.ProviderSource]

func buildInfoOf(ctx context.Context, binary Binary) (*buildInfo, error) {
	if info := cachedBuildInfo(binary.Source, StampOf(binary.Path)); info != nil {
		return info, nil
	}
	done, err := describing.Take(ctx, binary.Source, 1, math.MaxInt)
	if err != nil {
		return nil, err
	}
	defer done()
	if info := cachedBuildInfo(binary.Source, StampOf(binary.Path)); info != nil {
		return info, nil
	}
	p, err := launch(ctx, binary, "", nil)
	if err != nil {
		return nil, err
	}
	defer p.end()
	info, err := buildInfoFrom(ctx, p)
	return info, errors.Annotatef(err, "provider %s", binary)
}

// buildInfos holds a *buildInfo for each model.ProviderSource, from the binary that was last asked.
// Processes are started often, and a large provider takes ten times as long to give its schema as to
// start.
var buildInfos sync.Map

func cachedBuildInfo(source model.ProviderSource, file Stamp) *buildInfo {
	entry, _ := buildInfos.Load(source)
	if cached, ok := entry.(*buildInfo); ok && cached.file == file {
		return cached
	}
	return nil
}

// buildInfoFrom returns the buildInfo of a new process. It asks the process only if that is not cached, or
// if the provider works only after it has been asked for its schema.
func buildInfoFrom(ctx context.Context, p *process) (*buildInfo, error) {
	known := cachedBuildInfo(p.binary.Source, p.file)
	if known != nil && known.schemaOptional {
		return known, nil
	}
	info, err := fetchBuildInfo(ctx, p)
	if err != nil {
		return nil, err
	} else if known != nil {
		return known, nil // so that all processes share one copy
	}
	buildInfos.Store(p.binary.Source, info)
	return info, nil
}

// appendRequired adds the places of a block's required arguments. It leaves out nested attributes, which the
// legacy SDK does not have.
func appendRequired(places []string, at string, block *model.Block) []string {
	for name, attribute := range block.Attributes {
		if attribute.Required {
			places = append(places, at+"."+name)
		}
	}
	for name, nested := range block.Blocks {
		places = appendRequired(places, at+"."+name, nested.Block)
	}
	return places
}
