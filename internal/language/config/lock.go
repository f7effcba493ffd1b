package config

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/fetch/constraint"
	"github.com/reeve/reeve/internal/model"
)

const (
	lockFile          = ".terraform.lock.hcl"
	terraformRegistry = "registry.terraform.io/"
)

var (
	lockSchema      = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "provider", LabelNames: []string{"source"}}}}
	lockEntrySchema = schemaOf([]string{"version", "hashes"})
)

// readLockFile pins the providers in use to the versions and hashes in the lock file.
func (l *loader) readLockFile() {
	if _, err := fs.Stat(l.config.Files, path.Join(l.config.RootDir, lockFile)); err != nil {
		return
	}
	lock, ok := l.read(lockFile)
	if !ok {
		return
	}
	content, _, diags := lock.PartialContent(lockSchema)
	l.problems.AddDiagnostics(diags)
	// A file that both tools have written to names a provider twice. OpenTofu's entry counts.
	entries := map[model.ProviderSource]*hcl.Block{}
	for _, block := range content.Blocks {
		source := l.source(block.Labels[0], block.LabelRanges[0])
		if _, used := l.config.constraints[source]; used && (entries[source] == nil || !strings.HasPrefix(block.Labels[0], terraformRegistry)) {
			entries[source] = block
		}
	}
	l.config.Hashes = map[model.ProviderSource][]string{}
	for _, source := range slices.Sorted(maps.Keys(entries)) {
		l.lock(source, entries[source])
	}
	// The hashes are part of what a provider block evaluates to.
	l.config.Root.Walk(func(m *Module) {
		for _, s := range m.providerBlocks {
			s.Fingerprint = append(s.Fingerprint, l.config.Hashes[s.Provider.Source]...)
		}
	})
}

func (l *loader) lock(source model.ProviderSource, block *hcl.Block) {
	entry, _, diags := block.Body.PartialContent(lockEntrySchema)
	l.problems.AddDiagnostics(diags)
	number := l.constantString(entry.Attributes["version"])
	locked, err := version.NewSemver(number)
	if err != nil {
		l.problems.Add(block.DefRange, "Invalid lock file entry", `It needs one exact version, such as "4.1.0".`)
		return
	}
	asked := strings.Join(l.config.constraints[source], ", ")
	if wanted, err := constraint.ParseProvider(asked); asked != "" && err == nil && !wanted.Accepts(locked) {
		l.problems.Add(entry.Attributes["version"].Range, "Locked version is not allowed", fmt.Sprintf(
			"The configuration asks for %s %s. Run `tofu init -upgrade`, or remove this entry.", source, asked))
	}
	l.constrain(source, number)

	listed := l.constant(entry.Attributes["hashes"], cty.List(cty.String))
	if listed.IsNull() {
		return
	}
	// OpenTofu's registry has its own builds of these, which no such hash would match.
	if strings.HasPrefix(block.Labels[0], terraformRegistry+"hashicorp/") {
		l.note(block.DefRange, fmt.Sprintf(
			"the version of %s is kept, but not its hashes, which are of Terraform's builds; `tofu init` writes those of OpenTofu's", source))
		return
	}
	for _, hash := range listed.AsValueSlice() {
		if hash.IsNull() || !strings.Contains(hash.AsString(), ":") {
			l.problems.Add(entry.Attributes["hashes"].NameRange, "Invalid hashes", "Each starts with its scheme, such as h1: or zh:.")
			return
		}
		l.config.Hashes[source] = append(l.config.Hashes[source], hash.AsString())
	}
}
