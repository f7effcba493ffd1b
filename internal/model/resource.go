package model

import "time"

// Resource is the row that holds all that Reeve knows about one resource instance. The scheduler is its
// only writer, and rebuilds itself from these rows and the release alone. Whatever its pointers and slices
// lead to is never changed in place, so a plain copy is a snapshot.
//
// Rows are stored under the numbers in the cbor tags. A number never changes and is never used again; 25
// is retired.
type Resource struct {
	ID      ResourceID `json:"id" cbor:"1,keyasint"`
	Address Address    `json:"address" cbor:"2,keyasint"`
	Type    string     `json:"type" cbor:"3,keyasint"`
	Agent   string     `json:"agent" cbor:"4,keyasint"` // empty while it is not known
	Status  Status     `json:"status" cbor:"5,keyasint"`
	Reason  string     `json:"reason" cbor:"6,keyasint"` // holds no sensitive value
	// Declared is false once the resource has left the configuration.
	Declared bool `json:"declared,omitempty" cbor:"7,keyasint,omitempty"`
	Paused   bool `json:"paused,omitempty" cbor:"8,keyasint,omitempty"`
	// Orphan says that it left the configuration, and that a removed block or destroy = false kept its
	// object. This lasts until it is declared again.
	Orphan bool `json:"orphan,omitempty" cbor:"9,keyasint,omitempty"`
	// Needs is what it depends on in today's release.
	Needs []Address `json:"needs,omitempty" cbor:"10,keyasint,omitempty"`

	// Release is the last release that changed or retried it. Wanted is the digest of the inputs that this
	// release asked for.
	Release int    `json:"release,omitempty" cbor:"11,keyasint,omitempty"`
	Wanted  Digest `json:"wanted,omitempty" cbor:"12,keyasint,omitempty"`

	// Current is its object, or nil if it has none. Deposed holds objects that have been replaced and have
	// yet to be destroyed, as under create_before_destroy.
	Current *Object  `json:"current,omitempty" cbor:"13,keyasint,omitempty"`
	Deposed []Object `json:"deposed,omitempty" cbor:"14,keyasint,omitempty"`
	// Serial rises with every result that is recorded. A result or a drift report that was based on a
	// lower number is out of date.
	Serial int64 `json:"serial,omitempty" cbor:"15,keyasint,omitempty"`

	// Events counts the real changes of the resources that it subscribes to, and Handled how many of them
	// a successful action has reacted to. While Events is higher, it must run again.
	Events  int64 `json:"events,omitempty" cbor:"16,keyasint,omitempty"`
	Handled int64 `json:"handled,omitempty" cbor:"17,keyasint,omitempty"`
	// Order is an operator's request that has not started yet.
	Order *Order `json:"order,omitempty" cbor:"18,keyasint,omitempty"`
	// Repair says that the object must be read and planned again.
	Repair bool `json:"repair,omitempty" cbor:"19,keyasint,omitempty"`
	// ForceReplace says that an operator wants the object replaced.
	ForceReplace bool `json:"condemned,omitempty" cbor:"20,keyasint,omitempty"`
	// ForceRepair says that the next repair undoes drift, even if the policy only reports it.
	ForceRepair bool `json:"mend,omitempty" cbor:"21,keyasint,omitempty"`
	// Import is the id of the object that an operator says an uncertain create made.
	Import string `json:"import,omitempty" cbor:"22,keyasint,omitempty"`
	// WakesAt is set on a row that was imported, moved by hand or left out. It is the number of the first release
	// that may act on the row.
	WakesAt int `json:"wakes_at,omitempty" cbor:"23,keyasint,omitempty"`
	// Approved is the number of the release under which an operator approved destroying its object. The
	// approval is used up by one destroy.
	Approved int `json:"approved,omitempty" cbor:"24,keyasint,omitempty"`
	// Received is the last release under which a value from another environment changed its inputs. Only
	// rows in version 1 of the format have it, and the scheduler converts it to AskedBy.
	Received int `json:"received,omitempty" cbor:"26,keyasint,omitempty"`
	// Revision counts the real changes of its object, from 1 for the first.
	Revision int `json:"revision,omitempty" cbor:"27,keyasint,omitempty"`
	// FailureCount counts its failures since it was last deployed or changed by a release. It sets the
	// backoff.
	FailureCount int `json:"setbacks,omitempty" cbor:"28,keyasint,omitempty"`
	// FailedRepairs describes the repairs in a row after which the object still differed.
	FailedRepairs *FailedRepairs `json:"uncured,omitempty" cbor:"29,keyasint,omitempty"`
	// Drift says how the object was last found to differ from its declaration.
	Drift string `json:"drift,omitempty" cbor:"30,keyasint,omitempty"`

	Attempt      *Attempt      `json:"attempt,omitempty" cbor:"31,keyasint,omitempty"`
	PlannedValue *PlannedValue `json:"forecast,omitempty" cbor:"32,keyasint,omitempty"`
	// UnknownCreate is set while the outcome of a create is not known.
	UnknownCreate *UnknownCreate `json:"doubt,omitempty" cbor:"33,keyasint,omitempty"`
	// Running is the open action. Lost holds actions that were given up because their agent came back with
	// a different journal. The old process may still answer them.
	Running *Run  `json:"running,omitempty" cbor:"34,keyasint,omitempty"`
	Lost    []Run `json:"lost,omitempty" cbor:"35,keyasint,omitempty"`

	// ReadAt is when an action last read the object. A drift check may have read it since: see Checked.
	ReadAt time.Time `json:"read_at,omitzero" cbor:"36,keyasint,omitzero"`
	// Preview is what would be done with it. It is set while it is held or drifted.
	Preview *Preview `json:"preview,omitempty" cbor:"37,keyasint,omitempty"`
	// Durable says that making its object again would lose something.
	Durable bool `json:"durable,omitempty" cbor:"38,keyasint,omitempty"`

	// AskedBy says who asked for its pending work, which decides how much of that needs an approval.
	AskedBy Asker `json:"asked_by,omitzero" cbor:"39,keyasint,omitzero"`
	// Recreate approves, once, making a new object in place of one that is gone.
	Recreate bool `json:"recreate,omitempty" cbor:"40,keyasint,omitempty"`
	// Finding has the details of Drift. It is nil if Drift is empty, or if an older agent found it.
	Finding *Finding `json:"finding,omitempty" cbor:"41,keyasint,omitempty"`
	// Repairs describes its latest repairs, while they follow closely on each other.
	Repairs *Repairs `json:"repairs,omitempty" cbor:"42,keyasint,omitempty"`
	// FailedChecks is set from a check that fails until a read succeeds.
	FailedChecks *FailedChecks `json:"failed_checks,omitempty" cbor:"43,keyasint,omitempty"`
	// Context is the last known digest of what its provider's answer depends on besides its arguments: the
	// provider's build and configuration, and the release's files that it may read. It is empty until
	// those are first known.
	Context Digest `json:"context,omitempty" cbor:"44,keyasint,omitempty"`
	// ImportSeen is the id that its import block had while it had an object. With that id the block has
	// done its work, and must not import the object again in the middle of a replacement.
	ImportSeen string `json:"import_seen,omitempty" cbor:"45,keyasint,omitempty"`
	// Renew says that a provider's configuration uses its value, and that it must be read again before the
	// provider next starts.
	Renew bool `json:"renew,omitempty" cbor:"46,keyasint,omitempty"`
	// Credit is the release that asked for its pending work. It is zero once that is done, or has failed.
	Credit Credit `json:"credit,omitzero" cbor:"47,keyasint,omitzero"`
	// ReadOrder is an operator's request to read its object again, which has not started yet.
	ReadOrder *Order `json:"read_order,omitempty" cbor:"48,keyasint,omitempty"`
	// PausedBy is set while it is paused, unless an earlier version of Reeve paused it.
	PausedBy *Stamp `json:"paused_by,omitempty" cbor:"49,keyasint,omitempty"`
}

// Credit names a release and its author. History puts work down to the release that asked for it, even if a
// later one has come by the time that it starts.
type Credit struct {
	Release int    `json:"release" cbor:"1,keyasint"`
	Author  string `json:"author" cbor:"2,keyasint"`
}

// Stamp says who did something, and when.
type Stamp struct {
	Actor string    `json:"actor"`
	Time  time.Time `json:"time"`
}

// Finding is how a read and a plan found an object to differ from its declaration.
type Finding struct {
	Diff []AttributeDiff `json:"diff,omitempty"`
	// Gone and Replace are as in Drift.
	Gone    bool `json:"gone,omitempty"`
	Replace bool `json:"replace,omitempty"`
	// ByTime says that only the passing of time can explain it.
	ByTime bool `json:"by_time,omitempty"`
	// Rival is a related resource whose object Reeve changed shortly before. The two may be undoing each
	// other's changes.
	Rival Address `json:"rival,omitempty"`
}

// Repairs counts the repairs of an object that each came soon after the one before. A high count means
// that something else keeps changing the object.
type Repairs struct {
	Count int       `json:"count"`
	Last  time.Time `json:"last"`
	// Removed is a related durable resource whose object went missing after one of them.
	Removed Address `json:"removed,omitempty"`
}

// FailedChecks counts the checks in a row that failed, up to the number that makes a resource unverified.
type FailedChecks struct {
	Count   int    `json:"count"`
	Message string `json:"message"` // of the last
}

// Preview is the plan for a resource that waits for an approval, or whose drift is not being undone.
type Preview struct {
	Intent Intent `json:"intent"` // create, update, replace or destroy
	// Diff is empty for a destroy, which removes the whole object.
	Diff []AttributeDiff `json:"diff,omitempty"`
	// Deposed is the key of the object to destroy, unless that is the current one.
	Deposed ActionID `json:"deposed,omitempty"`
	// Readable says that a RequestRead would read the object again.
	Readable bool `json:"readable,omitempty"`
}

// Object is a real thing that a resource manages, such as a file or a bucket. It has all that is needed to
// destroy the thing even when the resource's block is gone.
type Object struct {
	State     State `json:"state" cbor:"1,keyasint"`
	Placement `cbor:"2,keyasint"`
	// Inputs is the digest of the inputs that were last applied with success.
	Inputs Digest `json:"inputs,omitempty" cbor:"3,keyasint,omitempty"`

	// Triggers holds the digests of replace_triggered_by as they were at that apply.
	Triggers map[string]Digest `json:"triggers,omitempty" cbor:"4,keyasint,omitempty"`
	Created  time.Time         `json:"created,omitzero" cbor:"5,keyasint,omitzero"` // zero if it was imported
	// OnDestroy holds its destroy-time provisioners. A release that destroys the whole environment has no
	// blocks to take them from.
	OnDestroy []Command `json:"on_destroy,omitempty" cbor:"6,keyasint,omitempty"`
	// Unprovisioned says that its create-time provisioners have yet to run.
	Unprovisioned bool `json:"unprovisioned,omitempty" cbor:"7,keyasint,omitempty"`

	// The rest is for deposed objects only.
	Key     ActionID `json:"key,omitempty" cbor:"8,keyasint,omitempty"`      // the action that deposed it
	Stray   bool     `json:"stray,omitempty" cbor:"9,keyasint,omitempty"`    // a result that came too late reported it, so destroying it needs an approval
	Unasked bool     `json:"unasked,omitempty" cbor:"10,keyasint,omitempty"` // it was deposed with no approval, so destroying it needs one
	Failure *Failure `json:"failure,omitempty" cbor:"11,keyasint,omitempty"` // of the last attempt to destroy it
}

// Placement says which agent and provider manage an object, and what governs its destruction.
type Placement struct {
	Agent               string         `json:"agent" cbor:"1,keyasint"`
	Provider            ProviderName   `json:"provider" cbor:"2,keyasint"`
	Source              ProviderSource `json:"source" cbor:"3,keyasint"`
	Owns                string         `json:"owns,omitempty" cbor:"4,keyasint,omitempty"` // see Rules.Owns
	Dependencies        []Dependency   `json:"dependencies,omitempty" cbor:"5,keyasint,omitempty"`
	CreateBeforeDestroy bool           `json:"create_before_destroy,omitempty" cbor:"6,keyasint,omitempty"`
	PreventDestroy      bool           `json:"prevent_destroy,omitempty" cbor:"7,keyasint,omitempty"`
	// Disposable is what its reeve block says.
	Disposable Choice `json:"disposable,omitempty" cbor:"8,keyasint,omitempty"`
	// SkipDestroy is destroy = false: where the object would be destroyed, it is only let go.
	SkipDestroy bool `json:"skip_destroy,omitempty" cbor:"9,keyasint,omitempty"`
}

// Choice is a yes or a no that a user may leave open.
type Choice string

// The choices. The empty one leaves the matter to a default.
const (
	Yes Choice = "yes"
	No  Choice = "no"
)

// Dependency records that an object depends on an instance or a group. It is stored with the object, so
// that destroys can be ordered after the configuration is gone.
type Dependency struct {
	On        Address `json:"on" cbor:"1,keyasint"`
	Since     int     `json:"since" cbor:"2,keyasint"` // the release that added the dependency
	Subscribe bool    `json:"subscribe,omitempty" cbor:"3,keyasint,omitempty"`
}

// FailedRepairs describes repairs that leave the object different from its declaration.
type FailedRepairs struct {
	Count      int      `json:"count"`
	Attributes []string `json:"attributes"`
	// Diff is what the last of them changed.
	Diff []AttributeDiff `json:"diff,omitempty"`
}

// Order notes on one resource that an operator's Request for it has yet to start.
type Order struct {
	Actor string `json:"actor"`
}

// Attempt is the last finished action on the current object.
type Attempt struct {
	Kind    Kind     `json:"kind" cbor:"1,keyasint"`
	Inputs  Digest   `json:"inputs,omitempty" cbor:"2,keyasint,omitempty"`
	Failure *Failure `json:"failure,omitempty" cbor:"3,keyasint,omitempty"`
	// CutOff says that the action got no answer. The first time, that does not count as a failure. The
	// second time in a row, it does.
	CutOff bool `json:"cut_off,omitempty" cbor:"4,keyasint,omitempty"`
	// Warning is why a check block's data source could not be read.
	Warning string `json:"warning,omitempty" cbor:"5,keyasint,omitempty"`
}

// Failure says why an action failed, and when it is tried again.
type Failure struct {
	Message     string    `json:"message"`
	Count       int       `json:"count"` // failures in a row
	RetryAt     time.Time `json:"retry_at"`
	Release     int       `json:"release"`            // in which it failed; a later release retries at once
	Provider    Digest    `json:"provider,omitempty"` // of the provider's configuration; a different one retries at once too
	Unavailable bool      `json:"unavailable,omitempty"`
	Cancelled   bool      `json:"cancelled,omitempty"` // an operator ended it, so time alone brings no retry
}

// PlannedValue is what an agent planned for a resource and did not apply. It is valid for as long as the
// resource's inputs are the ones that were planned.
type PlannedValue struct {
	Inputs  Digest `json:"inputs"`
	Planned Value  `json:"planned"`
	Replace bool   `json:"replace,omitempty"`
	Changes bool   `json:"changes,omitempty"` // applying it would change the object
	// Drifted marks a replacement that only drift calls for.
	Drifted bool `json:"drifted,omitempty"`
	// Diff is what would change.
	Diff []AttributeDiff `json:"diff,omitempty"`
	// Taint is the error of the create that left the object tainted, if that is known.
	Taint string `json:"taint,omitempty"`
}

// UnknownCreate records a create that was cut off, so that nobody knows whether it made an object.
type UnknownCreate struct {
	Action ActionID `json:"action"`
	Memo   []byte   `json:"memo,omitempty"`
	Placement
	// Resolved says that an operator has confirmed that it made no object.
	Resolved bool `json:"resolved,omitempty"`
	// IfGone says that the action would have created an object only if the old one was gone. If a read
	// finds the old one still there, nothing was created.
	IfGone bool `json:"if_gone,omitempty"`
	// Repeatable says that it may simply run again. Otherwise the resource is uncertain.
	Repeatable bool `json:"repeatable,omitempty"`
	// Config and Started are the create's arguments and its start time, which help an operator to look for
	// the object.
	Config  Value     `json:"config,omitzero"`
	Started time.Time `json:"started,omitzero"`
}

// Cause says why an action was started.
type Cause string

// The causes. Actions that wait to start are taken in this order.
const (
	CauseOperator Cause = "operator"
	CauseRelease  Cause = "release"
	CauseRelation Cause = "relation" // another environment sent a new value
	CauseAgents   Cause = "agents"   // the list of agents changed
	CauseData     Cause = "data"     // a data source gave a new value
	CauseEvent    Cause = "event"
	CauseRetry    Cause = "retry"
	CauseDrift    Cause = "drift"
)

// Run is an action that has started and has no result yet. It records what held at the start, since the
// result is interpreted against that. The cbor number 12 is retired.
type Run struct {
	Task       Task `json:"task" cbor:"1,keyasint"`
	Placement  `cbor:"2,keyasint"`
	Journal    string    `json:"journal" cbor:"3,keyasint"` // of the agent process that it was sent to
	Cause      Cause     `json:"cause" cbor:"4,keyasint"`
	Started    time.Time `json:"started" cbor:"5,keyasint"`
	Inputs     Digest    `json:"inputs,omitempty" cbor:"6,keyasint,omitempty"`
	Events     int64     `json:"events,omitempty" cbor:"7,keyasint,omitempty"`
	Serial     int64     `json:"serial,omitempty" cbor:"8,keyasint,omitempty"`
	Repeatable bool      `json:"repeatable,omitempty" cbor:"9,keyasint,omitempty"`
	// Deposed is the key of the deposed object that it destroys, if it does.
	Deposed ActionID `json:"deposed,omitempty" cbor:"10,keyasint,omitempty"`
	// Deposes says that it plans or creates the successor of the current object, which becomes deposed as
	// soon as the successor exists.
	Deposes bool `json:"deposes,omitempty" cbor:"11,keyasint,omitempty"`
	// Triggers and Provision become Object.Triggers and Object.Unprovisioned of the resulting object.
	Triggers  map[string]Digest `json:"triggers,omitempty" cbor:"13,keyasint,omitempty"`
	Provision bool              `json:"provision,omitempty" cbor:"14,keyasint,omitempty"`
	// Reports says that it is a plan which only looks for drift.
	Reports bool   `json:"reports,omitempty" cbor:"15,keyasint,omitempty"`
	Actor   string `json:"actor,omitempty" cbor:"16,keyasint,omitempty"`
	// AskedBy is who asked for it, and so for whatever follows from its result.
	AskedBy Asker `json:"asked_by,omitzero" cbor:"17,keyasint,omitzero"`
	// Renews says that it only reads a value again, for a provider's configuration or for an operator. If it
	// fails, that counts as a failed check.
	Renews bool `json:"renews,omitempty" cbor:"18,keyasint,omitempty"`
	// Credit is zero unless a release asked for it.
	Credit Credit `json:"credit,omitzero" cbor:"19,keyasint,omitzero"`
	// Was is the resource's status before it, if it only tries again what failed, or reads again what needs an operator.
	Was Status `json:"was,omitempty" cbor:"20,keyasint,omitempty"`
}
