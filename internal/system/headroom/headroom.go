// Package headroom fits the garbage collector's pace to the size of the heap. Go lets
// every heap double, which has a small or growing one collected all the time and makes a
// large one take gigabytes that it does not need.
package headroom

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// A small heap may grow fivefold, by up to cheap. Any other may triple.
	cheap = 128 << 20
	// But the process stays within ample, for as long as that leaves its heap a share to grow by.
	ample = 1440 << 20
	share = 0.5

	// Unless GOGC is off, Go collects every two minutes even if nothing was allocated. The news
	// of a collection comes a varying time after it, so this is less.
	forcedPeriod = 100 * time.Second
	off          = -1
)

// pace returns the setting for so many bytes of live objects and of stacks, which a collection
// has found so long after the one before.
//
// A large heap that came to be collected only because time passed is at rest. It is left
// alone until it has grown, since each such collection costs seconds and frees nothing.
func pace(live, stacks int64, after time.Duration) setting {
	live = max(live, 1)
	limit := max(ample, stacks+live+int64(share*float64(live)))
	if live > cheap && after >= forcedPeriod {
		return setting{off, min(limit, stacks+2*live+cheap)}
	}
	return setting{int(100 * max(min(4*live, cheap), 2*live) / live), limit}
}

// Adapt sets the pace anew after each collection, for as long as the process lasts. It does
// nothing if the environment sets GOGC or GOMEMLIMIT.
func Adapt() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		adapt(collection{at: time.Now()})
	}
}

// setting is a GOGC and a memory limit.
type setting struct {
	percent int
	limit   int64
}

// collection is when the pace was last set, and to what.
type collection struct {
	setting
	at time.Time
}

func adapt(before collection) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	now := pace(int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64()), time.Since(before.at))
	if now != before.setting { // each call stops the world
		debug.SetGCPercent(now.percent)
		debug.SetMemoryLimit(now.limit)
	}
	// It holds a pointer, or it might share its memory with an object that lives on.
	runtime.AddCleanup(new(*int), adapt, collection{now, time.Now()})
}
