package model

import (
	"maps"
	"reflect"
	"slices"
	"time"
)

// The types of provisioner.
const (
	LocalExec  = "local-exec"
	RemoteExec = "remote-exec"
	FileUpload = "file"
)

// Command is one provisioner. Its first four fields are those of local-exec.
type Command struct {
	Command     string            `json:"command"`
	Interpreter []string          `json:"interpreter,omitempty"` // /bin/sh -c if empty
	Dir         string            `json:"dir,omitempty"`
	Environment map[string]string `json:"environment,omitempty"`
	Quiet       bool              `json:"quiet,omitempty"`     // the command itself is not logged
	Sensitive   bool              `json:"sensitive,omitempty"` // neither the command nor its output is logged
	MayFail     bool              `json:"may_fail,omitempty"`  // on_failure = continue
	Remote      *Remote           `json:"remote,omitempty"`    // nil for local-exec
}

// Equal reports whether two commands do the same.
func (c Command) Equal(other Command) bool {
	return c.Command == other.Command && slices.Equal(c.Interpreter, other.Interpreter) && c.Dir == other.Dir &&
		maps.Equal(c.Environment, other.Environment) && c.Quiet == other.Quiet && c.Sensitive == other.Sensitive &&
		c.MayFail == other.MayFail && reflect.DeepEqual(c.Remote, other.Remote)
}

// Type returns the provisioner's type.
func (c Command) Type() string {
	switch {
	case c.Remote == nil:
		return LocalExec
	case c.Remote.Destination == "":
		return RemoteExec
	}
	return FileUpload
}

// Remote is a provisioner that works on another machine, over SSH.
type Remote struct {
	Connection Connection `json:"connection"`
	// Sources are paths on the agent: the scripts to run, or the one file or folder to copy. If there are
	// none, Content is that script or file.
	Sources []string `json:"sources,omitempty"`
	Content string   `json:"content,omitempty"`
	// Destination is where to copy to. It is empty for scripts.
	Destination string `json:"destination,omitempty"`
}

// Connection says how to reach a machine. It has the defaults of a connection block filled in.
type Connection struct {
	Target  Login `json:"target"`
	Bastion Login `json:"bastion,omitzero"` // its Address is empty if there is none
	// Proxy is the URL of an HTTP proxy for the first hop, with its credentials, or is empty.
	Proxy   string        `json:"proxy,omitempty"`
	Timeout time.Duration `json:"timeout"` // how long to keep trying to connect
	// ScriptPath is where a script is put. %RAND% stands for a random number.
	ScriptPath string `json:"script_path"`
	Windows    bool   `json:"windows,omitempty"`
	// NoKeyAgent forbids the use of ssh-agent. KeyAgentIdentity names the file of the key that it should try first.
	NoKeyAgent       bool   `json:"no_key_agent,omitempty"`
	KeyAgentIdentity string `json:"key_agent_identity,omitempty"`
	// Secrets holds the texts above that no log may show.
	Secrets []string `json:"secrets,omitempty"`
}

// Login is an SSH server, and what to log in to it with.
type Login struct {
	Address     string `json:"address"` // host:port
	User        string `json:"user"`
	Password    string `json:"password,omitempty"`
	PrivateKey  string `json:"private_key,omitempty"`
	Certificate string `json:"certificate,omitempty"`
	// HostKey is the server's public key, or that of the authority which signed it. If it is empty, any will do.
	HostKey string `json:"host_key,omitempty"`
}
