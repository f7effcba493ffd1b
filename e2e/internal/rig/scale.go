package rig

import "flag"

var fullSize = flag.Bool("full", false, "run outages for their whole length, and fleets at their whole size")

// Scaled returns the short form of a size or a wait, or under -full the whole one.
func Scaled[T any](short, whole T) T {
	if *fullSize {
		return whole
	}
	return short
}
