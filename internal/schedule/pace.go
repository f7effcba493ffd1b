package schedule

import (
	"time"

	"github.com/reeve/reeve/internal/model"
)

// This file is the setting parallelism=auto.
//
// A cloud takes minutes to make a database or a gateway, and meanwhile the provider only polls. So a create
// that has lasted a while gives up its slot, and another action starts. But creates also last longer when
// the cloud is overloaded, and more of them would make that worse. So a queue allows fewer such creates when
// actions fail, or take far longer than others of their type have, and more again as they go well.
//
// None of this is stored. It decides only how soon an action starts, and a queue forgets it once it is idle.

const (
	// slowAfter is how long a create keeps its slot.
	slowAfter = time.Second
	// slowedDown is how many times as long as the quickest of its type a create takes when calls have slowed down.
	slowedDown = 4
)

// pace is what a queue knows of its slow creates.
type pace struct {
	slow int // running creates that have lasted for slowAfter
	// cut is how many fewer than Settings.SlowCreates may give up their slots.
	cut      int
	quickest map[string]time.Duration // create, by type
}

// hasFreeSlot reports whether one more action may start in a queue.
func (s *Scheduler) hasFreeSlot(q *queue) bool {
	settings := &s.controls.Settings
	return q.taken-max(0, min(q.slow, settings.SlowCreates-q.cut)) < settings.Parallelism
}

// createBegan returns when a node's running action began to create an object in a cloud. It returns false if
// it does something else, or has yet to begin. Until its claim, it may be waiting for its provider to start.
func (n *node) createBegan() (time.Time, bool) {
	run := n.row.Running
	if run == nil || run.Task.Kind != model.KindDeploy || run.Task.Prior != nil || run.Source.IsBuiltIn() || run.Source.IsLocal() {
		return time.Time{}, false
	}
	return later(run.Started, n.claimedAt), !run.Task.MustClaim || run.Task.Claim != ""
}

// isSlowCreate reports whether a node's running action may give up its slot. If it may later, it has the node
// judged again then.
func (s *Scheduler) isSlowCreate(n *node) bool {
	began, ok := n.createBegan()
	if !ok || s.controls.Settings.SlowCreates == 0 {
		return false
	}
	at := began.Add(slowAfter)
	if at.After(s.now) && !at.Equal(n.slowAlarm) {
		n.slowAlarm = at
		s.setAlarm(alarm{at: at, node: n})
	}
	return !at.After(s.now)
}

// notePace learns from the result of a node's running action.
func (s *Scheduler) notePace(n *node, outcome model.Outcome) {
	q, most := n.slot, s.controls.Settings.SlowCreates
	if q == nil {
		return
	}
	allowed := most - q.cut
	switch began, creates := n.createBegan(); {
	case outcome == model.Errored || outcome == model.Interrupted:
		allowed /= 2
	case creates && outcome == model.Succeeded:
		took := s.now.Sub(began)
		quickest, known := q.quickest[n.row.Type]
		if known && took > max(slowAfter, slowedDown*quickest) {
			allowed = allowed * 9 / 10
		} else {
			allowed++
		}
		if !known || took < quickest {
			if q.quickest == nil {
				q.quickest = map[string]time.Duration{}
			}
			q.quickest[n.row.Type] = took
		}
	}
	q.cut = most - min(max(allowed, 0), most)
}
