package schedule

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// progress sums up the nodes.
type progress struct {
	saved     model.Progress
	request   int64 // the id of the last one that was taken
	destroyed int   // under destroy_limit
	counts    map[model.Status]int
	// active counts the nodes that keep the release deploying. failed counts those that the release
	// touched and that failed. waiting counts the rest of those that are not done, whichever release they are from.
	active, failed, waiting int
	// urgent says that someone waits for the next commit.
	urgent bool
	// reopened says that this step took a request, which is followed as a release is.
	reopened bool
	// checkpointed says that a checkpoint was asked for since the last approval.
	checkpointed bool
}

// tally is one node's share of progress.
type tally struct {
	status                  model.Status
	active, failed, waiting bool
}

func (n *node) isDone() bool {
	return n.status == model.Deployed || n.status == model.Drifted || n.status == model.Unverified || n.status == model.Orphaned
}

// recount replaces a node's share of the progress.
func (s *Scheduler) recount(n *node, now tally) {
	p := &s.progress
	for _, share := range []struct {
		tally
		by int
	}{{n.counted, -1}, {now, 1}} {
		if share.status != "" {
			p.counts[share.status] += share.by
			if p.counts[share.status] == 0 {
				delete(p.counts, share.status)
			}
		}
		switch {
		case share.active:
			p.active += share.by
		case share.failed:
			p.failed += share.by
		case share.waiting:
			p.waiting += share.by
		}
	}
	n.counted = now
}

// record writes the verdicts into their rows, and sums them up.
func (s *Scheduler) record() {
	released := s.isNewRelease()
	for _, n := range s.judged {
		n.judged = false
		if !n.deleted {
			s.recordNode(n, released)
		}
	}
	s.judged = nil
	s.publish()
	s.recordOutputs()
	s.recordProgress()
}

// recordNode writes a node's verdict into its row. released says that this is a release's first step.
func (s *Scheduler) recordNode(n *node, released bool) {
	if n.needsSchema {
		s.ask(Question{n.want.Agent, n.want.Provider.Source})
	}
	s.recordDormancy(n)
	row, goal := &n.row, n.currentGoal()
	agent, needs := row.Agent, []model.Address(nil)
	if w := n.want; w != nil {
		agent, needs = w.Agent, w.Needs
	} else if placements := rows.Placements(row); len(placements) > 0 {
		agent = placements[0].Agent
	}
	release, unfinished := row.Release, !n.isDone() && !s.isDormant(n)
	if unfinished && s.releaseTouches(n, agent, released) {
		release = s.release.Number
	}
	sameStatus := row.Status == n.status && row.Reason == n.reason && row.Release == release
	sameDeclaration := row.Agent == agent && row.Wanted == goal.inputs && row.Declared == goal.declared && slices.Equal(row.Needs, needs)
	if !sameStatus || !sameDeclaration {
		row.Status, row.Reason, row.Release = n.status, n.reason, release
		row.Agent, row.Wanted, row.Declared, row.Needs = agent, goal.inputs, goal.declared, needs
		s.markUnsaved(n)
	}
	s.clearFinishedWork(n)
	if preview, durable := n.preview(), s.isDurable(n); durable != row.Durable || !rows.SamePreview(preview, row.Preview) {
		row.Preview, row.Durable = preview, durable
		s.markUnsaved(n)
	}
	s.withWarning.Put(n, n.status == model.Deployed && n.reason != "")
	s.recordWatch(n)
	countsForRelease := unfinished && release == s.release.Number
	s.recount(n, tally{n.status, n.active, countsForRelease && n.hasFailed(), countsForRelease || s.isUndone(n)})
}

// hasFailed reports whether a node failed, is being retried, or is skipped because of a failure alone.
func (n *node) hasFailed() bool {
	retrying := n.row.Running != nil && n.row.Running.Cause == model.CauseRetry
	return n.status == model.Failed || retrying || n.status == model.Skipped && !n.Hear(graph.Reader).Has(signal.NeedsHelp)
}

// releaseTouches reports whether the current release is to be judged by an unfinished node: it
// asks something new of the node, or takes up work that can move. What has waited for a dead host
// since before is not its concern.
func (s *Scheduler) releaseTouches(n *node, agent string, released bool) bool {
	row := &n.row
	hasNewGoal := n.currentGoal().inputs != row.Wanted || row.Status == ""
	if !released {
		return hasNewGoal && !policy.IsUnattended(row.AskedBy)
	}
	canBeRetried := n.hasFailed() && !n.Told().Has(signal.NeedsHelp) && !s.isAway(n, agent)
	return hasNewGoal || n.active || n.waitsForActive || canBeRetried
}

// clearFinishedWork drops what a row kept for the sake of work that is now done.
func (s *Scheduler) clearFinishedWork(n *node) {
	row := &n.row
	if n.isDone() && (row.Order != nil || row.FailureCount > 0) {
		row.Order, row.FailureCount = nil, 0
		s.markUnsaved(n)
	}
	if row.ReadOrder != nil && n.readStep(n.status).kind == noStep {
		row.ReadOrder = nil
		s.markUnsaved(n)
	}
	if !n.finished {
		return
	}
	n.provenance, n.inputsRenewed = nil, false
	if row.Approved != 0 || row.Recreate || row.AskedBy != (model.Asker{}) || row.Credit.Release != 0 {
		row.Approved, row.Recreate, row.AskedBy = 0, false, model.Asker{} // or they would cover a later drift
		row.Credit = model.Credit{}
		s.markUnsaved(n)
	}
}

// isUndone reports whether something that is declared for a node has not been done. A look at
// an object that is as declared, as far as anyone knows, is no such thing.
func (s *Scheduler) isUndone(n *node) bool {
	if n.isDone() || s.isDormant(n) {
		return false
	}
	row := &n.row
	owesWork := len(row.Deposed) > 0 || row.Drift != "" || rows.HasEvents(row) || row.UnknownCreate != nil || row.ForceReplace
	asDeclared := n.hasTodaysInputs() && !row.Current.Unprovisioned && !owesWork
	waitsItsTurn := n.status == model.Pending || n.status == model.Blocked || n.status == model.Skipped
	return !asDeclared || !waitsItsTurn
}

// outputInterval is how often outputs are evaluated while a release is deploying.
const outputInterval = time.Second

func (s *Scheduler) recordOutputs() {
	// Before the first release there are only imported outputs.
	if !s.outputs.Stale || s.release.Number == 0 {
		return
	}
	if s.progress.active > 0 && s.outputsAt.IsZero() {
		s.outputsAt = s.now.Add(outputInterval)
		s.setAlarm(alarm{at: s.outputsAt})
	}
	if s.progress.active > 0 && s.now.Before(s.outputsAt) {
		return
	}
	s.outputsAt = time.Time{}
	changed := s.outputs.Evaluate()
	if changed {
		s.out.Commit.Outputs = s.outputs.Values
	}
}

// warnings returns the complaints of check blocks.
func (s *Scheduler) warnings() []string {
	warnings := slices.Clip(s.outputs.Warnings)
	for _, n := range s.withWarning.Sorted() {
		if !n.deleted {
			warnings = append(warnings, string(n.row.Address)+": "+n.reason)
		}
	}
	return warnings
}

// recordProgress works out the status of the release.
func (s *Scheduler) recordProgress() {
	p := &s.progress
	fault, complaints := s.exchange.Problems()
	if reason := s.controls.HaltReason; s.controls.Halted && reason != "" {
		complaints = slices.Insert(complaints, 0, "halted, since "+reason+"; look with `reeve plan --refresh`, then `reeve env resume`")
	}
	if s.controls.CatchingUp && s.exchange.HasPublished() {
		complaints = slices.Insert(complaints, 0, "since it went back in time, its offers and requests flow only once all that they come from is deployed, "+
			"or after one more `reeve env resume`")
	}
	if s.release.Selection.IsPartial() {
		complaints = append(complaints, partialWarning)
	}
	// Until the outputs are evaluated, the saved warnings stand for theirs, and hold these too.
	warnings := slices.DeleteFunc(slices.Clone(s.warnings()), func(warning string) bool { return slices.Contains(complaints, warning) })
	now := model.Progress{
		Release: s.release.Number, Status: model.ReleaseDeployed, Request: p.request, Counts: p.counts,
		Destroyed: p.destroyed, Warnings: append(warnings, complaints...),
	}
	switch {
	case now.Release == 0:
		now.Status = ""
	case p.saved.Status == model.ReleaseDeployed && p.saved.Release == now.Release && !p.reopened:
		// Later drift is no fault of the release.
	case p.active > 0, s.exchange.AwaitsVerdict() && !s.controls.Halted:
		now.Status = model.ReleaseDeploying
	case p.failed > 0:
		now.Status, now.Reason = model.ReleaseFailed, resources(p.failed)+" failed or had to be skipped"
	case s.outputs.Fault != "" || fault != "":
		now.Status, now.Reason = model.ReleaseFailed, cmp.Or(s.outputs.Fault, fault)
	case p.waiting > 0:
		now.Status, now.Reason = model.ReleaseWaiting, resources(p.waiting)+" cannot move without outside help"
	}
	p.reopened = false
	news := now.Release != p.saved.Release || now.Status != p.saved.Status || now.Request != p.saved.Request
	sameDetails := now.Reason == p.saved.Reason && now.Destroyed == p.saved.Destroyed &&
		maps.Equal(now.Counts, p.saved.Counts) && slices.Equal(now.Warnings, p.saved.Warnings)
	if news || !sameDetails {
		now.Counts = maps.Clone(p.counts)
		p.saved, p.urgent = now, p.urgent || news
		s.out.Commit.Progress = &now
	}
}

func resources(n int) string {
	if n == 1 {
		return "1 resource"
	}
	return fmt.Sprintf("%d resources", n)
}
