package memory

import (
	"runtime"
	"slices"
	"time"
	"weak"
)

// Tie counts some bytes against a ledger for as long as an object is in memory. It is for what never changes and has no
// single owner, such as a parsed file that several environments share. The caller should have had room for
// those bytes in an account, which it may close afterwards.
func Tie[T any](l *Ledger, object *T, size int64) {
	pointer := weak.Make(object)
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.ties.list) > 2*l.ties.alive {
		l.ties.sweep()
	}
	l.ties.list = append(l.ties.list, tie{size, func() bool { return pointer.Value() == nil }})
	l.ties.sum += size
}

// ties holds those of a ledger. One whose object is gone counts until the next sweep.
type ties struct {
	list   []tie
	sum    int64
	alive  int       // how many the last sweep left
	inVain time.Time // when collect last found no garbage
}

type tie struct {
	size   int64
	isGone func() bool
}

func (t *ties) sweep() {
	t.list = slices.DeleteFunc(t.list, func(entry tie) bool {
		gone := entry.isGone()
		if gone {
			t.sum -= entry.size
		}
		return gone
	})
	t.alive = len(t.list)
}

// collectEvery keeps a process that is simply full from doing nothing but collect garbage.
const collectEvery = 5 * time.Second

// collect ends the ties of all objects that are garbage. It is slow, and is the last step before work is turned away.
func (t *ties) collect() {
	if time.Since(t.inVain) < collectEvery {
		return
	}
	before := t.sum
	runtime.GC()
	if t.sweep(); t.sum == before {
		t.inVain = time.Now()
	}
}
