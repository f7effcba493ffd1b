// Package memory keeps a process within its memory cap, which is Go's soft limit.
//
// The garbage collector can keep to that limit only while the live data is well below it. So whatever may hold
// much, such as an environment, a plan or an action, first enters its estimate in an Account. If the accounts
// together would pass their share of the cap, that one piece of work waits or is refused, and the rest goes on.
package memory

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/wakeup"
)

// How much of the cap the accounts may have together, in percent. The rest is for garbage, and for all that
// has no account. A small account may still grow when a large one may not, so one large environment cannot
// crowd out the others.
const (
	optionalShare = 30
	largeShare    = 60
	smallShare    = 70
	smallAccount  = 2
)

// granule is the step in which an account grows, so that most calls take no lock.
const granule = 64 << 10

// Ledger holds the accounts that share a cap. It is safe for concurrent use.
type Ledger struct {
	cap int64

	mu sync.Mutex
	// used is the sum of all accounts, and passing that of those which end by themselves.
	used, passing int64
	freed         chan struct{}       // closed and replaced when an account shrinks
	named         map[string]*Account // see Ledger.Keep
}

// NewLedger returns one with no account.
func NewLedger(capBytes int64) *Ledger {
	return &Ledger{cap: capBytes, freed: make(chan struct{}), named: map[string]*Account{}}
}

// Process returns the ledger of this process. The soft limit must have been set before the first call.
var Process = sync.OnceValue(func() *Ledger { return NewLedger(debug.SetMemoryLimit(-1)) })

// Cap returns the cap in bytes.
func (l *Ledger) Cap() int64 { return l.cap }

// Used returns the sum of the accounts.
func (l *Ledger) Used() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.used
}

// Account is what one piece of work holds. It is safe for concurrent use.
type Account struct {
	ledger            *Ledger
	name              string
	passing, optional bool
	size              atomic.Int64 // changes only under the ledger's lock
}

// Keep opens the account of something that stays, such as an environment. Nothing waits for that memory.
func (l *Ledger) Keep(name string) *Account {
	a := &Account{ledger: l, name: name}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.named[name] = a
	return a
}

// KeepIfAmple is Keep for something that the process can do without.
func (l *Ledger) KeepIfAmple() *Account { return &Account{ledger: l, optional: true} }

// Borrow opens the account of work that ends by itself.
func (l *Ledger) Borrow() *Account { return &Account{ledger: l, passing: true} }

// CheckGrowth returns a *Shortage unless the account that is kept under a name could have a size, once all
// passing work has ended. There need be no such account yet.
func (l *Ledger) CheckGrowth(name string, size int64) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	others := l.used - l.passing - l.sizeOf(name)
	return (&Account{ledger: l}).shortage(size, others)
}

// SizeOf returns the size of the account that is kept under a name, or 0.
func (l *Ledger) SizeOf(name string) int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.sizeOf(name)
}

func (l *Ledger) sizeOf(name string) int64 {
	if a := l.named[name]; a != nil {
		return a.size.Load()
	}
	return 0
}

// Set changes the account's size. If there is no room, it changes nothing and returns a *Shortage.
func (a *Account) Set(size int64) error {
	size = (size + granule - 1) / granule * granule
	if size == a.size.Load() {
		return nil
	}
	a.ledger.mu.Lock()
	defer a.ledger.mu.Unlock()
	return a.set(size)
}

// Need is Set, but never shrinks the account.
func (a *Account) Need(size int64) error {
	if size <= a.size.Load() {
		return nil
	}
	return a.Set(size)
}

// Await is Set for an empty account. It waits while passing work is in the way, and until ctx ends.
func (a *Account) Await(ctx context.Context, size int64) error {
	for l := a.ledger; ; {
		l.mu.Lock()
		err, lasting, freed := a.set(size), a.shortage(size, l.used-l.passing), l.freed
		l.mu.Unlock()
		switch {
		case err == nil:
			return nil
		case lasting != nil:
			return lasting
		case !wakeup.Await(ctx, freed):
			return ctx.Err()
		}
	}
}

// Close gives all of the account's memory back. A passing one may be used again afterwards.
func (a *Account) Close() {
	l := a.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = a.set(0) // shrinking never fails
	if l.named[a.name] == a {
		delete(l.named, a.name)
	}
}

// set needs the ledger's lock.
func (a *Account) set(size int64) error {
	l, growth := a.ledger, size-a.size.Load()
	if growth > 0 {
		if err := a.shortage(size, l.used-a.size.Load()); err != nil {
			return err
		}
	} else if growth < 0 {
		close(l.freed)
		l.freed = make(chan struct{})
	}
	a.size.Store(size)
	l.used += growth
	if a.passing {
		l.passing += growth
	}
	return nil
}

// shortage returns a *Shortage unless the account may have a size while the others have theirs.
func (a *Account) shortage(size, others int64) error {
	percent, share := a.ledger.cap/100, int64(largeShare)
	if a.optional {
		share = optionalShare
	} else if size <= smallAccount*percent {
		share = smallShare
	}
	if room := share*percent - others; size > room {
		return &Shortage{Need: size, Room: max(0, room), Cap: a.ledger.cap}
	}
	return nil
}

// Shortage says that there is no room for some work. It is of the kind errors.QuotaLimitExceeded.
type Shortage struct{ Need, Room, Cap int64 }

func (s *Shortage) Error() string {
	return fmt.Sprintf("it needs %d MiB of memory or more, and the process can spare %d MiB of its cap of %d MiB; "+
		"give it more memory and raise GOMEMLIMIT, or make the values smaller", (s.Need-1)>>20+1, s.Room>>20, s.Cap>>20)
}

func (s *Shortage) Is(kind error) bool { return kind == errors.QuotaLimitExceeded }
