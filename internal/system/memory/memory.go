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
// crowd out the others. Messages have a share of their own, and take what they need beyond it as a small account does.
const (
	optionalShare = 30
	largeShare    = 60
	smallShare    = 70
	smallAccount  = 2
	messageShare  = 15
)

// granule is the step in which an account grows, so that most calls take no lock.
const granule = 64 << 10

// kind says which rules an account follows. The methods that open one describe them.
type kind int

const (
	kept kind = iota
	optional
	passing
	message
	kinds
)

// Ledger holds the accounts that share a cap. It is safe for concurrent use.
type Ledger struct {
	cap int64

	mu sync.Mutex
	// sums holds the sum of the accounts of each kind.
	sums  [kinds]int64
	freed chan struct{}       // closed and replaced when an account shrinks
	named map[string]*Account // see Ledger.Keep
	ties  ties
}

// NewLedger returns one with no account.
func NewLedger(capBytes int64) *Ledger {
	return &Ledger{cap: capBytes, freed: make(chan struct{}), named: map[string]*Account{}}
}

// Process returns the ledger of this process. The soft limit must have been set before the first call.
var Process = sync.OnceValue(func() *Ledger { return NewLedger(debug.SetMemoryLimit(-1)) })

// Cap returns the cap in bytes.
func (l *Ledger) Cap() int64 { return l.cap }

// Used returns the sum of all estimates.
func (l *Ledger) Used() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ties.sweep()
	return l.sums[kept] + l.sums[optional] + l.sums[passing] + l.sums[message] + l.ties.sum
}

// CacheSize returns how many bytes a cache may hold that would like to have some number of them.
func (l *Ledger) CacheSize(wanted int64) int64 { return min(wanted, l.cap/32) }

// Account is what one piece of work holds. It is safe for concurrent use.
type Account struct {
	ledger *Ledger
	name   string
	kind   kind
	size   atomic.Int64 // changes only under the ledger's lock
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
func (l *Ledger) KeepIfAmple() *Account { return &Account{ledger: l, kind: optional} }

// Borrow opens the account of work that ends by itself.
func (l *Ledger) Borrow() *Account { return &Account{ledger: l, kind: passing} }

// Receive opens the account of a request or an agent's message. That neither waits nor is waited for, and has room even
// when all other work has none. So an operator can still reach a full controller, and results can still end its actions.
func (l *Ledger) Receive() *Account { return &Account{ledger: l, kind: message} }

// CheckGrowth returns a *Shortage unless the account that is kept under a name could have a size, once all
// passing work has ended. There need be no such account yet.
func (l *Ledger) CheckGrowth(name string, size int64) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.makeRoom(kept, size, l.sizeOf(name), l.sums[passing])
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
		var lasting error
		err, freed := a.set(size), l.freed
		if err != nil {
			lasting = l.makeRoom(a.kind, size, 0, l.sums[passing])
		}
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

// Regain is Await for an account that may hold something. It gives that back while it waits, so two cannot wait for each other.
func (a *Account) Regain(ctx context.Context, size int64) error {
	if a.Need(size) == nil {
		return nil
	}
	a.Close()
	return a.Await(ctx, size)
}

// Close gives all of the account's memory back. One without a name may be used again afterwards.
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
		if err := l.makeRoom(a.kind, size, a.size.Load(), 0); err != nil {
			return err
		}
	} else if growth < 0 {
		close(l.freed)
		l.freed = make(chan struct{})
	}
	a.size.Store(size)
	l.sums[a.kind] += growth
	return nil
}

// makeRoom returns a *Shortage unless an account of some kind may have a size in place of the one that it has, once
// others have given back so many bytes. It needs the ledger's lock.
func (l *Ledger) makeRoom(k kind, size, has, givenBack int64) error {
	room := func() int64 { return l.free(k, size) + has + givenBack }
	if lacking := size - room(); 0 < lacking && lacking <= l.ties.sum {
		l.ties.collect()
	}
	if size > room() {
		return &Shortage{Need: size, Room: max(0, room()), Cap: l.cap}
	}
	return nil
}

// free returns by how much an account of some kind may grow, on its way to a size.
func (l *Ledger) free(k kind, size int64) int64 {
	percent := l.cap / 100
	work := l.sums[kept] + l.sums[optional] + l.sums[passing] + l.ties.sum
	messagesOver := l.sums[message] - messageShare*percent
	switch {
	case k == message:
		return max(0, smallShare*percent-work) - messagesOver
	case k == optional:
		return optionalShare*percent - work - max(0, messagesOver)
	case size <= smallAccount*percent:
		return smallShare*percent - work - max(0, messagesOver)
	}
	return largeShare*percent - work - max(0, messagesOver)
}

// Shortage says that there is no room for some work. It is of the kind errors.QuotaLimitExceeded.
type Shortage struct{ Need, Room, Cap int64 }

func (s *Shortage) Error() string {
	return fmt.Sprintf("it needs %d MiB of memory or more, and the process can spare %d MiB of its cap of %d MiB; "+
		"give it more memory and raise GOMEMLIMIT, or make the values smaller", (s.Need-1)>>20+1, s.Room>>20, s.Cap>>20)
}

func (s *Shortage) Is(kind error) bool { return kind == errors.QuotaLimitExceeded }
