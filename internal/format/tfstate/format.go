// Package tfstate reads and writes the state files of OpenTofu and Terraform, in
// format 4. It needs no provider schema in either direction.
package tfstate

import (
	"encoding/json"
	"fmt"

	"github.com/juju/errors"
)

const (
	formatVersion = 4
	// LanguageVersion is the release whose language Reeve follows.
	LanguageVersion = "1.11.0"

	modeManaged   = "managed"
	modeData      = "data"
	statusTainted = "tainted"

	// OpenTofu refuses a deposed key of any other length.
	deposedKeyLength = 8
)

type file struct {
	Version         int               `json:"version"`
	LanguageVersion string            `json:"terraform_version"`
	Serial          int64             `json:"serial"`
	Lineage         string            `json:"lineage"`
	Outputs         map[string]Output `json:"outputs"`
	Resources       []block           `json:"resources"`
}

// Output is an output as a state file has it. Its type is in cty's JSON notation.
type Output struct {
	Value     json.RawMessage `json:"value"`
	Type      json.RawMessage `json:"type"`
	Sensitive bool            `json:"sensitive,omitempty"`
}

// block is a resource block within one instance of its module.
type block struct {
	Module    string     `json:"module,omitempty"`
	Mode      string     `json:"mode"`
	Type      string     `json:"type"`
	Name      string     `json:"name"`
	Provider  string     `json:"provider,omitempty"`
	Instances []instance `json:"instances"`
}

// instance is one object: the current one of its key, or a deposed one.
type instance struct {
	Key     json.RawMessage `json:"index_key,omitempty"`
	Status  string          `json:"status,omitempty"`
	Deposed string          `json:"deposed,omitempty"`
	// Provider is set, in place of the block's, if the provider has for_each.
	Provider string `json:"provider,omitempty"`

	SchemaVersion   int64           `json:"schema_version"`
	Attributes      json.RawMessage `json:"attributes"`
	Flatmap         json.RawMessage `json:"attributes_flat,omitempty"`
	Sensitive       []path          `json:"sensitive_attributes"`
	IdentityVersion *int64          `json:"identity_schema_version,omitempty"`
	Identity        json.RawMessage `json:"identity,omitempty"`
	Private         []byte          `json:"private,omitempty"`

	Dependencies        []string `json:"dependencies,omitempty"`
	CreateBeforeDestroy bool     `json:"create_before_destroy,omitempty"`
	SkipDestroy         bool     `json:"skip_destroy,omitempty"`
}

func absent(field json.RawMessage) bool { return len(field) == 0 || string(field) == "null" }

func invalid(format string, args ...any) error {
	return errors.WithType(fmt.Errorf(format, args...), errors.NotValid)
}
