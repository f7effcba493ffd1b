package config

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// IsOutside reports whether a clean path leads out of the root module's folder.
func IsOutside(name string) bool { return strings.HasPrefix(name+"/", "../") }

// ModuleFolders returns the folder of each module, sorted and relative to the root module's.
func (c *Config) ModuleFolders() []string {
	folders := map[string]bool{}
	for _, m := range c.Modules {
		folders[m.Dir] = true
	}
	return slices.Sorted(maps.Keys(folders))
}

// HoldsModule reports whether a clean path is a module's folder, or lies above one.
func HoldsModule(name string, moduleFolders []string) bool {
	return path.Base(name) == ".." || slices.ContainsFunc(moduleFolders, func(folder string) bool {
		return strings.HasPrefix(folder+"/", name+"/")
	})
}

// EndsPath reports whether a character separates a path from the other words of a command.
func EndsPath(r rune) bool { return strings.ContainsRune(" \t\r\n\"'=:,;@()<>|&", r) }
