package model

import "slices"

// RequestKind says what an operator asks of the scheduler.
type RequestKind string

// The kinds of request.
const (
	RequestDeploy  RequestKind = "deploy" // run what is due now, without waiting out a backoff
	RequestRepair  RequestKind = "repair" // read and plan again, and undo any drift
	RequestRead    RequestKind = "read"   // read again what is held, drifted or unverified, and approve nothing
	RequestPause   RequestKind = "pause"
	RequestResume  RequestKind = "resume"
	RequestRetry   RequestKind = "retry"   // an uncertain create made nothing, and may run again
	RequestImport  RequestKind = "import"  // an uncertain create made the object that ImportID names
	RequestReplace RequestKind = "replace" // replace the object, though nothing calls for it
	RequestUntaint RequestKind = "untaint" // keep an object whose create failed half way
	RequestForget  RequestKind = "forget"  // stop tracking the objects, and destroy nothing
	RequestExpire  RequestKind = "expire"  // forget the disposable objects of an agent that stayed away
	RequestSync    RequestKind = "sync"    // nothing; once it is taken up, so is the list of agents as it stood
	RequestMove    RequestKind = "move"    // give the objects the address To; nothing acts on them until the next release
	RequestAdopt   RequestKind = "adopt"   // add the rows in Adopted; nothing acts on them until the next release
)

// Request is an operator's order to the scheduler.
type Request struct {
	ID       int64       `json:"id,omitempty"` // rises within an environment, in the order of commits
	Kind     RequestKind `json:"kind,omitempty"`
	Address  Address     `json:"address,omitempty"` // everything that it contains is meant
	Approve  bool        `json:"approve,omitempty"` // a deploy also approves what is held
	Actor    string      `json:"actor,omitempty"`
	ImportID string      `json:"import_id,omitempty"`
	To       Address     `json:"to,omitempty"`
	// Shown, unless it is empty, limits Approve to the resources with exactly these addresses, because the
	// operator has seen no others. They are sorted as strings.
	Shown []Address `json:"shown,omitempty"`
	// OnlyShown limits all of the request to Shown. A deploy that approves nothing then undoes their drift.
	OnlyShown bool `json:"only_shown,omitempty"`
	// Agent, if set, narrows a forget or an expiry to the objects on that agent.
	Agent string `json:"agent,omitempty"`
	// Adopted holds the rows of an imported state file, with only Address, Type, Current and Deposed set.
	// A row is skipped if its address already has an object.
	Adopted []Resource `json:"adopted,omitempty"`
	// Outputs holds that file's outputs. One is skipped if its name already has a value.
	Outputs map[string]Output `json:"outputs,omitempty"`
}

// Destination returns where a move takes an address that it contains.
func (r Request) Destination(address Address) Address { return r.To + address[len(r.Address):] }

// IsChange reports whether the request is a decision of its own, which an environment's rules apply to. The
// others only hasten, delay or repeat what a release has asked for, or keep up with the list of agents.
func (r Request) IsChange() bool {
	switch r.Kind {
	case RequestRepair, RequestRead, RequestPause, RequestResume, RequestRetry, RequestSync, RequestExpire:
		return false
	case RequestDeploy:
		return r.Approve
	}
	return true
}

// ChangesState reports whether the request makes every plan from before it stale.
func (r Request) ChangesState() bool { return r.Kind == RequestAdopt || r.Kind == RequestMove }

// Covers reports whether the request is meant for the resource at an address.
func (r Request) Covers(address Address) bool {
	return r.Address.Contains(address) && (!r.OnlyShown || r.wasShown(address))
}

// Approves reports whether the request approves what is held at an address that it covers.
func (r Request) Approves(address Address) bool {
	return r.Approve && (len(r.Shown) == 0 || r.wasShown(address))
}

// UndoesDrift reports whether a deploy undoes the drift of what it covers, whatever the policy.
func (r Request) UndoesDrift() bool {
	if r.OnlyShown {
		return !r.Approve
	}
	return r.Address != ""
}

func (r Request) wasShown(address Address) bool {
	_, shown := slices.BinarySearch(r.Shown, address)
	return shown
}
