package actors

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/juju/errors"
	"go.uber.org/zap"
)

// child is a parent's record of one child, across that child's restarts.
type child struct {
	// These are fixed, and the child's host reads them too.
	spec  Spec
	entry *entry

	order      int
	address    address
	failures   int         // in a row
	lastError  string      // of those failures, so that a repeat is logged only at the debug level
	backoff    *time.Timer // set exactly while it has failed and waits for its restart
	restarting bool        // Tree.Restart was called, and the child is stopping for that
	leaving    bool
	successor  *Spec // a child of the same name that was added while this one was leaving
}

func (h *host) add(spec Spec) {
	if h.phase != live {
		return
	}
	if c := h.children[spec.Name]; c != nil {
		if c.leaving && c.successor == nil {
			c.successor = &spec
		}
		return
	}
	if h.children == nil {
		h.children, h.byPID = map[string]*child{}, map[string]*child{}
	}
	h.declared++
	c := &child{spec: spec, order: h.declared, entry: h.tree.registry.enter(h.path(), spec.Name, h.address)}
	incarnations := 0 // the child's own count, which stays equal to c.address.incarnation
	pid := h.spawner.Spawn(actor.PropsFromProducer(func() actor.Actor {
		incarnations++
		return &host{tree: h.tree, self: c, address: address{incarnation: incarnations}}
	}))
	c.address = address{system: h.address.system, pid: pid, incarnation: 1}
	h.children[spec.Name], h.byPID[pid.Id] = c, c
}

func (h *host) remove(name string) {
	if c := h.children[name]; c != nil && h.phase == live {
		c.successor = nil
		h.stopChild(c)
	}
}

func (h *host) reconcile(specs []Spec) {
	wanted := make(map[string]bool, len(specs))
	for _, spec := range specs {
		wanted[spec.Name] = true
		h.add(spec)
	}
	for name := range h.children {
		if !wanted[name] {
			h.remove(name)
		}
	}
}

// stopChild begins to remove a child, whatever that is doing. childGone is called at the end.
func (h *host) stopChild(c *child) {
	if c.leaving || h.children[c.spec.Name] != c {
		return
	}
	c.leaving = true
	h.leaving++
	if c.backoff == nil {
		c.address.send((*host).halt)
		return
	}
	c.backoff.Stop()
	c.backoff = nil
	h.supervisor.StopChildren(c.address.pid)
}

func (h *host) childFinished(c *child, incarnation int) {
	if !c.restarting && c.address.incarnation == incarnation {
		h.stopChild(c)
	}
}

func (h *host) childGone(c *child) {
	delete(h.children, c.spec.Name)
	delete(h.byPID, c.address.pid.Id)
	h.leaving--
	h.tree.registry.leave(c.entry)
	if c.successor != nil {
		h.add(*c.successor)
	}
}

// HandleFailure implements actor.SupervisorStrategy.
func (h *host) HandleFailure(_ *actor.ActorSystem, _ actor.Supervisor, pid *actor.PID, _ *actor.RestartStatistics, reason, _ any) {
	c := h.byPID[pid.Id]
	failed, ok := reason.(failure)
	if !ok {
		failed.err = Fatal(errors.Errorf("the supervisor of %s panicked: %v", c.entry.path, reason))
	}
	if IsFatal(failed.err) {
		h.windDown(failed.err)
	}
	switch {
	case c.leaving || h.phase != live:
		if !c.leaving {
			c.leaving = true
			h.leaving++
		}
		h.supervisor.StopChildren(pid)
	case c.restarting:
		c.failures = 0
		h.restart(c)
	default:
		h.backOff(c, failed)
	}
}

func (h *host) backOff(c *child, failed failure) {
	backoff := h.tree.config.Backoff
	if failed.ranFor >= backoff.ResetAfter {
		c.failures = 0
	}
	level := zap.WarnLevel
	if c.failures > 0 && c.lastError == failed.err.Error() {
		level = zap.DebugLevel
	}
	c.failures++
	c.lastError = failed.err.Error()
	delay := backoff.delay(c.failures)
	h.tree.config.Logger.Log(level, "a worker failed, and will be restarted",
		append(describe(c.entry.path, failed.err), zap.Duration("after", delay.Round(time.Millisecond)))...)
	h.tree.registry.set(c.entry, BackingOff)
	incarnation := c.address.incarnation
	c.backoff = h.address.sendAfter(delay, func(h *host) { h.backoffOver(c, incarnation) })
}

func (h *host) backoffOver(c *child, incarnation int) {
	if c.backoff != nil && c.address.incarnation == incarnation && h.phase == live {
		h.restart(c)
	}
}

func (h *host) restartNow(entry *entry) {
	c := h.children[entry.name]
	switch {
	case c == nil || c.entry != entry || c.leaving || h.phase != live:
	case c.backoff != nil:
		c.backoff.Stop()
		c.failures = 0
		h.restart(c)
	default:
		c.restarting = true
		c.address.send((*host).interrupt)
	}
}

func (h *host) restart(c *child) {
	c.backoff, c.restarting = nil, false
	c.address.incarnation++
	h.supervisor.RestartChildren(c.address.pid)
}

// stopOrder groups the children that stop together, in the order of their declaration. The last group is
// stopped first.
func stopOrder(children map[string]*child) [][]*child {
	var stopGroups [][]*child
	groupOf := map[string]int{}
	for _, c := range slices.SortedFunc(maps.Values(children), func(a, b *child) int { return cmp.Compare(a.order, b.order) }) {
		family := c.spec.Name
		if slash := strings.LastIndexByte(family, '/'); slash >= 0 {
			family = family[:slash+1]
		}
		group, ok := groupOf[family]
		if !ok {
			group, groupOf[family] = len(stopGroups), len(stopGroups)
			stopGroups = append(stopGroups, nil)
		}
		stopGroups[group] = append(stopGroups[group], c)
	}
	return stopGroups
}

func (h *host) stopNextGroup() {
	last := len(h.stopGroups) - 1
	for _, c := range slices.Backward(h.stopGroups[last]) {
		h.stopChild(c)
	}
	h.stopGroups = h.stopGroups[:last]
}

// childrenOverdue stops all remaining children at once, since stopping them in order has taken too long.
func (h *host) childrenOverdue() {
	for len(h.stopGroups) > 0 {
		h.stopNextGroup()
	}
}
