// Package schedule decides what runs when. It is a pure state machine: events and the time go in,
// and rows to save and tasks to send come out. It starts no goroutine and does no I/O.
//
// # Terms
//
//   - A node is one resource: its stored row, joined to what the release declares for it.
//   - A node's readers need it in today's release. Its users have an object that was deployed needing it.
//     Both are its dependents.
//   - A signal is a fact that a node tells its neighbours, such as "I am not deployed yet". It is all that
//     nodes know of each other. Package signal lists them.
//   - A hub is where the nodes that go by a name meet those that depend on it. Signals pass through hubs.
//   - A node's verdict is its status and its next step, such as a deploy or a destroy.
//
// # One round
//
// The caller notes events (SetRelease, Report, Drift, Request and so on), calls Step, commits
// what Take returns, and only then sends the tasks. Each call of Step is a round of four parts:
//
//  1. Reconcile (reconcile.go) has the evaluator work out what is declared for each node, given
//     the objects that exist.
//  2. Judge (judge.go) gives each node its verdict. That is a function of the node's row, its declaration,
//     its agent, and the signals that it hears. judge_declared.go and judge_undeclared.go choose the next
//     step, and judge_signals.go what to tell. Neighbours that hear something new are judged again.
//  3. Dispatch (queue.go) starts the next steps that have a free slot (start.go, pace.go), the longest
//     chains first (chain.go).
//  4. Record (progress.go) writes the verdicts into the rows, and sums them up for the release.
//
// A result changes only its own row (result.go, apply.go), and the rest follows in the next round.
// No signal feeds back into itself, so judging only what has changed ends where judging everything
// would. The rows are thus all the state that there is. The tests rebuild a scheduler from them
// after every round, and it must agree.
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
//  2. Early destroys, which go before any deploy around them, run from dependents to dependencies.
//  3. Deploys run from dependencies to dependents.
//  4. Late destroys, which go after those deploys, run once the dependents have moved. They are those of
//     deposed objects, and of objects with create_before_destroy.
//
// # A replacement, worked through
//
// A subnet refers to the id of a network, and a release changes an argument of the network that
// cannot be changed in place. The names in brackets are those of package signal, and
// testdata/replacement.txtar has stories like this one. Each choice of a next step is made in whenDue.
//
//  1. The network's inputs differ from its object's, so it is due and is sent a deploy. Since it has a
//     dependent, the task may not replace it (mayReplaceInOneAction). The agent changes nothing, and answers
//     MustReplace with the planned value, in which the id is unknown. That goes into the row (applyPlan).
//  2. References to the network now see the planned value (updateValue), so the subnet is due too. The
//     network tells it so [Replacing, ValuePlanned]. The subnet answers that its own fate is not yet
//     known [ReaderPlanPending], so the network waits (tellReplacement) while the subnet runs a plan task
//     (mustPlanNow).
//  3. That plan says that the subnet must be replaced as well. Only now is the whole extent known, and
//     nothing has been destroyed. If package policy holds either replacement [RefusesReplacement], or a
//     plan fails [Stuck], it all stops here.
//  4. Nothing depends on the subnet, so it is destroyed (destroyForReplacement). The network waits for that
//     [EarlyDestroyActive], and is destroyed next.
//  5. The network is due and has no object, so it is created (whenReady). Its real id reaches the subnet,
//     which is created once the network stops telling it to wait [NotDeployed].
//
// # The same with create_before_destroy
//
// Say the subnet has that setting. Loading gives it to the network too, whose old object must outlast the
// subnet's (spreadCreateBeforeDestroy in package config). The first three points are as above, and
// testdata/create_before_destroy.txtar has the stories.
//
//  1. The network is sent a deploy that names no prior object, so its agent creates one (describeDeclared
//     sets Run.Deposes). The result makes that the current object, and the old one deposed (rows.Depose).
//  2. The real id gives the subnet new inputs, so its earlier plan no longer counts. Its deploy answers
//     MustReplace once more, and the next one creates its new object in the same way.
//  3. A deposed object is destroyed once no dependent uses it (whenDeposed) [ReaderNotMoved, UserNotMoved,
//     DestroyPending]. So the subnet's old object goes first, and then the network's.
//
// # The rest
//
// Whether a step needs an approval is for package policy to say. That goes by who asks for the step,
// which asker.go tracks. Agents check what is deployed (drift.go), in sweeps that the scheduler times
// (sweep.go), since it must first renew any credentials that data sources give (provider.go). A plan
// is a scheduler that only looks (dryrun.go). A task gets its ephemeral values as it starts (reveal.go).
// Package exchange deals with other environments, outputs
// with the outputs, graph carries the signals, and rows has the operations on a single row.
package schedule
