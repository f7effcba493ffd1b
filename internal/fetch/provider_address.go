package fetch

import (
	"slices"
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"
	svchost "github.com/hashicorp/terraform-svchost"
)

// terraformRegistry is the host that Terraform, unlike OpenTofu, gives to public providers.
const terraformRegistry = "registry.terraform.io"

// ProviderAddress is a provider's source, whose parts are fit for paths and URLs. The Host of a public
// provider is DefaultRegistry.
type ProviderAddress struct{ Host, Namespace, Name string }

// ParseProviderAddress reads [HOST/]NAMESPACE/TYPE.
func ParseProviderAddress(source string) (ProviderAddress, error) {
	text := withHost(source)
	parsed, err := tfaddr.ParseProviderSource(text)
	if err != nil || strings.Count(text, "/") != 2 {
		return ProviderAddress{}, Invalidf("%q is not a provider's source", source)
	}
	return ProviderAddress{parsed.Hostname.String(), parsed.Namespace, parsed.Type}, nil
}

func withHost(source string) string {
	if strings.Count(source, "/") == 1 {
		return DefaultRegistry + "/" + source
	}
	return source
}

// Hosts lists the hosts under which a mirror or a pattern may name the provider, the best first. Reeve
// does not tell the two public registries apart.
func (a ProviderAddress) Hosts() []string {
	if a.Host == DefaultRegistry {
		return []string{DefaultRegistry, terraformRegistry}
	}
	return []string{a.Host}
}

const wildcard = "*"

// providerPattern is an address whose last parts, or all of them, may be wildcards.
type providerPattern ProviderAddress

func (p providerPattern) matches(provider ProviderAddress) bool {
	fits := func(part, value string) bool { return part == wildcard || part == value }
	return slices.ContainsFunc(provider.Hosts(), func(host string) bool { return fits(p.Host, host) }) &&
		fits(p.Namespace, provider.Namespace) && fits(p.Name, provider.Name)
}

func parsePatterns(texts []string) ([]providerPattern, error) {
	var patterns []providerPattern
	for _, text := range texts {
		pattern, ok := parsePattern(text)
		if !ok {
			return nil, Invalidf("%q is not a pattern such as hashicorp/aws, hashicorp/* or corp.example/*/*; only * may follow a *", text)
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

func parsePattern(text string) (_ providerPattern, ok bool) {
	parts := strings.Split(withHost(text), "/")
	if len(parts) != 3 {
		return providerPattern{}, false
	}
	for i, part := range parts {
		var err error
		switch {
		case part == wildcard:
		case i == 0:
			_, err = svchost.ForComparison(part)
			parts[i] = normalHost(part)
		case parts[i-1] == wildcard:
			return providerPattern{}, false
		default:
			parts[i], err = tfaddr.ParseProviderPart(part)
		}
		if err != nil {
			return providerPattern{}, false
		}
	}
	return providerPattern{parts[0], parts[1], parts[2]}, true
}
