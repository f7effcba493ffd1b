// Package history holds what was seen of one environment under faults, and checks it
// against Reeve's promises. Check is a pure function.
//
// There are three witnesses: the operator, who knows what it asked and was told; the
// database, which is read now and then; and the provider's ledger, which knows what
// really happened. The ledger's order is the only clock.
package history

import "github.com/reeve/reeve/internal/testkit/testprovider/record"

// Moment is a place in the ledger's order. An effect is before a moment if its own is less.
type Moment = record.Moment

// History is all that is known of an environment, which ended at rest.
type History struct {
	Releases []Release // as they were sent
	Effects  []Effect  // in order
	Views    []View    // in order
	Rests    []Rest
	Absences []Absence
	Host     Host
	// Retries holds the names whose uncertain create the operator allowed to run again.
	Retries []string
	// Followed holds the actions that a stream reported as ended, in that order.
	Followed []Action

	// What the controller lists at the end.
	Listed  []Listed
	Actions []Action
}

// Release is one attempt to make a release.
type Release struct {
	Serial   int // counts the attempts, from 1
	Sent     Moment
	Declares map[string]Declaration // by name
	// With neither Number nor Refused, no answer came.
	Number  int
	Refused bool
}

// Listed is a release that the controller has.
type Listed struct{ Number, Serial int }

// Declaration is what a release says of one object.
type Declaration struct {
	// Version is the serial of the release that last changed it, and Generation that of the
	// last which changed it in a way that calls for a replacement.
	Version, Generation int
	// Its object holds the ids of those that it Uses, which an update can change, and of
	// those that it StandsOn, which only a replacement can.
	Uses, StandsOn []string
	CreateFirst    bool // create_before_destroy
}

// Object is a real object.
type Object struct {
	ID, Name            string
	Version, Generation int
	Uses, StandsOn      []string // ids
}

// Effect is something that happened to an object.
type Effect struct {
	At Moment
	Op record.Op // Create, Update, Delete or FailedCreate
	Object
}

// View is one snapshot of the database, which was taken between two moments.
type View struct {
	From, To  Moment
	Revision  int64
	Release   int                 // the newest that was taken up
	Resources map[string]Resource // by name
}

// Resource is a row in a view.
type Resource struct {
	Status, Reason string
	Current        string // an object's id, or empty
	// Revision is that of the current object, as its provider last reported it.
	Revision int64
	Deposed  []string
	// Strays are those of Deposed that a former primary reported late.
	Strays []string
	// Open says that an action's result is awaited, or that one was given up and may yet come.
	Open      bool
	Uncertain bool
}

// Action is an action that has ended.
type Action struct{ ID, Status, Change string }

// Rest is how things stood when faults had stopped, and the environment had either
// converged or been given up.
type Rest struct {
	Release int // the newest
	View    View
	Objects []Object
	// Repaired is when the repair that followed had ended. It began after View.
	Repaired Moment
}
