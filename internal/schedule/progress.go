package schedule

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// progress sums up the nodes.
type progress struct {
	saved     model.Progress
	request   int64
	destroyed int // under destroy_limit
	counts    map[model.Status]int
	// active counts all nodes, and failed those that the release touched. waiting also counts
	// those whose declaration an earlier release left undone.
	active, failed, waiting int
	urgent                  bool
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

func (s *Scheduler) recount(n *node, now tally) {
	p := &s.progress
	for _, share := range []struct {
		tally
		by int
	}{{n.counted, -1}, {now, 1}} {
		if share.status != "" {
			if p.counts[share.status] += share.by; p.counts[share.status] == 0 {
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
		if n.judged = false; !n.gone {
			s.recordNode(n, released)
		}
	}
	s.judged = nil
	s.publish()
	s.recordOutputs()
	s.recordProgress()
}

func (s *Scheduler) recordNode(n *node, released bool) {
	if n.asks {
		s.ask(Question{n.want.Agent, n.want.Provider.Source})
	}
	row := &n.row
	agent, needs := row.Agent, []model.Address(nil)
	asked := n.wished()
	wanted, declared := asked.inputs, asked.declared
	if w := n.want; w != nil {
		agent, needs = w.Agent, w.Needs
	} else if placements := n.placements(); len(placements) > 0 {
		agent = placements[0].Agent
	}
	retrying := row.Running != nil && row.Running.Cause == model.CauseRetry
	failed := n.status == model.Failed || retrying || n.status == model.Skipped && !n.hear(reader).has(parked)

	// The release touched it if it asked something new of it, or takes up work that
	// can move. What waits for a dead host since before is not its concern.
	release := row.Release
	asks := (wanted != row.Wanted || row.Status == "") && (released || !isUnattended(row.AskedBy))
	if !n.isDone() && !s.isDormant(n) && (asks ||
		released && (n.active || n.expectant || failed && !n.told.has(parked) && !s.isAway(n, agent))) {
		release = s.release.Number
	}
	idle := n.isDone() && (row.Order != nil || row.FailureCount > 0)
	if row.Status != n.status || row.Reason != n.reason || row.Agent != agent || row.Wanted != wanted ||
		row.Release != release || row.Declared != declared || !slices.Equal(row.Needs, needs) || idle {
		row.Status, row.Reason, row.Agent, row.Wanted = n.status, n.reason, agent, wanted
		row.Release, row.Declared, row.Needs = release, declared, needs
		if idle {
			row.Order, row.FailureCount = nil, 0
		}
		s.unsave(n)
	}
	if n.final {
		n.trail, n.renewed = nil, false
	}
	if n.final && (row.Approved != 0 || row.Recreate || row.AskedBy != model.Asker{}) {
		row.Approved, row.Recreate, row.AskedBy = 0, false, model.Asker{} // or they would cover a later drift
		s.unsave(n)
	}
	if proposal, durable := n.proposal(), s.isDurable(n); durable != row.Durable || !sameProposal(proposal, row.Proposal) {
		row.Proposal, row.Durable = proposal, durable
		s.unsave(n)
	}
	s.advised.put(n, n.status == model.Deployed && n.reason != "")
	s.recordWatch(n)
	judgedBy := release == s.release.Number && !n.isDone() && !s.isDormant(n)
	s.recount(n, tally{n.status, n.active, judgedBy && failed, judgedBy || s.isUndone(n)})
}

// isUndone reports whether something that is declared for a node has not been done. A look at
// an object that is as declared, as far as anyone knows, is no such thing.
func (s *Scheduler) isUndone(n *node) bool {
	if n.isDone() || s.isDormant(n) {
		return false
	}
	row := &n.row
	asDeclared := n.want != nil && row.Current != nil && row.Current.Inputs == n.want.Inputs && len(row.Deposed) == 0 &&
		row.Drift == "" && row.Events <= row.Handled && row.UnknownCreate == nil && !row.ForceReplace && !row.Current.Unprovisioned
	waitsItsTurn := n.status == model.Pending || n.status == model.Blocked || n.status == model.Skipped
	return !asDeclared || !waitsItsTurn
}

func (s *Scheduler) isAway(n *node, agent string) bool {
	reach, _ := s.reachOf(n, agent)
	return reach == away
}

func (s *Scheduler) recordProgress() {
	p := &s.progress
	fault, complaints := s.outbox.complaints()
	if reason := s.controls.HaltReason; s.controls.Halted && reason != "" {
		complaints = slices.Insert(complaints, 0, "halted, since "+reason+"; look with `reeve plan --refresh`, then `reeve env resume`")
	}
	if s.controls.CatchingUp && len(s.outbox.shown) > 0 {
		complaints = slices.Insert(complaints, 0, "since it went back in time, its offers and requests flow only once all that they come from is deployed, "+
			"or after one more `reeve env resume`")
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
	case p.active > 0, len(s.outbox.unjudged) > 0 && !s.controls.Halted:
		now.Status = model.ReleaseDeploying
	case p.failed > 0:
		now.Status, now.Reason = model.ReleaseFailed, resources(p.failed)+" failed or had to be skipped"
	case s.outputs.fault != "" || fault != "":
		now.Status, now.Reason = model.ReleaseFailed, cmp.Or(s.outputs.fault, fault)
	case p.waiting > 0:
		now.Status, now.Reason = model.ReleaseWaiting, resources(p.waiting)+" cannot move without outside help"
	}
	p.reopened = false
	news := now.Release != p.saved.Release || now.Status != p.saved.Status || now.Request != p.saved.Request
	if news || now.Reason != p.saved.Reason || !maps.Equal(now.Counts, p.saved.Counts) ||
		now.Destroyed != p.saved.Destroyed || !slices.Equal(now.Warnings, p.saved.Warnings) {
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
