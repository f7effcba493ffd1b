package bundle

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// gitIgnores tells which files git ignores. Its paths are absolute.
type gitIgnores struct {
	// listed holds what git said of each folder that it was asked about: the files and
	// folders below it that it ignores. The set is nil where git could not say.
	listed map[string]map[string]bool
	// files holds the rules of each folder's .gitignore, once they were needed.
	files map[string]rules
}

// ask has git list what it ignores below a folder. The list stops at links and at other
// repositories, so those need a question of their own.
func (g *gitIgnores) ask(ctx context.Context, folder string) {
	if _, asked := g.listed[folder]; asked {
		return
	}
	if g.listed == nil {
		g.listed, g.files = map[string]map[string]bool{}, map[string]rules{}
	}
	command := exec.CommandContext(ctx, "git", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	command.Dir = folder
	out, err := command.Output()
	names := strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
	// A folder that is ignored as a whole, such as a generated one, is no part of the repository around it.
	g.listed[folder] = nil
	if err != nil || slices.Contains(names, "./") {
		return
	}
	g.listed[folder] = make(map[string]bool, len(names))
	for _, name := range names {
		g.listed[folder][filepath.Join(folder, name)] = true
	}
}

// has reports whether git ignores something below a folder that it was asked about. Where
// git is not installed or there is no repository, it goes by the .gitignore files from
// that folder down.
func (g *gitIgnores) has(name string, isFolder bool) bool {
	above := []string{filepath.Dir(name)}
	listed, asked := g.listed[above[0]]
	for !asked && above[0] != filepath.Dir(above[0]) {
		above = slices.Insert(above, 0, filepath.Dir(above[0]))
		listed, asked = g.listed[above[0]]
	}
	for ; len(above) > 0; name, isFolder, above = above[len(above)-1], true, above[:len(above)-1] {
		if listed[name] || listed == nil && g.matches(above, name, isFolder) {
			return true
		}
	}
	return false
}

// matches applies the .gitignore files of the folders above a name. The deepest that has a rule for it decides.
func (g *gitIgnores) matches(above []string, name string, isFolder bool) bool {
	for _, folder := range slices.Backward(above) {
		relative, _ := filepath.Rel(folder, name) // cannot fail: both are absolute
		if r, hidden := g.rulesOf(folder).hiding(filepath.ToSlash(relative), isFolder); r.line > 0 {
			return hidden
		}
	}
	return false
}

// rulesOf returns the rules of a folder's .gitignore. Like git, it skips what cannot be read or parsed.
func (g *gitIgnores) rulesOf(folder string) rules {
	found, ok := g.files[folder]
	if ok {
		return found
	}
	name := filepath.Join(folder, ".gitignore")
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
		content, _ := os.ReadFile(name)
		for line := range strings.Lines(string(content)) {
			parsed, _ := parseRules(name, []byte(line))
			found = append(found, parsed...)
		}
	}
	g.files[folder] = found
	return found
}
