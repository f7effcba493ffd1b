package inspect

import (
	"context"
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

// SchemasFor returns the provider schemas for showing some changes; a diff needs them to tell nested
// blocks from attributes. If the given builds lack a type, it adds those of the last release, since a
// resource that is destroyed may be of a provider that is no longer used.
func SchemasFor(ctx context.Context, db *state.DB, env state.Environment, builds map[model.ProviderSource]model.ProviderBuild, changes []model.PlannedChange) (Schemas, error) {
	var all Schemas
	for _, source := range slices.Sorted(maps.Keys(builds)) {
		all = append(all, builds[source].Schema)
	}
	if env.LastRelease == 0 || !slices.ContainsFunc(changes, func(c model.PlannedChange) bool { return all.Block(c) == nil }) {
		return all, nil
	}
	last, err := releasedb.GetRelease(ctx, db, env.ID, env.LastRelease)
	if err != nil {
		return nil, err
	}
	for _, source := range slices.Sorted(maps.Keys(last.Providers)) {
		build, err := releasedb.GetBuild(ctx, db, env.ID, source, last.Providers[source])
		if err != nil {
			return nil, err
		}
		all = append(all, build.Schema)
	}
	return all, nil
}

// Schemas holds the schemas of some providers. For a type that several have, the first counts.
type Schemas []*model.ProviderSchema

// Block returns nil for a type that no schema has.
func (c Schemas) Block(change model.PlannedChange) *model.Block {
	for _, provider := range c {
		types := provider.Resources
		if change.Address.IsData() {
			types = provider.DataSources
		}
		if schema := types.Get(change.Type); schema != nil {
			return schema.Block
		}
	}
	return nil
}

// knownSchemas returns the schema of a provider's newest build, if the environment has one.
func (s *Service) knownSchemas(ctx context.Context, env state.EnvironmentID, source model.ProviderSource) (Schemas, error) {
	if build, ok := builtin.Builds()[source]; ok {
		return Schemas{build.Schema}, nil
	}
	builds, err := releasedb.Builds(ctx, s.db, env, source)
	if err != nil || len(builds) == 0 {
		return nil, err
	}
	build, err := releasedb.GetBuild(ctx, s.db, env, source, builds[0].Build)
	return Schemas{build.Schema}, err
}
