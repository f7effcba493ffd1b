package schedule

import (
	"container/heap"
	"time"
)

// alarm is a time at which a node, an agent, a sweep or the scheduler as a whole must be looked at again.
type alarm struct {
	at    time.Time
	node  *node
	agent *agent
	sweep *sweep
}

// alarms is a heap, with the earliest first.
type alarms []alarm

func (a alarms) Len() int           { return len(a) }
func (a alarms) Less(i, j int) bool { return a[i].at.Before(a[j].at) }
func (a alarms) Swap(i, j int)      { a[i], a[j] = a[j], a[i] }
func (a *alarms) Push(x any)        { *a = append(*a, x.(alarm)) }
func (a *alarms) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

func (s *Scheduler) setAlarm(a alarm) { heap.Push(&s.alarms, a) }

// fireAlarms wakes whatever has an alarm whose time has come.
func (s *Scheduler) fireAlarms() {
	for len(s.alarms) > 0 && !s.alarms[0].at.After(s.now) {
		due := heap.Pop(&s.alarms).(alarm)
		if due.node != nil {
			s.wake(due.node)
		}
		if sw := due.sweep; sw != nil && sw.alarm.Equal(due.at) {
			sw.alarm, s.dueSweeps[sw] = time.Time{}, struct{}{}
		}
		if a := due.agent; a != nil && !a.presence.Connected && !a.expectedUntil.After(s.now) {
			s.wakeAll(&a.nodes)
			s.savePresence(a)
		}
	}
}
