package deploy

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/fetch/modules"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/pack"
	"github.com/reeve/reeve/internal/language/vars"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/sourcedb"
)

// This file turns a commit into a draft, as the command line does with a folder.

// readTimeout bounds the fetching of a commit with its modules.
const readTimeout = 10 * time.Minute

// sourceCommit is a commit of an environment's source, with what it declares there.
type sourceCommit struct {
	modules.Commit
	draft    Draft    // whose files are stored
	warnings []string // about its variables
}

func (c sourceCommit) record() releasedb.Commit {
	return releasedb.Commit{ID: c.ID, Author: c.Author.String()}
}

func shortCommit(id string) string { return id[:min(len(id), 10)] }

// readCommit fetches a commit of a source, and packs it with the environment's variables.
// Its errors may be shown to a viewer.
func (s *Service) readCommit(ctx context.Context, env state.EnvironmentID, source sourcedb.Source, wanted modules.Wanted) (c sourceCommit, err error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	repository, err := modules.OpenRepository(source.URL, source.Token)
	if err != nil {
		return c, err
	}
	values, err := sourcedb.Values(ctx, s.db, env)
	if err != nil {
		return c, err
	}
	top, err := os.MkdirTemp("", "reeve-source-")
	if err != nil {
		return c, errors.Trace(err)
	}
	defer os.RemoveAll(top)
	inRepository := strings.NewReplacer(top+"/", "", top, "the repository").Replace

	var files *bundle.Bundle
	if c.Commit, err = repository.CheckOut(ctx, wanted, top); err == nil {
		files, err = c.pack(ctx, top, source.Settings, values, repository.Modules())
	}
	if err != nil {
		return c, errkind.Invalidf("%s", inRepository(err.Error()))
	}
	for i, warning := range c.warnings {
		c.warnings[i] = inRepository(warning)
	}
	return c, s.storeFiles(ctx, env, files)
}

// pack fills in the draft from the checkout in top, and returns its files.
func (c *sourceCommit) pack(ctx context.Context, top string, settings sourcedb.Settings, values map[string]string, fetcher pack.Fetcher) (*bundle.Bundle, error) {
	// The folder may be a link to one that lies higher, from where fewer steps lead out of the checkout.
	dir, err := filepath.EvalSymlinks(filepath.Join(top, settings.Dir))
	if err != nil {
		return nil, errkind.Invalidf("there is no folder %s", settings.Dir)
	}
	realTop, err := filepath.EvalSymlinks(top)
	if err != nil {
		return nil, errors.Trace(err)
	}
	place, err := filepath.Rel(realTop, dir)
	if err != nil {
		return nil, errors.Trace(err)
	}
	dir = filepath.Join(top, place)
	var flags []vars.Flag
	for _, name := range settings.VarFiles {
		flags = append(flags, vars.Flag{File: true, Text: filepath.Join(top, settings.Dir, name)})
	}
	files, cfg, err := pack.Folder(ctx, dir, pack.Options{
		InCheckout: place, Modules: fetcher, VariableFiles: vars.Files(flags),
		Variables: func(types map[string]cty.Type) (_ map[string]model.Value, err error) {
			for name, text := range values {
				if _, declared := types[name]; declared { // a variable may be set before the commit that declares it
					flags = append(flags, vars.Flag{Text: name + "=" + text})
				}
			}
			c.draft.Variables, c.warnings, err = vars.Read(dir, types, nil, flags)
			return c.draft.Variables, err
		},
	})
	if err != nil {
		return nil, err
	}
	// The release's check would find this too, but would advise flags that a source does not have.
	for _, s := range cfg.Root.Ordered {
		if s.Kind != config.VariableSymbol || s.Variable.Default.Type() != cty.NilType {
			continue
		}
		if _, given := c.draft.Variables[s.Label()]; !given {
			return nil, errkind.Invalidf("the variable %s has no value; give it one in a variable file, or with `reeve var set %[1]s`", s.Label())
		}
	}
	c.draft.Manifest = files.Manifest
	return files, nil
}

// storeFiles stores those of a bundle's files that an environment lacks.
func (s *Service) storeFiles(ctx context.Context, env state.EnvironmentID, files *bundle.Bundle) error {
	missing, err := releasedb.MissingFiles(ctx, s.db, env, slices.AppendSeq(slices.Collect(maps.Keys(files.Contents)), maps.Keys(files.Large)))
	if err != nil {
		return err
	}
	var small [][]byte
	for _, sum := range missing {
		if large, ok := files.Large[sum]; !ok {
			small = append(small, files.Contents[sum])
		} else if err := releasedb.AddLarge(ctx, s.db, env, sum, large); err != nil {
			return err
		}
	}
	return releasedb.AddFiles(ctx, s.db, env, small)
}

// planCommit is plan for a commit.
func (s *Service) planCommit(ctx context.Context, env state.Environment, c sourceCommit) (releasedb.Change, Plan, error) {
	planned, err := s.plan(ctx, env, c.draft, s.anyCheckpoint)
	change, plan := planned.change, planned.shown
	if err != nil {
		return change, plan, err
	}
	change.Commit = c.record()
	change.Release.Message = fmt.Sprintf("commit %s: %s", shortCommit(c.ID), c.Subject)
	plan.Warnings = slices.Concat(c.warnings, plan.Warnings)
	change.Effects.Warnings = plan.Warnings
	return change, plan, nil
}

// declaresTheSame reports whether a release has just the commit's files and variables.
func (c sourceCommit) declaresTheSame(release model.Release) bool {
	given := map[string]model.Value{}
	maps.Copy(given, release.Variables)
	maps.Copy(given, release.Ephemeral)
	return !release.Selection.IsPartial() && release.Manifest.Root == c.draft.Manifest.Root &&
		slices.Equal(release.Manifest.Files, c.draft.Manifest.Files) && maps.EqualFunc(given, c.draft.Variables, model.Value.Equal)
}
