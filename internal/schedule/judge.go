package schedule

import (
	"cmp"
	"fmt"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// verdict is where a node stands and what it does next.
type verdict struct {
	status model.Status
	reason string
	next   step
	// intent is what would be done with it, if it is held or drifted.
	intent model.Intent
	// retryAt is when it must be judged again because a wait ends.
	retryAt time.Time
	// active says that it is being worked on, or will be unaided and without a backoff.
	// A release is deploying while any node is active.
	active bool
	// waitsForActive says that it only waits for nodes that are active.
	waitsForActive bool
	// finished says that nothing which the release set going can make it due any more.
	finished bool
	// holdsSlot says that it counts against each max_parallel around it.
	holdsSlot bool
	// needsDestroyLimit says that it is held only until destroy_limit is found to allow it.
	needsDestroyLimit bool
	// watched says that its agent checks it for drift.
	watched bool
	// needsSchema says that its agent must be asked for the schema of its provider.
	needsSchema bool
}

// step is something that could start now.
type step struct {
	agent   string
	cause   model.Cause
	deposed model.ActionID // the key of the deposed object to destroy
	kind    stepKind
	limited bool // it needs a slot of max_parallel
	ordered bool // it is the read that the row's ReadOrder asks for
}

// stepKind says what a step does. Among steps with one cause, the lower kinds get their turn first.
type stepKind uint8

const (
	noStep stepKind = iota

	// The scheduler takes these by itself.
	forgetStep // drop the row, since there is nothing to destroy
	deferStep  // make a data source's value unknown
	pinStep    // give a data source the value that the release's plan read

	// These are actions of an agent.
	refreshStep   // read a data source or a provider's input again, although nothing that it needs has changed
	importStep    // look for an existing object
	planStep      // find out what a deploy would do
	destroyStep   // destroy the current object, or a deposed one
	deployStep    // create or update the object, or read the data source
	provisionStep // run the create-time provisioners
	repairStep    // undo drift
	reportStep    // look for drift, and change nothing
)

// judgement works out one node's verdict. It changes nothing else.
type judgement struct {
	s   *Scheduler
	n   *node
	row *model.Resource
	in  signal.Set // what the node hears
	out signal.Set // what it tells
	verdict
}

// judge returns a node's verdict, and the signals that it tells its neighbours.
func (s *Scheduler) judge(n *node) (verdict, signal.Set) {
	j := &judgement{s: s, n: n, row: &n.row, in: n.Hear(graph.Member) | n.Hear(graph.Reader) | n.Hear(graph.User)}
	j.out = j.in & signal.DestroyPending
	switch {
	case s.isLeftOut(n):
		j.leftOut()
	case s.isDormant(n):
		j.show(model.Pending, "it was imported or moved, and nothing is done with it before the next release")
		j.out |= signal.LateDestroy
		j.out.AddIf(signal.NotDeployed|signal.Stuck|signal.NeedsHelp, n.want != nil)
	case n.want == nil:
		j.undeclared()
	default:
		j.declared()
	}
	j.readAgain()
	j.running()
	return j.verdict, j.out
}

func (j *judgement) show(status model.Status, reason string) { j.status, j.reason = status, reason }

// showDependency shows what a node's dependencies make of it.
func (j *judgement) showDependency() {
	show := func(status model.Status, format string, heard signal.Set) {
		j.show(status, fmt.Sprintf(format, j.n.FirstNeed(heard)))
	}
	switch {
	case j.in.Has(signal.Blocking):
		show(model.Blocked, "it needs %s, which is undefined, held, uncertain or blocked", signal.Blocking)
	case j.in.Has(signal.FailedItself):
		show(model.Skipped, "it needs %s, which failed", signal.FailedItself)
	case j.in.Has(signal.Failing):
		show(model.Skipped, "it needs %s, which waits for a resource that failed", signal.Failing)
	default:
		show(model.Pending, "it waits for %s", signal.NotDeployed)
		j.waitsForActive = !j.in.Has(signal.NeedsHelp)
	}
}

func (j *judgement) showFailure(failure *model.Failure, prefix string) {
	j.show(model.Failed, prefix+failure.Message)
	if failure.Unavailable {
		j.status = model.Unavailable
	}
}

func (j *judgement) showUnknownCreate() {
	if j.row.Type == model.CommandType { // which cannot be imported
		j.show(model.Uncertain, "its command was cut off, so it may or may not have done its work; look, then run "+
			"`reeve resource resolve --retry`, or release it with a creates or unless guard that says it is done")
		return
	}
	j.show(model.Uncertain, "a create was cut off, so the object may or may not exist; look, then run "+
		"`reeve resource resolve` with --import ID if it does, or --retry if not")
}

// deservesNewTry reports whether something has happened since a failure that is worth a new try at
// once: a release, an operator's order, or another configuration of the provider.
func (j *judgement) deservesNewTry(failure *model.Failure, provider model.ProviderName) bool {
	return failure.Release < j.s.release.Number || j.row.Order != nil || failure.Provider != j.s.providers[provider].digest
}

// choose makes a step the next one, unless its agent, a pause or a backoff is in the way.
// failure is that of the last try at the step, or nil.
func (j *judgement) choose(next step, provider model.ProviderName, failure *model.Failure) {
	next.cause = cmp.Or(next.cause, policy.CauseOf(j.row.AskedBy))
	retry := failure != nil && !j.deservesNewTry(failure, provider)
	if j.row.Order != nil {
		next.cause = model.CauseOperator
	} else if retry {
		next.cause = model.CauseRetry
	}
	reach, why := j.s.reachOf(j.n, next.agent)
	if reach == reachable && j.needsNewerAgent(next) {
		reach, why = away, "agent "+next.agent+" must be upgraded first: its version might make a durable object again, or change one, with no approval"
	}
	if failure == nil && j.status == "" {
		j.show(model.Pending, cmp.Or(why, "it waits for its turn"))
	}
	onlyLooks := next.kind == importStep || next.kind == planStep || j.n.want != nil && j.n.want.Data
	switch {
	case j.row.Running != nil || reach == away:
	case j.s.dryRun != nil && !onlyLooks, j.s.isUnrevealed(j.n):
	case retry && failure.Cancelled: // time alone does not undo an operator's cancel
	case retry && failure.RetryAt.After(j.s.now):
		j.retryAt = failure.RetryAt
	case reach == expected:
		j.active = !retry
	default:
		// A node that waits for a slot of max_parallel is not active: the slots may all
		// be held by failures.
		j.next, j.active, j.waitsForActive = next, !retry && !next.limited, !retry
	}
}

// needsNewerAgent reports whether a step's task forbids something that its agent would not know to leave undone.
func (j *judgement) needsNewerAgent(next step) bool {
	deploys := next.kind == deployStep || next.kind == repairStep
	if !deploys || j.s.dryRun != nil || j.s.agent(next.agent).presence.Hello.Capabilities.Has(model.CanWithhold) {
		return false
	}
	noCreate, noUpdate := j.s.forbiddenChanges(j.n, next.kind == repairStep)
	return noCreate || noUpdate
}

var doing = map[model.Kind]string{
	model.KindDeploy: "deploying", model.KindRepair: "repairing", model.KindDestroy: "destroying",
	model.KindRead: "reading", model.KindPlan: "planning", model.KindImport: "importing", model.KindProvision: "provisioning",
}

// running lets an open action overrule the status and the next step.
func (j *judgement) running() {
	run := j.row.Running
	if run == nil {
		return
	}
	j.next, j.retryAt = step{}, time.Time{}
	reach, why := j.s.presenceOf(run.Agent)
	isMereRetry := run.Cause == model.CauseRetry && j.row.Order == nil && run.Task.Release >= j.s.release.Number
	j.active = reach != away && !isMereRetry
	switch {
	case reach != away:
		j.show(model.Deploying, "agent "+run.Agent+" is "+doing[run.Task.Kind]+" it")
	case rows.MayCreate(run) && run.Task.Prior == nil && !run.Repeatable:
		j.show(model.Uncertain, why+", and was creating it; its journal will tell the outcome when it returns")
		j.out.AddIf(signal.Blocking, j.n.want != nil)
	default:
		j.show(model.Pending, why+", and was working on it")
	}
}

// lostAgent reports whether the node has a running action whose agent is away.
func (j *judgement) lostAgent() bool {
	if j.row.Running == nil {
		return false
	}
	reach, _ := j.s.presenceOf(j.row.Running.Agent)
	return reach == away
}
