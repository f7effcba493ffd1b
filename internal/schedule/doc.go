// Package schedule decides what runs when. It is a pure state machine: events and the time go in,
// and rows to save and tasks to send come out. It starts no goroutine and does no I/O.
//
// # One step
//
// The caller notes events (SetRelease, Report, Drift, Request and so on), calls Step, commits
// what Take returns, and only then sends the tasks. A step has four parts:
//
//  1. Reconcile (reconcile.go) has the evaluator work out what is declared for each resource, given
//     the objects that exist. Each resource is a node, which joins that to its stored row.
//  2. Judge (judge.go) gives each node a verdict, which is its status and its next step. The verdict is
//     a function of the node's row, its declaration, its agent, and the signals of its neighbours.
//     Judging a node may change its own signals, and the neighbours that hear that are judged again.
//  3. Dispatch (queue.go) starts the next steps that have a free slot (start.go).
//  4. Record (progress.go) writes the verdicts into the rows, and sums them up for the release.
//
// A result changes only its own row (result.go, apply.go), and the rest follows in the next step.
// No signal feeds back into itself, so judging only what has changed ends where judging everything
// would. The rows are thus all the state that there is. The tests rebuild a scheduler from them
// after every step, and it must agree.
//
// # The states of a resource
//
//	               a release, an event, a retry or a repair makes it due
//	    ┌───────────────────────────────────────────────────────────────────┐
//	    ▼                                                                   │
//	pending ──── its turn ───▶ deploying ──── success ───▶ deployed ◀──▶ drifted, unverified
//	 ▲   │                      │      │                                (by what checks find)
//	 │   │ it cannot start      │      │ a create is cut off
//	 │   ▼                      ▼      ▼
//	 │  held, undefined,     failed,  uncertain
//	 │  blocked, skipped   unavailable │
//	 │   │                      │      │
//	 └───┴──────────────────────┴──────┘
//	   an approval or a value comes, the backoff ends, or an operator resolves it
//
// A resource that leaves the configuration goes the same way with a destroy, and its row is then
// dropped. If a removed block keeps its object, it is orphaned instead.
//
// # The order of work
//
// Work comes in four layers, and waits only on its own layer or an earlier one. That rules out deadlock.
//
//  1. Plan tasks find out what a replacement or a removal does to its neighbours. They change nothing.
//  2. Early destroys run from dependents to dependencies.
//  3. Deploys run from dependencies to dependents.
//  4. Late destroys, of deposed and create_before_destroy objects, run once their dependents have moved.
//
// # A replacement, worked through
//
// A subnet refers to the id of a network, and a release changes an argument of the network that
// cannot be changed in place. The names in brackets are those of package signal, and
// testdata/replacement.txtar has stories like this one.
//
//  1. The network's inputs differ from its object's, so it is due and is sent a deploy. Since it has a
//     dependent, the task may not replace it. The agent changes nothing, and answers MustReplace with
//     the planned value, in which the id is unknown. That goes into the row (applyPlan).
//  2. References to the network now see the planned value (updateValue), so the subnet is due too. The
//     network tells it so [Replacing, ValuePlanned]. The subnet answers that its own fate is not yet
//     known [ReaderPlanPending], so the network waits (tellReplacement) while the subnet runs a plan task.
//  3. That plan says that the subnet must be replaced as well. Only now is the whole extent known, and
//     nothing has been destroyed. If package policy holds either replacement [RefusesReplacement], or a
//     plan fails [Stuck], it all stops here.
//  4. Nothing depends on the subnet, so it is destroyed. The network waits for that
//     [EarlyDestroyActive], and is destroyed next.
//  5. The network is due and has no object, so it is created. Its real id reaches the subnet, which is
//     created once the network stops telling it to wait [NotDeployed].
//
// With create_before_destroy, there is no step 4. The create sets the old object aside as deposed,
// and that is destroyed once no dependent uses it any more [ReaderNotMoved, UserNotMoved].
//
// # The rest
//
// Whether a step needs an approval is for package policy to say. That goes by who asks for the step,
// which asker.go tracks. Agents check what is deployed (drift.go), in sweeps that the scheduler times
// (sweep.go), since it must first renew any credentials that data sources give (provider.go). A plan
// is a scheduler that only looks (dryrun.go). Package exchange deals with other environments, outputs
// with the outputs, graph carries the signals, and rows has the operations on a single row.
package schedule
