package schedule

import (
	"cmp"
	"time"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
)

const (
	// maxFailedRepairs is how many repairs in a row may fail to cure a difference before the status says so.
	maxFailedRepairs = 3
	// unverifiedAfter is how many checks in a row must fail to make a resource unverified.
	unverifiedAfter = 2
	// maxCheckedDelay is the longest that the time of a check waits to be saved.
	maxCheckedDelay = 10 * time.Second
)

// Watch tells an agent to check a resource for drift, or to stop if Watch is nil.
type Watch struct {
	Agent    string
	Resource model.ResourceID
	// Watch makes the message. It may be called at any time, from any goroutine. One is kept
	// for every resource, and the message would take several times the memory.
	Watch func() model.Watch
}

// watchKey is all that a node's watch is made from. The zero key stands for none.
type watchKey struct {
	agent    string
	resource model.ResourceID
	serial   int64
	want     *eval.Instance
	interval time.Duration
	// pathChanges is the agent's, for a node that minds its neighbours.
	pathChanges int
}

func (s *Scheduler) repairs() policy.Repairs {
	return policy.Repairs{Interval: s.controls.Settings.RepairInterval, Now: s.now}
}

// reportsDrift reports whether a resource's drift is only shown, and not repaired.
func (s *Scheduler) reportsDrift(w *eval.Instance) bool {
	return !w.Data && (w.Drift == "report" || w.Drift == "" && s.controls.Settings.ReportDrift)
}

// lastRead returns when an action or a check last read a node's object.
func (n *node) lastRead() time.Time { return later(n.row.ReadAt, n.checked) }

// recordWatch keeps a node's agent told of what to check.
func (s *Scheduler) recordWatch(n *node) {
	var key watchKey
	row := &n.row
	if n.watched && s.dryRun == nil {
		key = watchKey{n.want.Agent, row.ID, row.Serial, n.want, s.controls.Settings.RepairInterval, 0}
		if n.mindsNeighbours() {
			key.pathChanges = s.agent(key.agent).pathChanges
		}
	}
	old := n.watch
	if key == old {
		return
	}
	n.watch = key
	s.joinSweep(n, key)
	s.leaveSweep(old)
	// After a move, another node may have the resource's id and its watch.
	if old.agent != "" && s.watched[old.resource] == n && (old.agent != key.agent || old.resource != key.resource) {
		delete(s.watched, old.resource)
		s.out.Watches = append(s.out.Watches, Watch{Agent: old.agent, Resource: old.resource})
	}
	if key.agent == "" {
		return
	}
	s.watched[row.ID] = n
	s.out.Watches = append(s.out.Watches, Watch{key.agent, row.ID, s.watchOf(n, model.Value{})})
}

// watchOf returns what makes the message of a node's watch. Unless they are zero, the arguments take the place
// of the declared ones.
func (s *Scheduler) watchOf(n *node, arguments model.Value) func() model.Watch {
	id, serial, want, interval := n.watch.resource, n.watch.serial, n.watch.want, n.watch.interval
	release, prior, kind := s.release.Number, &n.row.Current.State, model.KindPlan
	config, neighbours := &want.Config, s.declaredNeighbours(n)
	if !arguments.IsZero() {
		config = new(arguments)
	}
	if want.Data {
		kind = model.KindRead
	}
	return func() model.Watch {
		return model.Watch{Serial: serial, Interval: interval, Task: model.Task{
			Resource: id, Address: want.Address, Kind: kind, Release: release, Type: want.Type,
			Provider: *want.Provider, Config: *config, Prior: prior, Ignore: want.Ignore, Source: want.Source, Neighbours: neighbours,
		}}
	}
}

// Drift records what an agent's check found. One of a state that has moved on since is dropped.
func (s *Scheduler) Drift(now time.Time, agent string, drift model.Drift) {
	s.now = now
	n := s.watched[drift.Resource]
	if n == nil || n.watch.agent != agent || n.row.ID != drift.Resource || n.row.Serial != drift.Serial || n.row.Current == nil {
		return
	}
	s.noteReported(n, drift.Error != "")
	if drift.Error != "" {
		s.noteFailedCheck(n, drift.Error)
		return
	}
	row := &n.row
	if drift.Gone && rows.VisibilityTimeout(row.Current, s.now) > 0 && s.isDurable(n) {
		return // it is so new that its provider may not show it yet
	}
	if planned := row.PlannedValue; planned != nil && planned.Drifted && !drift.Replace {
		s.recheck(n)
	}
	s.noteFinding(n, drift.Difference, model.Finding{Diff: drift.Diff, Gone: drift.Gone, Replace: drift.Replace})
	if row.FailedChecks != nil {
		s.edit(n).FailedChecks = nil
	}
	if drift.Difference == "" && s.repairs().HasCalmed(row) {
		s.edit(n).Repairs, row.FailedRepairs = nil, nil
	}
	n.checked = now
	if s.checked.Len() == 0 {
		s.saveCheckedAt = now.Add(min(maxCheckedDelay, s.controls.Settings.RepairInterval))
		s.setAlarm(alarm{at: s.saveCheckedAt})
	}
	s.checked.Add(n)
}

func (s *Scheduler) noteFailedCheck(n *node, message string) {
	if n.want != nil && n.want.Advisory {
		s.edit(n).Repair = true // a read turns the error into the check block's warning
		return
	}
	last := cmp.Or(n.row.FailedChecks, &model.FailedChecks{})
	if now := (model.FailedChecks{Count: min(last.Count+1, unverifiedAfter), Message: message}); now != *last {
		s.edit(n).FailedChecks = &now
	}
}

// checkedIsDue reports whether the times of checks have waited long enough to be saved.
func (s *Scheduler) checkedIsDue() bool {
	return s.checked.Len() > 0 && (s.draining || !s.now.Before(s.saveCheckedAt))
}

// takeChecked returns the times of the checks since it was last called, once they are due.
func (s *Scheduler) takeChecked() (checked []model.Checked) {
	if !s.checkedIsDue() {
		return nil
	}
	for _, n := range s.checked.Sorted() {
		if !n.deleted && !n.checked.IsZero() {
			checked = append(checked, model.Checked{Resource: n.row.ID, At: n.checked})
		}
	}
	s.checked = nodeSet{}
	return checked
}
