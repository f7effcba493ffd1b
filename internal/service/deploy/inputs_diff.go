package deploy

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

// InputsQuery names a release, or an open proposal of one, to compare with the release before it.
type InputsQuery struct {
	Release, Proposal int
	// Of the files that differ, in order, Limit are compared from the one that is named From on.
	From  string
	Limit int
}

// InputsDiff is how the files and variables of two releases differ.
type InputsDiff struct {
	Base      int // the earlier release, or 0 if there is none
	Files     []FileDiff
	Next      string // the From of the files that follow, if any do
	Variables []diff.Node
}

// FileDiff is how one file differs. Nothing in it is masked.
type FileDiff struct {
	inspect.InputChange
	Unified string // empty if only its mode differs, or if it is Opaque
	Opaque  bool   // it is binary, or too large to compare
}

// String returns the diff, or says why there is none.
func (f FileDiff) String() string {
	if f.Opaque {
		return f.Name + " differs, and is binary or too large to compare\n"
	}
	return f.Unified
}

// DiffInputs takes an operator, since any file or variable may hold a secret. It masks the variables that either
// release declares as sensitive or ephemeral.
func (s *Service) DiffInputs(ctx context.Context, caller access.Caller, environment string, q InputsQuery) (InputsDiff, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return InputsDiff{}, err
	}
	before, after, err := s.releasesToCompare(ctx, env, q)
	if err != nil {
		return InputsDiff{}, err
	}
	found, changed := InputsDiff{Base: before.Number}, inspect.CompareInputsOf(withEphemeral(before), withEphemeral(after))
	files := slices.DeleteFunc(changed.Files, func(file inspect.InputChange) bool { return file.Name < q.From })
	if len(files) > q.Limit {
		files, found.Next = files[:q.Limit], files[q.Limit].Name
	}
	if found.Files, err = s.diffFiles(ctx, env.ID, before.Manifest, after.Manifest, files); err != nil {
		return InputsDiff{}, err
	}
	found.Variables, err = s.diffVariables(ctx, env.ID, before, after, changed.Variables)
	return found, err
}

func (s *Service) releasesToCompare(ctx context.Context, env state.Environment, q InputsQuery) (before, after model.Release, err error) {
	base := q.Release - 1
	if q.Proposal == 0 {
		after, err = releasedb.GetRelease(ctx, s.db, env.ID, q.Release)
	} else if p, closed := s.openProposal(ctx, env, q.Proposal); closed != nil {
		err = closed
	} else if p.Change.Release == nil {
		err = errkind.Invalidf("proposal %d is not of a release, and so has no files", p.Number)
	} else {
		after, base = *p.Change.Release, p.Base.Release
	}
	if err == nil {
		before, err = s.releaseOrNone(ctx, env.ID, base)
	}
	return before, after, err
}

// releaseOrNone returns the zero release for the number 0.
func (s *Service) releaseOrNone(ctx context.Context, env state.EnvironmentID, number int) (model.Release, error) {
	if number == 0 {
		return model.Release{}, nil
	}
	return releasedb.GetRelease(ctx, s.db, env, number)
}

// withEphemeral puts a release's ephemeral variables among its others. A reviewer must learn of a new
// value there too, which may give a provider other credentials.
func withEphemeral(release model.Release) model.Release {
	all := map[string]model.Value{}
	maps.Copy(all, release.Variables)
	maps.Copy(all, release.Ephemeral)
	release.Variables = all
	return release
}

// diffVariables compares the values of the variables that differ. A variable is masked too if the newest release
// has made it sensitive since, and if a release no longer loads, so that it cannot be told.
func (s *Service) diffVariables(ctx context.Context, env state.EnvironmentID, before, after model.Release, changed []inspect.InputChange) (nodes []diff.Node, _ error) {
	if len(changed) == 0 {
		return nil, nil
	}
	newest, err := releasedb.LatestRelease(ctx, s.db, env)
	if err != nil && !errors.Is(err, errors.NotFound) {
		return nil, err
	}
	secret := map[string]bool{}
	for _, release := range []model.Release{before, after, newest} {
		if len(release.Manifest.Files) == 0 {
			continue
		}
		loaded, err := s.configOf(ctx, env, release)
		if err != nil && !errors.Is(err, errors.NotValid) {
			return nil, err
		}
		for _, v := range changed {
			secret[v.Name] = secret[v.Name] || err != nil || loaded.IsSensitive(v.Name) || loaded.IsEphemeral(v.Name)
		}
	}
	for _, v := range changed {
		if secret[v.Name] {
			nodes = append(nodes, diff.Node{Name: v.Name, Op: v.Op, Shape: diff.Leaf, Sensitive: true})
			continue
		}
		pair, err := diff.NewPair(before.Variables[v.Name], after.Variables[v.Name], nil)
		if err != nil {
			return nil, errors.Annotatef(err, "comparing the variable %s", v.Name)
		}
		nodes = append(nodes, pair.Named(v.Name)...)
	}
	return nodes, nil
}

// diffFiles compares some of the files that differ between two manifests.
func (s *Service) diffFiles(ctx context.Context, env state.EnvironmentID, from, to model.Manifest, changed []inspect.InputChange) ([]FileDiff, error) {
	return withWorkSlot(ctx, s, env, func() (files []FileDiff, _ error) {
		before, err := releasedb.Bundle(ctx, s.db, from)
		if err != nil {
			return nil, err
		}
		after, err := releasedb.Bundle(ctx, s.db, to)
		if err != nil {
			return nil, err
		}
		for _, change := range changed {
			was, wasText := textOf(before, change.Name)
			is, isText := textOf(after, change.Name)
			file := FileDiff{InputChange: change, Opaque: !wasText || !isText}
			if !file.Opaque {
				file.Unified = udiff.Unified("a/"+file.Name, "b/"+file.Name, was, is)
			}
			files = append(files, file)
		}
		return files, nil
	})
}

// textOf returns a file's content if that can be shown as lines. A file that the bundle lacks is empty.
func textOf(files *bundle.Bundle, path string) (string, bool) {
	i, found := slices.BinarySearchFunc(files.Manifest.Files, path, func(f model.File, path string) int { return strings.Compare(f.Path, path) })
	if !found {
		return "", true
	}
	content, inMemory := files.Contents[files.Manifest.Files[i].SHA256] // which a large file is not
	return string(content), inMemory && utf8.Valid(content) && !bytes.Contains(content, []byte{0})
}
