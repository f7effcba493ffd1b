package pack

import (
	"bytes"
	"path"
	"strings"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
)

// This file finds the files and folders outside the root module's that arguments name, as
// source_dir = "${path.module}/../src" does.

// mayLeadOutside reports whether the configuration or a variable has a step to a parent folder. If none has,
// the texts need not be worked out.
func (p *packer) mayLeadOutside(cfg *config.Config) (may bool) {
	look := func(text []byte) {
		may = may || bytes.Contains(text, []byte("../")) || bytes.Contains(text, []byte("/.."))
	}
	for _, value := range p.readVariables(cfg.Root) {
		look(value.Data.Bytes())
	}
	for _, m := range cfg.Modules {
		for _, name := range config.ConfigurationFiles(cfg.Files, path.Join(cfg.RootDir, m.Dir)) {
			look(cfg.Source(path.Join(m.Dir, name)))
		}
	}
	return may
}

// wantOutsidePaths has the next round collect what the arguments name. Since a text may only look like a
// path, it is no error if a release cannot hold that.
func (p *packer) wantOutsidePaths(cfg *config.Config, texts map[foundText]bool) {
	folders := cfg.ModuleFolders()
	for text, given := range texts {
		if !given || text.role == anyText || strings.Contains(text.text, ".tfstate") {
			continue
		}
		for _, name := range text.paths() {
			known, _, partly := strings.Cut(name, unknownPart)
			if name = path.Clean(known); partly {
				name = path.Dir(known)
			}
			// A folder above a module is far too much, unless its whole content is asked for.
			fits := !config.HoldsModule(name, folders) || text.role == contentText && !partly
			if fits && config.IsOutside(name) && !p.extra[name] && !p.leavesCheckout(name) && bundle.CanHold(p.dir, name) {
				p.want(name)
			}
		}
	}
}
