// Package headroom fits the garbage collector's pace to the size of the heap. Go lets
// every heap double, which has a small one collected all the time and makes a large one
// take gigabytes that it does not need.
package headroom

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// A small heap may grow fivefold, by up to cheap. Any other may double.
	cheap = 128 << 20
	// But the process stays within ample, for as long as that leaves it a share to grow by.
	ample = 1400 << 20
	share = 0.6
)

// pace returns the GOGC and the memory limit for so many bytes of live objects and stacks.
func pace(live int64) (percent int, limit int64) {
	live = max(live, 1)
	return int(100 * max(min(4*live, cheap), live) / live), max(ample, live+int64(share*float64(live)))
}

// Adapt sets the pace anew after each collection, for as long as the process lasts. It does
// nothing if the environment sets GOGC or GOMEMLIMIT.
func Adapt() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		adapt(setting{})
	}
}

type setting struct {
	percent int
	limit   int64
}

func adapt(before setting) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	var now setting
	now.percent, now.limit = pace(int64(samples[0].Value.Uint64() + samples[1].Value.Uint64()))
	if now != before { // each call stops the world
		debug.SetGCPercent(now.percent)
		debug.SetMemoryLimit(now.limit)
	}
	// It holds a pointer, or it might share its memory with an object that lives on.
	runtime.AddCleanup(new(*int), adapt, now)
}
