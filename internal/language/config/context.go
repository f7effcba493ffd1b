package config

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// This file works out Instance.Context: what a provider's answer can depend on beside the
// resource's arguments. That is the provider's build and configuration, and the files of the
// release that it may read by path.

// credentialName matches the names under which providers take credentials.
var credentialName = regexp.MustCompile(`(?i)token|secret|passw|key|credential|auth|certificate|session|jwt|cookie`)

// providerContext returns the digest of a provider's build and configuration. If data sources
// feed the configuration, its credentials are left out: each read may renew them.
func (e *Evaluator) providerContext(p model.Provider, binary string, value cty.Value, needs []model.Address) model.Digest {
	config := p.Config
	if slices.ContainsFunc(needs, model.Address.IsData) {
		if marked, err := codec.DecodeMarked(config); err == nil {
			config, _ = codec.Encode(withoutCredentials(marked)) // its parts were encoded before
		}
	}
	return model.DigestOf(config, p.Version, binary, string(e.filesNamedBy(value)))
}

// withoutCredentials drops the parts of a known value that are sensitive, or named like a credential.
func withoutCredentials(value cty.Value) cty.Value {
	switch ty := value.Type(); {
	case value.IsMarked() || value.IsNull():
		return cty.NullVal(cty.String)
	case ty.IsObjectType() || ty.IsMapType():
		parts := value.AsValueMap()
		maps.DeleteFunc(parts, func(name string, _ cty.Value) bool { return credentialName.MatchString(name) })
		for name, part := range parts {
			parts[name] = withoutCredentials(part)
		}
		return cty.ObjectVal(parts)
	case value.CanIterateElements():
		parts := value.AsValueSlice()
		for i, part := range parts {
			parts[i] = withoutCredentials(part)
		}
		return cty.TupleVal(parts)
	}
	return value
}

// instanceContext returns the context of a resource whose provider has the given one.
func (e *Evaluator) instanceContext(provider model.Digest, arguments cty.Value) model.Digest {
	if files := e.filesNamedBy(arguments); files != "" {
		return model.DigestOf(model.Value{}, string(provider), string(files))
	}
	return provider
}

// assets describes the files of a release that are not configuration, such as a chart.
type assets struct {
	digest model.Digest // of them all; empty if there are none
	root   string       // the root module's folder
	folder string       // that folder on the machine that made the release, if the configuration can see it
	// paths holds each of them, and each folder above one.
	paths   map[string]bool
	leftOut bundle.LeftOut
}

func (a *assets) same(other detail) bool {
	o, ok := other.(*assets)
	return ok && a.digest == o.digest && a.root == o.root && a.folder == o.folder && maps.Equal(a.leftOut, o.leftOut)
}

var configurationName = regexp.MustCompile(`\.(tf|tofu|tfvars)(\.json)?$|(^|/)(\.terraform\.lock\.hcl|\.packing\.json)$`)

func (e *Evaluator) computeAssets() *assets {
	e.readInputs()
	manifest := e.inputs.Release.Manifest
	a := &assets{root: manifest.Root, folder: e.config.packing.Folder, paths: map[string]bool{}, leftOut: e.config.packing.LeftOut}
	var words []string
	for _, file := range manifest.Files {
		if configurationName.MatchString(file.Path) {
			continue
		}
		words = append(words, file.Path, file.SHA256, strconv.FormatBool(file.Executable))
		for name := file.Path; !a.paths[name]; name = path.Dir(name) {
			a.paths[name] = true
		}
	}
	if len(words) > 0 {
		a.digest = model.DigestOf(model.Value{}, words...)
	}
	return a
}

// filesNamedBy returns the digest of all assets if a body names any of them, since one
// file may lead a provider to others. Otherwise it returns "".
func (e *Evaluator) filesNamedBy(body cty.Value) model.Digest {
	a, _ := e.graph.Get(cell{kind: assetsCell}).detail.(*assets)
	if a.digest == "" || !a.isNamedIn(body) {
		return ""
	}
	return a.digest
}

// isNamedIn reports whether a text somewhere in a value holds the path of an asset. The path
// may be one word among others, as in "sh ./setup.sh" and "file://policy.json".
func (a *assets) isNamedIn(value cty.Value) bool {
	switch value, _ = value.Unmark(); {
	case !value.IsKnown() || value.IsNull():
		return false
	case value.CanIterateElements():
		return slices.ContainsFunc(value.AsValueSlice(), a.isNamedIn)
	case value.Type() != cty.String:
		return false
	}
	text := value.AsString()
	if a.has(text) || a.folder != "" && strings.Contains(text, a.folder) {
		return true
	}
	for word := range strings.FieldsFuncSeq(text, endsPath) {
		if a.has(strings.TrimPrefix(word, "//")) {
			return true
		}
	}
	return false
}

// endsPath reports whether a character parts a path from the other words of a command.
func endsPath(r rune) bool { return strings.ContainsRune(" \t\r\n\"'=:,;@()<>|&", r) }

func (a *assets) has(name string) bool {
	return name != "" && !path.IsAbs(name) && a.paths[path.Join(a.root, name)]
}
