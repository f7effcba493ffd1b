// Package liveness holds the times by which agents and controllers decide that one of them is
// gone: how often heartbeats are sent, and how long leases last. Both ends of a link and the
// scheduler must agree on these.
package liveness

import "time"

// The timing of an agent's link to its controller, unless the controller is set to a shorter lease.
const (
	// Heartbeat is how often a controller sends something, if only an empty message. The
	// agent answers each empty one at once. That lets a controller handle many heartbeats
	// in one batch, and lets the answer carry TCP's acknowledgement.
	Heartbeat = 3 * time.Second
	// AgentSilence is how long an agent waits for something to answer, before it sends a
	// heartbeat of its own.
	AgentSilence = Heartbeat + 300*time.Millisecond
	// AgentLease is how long a side may be silent before the other gives it up. An
	// agent that has heard nothing for this long starts no change. No lease is longer, so
	// a controller that starts knows how long one from its predecessor can last.
	AgentLease = 10 * time.Second
)

// The lease that a controller holds in the database.
const (
	DefaultControllerLease = 6 * time.Second
	LongestControllerLease = time.Minute
)

// ShortestLease is the least that an agent's or a controller's lease can be set to.
const ShortestLease = 2 * time.Second

// ScaleToLease shortens Heartbeat or AgentSilence in proportion, for a lease below AgentLease.
func ScaleToLease(interval, lease time.Duration) time.Duration {
	return interval * (lease / time.Millisecond) / (AgentLease / time.Millisecond)
}
