// Package wakeup lets one goroutine tell another that there is something to look at.
package wakeup

import "context"

// Signal wakes one receiver. Notifications that come before it has woken count as one.
type Signal chan struct{}

// NewSignal returns a signal that has not been notified.
func NewSignal() Signal { return make(Signal, 1) }

// Notify never blocks.
func (s Signal) Notify() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Await receives from c, and drops the value. It returns false if ctx ends first.
func Await[T any](ctx context.Context, c <-chan T) bool {
	select {
	case <-c:
		return true
	case <-ctx.Done():
		return false
	}
}
