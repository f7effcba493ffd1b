package tfstate

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfaddr "github.com/hashicorp/terraform-registry-address"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
)

const publicRegistry = "registry.opentofu.org"

// address returns the block's address, with no key of its own.
func (b block) address() (model.Address, error) {
	if !hclsyntax.ValidIdentifier(b.Type) || !hclsyntax.ValidIdentifier(b.Name) || b.Type == "module" || b.Type == modeData {
		return "", invalid("%q and %q are not the type and name of a resource", b.Type, b.Name)
	}
	name := b.Type + "." + b.Name
	if b.Mode == modeData {
		name = "data." + name
	} else if b.Mode != modeManaged {
		return "", invalid("%s has the mode %q, and not %q or %q", name, b.Mode, modeManaged, modeData)
	}
	if b.Module == "" {
		return model.Address(name), nil
	}
	module, err := model.ParseAddress(b.Module)
	for _, step := range module.Steps() {
		if !strings.HasPrefix(step.Name, "module.") || step.Key == model.AnyKey {
			err = errors.NotValid
		}
	}
	if err != nil {
		return "", invalid("%s is in %q, which is not the address of a module", name, b.Module)
	}
	return module.Child(name, model.NoKey), nil
}

// blockOf returns the block of an instance, with no provider or instances yet, and its key.
func blockOf(address model.Address) (block, model.Key) {
	steps := address.Steps()
	last := steps[len(steps)-1]
	b := block{Module: string(model.JoinSteps(steps[:len(steps)-1])), Mode: modeManaged}
	name, isData := strings.CutPrefix(last.Name, "data.")
	if isData {
		b.Mode = modeData
	}
	b.Type, b.Name, _ = strings.Cut(name, ".")
	return b, last.Key
}

// isModule reports whether an address ends at a module. Reeve keeps such a dependency
// beside those on the module's resources, and a file has no place for it.
func isModule(address model.Address) bool {
	steps := address.Steps()
	return strings.HasPrefix(steps[len(steps)-1].Name, "module.")
}

// unkeyed returns the name by which a file lists a dependency. No file lists a function's call. It keeps its key,
// since two calls of one function have nothing in common.
func unkeyed(address model.Address) string {
	if address.IsCall() {
		return string(address)
	}
	return string(address.Unkeyed())
}

func readKey(key json.RawMessage) (model.Key, error) {
	if absent(key) {
		return model.NoKey, nil
	}
	var text string
	if json.Unmarshal(key, &text) == nil {
		return model.StringKey(text), nil
	}
	if index, err := strconv.Atoi(string(key)); err == nil && index >= 0 {
		return model.IntKey(index), nil
	}
	return model.NoKey, invalid("an index_key is neither a string nor a whole number from 0")
}

func writeKey(key model.Key) (json.RawMessage, error) {
	if key == model.NoKey {
		return nil, nil
	}
	if value := key.Value(); value.Type() != cty.NilType {
		return ctyjson.Marshal(value, value.Type())
	}
	return nil, errors.Errorf("%s is not the key of an instance", key)
}

// providerAddress matches module.net.provider["HOST/NAMESPACE/TYPE"].alias["key"].
var providerAddress = regexp.MustCompile(`^((?:module\.[^.\[]+\.)*)provider\["([^"]+)"\](?:\.([^.\[]+))?(\[.*\])?$`)

func readProvider(text string) (model.ProviderName, model.ProviderSource, error) {
	parts := providerAddress.FindStringSubmatch(text)
	if parts == nil && strings.Contains("."+text, ".provider.") || strings.Contains(text, "/-/") {
		return "", "", invalid("its provider %s has no source, as in Terraform 0.12; "+
			"give it one with `tofu state replace-provider`, and import the result", text)
	} else if parts == nil {
		return "", "", invalid("%q is not the address of a provider", text)
	}
	module, alias := strings.TrimSuffix(parts[1], "."), parts[3]
	keyed, err := model.ParseAddress("provider.block" + parts[4]) // which spells the key in the one way
	if err != nil || parts[4] != "" && (alias == "" || keyed.Steps()[0].Key.Value().Type() != cty.String) {
		return "", "", invalid("%q is not the address of a provider", text)
	}
	parsed, err := tfaddr.ParseProviderSource(parts[2])
	if err != nil || !parsed.HasKnownNamespace() {
		return "", "", invalid("%q is not the source of a provider", parts[2])
	}
	source := model.SourceAt(parsed.Hostname.String(), parsed.Namespace, parsed.Type)
	return source.Name(module, alias) + model.ProviderName(keyed.Steps()[0].Key), source, nil
}

// writeProvider returns the address of an object's provider block, and the key of its instance.
func writeProvider(placement model.Placement) (string, model.Key) {
	source := string(placement.Source)
	name, key := placement.Provider.Split()
	module, alias, _ := strings.Cut(string(name), source)
	return strings.Replace(module, ":", ".", 1) + `provider["` + FullSource(placement.Source) + `"]` + alias, key
}

// FullSource returns a provider's source with its registry's host, as OpenTofu's files have it.
func FullSource(source model.ProviderSource) string {
	if strings.Count(string(source), "/") == 1 {
		return publicRegistry + "/" + string(source)
	}
	return string(source)
}
