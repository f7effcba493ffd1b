// Package handler carries out one action on an agent.
//
// A [Handler] knows how to read, plan and apply the types of one provider. Package provider implements
// it for provider programs, and [Native] for the built-in types. [Run] calls those steps in order, and
// enforces the rules that no handler is trusted with:
//
//   - The intent is saved before any change, so that a crash cannot hide one.
//   - An object is replaced only if the task allows that.
//   - A result holds the best known state of the object, also after a failure.
//   - Nothing that is reported shows a secret.
package handler

import (
	"context"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

const (
	// ErrWithdrawn says that no more changes may begin. From Hooks.Intend or from a
	// handler, it makes the outcome Withdrawn if the action has changed nothing yet.
	ErrWithdrawn = errors.ConstError("the agent takes no more work")
	// ErrNoAnswer, from Apply or Hooks.Exec, says that a change was begun and that nobody knows
	// how it ended. It makes the outcome Interrupted.
	ErrNoAnswer = errors.ConstError("the change was cut off")
	// ErrCancelled is the cause of an action's context when an operator cancels that one action.
	// Unlike when the agent stops, the other actions must go on.
	ErrCancelled = errors.ConstError("it was cancelled")
)

// Handler manages the objects of one provider's types. Its methods may run
// concurrently, for different objects. All values are unmarked and of the type's
// schema. Only Apply changes anything.
type Handler interface {
	// Schema returns the types that the handler offers.
	Schema() *Catalog
	// Validate checks a configuration, which may have unknown parts.
	Validate(ctx context.Context, call Call, config cty.Value) error
	// Upgrade decodes a stored state, which may be of an earlier schema, or raw.
	Upgrade(ctx context.Context, call Call, state model.State) (Object, error)
	// Move converts a stored state of another type, which a moved block names, to the call's type.
	Move(ctx context.Context, call Call, state model.State) (Object, error)
	// Import returns enough of the object that an id names for Read to find it. The
	// configuration may be null, or have unknown parts.
	Import(ctx context.Context, call Call, id string, config cty.Value) (Imported, error)
	// Read returns the object as it is now, with a null value if it is gone.
	Read(ctx context.Context, call Call, prior Object) (Object, error)
	// Plan says what it would take to make an object match a configuration.
	Plan(ctx context.Context, call Call, goal Goal) (Plan, error)
	// Apply carries out a plan. With an error it returns what is left of the
	// object, or the zero Object if it learned nothing. When ctx is cancelled it
	// asks the work to stop, and still waits for the answer.
	Apply(ctx context.Context, call Call, goal Goal, plan Plan) (Object, error)
	// ReadData reads a data source. Unlike any other value, its result may have parts that are marked
	// model.Copied, because they are secrets which no schema names.
	ReadData(ctx context.Context, call Call, config cty.Value) (cty.Value, error)
}

// Caller is a Handler that has functions.
type Caller interface {
	// CallFunction calls one. If the function itself refuses, as for a wrong argument, the error is errors.NotValid.
	CallFunction(ctx context.Context, call Call, name string, arguments []cty.Value) (cty.Value, error)
}

// Opener is a Handler that has ephemeral resources.
type Opener interface {
	// Open opens one, and returns its value. The Opener sees to renewing and closing it.
	Open(ctx context.Context, call Call, config cty.Value) (cty.Value, error)
}

// Call is what all the steps of one action share.
type Call struct {
	Type *Type
	Log  *Log
	// Resource and Address are the task's.
	Resource model.ResourceID
	Address  model.Address
	// Sensitive holds the sensitive parts of the configuration, or of the prior
	// state if the action has no configuration.
	Sensitive []model.Path
	// ReadOnly says that the action must change nothing. It may run beside one that does, so it must not
	// even remove a leftover temporary file.
	ReadOnly bool
	// Cache has the content of a Goal's Source, and is for Apply alone.
	Cache Cache
	// Neighbours is the task's.
	Neighbours []string
}

// Object is a decoded state. A null Value, as in the zero Object, is no object.
type Object struct {
	Value           cty.Value
	Private         []byte
	Identity        model.Value
	IdentityVersion int64
}

// Exists reports whether there is an object.
func (o Object) Exists() bool { return !o.Value.IsNull() }

// Imported is a handler's answer to an import.
type Imported struct {
	Object
	// Sensitive lists results that are made from sensitive arguments.
	Sensitive []model.Path
}

// Goal asks for one step: a create if Prior does not exist, a delete if Config is
// null, and otherwise an update.
type Goal struct {
	Prior  Object
	Config cty.Value
	// Source lists the files that Config's source argument names. It is nil if that is unset or not known yet,
	// if ignore_changes names it in an update, and if the object is not to be present.
	Source *model.Source
	// Triggered says that something which the resource subscribes to has changed.
	Triggered bool
	// DryRun says that the plan will not be applied. Only then may Config have unknown parts.
	DryRun bool
	// Memo is, for a create, the Memo of an earlier one that was cut off.
	Memo []byte
	// Vanished is, for a create, the private data of the object that a read just found gone.
	Vanished []byte
}

// Plan is a handler's answer to a goal.
type Plan struct {
	// Planned may have unknown parts. If its value equals the prior one, nothing is applied.
	Planned Object
	// ReplaceOn lists the parts that cannot change in place. Those that are planned
	// to stay as they are do not count, unless they are write-only.
	ReplaceOn []model.Path
	// Replace asks for a replacement whatever changes.
	Replace bool
	// Settled says that the real object is already as it should be. Planned is then
	// wholly known, and becomes the state with no apply and no change.
	Settled bool
	// Loose says that Planned may depart from the configuration, as the legacy SDK's plans do. The parts
	// that ignore_changes names are then put back once more.
	Loose bool
	// Sensitive lists results that are made from sensitive arguments.
	Sensitive []model.Path
	// Overwritten is what a change would overwrite or remove although Reeve did not put it there, as a
	// value of the type. It lacks whatever may be secret, and is null if nothing would be overwritten.
	Overwritten cty.Value
	// Remark says what becomes of that. A plan shows it beside the change.
	Remark string
	// Unmet names arguments that state a condition which no longer holds, such as the guard of a
	// host_exec. The diff shows them as drift.
	Unmet []string
	// Memo is saved before a create begins, for the next attempt should this one be cut off.
	Memo []byte
}
