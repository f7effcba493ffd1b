package model

import (
	"maps"
	"time"
)

// File is one file of a release.
type File struct {
	Path       string `json:"path"`   // clean, relative and with slashes; never starts with ..
	SHA256     string `json:"sha256"` // in hex
	Executable bool   `json:"executable,omitempty"`
}

// Manifest lists the files of a release.
type Manifest struct {
	// Root is the root module's folder: "." unless files above it are included.
	Root  string `json:"root"`
	Files []File `json:"files"` // sorted by path
}

// Release is one immutable, numbered version of an environment's configuration.
// One with no files declares nothing, and so destroys everything.
type Release struct {
	Number   int      `json:"number"`
	Manifest Manifest `json:"manifest"`
	// Variables holds the values that were given for the root module's variables.
	Variables map[string]Value `json:"variables,omitempty"`
	// Ephemeral holds those of its ephemeral variables instead. Once it is no longer the newest release,
	// they are zero Values, which say only that a value was given.
	Ephemeral map[string]Value `json:"ephemeral,omitempty"`
	// Providers holds the build of each provider that was chosen when the release was
	// made. A provider of which no schema could be had then is missing.
	Providers map[ProviderSource]string `json:"providers,omitempty"`
	// Workspace is terraform.workspace: the environment's setting when the release was made.
	Workspace string    `json:"workspace"`
	Seed      []byte    `json:"seed"` // 32 random bytes; fixes uuid() and bcrypt()
	Created   time.Time `json:"created"`
	Approval  Approval  `json:"approval"`
	Selection Selection `json:"selection,omitzero"`
	Author    string    `json:"author"`
	Message   string    `json:"message,omitempty"`
	// SeesGenerated says that its file functions see what its resources have written. That is not so for a
	// release of the first version, whose objects must not change because of an upgrade.
	SeesGenerated bool `json:"sees_generated,omitempty"`
	// MovedBack is set for a rollback. For each object that has moved since the earlier release, it
	// maps today's address to the one that it had then. The earlier files know nothing of those moves.
	MovedBack map[Address]Address `json:"moved_back,omitempty"`
	// Checkpoint is the id of the checkpoint that the release restores, if any. It is set only until the
	// release is committed.
	Checkpoint string `json:"checkpoint,omitempty"`
}

// Given returns the value that the release has for a variable, and whether it was given one.
func (r Release) Given(variable string) (Value, bool) {
	if value, ok := r.Ephemeral[variable]; ok {
		return value, true
	}
	value, ok := r.Variables[variable]
	return value, ok
}

// WithoutEphemeralValues returns the release as it may be kept for good.
func (r Release) WithoutEphemeralValues() Release {
	r.Ephemeral = maps.Clone(r.Ephemeral)
	for name := range r.Ephemeral {
		r.Ephemeral[name] = Value{}
	}
	return r
}

// Approval says what a release may do without asking an operator again.
type Approval struct {
	// All is set by --yes, with which no plan is made. It approves whatever the release itself changes.
	All bool `json:"all,omitempty"`
	// Withheld, with All, says why the release looks like a mistake, as in "it leaves out the variable x,
	// which release 3 set". The release then approves no destroy of a durable object.
	Withheld string `json:"withheld,omitempty"`
	// Refresh, with All, asks for every resource to be read and its drift to be undone.
	Refresh bool `json:"refresh,omitempty"`

	// Addresses approves, once each, the destroys and replacements that a plan showed.
	Addresses []Address `json:"addresses,omitempty"`
	// Changes lists every resource that the plan showed as changing. One that had only drifted is
	// repaired. A group stands for the instances of a block that were not known yet.
	Changes []Address `json:"changes,omitempty"`
	// Recreates lists the resources that the plan showed as created because their objects are gone.
	Recreates []Address `json:"recreates,omitempty"`
	// Pins holds what the plan's data sources gave, which may be sensitive.
	Pins map[Address]Pin `json:"pins,omitempty"`
}

// Pin is the value that a data source gave a plan. The plan's release uses it and does not
// read again, provided that the data source's inputs are the same.
type Pin struct {
	Inputs Digest `json:"inputs"`
	State  State  `json:"state"`
}

// Output is one output value of the root module.
type Output struct {
	Value     Value `json:"value"`
	Sensitive bool  `json:"sensitive,omitempty"`
}
