package bundle

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/reeve/reeve/internal/model"
)

// Private picks out the files that stay on the user's machine unless the configuration names
// them: those that git ignores, and those that were given to --var-file. Such files often hold
// secrets, and a release goes to an agent's disk and on to other environments.
//
// A module's configuration files are never private, since to leave one out would destroy
// what it declares. Nor is the lock file.
type Private struct {
	VariableFiles []string // by their paths from the working directory
	// Named holds glob patterns from the root module's folder. What they match is released.
	Named []string
	// Committed says that the files are a commit's, of which git ignores none. Git is then never run
	// among them: a folder that looks like a repository could have it start any program.
	Committed bool

	git gitIgnores
}

// LeftOut says why each private file that a release lacks is private, as in "git ignores it".
// The keys are paths from the root module's folder. One that ends in a slash is a whole folder.
type LeftOut map[string]string

const (
	ignoredByGit   = "git ignores it"
	givenVariables = "it was given to --var-file"
)

// Collect is like the package's Collect, but leaves out the private files that are neither in extra nor
// matched by Named.
func (p *Private) Collect(ctx context.Context, dir string, extra []string) (*Bundle, LeftOut, error) {
	s := &privateFilter{Private: p, leftOut: LeftOut{}, askGit: func(folder string) {
		if !p.Committed {
			p.git.ask(ctx, folder)
		}
	}}
	for _, name := range p.VariableFiles {
		if info, err := os.Stat(name); err == nil { // reading the variables reports an error
			s.variableFiles = append(s.variableFiles, info)
		}
	}
	b, err := collect(dir, extra, s)
	return b, s.leftOut, err
}

// Trim returns a module's package without the files that git ignores and Named does not match, and adds
// those to leftOut. The package was read from the absolute path dir, and will lie at the path at.
func (p *Private) Trim(ctx context.Context, b *Bundle, dir, at string, leftOut LeftOut) *Bundle {
	p.git.ask(ctx, dir)
	trimmed := *b
	trimmed.Manifest.Files = slices.DeleteFunc(slices.Clone(b.Manifest.Files), func(file model.File) bool {
		name := path.Join(at, file.Path)
		private := !isConfiguration(name) && p.git.has(filepath.Join(dir, file.Path), false) && !p.isNamed(name)
		if private {
			leftOut[name] = ignoredByGit
		}
		return private
	})
	return &trimmed
}

func (p *Private) isNamed(entry string) bool {
	return slices.ContainsFunc(p.Named, func(pattern string) bool { return mayMatch(pattern, entry) })
}

// privateFilter is the part of one collection that leaves private files out.
type privateFilter struct {
	*Private
	variableFiles []fs.FileInfo
	askGit        func(folder string)
	leftOut       LeftOut
}

// leavesOut reports whether a file or folder is left out, and records that.
func (s *privateFilter) leavesOut(name, onDisk string, info fs.FileInfo) bool {
	var why string
	switch {
	case slices.ContainsFunc(s.variableFiles, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
		why = givenVariables
	case !s.Committed && s.git.has(onDisk, info.IsDir()):
		why = ignoredByGit
	default:
		return false
	}
	if info.IsDir() {
		name += "/"
	}
	if s.isNamed(name) {
		return false
	}
	s.leftOut[name] = why
	return true
}

// forget takes the files that were collected after all, because extra names them, out of leftOut.
func (s *privateFilter) forget(files map[string]source) {
	for name := range files {
		delete(s.leftOut, name)
	}
}

// Find returns the first entry that a glob pattern matches or may match inside of.
func (l LeftOut) Find(pattern string) (entry string, found bool) {
	for name := range l {
		if (!found || name < entry) && mayMatch(pattern, name) {
			entry, found = name, true
		}
	}
	return entry, found
}

// Explain says that an entry is missing, why, and what to do. It does not name one that a sensitive path led to.
func (l LeftOut) Explain(entry string, sensitive bool) string {
	name := entry
	if sensitive {
		name = "a file at this sensitive path"
	}
	return "the release lacks " + name + ", since " + l[entry] + " and the configuration names it only by a path that could not be " +
		"worked out beforehand; write its path or its folder's in the configuration, as in a local, or else list it in " + ignoreFile
}

// mayMatch reports whether a pattern matches a file or, if the entry ends in a slash, may
// match something inside that folder. No wildcard stands for "..".
func mayMatch(pattern, entry string) bool {
	patternUp, pattern := splitUp(pattern)
	entryUp, entry := splitUp(entry)
	switch {
	case patternUp != entryUp:
		return false
	case !strings.HasSuffix(entry, "/"):
		return doublestar.MatchUnvalidated(pattern, entry)
	}
	for folder := range strings.SplitSeq(strings.TrimSuffix(entry, "/"), "/") {
		first, rest, goesOn := strings.Cut(pattern, "/")
		if strings.Contains(first, "**") || !doublestar.ValidatePattern(first) { // braces may span a slash
			return true
		}
		if !goesOn || !doublestar.MatchUnvalidated(first, folder) {
			return false
		}
		pattern = rest
	}
	return true
}

// QuoteGlob returns the glob pattern that matches only the given path.
func QuoteGlob(name string) string { return globQuoter.Replace(name) }

var globQuoter = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`)
