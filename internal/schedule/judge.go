package schedule

import (
	"cmp"
	"fmt"
	"time"

	"github.com/reeve/reeve/internal/model"
)

// verdict is where a node stands and what it does next.
type verdict struct {
	status model.Status
	reason string
	next   step
	// intent is what would be done with it, if it is held or drifted.
	intent model.Intent
	// retryAt is when a backoff ends.
	retryAt time.Time
	// active says that it is being worked on, or will be unaided and without a backoff.
	active bool
	// expectant says that it only waits for work that is active.
	expectant bool
	// holdsSlot says that it counts against each max_parallel around it.
	holdsSlot bool
	// final says that nothing which the release set going can make it due any more.
	final bool
	// budgeted says that it is held only because destroy_limit must allow it.
	budgeted bool
	watched  bool // its agent checks it for drift
	asks     bool // its agent for the schema of its provider
}

// step is an action that could start now.
type step struct {
	agent   string
	cause   model.Cause
	deposed model.ActionID // the key of the deposed object to destroy
	kind    stepKind
	limited bool // it needs a slot of max_parallel
}

type stepKind uint8

const (
	noStep      stepKind = iota
	forgetStep           // drop the row; there is nothing to destroy
	deferStep            // make a data source's value unknown
	pinStep              // give a data source the value that the release's plan read
	refreshStep          // read a data source or a feeder again, although nothing that it needs has changed
	importStep
	probeStep
	destroyStep
	deployStep
	provisionStep
	repairStep
	reportStep // look for drift, and change nothing
)

// judgement works out one node's verdict. It changes nothing.
type judgement struct {
	s   *Scheduler
	n   *node
	row *model.Resource
	in  signals // what it hears
	out signals // what it tells
	verdict
}

func (s *Scheduler) judge(n *node) (verdict, signals) {
	j := &judgement{s: s, n: n, row: &n.row, in: n.hear(member) | n.hear(reader) | n.hear(user)}
	j.out = j.in & passThroughObjects
	switch {
	case s.isDormant(n):
		j.show(model.Pending, "it was imported, and nothing is done with it before the next release")
		j.out |= late
		j.out.set(unsettled|stuck|parked, n.want != nil)
	case n.want == nil:
		j.undeclared()
	default:
		j.declared()
	}
	j.running()
	return j.verdict, j.out
}

func (j *judgement) show(status model.Status, reason string) { j.status, j.reason = status, reason }

func (j *judgement) showf(status model.Status, format string, name model.Address) {
	j.show(status, fmt.Sprintf(format, name))
}

// showDependency shows what a node's dependencies make of it.
func (j *judgement) showDependency() {
	switch {
	case j.in.has(blocking):
		j.showf(model.Blocked, "it needs %s, which is undefined, held, uncertain or blocked", j.n.source(reader, blocking).key.address)
	case j.in.has(failedItself):
		j.showf(model.Skipped, "it needs %s, which failed", j.n.source(reader, failedItself).key.address)
	case j.in.has(failing):
		j.showf(model.Skipped, "it needs %s, which waits for a resource that failed", j.n.source(reader, failing).key.address)
	default:
		j.showf(model.Pending, "it waits for %s", j.n.source(reader, unsettled).key.address)
		j.expectant = !j.in.has(parked)
	}
}

func (j *judgement) showFailure(failure *model.Failure, prefix string) {
	j.show(model.Failed, prefix+failure.Message)
	if failure.Unavailable {
		j.status = model.Unavailable
	}
}

// fresh reports whether something has happened since a failure that is worth a new try at once.
func (j *judgement) fresh(failure *model.Failure, provider model.ProviderName) bool {
	return failure.Release < j.s.release.Number || j.row.Order != nil || failure.Provider != j.s.providers[provider].digest
}

// propose makes a step the next one, if its agent, the pauses and the backoff of
// the failure before it, if any, allow.
func (j *judgement) propose(next step, provider model.ProviderName, failure *model.Failure) {
	next.cause = cmp.Or(next.cause, causeOf(j.row.AskedBy))
	retry := failure != nil && !j.fresh(failure, provider)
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
	switch {
	case j.row.Running != nil || reach == away:
	case j.s.dryRun != nil && next.kind != importStep && next.kind != probeStep && (j.n.want == nil || !j.n.want.Data):
	case retry && failure.Cancelled:
	case retry && failure.RetryAt.After(j.s.now):
		j.retryAt = failure.RetryAt
	case reach == expected:
		j.active = !retry
	default:
		// A node that waits for a slot of max_parallel is not active: the slots may all
		// be held by failures.
		j.next, j.active, j.expectant = next, !retry && !next.limited, !retry
	}
}

// needsNewerAgent reports whether a step has limits that its agent would not know to obey.
func (j *judgement) needsNewerAgent(next step) bool {
	deploys := next.kind == deployStep || next.kind == repairStep
	if !deploys || j.s.dryRun != nil || j.s.agent(next.agent).presence.Hello.Capabilities.Has(model.CanWithhold) {
		return false
	}
	noCreate, noUpdate := j.s.limitsOf(j.n, next.kind == repairStep)
	return noCreate || noUpdate
}

var doing = map[model.Kind]string{
	model.KindDeploy: "deploying", model.KindRepair: "repairing", model.KindDestroy: "destroying",
	model.KindRead: "reading", model.KindPlan: "planning", model.KindImport: "importing", model.KindProvision: "provisioning",
}

// running lets an open action have the last word.
func (j *judgement) running() {
	run := j.row.Running
	if run == nil {
		return
	}
	j.next, j.retryAt = step{}, time.Time{}
	reach, why := j.s.presenceOf(run.Agent)
	j.active = reach != away && (run.Cause != model.CauseRetry || j.row.Order != nil || run.Task.Release < j.s.release.Number)
	switch {
	case reach != away:
		j.show(model.Deploying, "agent "+run.Agent+" is "+doing[run.Task.Kind]+" it")
	case mayCreate(run) && run.Task.Prior == nil && !run.Repeatable:
		j.show(model.Uncertain, why+", and was creating it; its journal will tell the outcome when it returns")
		j.out.set(blocking, j.n.want != nil)
	default:
		j.show(model.Pending, why+", and was working on it")
	}
}

// mayCreate reports whether an action could leave an object that no state knows of.
// Any deploy can, unless it is forbidden to: it creates when its read finds nothing.
func mayCreate(run *model.Run) bool {
	return (run.Task.Kind == model.KindDeploy || run.Task.Kind == model.KindRepair) && !run.Task.NoCreate
}

// lost reports whether the running action's agent is gone.
func (j *judgement) lost() bool {
	if j.row.Running == nil {
		return false
	}
	reach, _ := j.s.presenceOf(j.row.Running.Agent)
	return reach == away
}

func (j *judgement) showDoubt() {
	if j.row.Type == model.CommandType { // which cannot be imported
		j.show(model.Uncertain, "its command was cut off, so it may or may not have done its work; look, then run "+
			"`reeve resource resolve --retry`, or release it with a creates or unless guard that says it is done")
		return
	}
	j.show(model.Uncertain, "a create was cut off, so the object may or may not exist; look, then run "+
		"`reeve resource resolve` with --import ID if it does, or --retry if not")
}

// isProbe reports whether actions of a kind only look at a resource that a later one will change.
func isProbe(kind model.Kind) bool { return kind == model.KindPlan || kind == model.KindImport }
