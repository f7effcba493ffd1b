package headroom

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestALargerHeapGetsLessRoom(t *testing.T) {
	for mib, want := range map[int64]setting{
		0: {400, 1440}, 16: {400, 1440}, 64: {200, 1440}, 128: {200, 1440}, 1000: {200, 1500}, 10_000: {200, 15_000},
	} {
		if got := pace(mib<<20, 0, time.Second); (setting{got.percent, got.limit >> 20}) != want {
			t.Errorf("%d MiB may grow by %d%%, to %d MiB; want %v", mib, got.percent, got.limit>>20, want)
		}
	}
}

func TestALargeHeapAtRestIsCollectedOnlyOnceItHasGrown(t *testing.T) {
	for mib, want := range map[int64]setting{16: {400, 1440}, 200: {off, 528}, 800: {off, 1440}, 1000: {off, 1500}} {
		if got := pace(mib<<20, 0, 2*time.Minute); (setting{got.percent, got.limit >> 20}) != want {
			t.Errorf("%d MiB may grow by %d%%, to %d MiB; want %v", mib, got.percent, got.limit>>20, want)
		}
	}
}

func TestThePaceFollowsTheHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	await := func(want uint64) {
		for pace := []metrics.Sample{{Name: "/gc/gogc:percent"}}; ; runtime.GC() {
			if metrics.Read(pace); pace[0].Value.Uint64() == want {
				return
			}
		}
	}
	Adapt()
	await(400)
	large := make([]byte, 2*cheap)
	await(200)
	runtime.KeepAlive(large)
	await(400)
}

func TestStacksNeedNoRoomToGrow(t *testing.T) {
	if got := pace(1000<<20, 200<<20, 0).limit >> 20; got != 1700 {
		t.Errorf("the limit is %d MiB, want 1700", got)
	}
}
