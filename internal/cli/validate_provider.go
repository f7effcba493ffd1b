package cli

import (
	"cmp"
	"context"
	"os"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/handler/provider/install"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
)

// findProvider returns a provider in dirs, with its schema. It downloads nothing.
func findProvider(ctx context.Context, dirs []string, requirement model.Requirement) (provider.Binary, model.ProviderBuild, error) {
	cache := cmp.Or(os.Getenv("REEVE_PROVIDER_CACHE"), session.UserCache("providers"))
	binary, err := install.New(install.Config{Dirs: dirs, Cache: cache}, nil).Binary(ctx, requirement)
	if err != nil {
		return binary, model.ProviderBuild{}, err
	}
	build, err := provider.Describe(ctx, binary, nil)
	return binary, build, err
}

// validateWithProviders has each provider judge its blocks by the rules that no schema states, such as
// that one of two arguments must be set. The providers are not configured, so they reach no cloud. It
// returns their warnings, such as that an argument is deprecated.
func validateWithProviders(ctx context.Context, dir string, cfg *config.Config, inputs eval.Inputs, binaries []provider.Binary) ([]string, error) {
	var notes problem.Notes
	var found problem.List
	blocks := eval.Blocks(cfg, inputs)
	for _, binary := range binaries {
		process, err := provider.Launch(ctx, provider.Config{Binary: binary, WorkDir: dir})
		if err != nil {
			return nil, err
		}
		for _, block := range blocks {
			if r := block.Resource; r.Provider.Provider.Source == binary.Source {
				task := model.Task{Kind: block.TaskKind(), Type: r.TypeName, Config: block.Config}
				fault, warnings := handler.Validate(ctx, process, task)
				if fault != "" {
					found.Add(block.At, "Invalid "+block.Name, fault)
				}
				for _, warning := range warnings {
					notes.Add(problem.Position(block.At), warning)
				}
			}
		}
		if err := cmp.Or(catacomb.Stop(process), ctx.Err()); err != nil {
			return nil, errors.Annotatef(err, "validating with %s", binary)
		}
	}
	return notes.Lines(), found.Err(cfg.Source)
}
