package testprovider

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

type (
	// Object is one thing that the provider has made and not deleted.
	Object = record.Object
	// Call is noted as the provider begins it, whether or not it succeeds.
	Call = record.Call
	// Op is a kind of call.
	Op = record.Op
	// Fault is a way to misbehave. It holds until it is cleared.
	Fault = record.Fault
)

// The kinds of call.
const (
	Configure  = record.Configure // its Name is empty
	Upgrade    = record.Upgrade   // from schema version 0
	Import     = record.Import
	Read       = record.Read
	Plan       = record.Plan
	Create     = record.Create
	Update     = record.Update
	Delete     = record.Delete
	ReadData   = record.ReadData
	IssueToken = record.IssueToken // a read of a test_token; its Name is empty
	Open       = record.Open       // of an ephemeral test_lease, like the next two
	Renew      = record.Renew
	Close      = record.Close
	Hang       = record.Hang // not a call: one has reached HangBefore or HangAfter
)

// The faults. A change is a create, an update or a delete.
const (
	Fail          = record.Fail          // a change fails, having done nothing
	FailPartly    = record.FailPartly    // a create or update is done, and fails with its state
	FailPlans     = record.FailPlans     // planning a create or update fails
	FailReads     = record.FailReads     // reads fail, also of the data source, and so does opening a test_lease
	HangBefore    = record.HangBefore    // a change waits before it is done; a stop fails it
	HangAfter     = record.HangAfter     // a change waits after it is done; a stop fails it, with its state
	IgnoreStop    = record.IgnoreStop    // a hang goes on when the provider is told to stop
	Panic         = record.Panic         // a change panics before it is done, quoting the secret
	PanicAfter    = record.PanicAfter    // a change panics after it is done
	Hide          = record.Hide          // reads say that the object is gone
	Normalize     = record.Normalize     // value is stored in lower case, which only a read reveals
	EchoSecret    = record.EchoSecret    // a change warns and fails, quoting the secret, password and token
	BreakPlan     = record.BreakPlan     // a plan departs from the configuration
	BreakResult   = record.BreakResult   // a result departs from the plan
	Slow          = record.Slow          // a change takes up to 100 ms before it is done, and as long after
	FixedPassword = record.FixedPassword // another password than the object has forces a replacement
	Deny          = record.Deny          // reads, imports and changes fail with "403"
	DenyAsGone    = record.DenyAsGone    // the same, but a read says that the object is gone
	HangConfigure = record.HangConfigure // for All: Configure waits, and notes a Hang of All
	FailConfigure = record.FailConfigure // for All: Configure fails
	RunProgram    = record.RunProgram    // a read of the data source first runs the script "program" in the ledger's folder
)

// All is a name for Inject and Clear that stands for every object.
const All = record.All

const awaitLimit = time.Minute

// Ledger is a test's view of what the provider did. Its methods fail the test on an error.
type Ledger struct {
	// Dir is the value for the provider's ledger argument.
	Dir string
	t   testing.TB
}

// NewLedger returns an empty ledger that lasts as long as the test.
func NewLedger(t testing.TB) *Ledger { return &Ledger{Dir: t.TempDir(), t: t} }

// OpenLedger returns the ledger in an existing folder.
func OpenLedger(t testing.TB, dir string) *Ledger { return &Ledger{Dir: dir, t: t} }

func (l *Ledger) folder() record.Folder { return record.Folder(l.Dir) }

func (l *Ledger) check(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatalf("the test provider's ledger: %v", err)
	}
}

// Objects returns all that exist, by name.
func (l *Ledger) Objects() []Object {
	l.t.Helper()
	objects, err := l.folder().Objects()
	l.check(err)
	slices.SortStableFunc(objects, func(a, b Object) int { return cmp.Compare(a.Name, b.Name) })
	return objects
}

// Named returns the objects of one name.
func (l *Ledger) Named(name string) []Object {
	l.t.Helper()
	return slices.DeleteFunc(l.Objects(), func(object Object) bool { return object.Name != name })
}

// Put writes an object behind the provider's back, as drift would.
func (l *Ledger) Put(object Object) {
	l.t.Helper()
	l.check(l.folder().Put(object))
}

// Remove deletes an object behind the provider's back.
func (l *Ledger) Remove(object Object) {
	l.t.Helper()
	l.check(l.folder().Remove(object.ID))
}

// Calls returns the calls of the given kinds, or all, in order.
func (l *Ledger) Calls(ops ...Op) []Call {
	l.t.Helper()
	calls, err := l.folder().Calls()
	l.check(err)
	return slices.DeleteFunc(calls, func(call Call) bool { return len(ops) > 0 && !slices.Contains(ops, call.Op) })
}

// Changes returns the creates, updates and deletes in order, each as in "create a".
func (l *Ledger) Changes() []string {
	l.t.Helper()
	var changes []string
	for _, call := range l.Calls(Create, Update, Delete) {
		changes = append(changes, string(call.Op)+" "+call.Name)
	}
	return changes
}

// Count returns the number of calls of one kind for one name.
func (l *Ledger) Count(op Op, name string) int {
	l.t.Helper()
	return len(slices.DeleteFunc(l.Calls(op), func(call Call) bool { return call.Name != name }))
}

// Await waits until Count is at least n.
func (l *Ledger) Await(op Op, name string, n int) {
	l.t.Helper()
	for start := time.Now(); l.Count(op, name) < n; time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > awaitLimit {
			l.t.Fatalf("the test provider saw %d of %d calls %q for %q; its changes: %q", l.Count(op, name), n, op, name, l.Changes())
		}
	}
}

// ExpireTokens voids the token that each process made when it was configured, and every one
// that a test_token has given. Calls with those fail with "401" from now on.
func (l *Ledger) ExpireTokens() {
	l.t.Helper()
	l.check(l.folder().ExpireTokens())
}

// Inject turns faults on for the objects of one name.
func (l *Ledger) Inject(name string, faults ...Fault) {
	l.t.Helper()
	for _, fault := range faults {
		l.check(l.folder().Switch(name, fault, true))
	}
}

// Clear turns faults off. A call that hangs on one of them goes on.
func (l *Ledger) Clear(name string, faults ...Fault) {
	l.t.Helper()
	for _, fault := range faults {
		l.check(l.folder().Switch(name, fault, false))
	}
}
