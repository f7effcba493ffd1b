package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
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
		s.progress.reopened = s.progress.reopened || request.Kind != model.RequestPause && request.Kind != model.RequestResume
		if request.Kind == model.RequestDeploy {
			s.askAgain()
		}
		// What a release holds that arrived together with the request, nobody has seen.
		if request.Approve = request.Approve && !s.isNewRelease(); request.Approve {
			s.progress.destroyed = 0
		}
		if request.Approve || request.Kind == model.RequestReplace {
			s.progress.checkpointed = false
		}
		if request.Kind == model.RequestAdopt {
			s.adoptRows(request.Adopted)
			s.adoptOutputs(request.Outputs)
			continue
		}
		s.actFor(anOperator)
		for address, n := range s.nodes {
			if request.Address.Contains(address) {
				s.obey(n, request)
			}
		}
		s.actFor(theRelease)
		s.settle()
	}
	s.requests = nil
}

func (s *Scheduler) obey(n *node, request model.Request) {
	order := func() *model.Resource {
		row := s.edit(n)
		row.Order, row.Release = &model.Order{Actor: request.Actor}, s.release.Number
		return row
	}
	switch request.Kind {
	case model.RequestPause, model.RequestResume:
		if paused := request.Kind == model.RequestPause; n.row.Paused != paused {
			s.edit(n).Paused = paused
		}
	case model.RequestDeploy:
		if n.status == model.Drifted && request.Address != "" && !n.isData() {
			order()
			s.mend(n, anOperator)
		}
		if n.isDone() || s.isDormant(n) {
			return
		}
		if order(); request.Approves(n.row.Address) {
			s.approve(n)
		} else if s.isMissing(n) {
			s.recheck(n)
		}
	case model.RequestRepair:
		if n.want == nil || n.row.Current == nil && !n.want.Advisory || s.isDormant(n) {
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
		row := order()
		row.ForceReplace, row.PlannedValue, row.AskedBy, row.Recreate = true, nil, anOperator, true
	case model.RequestUntaint:
		if current := n.row.Current; current != nil && current.State.Tainted {
			row, object := order(), *current
			object.State.Tainted, object.Unprovisioned = false, false
			row.Current, row.Attempt, row.Approved, row.AskedBy = &object, nil, 0, anOperator
			s.outdate(n)
		}
	case model.RequestForget:
		s.forget(n, request.Agent)
	}
}

// forget stops tracking a node's objects: those on one agent, or all if that is empty.
func (s *Scheduler) forget(n *node, agent string) {
	meant := func(p model.Placement) bool { return agent == "" || p.Agent == agent }
	if !slices.ContainsFunc(n.placements(), meant) && (n.row.UnknownCreate == nil || !meant(n.row.UnknownCreate.Placement)) {
		return
	}
	if run := n.row.Running; run != nil && meant(run.Placement) {
		s.abandon(n)
	}
	row := s.edit(n)
	row.Deposed = slices.DeleteFunc(slices.Clone(row.Deposed), func(object model.Object) bool { return meant(object.Placement) })
	if row.UnknownCreate != nil && meant(row.UnknownCreate.Placement) {
		row.UnknownCreate, row.Import, row.Attempt = nil, "", nil
	}
	if row.Current != nil && meant(row.Current.Placement) {
		*row = model.Resource{
			ID: row.ID, Address: row.Address, Type: row.Type, Agent: row.Agent, Status: model.Pending, Paused: row.Paused,
			Serial: row.Serial, Deposed: row.Deposed, UnknownCreate: row.UnknownCreate, Running: row.Running, Lost: row.Lost, AskedBy: anOperator,
		}
	}
	if row.Release = s.release.Number; row.Running == nil {
		row.Serial++ // an answer that comes after all is stale
	}
}

// adoptRows adds the rows of a state file.
func (s *Scheduler) adoptRows(rows []model.Resource) {
	for _, adopted := range rows {
		n := s.nodeAt(adopted.Address, adopted.Type)
		if !n.isEmpty() {
			continue
		}
		row := s.edit(n)
		row.Current, row.Deposed, row.Attempt, row.PlannedValue = adopted.Current, adopted.Deposed, nil, nil
		row.WakesAt, row.Revision, row.Serial = s.release.Number+1, row.Revision+1, row.Serial+1
	}
	s.settle()
}
