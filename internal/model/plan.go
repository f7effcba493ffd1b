package model

import "time"

// Plan is what a release would change, as a dry run on the agents found it.
type Plan struct {
	Changes  []PlannedChange // by address; resources that stay as they are have none
	Outputs  []OutputChange  // by name; only those that change
	Warnings []string
	// Faults holds the errors that belong to no resource, such as an output's.
	Faults []string
	// OldestRead is the earliest time at which one of the objects that the plan rests on
	// was last read, by the plan or before it. It is zero if there is no object.
	OldestRead time.Time
	// Unread counts the objects for which no time of a read is known. OldestRead leaves them out.
	Unread int
	// Approval is what confirming the plan approves. It holds sensitive values.
	Approval Approval
}

// Intent says what a release would do to a resource.
type Intent string

// The intents.
const (
	IntentKeep    Intent = "keep" // it is only moved or imported
	IntentCreate  Intent = "create"
	IntentUpdate  Intent = "update"
	IntentReplace Intent = "replace"
	IntentDestroy Intent = "destroy"
	IntentRead    Intent = "read"   // a data source that can only be read during the deploy
	IntentForget  Intent = "forget" // a removed block keeps its object
	// IntentUnknown is for a resource that depends on values which only the deploy will bring. If it has
	// an object, that may be replaced or destroyed.
	IntentUnknown Intent = "unknown"
	// IntentUnplanned is for a resource whose agent, provider or dependency could not be asked.
	IntentUnplanned Intent = "unplanned"
	IntentFail      Intent = "fail" // planning it failed
)

// PlannedChange is one resource's part of a plan.
type PlannedChange struct {
	Address Address // a group, if a block's instances are not known yet
	Type    string
	Agent   string
	Intent  Intent
	Reason  string // why, where the intent alone does not say; holds no sensitive value

	MovedFrom Address
	ImportID  string
	// Drifted says that the release asks nothing new of it: the change only undoes drift.
	Drifted     bool
	CreateFirst bool // a replacement under create_before_destroy
	// Overwrites says that the change overwrites or removes something that Reeve did not put on the
	// host. For a create, Before is then that thing, without whatever may be secret.
	Overwrites bool
	// Destroys says that an object would or might be destroyed, a deposed one included.
	// Confirming the plan approves that, unless Prevented.
	Destroys  bool
	Prevented bool // by prevent_destroy

	// Before is the object as just read, and After as planned. Either may be zero.
	// They hold sensitive values, which their paths name.
	Before, After Value
	Diff          []AttributeDiff // as the agent reported it
	// SecretSpans says, in order, where the secrets are in those of After's attributes that a template has made.
	SecretSpans []SecretSpan
}

// OutputChange is one output's part of a plan. Before is zero for a new output.
// After is zero for one that is removed, or whose value is not Known yet.
type OutputChange struct {
	Name          string
	Before, After Value
	Known         bool
	Sensitive     bool
}

// PlanOptions says how a plan is made.
type PlanOptions struct {
	// Refresh asks for every resource to be read, even if the release does not change it.
	Refresh bool
	// Log, if set, is the id of a live log. The planner keeps one line there, which says what the plan is
	// waiting for.
	Log ActionID
}
