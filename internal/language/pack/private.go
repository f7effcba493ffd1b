package pack

import (
	"path"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
)

// This file decides which private files a configuration names; see bundle.Private. What it misses is an
// error once the evaluator knows the path.

// include has the next round collect the private files that a glob pattern matches.
func (p *packer) include(pattern string) {
	if _, found := p.leftOut.Find(pattern); found && !slices.Contains(p.private.Named, pattern) {
		p.private.Named = append(p.private.Named, pattern)
	}
}

// includeNamedFiles includes the private files that the configuration seems to name.
func (p *packer) includeNamedFiles(cfg *config.Config, texts map[foundText]bool) {
	folders := cfg.ModuleFolders()
	for text := range texts {
		if name := path.Clean(text.text); text.role == contentText && text.text != "" && config.HoldsModule(name, folders) {
			p.include(path.Join(bundle.QuoteGlob(name), "**"))
		}
		for _, name := range text.paths() {
			// A name without a folder may be joined to path.module where it is used.
			for _, folder := range folders {
				if folder == "." || !strings.Contains(name, "/") {
					p.includePath(path.Join(folder, name), folders)
				}
			}
		}
	}
}

// includePath includes a file, or a folder with all that it holds. A path that says no more than
// path.module does includes nothing, or else every use of path.module would release every file.
func (p *packer) includePath(name string, moduleFolders []string) {
	known := name
	if strings.Contains(name, unknownPart) {
		known = path.Clean(strings.TrimRight(name, unknownPart+"/."))
	}
	if !config.HoldsModule(known, moduleFolders) {
		p.include(strings.ReplaceAll(bundle.QuoteGlob(name), unknownPart, "?*") + "/**")
	}
}
