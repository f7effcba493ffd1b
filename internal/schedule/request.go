package schedule

import (
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// Request takes an operator's request. One that was taken before is ignored.
func (s *Scheduler) Request(request model.Request) {
	if request.ID > s.progress.request {
		s.progress.request = request.ID
		s.requests = append(s.requests, request)
	}
}

// LastRequest returns the id of the newest request that was taken.
func (s *Scheduler) LastRequest() int64 { return s.progress.request }

func (s *Scheduler) takeRequests() {
	for _, request := range s.requests {
		switch request.Kind {
		case model.RequestSync:
			continue
		case model.RequestMove:
			s.moveByHand(request)
			continue
		}
		s.progress.reopened = s.progress.reopened || request.Kind != model.RequestPause && request.Kind != model.RequestResume
		if request.Kind == model.RequestDeploy {
			s.askAgain()
		}
		// If a release has arrived together with the request, nobody has seen what that holds.
		if request.OnlyShown && s.isNewRelease() {
			continue
		}
		request.Approve = request.Approve && !s.isNewRelease()
		if request.Approve {
			s.progress.destroyed = 0
		}
		if request.Approve || request.Kind == model.RequestReplace {
			s.progress.checkpointed = false
		}
		if request.Kind == model.RequestAdopt {
			s.importRows(request.Adopted)
			s.importOutputs(request.Outputs)
			continue
		}
		s.actFor(policy.AnOperator)
		for address, n := range s.nodes {
			if request.Covers(address) {
				s.obey(n, request)
			}
		}
		s.actFor(policy.TheRelease)
		s.settle()
	}
	s.requests = nil
}

// obey carries out a request for one of the nodes that it covers.
func (s *Scheduler) obey(n *node, request model.Request) {
	// order gives the node's next action the operator's name, and skips its backoff.
	order := func() *model.Resource {
		row := s.edit(n)
		row.Order, row.Release = &model.Order{Actor: request.Actor}, s.release.Number
		return row
	}
	switch request.Kind {
	case model.RequestPause, model.RequestResume:
		if paused := request.Kind == model.RequestPause; n.row.Paused != paused {
			s.edit(n).Paused, n.row.PausedBy = paused, nil
			if paused {
				n.row.PausedBy = &model.Stamp{Actor: request.Actor, Time: s.now}
			}
		}
	case model.RequestRead:
		if n.readStep(n.status).kind != noStep {
			s.edit(n).ReadOrder = &model.Order{Actor: request.Actor}
		}
	case model.RequestDeploy:
		if n.status == model.Drifted && request.UndoesDrift() && !n.isData() {
			order()
			s.forceRepair(n, policy.AnOperator)
		}
		if n.isDone() || s.isDormant(n) {
			return
		}
		order()
		if request.Approves(n.row.Address) {
			s.approve(n)
		} else if s.isMissing(n) {
			s.recheck(n)
		}
	case model.RequestRepair:
		if n.want == nil || n.row.Current == nil && !n.want.Advisory || s.isDormant(n) || s.isLeftOut(n) {
			return
		}
		order().Repair = true
		s.recheck(n)
	case model.RequestRetry, model.RequestImport:
		if n.row.Import != "" && request.Address != n.row.Address {
			return // an object was found for this one, whatever holds for the rest of its block
		}
		if n.row.Running != nil && n.status == model.Uncertain {
			s.abandon(n)
		}
		if n.row.UnknownCreate != nil && n.row.Running == nil {
			row, resolved := order(), *n.row.UnknownCreate
			resolved.Resolved, resolved.IfGone = request.Kind == model.RequestRetry, false
			resolved.Repeatable = resolved.Resolved
			row.UnknownCreate, row.Import, row.Attempt, row.Recreate = &resolved, request.ImportID, nil, resolved.Resolved
		}
	case model.RequestReplace:
		if n.want == nil || n.want.Data || n.want.PreventDestroy || n.row.Current == nil {
			return
		}
		order()
		s.forceReplacement(n, policy.AnOperator)
	case model.RequestUntaint:
		if rows.IsTainted(&n.row) {
			row := order()
			object := rows.EditCurrent(row)
			object.State.Tainted, object.Unprovisioned = false, false
			row.Attempt, row.Approved, row.AskedBy = nil, 0, policy.AnOperator
			s.outdate(n)
		}
	case model.RequestForget:
		s.forget(n, request.Agent)
	case model.RequestExpire:
		if !s.isDurable(n) {
			s.forget(n, request.Agent)
		}
	}
}

// forget stops tracking a node's objects: those on one agent, or all if that is empty.
func (s *Scheduler) forget(n *node, agent string) {
	meant := func(p model.Placement) bool { return agent == "" || p.Agent == agent }
	if !slices.ContainsFunc(rows.Placements(&n.row), meant) && (n.row.UnknownCreate == nil || !meant(n.row.UnknownCreate.Placement)) {
		return
	}
	if run := n.row.Running; run != nil && meant(run.Placement) {
		s.abandon(n)
	}
	row := s.edit(n)
	rows.Forget(row, meant)
	row.Release = s.release.Number
}

// importRows adds the rows of a state file.
func (s *Scheduler) importRows(imported []model.Resource) {
	for _, adopted := range imported {
		n := s.nodeAt(adopted.Address, adopted.Type)
		if !rows.IsEmpty(&n.row) {
			continue
		}
		row := s.edit(n)
		row.Current, row.Deposed, row.Attempt, row.PlannedValue = adopted.Current, adopted.Deposed, nil, nil
		row.WakesAt, row.Revision, row.Serial = s.release.Number+1, row.Revision+1, row.Serial+1
	}
	s.settle()
}

// importOutputs adds the outputs of a state file, so that a plan has them to compare with.
func (s *Scheduler) importOutputs(imported map[string]model.Output) {
	if len(imported) > 0 {
		values := maps.Clone(imported)
		maps.Copy(values, s.outputs.Values)
		s.outputs.Values, s.out.Commit.Outputs = values, values
	}
}
