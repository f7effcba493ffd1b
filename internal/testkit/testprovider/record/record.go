// Package record is the test provider's ledger on disk: its objects, its calls, their
// effects and its faults. Any number of processes may use one folder at a time.
package record

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/juju/errors"
)

// Object is one thing that the provider has made and not deleted.
type Object struct {
	ID       string
	Name     string
	Zone     string
	Value    string
	Secret   string
	Password string
	Revision int64
	// Content is that of the file which its source argument named.
	Content string `json:",omitempty"`
	// DefaultTags holds the provider's default_tags as a URL's query, such as "team=a".
	DefaultTags string `json:",omitempty"`
}

// Op is a kind of call.
type Op string

// Call is noted as the provider begins it.
type Call struct {
	Op   Op
	Name string
	PID  int
	// These say what the client passed back of the object.
	Private  string `json:",omitempty"`
	Identity string `json:",omitempty"`
}

// Fault is a way to misbehave.
type Fault string

// The kinds of call, and the faults. Package testprovider describes them.
const (
	Configure  Op = "configure"
	Upgrade    Op = "upgrade"
	Import     Op = "import"
	Read       Op = "read"
	Plan       Op = "plan"
	Create     Op = "create"
	Update     Op = "update"
	Delete     Op = "delete"
	ReadData   Op = "read-data"
	IssueToken Op = "issue-token"
	Hang       Op = "hang"
	Open       Op = "open"
	Renew      Op = "renew"
	Close      Op = "close"

	Fail          Fault = "fail"
	FailPartly    Fault = "fail-partly"
	FailPlans     Fault = "fail-plans"
	FailReads     Fault = "fail-reads"
	HangBefore    Fault = "hang-before"
	HangAfter     Fault = "hang-after"
	IgnoreStop    Fault = "ignore-stop"
	Panic         Fault = "panic"
	PanicAfter    Fault = "panic-after"
	Hide          Fault = "hide"
	Normalize     Fault = "normalize"
	EchoSecret    Fault = "echo-secret"
	BreakPlan     Fault = "break-plan"
	BreakResult   Fault = "break-result"
	Slow          Fault = "slow"
	FixedPassword Fault = "fixed-password"
	Deny          Fault = "deny"
	DenyAsGone    Fault = "deny-as-gone"
	HangConfigure Fault = "hang-configure"
	FailConfigure Fault = "fail-configure"
	RunProgram    Fault = "run-program"
)

// All stands for every name, when a fault is switched.
const All = "*"

// Folder is a ledger.
type Folder string

func (f Folder) path(name string) string { return filepath.Join(string(f), name) }

// Note appends a call.
func (f Folder) Note(call Call) error {
	call.PID = os.Getpid()
	return f.appendTo("calls.jsonl", call)
}

// appendTo adds a line. One write to a file opened for appending is never interleaved with another.
func (f Folder) appendTo(name string, value any) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(f.path(name), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.Write(append(line, '\n'))
	return err
}

// Calls returns every call, in order.
func (f Folder) Calls() ([]Call, error) {
	data, err := os.ReadFile(f.path("calls.jsonl"))
	if err != nil {
		return nil, unlessMissing(err)
	}
	var calls []Call
	for line := range bytes.Lines(data[:bytes.LastIndexByte(data, '\n')+1]) {
		var call Call
		if err := json.Unmarshal(line, &call); err != nil {
			return nil, err
		}
		calls = append(calls, call)
	}
	return calls, nil
}

// Put creates or replaces an object, atomically.
func (f Folder) Put(object Object) error {
	data, err := json.Marshal(object)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(string(f), "draft")
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return os.Rename(file.Name(), f.path("object-"+object.ID))
}

// Get returns nil if there is no such object.
func (f Folder) Get(id string) (*Object, error) {
	data, err := os.ReadFile(f.path("object-" + id))
	if err != nil {
		return nil, unlessMissing(err)
	}
	object := &Object{}
	return object, json.Unmarshal(data, object)
}

// Remove deletes an object, if it exists.
func (f Folder) Remove(id string) error { return unlessMissing(os.Remove(f.path("object-" + id))) }

// Objects returns every object, in the order of their ids.
func (f Folder) Objects() ([]Object, error) {
	ids, err := fs.Glob(os.DirFS(string(f)), "object-*")
	if err != nil {
		return nil, err
	}
	var objects []Object
	for _, id := range ids {
		object, err := f.Get(id[len("object-"):])
		if err != nil {
			return nil, err
		} else if object != nil {
			objects = append(objects, *object)
		}
	}
	return objects, nil
}

func (f Folder) faultPath(name string, fault Fault) string {
	return f.path("fault-" + string(fault) + "-" + hex.EncodeToString([]byte(name)))
}

// Switch turns a fault on or off for the objects of one name.
func (f Folder) Switch(name string, fault Fault, on bool) error {
	if on {
		return os.WriteFile(f.faultPath(name, fault), nil, 0o600)
	}
	return unlessMissing(os.Remove(f.faultPath(name, fault)))
}

// Has reports whether a fault is on.
func (f Folder) Has(name string, fault Fault) bool {
	_, err := os.Stat(f.faultPath(name, fault))
	return err == nil || name != All && f.Has(All, fault)
}

// ExpireTokens begins a new generation of tokens.
func (f Folder) ExpireTokens() error { return f.appendTo("tokens", "expired") }

// TokenGeneration returns a number that rises with each ExpireTokens.
func (f Folder) TokenGeneration() int64 {
	info, err := os.Stat(f.path("tokens"))
	if err != nil {
		return 0
	}
	return info.Size()
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
