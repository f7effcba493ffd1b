package eval

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// credentialName matches the names under which providers take credentials.
var credentialName = regexp.MustCompile(`(?i)token|secret|passw|key|credential|auth|certificate|session|jwt|cookie`)

// providerContext returns the digest of a provider's build and configuration, for Instance.Context. If the
// configuration uses data sources, its credentials are left out, since each read may renew them.
func (e *Evaluator) providerContext(p model.Provider, binary string, value cty.Value, needs []model.Address) model.Digest {
	cfg := p.Config
	if slices.ContainsFunc(needs, model.Address.IsData) {
		if marked, err := codec.DecodeMarked(cfg); err == nil {
			cfg, _ = codec.Encode(withoutCredentials(marked)) // its parts were encoded before
		}
	}
	return model.DigestOf(cfg, p.Version, binary, string(e.filesNamedBy(value)))
}

// withoutCredentials drops the parts of a value that are sensitive, unknown, or named like a credential.
func withoutCredentials(value cty.Value) cty.Value {
	switch ty := value.Type(); {
	case value.IsMarked() || !value.IsKnown() || value.IsNull():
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

// inputsDigest returns Instance.Inputs, and sets AllInputs and Ignore. Rows store this digest, so any
// change to how it is computed would have every resource deployed again after an upgrade.
func (e *Evaluator) inputsDigest(r *config.Resource, ty *blockType, i *Instance, plain cty.Value, t *trace) model.Digest {
	// A data source is read again with each release. So is a resource with an ephemeral argument, since
	// only its provider can tell whether that has changed.
	words := e.digestWords(i, i.Data || t.ephemeral && !plain.IsWhollyKnown())
	for _, name := range slices.Sorted(maps.Keys(i.Triggers)) {
		words = append(words, name, string(i.Triggers[name]))
	}
	arguments, original := ty.original.digested(i.Config, plain)
	all := words
	if i.Source != nil {
		all = append(slices.Clip(words), string(i.SourceDigest))
	}
	i.AllInputs = model.DigestOf(arguments, all...)
	if len(r.Ignore) == 0 {
		return i.AllInputs
	}
	compared := plain
	if original {
		compared = ty.original.withoutAdded(plain)
	}
	for _, entry := range r.Ignore {
		if len(entry.Path) > 0 && !plain.Type().HasAttribute(entry.Path[0]) {
			t.problems.Add(entry.At, "Invalid ignore_changes", fmt.Sprintf("%s has no attribute %q.", r.TypeName, entry.Path[0]))
		}
		i.Ignore = append(i.Ignore, entry.Path)
		compared = without(compared, entry.Path)
	}
	encoded, err := codec.Encode(compared)
	if err != nil {
		return i.AllInputs
	}
	encoded.Sensitive = i.Config.Sensitive
	if slices.ContainsFunc(i.Ignore, func(ignored model.Path) bool { return ignored.Covers(model.Path{model.SourceArgument}) }) {
		return model.DigestOf(encoded, words...)
	}
	return model.DigestOf(encoded, all...)
}

// digestWords returns the words that every digest of an instance's inputs begins with.
func (e *Evaluator) digestWords(i *Instance, perRelease bool) []string {
	words := []string{i.Agent, string(i.Provider.Name)}
	if perRelease {
		e.readRelease()
		words = append(words, strconv.Itoa(e.inputs.Release.Number))
	}
	return words
}

// awaitsRelease stands for the digests of an instance in a dataCell.
const awaitsRelease model.Digest = "(the release's)"

// hasDataCell reports whether a block is a data source whose inputsDigest takes only its arguments, its place and the release.
func hasDataCell(s *config.Symbol) bool {
	r := s.Resource
	return s.Kind == config.ResourceSymbol && r.IsData && !s.Ephemeral && !r.Provider.Provider.Source.IsBuiltIn() && len(r.Ignore)+len(r.Triggers) == 0
}

// computeRead gives the instance in a dataCell its digests. So a release reads each data source again, without evaluating it again.
func (e *Evaluator) computeRead(c cell, t *trace) detail {
	c.kind = dataCell
	evaluated, ok := e.read(c, t).detail.(*Instance)
	if !ok {
		return nil
	} else if evaluated.Inputs != awaitsRelease {
		return evaluated
	}
	i := *evaluated
	i.Inputs = model.DigestOf(i.Config, e.digestWords(&i, true)...)
	i.AllInputs = i.Inputs
	return &i
}

// without returns a value with the part at a path blanked out, for ignore_changes. Two values that differ
// only there give the same result.
func without(value cty.Value, path model.Path) cty.Value {
	ty := value.Type()
	keyed := ty.IsObjectType() || ty.IsMapType()
	switch {
	case len(path) == 0:
		return cty.NullVal(cty.String)
	case keyed && value.IsNull():
		return cty.EmptyObjectVal
	case !value.IsKnown() || value.IsNull():
		return value
	case keyed:
		parts := value.AsValueMap()
		if part, ok := parts[path[0]]; ok && len(path) > 1 {
			parts[path[0]] = without(part, path[1:])
		} else {
			delete(parts, path[0])
		}
		return cty.ObjectVal(parts)
	case ty.IsListType() || ty.IsTupleType():
		parts := value.AsValueSlice()
		if n, err := strconv.Atoi(path[0]); err == nil && 0 <= n && n < len(parts) {
			parts[n] = without(parts[n], path[1:])
		}
		return cty.TupleVal(parts)
	}
	return value
}
