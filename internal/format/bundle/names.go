package bundle

import (
	"path"
	"slices"
	"strings"
)

const lockFile = ".terraform.lock.hcl"

// forbiddenKind says what an entry is if no release may hold it, and is "" otherwise.
func forbiddenKind(base string, isFolder bool) string {
	switch {
	case base == ".git": // a file, in a work tree or a submodule
		return "git's own data"
	case base == ".terraform":
		return "OpenTofu's working data"
	case isConfiguration(base) && !isFolder: // such as backend.tfstate.tf
		return ""
	case strings.Contains(base, ".tfstate.") || !isFolder && strings.HasSuffix(base, ".tfstate"):
		return "state"
	}
	return ""
}

func isVariableFile(name string) bool {
	return hasSuffix(name, ".tfvars", ".tfvars.json")
}

// isConfiguration reports whether a file would be loaded as part of its folder's module.
func isConfiguration(name string) bool {
	return !strings.HasPrefix(path.Base(name), ".") && hasSuffix(name, ".tf", ".tf.json", ".tofu", ".tofu.json")
}

func hasSuffix(name string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}
