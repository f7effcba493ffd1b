package model

import (
	"strings"
	"time"
)

// ActionID identifies one action: an attempt to read or change a resource. It is a random UUID.
type ActionID string

// ResourceID identifies a resource for its whole life, across renames. It is a random UUID.
type ResourceID string

// Kind says what an action does.
type Kind string

// The kinds of action.
const (
	KindDeploy  Kind = "deploy"  // read, plan, and apply the difference
	KindRepair  Kind = "repair"  // the same, because the object may have drifted
	KindDestroy Kind = "destroy" // read, and delete what is still there
	KindRead    Kind = "read"    // read a data source; State.Value is its value
	// KindImport finds the object that ImportID names and reads it. It changes nothing.
	KindImport Kind = "import"
	// KindProvision runs Commands for Prior, which has just been created.
	KindProvision Kind = "provision"
	KindPlan      Kind = "plan" // read and plan only, to learn the order of a replacement
	// KindOpen opens an ephemeral resource; State.Value is its value. Only a dry run has such a task, so no
	// journal gets the result. The resource is renewed for as long as that dry run lasts, and then closed.
	KindOpen Kind = "open"
)

// IsReadOnly reports whether actions of this kind change no real object.
func (k Kind) IsReadOnly() bool {
	return k == KindPlan || k == KindRead || k == KindImport || k == KindOpen
}

// Change says what an action did to the real object.
type Change string

// The changes.
const (
	Unchanged Change = "none"
	Created   Change = "created"
	Updated   Change = "updated"
	Replaced  Change = "replaced"
	Destroyed Change = "destroyed"
)

// State is what a handler knows of one real object.
type State struct {
	Value Value `json:"value" cbor:"1,keyasint"` // wholly known, under the schema's type
	// Raw holds the attributes as JSON, for state that was imported from a file and that no provider has
	// seen since. Value then has only the type that the JSON implies.
	Raw             []byte `json:"raw,omitempty" cbor:"2,keyasint,omitempty"`
	SchemaVersion   int64  `json:"schema_version,omitempty" cbor:"3,keyasint,omitempty"`
	Private         []byte `json:"private,omitempty" cbor:"4,keyasint,omitempty"`
	Identity        Value  `json:"identity,omitzero" cbor:"5,keyasint,omitzero"`
	IdentityVersion int64  `json:"identity_version,omitempty" cbor:"6,keyasint,omitempty"`
	Tainted         bool   `json:"tainted,omitempty" cbor:"7,keyasint,omitempty"` // its create failed half way, so it must be replaced
	// Origin is set from a move to another type until that type's provider has converted the state.
	Origin *Origin `json:"origin,omitempty" cbor:"8,keyasint,omitempty"`
}

// Task is an action as its agent receives it. It holds only evaluated values: agents know nothing of the
// configuration language.
type Task struct {
	Action   ActionID   `json:"action" cbor:"1,keyasint"`
	Resource ResourceID `json:"resource" cbor:"2,keyasint"`
	Address  Address    `json:"address" cbor:"3,keyasint"`
	Kind     Kind       `json:"kind" cbor:"4,keyasint"`
	Release  int        `json:"release" cbor:"5,keyasint"`
	Type     string     `json:"type" cbor:"6,keyasint"`
	Provider Provider   `json:"provider" cbor:"7,keyasint"`

	// Config is zero for a destroy. Only a plan's may have unknown parts.
	Config Value `json:"config,omitzero" cbor:"8,keyasint,omitzero"`
	// Prior is nil if no object is known. It wins over anything that the agent remembers.
	Prior *State `json:"prior,omitempty" cbor:"9,keyasint,omitempty"`
	// Ignore is ignore_changes: where Prior exists, these parts keep their prior
	// values. The empty path stands for "all".
	Ignore []Path `json:"ignore,omitempty" cbor:"10,keyasint,omitempty"`
	// Triggered says that something which the resource subscribes to has changed. A
	// built-in type reacts in its own way; a provider's resource is replaced.
	Triggered bool `json:"triggered,omitempty" cbor:"11,keyasint,omitempty"`
	// Replace says that Prior must be replaced whatever the plan says, as a tainted one must.
	Replace bool `json:"replace,omitempty" cbor:"12,keyasint,omitempty"`
	// MayReplace lets the agent destroy Prior and create its successor in this one
	// action. Without it a replacement is only reported.
	MayReplace bool `json:"may_replace,omitempty" cbor:"13,keyasint,omitempty"`
	// Memo is the Memo of an earlier create of this resource that was cut off.
	Memo []byte `json:"memo,omitempty" cbor:"14,keyasint,omitempty"`
	// VisibilityTimeout is set while Prior is so new that its provider may not show it yet. For
	// that long, a read that finds nothing is repeated and not believed.
	VisibilityTimeout time.Duration `json:"patience,omitempty" cbor:"15,keyasint,omitempty"`
	// ImportID names the object that an import looks for.
	ImportID string `json:"import_id,omitempty" cbor:"16,keyasint,omitempty"`
	// Commands are local-exec provisioners. A destroy runs them before it deletes.
	Commands []Command `json:"commands,omitempty" cbor:"17,keyasint,omitempty"`
	// NoCreate and NoUpdate forbid a deploy or a repair to make an object, and to change
	// one in place. If its plan calls for that, the action ends as NeedsApproval.
	// Neither forbids the replacement that MayReplace allows.
	NoCreate bool `json:"no_create,omitempty" cbor:"18,keyasint,omitempty"`
	NoUpdate bool `json:"no_update,omitempty" cbor:"19,keyasint,omitempty"`
	// MustClaim says that the agent may change nothing until the controller has granted it a Claim on the
	// task. It is set for a change that is not safe to repeat. The agent's journal cannot be the only
	// record that such a change began, since a journal can be copied or restored from a backup.
	MustClaim bool `json:"must_claim,omitempty" cbor:"20,keyasint,omitempty"`
	// Claim is the token of the claim that was granted, if one was.
	Claim string `json:"claim,omitempty" cbor:"21,keyasint,omitempty"`
	// Ephemerals is set if its arguments, its commands or its provider's configuration need ephemeral values.
	Ephemerals Inclusion `json:"ephemerals,omitempty" cbor:"22,keyasint,omitempty"`
	// Source is set if Config has a known SourceArgument, and the object is to be present.
	Source *Source `json:"source,omitempty" cbor:"30,keyasint,omitempty"`
	// Neighbours holds, for a directory that copies a tree or purges, the paths that the agent's other
	// resources manage. It leaves those alone.
	Neighbours []string `json:"neighbours,omitempty" cbor:"31,keyasint,omitempty"`
}

// Inclusion says whether a task has the ephemeral values that it needs.
type Inclusion string

const (
	// Included is for a task on its way to an agent.
	Included Inclusion = "included"
	// Omitted is for the same task as a row stores it. A controller that has restarted can send only that.
	// An agent recognises it if it got the whole one before, and otherwise withdraws it.
	Omitted Inclusion = "omitted"
)

// Outcome says how an action ended.
type Outcome string

// The outcomes.
const (
	Succeeded Outcome = "succeeded"
	// Errored: the handler answered with an error. State is still the truth.
	Errored Outcome = "errored"
	// MustReplace: nothing was changed, because the change needs a replacement.
	MustReplace Outcome = "must_replace"
	// NeedsApproval: nothing was changed, because the task forbids the create or the update
	// that is called for. State, Planned and Diff are what a plan would have given.
	NeedsApproval Outcome = "needs_approval"
	// NoHandler: the agent lacks the provider or type. Nothing was changed.
	NoHandler Outcome = "no_handler"
	// Interrupted: a change was begun and no answer came. State is the last that
	// was known before it, so nil means that a create was cut off.
	Interrupted Outcome = "interrupted"
	// Withdrawn: the agent is stopping or lost its lease, and changed nothing.
	Withdrawn Outcome = "withdrawn"
)

// Finished reports whether o is one of the outcomes above, and not empty or unknown.
func (o Outcome) Finished() bool {
	switch o {
	case Succeeded, Errored, MustReplace, NeedsApproval, NoHandler, Interrupted, Withdrawn:
		return true
	}
	return false
}

// Result is an agent's answer to a task. Message, Diff and Logs hold no sensitive value.
type Result struct {
	Action  ActionID `json:"action"`
	Outcome Outcome  `json:"outcome"`
	// Change is what really happened, also on a failure: a replacement whose create
	// failed has Destroyed, and a failed create that left an object has Created.
	Change Change `json:"change"`
	// State is the object as the action left it, whatever the outcome: Task.Prior if
	// nothing new was learned, and nil only if there is no object.
	State *State `json:"state,omitempty"`
	// Planned is the value that the object would have, with unknown parts. It is set
	// with MustReplace and NeedsApproval, and when a plan succeeded.
	Planned Value `json:"planned,omitzero"`
	// Overwritten goes with Planned. It is what the change would overwrite or remove on a host although
	// Reeve did not put it there. Only a dry run uses it, so no row or log ever holds it.
	Overwritten Value `json:"overwritten,omitzero"`
	// Memo is what the handler noted before a create that was cut off, such as
	// whether the thing already existed. It goes to the next attempt.
	Memo []byte `json:"memo,omitempty"`
	// StillDiffers names the attributes that still differed from the declaration when the agent read and
	// planned again, right after a repair.
	StillDiffers []string `json:"uncured,omitempty"`
	// Message says in one paragraph why the outcome is not Succeeded. A success may have a remark there.
	Message string          `json:"message,omitempty"`
	Diff    []AttributeDiff `json:"diff,omitempty"`
	Logs    []LogLine       `json:"logs,omitempty"`
	Ended   time.Time       `json:"ended"`
	// Claim is the token under which the task was claimed for this result, if it was.
	Claim string `json:"claim,omitempty"`
	// Cancelled says that it failed or was cut off because an operator ended it.
	Cancelled bool `json:"cancelled,omitempty"`
}

// ObjectGone is the Difference of an object that a read does not find.
const ObjectGone = "its object is gone"

// Difference says how the object that a plan read differs from its declaration, or
// is empty if it does not. It names attributes, and no values.
func (r Result) Difference() string {
	if r.State == nil {
		return ObjectGone
	}
	const most = 5
	var paths []string
	for _, diff := range r.Diff[:min(len(r.Diff), most)] {
		paths = append(paths, diff.Path)
	}
	if len(paths) > 0 {
		return "it differs from its declaration in " + strings.Join(paths, ", ")
	} else if r.Outcome == MustReplace {
		return "it must be replaced"
	}
	return ""
}

// KnownAfterApply is how a diff shows a value that is not known yet.
const KnownAfterApply = "(known after apply)"

// AttributeDiff is one changed attribute, ready to show. Before and After are
// written as in the language, shortened if long, or "(sensitive)" or KnownAfterApply.
type AttributeDiff struct {
	Path     string `json:"path"`
	Before   string `json:"before"`
	After    string `json:"after"`
	Replaces bool   `json:"replaces,omitempty"` // this change forces a replacement
	// Drifted says that Before is not what the stored state has: the object was changed behind Reeve's back.
	Drifted bool `json:"drifted,omitempty"`
	// Declared says that the configuration sets the attribute, and does not leave it to the provider.
	Declared bool `json:"declared,omitempty"`
}

// Level is the severity of a log line.
type Level string

// The levels.
const (
	LevelDebug Level = "debug"
	LevelInfo  Level = "info"
	LevelWarn  Level = "warn"
	LevelError Level = "error"
)

// LogLine is one line that an action logged, with the agent's own time.
type LogLine struct {
	Time    time.Time `json:"time"`
	Level   Level     `json:"level"`
	Message string    `json:"message"`
}
