// Package signal names the facts that the scheduler's nodes tell their neighbours.
//
// A resource has two kinds of neighbour. Its readers need it in today's release. Its users
// have an object that was deployed needing it, perhaps by an earlier release. Deploys are
// ordered by the first kind of edge and destroys by the second. Package graph carries each
// signal along one kind of edge, in one direction.
//
// The signals form five groups, each of which answers one question. Only the first matters
// to a release that replaces and removes nothing.
package signal

// Set holds any number of signals.
type Set uint32

const (
	// Group 1, from a resource to its readers: how far is it from deployed?

	// NotDeployed says that it is not deployed on today's inputs. Its readers wait.
	NotDeployed Set = 1 << iota
	// NeedsHelp says that it waits for something that Reeve cannot bring about, such as an agent's return.
	NeedsHelp
	// Blocking says that it is undefined, held or uncertain. Its readers show as blocked.
	Blocking
	// Failing says that it failed. Readers that have work to do show as skipped.
	Failing
	// FailedItself is Failing, but only direct readers hear it.
	FailedItself
	// FailedToChange says that it failed, and that its value is not yet the declared one.
	// Even readers that have nothing to do then show as skipped.
	FailedToChange
	// ChangeAhead says that its object will change, or may. Some data sources put off their read for that.
	ChangeAhead
	// OwnChangeAhead is ChangeAhead, but only direct readers hear it.
	OwnChangeAhead

	// Group 2, from a resource to its readers: what is known of its next value?

	// ValuePlanned says that references to it see a planned value, and not the object's.
	ValuePlanned
	// ValuePending says that a plan task or a running action is going to tell its next value.
	ValuePending
	// ValueUnknowable says that its next value cannot be told before it is deployed.
	ValueUnknowable
	// Stuck says that it is due and cannot be counted on to deploy, so its next value may never come.
	Stuck

	// Group 3, from a resource to its readers: how does its replacement stand?

	// Replacing says that its object is to be replaced, and is still there.
	Replacing
	// ReplacingOutsideUnit says that such an object lies outside the module instance whose max_parallel counts here.
	ReplacingOutsideUnit
	// ReplacementAwaitsPlans says that the replacement waits until all that it touches has been planned.
	ReplacementAwaitsPlans
	// ReplacementBlocked says that the replacement cannot go ahead, so nothing may be destroyed for it.
	ReplacementBlocked

	// Group 4, from a dependent to what it needs: what would a replacement there do to this dependent?

	// WantsPlans asks for the next values of all that it needs, since it takes part in a replacement.
	WantsPlans
	// RefusesReplacement says that its own object would be replaced too, and must not be.
	RefusesReplacement
	// ReaderPlanPending says that a plan task is about to tell whether its object survives.
	ReaderPlanPending
	// ReaderPlanImpossible says that this cannot be told now.
	ReaderPlanImpossible
	// ReaderNotMoved says that it is not yet deployed on the new values, so the old objects must stay.
	ReaderNotMoved
	// These three say the same along a user's edge. Only direct neighbours hear them.
	UserPlanPending
	UserPlanImpossible
	UserNotMoved

	// Group 5: in what order do the destroys go?

	// ToBeDestroyed tells its users that its object goes before its neighbours change.
	ToBeDestroyed
	// DestroyImminent adds that only a free slot or a plan task holds that up.
	DestroyImminent
	// EarlyDestroyActive goes from a user to the resources that it uses. The user's object must be destroyed
	// before they change, and that is under way.
	EarlyDestroyActive
	// EarlyDestroyStalled says that it goes first, but waits for help. Only destroys wait for it then.
	EarlyDestroyStalled
	// LateDestroy says that it goes after what it needs has changed, but before that is removed.
	LateDestroy
	// PathUnknown goes from a new host resource to the removed ones of its type. The new one
	// may turn out to own the same path as a removed one, so that one's destroy waits.
	PathUnknown

	// Count is the number of signals.
	Count = iota
)

// These say along which edge, and in which direction, each signal travels.
const (
	ToReaders = WantsPlans - 1 // groups 1 to 3
	ToNeeded  = WantsPlans | RefusesReplacement | ReaderPlanPending | ReaderPlanImpossible | ReaderNotMoved
	ToUsers   = ToBeDestroyed | DestroyImminent
	ToUsed    = UserPlanPending | UserPlanImpossible | UserNotMoved | DestroyPending
)

const (
	// Transitive holds the signals that a declared resource hands on, so that they are heard at any depth.
	Transitive = ToReaders&^(OwnChangeAhead|FailedItself) | ToNeeded
	// DestroyPending says that an object which depends on the hearer has yet to be destroyed. Every node hands these on.
	DestroyPending = EarlyDestroyActive | EarlyDestroyStalled | LateDestroy
	// ValueUnsure says that what references see of a resource may not be what a deploy would give them.
	ValueUnsure = ValuePending | ValueUnknowable | Stuck
)

// Has reports whether the set holds any of the given signals.
func (s Set) Has(anyOf Set) bool { return s&anyOf != 0 }

// AddIf adds signals if the condition holds. It never takes one away.
func (s *Set) AddIf(signals Set, condition bool) {
	if condition {
		*s |= signals
	}
}
