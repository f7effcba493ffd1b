package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// keepUnanswered remembers a lost run that its row is about to drop, if it may have made an object
// that matters. A process that was frozen or cut off can report that at any later time.
func (s *Scheduler) keepUnanswered(run model.Run) {
	delete(s.runs, run.Task.Action)
	if !rows.MayCreate(&run) || !rows.IsRemote(run.Source) {
		return
	}
	// It needs no arguments, state or credentials to place an object.
	task := run.Task
	run.Task = model.Task{
		Action: task.Action, Resource: task.Resource, Address: task.Address, Kind: task.Kind, Release: task.Release, Type: task.Type, Claim: task.Claim,
	}
	run.Serial = -1 // which no row has, so its result is stale
	s.unanswered[task.Action] = run
	s.saveUnanswered(task.Action, &run)
}

func (s *Scheduler) saveUnanswered(id model.ActionID, run *model.Run) {
	if s.out.Commit.Unanswered == nil {
		s.out.Commit.Unanswered = map[model.ActionID]*model.Run{}
	}
	s.out.Commit.Unanswered[id] = run
}

// recallUnanswered gives the run that a result answers back to a row, which it makes if need be. So an
// object that it reports is tracked and held, like that of any stale result. It returns nil if there is no such run.
func (s *Scheduler) recallUnanswered(agent string, r model.Result) *node {
	run, ok := s.unanswered[r.Action]
	if !ok || run.Agent != agent {
		return nil
	}
	delete(s.unanswered, r.Action)
	s.saveUnanswered(r.Action, nil)
	n := s.trackerOf(run.Task.Type, r.State)
	if n == nil {
		n = s.nodeAt(run.Task.Address, run.Task.Type)
	}
	row := s.edit(n)
	row.Lost, s.runs[r.Action] = append(slices.Clip(row.Lost), run), n
	return n
}

// trackerOf returns the node that has imported an object meanwhile, at whatever address, or nil.
// Tracked a second time, the object could be destroyed as a stray.
func (s *Scheduler) trackerOf(resourceType string, state *model.State) (tracker *node) {
	if state == nil {
		return nil
	}
	for _, n := range s.nodes {
		tracksIt := n.row.Type == resourceType && n.row.Current != nil && rows.SameObject(n.row.Current.State, *state)
		if tracksIt && (tracker == nil || graph.ByAddress(n, tracker) < 0) {
			tracker = n
		}
	}
	return tracker
}
