package schedule

import (
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// rival says so if another declared resource has the thing that this one wants.
func (j *judgement) rival() string {
	for _, thing := range j.n.hubs.of(claimant) {
		if slices.Contains(j.n.hubs.of(owner), thing) {
			continue
		}
		for _, other := range thing.at(owner).sorted() {
			if slices.Contains(other.hubs.of(claimant), thing) {
				return config.SharedOwner(j.n.want, other.row.Address)
			}
		}
	}
	return ""
}

func (j *judgement) declared() {
	t := j.standing()
	j.out |= j.in & passThroughDeclared
	if unit, ok := j.n.moduleUnit(); ok {
		j.out.set(replacingAbove, slices.ContainsFunc(j.n.hubs.of(reader), func(h *hub) bool {
			return h.signals.has(replacing) && !unit.Contains(h.key.address)
		}))
	}
	j.tellStanding(t)
	hold := j.holdOf(t)

	switch {
	case t.uncertain:
		j.showDoubt()
	case t.undefined:
		j.showLack(t.want.Lack)
	case hold != "":
		j.show(model.Held, hold)
	case t.fault != "":
		j.show(model.Failed, t.fault)
	case t.due:
		j.whenDue(t)
	case j.in.has(blocking | failingToChange):
		j.showDependency()
	case len(j.row.Deposed) > 0:
		j.whenDeposed(t)
	default:
		j.whenAtRest(t)
	}
	// A hold that only a read brought about can end with another.
	watchable := !t.due || t.missing || hold != "" && t.replace && j.row.PlannedValue.Drifted
	j.watched = watchable && t.want.Known && j.row.Current != nil && j.row.Running == nil && !j.in.has(foreseen)
	if !t.due {
		j.retryAt = later(j.retryAt, t.restsUntil)
	}
	j.out.set(seeking, len(j.n.hubs.of(seeker)) > 0 && !j.out.has(stuck|parked|failing))
	j.final = !t.due && t.clear && len(j.row.Deposed) == 0 && !j.n.awaitsEvent()
	j.out.set(late, len(j.row.Deposed) > 0)
	j.holdsSlot = j.holdsSlotOf(t)
}

// whenAtRest shows what is known of a node that has no work to do.
func (j *judgement) whenAtRest(t standing) {
	row := j.row
	switch {
	case row.FailedChecks != nil && row.FailedChecks.Count >= unverifiedAfter:
		j.show(model.Unverified, row.FailedChecks.Message)
	case t.renews && !j.s.reportsDrift(t.want):
		j.show(model.Held, heldRenewal)
	case row.FailedRepairs != nil && row.FailedRepairs.Count >= maxUncured:
		j.show(model.Drifted, "repairs do not cure the difference in "+strings.Join(row.FailedRepairs.Attributes, ", ")+
			", so it is repaired less and less often; declare the value that the provider keeps, or ignore its changes")
	case row.Drift != "" && !t.restsUntil.IsZero():
		j.show(model.Drifted, j.whyContested(t.restsUntil))
	case row.Drift != "":
		j.show(model.Drifted, row.Drift)
	case row.Attempt != nil:
		j.show(model.Deployed, row.Attempt.Warning)
	default:
		j.show(model.Deployed, "")
	}
	if !t.want.Data && (j.status == model.Held || j.status == model.Drifted) {
		j.intent = intentOf(row.Finding)
	}
}

func (j *judgement) showLack(lack config.Lack) {
	switch lack.Kind {
	case config.Expected:
		j.show(model.Pending, lack.Reason)
		j.active = !j.s.controls.Halted
	case config.Missing:
		j.show(model.Undefined, lack.Reason)
	case config.Looping:
		j.show(model.Held, lack.Reason)
	default:
		j.show(model.Undefined, "one of its inputs is unknown, and no deploy in this environment will supply it")
	}
}

// tellStanding tells the neighbours how far the node is from deployed.
func (j *judgement) tellStanding(t standing) {
	w, run := t.want, j.row.Running
	failure := t.failure != nil && !t.failure.Unavailable && (run == nil || run.Cause == model.CauseRetry)
	lacking := t.failure != nil && t.failure.Unavailable || w.Unplanned && j.lacks() != ""
	helpless := t.uncertain || t.missing || t.undefined || lacking || j.lost() || t.due && run == nil && t.reach == away

	j.out.set(unsettled, t.due || t.fault != "")
	j.out.set(foreseen, t.planned)
	j.out.set(changing|changingAbove, t.due && !w.Data && (!t.planned || j.row.PlannedValue.Changes))
	j.out.set(failing|failedItself, failure || t.fault != "")
	j.out.set(failingToChange, failure && t.changed || t.fault != "")
	j.out.set(blocking, t.uncertain || t.undefined && w.Lack.Kind != config.Expected)
	j.out.set(parked, helpless)
	// A failure that only a replacement above it can cure must not hold that replacement up.
	failedAlone := t.failure != nil && !t.replace && (t.clear || t.readsEarly || isProbe(j.row.Attempt.Kind))
	j.out.set(stuck, helpless || t.fault != "" || failedAlone)

	applying := run != nil && (run.Task.Kind == model.KindDeploy || run.Task.Kind == model.KindRepair || run.Task.Kind == model.KindProvision)
	if open := t.due && !t.planned; open && !t.clear && !j.canProbe(t) && !t.defers && !t.pinned && !t.readsEarly {
		// Below mere updates a data source keeps its last value: to take that for unknown
		// would replace its dependents for nothing.
		j.out.set(vague, !w.Data)
	} else {
		j.out.set(unplanned, open)
	}
	j.out.set(unplanned, applying)
	// Once the replacement above it is over or given up, nothing more is destroyed for
	// want of its value.
	j.out.set(barred, w.Data && t.planned && !j.in.has(replacing))

	if exists := j.row.Current != nil && !w.Data || applying || j.n.mayHaveUntracked(); exists {
		j.out.set(wantsPlans, t.replace || j.in.has(replacing|leaving))
		if j.out.has(unplanned) {
			j.out.set(unprobeable|userUnprobeable, j.out.has(stuck))
			j.out.set(userUnprobed, !j.out.has(stuck))
			// Only a replacement listens for this. Otherwise each action would send it up a whole chain.
			j.out.set(unprobed, !j.out.has(stuck) && j.in.has(replacing))
		}
		j.out.set(userUnmoved, j.out.has(unsettled))
	}
	// What will be held in its turn is planned now, so that one approval can cover it too.
	j.out.set(wantsPlans, j.s.dryRun != nil || t.due && j.in.has(foreseen) && !j.s.allows(j.n, model.IntentUpdate))
	j.out.set(unmoved, j.out.has(unsettled))
}

// canProbe reports whether there is enough to plan with, once the dependencies are planned.
func (j *judgement) canProbe(t standing) bool {
	w := t.want
	if w.Data || j.in.has(vague) || w.Address.IsGroup() {
		return false
	}
	_, configured := j.s.providers[w.Provider.Name]
	return j.in.has(unplanned) || w.Err != "" || w.Agent != "" && (configured || w.Unplanned) && (!t.imports || !w.Imports || w.ImportID != "")
}

func (j *judgement) lacks() string {
	if w := j.n.want; w.Agent != "" {
		return j.s.agent(w.Agent).asked[w.Provider.Source]
	}
	return ""
}

// whenDue finds the next step of a node that has work to do, or what it waits for.
func (j *judgement) whenDue(t standing) {
	w := t.want
	if t.failure != nil && (t.clear || t.readsEarly || t.replace || isProbe(j.row.Attempt.Kind)) {
		j.showFailure(t.failure, "")
	} else if !t.clear && !t.readsEarly {
		j.showDependency()
	}
	wait := func(reason string) {
		if j.status == "" {
			j.show(model.Pending, reason)
			j.expectant = !j.out.has(barred)
		}
	}
	probing := j.out.has(wantsPlans) && !t.planned && !w.Data && j.canProbe(t) && !j.in.has(unplanned|stuck) &&
		(t.failure == nil || !t.clear)
	switch {
	case w.Unplanned:
		j.whenUnplanned(t)
	case t.pinned:
		j.show(model.Pending, "")
		j.next.kind = pinStep
	case t.readsEarly:
		j.propose(j.deployStep(t), w.Provider.Name, t.failure)
	case t.defers:
		if !j.in.has(unplanned) {
			j.next.kind = deferStep
		}
	case probing && w.Inputs != "" || t.clear && (t.imports || j.row.UnknownCreate != nil && j.row.UnknownCreate.IfGone):
		next, failure := step{kind: probeStep, agent: w.Agent}, t.failure
		if t.imports {
			next.kind = importStep
		}
		if failure != nil && !isProbe(j.row.Attempt.Kind) {
			failure = nil
		}
		j.propose(next, w.Provider.Name, failure)
	case t.replace && j.out.has(barred):
		wait("it must be replaced, which waits until all that it touches can be planned and deployed")
	case t.replace && j.out.has(clearing):
		wait("it must be replaced, which waits for the plans of its dependents")
	case t.replace && !w.CreateBeforeDestroy && j.in.has(earlyMoving|earlyStalled):
		wait("it must be replaced, which waits for its dependents to be destroyed")
	case t.replace && !w.CreateBeforeDestroy:
		current := j.row.Current
		j.propose(step{kind: destroyStep, agent: current.Agent, limited: j.rolls(t)}, current.Provider, t.failure)
	case !t.clear:
	case !w.Data && (j.in.has(earlyMoving|leavingNow) || j.n.awaitsEvent()):
		wait("it waits for a destroy that goes first")
	case !w.Data && (j.row.Current == nil || t.replace) && j.n.hear(creator).has(leavingNow):
		wait("it waits for its agent's destroys of the same type")
	case j.isOwnedElsewhere():
		wait("it waits for the resource that had the same thing to let go of it")
	default:
		j.propose(j.deployStep(t), w.Provider.Name, t.failure)
	}
}

func (j *judgement) whenUnplanned(t standing) {
	w := t.want
	reach, why := j.s.presenceOf(w.Agent)
	switch {
	case w.Agent == "":
	case j.lacks() != "":
		j.show(model.Unavailable, j.lacks())
	case reach == reachable:
		j.asks, j.active = true, true
		why = "agent " + w.Agent + " is being asked for it"
		fallthrough
	default:
		j.active = j.active || reach == expected
		if j.status == "" {
			j.show(model.Pending, "it is unplanned, as there is no schema of "+string(w.Provider.Source)+" yet: "+why)
		}
	}
}

func (j *judgement) isOwnedElsewhere() bool {
	return slices.ContainsFunc(j.n.hubs.of(claimant), func(thing *hub) bool {
		return thing.at(owner).len() > 0 && !slices.Contains(j.n.hubs.of(owner), thing)
	})
}

func (j *judgement) deployStep(t standing) step {
	next := step{kind: deployStep, agent: t.want.Agent, limited: len(t.want.Limits) > 0 && !t.want.Data}
	attempt := j.row.Attempt
	switch {
	case t.unprovisioned && !t.replace:
		next.kind = provisionStep
	case t.refreshes:
		next.kind, next.cause = refreshStep, model.CauseData
	case t.changed || t.replace || t.want.Data:
	case j.row.Events > j.row.Handled:
		next.cause = model.CauseEvent
	case j.row.UnknownCreate != nil:
	case attempt != nil && attempt.Kind != model.KindRepair && (attempt.Failure != nil || attempt.CutOff):
	case !j.row.ForceRepair && (j.s.reportsDrift(t.want) || j.mustLookFirst(t)):
		next.kind, next.cause, next.limited = reportStep, model.CauseDrift, false
	default:
		next.kind, next.cause = repairStep, model.CauseDrift
	}
	return next
}

// mustLookFirst reports whether a repair might do what is held. An action that only looks will tell.
func (j *judgement) mustLookFirst(t standing) bool {
	return j.s.isDurable(j.n) && (j.row.Finding == nil || t.renews || j.s.isMissing(j.n))
}

// whenDeposed handles a node whose only work left is to destroy an old object.
func (j *judgement) whenDeposed(t standing) {
	object := nextDeposed(j.row)
	j.destroy(object, "its old object", j.refusal(object, "its old object"), !t.clear || j.in.has(unmoved|userUnmoved|passThroughObjects))
}
