package model

import (
	"slices"
	"strings"
)

// ProviderSource names a provider as namespace/type, such as hashicorp/tls. A
// host comes first only if it is neither OpenTofu's nor Terraform's public
// registry, which count as one.
type ProviderSource string

// The sources of the types that are built into every agent.
const (
	HostProvider      ProviderSource = "reeve/host"                     // host_*
	TerraformProvider ProviderSource = "terraform.io/builtin/terraform" // terraform_data and terraform_remote_state
)

// CommandType is the one type that has no object to read: it only stands for a command that has run.
const CommandType = "host_exec"

// RemoteStateType is the data source that reads the outputs of another state.
const RemoteStateType = "terraform_remote_state"

// SourceAt returns the source of a provider in the registry at a host.
func SourceAt(host, namespace, providerType string) ProviderSource {
	if host == "registry.opentofu.org" || host == "registry.terraform.io" {
		return ProviderSource(namespace + "/" + providerType)
	}
	return ProviderSource(host + "/" + namespace + "/" + providerType)
}

// IsBuiltIn reports whether the provider needs no process, version or configuration.
func (s ProviderSource) IsBuiltIn() bool { return s == HostProvider || s == TerraformProvider }

// Type returns the last part of the source, such as "tls".
func (s ProviderSource) Type() string { return string(s[strings.LastIndexByte(string(s), '/')+1:]) }

// IsLocal reports whether the provider's objects exist only in state or on the
// agent's own disk. Creating one twice or replacing one harms nothing remote.
func (s ProviderSource) IsLocal() bool {
	switch s {
	case "hashicorp/local", "hashicorp/null", "hashicorp/random", "hashicorp/time", "hashicorp/tls", TerraformProvider:
		return true
	}
	return false
}

// ReadsWriteFiles reports whether the provider's data sources are known to write files, as archive_file
// writes a zip that a resource then reads by its path.
func (s ProviderSource) ReadsWriteFiles() bool {
	return s.Type() == "archive" || s.RunsPrograms()
}

// RunsPrograms reports whether the provider's data sources run the user's programs. Those may make anything of a
// path, as the one that packs a Lambda function hashes it.
func (s ProviderSource) RunsPrograms() bool { return s.Type() == "external" }

// ProviderName names one configuration of a provider within an environment: its
// source, then the module and the alias if it has them, as in
// "hashicorp/aws", "hashicorp/aws.west" or "module.net:hashicorp/aws". If its block has
// for_each, the key comes last.
type ProviderName string

// Split returns the name of the provider block, and the key of its instance.
func (n ProviderName) Split() (ProviderName, Key) {
	if i := strings.IndexByte(string(n), '['); i >= 0 {
		return n[:i], Key(n[i:])
	}
	return n, NoKey
}

// Name returns the name of the provider's configuration in a module and under an alias. Both may be empty.
func (s ProviderSource) Name(module, alias string) ProviderName {
	name := strings.TrimSuffix(string(s)+"."+alias, ".")
	return ProviderName(strings.TrimPrefix(module+":"+name, ":"))
}

// Provider is one configuration of a provider. Each has processes of its own on an agent.
type Provider struct {
	Name    ProviderName   `json:"name" cbor:"1,keyasint"`
	Source  ProviderSource `json:"source" cbor:"2,keyasint"`
	Version string         `json:"version,omitempty" cbor:"3,keyasint,omitempty"` // exact; empty if built in
	Config  Value          `json:"config,omitzero" cbor:"4,keyasint,omitzero"`    // wholly known; zero if built in
	Hashes  []string       `json:"hashes,omitempty" cbor:"5,keyasint,omitempty"`  // as in Requirement
}

// StoredProvider is the last known configuration of a provider, as an environment keeps it.
type StoredProvider struct {
	Provider
	// Needs is what the configuration is worked out from.
	Needs []Address `json:"needs,omitempty" cbor:"6,keyasint,omitempty"`
	// LastRelease is 0 while the configuration is declared. After that it is the last release that
	// declared it.
	LastRelease int `json:"last_release,omitempty" cbor:"7,keyasint,omitempty"`
	// Ephemeral says that the configuration needs ephemeral values. Config has unknown parts in their place.
	Ephemeral bool `json:"ephemeral,omitempty" cbor:"8,keyasint,omitempty"`
}

// Digest changes whenever the provider's process must be started anew.
func (p Provider) Digest() Digest {
	return DigestOf(p.Config, append([]string{string(p.Source), p.Version}, p.Hashes...)...)
}

// Requirement returns what a binary must meet to serve this configuration. With no
// Version, as in imported state, any will do.
func (p Provider) Requirement() Requirement {
	return Requirement{Source: p.Source, Constraint: p.Version, Hashes: p.Hashes}
}

// Requirement says which versions of a provider a release accepts.
type Requirement struct {
	Source     ProviderSource `json:"source"`
	Constraint string         `json:"constraint,omitempty"` // in Terraform's notation; empty for any
	// Hashes are the lock file's, such as h1:... and zh:.... If there are any, a
	// package must have one of them.
	Hashes []string `json:"hashes,omitempty"`
	// Current is the version that the environment's last release uses. As long as Constraint allows that
	// version, no newer one is downloaded.
	Current string `json:"current,omitempty"`
}

// ProviderBuild is one binary of a provider, with its schema.
type ProviderBuild struct {
	Source  ProviderSource `json:"source"`
	Version string         `json:"version"`
	// Build identifies the build. It is the binary's SHA-256 in hex, usually followed by a hyphen and a
	// digest of which arguments the provider requires.
	Build  string          `json:"build"`
	Schema *ProviderSchema `json:"schema"` // nil in a reply to a controller that already has it
}

// Binary returns the SHA-256 of the build's binary, in hex.
func (b ProviderBuild) Binary() string {
	hash, _, _ := strings.Cut(b.Build, "-")
	return hash
}

// Equal reports whether two configurations are alike in every part.
func (p Provider) Equal(other Provider) bool {
	return p.Name == other.Name && p.Source == other.Source && p.Version == other.Version &&
		p.Config.Equal(other.Config) && slices.Equal(p.Hashes, other.Hashes)
}
