// Package modules fetches the modules that are not called by a relative path: from
// git, archives, S3, registries and absolute paths. The command line does that for a folder,
// and a controller for the commits of a Repository. Afterwards they are in a release's bundle.
//
// A source that names one unchanging thing is answered from a cache, without the
// network. Any other is looked up anew by each Fetcher, and never answered with what
// may be out of date: an old module could destroy what a newer one has made.
package modules

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/format/bundle"
)

// Fetcher fetches the modules of one release. It asks about each package once, so
// that all calls of it see the same files. It is not safe for concurrent use.
type Fetcher struct {
	client   *fetch.Client
	cache    cache
	progress func(string)
	follows  *Repository // set if the modules are called by a commit, and not by the user

	done       map[origin]outcome
	registries map[string]*fetch.Service // by host
	referrals  int                       // how many pages that name another source are being followed
}

// fetched is a whole package. The Root of its files is "." unless a registry named a folder.
type fetched struct {
	Files       *bundle.Bundle
	Description string // says exactly what it is, such as which commit
}

type outcome struct {
	fetched
	err error
}

// NewFetcher returns a Fetcher that keeps packages in cacheDir, or nowhere if that
// is empty. Progress is told, in a sentence, of each download.
func NewFetcher(client *fetch.Client, cacheDir string, progress func(string)) *Fetcher {
	return &Fetcher{
		client: client, cache: cache{dir: cacheDir, warn: progress}, progress: progress,
		done: map[origin]outcome{}, registries: map[string]*fetch.Service{},
	}
}

// Fetch returns the whole package that holds a module, with the module's folder as
// its Root, and says which version or commit that is. Version is a constraint, or empty.
func (f *Fetcher) Fetch(ctx context.Context, source, version string) (files *bundle.Bundle, description string, err error) {
	o, folder, err := parse(source, version)
	if err != nil {
		return nil, "", err
	}
	p, err := f.fetch(ctx, o, folder)
	return p.Files, p.Description, err
}

// fetch returns a package with its Root moved down to a folder.
func (f *Fetcher) fetch(ctx context.Context, o origin, folder string) (fetched, error) {
	if f.follows != nil && !f.follows.mayCall(o) {
		return fetched{}, errNotForCommits
	}
	result, ok := f.done[o]
	if !ok {
		result.fetched, result.err = o.fetch(ctx, f)
		f.done[o] = result
	}
	if result.err != nil {
		return fetched{}, result.err
	}
	return result.descend(folder)
}

// descend finds a folder, which may be a pattern such as * that matches just one.
func (p fetched) descend(folder string) (fetched, error) {
	if folder == "." {
		return p, nil
	}
	files := *p.Files
	inside, err := fs.Sub(files.FS(), files.Manifest.Root)
	if err != nil {
		return fetched{}, errors.Trace(err)
	}
	matches, _ := fs.Glob(inside, folder) // a bad pattern matches nothing
	var folders []string
	for _, match := range matches {
		if info, err := fs.Stat(inside, match); err == nil && info.IsDir() {
			folders = append(folders, match)
		}
	}
	switch {
	case len(folders) == 0:
		return fetched{}, errors.NewNotFound(nil, fmt.Sprintf("%s has no folder %q", p.Description, folder))
	case len(folders) > 1:
		return fetched{}, fetch.Invalidf("in %s, %q matches both %s and %s", p.Description, folder, folders[0], folders[1])
	}
	files.Manifest.Root = path.Join(files.Manifest.Root, folders[0])
	return fetched{&files, p.Description}, nil
}

// collectFrom reads the package that fill puts into a new temporary folder. Fill may keep
// other things beside that folder.
func collectFrom(fill func(dir string) error) (*bundle.Bundle, error) {
	scratch, err := os.MkdirTemp("", "reeve-module-")
	if err != nil {
		return nil, errors.Trace(err)
	}
	defer os.RemoveAll(scratch)
	dir := filepath.Join(scratch, "package")
	if err := fill(dir); err != nil {
		return nil, err
	}
	// A package is taken whole: its .terraformignore and its variable files are about
	// its own use as a root module, and its code may read any file.
	if err := os.RemoveAll(filepath.Join(dir, ".terraformignore")); err != nil {
		return nil, errors.Trace(err)
	}
	files, err := bundle.Collect(dir, variableFiles(dir))
	if err != nil {
		return nil, fetch.Invalidf("%s", strings.ReplaceAll(err.Error(), dir, "the package"))
	}
	return files.Loaded() // since the folder is about to go
}

// variableFiles lists what bundle.Collect takes only if it is named.
func variableFiles(dir string) []string {
	names, _ := doublestar.Glob(os.DirFS(dir), "**/*.{tfvars,tfvars.json}", doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	return slices.DeleteFunc(names, func(name string) bool { return strings.Contains("/"+name, "/.terraform/") })
}

// folderOrigin is an absolute path.
type folderOrigin string

func (o folderOrigin) String() string { return string(o) }

// fetch reads the user's own files, so it leaves out what a root module's folder would.
func (o folderOrigin) fetch(context.Context, *Fetcher) (fetched, error) {
	files, err := bundle.Collect(string(o), nil)
	if err != nil {
		return fetched{}, err
	}
	// Naming a folder makes it an error for .terraformignore to hide a part of a module there.
	var folders []string
	for _, file := range files.Manifest.Files {
		folders = append(folders, path.Dir(file.Path))
	}
	slices.Sort(folders)
	files, err = bundle.Collect(string(o), slices.Compact(folders))
	return fetched{files, o.String()}, err
}
