package gate

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/limit"
)

const (
	// signInWindow is the time that limit.FailedSignIns is counted over.
	signInWindow = time.Minute
	// signInPause is how long a refusal is put off once an address is past that limit.
	signInPause = time.Second
	// maxAddresses bounds the record. When it is full, all other addresses count as past the limit.
	maxAddresses = 10_000
	// suspectLookups is how many connections to the database all such addresses share.
	suspectLookups = 2
)

// signIns slows the callers at an address that sends many bad tokens, and keeps them
// from crowding the database. It looks up every token all the same and never puts off a
// good one, since one address may be a proxy's, or a whole fleet's.
type signIns struct {
	suspects limit.Turns[netip.Prefix]

	mu       sync.Mutex
	since    time.Time
	failures map[netip.Prefix]int
}

// origin is where a connection comes from, and the record of its listener.
type origin struct {
	signIns *signIns
	network netip.Prefix
}

type originKey struct{}

// networkOf takes a /64 for one host, which is given that many addresses.
func networkOf(remote string) netip.Prefix {
	parsed, _ := netip.ParseAddrPort(remote) // whatever has no address counts as one
	address := parsed.Addr().Unmap()
	network, _ := address.Prefix(min(64, address.BitLen()))
	return network
}

// count adds to an address's failures, and reports whether they are too many.
func (s *signIns) count(network netip.Prefix, failures int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.since) >= signInWindow {
		s.since, s.failures = time.Now(), map[netip.Prefix]int{}
	}
	known := s.failures[network]
	if known == 0 && len(s.failures) == maxAddresses {
		return true
	}
	if failures > 0 {
		s.failures[network] = known + failures
	}
	return known >= limit.FailedSignIns.Int()
}

// SignIn runs the check of a token for the call that ctx belongs to. The check fails with
// errors.Unauthorized if the token is bad, and such failures are limited.
func SignIn[T any](ctx context.Context, check func() (T, error)) (admitted T, err error) {
	from, ok := ctx.Value(originKey{}).(origin)
	if !ok {
		return check()
	}
	func() {
		if from.signIns.count(from.network, 0) {
			var done func()
			if done, err = from.signIns.suspects.Take(ctx, from.network, 1, suspectLookups); err != nil {
				return
			}
			defer done()
		}
		admitted, err = check()
	}()
	if !errors.Is(err, errors.Unauthorized) || !from.signIns.count(from.network, 1) {
		return admitted, err
	}
	select {
	case <-time.After(signInPause):
	case <-ctx.Done():
	}
	return admitted, errors.NewUnauthorized(nil, err.Error()+
		" (this answer was put off, because too many bad tokens came from your address within a minute: "+limit.FailedSignIns.Advice()+")")
}
