package model

import "time"

// Action is the history's record of one attempt to read or change a resource.
type Action struct {
	ID       ActionID
	Resource ResourceID
	Address  Address
	Type     string
	Agent    string
	Kind     Kind
	Cause    Cause
	Actor    string
	Release  int
	Started  time.Time
	// Durable says that it is about a durable object. It is for metrics, and is not stored.
	Durable bool
	// Status is Deploying while the action is open. It ends as Deployed after any success, even that of a
	// destroy or a plan. Otherwise it ends as Failed, Unavailable or Uncertain, or as Pending if it left
	// the work to a later action.
	Status Status
	Ending
}

// IsRepair reports whether the action changed an object to undo drift.
func (a *Action) IsRepair() bool {
	return a.Kind == KindRepair && a.Change != "" && a.Change != Unchanged
}

// Ending holds the fields of an Action that are set when it ends.
type Ending struct {
	Ended   time.Time
	Change  Change
	Message string
	Diff    []AttributeDiff
	Logs    []LogLine
	// Fingerprint is a digest of the result. When an agent reports a result again, it shows whether that
	// is the same one. It is empty if the action was given up with no result.
	Fingerprint string
}

// Version is an entry in a resource's history. It describes the resource from one release on, until the
// resource's next version.
type Version struct {
	Resource ResourceID
	Address  Address
	Type     string
	Agent    string
	Release  int
	Time     time.Time
	Action   ActionID // that brought it about; empty for a move or an import of state
	Value    Value    // of its current object; zero if it has none any more
}
